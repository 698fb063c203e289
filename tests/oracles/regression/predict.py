import numpy as np
from statsmodels.regression.linear_model import OLS


def fit_factor_model(parameters, base_level):
    """Refits noiseless data from the given model, coded against `base_level`."""
    effects = [0, *map(float, parameters["level_effects"])]
    interactions = [0, *map(float, parameters.get("interactions", [0] * (len(effects) - 1)))]
    levels = [level for level in range(1, len(effects) + 1) if level != base_level]

    def build_row(level, x):
        dummies = [float(level == other) for other in levels]
        return [1, x, *dummies, *[x * dummy for dummy in dummies]]

    cases = [(level, x) for level in range(1, len(effects) + 1) for x in (0, 1, 2)]
    intercept, slope = float(parameters["intercept"]), float(parameters["slope"])
    y = [intercept + effects[j - 1] + slope * x + interactions[j - 1] * x for j, x in cases]
    coefficients = OLS(y, [build_row(*case) for case in cases]).fit().params
    return coefficients, levels, lambda level, x: float(coefficients @ build_row(level, x))


def compute_factor_parts(parameters):
    level = parameters["level"]
    coefficients, levels, predict_response = fit_factor_model(
        parameters, parameters.get("new_base", 1)
    )
    if "new_base" in parameters:
        return {
            "new_intercept": coefficients[0],
            "new_effect": coefficients[2 + levels.index(level)],
        }
    return {
        "level_intercept": predict_response(level, 0),
        "level_slope": predict_response(level, 1) - predict_response(level, 0),
        "prediction": predict_response(level, float(parameters["x"])),
    }


def compute_expected(parameters, claimed):
    if "level" in parameters:
        return compute_factor_parts(parameters)
    coefficients, x = parameters["coefficients"], parameters["x"]

    def predict_response(values):
        product = parameters["interaction"] * values[0] * values[1] if "x_new" in parameters else 0
        return np.dot(coefficients, [1, *values]) + product

    if "x_new" in parameters:
        return {
            "slope": predict_response([x[0] + 1, *x[1:]]) - predict_response(x),
            "change": predict_response([parameters["x_new"], *x[1:]]) - predict_response(x),
        }
    if "transform" not in parameters:
        return {
            "prediction": predict_response(x),
            "residual": parameters.get("y", 0) - predict_response(x),
        }
    # The multiplicative form of the model.
    values, powers = np.array(x, dtype=float), np.array(coefficients, dtype=float)
    bases = values if parameters["transform"] == "log-log" else np.exp(values)
    prediction = np.exp(powers[0]) * np.prod(bases ** powers[1:])
    return {"log_prediction": np.log(prediction), "prediction": prediction}
