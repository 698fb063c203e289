import numpy as np
from scipy import special, stats

from tests.oracles.glm.models import convert_array


def compute_expected(parameters, claimed):
    index = int(parameters.get("category", 1)) - 1
    if "cut_points" in parameters:
        # The grade is the interval in which a latent logistic variable falls.
        location = (
            parameters["slope"] * parameters["x"] * {"plus": -1, "minus": 1}[parameters["sign"]]
        )
        limits = convert_array([-np.inf, *parameters["cut_points"], np.inf])[index : index + 2]
        lower, upper = stats.logistic.cdf(limits, float(location))
        return {"lower_cumulative": lower, "upper_cumulative": upper, "probability": upper - lower}
    etas = parameters.get("etas") or [
        np.polyval([slope, intercept], parameters["x"])
        for intercept, slope in zip(parameters["intercepts"], parameters["slopes"], strict=True)
    ]
    probabilities = special.softmax(convert_array([*etas, 0]))
    return {
        "etas": etas,
        "denominator": 1 / probabilities[-1],
        "probabilities": probabilities.tolist(),
        "probability": probabilities[index],
    }
