from fractions import Fraction

from tests.oracles.shrinkage.brute_force import (
    compute_basic_parts,
    compute_dot,
    find_minimizer,
    read_design,
)


def compute_expected(parameters, claimed):
    """The claimed value must give the estimate, and a perturbed one must not."""
    unknown = parameters["unknown"]
    value = claimed[unknown]
    perturbed = (
        [v + Fraction(1, 1000) for v in value] if unknown == "z" else value + Fraction(1, 1000)
    )
    assert find_minimizer(*read_design(parameters | {unknown: value})) == parameters["estimate"]
    assert find_minimizer(*read_design(parameters | {unknown: perturbed})) != parameters["estimate"]
    gram, z, *_ = read_design(parameters | {unknown: value})
    residuals = [
        z[j] - compute_dot(gram[j], parameters["estimate"])
        for j, b in enumerate(parameters["estimate"])
        if b
    ]
    residual = claimed.get("residual") if claimed.get("residual") in residuals else None
    return compute_basic_parts(parameters | {unknown: value}) | {
        unknown: value,
        "residual": residual,
    }
