"""Links, families and linear predictors from statsmodels, for the oracles of this topic."""

import numpy as np
from scipy import optimize, stats
from statsmodels.genmod import families
from statsmodels.genmod.families import links

LINKS = {
    "identity": links.Identity(),
    "log": links.Log(),
    "inverse": links.InversePower(),
    "inverse-square": links.InverseSquared(),
    "sqrt": links.Sqrt(),
    "logit": links.Logit(),
    "probit": links.Probit(),
    "cloglog": links.CLogLog(),
}
FAMILIES = {
    "poisson": families.Poisson(),
    "normal": families.Gaussian(),
    "bernoulli": families.Binomial(),
    "gamma": families.Gamma(links.Log()),
    "inverse-gaussian": families.InverseGaussian(),
}


def convert_array(values):
    return np.array(values, dtype=float)


def invert_link(name, eta):
    if name == "probit":
        return round(float(stats.norm.cdf(round(float(eta), 2))), 4)
    return float(LINKS[name].inverse(float(eta)))


def build_design_row(parameters):
    """The coefficients, and the observation's row of the design matrix."""
    coefficients, row = list(parameters["coefficients"]), [1, *parameters["x"]]
    if "level" in parameters:
        coefficients += parameters["level_effects"]
        indicators = np.eye(len(parameters["level_effects"]) + 1, dtype=int)
        row += indicators[int(parameters["level"]) - 1, 1:].tolist()
    if "interaction" in parameters:
        coefficients.append(parameters["interaction"])
        row.append(parameters["x"][0] * parameters["x"][-1])
    return coefficients, row


def compute_predictor_parts(parameters, response_name):
    link = parameters["link"]
    if "find" in parameters:
        eta = float(LINKS[link](float(parameters[response_name])))
        key = "coefficients" if parameters["find"] == "coefficient" else "x"

        def compute_error(value):
            completed = parameters | {key: [*parameters[key], value]}
            return np.dot(*map(convert_array, build_design_row(completed))) - eta

        root = optimize.brentq(compute_error, -1e4, 1e4, xtol=1e-14)
        return {"eta": eta, "coefficient": root, "x_value": root}
    if "slopes" in parameters:
        known_eta = float(LINKS[link](float(parameters[f"known_{response_name}"])))
        intercept = known_eta - np.dot(parameters["slopes"], parameters["known_x"])
        eta = float(intercept + np.dot(parameters["slopes"], parameters["x"]))
        return {"known_eta": known_eta, "eta": eta, response_name: invert_link(link, eta)}
    eta = np.dot(*build_design_row(parameters))
    offset = np.log(float(parameters.get("exposure", 1)))
    return {"eta": eta, response_name: invert_link(link, eta + offset)}
