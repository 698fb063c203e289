"""Worked examples, ties and invalid parameters of the kinds in the topic `learning`."""

from fractions import Fraction

import numpy as np
import pytest

from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.grading.grader import grade_problem

KNN = {"kind": "knn", "x": [[0, 3], [2, 0], [1, 1], [-4, 0]], "x_new": [0, 0], "k": 3}
FITS = {"kind": "bias-variance", "true_value": 10, "predictions": [6, 8, 10], "noise_variance": 2}
CURVES = {
    "kind": "bias-variance",
    "squared_biases": [9, 4, 3],
    "variances": [1, 2, 6],
    "noise_variance": 5,
    "curve_order": [2, 4, 1, 3],
}
LEVERAGES = {"kind": "cross-validation", "residuals": [1, -2], "leverages": ["0.5", "0.2"]}
REFIT = {"kind": "cross-validation", "x": [0, 1, 3], "y": [1, 2, 7]}


def solve_table(table):
    problem = build_problem("1", table)
    return {n: p.response_type.encode_value(problem.key[n]) for n, p in problem.parts.items()}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (KNN | {"y": [3, "4.5", -6, 100]}, {"neighbors": ["1", "2", "3"], "prediction": "1/2"}),
        (KNN | {"y": ["b", "a", "b", "a"]}, {"probabilities": ["1/3", "2/3"], "prediction": "b"}),
        (KNN | {"y": [1, 2, 3, 4], "k": 2, "sd": [1, 3]}, {"neighbors": ["1", "3"]}),
        (KNN | {"y": [3, 6, 9], "missing": 2, "prediction": 5}, {"response": "6"}),
        (KNN | {"x": [1, 5, 9], "x_new": 8, "y": [2, 4, 8], "k": 2}, {"prediction": "6"}),
        (KNN | {"x": [1], "x_new": [1], "y": ["only"], "k": 1}, {"prediction": "only"}),
        (FITS, {"bias": "-2", "variance": "8/3", "expected_mse": "26/3"}),
        (FITS | {"predictions": [13], "noise_variance": 0}, {"variance": "0", "expected_mse": "9"}),
        (CURVES, {"bias_curve": "Q", "variance_curve": "S", "best_flexibility": "2"}),
        (LEVERAGES, {"press": "41/4", "loocv": "41/8"}),
        (REFIT, {"predictions": ["-1/2", "3", "4"], "loocv": "49/12"}),
        ({"kind": "cross-validation", "y": [1, 3, 8], "folds": [1, 1, 2]}, {"cv": "73/2"}),
        ({"kind": "cross-validation", "fold_sse": [6, 4], "fold_sizes": [3, 1]}, {"cv": "3"}),
    ],
)
def test_a_worked_example_has_its_key(table, expected):
    parts = solve_table(table)
    assert {name: parts[name] for name in expected} == expected


def test_the_leverage_shortcut_equals_refitting():
    x, y = [1, 2, 4, 7, 11], [3, 1, 6, 5, 14]
    design = np.column_stack([np.ones(len(x)), x])
    hat_matrix = design @ np.linalg.pinv(design)
    columns = {"residuals": y - hat_matrix @ y, "leverages": np.diag(hat_matrix)}
    shortcut = solve_table(LEVERAGES | {key: list(map(str, v)) for key, v in columns.items()})
    refit = solve_table(REFIT | {"x": x, "y": y})
    assert float(Fraction(shortcut["loocv"])) == pytest.approx(float(Fraction(refit["loocv"])))


@pytest.mark.parametrize(
    ("table", "phrase"),
    [
        (KNN | {"x": [1, 3, 9], "x_new": 2, "y": [5, 7, 9], "k": 1}, "Observations 1 and 2 tie"),
        (KNN | {"y": ["a", "b", "c", "a"]}, "tie for the greatest estimated probability"),
        (CURVES | {"variances": [1, 2, 3]}, "tie for the least expected test MSE"),
    ],
)
def test_a_tie_is_reported(table, phrase):
    assert phrase in build_problem("1", table).ambiguity


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (KNN | {"y": [1, 2, 3, 4], "k": 5}, "k is 5"),
        (KNN | {"y": ["a", "b", "a", "b"], "k": 5}, "k is 5"),
        (KNN | {"y": ["a", "b"]}, "y has 2 values"),
        (KNN | {"y": ["a", "A", "a", "b"]}, "differ only in case"),
        (KNN | {"y": ["1.5", "2.x", "3", "4"]}, "y mixes numbers and class labels"),
        (KNN | {"y": [1, 2, 3, 4], "x_new": [0]}, "x_new has 1 value"),
        (KNN | {"y": [1, 2, 3], "missing": 4, "prediction": 2}, "missing response"),
        (FITS | {"noise_variance": -1}, "noise_variance has -1"),
        (CURVES | {"variances": [3, 2, 6]}, "variances must rise"),
        (CURVES | {"curve_order": [1, 1, 2, 3]}, "curve_order must"),
        (LEVERAGES | {"leverages": [1, 0]}, "leverages has 1"),
        (REFIT | {"x": [2, 2, 3]}, "x has only one distinct value"),
        (REFIT | {"folds": [1, 3, 3]}, "folds must"),
    ],
)
def test_an_invalid_parameter_is_named(table, message):
    with pytest.raises(InputError, match=message):
        build_problem("1", table)


def test_a_prediction_follows_through_from_diagnosed_neighbors():
    table = KNN | {"x": [[0, 9], [2, 0], [1, 1], [3, 0]], "y": [10, 20, 40, 80], "k": 2}
    responses = {"neighbors": "1, 3", "prediction": "25"}
    neighbors, prediction = grade_problem(build_problem("1", table), responses)
    assert [m.id for m in neighbors.misconceptions] == ["knn-one-coordinate"]
    assert prediction.verdict.name == "FOLLOW_THROUGH"
