import numpy as np
from scipy import signal


def compute_expected(parameters, claimed):
    constant = float((claimed | parameters)["w"])
    if "gammas" in parameters:
        squares = np.array(parameters["residuals"], dtype=float) ** 2
        (response,) = np.convolve(squares, np.array(parameters["gammas"], dtype=float), "valid")
        return {"next_variance": constant + response, "volatility": (constant + response) ** 0.5}
    gamma, delta, variance = (float(parameters[key]) for key in ("gamma", "delta", "variance"))
    y = np.array(parameters.get("y") or [parameters["residual"]], dtype=float)
    residuals = y - float(parameters.get("mean", 0))
    inputs = constant + gamma * residuals**2
    variances, _ = signal.lfilter([1], [1, -delta], inputs, zi=[delta * variance])
    # The limit of the expected variance.
    limit = signal.lfilter([1], [1, -gamma - delta], [constant] * 5000)[-1]
    assert np.isclose(limit, float(parameters.get("long_run_variance", limit)), rtol=1e-9)
    return {
        "w": constant,
        "last_residual": residuals[-1],
        "next_variance": variances[-1],
        "volatility": variances[-1] ** 0.5,
        "long_run_variance": limit,
    }
