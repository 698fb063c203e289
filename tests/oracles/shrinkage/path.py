from fractions import Fraction

from tests.oracles.shrinkage.brute_force import (
    find_minimizer,
    read_design,
)


def compute_expected(parameters, claimed):
    """Entry points by bisection, rounded to the nearby short fraction."""
    key = "lambda1" if parameters["convention"] == "sum" else "lambda"
    size = len(parameters["z"])

    def fit_model(value):
        gram, z, t, r = read_design(parameters | {key: value})
        if "gram" not in parameters:
            return [find_minimizer([[1]], [entry], t, r)[0] for entry in z]
        return find_minimizer(gram, z, t, r)

    def find_entry(j):
        high = Fraction(32)
        while not fit_model(low := high * Fraction(4, 5) - Fraction(1, 1000))[j]:
            high = low
        for _ in range(22):
            middle = (low + high) / 2
            low, high = (middle, high) if fit_model(middle)[j] else (low, middle)
        return high.limit_denominator(300)

    entries = [find_entry(j) for j in range(size)]
    return {
        "lambda_max": max(entries),
        "entry": entries[int(parameters["enters"]) - 1],
        "order": sorted(range(1, size + 1), key=lambda j: -entries[j - 1]),
        "count": sum(map(bool, fit_model(parameters[key]))),
    }
