"""Checks of the facts about smoothing, seasonality and forecast errors."""

import numpy as np
from scipy import signal
from sklearn import metrics
from statsmodels.regression.linear_model import WLS

from tests.topics.fact_support import FactChecks, build_design, fit_ols

CHECKS = FactChecks()
TIMES = np.arange(120)
LINE = 10 + 2.0 * TIMES


def smooth_exponentially(y, w):
    """The starting value is zero."""
    return signal.lfilter([1 - w], [1, -w], y)


def compute_moving_average(y, length):
    return signal.lfilter(np.ones(length), length, y)


def compute_roughness(y):
    return np.diff(y).var()


@CHECKS.register_check("moving-average-length")
def check_moving_average_length(rng):
    noise, step = rng.normal(size=200), np.ones(4)
    short, long = (compute_roughness(compute_moving_average(noise, k)) for k in (3, 12))
    short_response, long_response = (compute_moving_average(step, k)[-1] for k in (3, 12))
    return long < short and long_response < short_response, long_response > short_response


@CHECKS.register_check("smoothing-weight-direction")
def check_smoothing_weight_direction(rng):
    y = rng.normal(size=200)
    low, high = smooth_exponentially(y, 0.1), smooth_exponentially(y, 0.9)
    return compute_roughness(high) < compute_roughness(low), np.var(y - high) < np.var(y - low)


@CHECKS.register_check("smoothing-geometric-weights")
def check_smoothing_geometric_weights(rng):
    weights = smooth_exponentially(signal.unit_impulse(100), 0.8)
    return np.allclose(weights[1:] / weights[:-1], 0.8), np.any(weights == 0)


@CHECKS.register_check("single-smoothing-lags")
def check_single_smoothing_lags(rng):
    errors = LINE[1:] - smooth_exponentially(LINE, 0.6)[:-1]
    return np.all(errors > 0), np.isclose(errors[-1], 0)


@CHECKS.register_check("double-smoothing-trend")
def check_double_smoothing_trend(rng):
    w, horizon = 0.6, 5
    single = smooth_exponentially(LINE[:-horizon], w)
    double = smooth_exponentially(single, w)
    level, trend = 2 * single[-1] - double[-1], (1 - w) / w * (single[-1] - double[-1])
    return np.allclose(level + trend * np.arange(1, 6), LINE[-5:]), np.isclose(double[-1], LINE[-5])


@CHECKS.register_check("smoothing-weighted-least-squares")
def check_smoothing_weighted_least_squares(rng):
    y = LINE + rng.normal(size=len(TIMES))
    level = WLS(y, np.ones(len(y)), weights=0.7 ** TIMES[::-1]).fit().params[0]
    return np.isclose(smooth_exponentially(y, 0.7)[-1], [level, fit_ols(y, TIMES).params[1]])


@CHECKS.register_check("seasonal-indicator-count")
def check_seasonal_indicator_count(rng):
    indicators = np.eye(12)[TIMES % 12]
    ranks = {k: np.linalg.matrix_rank(build_design(indicators[:, :k])) for k in (10, 11, 12)}
    return ranks[10] < ranks[11] == 12, ranks[11] < ranks[12]


@CHECKS.register_check("trigonometric-seasons-fixed")
def check_trigonometric_seasons_fixed(rng):
    angles = 2 * np.pi * TIMES / 12
    fitted = fit_ols(LINE * np.sin(angles), np.sin(angles), np.cos(angles)).fittedvalues
    is_periodic = np.allclose(fitted[12:], fitted[:-12])
    return is_periodic, not is_periodic


@CHECKS.register_check("mean-error-cancels")
def check_mean_error_cancels(rng):
    actual, forecasts = np.array([200, 200]), np.array([100, 300])
    assert np.mean(actual - forecasts) == 0
    absolute_error = metrics.mean_absolute_error(actual, forecasts)
    return absolute_error >= 100, absolute_error < 1


@CHECKS.register_check("percentage-error-units")
def check_percentage_error_units(rng):
    forecasts = LINE + rng.normal(size=len(LINE))
    return [
        np.isclose(metric(LINE, forecasts), metric(LINE / 1000, forecasts / 1000))
        for metric in (metrics.mean_absolute_percentage_error, metrics.mean_absolute_error)
    ]


@CHECKS.register_check("square-error-ranking")
def check_square_error_ranking(rng):
    absolute_best_index, square_best_index = (
        np.argmin([metric([0, 0], forecasts) for forecasts in ([0, 3], [2, 2])])
        for metric in (metrics.mean_absolute_error, metrics.mean_squared_error)
    )
    return absolute_best_index != square_best_index, absolute_best_index == square_best_index
