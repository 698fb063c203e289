from scipy import optimize, stats
from statsmodels.genmod.families import varfuncs

from tests.oracles.glm.models import FAMILIES, invert_link

# The canonical link, and the multiple of theta that statsmodels' version of it gives.
CANONICAL_LINKS = {
    "normal": ("identity", 1),
    "poisson": ("log", 1),
    "bernoulli": ("logit", 1),
    "gamma": ("inverse", -1),
    "inverse-gaussian": ("inverse-square", -2),
}


def compute_expected(parameters, claimed):
    if "theta" in parameters:
        link, multiple = CANONICAL_LINKS[parameters["family"]]
        mean = invert_link(link, multiple * parameters["theta"])
        variance = float(parameters["phi"] * FAMILIES[parameters["family"]].variance(mean))
        return {"mean": mean, "link": link, "variance": variance}
    power, mean = float(parameters["power"]), float(parameters["mean"])
    variance_function = varfuncs.Power(power)
    if "phi" in parameters:
        value = float(variance_function(mean))
        return {"variance_function": value, "variance": float(parameters["phi"]) * value}
    variance = float(parameters["variance"])
    phi = variance / float(variance_function(mean))
    if "new_mean" in parameters:
        new_variance = phi * float(variance_function(float(parameters["new_mean"])))
        return {"phi": phi, "new_variance": new_variance}
    # Matches the variance of a compound Poisson sum of gamma claims.
    shape = (2 - power) / (power - 1)
    rate = optimize.brentq(
        lambda rate: rate * (mean / rate) ** 2 * (1 + 1 / shape) - variance, 1e-6, 1e3, xtol=1e-14
    )
    return {"phi": phi, "claim_rate": rate, "zero_probability": stats.poisson.pmf(0, rate)}
