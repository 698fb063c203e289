from fractions import Fraction

from scipy.stats import chi2

LEVELS = [Fraction(text) for text in ("0.005", "0.01", "0.025", "0.05", "0.1")]


def compute_expected(parameters, claimed):
    alpha = parameters.get("alpha", Fraction("0.05"))
    if "q" in parameters:
        df, reduced = parameters["q"], -2 * parameters["loglik_reduced"]
        full = -2 * parameters.get("loglik_full", 0)
    elif "null_df" in parameters:
        df = parameters["null_df"] - parameters["residual_df"]
        reduced, full = parameters["null_deviance"], parameters["residual_deviance"]
    else:
        indicators = [
            level for count in parameters["level_counts"] for level in range(1, int(count))
        ]
        df, phi = len(indicators) + parameters["numeric_count"], parameters.get("phi", 1)
        reduced, full = parameters["deviance_reduced"] / phi, parameters["deviance_full"] / phi
    p_value = chi2.sf(float(reduced - full), int(df))
    critical_value = round(float(chi2.isf(float(alpha), int(df))), 3)
    return {
        "df": df,
        "statistic": reduced - full,
        "critical_value": critical_value,
        "reject": bool(p_value < float(alpha)),
        "smallest_level": next((level for level in LEVELS if p_value < float(level)), None),
        "loglik_full": (critical_value - reduced) / 2,
    }
