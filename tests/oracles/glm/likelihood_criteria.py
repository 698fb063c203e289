import numpy as np
from statsmodels.tools.eval_measures import aic, bic

from tests.oracles.glm.models import convert_array


def compute_expected(parameters, claimed):
    n = int(parameters["n"])
    if "aic" in parameters:
        count = int(parameters["k"]) + 1
        loglik = (aic(0, n, count) - parameters["aic"]) / 2
        return {"loglik": loglik, "bic": bic(loglik, n, count)}
    if "models" in parameters:
        counts = 1 + convert_array(parameters["models"]) @ (
            convert_array(parameters["level_counts"]) - 1
        )
    else:
        counts = convert_array(parameters["parameter_counts"])
    loglik = convert_array(parameters["loglik"])
    values = {"aic": aic(loglik, n, counts).tolist(), "bic": bic(loglik, n, counts).tolist()}
    best_index = np.argmin(values[parameters.get("criterion", "aic")])
    return values | {"parameter_counts": counts.tolist(), "best_model": str(best_index + 1)}
