from scipy import stats

from tests.oracles.regression.synthetic_fit import compute_t_critical_value


def compute_elimination(parameters, significance):
    pairs = zip(parameters["coefficients"], parameters["standard_errors"], strict=True)
    t_values, df = [b / se for b, se in pairs][1:], int(parameters["df"])
    p_values = [2 * stats.t.sf(abs(float(t)), df) for t in t_values]
    return {
        "t_values": t_values,
        "critical_value": compute_t_critical_value(significance / 2, df),
        "drop": {1 + p_values.index(max(p_values))} if max(p_values) > significance else set(),
    }


def compute_expected(parameters, claimed):
    significance = float(parameters.get("significance", 0.05))
    match parameters:
        case {"estimate": b, "se": se, "n": n, "k": k}:
            df = n - (k + 1)
        case {"predictor": j, "df": df}:
            b, se = parameters["coefficients"][int(j)], parameters["standard_errors"][int(j)]
        case {"slope": b, "sse": sse, "sxx": sxx, "n": n}:
            df = n - 2
            se = float(sse / df) ** 0.5 / float(sxx) ** 0.5
        case _:
            return compute_elimination(parameters, significance)
    t = b / se - parameters.get("null_value", 0) / se
    lower_tail = stats.t.cdf(float(t), int(df))
    p_values = {"less": lower_tail, "greater": 1 - lower_tail}
    alternative = parameters.get("alternative")
    area = significance if alternative in p_values else significance / 2
    return {
        "df": df,
        "se": se,
        "t": t,
        "critical_value": compute_t_critical_value(area, df),
        "reject": bool(p_values.get(alternative, min(p_values.values())) < area),
    }
