import numpy as np

from tests.oracles.regression.synthetic_fit import compute_t_critical_value


def compute_expected(parameters, claimed):
    df = parameters["n"] - parameters["k"] - 1 if "n" in parameters else parameters.get("df")
    area = (1 - parameters.get("confidence", 0.95)) / 2
    c = float(parameters.get("critical_value") or compute_t_critical_value(area, df))
    expected = {"df": df, "critical_value": c}
    match parameters:
        case {"lower": lower, "upper": upper}:
            b, se = np.linalg.solve([[1, -c], [1, c]], [float(lower), float(upper)])
            return expected | {"se": se, "t": b / se}
        case {"predictor": j}:
            b, se = parameters["coefficients"][int(j)], parameters["standard_errors"][int(j)]
        case {"estimate": b, "se": se}:
            pass
    h = parameters.get("x_change", 1)
    return expected | {"margin": c * se, "interval": [h * b + q * h * se for q in (-c, c)]}
