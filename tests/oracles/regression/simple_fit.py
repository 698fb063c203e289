import numpy as np
from scipy import stats


def build_data(r, x_mean, y_mean, x_sd, y_sd, n=10):
    """Data that have exactly these sample moments."""
    columns = np.random.default_rng(1).normal(size=(int(n), 3))
    columns[:, 0] = 1
    _, u, v = np.linalg.qr(columns)[0].T * float(n - 1) ** 0.5
    r = float(r)
    y = float(y_mean) + float(y_sd) * (r * u + (1 - r * r) ** 0.5 * v)
    return float(x_mean) + float(x_sd) * u, y


def compute_expected(parameters, claimed):
    match parameters:
        case {"x": x, "y": y}:
            y = [*y, claimed["missing_y"]] if "slope" in parameters else y
            x, y = np.array([x, y], dtype=float)
        case {"r": r, "x_mean": x_mean, "y_mean": y_mean, "x_sd": x_sd, "y_sd": y_sd}:
            x, y = build_data(r, x_mean, y_mean, x_sd, y_sd)
        case {"r2": r2, "slope": slope, "intercept": intercept}:
            x_sd = parameters.get("x_sd", 1)
            y_sd = claimed.get("y_sd", slope / claimed["r"])
            x, y = build_data(claimed["r"], 0, intercept, x_sd, y_sd)
            assert y_sd > 0 and np.isclose(stats.pearsonr(x, y).statistic ** 2, float(r2))
        case {"n": n, "sum_x": sum_x, "sum_y": sum_y}:
            x_sd, y_sd = (float(claimed[name] / (n - 1)) ** 0.5 for name in ("sxx", "syy"))
            x, y = build_data(claimed["r"], sum_x / n, sum_y / n, x_sd, y_sd, n)
            totals = [float(parameters[key]) for key in ("sum_xx", "sum_xy", "sum_yy")]
            assert np.allclose([x @ x, x @ y, y @ y], totals, rtol=1e-9)
    fit = stats.linregress(x, y)
    expected = {"r": fit.rvalue, "slope": fit.slope, "intercept": fit.intercept}
    for key in parameters.keys() & expected.keys():
        assert np.isclose(expected[key], float(parameters[key])), key
    (sxx, sxy), (_, syy) = np.cov(x, y) * (len(x) - 1)
    expected |= {"sxx": sxx, "sxy": sxy, "syy": syy}
    return expected | {"y_mean": y.mean(), "y_sd": y.std(ddof=1), "missing_y": y[-1]}
