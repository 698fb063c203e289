"""Checks of the facts about residuals, influence, error variance and collinearity."""

import numpy as np
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

from tests.topics.fact_support import (
    FactChecks,
    build_design,
    compute_correlation,
    compute_hat_matrix,
    fit_ols,
    sample_orthonormal_columns,
    sample_regression,
)

CHECKS = FactChecks()
GRID = np.arange(1.0, 22)


def compute_leverages(x, y):
    return fit_ols(y, x).get_influence().hat_matrix_diag


def compute_vif(*predictors):
    """Returns the variance inflation factor of the first predictor."""
    return variance_inflation_factor(build_design(*predictors), 1)


def compute_variance_ratio(covariance):
    """Returns the mean reported variance of the slope on GRID, divided by its true variance."""
    weights = np.linalg.pinv(build_design(GRID))[1]
    expected_sse = np.trace((np.eye(len(GRID)) - compute_hat_matrix(GRID)) @ covariance)
    return expected_sse / (len(GRID) - 2) * (weights @ weights) / (weights @ covariance @ weights)


def compute_weighted_variance(weights, error_variances):
    """Returns the exact variance of the weighted least squares slope on GRID."""
    design = build_design(GRID)
    slope_weights = np.linalg.solve(design.T * weights @ design, design.T * weights)[1]
    return slope_weights**2 @ error_variances


def simulate_slopes(rng, x, mean, error_sd=1):
    """Returns the first slope from each of 5,000 simulated responses."""
    responses = mean + error_sd * rng.normal(size=(5000, len(mean)))
    return responses @ np.linalg.pinv(build_design(x))[1]


def is_unbiased(estimates, expected):
    return abs(estimates.mean() - expected) < 4 * estimates.std() / np.sqrt(len(estimates))


@CHECKS.register_check("leverage-predictors-only")
def check_leverage_predictors_only(rng):
    y = rng.normal(size=len(GRID))
    with_outlier = compute_leverages(GRID, y + 100 * (GRID == 11))
    return np.allclose(compute_leverages(GRID, y), with_outlier), with_outlier[10] > 2 / len(GRID)


@CHECKS.register_check("leverage-sum")
def check_leverage_sum(rng):
    return np.isclose(compute_leverages(*sample_regression(rng)).sum(), [3 + 1, 1])


@CHECKS.register_check("leverage-lower-bound")
def check_leverage_lower_bound(rng):
    x, y = sample_regression(rng)
    x[0] = x[1:].mean(axis=0)
    return np.isclose(compute_leverages(x, y)[0], [1 / len(y), 0])


@CHECKS.register_check("leverage-combination")
def check_leverage_combination(rng):
    x, y = sample_regression(rng, slopes=[1, 1], correlation=0.99)
    x[0] = x.mean(axis=0) + 0.7 * x.std(axis=0) * [1, -1]
    is_extreme = any(abs(x[0] - x.mean(axis=0)) > x.std(axis=0))
    is_high = compute_leverages(x, y)[0] > 3 * 3 / len(y)
    return is_high and not is_extreme, is_extreme or not is_high


@CHECKS.register_check("residual-variance-leverage")
def check_residual_variance_leverage(rng):
    x = np.array([0, 1, 3, 4, 12])
    hat_matrix = compute_hat_matrix(x)
    # Each residual is a linear combination of independent errors with unit variance.
    variances = np.sum((np.eye(5) - hat_matrix) ** 2, axis=1)
    return all(np.diff(variances[np.diag(hat_matrix).argsort()]) < 0), np.ptp(variances) < 0.05


@CHECKS.register_check("cooks-distance-both")
def check_cooks_distance_both(rng):
    y = GRID + rng.normal(size=len(GRID))
    y_on_line = fit_ols(y, GRID).params @ [1, 100]
    influence = fit_ols(np.append(y, y_on_line), np.append(GRID, 100)).get_influence()
    assert influence.hat_matrix_diag[-1] > 0.9
    distance = influence.cooks_distance[0][-1]
    return np.isclose(distance, 0), distance > 1 / len(y)


