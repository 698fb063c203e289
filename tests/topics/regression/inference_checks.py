"""Checks of the facts about tests, intervals, correlation and goodness of fit."""

import numpy as np
from scipy import stats

from tests.topics.fact_support import (
    FactChecks,
    build_design,
    compute_correlation,
    fit_ols,
    sample_orthonormal_columns,
    sample_regression,
)

CHECKS = FactChecks()


def compute_widths(fit, points):
    """Returns the 95% interval widths at `points` for the mean, and for a new response."""
    prediction = fit.get_prediction(build_design(points))
    return [np.ptp(prediction.conf_int(obs=is_new), axis=1) for is_new in (False, True)]


def simulate_null_p_values(rng, experiment_count, predictor_count):
    """Returns one row of slope p-values for each simulated response that is pure noise."""
    row_count = predictor_count + 50
    design = build_design(rng.normal(size=(row_count, predictor_count)))
    coefficients, sse, *_ = np.linalg.lstsq(design, rng.normal(size=(row_count, experiment_count)))
    variances = np.outer(np.diag(np.linalg.inv(design.T @ design)), sse / 49)
    return 2 * stats.t.sf(abs(coefficients / np.sqrt(variances))[1:].T, 49)


def sample_nested_fits(rng):
    """Returns pairs of a reduced model and a full model that adds a noise predictor."""
    samples = [sample_regression(rng, 12, [0.2, 0]) for _ in range(20)]
    return [(fit_ols(y, x[:, 0]), fit_ols(y, x)) for x, y in samples]


@CHECKS.register_check("p-value-meaning")
def check_p_value_meaning(rng):
    # Every null hypothesis is true here, so its probability is 1 whatever the t statistic is.
    p_values = simulate_null_p_values(rng, 4000, 1)
    return np.isclose(np.mean(p_values < 0.2), 0.2, atol=0.02), np.allclose(p_values, 1)


@CHECKS.register_check("significance-not-size")
def check_significance_not_size(rng):
    x, y = sample_regression(rng, 100_000, [0.02])
    fit = fit_ols(y, x)
    assert fit.pvalues[1] < 1e-4
    return fit.rsquared < 0.001, fit.rsquared > 0.01


@CHECKS.register_check("overall-f-alternative")
def check_overall_f_alternative(rng):
    samples = [sample_regression(rng, slopes=slopes) for slopes in ([0, 0, 0], [3, 0, 0])]
    no_slope, one_slope = (fit_ols(y, x).f_pvalue for x, y in samples)
    return one_slope < 1e-6 < no_slope, one_slope > 0.05


@CHECKS.register_check("f-equals-t-squared")
def check_f_equals_t_squared(rng):
    x, y = sample_regression(rng)
    full = fit_ols(y, x)
    f = full.compare_f_test(fit_ols(y, x[:, 1:]))[0]
    return np.isclose(f, [full.tvalues[1] ** 2, abs(full.tvalues[1])])


@CHECKS.register_check("t-test-conditional")
def check_t_test_conditional(rng):
    signal, difference, noise = sample_orthonormal_columns(rng, 30, 3)
    y, proxy = signal + 0.1 * noise, signal + 0.1 * difference
    assert compute_correlation(proxy, y) > 0.9
    p_value = fit_ols(y, proxy, signal).pvalues[1]
    return np.isclose(p_value, 1), p_value < 0.05


@CHECKS.register_check("insignificant-jointly")
def check_insignificant_jointly(rng):
    x, y = sample_regression(rng, slopes=[1, 1], correlation=0.999)
    fit = fit_ols(y, x)
    assert all(fit.pvalues[1:] > 0.05)
    return fit.f_pvalue < 1e-6, fit.f_pvalue > 0.05


@CHECKS.register_check("multiple-testing")
def check_multiple_testing(rng):
    p_values = simulate_null_p_values(rng, 200, 100)
    return (
        np.isclose(np.sum(p_values < 0.05, axis=1).mean(), 5, atol=0.7),
        np.mean(p_values.min(axis=1) <= 0.04) < 0.1,
    )


@CHECKS.register_check("prediction-wider")
def check_prediction_wider(rng):
    x, y = sample_regression(rng, slopes=[1])
    mean_widths, prediction_widths = compute_widths(fit_ols(y, x), [0, 1, -10, 1000])
    return all(prediction_widths > mean_widths), any(mean_widths > prediction_widths)


@CHECKS.register_check("prediction-width-limit")
def check_prediction_width_limit(rng):
    x, y = sample_regression(rng, 20_000, [1])
    _, (width,) = compute_widths(fit_ols(y, x), [0])
    return np.isclose(width, 4, atol=0.2), width < 1


