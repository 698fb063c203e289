import numpy as np
from scipy import signal


def smooth_series(y, weight, initial_value):
    """As a linear filter. `weight` is on the past."""
    weight, y = float(weight), np.array(y, dtype=float)
    return signal.lfilter([1 - weight], [1, -weight], y, zi=[weight * float(initial_value)])[0]


def compute_expected(parameters, claimed):
    y = np.array(parameters["y"], dtype=float)
    if "window" in parameters:
        window, time = int(parameters["window"]), int(parameters["time"])
        averages = np.convolve(y[:time], np.ones(window) / window, "valid")[-3:]
        return {"first_average": averages[0], "average": averages[-1]}
    weight, initial_value = (claimed | parameters)["w"], float(parameters["initial_value"])
    smoothed = smooth_series(y, weight, initial_value)
    assert np.isclose(smoothed[0], float(parameters.get("first_smoothed", smoothed[0])))
    errors = y - [initial_value, *smoothed[:-1]]
    return {
        "w": weight,
        "smoothed": list(smoothed),
        "earlier_smoothed": list(smoothed["first_smoothed" in parameters : -1]),
        "forecast": smoothed[-1],
        "sum_of_squares": errors @ errors,
    }
