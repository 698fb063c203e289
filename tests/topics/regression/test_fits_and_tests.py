"""Published results, examples, ties and invalid parameters of the fits and hypothesis tests."""

import pytest
from scipy import stats

from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_statement
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.numeric.scalars import Rational
from srmdrill.topics.regression.shared.f_decision import compute_f_critical_value
from tests.support import generate_paper, load_cases

T_TEST = {"kind": "t-test", "estimate": 5, "se": 2, "null_value": 0, "n": 13, "k": 2}
ELIMINATION = {"kind": "t-test", "standard_errors": [1, 1, 1, 1], "df": 10}
ANOVA = {"kind": "anova", "sse": 40, "tss": 160, "n": 13, "k": 2}
PARTIAL_F = {"kind": "partial-f", "sse_reduced": 70, "sse_full": 40, "n": 14, "k": 3, "q": 2}
OVERALL_F = {"kind": "overall-f", "r2": "0.75", "n": 13, "k": 2}
INTERVAL = {"kind": "coefficient-interval", "estimate": -1, "se": "0.5"}
LINE = {"kind": "simple-fit", "x": [1, 2, 3], "y": [1, 3, 2]}


def compute_parts(table):
    problem = build_problem("1", table)
    assert write_statement(problem) and write_solution(problem)
    return {
        name: p.response_type.encode_value(problem.key[name]) for name, p in problem.parts.items()
    }


@pytest.mark.parametrize("kind", ["simple-fit", "anova", "partial-f"])
def test_published_results_are_reproduced(kind):
    (case,) = [case for case in load_cases("published-syllabus.json") if case["kind"] == kind]
    parameters = {k: v if isinstance(v, list) else str(v) for k, v in case["parameters"].items()}
    key = build_problem("1", {"kind": kind, **parameters}).key
    for name, expected in case["parts"].items():
        assert round(float(key[name]), case["decimals"][name]) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (LINE, {"r": "1/2", "slope": "1/2", "intercept": "1"}),
        (LINE | {"find": "slope"}, {"r": "1/2", "slope": "1/2", "intercept": "1"}),
        (LINE | {"y": [4, 4, 4]}, {"slope": "0", "intercept": "4"}),
        (LINE | {"x": [*range(400)], "y": [*range(0, -800, -2)]}, {"r": "-1", "slope": "-2"}),
        (ANOVA, {"s": "2", "r2": "3/4", "adjusted_r2": "7/10"}),
        (ANOVA | {"sse": 160}, {"r2": "0", "adjusted_r2": "-1/5"}),
        (T_TEST, {"df": "10", "t": "5/2", "reject": True}),
        (T_TEST | {"null_value": 1}, {"t": "2", "reject": False}),
        (T_TEST | {"null_value": 1, "alternative": "greater"}, {"reject": True}),
        (T_TEST | {"alternative": "less"}, {"reject": False}),
        (ELIMINATION | {"coefficients": [0, 2, -1, -3]}, {"drop": ["2"]}),
        (ELIMINATION | {"coefficients": [0, 3, 3, -3]}, {"drop": []}),
        (INTERVAL | {"critical_value": 3}, {"interval": ["-5/2", "1/2"]}),
        (OVERALL_F, {"f": "15"}),
        (PARTIAL_F, {"df": "10", "f": "15/4"}),
        (PARTIAL_F | {"critical_value": "4.1"}, {"reject": False}),
    ],
)
def test_worked_examples(table, expected):
    assert {name: v for name, v in compute_parts(table).items() if name in expected} == expected
    assert not build_problem("1", table).ambiguity


def test_a_sample_larger_than_the_t_table_uses_its_last_row():
    key = build_problem("1", T_TEST | {"n": 10**6}).key
    assert (key["df"], key["critical_value"]) == (999_997, Rational("1.96"))


@pytest.mark.parametrize(("confidence", "expected"), [("0.8", "An 80%"), ("0.9", "A 90%")])
def test_the_article_agrees_with_the_confidence_level(confidence, expected):
    problem = build_problem("1", INTERVAL | {"n": 9, "k": 1, "confidence": confidence})
    assert expected in format_plain(problem.form.write_statement()[0].text)


def test_find_asks_only_for_the_parts_that_lead_to_it():
    problem = build_problem("1", ANOVA | {"find": "r2"})
    assert [part.name for part in problem.asked_parts] == ["r2"]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (T_TEST | {"estimate": "4.456"}, {"reject": False}),
        (OVERALL_F | {"critical_value": 15}, {"reject": False}),
        (ELIMINATION | {"coefficients": [9, 3, -1, 1]}, {"drop": ["2"]}),
    ],
)
def test_a_tie_is_reported_and_resolved_by_the_stated_rule(table, expected):
    assert "tie" in build_problem("1", table).ambiguity
    assert {name: compute_parts(table)[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (LINE | {"x": [2, 2, 2]}, "x is constant"),
        (LINE | {"y": [2, 2, 2], "find": "r"}, "y is constant"),
        (LINE | {"y": [1, 2]}, "y has 2 values"),
        (LINE | {"y": [1, 3], "intercept": 0, "slope": 5}, "intercept and slope"),
        (LINE | {"x": [2, 2, 2], "y": [1, 3], "intercept": 0, "slope": 5}, "x is constant"),
        (
            ELIMINATION | {"coefficients": [1, 0, 3, 4], "predictor": 1, "missing": "se"},
            "coefficients has 0 for predictor 1",
        ),
        (ANOVA | {"sse": 161}, "sse exceeds tss"),
        (ANOVA | {"n": 3}, "n is 3"),
        (T_TEST | {"se": 0}, "se has 0"),
        (T_TEST | {"significance": "0.03"}, "significance is 0.03"),
        (ELIMINATION | {"coefficients": [1, 2, 3, 4], "predictor": 4}, "predictor is 4"),
        (INTERVAL | {"n": 9, "k": 1, "confidence": 95}, "confidence is 95"),
        (OVERALL_F | {"r2": 1}, "r2 has 1"),
        (PARTIAL_F | {"q": 4}, "q is 4"),
        (PARTIAL_F | {"sse_full": 71}, "sse_full exceeds sse_reduced"),
    ],
)
def test_invalid_parameters_are_named(table, message):
    with pytest.raises(InputError, match=message):
        build_problem("1", table)


@pytest.mark.parametrize("df", [4, 12, 30, 60])
def test_f_critical_values_agree_with_scipy(df):
    for q in range(1, 9):
        assert float(compute_f_critical_value(q, df)) == round(stats.f.isf(0.05, q, df), 2)


def test_options_never_ask_for_a_value_that_the_table_prints():
    problems = generate_paper("t-test", 40, has_options=True)
    assert {problem.source_part.name for problem in problems} == {"t", "drop"}
