"""Known values, invalid parameters and ties for the prediction and diagnostic kinds."""

from math import exp, sqrt

import pytest

from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_statement
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.grading.grader import grade_problem
from srmdrill.numeric.scalars import Rational

LINE = {"b0": 2, "b1": -3, "x_new": 7, "s": 2, "n": 10, "x_mean": 4, "sxx": 60, "critical_value": 2}
FACTOR = {"intercept": 10, "slope": 2, "level_effects": [3, -4]}
OBSERVATION = {"residual": -3, "leverage": "0.2", "s": 2, "k": 2}
MATRICES = {"xtx_inverse": [["0.25", "-0.1"], ["-0.1", "0.09"]], "xty": [20, 30], "s": 2}
POINTS = {"leverages": ["0.1", "0.5", "0.8"], "standardized_residuals": [-3, 2, "0.1"], "k": 1}


def solve_problem(kind, parameters):
    problem = build_problem("1", {"kind": kind, **parameters})
    assert write_statement(problem) and write_solution(problem)
    return problem


def encode_key(problem):
    return {
        name: part.response_type.encode_value(problem.key[name])
        for name, part in problem.parts.items()
    }


@pytest.mark.parametrize(
    ("kind", "parameters", "expected"),
    [
        ("predict", {"coefficients": [1, 2, "-0.5"], "x": [3, -4]}, {"prediction": "9"}),
        ("predict", {"coefficients": [0, 0], "x": 5, "y": 0}, {"residual": "0"}),
        ("predict", FACTOR | {"level": 1, "x": 5}, {"prediction": "20"}),
        ("predict", FACTOR | {"level": 3, "x": 5, "interactions": [1, -1]}, {"prediction": "11"}),
        (
            "predict",
            FACTOR | {"level": 1, "new_base": 3},
            {"new_intercept": "6", "new_effect": "4"},
        ),
        (
            "prediction-interval",
            LINE | {"target": "mean"},
            {"prediction": "-19", "se": "1", "interval": ["-21", "-17"]},
        ),
        (
            "leverage",
            {"x": [1, 2, 3]},
            {"leverages": ["5/6", "1/3", "5/6"], "high_leverage": []},
        ),
        ("leverage", {"x": [0] * 299 + [-1]}, {"cutoff": "1/50", "high_leverage": ["300"]}),
        # The last leverage equals the cutoff of 1, and so does not exceed it.
        ("leverage", {"x": [0, 0, 0, 0, 0, 6]}, {"high_leverage": []}),
        ("leverage", {"leverages": ["5/6", "1/3"], "k": 1}, {"leverage": "5/6"}),
        # These two keys are rational, although the step before each is not.
        ("influence", OBSERVATION, {"cooks_distance": "15/64"}),
        ("vif", {"se": 1, "s": 2, "x_sd": 1, "n": 11}, {"vif": "5/2", "r2": "3/5"}),
        ("influence", POINTS | {"labeled": [1, 2, 3]}, {"most_influential": "2"}),
        ("influence", POINTS | {"labeled": [3, 1], "find": "outlier"}, {"outlier": "1"}),
        ("vif", {"r2": 0}, {"vif": "1"}),
        ("vif", {"r2": "0.75", "uncorrelated_se": 3}, {"vif": "4", "se": "6"}),
        ("matrix-fit", MATRICES, {"beta": ["2", "7/10"], "se": ["1", "3/5"]}),
        ("matrix-fit", {"xtx_inverse": ["0.25"], "xty": [8], "s": 1}, {"beta": ["2"]}),
        ("partial-correlation", {"t": -3, "n": 20, "k": 3}, {"r": "-3/5"}),
        ("partial-correlation", {"r": "-0.6", "n": 20, "k": 3}, {"t": "-3"}),
    ],
)
def test_exact_keys(kind, parameters, expected):
    assert encode_key(solve_problem(kind, parameters)).items() >= expected.items()


@pytest.mark.parametrize(
    ("kind", "parameters", "part", "expected"),
    [
        ("prediction-interval", LINE, "se", sqrt(5)),
        ("influence", OBSERVATION, "standardized_residual", -1.5 / sqrt(0.8)),
        (
            "predict",
            {"coefficients": [1, 2], "x": 3, "transform": "log-log"},
            "prediction",
            9 * exp(1),
        ),
    ],
)
def test_irrational_keys(kind, parameters, part, expected):
    assert float(solve_problem(kind, parameters).key[part]) == pytest.approx(expected)


