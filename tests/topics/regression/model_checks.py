"""Checks of the facts about least squares, indicators, interactions and transformations."""

import numpy as np
from scipy import stats

from tests.topics.fact_support import (
    FactChecks,
    build_design,
    compute_correlation,
    compute_hat_matrix,
    fit_ols,
    sample_regression,
)

CHECKS = FactChecks()
GRID = np.arange(1.0, 11)
LEVELS = np.repeat(range(4), 5)
INDICATORS = np.eye(4)[LEVELS]


def sample_simple_regression(rng):
    x, y = sample_regression(rng, slopes=[1])
    return x[:, 0], y


def sample_level_responses(rng):
    return np.array([1, 6, 2, 4])[LEVELS] + rng.normal(size=len(LEVELS))


@CHECKS.register_check("least-squares-vertical")
def check_least_squares_vertical(rng):
    x, y = sample_simple_regression(rng)
    # Index 0 is the least squares slope. Both criteria are minimized through the means.
    slopes = fit_ols(y, x).params[1] + np.array([0, -0.1, -0.01, 0.01, 0.1])
    vertical = np.var(y - slopes[:, None] * x, axis=1)
    return vertical.argmin() == 0, (vertical / (1 + slopes**2)).argmin() == 0


@CHECKS.register_check("line-through-means")
def check_line_through_means(rng):
    x, y = sample_simple_regression(rng)
    y[0] += 1000
    distance = abs(fit_ols(y, x).params @ [1, x.mean()] - y.mean())
    return distance < 1e-9, distance > 1e-9


@CHECKS.register_check("residuals-sum-zero")
def check_residuals_sum_zero(rng):
    residual_sum = abs(fit_ols(np.exp(GRID), GRID).resid.sum())
    return residual_sum < 1e-8, residual_sum > 1e-8


@CHECKS.register_check("linear-in-coefficients")
def check_linear_in_coefficients(rng):
    fit = fit_ols(1 + 2 * GRID + 3 * GRID**2, GRID, GRID**2)
    return np.allclose(fit.params, [1, 2, 3]), fit.ssr > 1e-9


@CHECKS.register_check("normality-of-errors")
def check_normality_of_errors(rng):
    design = build_design(np.exp(GRID))
    errors = rng.normal(size=(len(GRID), 5000))
    coefficients, sse, *_ = np.linalg.lstsq(design, errors)
    t = coefficients[1] / np.sqrt(sse / 8 * np.linalg.inv(design.T @ design)[1, 1])
    distance = stats.kstest(t, stats.t(8).cdf).statistic
    return distance < 0.03, distance > 0.03


@CHECKS.register_check("unbiased-without-normality")
def check_unbiased_without_normality(rng):
    responses = (1 + 2 * GRID)[:, None] + rng.exponential(size=(len(GRID), 10_000)) - 1
    bias = abs(np.linalg.lstsq(build_design(GRID), responses)[0].mean(axis=1) - [1, 2]).max()
    return bias < 0.03, bias > 0.03


@CHECKS.register_check("gauss-markov-scope")
def check_gauss_markov_scope(rng):
    weights = np.linalg.pinv(build_design(GRID))[1]
    # Every linear unbiased estimator adds a vector that is orthogonal to the design.
    alternatives = weights + rng.normal(size=(200, 10)) @ (np.eye(10) - compute_hat_matrix(GRID))
    variance, true_slope = weights @ weights, 0.1
    shrunken_mse = 0.5**2 * variance + (0.5 * true_slope) ** 2
    return all(np.sum(alternatives**2, axis=1) >= variance), variance <= shrunken_mse


@CHECKS.register_check("slope-precision-spread")
def check_slope_precision_spread(rng):
    y = rng.normal(size=len(GRID))
    narrow, wide = (fit_ols(y, x).normalized_cov_params[1, 1] for x in (GRID, 3 * GRID))
    return wide < narrow, wide > narrow


@CHECKS.register_check("reverse-regression")
def check_reverse_regression(rng):
    x, y = sample_simple_regression(rng)
    product = fit_ols(y, x).params[1] * fit_ols(x, y).params[1]
    return np.isclose(product, compute_correlation(x, y) ** 2), np.isclose(product, 1)


