import numpy as np
from statsmodels.tsa.stattools import acf, acovf


def compute_expected(parameters, claimed):
    if "y" not in parameters:
        r, count = parameters["cross_products"] / parameters["sum_of_squares"], parameters["n"]
        return {"r": r, "threshold": float(4 / count) ** 0.5, "significant": count * r * r > 4}
    y = np.array(parameters["y"], dtype=float)
    autocorrelations = acf(y, nlags=len(y) - 1, fft=False)
    if "lag" in parameters:
        lag = int(parameters["lag"])
        products = len(y) * acovf(y, fft=False)[lag]
        return {"mean": y.mean(), "cross_products": products, "r": autocorrelations[lag]}
    lags = range(1, int(parameters["lag_count"]) + 1)
    return {
        "threshold": (4 / len(y)) ** 0.5,
        "significant_lags": {lag for lag in lags if len(y) * autocorrelations[lag] ** 2 > 4},
    }
