import numpy as np
from statsmodels.regression.linear_model import OLS

from tests.oracles.regression.synthetic_fit import compute_t_critical_value


def predict_from_data(b0, b1, x_new, s, n, x_mean, sxx):
    """Fits data that have the given summary statistics."""
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, int(n)), 3, increasing=True))[0]
    x = x_mean + sxx**0.5 * basis[:, 1]
    y = b0 + b1 * x + s * (n - 2) ** 0.5 * basis[:, 2]
    return OLS(y, np.vander(x, 2, increasing=True)).fit().get_prediction([1, x_new])


def compute_expected(parameters, claimed):
    n, s = float(parameters["n"]), float(parameters["s"])
    area = (1 - parameters.get("confidence", 0.95)) / 2
    critical_value = float(parameters.get("critical_value", compute_t_critical_value(area, n - 2)))
    if "mean_interval" in parameters:
        lower, upper = map(float, parameters["mean_interval"])
        # With Sxx = 1, this distance from the mean gives the interval its width.
        distance = (((upper - lower) / (2 * critical_value * s)) ** 2 - 1 / n) ** 0.5
        result = predict_from_data((lower + upper) / 2, 0, distance, s, n, 0, 1)
    else:
        sxx = parameters.get("sxx") or parameters["x_sd"] ** 2 * (n - 1)
        b0, b1, x_new, x_mean = (float(parameters[key]) for key in ("b0", "b1", "x_new", "x_mean"))
        result = predict_from_data(b0, b1, x_new, s, n, x_mean, float(sxx))
    (prediction,), (mean_se,) = result.predicted_mean, result.se_mean
    se = mean_se if parameters.get("target") == "mean" else result.se_obs[0]
    return {
        "prediction": prediction,
        "mean_se": mean_se,
        "se": se,
        "critical_value": critical_value,
        "interval": [prediction - critical_value * se, prediction + critical_value * se],
    }
