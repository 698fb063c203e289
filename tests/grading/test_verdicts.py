import pytest

from srmdrill.document.prose import format_plain
from srmdrill.generation.registry import build_problem
from srmdrill.grading.feedback import write_feedback
from srmdrill.grading.grader import compute_score, grade_problem
from srmdrill.numeric.scalars import Rational
from tests.support import load_case_problems, load_cases

CASES = [
    (directory, case)
    for directory in ("", "marking/")
    for case in load_cases(f"{directory}typed.json")
]
DATA = {"kind": "data", "x": [[1], [3]], "y": [2, 6], "lambda": 1, "alpha": "1/4"}


def grade(problem, **responses):
    problem = load_case_problems()[str(problem)] if isinstance(problem, int) else problem
    return {result.part.name: result for result in grade_problem(problem, responses)}


def score(problem, requires_working=False, **responses):
    return compute_score(problem, grade_problem(problem, responses), requires_working)


@pytest.mark.parametrize(("directory", "case"), CASES, ids=lambda value: str(value)[-60:])
def test_the_reference_responses(directory, case):
    result = grade(
        load_case_problems(f"{directory}problems.toml")[case["problem"]], **case["typed"]
    )[case["part"]]
    assert result.verdict in (
        case["verdict"] if isinstance(case["verdict"], list) else [case["verdict"]]
    )
    assert "mistake" not in case or case["mistake"] in result.misconception_ids


@pytest.mark.parametrize(
    ("id", "responses", "verdicts"),
    [
        # A wrong denominator is carried through the candidate, the residual and the estimate.
        (3, ["0.2", "1.1", "0.7273", "-0.1636", "yes", "0.7273, 0"], "c w f f c f"),
        # From the calculator's value, not the one typed.
        (3, ["0.2", "1.1", "0.727", "-9/55", "yes", "8/11, 0"], "c w f f c f"),
        # The marginal check fails the test, and the student solves with both predictors in.
        (9, ["0.2", "1.2", "2/3", "0.45", "no", "167/238, -10/119"], "c c c w f f"),
        (10, ["0.2", "1.2", "1", "0.1", "yes", "1, 0"], "c c c w f f"),
        # A residual that nothing explains cannot make the problem easier.
        (10, ["0.2", "1.2", "1", "0.01", "", "1, 0"], "c c c w b w"),
        (10, ["0.2", "1.2", "1", "0.19", "yes", "1, 0"], "c c c w w w"),
        (10, ["0.2", "1.2", "1", "-0.5", "yes", "1, 0"], "c c c c w w"),
        (3, ["0.2", "1.2", "0.67", "-0.135", "yes", "0.67, 0"], "c c i f c f"),
        (3, ["0.2", "1.2", "0.667", "0.1335", "yes", "2/3, 0"], "c c c c c c"),
        (3, ["0.2", "0", "1", "1", "no", "1, 1"], "c w w w w w"),
        (3, ["-1", "-5", "0", "1", "no", "1, 1"], "w w w w w w"),
        (15, ["2", "2, 3", "1.5", "1, 0, 0"], "w f c f"),
        # Zero, absurd and degenerate values earn nothing.
        (1, ["0", "", "1.2", "1, 0.25"], "w b c w"),
        (1, ["0.2", "", "1000", "0.001, 0.0001"], "c b w w"),
        (1, ["0.35", "2", "1.2", "0.7083, 0"], "w w c w"),
    ],
)
def test_follow_through(id, responses, verdicts):
    parts = load_case_problems()[str(id)].parts
    results = grade(id, **dict(zip(parts, responses, strict=True)))
    assert " ".join(result.verdict[0] for result in results.values()) == verdicts


def test_an_intercept_follows_from_the_students_slope():
    *_, slope, intercept = grade(build_problem("1", DATA), beta="1.75", intercept="0.5").values()
    assert (slope.misconception_ids, intercept.verdict) == (["no-denominator"], "follow-through")


