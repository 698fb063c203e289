import numpy as np
from statsmodels.tsa.stattools import levinson_durbin


def compute_expected(parameters, claimed):
    if "y" not in parameters:
        slope = parameters["cross_products"] / parameters["sum_of_squares"]
        mean = parameters["mean"]
        forecast = mean + slope * (parameters["y_last"] - mean)
        return {"b1": slope, "b0": forecast - slope * parameters["y_last"], "forecast": forecast}
    y = np.array(parameters["y"], dtype=float)
    # The exam's estimates are the Yule-Walker estimates.
    slope = float(parameters.get("b1", levinson_durbin(y, nlags=1)[1][0]))
    intercept = float(parameters.get("b0", y.mean() - slope * y.mean()))
    residuals = y[1:] - np.polyval([slope, intercept], y[:-1])
    return {
        "mean": y.mean(),
        "b1": slope,
        "b0": intercept,
        "residuals": list(residuals),
        "variance": residuals.var(ddof=2),
    }
