"""Checks of the facts about white noise, random walks, AR(1) and GARCH processes."""

import numpy as np
from scipy import signal, stats
from statsmodels.tsa.arima_process import ArmaProcess
from statsmodels.tsa.stattools import acf, adfuller

from tests.topics.fact_support import FactChecks, compute_correlation, fit_ols

CHECKS = FactChecks()
TIMES = np.arange(1, 101)
PATH_COUNT = 2000


def sample_noise(rng):
    """Returns one row for each path, and one column for each of TIMES."""
    return rng.normal(size=(PATH_COUNT, len(TIMES)))


def filter_ar1(errors, slope, intercept=0):
    """Returns the AR(1) paths that start at zero. A `slope` of 1 gives random walks."""
    return signal.lfilter([1], [1, -slope], intercept + errors)


def sample_garch(rng, gamma, delta):
    """Returns the errors and the conditional variances of GARCH(1, 1) paths with w = 1."""
    errors, variances = sample_noise(rng).T, np.ones((len(TIMES), PATH_COUNT))
    for time in range(1, len(TIMES)):
        variances[time] = 1 + gamma * errors[time - 1] ** 2 + delta * variances[time - 1]
        errors[time] *= np.sqrt(variances[time])
    return errors.T, variances.T


def compute_lag_correlation(paths):
    """Returns the correlation of the last two values, across `paths`."""
    return compute_correlation(paths[:, -2], paths[:, -1])


def compute_slope_t_ratios(y, x):
    correlations = stats.pearsonr(x, y, axis=1).statistic
    return correlations * np.sqrt((y.shape[1] - 2) / (1 - correlations**2))


def is_near(actual, expected):
    """The tolerance covers the sampling error of PATH_COUNT paths."""
    return np.allclose(actual, expected, rtol=0.1, atol=0.07)


@CHECKS.register_check("weak-stationarity")
def check_weak_stationarity(rng):
    paths = filter_ar1(sample_noise(rng), 0.6)
    covariances = [np.cov(paths[:, time], paths[:, time + 1])[0, 1] for time in (30, 60, 90)]
    return is_near(covariances, np.mean(covariances)), is_near(covariances, 0)


@CHECKS.register_check("white-noise-forecast")
def check_white_noise_forecast(rng):
    paths = 5 + sample_noise(rng)
    average, latest = (np.var(paths[:, -1] - f) for f in (paths[:, :-1].mean(axis=1), paths[:, -2]))
    return average < latest, latest < average


@CHECKS.register_check("white-noise-interval")
def check_white_noise_interval(rng):
    paths = sample_noise(rng)
    spreads = np.std(paths[:, 50:54] - paths[:, :50].mean(axis=1, keepdims=True), axis=0)
    return is_near(spreads / spreads[0], 1), is_near(spreads / spreads[0], np.sqrt(TIMES[:4]))


@CHECKS.register_check("range-chart")
def check_range_chart(rng):
    groups = rng.normal(size=(20, 5))
    ranges = np.ptp(groups, axis=1)
    return [not np.allclose(np.ptp(other, axis=1), ranges) for other in (3 * groups, groups + 3)]


@CHECKS.register_check("log-stabilizes-variance")
def check_log_stabilizes_variance(rng):
    paths = (10 + TIMES) * np.exp(0.05 * sample_noise(rng))
    spreads = np.log(paths).std(axis=0), signal.detrend(paths).std(axis=0)
    return [is_near(spread[-1] / spread[0], 1) for spread in spreads]


@CHECKS.register_check("autocorrelation-threshold")
def check_autocorrelation_threshold(rng):
    spread = np.std([acf(path, nlags=1, fft=False)[1] for path in sample_noise(rng)[:500]])
    return is_near(spread * np.sqrt(len(TIMES)), 1), is_near(spread * len(TIMES), 1)


@CHECKS.register_check("spurious-regression")
def check_spurious_regression(rng):
    t_ratios = compute_slope_t_ratios(*(sample_noise(rng).cumsum(axis=1) for _ in range(2)))
    return np.mean(abs(t_ratios) > 3) > 0.5, np.mean(abs(t_ratios) > 2) < 0.1


@CHECKS.register_check("random-walk-variance")
def check_random_walk_variance(rng):
    variances = sample_noise(rng).cumsum(axis=1).var(axis=0)
    return is_near(variances, TIMES), is_near(variances, variances[0])


@CHECKS.register_check("random-walk-differences")
def check_random_walk_differences(rng):
    paths = filter_ar1(sample_noise(rng), 1, intercept=2)
    return [is_near(compute_lag_correlation(f(paths)), 0) for f in (np.diff, signal.detrend)]


@CHECKS.register_check("random-walk-forecast")
def check_random_walk_forecast(rng):
    paths = filter_ar1(sample_noise(rng), 1, intercept=2)
    history, horizon = paths[:, :-3], 3
    errors = paths[:, -1] - horizon * np.diff(history).mean(axis=1)
    return [abs(np.mean(errors - start)) < 0.2 for start in (history[:, -1], history.mean(axis=1))]


@CHECKS.register_check("random-walk-interval")
def check_random_walk_interval(rng):
    widths = np.ptp(np.quantile(sample_noise(rng).cumsum(axis=1), [0.025, 0.975], axis=0), axis=0)
    return is_near(widths[3] / widths[0], 2), is_near(widths[3] / widths[0], 4)


