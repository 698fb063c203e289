import numpy as np
from scipy.optimize import brentq
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.outliers_influence import variance_inflation_factor


def build_data(correlation, n, x_sd, s):
    """A design whose two predictors have `correlation`, and a response with residual SD `s`."""
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, n), 4, increasing=True))[0]
    first = x_sd * (n - 1) ** 0.5 * basis[:, 1]
    second = correlation * basis[:, 1] + (1 - correlation**2) ** 0.5 * basis[:, 2]
    return s * (n - 3) ** 0.5 * basis[:, 3], np.column_stack([np.ones(n), first, second])


def compute_expected(parameters, claimed):
    n = int(parameters.get("n", 20))
    summary = n, float(parameters.get("x_sd", 1)), float(parameters.get("s", 1))

    def compute_se(correlation):
        return OLS(*build_data(correlation, *summary)).fit().bse[1]

    if "se" in parameters:
        correlation = brentq(lambda r: compute_se(r) - float(parameters["se"]), 0, 0.9999)
    else:
        correlation = float(parameters.get("r_12") or parameters["r2"] ** 0.5)
    design = build_data(correlation, *summary)[1]
    uncorrelated_se = float(parameters.get("uncorrelated_se", compute_se(0)))
    return {
        "r2": OLS(design[:, 1], design[:, [0, 2]]).fit().rsquared,
        "vif": variance_inflation_factor(design, 1),
        "uncorrelated_se": uncorrelated_se,
        "se": uncorrelated_se * compute_se(correlation) / compute_se(0),
    }
