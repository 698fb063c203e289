import numpy as np
from scipy import stats
from scipy.special import expit, logit


def compute_expected(parameters, claimed):
    values = {
        key: float(value) for key, value in parameters.items() if key not in ("kind", "setting")
    }
    change = values["x_change"]
    if "se" in values:
        z = round(stats.norm.interval(values["confidence"])[1], 3)
        limits = values["coefficient"] + np.array([-z, z]) * values["se"]
        return {
            "coefficient_interval": limits.tolist(),
            "interval": (np.exp(limits) ** change).tolist(),
        }
    before = logit(values["probability"])
    if "new_probability" in values:
        after = logit(values["new_probability"])
    else:
        after = before + values["coefficient"] * change
    return {
        "odds_ratio": np.exp(after) / np.exp(before),
        "new_odds": np.exp(after),
        "new_probability": expit(after),
        "coefficient": np.polyfit([0, change], [before, after], 1)[0],
    }
