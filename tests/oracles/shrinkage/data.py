from fractions import Fraction

from tests.oracles.shrinkage.brute_force import (
    compute_basic_parts,
    compute_dot,
    compute_products,
)


def compute_expected(parameters, claimed):
    x, y = parameters["x"], parameters["y"]
    scale = Fraction(1, len(y)) if parameters.get("convention", "mean") == "mean" else 1
    gram, z = compute_products(x, y, scale, parameters.get("intercept", True))
    parts = compute_basic_parts(parameters | {"gram": gram, "z": z})
    residuals = [value - compute_dot(row, parts["beta"]) for row, value in zip(x, y, strict=True)]
    return parts | {"z": z, "intercept": sum(residuals) / len(residuals)}
