import numpy as np
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor


def compute_expected(parameters, claimed):
    scales = np.array(parameters.get("sd", 1), dtype=float)
    x = np.array(parameters["x"], dtype=float).reshape(len(parameters["x"]), -1) / scales
    x_new = np.array(parameters["x_new"], dtype=float).reshape(1, -1) / scales
    y, expected = list(parameters["y"]), {}
    if "missing" in parameters:
        y.insert(int(parameters["missing"]) - 1, claimed["response"])
        expected["response"] = claimed["response"]
    if isinstance(y[0], str):
        model = KNeighborsClassifier(int(parameters["k"])).fit(x, y)
        expected["probabilities"] = model.predict_proba(x_new)[0].tolist()
    else:
        model = KNeighborsRegressor(int(parameters["k"])).fit(x, np.array(y, dtype=float))
    prediction = model.predict(x_new).item()
    if "missing" in parameters:
        assert np.isclose(prediction, float(parameters["prediction"]))
    neighbors = {index + 1 for index in model.kneighbors(x_new)[1][0].tolist()}
    return {**expected, "neighbors": neighbors, "prediction": prediction}
