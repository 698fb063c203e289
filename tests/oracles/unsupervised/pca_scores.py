from string import ascii_uppercase

import numpy as np
from sklearn.preprocessing import StandardScaler

VARIABLE_NAMES = {
    "drivers": ("braking", "speed", "cornering", "focus"),
    "members": ("activity", "sleep", "diet", "stress"),
    "properties": ("wind", "flood", "fire", "theft"),
    "insurers": ("capital", "liquidity", "growth", "earnings"),
}


def read_biplot(parameters):
    loadings, scores = np.array(parameters["arrows"], float), np.array(parameters["scores"], float)
    assert np.allclose(loadings.T @ loadings, np.eye(2), atol=0.02)
    values = (scores @ loadings.T)[:, int(parameters["variable"]) - 1]
    sizes = np.abs(loadings[:, int(parameters["component"]) - 1])
    return {
        "variable": VARIABLE_NAMES[parameters["setting"]][sizes.argmax()],
        "observation": ascii_uppercase[values.argmax()],
    }


def compute_expected(parameters, claimed):
    if "arrows" in parameters:
        return read_biplot(parameters)
    means = np.array(parameters["means"], float)
    sd = np.array(parameters.get("sd", np.ones_like(means)), float)
    scaler = StandardScaler().fit([means - sd, means + sd])
    x = parameters.get("x") or [*parameters["other_x"], claimed["value"]]
    (values,) = scaler.transform(np.array([x], float))
    loadings = parameters.get("loadings") or [*parameters["other_loadings"], claimed["loading"]]
    loadings = np.array(loadings, float)
    if "sign" in parameters:
        assert np.isclose(np.linalg.norm(loadings), 1)
        assert (loadings[-1] > 0) == (parameters["sign"] == "positive")
    if "score" in parameters:
        assert np.isclose(values @ loadings, float(parameters["score"]))
        return {"standardized": values[-1], "value": x[-1]}
    expected = {"score": values @ loadings, "loading": loadings[-1]}
    return expected | {"standardized": list(values), "centered": list(values)}
