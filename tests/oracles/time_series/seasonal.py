import numpy as np


def compute_expected(parameters, claimed):
    horizon = int(parameters["horizon"])
    if "coefficients" not in parameters:
        return forecast_holt_winters(parameters, horizon)
    coefficients = np.array(parameters["coefficients"], dtype=float)
    time = int(parameters["n"]) + horizon
    expected = {"time": time, "trend": coefficients[:2] @ [1, time]}
    if "period" in parameters:
        rotation = np.exp(2j * np.pi / int(parameters["period"])) ** time
        return expected | {"forecast": coefficients @ [1, time, rotation.imag, rotation.real]}
    indicators = np.roll(np.eye(len(coefficients) - 1)[int(parameters["last_season"]) - 1], horizon)
    forecast = coefficients @ [1, time, *indicators[1:]]
    return expected | {"season": str(indicators.argmax() + 1), "forecast": forecast}


def forecast_holt_winters(parameters, horizon):
    """In error-correction form, stepping through the seasons."""
    level, trend, effects = parameters["level"], parameters["trend"], list(parameters["effects"])
    index = int(parameters["last_season"]) - 1
    if "weights" in parameters:
        alpha, beta, gamma = (1 - weight for weight in parameters["weights"])
        error = parameters["y_last"] - level - trend - effects[index]
        level, trend = level + trend + alpha * error, trend + alpha * beta * error
        effects[index] += gamma * (1 - alpha) * error
    projected_level = level
    for _ in range(horizon):
        projected_level, index = projected_level + trend, (index + 1) % len(effects)
    forecast = projected_level + effects[index]
    return {"level": level, "trend": trend, "season": str(index + 1), "forecast": forecast}
