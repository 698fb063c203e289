import numpy as np
from statsmodels.regression.linear_model import OLS


def fit_added_variable(projection, residual_norm, n, k):
    """The full fit, and the correlation of the residuals in its added variable plot."""
    columns = np.random.default_rng(1).normal(size=(int(n), int(k) + 2))
    columns[:, 0] = 1
    basis, triangle = np.linalg.qr(columns)
    direction = np.sign(triangle[-2, -2]) * basis[:, -2]
    y = columns[:, :-2].sum(axis=1) + projection * direction + residual_norm * basis[:, -1]
    residuals = [OLS(values, columns[:, :-2]).fit().resid for values in (y, columns[:, -2])]
    return OLS(y, columns[:, :-1]).fit(), np.corrcoef(residuals)[0, 1]


def compute_expected(parameters, claimed):
    match parameters:
        case {"sse_reduced": reduced, "sse_full": full, "coefficient": b}:
            projection = np.copysign((reduced - full) ** 0.5, float(b))
            fit, r = fit_added_variable(projection, full**0.5, 20, 3)
        case {"r": r, "n": n, "k": k}:
            fit, r = fit_added_variable(float(r), (1 - r**2) ** 0.5, n, k)
        case {"t": t, "n": n, "k": k}:
            fit, r = fit_added_variable(float(t), (n - k - 1) ** 0.5, n, k)
        case {"coefficients": estimates, "standard_errors": errors, "n": n, "predictor": j}:
            s, k = float(errors[int(j)]), len(estimates) - 1
            fit, r = fit_added_variable(float(estimates[int(j)]), s * (n - k - 1) ** 0.5, n, k)
    return {"df": float(fit.df_resid), "t": fit.tvalues[-1], "r": r, "r2": r**2}
