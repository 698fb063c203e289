import numpy as np
from statsmodels.regression.linear_model import OLS


def compute_leverages(predictors):
    design = np.column_stack([np.ones(len(predictors)), predictors])
    return OLS(np.arange(len(design)) ** 3, design).fit().get_influence().hat_matrix_diag


def compute_expected(parameters, claimed):
    if "x" in parameters:
        x = np.array(parameters["x"], dtype=float)
        leverages = hat_diagonal = compute_leverages(x)
        expected = {"sxx": x.var() * len(x), "leverages": list(leverages)}
        expected["leverage"] = leverages[int(parameters.get("observation", 1)) - 1]
    else:
        leverages = np.array(parameters["leverages"], dtype=float)
        # Every design of this shape has the same total leverage.
        shape = int(parameters.get("n", len(leverages) + 1)), int(parameters["k"])
        hat_diagonal = compute_leverages(np.random.default_rng(1).normal(size=shape))
        expected = {"total": hat_diagonal.sum(), "leverage": hat_diagonal.sum() - leverages.sum()}
    cutoff = 3 * hat_diagonal.mean()
    high = {number for number, leverage in enumerate(leverages, 1) if leverage > cutoff}
    return expected | {"cutoff": cutoff, "high_leverage": high}
