import numpy as np
from scipy import signal, stats
from statsmodels.tsa.arima_process import arma_impulse_response


def compute_expected(parameters, claimed):
    last, horizon = float(parameters["y_last"]), int(parameters["horizon"])
    if "forecasts" in parameters:
        first, second = map(float, parameters["forecasts"])
        intercept, slope = np.linalg.solve([[1, last], [1, first]], [first, second])
    else:
        intercept, slope = float(parameters["b0"]), float(parameters["b1"])
    forecasts, _ = signal.lfilter([1], [1, -slope], [intercept] * horizon, zi=[slope * last])
    weights = arma_impulse_response([1, -slope], [1], horizon)
    se = float(parameters.get("s", 0)) * np.linalg.norm(weights)
    multiplier = round(stats.t.ppf(0.975, int(parameters["df"])), 3) if "df" in parameters else 2
    return {
        "b0": intercept,
        "b1": slope,
        "next_forecast": forecasts[0],
        "forecast": forecasts[-1],
        "se": se,
        "interval": [forecasts[-1] - multiplier * se, forecasts[-1] + multiplier * se],
    }