def test_cooks_distance_follows_through_from_a_wrong_residual():
    responses = {"standardized_residual": "-2", "cooks_distance": "1/3"}
    results = grade_problem(solve_problem("influence", OBSERVATION), responses)
    assert [result.verdict.name for result in results] == ["WRONG", "FOLLOW_THROUGH"]


@pytest.mark.parametrize(
    ("residuals", "expected"),
    [
        ([(i - 15) ** 2 - 80 for i in range(31)], "linearity"),
        ([(-1) ** i * i for i in range(31)], "constant variance"),
        ([(-1) ** i for i in range(31)], "none"),
    ],
)
def test_the_assumption_follows_from_the_stored_residuals(residuals, expected):
    # The order of the rows must not matter.
    rows = sorted(enumerate(residuals), key=lambda row: 7 * row[0] % 31)
    table = dict(zip(("fitted", "residuals"), zip(*rows, strict=True), strict=True))
    assert encode_key(solve_problem("influence", table)) == {"assumption": expected}


@pytest.mark.parametrize(("sign", "expected"), [(1, "right-skewed"), (-1, "left-skewed")])
def test_the_shape_follows_from_the_stored_residuals(sign, expected):
    residuals = [sign * Rational(11, 10) ** i for i in range(40)]
    problem = solve_problem("influence", {"residuals": residuals, "find": "shape"})
    assert encode_key(problem) == {"shape": expected}


def test_a_tie_for_the_most_influential_is_reported():
    points = {"leverages": ["0.2", "0.5"], "standardized_residuals": [2, -1], "k": 1}
    assert "tie" in solve_problem("influence", points | {"labeled": [1, 2]}).ambiguity


@pytest.mark.parametrize(
    ("kind", "parameters", "key"),
    [
        ("predict", {"coefficients": [1, 2], "x": [1, 2]}, "x has 2"),
        ("predict", {"coefficients": [1, 2], "x": [0], "transform": "log-log"}, "x must"),
        ("predict", FACTOR | {"level": 4, "x": 1}, "level has 4"),
        ("predict", FACTOR | {"level": 2, "new_base": 2}, "new_base"),
        ("prediction-interval", LINE | {"sxx": 0}, "sxx"),
        ("prediction-interval", {"mean_interval": [2, 1], "s": 1, "n": 9}, "mean_interval"),
        ("leverage", {"x": [2, 2, 2]}, "x has only"),
        ("leverage", {"x": [1, 2], "observation": 3}, "observation"),
        ("leverage", {"leverages": ["0.1", "0.2"], "k": 1}, "leverages must"),
        ("influence", OBSERVATION | {"leverage": 1}, "leverage"),
        ("influence", POINTS | {"labeled": [1, 4]}, "labeled"),
        ("influence", {"residuals": [0] * 9, "plot": "qq"}, "residuals"),
        ("influence", {"residuals": list(range(9))}, "fitted"),
        ("influence", {"residuals": [9, 9, 9, 0, 0, 0, 9, 9, 9], "fitted": [5] * 9}, "3 distinct"),
        ("influence", {"residuals": [0] * 9, "plot": "order"}, "residuals is constant"),
        ("vif", {"r2": 1}, "r2"),
        ("vif", {"se": "0.1", "s": 2, "x_sd": 1, "n": 11}, "se is"),
        ("vif", {"r_12": "-0.9", "r_y1": "0.9", "r_y2": "0.9"}, "r_12"),
        ("matrix-fit", MATRICES | {"xty": [1]}, "xty"),
        ("matrix-fit", MATRICES | {"xtx_inverse": [[1, 0], [1, 1]]}, "xtx_inverse"),
        ("matrix-fit", {"xtx": [[1, 2], [2, 4]], "xty": [1, 1]}, "xtx"),
        ("partial-correlation", {"t": 1, "n": 4, "k": 3}, "n is 4"),
        ("partial-correlation", {"sse_reduced": 1, "sse_full": 2, "coefficient": 1}, "sse_full"),
    ],
)
def test_invalid_parameters_are_named(kind, parameters, key):
    with pytest.raises(InputError, match=key):
        solve_problem(kind, parameters)