@CHECKS.register_check("cooks-distance-meaning")
def check_cooks_distance_meaning(rng):
    x, y = sample_regression(rng)
    fit = fit_ols(y, x)
    refits = fit_ols(y[1:], x[1:]).predict(build_design(x)), fit_ols(y, x[:, 1:]).fittedvalues
    changes = np.sum((fit.fittedvalues - refits) ** 2, axis=1) / (4 * fit.scale)
    return np.isclose(changes, fit.get_influence().cooks_distance[0][0])


@CHECKS.register_check("studentized-excludes")
def check_studentized_excludes(rng):
    x, y = sample_regression(rng)
    y[0] += 20
    influence = fit_ols(y, x).get_influence()
    ratio = influence.resid_studentized_external[0] / influence.resid_studentized_internal[0]
    return ratio > 1, ratio < 1


@CHECKS.register_check("residual-plot-curve")
def check_residual_plot_curve(rng):
    x, y = sample_regression(rng, 200, [1, 1], 0.99)
    fits = fit_ols(y + x[:, 0] ** 2, x[:, 0]), fit_ols(y, x)
    return tuple(fit_ols(f.resid, f.fittedvalues, f.fittedvalues**2).tvalues[2] > 4 for f in fits)


@CHECKS.register_check("residuals-uncorrelated-fitted")
def check_residuals_uncorrelated_fitted(rng):
    x, y = sample_regression(rng)
    fit = fit_ols(y, x)
    return np.isclose(np.cov([fit.resid, fit.fittedvalues, y])[0, 1:], 0)


@CHECKS.register_check("funnel-shape")
def check_funnel_shape(rng):
    x, noise = np.linspace(1, 20, 1000), rng.normal(size=1001)
    fits = [fit_ols(x + errors, x) for errors in (x * noise[1:], noise[1:] + 0.8 * noise[:-1])]
    return tuple(compute_correlation(abs(fit.resid), fit.fittedvalues) > 0.3 for fit in fits)


@CHECKS.register_check("heteroscedasticity-unbiased")
def check_heteroscedasticity_unbiased(rng):
    error_sd = 1 + (GRID - 11) ** 2
    has_no_bias = is_unbiased(simulate_slopes(rng, GRID, 2 * GRID, error_sd), 2)
    has_valid_se = np.isclose(compute_variance_ratio(np.diag(error_sd**2)), 1, atol=0.2)
    return has_no_bias and not has_valid_se, not has_no_bias or has_valid_se


@CHECKS.register_check("robust-standard-errors")
def check_robust_standard_errors(rng):
    usual = fit_ols(GRID * rng.normal(size=len(GRID)), GRID)
    robust = usual.model.fit(cov_type="HC0")
    is_same_fit = np.allclose(usual.params, robust.params)
    return is_same_fit and not np.allclose(usual.tvalues, robust.tvalues), not is_same_fit


@CHECKS.register_check("weights-inverse-variance")
def check_weights_inverse_variance(rng):
    best_power = min((-2, -1, 0, 1), key=lambda power: compute_weighted_variance(GRID**power, GRID))
    return best_power == -1, best_power == 1


@CHECKS.register_check("weights-group-averages")
def check_weights_group_averages(rng):
    claim_counts = rng.integers(1, 100, len(GRID))
    best_power = min(
        (0, 0.5, 1, 2),
        key=lambda power: compute_weighted_variance(claim_counts**power, 1 / claim_counts),
    )
    return best_power == 1, best_power == 0


@CHECKS.register_check("concave-transformation")
def check_concave_transformation(rng):
    y = rng.gamma(10, [1, 10], (2000, 2))
    return tuple(np.isclose(*values.std(axis=0), rtol=0.1) for values in (np.log(y), y**2))


@CHECKS.register_check("breusch-pagan-null")
def check_breusch_pagan_null(rng):
    x = np.linspace(1, 20, 200)
    fits = [fit_ols(x + error_sd * rng.normal(size=200), x) for error_sd in (x, 1)]
    return tuple(het_breuschpagan(fit.resid, build_design(x))[1] < 0.001 for fit in fits)


