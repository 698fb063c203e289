import numpy as np
from scipy import optimize, special, stats
from statsmodels.distributions.discrete import truncatedpoisson, zipoisson

COUNTS = np.arange(80)


def compute_expected(parameters, claimed):
    if "x" in parameters:
        x = parameters["x"]
        pi = special.expit(float(np.polyval(parameters["zero_coefficients"][::-1], x)))
        mu = np.exp(float(np.polyval(parameters["count_coefficients"][::-1], x)))
    elif "pi" in parameters:
        pi, mu = float(parameters["pi"]), float(parameters["mu"])
    else:
        mu, zero = float(parameters["mu"]), float(parameters["zero_probability"])
        pi = optimize.brentq(lambda w: zipoisson.pmf(0, mu, w) - zero, 1e-6, 1 - 1e-6, xtol=1e-14)
    if parameters.get("model") == "hurdle":
        masses = np.array([pi, *(1 - pi) * truncatedpoisson.pmf(COUNTS[1:], mu, 0)])
    else:
        masses = zipoisson.pmf(COUNTS, mu, pi)
    mean = masses @ COUNTS
    return {
        "pi": pi,
        "mu": mu,
        "poisson_zero": stats.poisson.pmf(0, mu),
        "zero_probability": masses[0],
        "weight": masses[1] / stats.poisson.pmf(1, mu),
        "mean": mean,
        "variance": masses @ (COUNTS - mean) ** 2,
        "probability": masses[int(parameters.get("count", 1))],
    }
