"""A plot's key is checked with standard tests, which must also find the case unmistakable."""

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson


def measure_influence(residual, leverage, s, k):
    """The standardized residual and Cook's distance of row 0 in data built to have these values."""
    n, count = 400, int(k) + 1
    columns = np.random.default_rng(1).normal(size=(n, count))
    columns[0] = 0
    basis = np.linalg.qr(columns)[0]
    # Rotating the first column toward row 0 gives that row its leverage.
    design = basis.copy()
    design[:, 0] *= (1 - leverage) ** 0.5
    design[0, 0] = leverage**0.5
    own = OLS(np.eye(1, n)[0], design).fit().resid
    other = OLS(np.arange(n) % 2, np.column_stack([design, own])).fit().resid
    y = residual * own / own[0]
    y += other * ((s**2 * (n - count) - y @ y) / (other @ other)) ** 0.5
    influence = OLS(y, design).fit().get_influence()
    return influence.resid_studentized_internal[0], influence.cooks_distance[0][0]


def measure_cooks_distance(standardized_residual, leverage, k):
    return measure_influence(standardized_residual * (1 - leverage) ** 0.5, leverage, 1, k)[1]


def is_significant(p_value):
    assert not 0.005 < p_value < 0.05, "the pattern is borderline"
    return p_value < 0.01


def classify_shape(residuals):
    skewness, kurtosis = stats.skew(residuals), stats.kurtosis(residuals)
    if abs(skewness) > 1:
        return "right-skewed" if skewness > 0 else "left-skewed"
    assert abs(skewness) < 0.7 and not 0.2 < kurtosis < 1.5 and not -1.2 < kurtosis < -0.7
    return "heavy-tailed" if kurtosis > 1 else "light-tailed" if kurtosis < -1 else "normal"


def find_assumption(parameters, residuals):
    if parameters.get("plot") == "qq":
        return "none" if classify_shape(residuals) == "normal" else "normality"
    if parameters.get("plot") == "order":
        assert durbin_watson(residuals) < 0.7
        return "independence"
    design = np.vander(stats.zscore(np.array(parameters["fitted"], dtype=float)), 3)
    quadratic = OLS(residuals, design).fit()
    is_curved = is_significant(quadratic.pvalues[0])
    is_funnel = not is_curved and is_significant(het_breuschpagan(residuals, design[:, 1:])[1])
    return "linearity" if is_curved else "constant variance" if is_funnel else "none"


def find_labeled_observations(parameters):
    points = {
        str(number): [
            float(parameters[key][int(number) - 1])
            for key in ("standardized_residuals", "leverages")
        ]
        for number in parameters["labeled"]
    }
    if parameters["find"] == "outlier":
        return {"outlier": max(points, key=lambda label: abs(points[label][0]))}
    distances = {label: measure_cooks_distance(*p, parameters["k"]) for label, p in points.items()}
    *_, second, first = sorted(distances, key=distances.get)
    assert distances[first] > 2.99 * distances[second]
    return {"most_influential": first}


def compute_expected(parameters, claimed):
    if "labeled" in parameters:
        return find_labeled_observations(parameters)
    if "residuals" in parameters:
        residuals = np.array(parameters["residuals"], dtype=float)
        if "find" in parameters:
            return {"shape": classify_shape(residuals)}
        return {"assumption": find_assumption(parameters, residuals)}
    if "residual" in parameters:
        values = (float(parameters[key]) for key in ("residual", "leverage", "s", "k"))
        residual, distance = measure_influence(*values)
        return {"standardized_residual": residual, "cooks_distance": distance}
    r, distance = float(parameters["standardized_residual"]), float(parameters["cooks_distance"])
    leverage = brentq(lambda h: measure_cooks_distance(r, h, parameters["k"]) - distance, 0.01, 0.9)
    return {"leverage_ratio": 1 / (1 / leverage - 1), "leverage": leverage}
