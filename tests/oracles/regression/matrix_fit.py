import numpy as np
from statsmodels.regression.linear_model import OLS


def compute_expected(parameters, claimed):
    if "xtx" in parameters:
        xtx = np.array(parameters["xtx"], dtype=float)
    else:
        xtx = np.linalg.inv(np.array(parameters["xtx_inverse"], dtype=float))
    size = len(xtx)
    # A design with these cross products, and one more row that holds the whole residual.
    factor = np.linalg.cholesky(xtx)
    xty = np.array(parameters.get("xty", [1] * size), dtype=float)
    y = [*np.linalg.solve(factor, xty), float(parameters.get("s", 1))]
    fit = OLS(y, np.vstack([factor.T, np.zeros(size)])).fit()
    if "predictor" in parameters:
        j = int(parameters["predictor"])
        return {"estimate": fit.params[j], "se": fit.bse[j], "t": fit.tvalues[j]}
    if parameters.get("find") == "difference":
        se = fit.t_test([0, 1, -1, *[0] * (size - 3)]).sd.item()
        return {"variance": se**2, "se": se}
    return {"determinant": np.linalg.det(xtx), "beta": list(fit.params), "se": list(fit.bse)}
