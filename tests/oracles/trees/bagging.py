import numpy as np
from sklearn.metrics import mean_squared_error

CLASS_NAMES = {
    "renewal": ["Renewed", "Lapsed", "Converted"],
    "claims": ["Paid", "Denied", "Disputed"],
    "underwriting": ["Standard", "Preferred", "Rated"],
    "mortgage": ["Current", "Defaulted", "Repaid"],
}


def compute_expected(parameters, claimed):
    if "probabilities" in parameters:
        probabilities = np.array(parameters["probabilities"], dtype=float)
        votes = np.bincount(probabilities.argmax(axis=1), minlength=probabilities.shape[1])
        name = CLASS_NAMES[parameters["setting"]][votes.argmax()]
        return {"votes": votes.tolist(), "prediction": name}
    samples = np.array(parameters["samples"], dtype=int) - 1
    is_omitted = np.array([np.bincount(row, minlength=len(row)) == 0 for row in samples])
    if "observation" in parameters:
        mask = is_omitted[:, int(parameters["observation"]) - 1]
        prediction = np.array(parameters["outputs"], dtype=float)[mask].mean()
        return {"oob_trees": set(np.flatnonzero(mask) + 1), "prediction": prediction}
    predictions = np.array(parameters["tree_predictions"], dtype=float)
    means = np.average(predictions, axis=0, weights=is_omitted)
    mse = mean_squared_error(np.array(parameters["y"], dtype=float), means)
    return {"oob_predictions": list(means), "oob_mse": mse}
