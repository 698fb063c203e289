"""Counts come from enumeration, and a stepwise path from a search over orders of the predictors."""

from itertools import combinations, count, permutations
from math import comb


def count_forward_fits(p):
    fits, model = {frozenset()}, frozenset()
    for added in range(p):
        fits |= {model | {j} for j in range(p) if j not in model}
        model |= {added}
    return len(fits)


def count_models(parameters):
    if "p" in parameters:
        p = int(parameters["p"])
    else:
        p = next(p for p in count() if count_forward_fits(p) == parameters["forward_count"])
    best, forward = sum(comb(p, size) for size in range(p + 1)), count_forward_fits(p)
    return {
        "p": p,
        "best_subset_count": best,
        "forward_count": forward,
        "difference": best - forward,
    }


def compute_expected(parameters, claimed):
    if "rss" not in parameters:
        return count_models(parameters)
    p = len(parameters["rss"]).bit_length() - 1
    numbers, sizes = range(1, p + 1), range(p + 1)
    subsets = [frozenset(subset) for size in sizes for subset in combinations(numbers, size)]
    rss = dict(zip(subsets, parameters["rss"], strict=True))
    best = [min((s for s in subsets if len(s) == size), key=rss.get) for size in sizes]
    # A greedy path is the one whose sequence of RSS values is lexicographically least.
    paths = [[frozenset(order[:size]) for size in sizes] for order in permutations(numbers)]
    models = {
        "best": best,
        "forward": min(paths, key=lambda path: [rss[s] for s in path]),
        "backward": min(paths, key=lambda path: [rss[s] for s in reversed(path)]),
    }[parameters["method"]]
    expected = {f"model_{size}": models[size] for size in sizes}
    if "cv_errors" in parameters:
        errors = dict(zip(subsets, parameters["cv_errors"], strict=True))
        return {**expected, "final_model": min(models, key=errors.get)}
    size = int(parameters["size"])
    difference = rss[models[size]] - rss[best[size]]
    return {**expected, "best_subset": best[size], "rss_difference": difference}
