from scipy.optimize import brentq

from tests.oracles.regression.synthetic_fit import add_f_decision, fit_model, fit_nested_models


def compute_expected(parameters, claimed):
    match parameters:
        case {"r2": r2, "n": n, "k": k}:
            fit = fit_model(r2, 1 - r2, n, k)
        case {"tss": tss, "s": s, "n": n, "k": k}:
            sse = s * s * (n - k - 1)
            fit = fit_model(tss - sse, sse, n, k)
        case {"sums_of_squares": rows, "sse": sse, "df": df}:
            (fit,) = fit_nested_models(rows, sse, df)
        case {"f": f, "k": k, "df": df}:
            ssr = brentq(lambda ssr: fit_model(ssr, 1, df + k + 1, k).fvalue - f, 1e-3, 100)
            fit = fit_model(ssr, 1, df + k + 1, k)
    expected = {"df": fit.df_resid, "sse": fit.ssr, "ssr": fit.ess, "f": fit.fvalue}
    expected |= {"ratio": fit.ess / fit.ssr, "r2": fit.rsquared}
    return add_f_decision(parameters, expected, fit.df_model, fit.df_resid)
