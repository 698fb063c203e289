import numpy as np
from statsmodels.tools import eval_measures


def compute_statistics(y, forecasts):
    forecasts = np.array(forecasts, dtype=float)
    return {
        "forecasts": list(forecasts),
        "errors": list(y - forecasts),
        "me": eval_measures.bias(y, forecasts),
        "mse": eval_measures.mse(y, forecasts),
        "mae": eval_measures.meanabs(y, forecasts),
        "mpe": eval_measures.bias(100, 100 * forecasts / y),
        "mape": eval_measures.meanabs(100, 100 * forecasts / y),
    }


def compute_expected(parameters, claimed):
    y = np.array(parameters["y"], dtype=float)
    match parameters:
        case {"forecasts": forecasts}:
            return compute_statistics(y, forecasts)
        case {"y_last": last, "drift": drift}:
            return compute_statistics(y, last + np.cumsum([drift] * len(y)))
        case {"model_forecasts": rows, "statistic": name}:
            values = [compute_statistics(y, row)[name] for row in rows]
            return {f"{name}_{number}": value for number, value in enumerate(values, 1)} | {
                "best_model": str(np.argmin(values) + 1)
            }