@CHECKS.register_check("error-variance-divisor")
def check_error_variance_divisor(rng):
    x, _ = sample_regression(rng, 10)
    mean_sse = np.linalg.lstsq(build_design(x), rng.normal(size=(10, 5000)))[1].mean()
    return np.isclose([mean_sse / (10 - 3 - 1), mean_sse / (10 - 1)], 1, atol=0.03)


@CHECKS.register_check("indicator-count")
def check_indicator_count(rng):
    three, four = (np.linalg.matrix_rank(build_design(INDICATORS[:, :k])) for k in (3, 4))
    return three == 4, four > three


@CHECKS.register_check("indicator-coefficient")
def check_indicator_coefficient(rng):
    y = sample_level_responses(rng)
    means, slopes = y.reshape(4, 5).mean(axis=1), fit_ols(y, INDICATORS[:, 1:]).params[1:]
    return np.allclose(slopes, means[1:] - means[0]), np.allclose(slopes, means[1:] - y.mean())


@CHECKS.register_check("base-level-invariance")
def check_base_level_invariance(rng):
    y = sample_level_responses(rng)
    first, last = fit_ols(y, INDICATORS[:, 1:]), fit_ols(y, INDICATORS[:, :-1])
    is_same_fit = np.allclose(first.fittedvalues, last.fittedvalues)
    return is_same_fit and not np.allclose(first.params, last.params), not is_same_fit


@CHECKS.register_check("integer-coding")
def check_integer_coding(rng):
    y = sample_level_responses(rng)[:15]
    coded, indicated = (fit_ols(y, x[:15]).fittedvalues for x in (LEVELS, INDICATORS[:, 1:3]))
    return np.isclose(*np.diff(coded[::5])), np.allclose(coded, indicated)


@CHECKS.register_check("parallel-lines")
def check_parallel_lines(rng):
    x, group = np.tile(GRID, 2), np.repeat([0, 1], 10)
    fitted = fit_ols(x * (1 + 4 * group), x, group).fittedvalues
    slope_difference = abs((fitted[1] - fitted[0]) - (fitted[11] - fitted[10]))
    return slope_difference < 1e-9, slope_difference > 1e-9


@CHECKS.register_check("interaction-effect")
def check_interaction_effect(rng):
    coefficients, (x1, x2) = rng.normal(size=4), rng.normal(size=(2, 10))
    before, after = (build_design(x, x2, x * x2) @ coefficients for x in (x1, x1 + 1))
    return (
        np.allclose(after - before, coefficients[1] + coefficients[3] * x2),
        np.allclose(after - before, coefficients[1]),
    )


@CHECKS.register_check("interaction-not-correlation")
def check_interaction_not_correlation(rng):
    x1, x2 = np.tile([[-1, -1, 1, 1], [-1, 1, -1, 1]], 5)
    assert np.isclose(compute_correlation(x1, x2), 0)
    p_value = fit_ols(5 * x1 * x2 + rng.normal(size=20), x1, x2, x1 * x2).pvalues[3]
    return p_value < 1e-6, p_value > 0.05


@CHECKS.register_check("log-response-effect")
def check_log_response_effect(rng):
    medians = np.median(np.exp(0.03 * np.array([10, 11, 10.1]) + rng.normal(size=(101, 1))), axis=0)
    return np.isclose(medians[1:] / medians[0], 1.03, atol=0.002)


@CHECKS.register_check("log-back-transform")
def check_log_back_transform(rng):
    distribution = stats.lognorm(0.5, scale=np.exp(2))
    return (
        np.isclose(distribution.median(), np.exp(2)) and np.exp(2) < distribution.mean(),
        np.isclose(distribution.mean(), np.exp(2)),
    )


@CHECKS.register_check("predictor-rescaling")
def check_predictor_rescaling(rng):
    x, y = sample_regression(rng)
    original, rescaled = fit_ols(y, x), fit_ols(y, x * [10, 1, 1])
    ratios = original.params[1] / rescaled.params[1], original.tvalues[1] / rescaled.tvalues[1]
    return np.allclose(ratios, [10, 1]), np.allclose(ratios, [10, 10])