@CHECKS.register_check("trend-walk-same-mean")
def check_trend_walk_same_mean(rng):
    walks, trends = filter_ar1(sample_noise(rng), 1, intercept=2), 2 * TIMES + sample_noise(rng)
    return [is_near(moment(walks, axis=0), moment(trends, axis=0)) for moment in (np.mean, np.var)]


@CHECKS.register_check("shock-persistence")
def check_shock_persistence(rng):
    walk, noise = (filter_ar1(signal.unit_impulse(20), slope)[1:] for slope in (1, 0))
    return np.all(walk == 1) and not noise.any(), walk[-1] < walk[0]


@CHECKS.register_check("differenced-trend-correlation")
def check_differenced_trend_correlation(rng):
    correlation = compute_lag_correlation(np.diff(2 * TIMES + sample_noise(rng)))
    return is_near(correlation, -0.5), is_near(correlation, 0)


@CHECKS.register_check("dickey-fuller-null")
def check_dickey_fuller_null(rng):
    errors = rng.normal(size=200)
    results = [adfuller(filter_ar1(errors, slope), 0, result_object=True) for slope in (0.5, 1)]
    rejections = [result.pvalue < 0.05 for result in results]
    return rejections == [True, False], rejections == [False, True]


@CHECKS.register_check("dickey-fuller-critical-values")
def check_dickey_fuller_critical_values(rng):
    paths = sample_noise(rng).cumsum(axis=1)
    quantile = np.quantile(compute_slope_t_ratios(np.diff(paths), paths[:, :-1]), 0.05)
    table_value = stats.t.ppf(0.05, len(TIMES) - 3)
    return quantile < table_value - 1, is_near(quantile, table_value)


@CHECKS.register_check("ar1-stationary-range")
def check_ar1_stationary_range(rng):
    return [ArmaProcess.from_coeffs([slope]).isstationary for slope in (-0.8, -1.2)]


@CHECKS.register_check("ar1-special-cases")
def check_ar1_special_cases(rng):
    errors = rng.normal(size=20)
    return (
        np.allclose(
            [filter_ar1(errors, 0, 2), np.diff(filter_ar1(errors, 1, 2), prepend=0)], 2 + errors
        ),
        np.allclose(filter_ar1(errors, 0.5), errors.cumsum()),
    )


@CHECKS.register_check("ar1-long-run-mean")
def check_ar1_long_run_mean(rng):
    mean = filter_ar1(sample_noise(rng), 0.6, intercept=2)[:, -1].mean()
    return is_near(mean, 2 / (1 - 0.6)), is_near(mean, 2)


@CHECKS.register_check("ar1-geometric-decay")
def check_ar1_geometric_decay(rng):
    correlations = ArmaProcess.from_coeffs([0.6]).acf(3)
    return np.allclose(correlations[1:], [0.6, 0.36]), np.isclose(correlations[2], 0)


@CHECKS.register_check("ar1-negative-slope")
def check_ar1_negative_slope(rng):
    correlations = ArmaProcess.from_coeffs([-0.6]).acf(8)[1:]
    return np.all(correlations[1:] * correlations[:-1] < 0), np.all(correlations < 0)


@CHECKS.register_check("ar1-variance-exceeds-noise")
def check_ar1_variance_exceeds_noise(rng):
    variances = [ArmaProcess.from_coeffs([slope]).acovf(1)[0] for slope in (-0.9, -0.1, 0.1, 0.9)]
    return min(variances) > 1, min(variances) < 1


@CHECKS.register_check("ar1-forecast-reverts")
def check_ar1_forecast_reverts(rng):
    forecast = filter_ar1(30 * signal.unit_impulse(100), 0.6, intercept=2)[-1]
    return np.isclose(forecast, 2 / (1 - 0.6)), np.isclose(forecast, 0)


@CHECKS.register_check("ar1-interval-bounded")
def check_ar1_interval_bounded(rng):
    spreads = filter_ar1(sample_noise(rng), 0.8).std(axis=0)
    return is_near(spreads[20:], 1 / np.sqrt(1 - 0.8**2)), spreads[-1] > 1.2 * spreads[20]


@CHECKS.register_check("ar1-residual-check")
def check_ar1_residual_check(rng):
    y = filter_ar1(rng.normal(size=2000), 0.6)
    correlations = acf(fit_ols(y[1:], y[:-1]).resid, nlags=5)[1:]
    return is_near(correlations, 0), is_near(correlations[0], acf(y, nlags=1)[1])


@CHECKS.register_check("garch-stationary-variance")
def check_garch_stationary_variance(rng):
    errors, variances = sample_garch(rng, gamma=0.2, delta=0.3)
    is_stationary = is_near(errors[:, [30, 60, 90]].var(axis=0), 1 / (1 - 0.2 - 0.3))
    is_constant = np.allclose(variances[0, 30:], variances[0, 30])
    return is_stationary and not is_constant, is_constant or not is_stationary


@CHECKS.register_check("garch-persistence")
def check_garch_persistence(rng):
    def has_converged(delta):
        means = sample_garch(rng, gamma=0.2, delta=delta)[1].mean(axis=0)
        return is_near(means[-1], means[50])

    converged = [has_converged(delta) for delta in (0.6, 0.9)]
    return converged == [True, False], all(converged)


@CHECKS.register_check("arch-uncorrelated-errors")
def check_arch_uncorrelated_errors(rng):
    errors, _ = sample_garch(rng, gamma=0.3, delta=0)
    correlation = compute_lag_correlation(errors)
    return is_near(correlation, 0) and compute_lag_correlation(errors**2) > 0.15, correlation > 0.07
