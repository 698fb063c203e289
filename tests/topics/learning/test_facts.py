"""Computation confirms each true statement about statistical learning, and refutes its pair."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.model_selection import KFold, LeaveOneOut

from tests.topics.fact_support import (
    FactChecks,
    build_design,
    compute_correlation,
    compute_hat_matrix,
    fit_ols,
    sample_regression,
)

CHECKS = FactChecks()
GRID = np.linspace(-1, 1, 30)
CURVED_MEAN = np.sin(3 * GRID)
DEGREES = range(1, 12)
# One row for each of three equally likely predictor values, and one column for each class.
CLASS_PROBABILITIES = np.array([[0.8, 0.1, 0.1], [0.7, 0.2, 0.1], [0.25, 0.35, 0.4]])


def build_polynomial_smoother(degree, x=GRID):
    return compute_hat_matrix(np.polynomial.legendre.legvander(x, degree)[:, 1:])


def decompose_error(degree, noise_variance=0.25, x=GRID):
    """Returns the exact squared bias and variance of a polynomial fit, averaged over `x`."""
    smoother, mean = build_polynomial_smoother(degree, x), np.sin(3 * x)
    squared_bias = np.mean((smoother @ mean - mean) ** 2)
    return squared_bias, noise_variance * np.sum(smoother**2) / len(x)


def compute_training_error(degree, y):
    return np.mean((y - build_polynomial_smoother(degree) @ y) ** 2)


def simulate_predictions(rng, degree):
    """Returns the predictions at GRID[5] from 20,000 training sets with noise variance 0.25."""
    responses = CURVED_MEAN + rng.normal(0, 0.5, (20_000, len(GRID)))
    return responses @ build_polynomial_smoother(degree)[5]


def predict_neighbors(x, y, x_new, neighbor_count):
    distances = ((x_new[:, None] - x[None]) ** 2).sum(axis=2)
    return y[np.argsort(distances, axis=1)[:, :neighbor_count]].mean(axis=1)


def predict_linear(x, y, x_new):
    return build_design(x_new) @ np.linalg.lstsq(build_design(x), y)[0]


def compute_test_errors(rng, slopes, row_count=60):
    """Returns the reducible test errors of least squares and of KNN at its best K."""
    x, x_new = rng.normal(size=(2, row_count, len(slopes)))
    y = x @ slopes + rng.normal(size=row_count)
    predictions = [predict_linear(x, y, x_new)]
    predictions += [predict_neighbors(x, y, x_new, count) for count in (1, 3, 6, 12)]
    errors = np.mean((np.array(predictions) - x_new @ slopes) ** 2, axis=1)
    return errors[0], errors[1:].min()


def compute_mean_test_errors(rng, slopes, row_count=60):
    return np.mean([compute_test_errors(rng, slopes, row_count) for _ in range(10)], axis=0)


def cross_validate(x, y, splitter, predict=predict_linear):
    squared_errors = [
        (y[test] - predict(x[train], y[train], x[test])) ** 2 for train, test in splitter.split(x)
    ]
    return np.concatenate(squared_errors).mean()


def simulate_holdout_bias(rng, training_count, row_count=10):
    """Returns the mean excess test error of a sample mean of `training_count` observations."""
    y = rng.normal(size=(20_000, row_count))
    return np.mean(y[:, :training_count].mean(axis=1) ** 2 - y.mean(axis=1) ** 2)


@CHECKS.register_check("nonparametric-sample-size")
def check_nonparametric_sample_size(rng):
    linear_error, _ = compute_mean_test_errors(rng, [2, 2], 30)
    _, larger_sample_error = compute_mean_test_errors(rng, [2, 2], 60)
    _, smaller_sample_error = compute_mean_test_errors(rng, [2, 2], 20)
    return larger_sample_error > linear_error, smaller_sample_error <= linear_error


@CHECKS.register_check("prediction-black-box")
def check_noncausal_predictor(rng):
    cause, proxy_noise, noise = rng.normal(size=(3, 400))
    proxy, y = cause + 0.2 * proxy_noise, cause + 0.2 * noise
    predictions = predict_neighbors(proxy[:200, None], y[:200], proxy[200:, None], 10)
    relative_error = np.mean((predictions - y[200:]) ** 2) / y.var()
    return relative_error < 0.2, relative_error >= 1


@CHECKS.register_check("irreducible-source")
def check_irreducible_source(rng):
    x, unmeasured = rng.normal(size=(2, 2000))
    powers = x, x**2, x**3
    return fit_ols(x + unmeasured, *powers).scale > 0.9, fit_ols(x**2, *powers).scale > 1e-9


@CHECKS.register_check("training-error-flexibility")
def check_training_error_flexibility(rng):
    y = CURVED_MEAN + rng.normal(size=len(GRID))
    changes = np.diff([compute_training_error(degree, y) for degree in DEGREES])
    return all(changes <= 0), any(changes > 0)


@CHECKS.register_check("overfitting-signature")
def check_overfitting_signature(rng):
    y = CURVED_MEAN + rng.normal(0, 0.5, len(GRID))
    ratios = {
        degree: (sum(decompose_error(degree)) + 0.25) / compute_training_error(degree, y)
        for degree in (1, 25)
    }
    return ratios[25] > 4 and ratios[1] < 2, ratios[25] < 2


@CHECKS.register_check("flexibility-tradeoff")
def check_flexibility_tradeoff(rng):
    bias_changes, variance_changes = np.diff([decompose_error(d) for d in (1, 3, 5, 7)], axis=0).T
    return (
        all(bias_changes < 0) and all(variance_changes > 0),
        any(bias_changes > 0) or any(variance_changes < 0),
    )


@CHECKS.register_check("variance-meaning")
def check_variance_meaning(rng):
    variance = simulate_predictions(rng, 3).var()
    expected = 0.25 * build_polynomial_smoother(3)[5, 5]
    return np.isclose(variance, expected, rtol=0.05), np.isclose(variance, 0.25, rtol=0.05)


@CHECKS.register_check("expected-error-decomposition")
def check_expected_error_decomposition(rng):
    predictions = simulate_predictions(rng, 1)
    error = np.mean((CURVED_MEAN[5] + rng.normal(0, 0.5, len(predictions)) - predictions) ** 2)
    bias, remainder = predictions.mean() - CURVED_MEAN[5], error - predictions.var() - 0.25
    return np.isclose(remainder, bias**2, atol=0.02), np.isclose(remainder, abs(bias), atol=0.02)


@CHECKS.register_check("irreducible-floor")
def check_irreducible_floor(rng):
    x, x_new = rng.uniform(-1, 1, (2, 20_000))
    y, y_new = (np.sin(3 * values) + rng.normal(0, 0.5, len(x)) for values in (x, x_new))
    error = np.mean((y_new - np.polynomial.Polynomial.fit(x, y, 9)(x_new)) ** 2)
    return error > 0.24, error < 0.1


@CHECKS.register_check("unbiased-not-best")
def check_unbiased_not_best(rng):
    biased, unbiased = decompose_error(3), decompose_error(15)
    assert unbiased[0] < 1e-12 < biased[0]
    return sum(biased) < sum(unbiased), sum(unbiased) < sum(biased)


@CHECKS.register_check("bias-persists")
def check_bias_persists(rng):
    small, large = (decompose_error(1, x=np.linspace(-1, 1, count))[0] for count in (30, 600))
    return large > 0.8 * small > 0.1, large < 0.1 * small


@CHECKS.register_check("noise-favors-simple")
def check_noise_favors_simple(rng):
    best_degrees = [
        min(DEGREES, key=lambda degree: sum(decompose_error(degree, noise_variance)))
        for noise_variance in (0.001, 0.25, 9)
    ]
    return all(np.diff(best_degrees) < 0), any(np.diff(best_degrees) > 0)


@CHECKS.register_check("training-error-below-noise")
def check_training_error_below_noise(rng):
    error = compute_training_error(27, CURVED_MEAN + rng.normal(size=len(GRID)))
    return error < 0.25, error >= 1


def compute_error_rate(classes):
    return 1 - CLASS_PROBABILITIES[range(3), classes].mean()


def find_best_classes():
    return min(np.ndindex(3, 3, 3), key=compute_error_rate)


@CHECKS.register_check("bayes-rule")
def check_bayes_rule(rng):
    best_classes = find_best_classes()
    return (
        all(CLASS_PROBABILITIES.argmax(axis=1) == best_classes),
        all(CLASS_PROBABILITIES.mean(axis=0).argmax() == best_classes),
    )


@CHECKS.register_check("bayes-error-positive")
def check_bayes_error_positive(rng):
    bayes_rate = compute_error_rate(CLASS_PROBABILITIES.argmax(axis=1))
    return bayes_rate <= compute_error_rate(find_best_classes()), bayes_rate == 0


@CHECKS.register_check("bayes-three-classes")
def check_bayes_three_classes(rng):
    chosen_probabilities = CLASS_PROBABILITIES[range(3), find_best_classes()]
    return any(chosen_probabilities < 0.5), all(chosen_probabilities > 0.5)


@CHECKS.register_check("knn-flexibility")
def check_knn_flexibility(rng):
    x = np.sort(rng.normal(size=200))[:, None]
    y = x[:, 0] + rng.normal(size=200) > 0
    boundary_counts = [np.diff(predict_neighbors(x, y, x, k) > 0.5).sum() for k in (1, 5, 51)]
    return all(np.diff(boundary_counts) < 0), any(np.diff(boundary_counts) > 0)


@CHECKS.register_check("knn-one-training-error")
def check_knn_one_training_error(rng):
    x, x_new = rng.normal(size=(2, 300, 1))
    y, y_new = (values[:, 0] + rng.normal(size=300) > 0 for values in (x, x_new))
    rates = [np.mean((predict_neighbors(x, y, x_new, k) > 0.5) != y_new) for k in (1, 31)]
    return all(predict_neighbors(x, y, x, 1) == y), rates[0] <= rates[1]


@CHECKS.register_check("knn-all-neighbors")
def check_knn_all_neighbors(rng):
    x, y = sample_regression(rng)
    predictions = predict_neighbors(x, y, x, len(y))
    return np.allclose(predictions, y.mean()), np.allclose(predictions, y)


@CHECKS.register_check("knn-scale")
def check_knn_scale(rng):
    x, y = sample_regression(rng)
    original, rescaled = (predict_neighbors(z, y, z, 3) for z in (x * [1000, 1, 1], x))
    return any(original != rescaled), np.allclose(original, rescaled)


@CHECKS.register_check("knn-dimension")
def check_knn_dimension(rng):
    high_dimension_errors = compute_mean_test_errors(rng, [2] + [0] * 15)
    linear_increase, knn_increase = high_dimension_errors - compute_mean_test_errors(rng, [2])
    return knn_increase > 2 * linear_increase, knn_increase < 0.1


@CHECKS.register_check("knn-against-linear")
def check_knn_against_linear(rng):
    linear_error, knn_error = compute_mean_test_errors(rng, [2])
    return linear_error < knn_error, knn_error < linear_error


@CHECKS.register_check("validation-overestimates")
def check_validation_overestimates(rng):
    bias = simulate_holdout_bias(rng, 5)
    return bias > 0.05, bias < 0


@CHECKS.register_check("loocv-bias")
def check_loocv_bias(rng):
    loocv_bias, five_fold_bias = simulate_holdout_bias(rng, 9), simulate_holdout_bias(rng, 8)
    return 0 < loocv_bias < five_fold_bias, loocv_bias > five_fold_bias


@CHECKS.register_check("loocv-deterministic")
def check_loocv_deterministic(rng):
    x, y = sample_regression(rng)
    return tuple(
        np.isclose(*(cross_validate(x, y, KFold(k, shuffle=True, random_state=s)) for s in (1, 2)))
        for k in (len(y), 5)
    )


@CHECKS.register_check("loocv-special-case")
def check_loocv_special_case(rng):
    x, y = sample_regression(rng)
    return (
        np.isclose(cross_validate(x, y, LeaveOneOut()), cross_validate(x, y, KFold(len(y)))),
        LeaveOneOut().get_n_splits(x) == 1,
    )


@CHECKS.register_check("k-fold-roles")
def check_k_fold_roles(rng):
    roles = zip(*KFold(10).split(GRID), strict=True)
    use_counts = [set(np.bincount(np.concatenate(indices))) for indices in roles]
    return use_counts == [{9}, {1}], use_counts == [{1}, {9}]


@CHECKS.register_check("loocv-correlated-fits")
def check_loocv_correlated_fits(rng):
    y = rng.normal(size=(10, 2000))
    loocv, five_fold = (
        np.mean([compute_correlation(*pair) for pair in combinations(fits, 2)])
        for fits in ([y[train].mean(axis=0) for train, _ in KFold(k).split(y)] for k in (10, 5))
    )
    return loocv > five_fold, abs(loocv) < 0.1


@CHECKS.register_check("loocv-shortcut")
def check_loocv_shortcut(rng):
    x, y = sample_regression(rng)

    def is_shortcut_exact(predict, leverages):
        shortcut = np.mean(((y - predict(x, y, x)) / (1 - leverages)) ** 2)
        return np.isclose(shortcut, cross_validate(x, y, LeaveOneOut(), predict))

    return (
        is_shortcut_exact(predict_linear, np.diag(compute_hat_matrix(x))),
        is_shortcut_exact(lambda *arrays: predict_neighbors(*arrays, 3), 1 / 3),
    )


@CHECKS.register_check("cv-screening")
def check_cv_screening(rng):
    # The response is independent of the predictors, so the true test error is at least 1.
    errors = []
    for _ in range(10):
        x, y = rng.normal(size=(40, 500)), rng.normal(size=40)
        errors.append(cross_validate(x[:, np.argsort(-abs(y @ x))[:8]], y, KFold(5)))
    return np.mean(errors) < 0.7, np.mean(errors) >= 0.9


@pytest.mark.parametrize("fact_id", CHECKS)
def test_only_the_true_statement_holds(fact_id):
    assert CHECKS.run_check(fact_id) == (True, False)


def test_every_check_names_a_fact():
    assert not CHECKS.find_unknown_ids("learning")
