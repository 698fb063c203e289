import numpy as np
from statsmodels.api import OLS


def compute_expected(parameters, claimed):
    horizon = int(parameters["horizon"])
    match parameters:
        case {"y": y}:
            changes, last = np.diff(np.array(y, dtype=float)), y[-1]
            fit = OLS(changes, np.ones(len(changes))).fit()
            drift, variance = fit.params[0], fit.scale
        case {"drift": drift, "s": s, "y_last": last}:
            variance = s * s
        case {"change_count": count, "change_sum": total, "change_squares": squares}:
            last, drift = parameters["y_last"], total / count
            variance = (count * squares - total**2) / (count * (count - 1))
        case {"lower": lower, "upper": upper, "given_horizon": given_horizon, "y_last": last}:
            drift, variance = claimed["drift"], claimed["s"] ** 2
            given = compute_forecast(last, drift, variance, int(given_horizon))["interval"]
            assert np.allclose(given, [float(lower), float(upper)])
    estimates = {"drift": float(drift), "variance": float(variance), "s": float(variance) ** 0.5}
    return estimates | compute_forecast(last, drift, variance, horizon)


def compute_forecast(last, drift, variance, horizon):
    forecast, se = float(last + sum([drift] * horizon)), float(sum([variance] * horizon)) ** 0.5
    return {"forecast": forecast, "se": se, "interval": [forecast - 2 * se, forecast + 2 * se]}
