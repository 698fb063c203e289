import numpy as np

from tests.oracles.time_series.smoothing import smooth_series


def compute_expected(parameters, claimed):
    """Finds the line whose singly and doubly smoothed values are the given ones."""
    weight = (claimed | parameters)["w"]
    if "y" in parameters:
        once = smooth_series(parameters["y"], weight, parameters["initial_s1"])
        s1, s2 = once[-1], smooth_series(once, weight, parameters["initial_s2"])[-1]
    else:
        s1, s2 = float(parameters["s1"]), float(parameters["s2"])
    # A line of slope 1 that reaches 0 at the latest time.
    smoothed_line = smooth_series(np.arange(-1000, 1), weight, 0)
    responses = [[1, smoothed_line[-1]], [1, smooth_series(smoothed_line, weight, 0)[-1]]]
    level, trend = np.linalg.solve(responses, [s1, s2])
    forecast = np.polyval([trend, level], int(parameters["horizon"]))
    assert np.isclose(forecast, float(parameters.get("forecast", forecast)), rtol=1e-9)
    return {
        "smoothed": s1,
        "doubly_smoothed": s2,
        "w": weight,
        "level": level,
        "trend": trend,
        "forecast": forecast,
    }
