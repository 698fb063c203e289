"""The expected test error is found by enumeration, and not by the decomposition."""

from itertools import product

import numpy as np


def enumerate_error(prediction_errors, noise_variance):
    """The noise is taken to be plus or minus its standard deviation."""
    deviation = float(noise_variance) ** 0.5
    outcomes = product(prediction_errors, (-deviation, deviation))
    return float(np.mean([(noise - error) ** 2 for error, noise in outcomes]))


def enumerate_model_error(bias, variance, noise_variance):
    deviation = float(variance) ** 0.5
    return enumerate_error((bias - deviation, bias + deviation), noise_variance)


def read_curves(parameters):
    pairs = zip(parameters["squared_biases"], parameters["variances"], strict=True)
    errors = [enumerate_model_error(b**0.5, v, parameters["noise_variance"]) for b, v in pairs]
    bias, variance, *_ = ["PQRST"[int(number) - 1] for number in parameters["curve_order"]]
    best = str(np.argmin(errors) + 1)
    return {"bias_curve": bias, "variance_curve": variance, "best_flexibility": best}


def compute_expected(parameters, claimed):
    match parameters:
        case {"true_value": true_value, "predictions": predictions, "noise_variance": noise}:
            errors = np.array(predictions, dtype=float) - float(true_value)
            mse = enumerate_error(errors, noise)
            return {"bias": errors.mean(), "variance": errors.var(), "expected_mse": mse}
        case {"biases": biases, "variances": variances, "noise_variance": noise}:
            errors = [enumerate_model_error(*m, noise) for m in zip(biases, variances, strict=True)]
            return {"expected_mse": errors, "best_model": str(np.argmin(errors) + 1)}
        case {"first_bias": first_bias}:
            assert claimed["bias"] >= 0
            for model, bias in (("first", first_bias), ("second", claimed["bias"])):
                variance, noise = parameters[f"{model}_variance"], claimed["noise_variance"]
                error = enumerate_model_error(bias, variance, noise)
                assert np.isclose(error, float(parameters[f"{model}_mse"]))
            return claimed
    return read_curves(parameters)
