from math import isclose

from tests.oracles.regression.synthetic_fit import fit_model, fit_nested_models


def compute_expected(parameters, claimed):
    match parameters:
        case {"sse": sse, "tss": tss, "n": n, "k": k}:
            fit = fit_model(tss - sse, sse, n, k)
        case {"ssr": ssr, "mse": mse, "n": n, "k": k}:
            fit = fit_model(ssr, claimed["sse"], n, k)
            assert isclose(fit.mse_resid, mse)
        case {"sums_of_squares": rows, "sse": sse, "df": df}:
            (fit,) = fit_nested_models(rows, sse, df)
        case {"s": s, "df": df, "r2": r2, "k": k}:
            fit = fit_model(claimed["tss"] - claimed["sse"], claimed["sse"], claimed["n"], k)
            assert isclose(fit.scale, s * s) and isclose(fit.rsquared, r2) and fit.df_resid == df
        case {"adjusted_r2": adjusted_r2, "n": n, "k": k}:
            fit = fit_model(claimed["r2"], 1 - claimed["r2"], n, k)
            assert isclose(fit.rsquared_adj, adjusted_r2)
        case {"r": r, "y_sd": y_sd, "n": n}:
            tss = y_sd**2 * (n - 1)
            fit = fit_model(r * r * tss, tss - r * r * tss, n, 1)
            assert isclose(fit.model.endog.std(ddof=1), y_sd)
    return {
        "n": float(fit.nobs),
        "df": fit.df_resid,
        "sse": fit.ssr,
        "ssr": fit.ess,
        "tss": fit.centered_tss,
        "s": fit.scale**0.5,
        "r2": fit.rsquared,
        "adjusted_r2": fit.rsquared_adj,
    }
