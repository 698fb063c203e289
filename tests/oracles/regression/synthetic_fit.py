"""Builds data that have given sequential sums of squares, for statsmodels to fit."""

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS


def fit_nested_models(sums_of_squares, sse, df, *predictor_counts):
    """A fit on the first `count` predictors for each count. By default, the full fit alone."""
    k = len(sums_of_squares)
    columns = np.random.default_rng(1).normal(size=(int(df) + k + 1, k + 2))
    columns[:, 0] = 1
    basis = np.linalg.qr(columns)[0]
    y = basis[:, 1:] @ np.sqrt([float(value) for value in (*sums_of_squares, sse)])
    return [OLS(y, columns[:, : int(count) + 1]).fit() for count in predictor_counts or (k,)]


def fit_model(ssr, sse, n, k):
    return fit_nested_models([ssr / k] * int(k), sse, n - k - 1)[0]


def compute_t_critical_value(upper_tail_area, df):
    return round(float(stats.t.isf(float(upper_tail_area), int(df))), 3)


def add_f_decision(parameters, expected, numerator_df, df):
    """Also checks that a supplied critical value is the true one at the 5% level."""
    if "critical_value" not in parameters:
        return expected
    distribution = stats.f(int(numerator_df), int(df))
    assert float(parameters["critical_value"]) == round(distribution.isf(0.05), 2)
    return expected | {"reject": bool(distribution.sf(expected["f"]) < 0.05)}
