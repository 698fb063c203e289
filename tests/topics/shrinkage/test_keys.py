"""Keys against outside references."""

import numpy
import pytest
import sympy
from sklearn.linear_model import ElasticNet, Ridge

from srmdrill.document.prose import format_plain
from srmdrill.generation.registry import build_problem
from tests.oracles.shrinkage import brute_force, data
from tests.support import CASES_DIRECTORY, generate_paper, load_cases, run_srmdrill
from tests.topics.equation_reader import read_member
from tests.topics.samples import sample_problems
from tests.topics.test_oracles import convert_numbers


def test_the_reference_keys():
    solved = run_srmdrill("solve", CASES_DIRECTORY / "problems.toml", "--json").json["problems"]
    actual = {problem["id"]: list(problem["parts"].items()) for problem in solved}
    assert actual == {id: list(parts.items()) for id, parts in load_cases("keys.json").items()}


@pytest.mark.parametrize(
    "case", load_cases("published.json"), ids=lambda case: case["problem"]["id"]
)
def test_published_results(case):
    table = dict(case["problem"])
    key = build_problem(table.pop("id"), table).key
    assert list(map(str, key["beta"])) == case["beta"]
    assert (str(key["intercept"]) if "intercept" in key else None) == case["intercept"]


@pytest.mark.parametrize("convention", ["mean", "sum", "islr"])
@pytest.mark.parametrize("kind", ["orthogonal", "correlated"])
def test_scikit_learn_agrees(kind, convention):
    for problem in generate_paper(kind, 60, convention=convention):
        gram, z, t, r = (
            numpy.array(value, dtype=float) for value in brute_force.read_design(problem.table)
        )
        # Data with XᵀX/n = G and Xᵀy/n = z.
        n = len(z)
        x = numpy.linalg.cholesky(n * gram).T
        y = numpy.linalg.solve(x.T, n * z)
        model = Ridge(alpha=float(n * r), fit_intercept=False)
        if t:
            model = ElasticNet(
                float(t + r), l1_ratio=float(t / (t + r)), fit_intercept=False, tol=1e-12
            )
        factor = 1 + r if "rescale" in problem.table else 1
        assert factor * model.fit(x, y).coef_ == pytest.approx(
            list(map(float, problem.key["beta"])), abs=1e-6
        )


def test_more_predictors_than_rows():
    table = {"x": [[1, 2, 0, 4], [3, 1, 1, 0]], "y": [1, 5], "lambda": "0.4", "alpha": "0.5"}
    expected = data.compute_expected(
        {key: convert_numbers(value) for key, value in table.items()}, {}
    )
    assert list(build_problem("1", {"kind": "data", **table}).key["beta"]) == expected["beta"]


def test_each_closed_form_gives_the_key_at_other_weights():
    for problem in sample_problems("orthogonal", 8):
        key = problem.form.penalty.tuning_key
        for weight in ("1/7", "3"):
            expected = build_problem("1", problem.table | {key: weight}).key["beta"]
            for line, beta in zip(problem.form.write_supplement()[1].lines, expected, strict=True):
                form, _, limit = format_plain(line).partition(" = ")[2].partition(" for ")
                (expression,), _ = read_member(form)
                is_nonzero = (
                    not limit
                    or sympy.Rational(weight) < read_member(limit.split()[2].rstrip(","))[0][0]
                )
                value = expression.xreplace(
                    dict.fromkeys(expression.free_symbols, sympy.Rational(weight))
                )
                assert value * int(bool(is_nonzero)) == sympy.Rational(str(beta))