@CHECKS.register_check("correlated-errors-understate")
def check_correlated_errors_understate(rng):
    ratio = compute_variance_ratio(0.6 ** abs(GRID - GRID[:, None]))
    return ratio < 0.5, ratio > 1


@CHECKS.register_check("collinearity-variance")
def check_collinearity_variance(rng):
    designs = [sample_regression(rng, slopes=[1, 1], correlation=r)[0] for r in (0, 0.99)]
    separate, collinear = (simulate_slopes(rng, x, x.sum(axis=1)) for x in designs)
    has_no_bias = is_unbiased(collinear, 1)
    return has_no_bias and collinear.var() > 10 * separate.var(), not has_no_bias


@CHECKS.register_check("collinearity-prediction")
def check_collinearity_prediction(rng):
    (x, y), (x_new, y_new) = (sample_regression(rng, 200, [3, 3], 0.999) for _ in range(2))
    error = np.mean((y_new - fit_ols(y, x).predict(build_design(x_new))) ** 2)
    return error < 1.3, error > 2


@CHECKS.register_check("vif-definition")
def check_vif_definition(rng):
    x, y = sample_regression(rng)
    inflation = fit_ols(y, x).normalized_cov_params[1, 1] * len(y) * x[:, 0].var()
    return np.isclose(inflation, [1 / (1 - fit_ols(v, x[:, 1:]).rsquared) for v in (x[:, 0], y)])


@CHECKS.register_check("vif-minimum")
def check_vif_minimum(rng):
    return np.isclose(compute_vif(*sample_orthonormal_columns(rng, 20, 3)), [1, 0])


@CHECKS.register_check("vif-standard-error")
def check_vif_standard_error(rng):
    x1, x2, y = sample_orthonormal_columns(rng, 20, 3)
    correlated = np.sqrt(8) * x1 + x2
    assert np.isclose(compute_vif(x1, correlated), 9)
    return np.isclose(fit_ols(y, x1, correlated).bse[1] / fit_ols(y, x1, x2).bse[1], [3, 9])


@CHECKS.register_check("multicollinearity-pairwise")
def check_multicollinearity_pairwise(rng):
    noise, *components = sample_orthonormal_columns(rng, 30, 11)
    predictors = [sum(components) + 0.1 * noise, *components]
    assert abs(np.corrcoef(predictors) - np.eye(11)).max() < 0.32
    return compute_vif(*predictors) > 100, compute_vif(*predictors) < 5


@CHECKS.register_check("omitted-variable-bias")
def check_omitted_variable_bias(rng):
    x, uncorrelated = sample_orthonormal_columns(rng, 20, 2)
    expected_slopes = [fit_ols(x + z, x).params[1] for z in (x + uncorrelated, uncorrelated)]
    return ~np.isclose(expected_slopes, 1)


@CHECKS.register_check("irrelevant-variable")
def check_irrelevant_variable(rng):
    x, _ = sample_regression(rng, slopes=[1, 0], correlation=0.9)
    correct, overfitted = (simulate_slopes(rng, design, x[:, 0]) for design in (x[:, 0], x))
    has_no_bias = is_unbiased(overfitted, 1)
    return has_no_bias and overfitted.var() > 2 * correct.var(), not has_no_bias


@CHECKS.register_check("sign-reversal")
def check_sign_reversal(rng):
    x, y = sample_regression(rng, 100, [-1, 3], 0.8)
    assert compute_correlation(x[:, 0], y) > 0
    slope = fit_ols(y, x).params[1]
    return slope < 0, slope >= 0


@CHECKS.register_check("suppressor-variable")
def check_suppressor_variable(rng):
    y, suppressor = sample_orthonormal_columns(rng, 20, 2)
    x = y + suppressor
    increase = fit_ols(y, x, suppressor).rsquared - fit_ols(y, x).rsquared
    return increase > 0.4, np.isclose(increase, 0)
