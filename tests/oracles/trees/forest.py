from scipy.stats import binom, hypergeom


def compute_expected(parameters, claimed):
    tree_count = int(parameters.get("tree_count", 1))
    if "n" in parameters:
        n = int(parameters["n"])
        probability = binom.pmf(0, n, 1 / n)
        return {"oob_probability": probability, "oob_tree_count": tree_count * probability}
    p = int(parameters["p"])
    m = round(p / 3 if parameters["task"] == "regression" else p**0.5)
    probability = hypergeom.pmf(0, p, int(parameters["strong_count"]), m)
    return {"m": m, "exclusion_probability": probability, "root_count": tree_count * probability}