@CHECKS.register_check("interval-narrowest")
def check_interval_narrowest(rng):
    x, y = sample_regression(rng, slopes=[1])
    widths, _ = compute_widths(fit_ols(y, x), x.mean() + np.array([0, -1, -0.01, 0.01, 1]))
    return widths.argmin() == 0, np.allclose(widths, widths[0])


@CHECKS.register_check("interval-test-duality")
def check_interval_test_duality(rng):
    fits = [fit_ols(y, x) for x, y in (sample_regression(rng, slopes=[0.5]) for _ in range(20))]
    largest_p_value = max(fit.pvalues[1] for fit in fits if fit.conf_int()[1].prod() > 0)
    return largest_p_value < 0.10, largest_p_value < 0.01


@CHECKS.register_check("partial-f-nested")
def check_partial_f_nested(rng):
    x, y = sample_regression(rng, slopes=[3, 0, 0])
    smaller = fit_ols(y, x[:, 0])
    # An F variable is nonnegative.
    return tuple(fit_ols(y, larger).compare_f_test(smaller)[0] >= 0 for larger in (x, x[:, 1:]))


@CHECKS.register_check("r-squared-never-falls")
def check_r_squared_never_falls(rng):
    change = min(full.rsquared - reduced.rsquared for reduced, full in sample_nested_fits(rng))
    return change >= 0, change < 0


@CHECKS.register_check("adjusted-r-squared-bound")
def check_adjusted_r_squared_bound(rng):
    fits = [full for _, full in sample_nested_fits(rng)]
    minimum = min(fit.rsquared_adj for fit in fits)
    return minimum < 0 and all(fit.rsquared_adj <= fit.rsquared for fit in fits), minimum >= 0


@CHECKS.register_check("adjusted-r-squared-and-s")
def check_adjusted_r_squared_and_s(rng):
    pairs = sample_nested_fits(rng)
    return (
        all((a.rsquared_adj > b.rsquared_adj) == (a.scale < b.scale) for a, b in pairs),
        all((a.rsquared > b.rsquared) == (a.scale < b.scale) for a, b in pairs),
    )


@CHECKS.register_check("r-squared-correlation")
def check_r_squared_correlation(rng):
    x, y = sample_regression(rng)
    fit, total = fit_ols(y, x), sum(compute_correlation(column, y) ** 2 for column in x.T)
    return np.isclose(fit.rsquared, [compute_correlation(fit.fittedvalues, y) ** 2, total])


@CHECKS.register_check("r-squared-sign")
def check_r_squared_sign(rng):
    x, noise = sample_orthonormal_columns(rng, 10, 2)
    responses = [slope * x + 0.6 * noise for slope in (0.8, -0.8)]
    assert np.allclose([fit_ols(y, x).rsquared for y in responses], 0.64)
    correlations = [compute_correlation(x, y) for y in responses]
    return np.allclose(correlations, [0.8, -0.8]), np.allclose(correlations, 0.8)


@CHECKS.register_check("zero-correlation")
def check_zero_correlation(rng):
    x = np.arange(-5.0, 6)
    return np.isclose([compute_correlation(x, x**2), fit_ols(x**2, abs(x)).rsquared], 0)


@CHECKS.register_check("high-r-squared-form")
def check_high_r_squared_form(rng):
    x = np.arange(1.0, 11)
    line = fit_ols(x**2, x)
    return np.isclose(line.rsquared, 0.95, atol=0.005), np.allclose(line.resid, 0)


@CHECKS.register_check("fit-measure-units")
def check_fit_measure_units(rng):
    x, y = sample_regression(rng)
    dollars, thousands = fit_ols(y, x), fit_ols(y / 1000, x)
    is_same_r2 = np.isclose(dollars.rsquared, thousands.rsquared)
    is_same_s = np.isclose(dollars.scale, thousands.scale)
    return is_same_r2 and not is_same_s, is_same_s and not is_same_r2


@CHECKS.register_check("partial-correlation-residuals")
def check_partial_correlation_residuals(rng):
    x, y = sample_regression(rng, 100, [-1, 3], 0.8)
    precision = np.linalg.inv(np.cov([y, *x.T]))
    partial = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    residuals = [fit_ols(values, x[:, 1]).resid for values in (y, x[:, 0])]
    return (
        np.isclose(partial, compute_correlation(*residuals)),
        partial * compute_correlation(y, x[:, 0]) > 0,
    )
