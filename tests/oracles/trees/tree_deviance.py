import numpy as np
from scipy.stats import entropy


def compute_expected(parameters, claimed):
    if "counts" not in parameters:
        df = parameters["n"] - parameters["leaf_count"]
        return {"df": df, "deviance": df * parameters["mean_deviance"]}
    counts = np.array(parameters["counts"], dtype=float)
    sizes = counts.sum(axis=1)
    deviance, df = 2 * sizes @ entropy(counts, axis=1), (sizes - 1).sum()
    return {"deviance": deviance, "df": df, "mean_deviance": deviance / df}
