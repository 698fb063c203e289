import numpy as np

from tests.oracles.glm.models import FAMILIES, convert_array


def compute_expected(parameters, claimed):
    if "loglik_saturated" in parameters:
        null_deviance = 2 * (parameters["loglik_saturated"] - parameters["loglik_null"])
        return {
            "loglik": parameters["loglik_null"] + (null_deviance - parameters["deviance"]) / 2,
            "pseudo_r2": 1 - parameters["deviance"] / null_deviance,
        }
    if "loglik" in parameters:
        # The geometric means of the likelihoods of the observations.
        null, fitted = np.exp(
            convert_array([parameters["loglik_null"], parameters["loglik"]]) / int(parameters["n"])
        )
        unscaled, maximum = 1 - (null / fitted) ** 2, 1 - null**2
        return {"unscaled_r2": unscaled, "maximum_r2": maximum, "max_scaled_r2": unscaled / maximum}
    family = FAMILIES[parameters["family"]]
    if "fitted" in parameters:
        y, fitted = convert_array(parameters["y"]), convert_array(parameters["fitted"])
        return {
            "contributions": (family.resid_dev(y, fitted) ** 2).tolist(),
            "deviance": float(family.deviance(y, fitted)),
        }
    y, fitted = convert_array([parameters["y"]]), family.fitted(convert_array([parameters["eta"]]))
    residuals = {
        "deviance": family.resid_dev(y, fitted),
        "pearson": (y - fitted) / np.sqrt(family.variance(fitted)),
    }
    return {
        "mean": fitted[0],
        "contribution": float(family.deviance(y, fitted)),
        "residual": residuals[parameters["residual"]][0],
    }
