import numpy as np

from tests.oracles.regression.synthetic_fit import add_f_decision, fit_nested_models


def fit_model_pair(sse_reduced, sse_full, n, k, q):
    rows = [1] * int(k - q) + [(sse_reduced - sse_full) / q] * int(q)
    return fit_nested_models(rows, sse_full, n - k - 1, k - q, k)


def count_factor_columns(level_count, has_interaction):
    """The rank that a factor adds to an intercept and one predictor."""
    indicators = np.tile(np.eye(int(level_count)), (3, 1))
    x = np.arange(len(indicators))[:, None] ** 2
    columns = [np.ones_like(x), x, indicators, *[indicators * x] * has_interaction]
    return int(np.linalg.matrix_rank(np.hstack(columns))) - 2


def compute_expected(parameters, claimed):
    match parameters:
        case {"f": f, "sse_reduced": sse_reduced, "n": n, "k": k, "q": q}:
            reduced, full = fit_model_pair(sse_reduced, claimed["sse_full"], n, k, q)
            assert np.isclose(full.compare_f_test(reduced)[0], float(f))
        case {"level_count": level_count, "k_reduced": k_reduced, "n": n}:
            q = count_factor_columns(level_count, parameters.get("interaction", False))
            sums = parameters["sse_reduced"], parameters["sse_full"]
            reduced, full = fit_model_pair(*sums, n, k_reduced + q, q)
        case {"sse_reduced": sse_reduced, "sse_full": sse_full, "n": n, "k": k, "q": q}:
            reduced, full = fit_model_pair(sse_reduced, sse_full, n, k, q)
        case {"r2_reduced": r2_reduced, "r2_full": r2_full, "n": n, "k": k, "q": q}:
            reduced, full = fit_model_pair(1 - r2_reduced, 1 - r2_full, n, k, q)
        case {"sums_of_squares": rows, "sse": sse, "df": df, "q": q}:
            reduced, full = fit_nested_models(rows, sse, df, len(rows) - q, len(rows))
        case {"s_reduced": s_reduced, "df_reduced": df_reduced, "s_full": s, "df_full": df}:
            q = df_reduced - df
            reduced, full = fit_model_pair(
                df_reduced * s_reduced**2, df * s**2, df_reduced + 1, q, q
            )
    f, _, q = full.compare_f_test(reduced)
    expected = {"f": f, "q": q, "df": full.df_resid, "sse_full": full.ssr}
    expected["reduction"] = reduced.ssr - full.ssr
    return add_f_decision(parameters, expected, q, full.df_resid)
