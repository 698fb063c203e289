import numpy as np
from statsmodels.tsa.arima_process import arma_acovf


def compute_expected(parameters, claimed):
    """Coefficients that are asked for are checked by the moments that they imply."""
    values, lag = claimed | parameters, int(parameters.get("lag", 1))
    intercept, slope, noise_variance = (float(values[k]) for k in ("b0", "b1", "noise_variance"))
    autocovariances = arma_acovf([1, -slope], [1], lag + 2, noise_variance)
    moments = {
        "mean": intercept * np.sum(slope ** np.arange(2000)),
        "variance": autocovariances[0],
        "autocorrelation": autocovariances[lag] / autocovariances[0],
        "autocovariance": autocovariances[lag],
    }
    for name in moments.keys() & parameters.keys():
        assert np.isclose(moments[name], float(parameters[name]), rtol=1e-9) and slope > 0
    return moments | {"b0": intercept, "b1": slope, "noise_variance": noise_variance}