def test_rounding_that_was_not_written_down_is_not_penalized():
    table = DATA | {"x": [[95], [96], [92], [93]], "y": [7, 4, 14, 11], "alpha": 0}
    problem = build_problem("1", table)
    assert problem.key["intercept"] == Rational(1191, 7)
    assert grade(problem, intercept="169.74")["intercept"].verdict == "correct"  # a slope of −1.71
    assert grade(problem, intercept="165")["intercept"].verdict == "wrong"


@pytest.mark.parametrize(
    ("responses", "expected", "with_working"),
    [
        ({"beta": "5/6, 1/12"}, "1", "1/4"),
        ({"beta": "0.83, 0.08"}, "1/2", "1/8"),
        ({"threshold": "0.4", "beta": "5/6, 1/12"}, "3/4", "1/4"),
        ({"threshold": "0.25", "beta": "0.7917, 0.0417"}, "1/4", "1/4"),
        ({}, "0", "0"),
    ],
)
def test_a_final_answer_stands_in_for_blank_working_only(responses, expected, with_working):
    problem = load_case_problems()["1"]
    assert (str(score(problem, **responses)), str(score(problem, True, **responses))) == (
        expected,
        with_working,
    )


def test_a_final_answer_never_stands_in_for_a_result():
    problem = build_problem("1", DATA)
    assert score(problem, beta="1", intercept="999") == score(problem, beta="1") == Rational(4, 5)
    path = build_problem(
        "1",
        {
            "kind": "path",
            "convention": "islr",
            "penalty": "lasso",
            "lambda": 1,
            "z": [1, "1.4", 2],
            "enters": 2,
        },
    )
    assert score(path, lambda_max="9", entry="2.8", order="1,2,3", count="0") == Rational(1, 4)


def test_an_unasked_part_counts_only_if_it_is_answered():
    ridge = load_case_problems()["17"]
    assert [part.name for part in ridge.asked_parts] == ["denominator", "beta"]
    assert score(ridge, True, denominator="1.4", beta="6/7") == 1
    assert score(ridge, threshold="0.2", denominator="1.4", beta="6/7") == Rational(2, 3)


def test_a_diagnosis_agrees_with_the_other_parts():
    table = {"kind": "data", "convention": "islr", "penalty": "lasso", "lambda": 4}
    problem = build_problem("1", table | {"x": [[4, 5], [7, 4], [5, 4], [4, 3]], "y": [3, 0, 5, 4]})
    slopes = ", ".join(map(str, problem.key["beta"]))
    assert grade(problem, beta=slopes, intercept="3")["intercept"].misconception_ids == [
        "mean-as-intercept"
    ]
    assert grade(1, threshold="0.2", beta="2/3, 0")["beta"].misconception_ids == []


@pytest.mark.parametrize(
    ("id", "response", "expected"),
    [
        (
            1,
            "(2/3, 0)",
            "It looks as if you used all of λ as the threshold: t = λ = 0.4. Only the share α",
        ),
        (1, "(0.85, 1/12)", "Entry 1 is off."),
        (1, "(-5/6, 1/12)", "Check the sign."),
        (1, "(11/12, 1/6)", "right under the sum or islr convention"),
        (16, "0.8", "used the whole L1 weight"),
        (2, "(0.00001, 1/26)", "Small is not zero"),
    ],
)
def test_feedback_uses_the_students_numbers(id, response, expected):
    assert expected in format_plain(
        write_feedback(load_case_problems()[str(id)], grade(id, beta=response)["beta"])
    )


def test_a_misjudged_statement_is_explained_only_after_the_retry():
    statements = [
        {"text": f"Claim {n}.", "true": n != 2, "reason": f"Reason {n}."} for n in (1, 2, 3)
    ]
    problem = build_problem("1", {"kind": "concept", "statements": statements})
    result = grade(problem, true="all")["true"]
    assert (
        format_plain(write_feedback(problem, result, reveals_answer=False))
        == "You have misjudged one."
    )
    assert format_plain(write_feedback(problem, result)) == "II is false. Reason 2."
