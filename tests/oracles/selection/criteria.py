"""Each model is fitted by statsmodels to data that are constructed to have its RSS."""

import numpy as np
import statsmodels.api as sm


def fit_model(rss, predictor_count, n, tss=None):
    count, n = int(predictor_count), int(n)
    # The columns of a discrete cosine basis are orthogonal, and the first is constant.
    basis = np.cos(np.pi * np.outer(np.arange(n) + 0.5, np.arange(count + 2)) / n)
    explained = float(tss - rss) if tss else 0
    y = (float(rss) ** 0.5 * basis[:, -1] + explained**0.5 * basis[:, 1]) * (2 / n) ** 0.5
    return sm.OLS(y, basis[:, :-1]).fit()


def compute_criteria(fit, variance):
    """Converts from statsmodels' likelihood criteria, whose penalties count the intercept."""
    n, variance = fit.nobs, float(variance)
    penalties = {"cp": fit.aic + 2 * fit.llf, "bic": fit.bic + 2 * fit.llf}
    share = fit.df_model / (fit.df_model + 1)
    return {
        **{name: (fit.ssr + share * value * variance) / n for name, value in penalties.items()},
        "frees_cp": fit.ssr / variance - n + penalties["cp"],
        "aic": fit.aic - n * (1 + np.log(2 * np.pi)),
        "adjusted_r2": fit.rsquared_adj,
    }


def compute_expected(parameters, claimed):
    match parameters:
        case {"s": s, "d": d, "df": df, "s_full": s_full}:
            fit = fit_model(claimed["rss"], d, df + d + 1)
            assert np.isclose(fit.scale, float(s * s))
            value = compute_criteria(fit, s_full**2)[parameters["criterion"]]
            return {"rss": fit.ssr, "variance": s_full**2, "cp": value, "bic": value}
        case {"cp": cp, "d": d, "n": n, "variance": variance}:
            criteria = compute_criteria(fit := fit_model(claimed["rss"], d, n), variance)
            assert np.isclose(criteria["cp"], float(cp))
            return {"rss": fit.ssr, "bic": criteria["bic"]}
    models = zip(parameters["rss"], parameters["predictor_counts"], strict=True)
    fits = [fit_model(*model, parameters["n"], parameters.get("tss")) for model in models]
    variance = parameters.get("variance", max(fits, key=lambda fit: fit.df_model).scale)
    rows = [compute_criteria(fit, variance) for fit in fits]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    if "tss" in parameters:
        best = np.argmax(columns["adjusted_r2"])
    else:
        best = np.argmin(columns[parameters.get("criterion", "cp")])
    return {**columns, "variance": variance, "best_model": str(best + 1)}
