from fractions import Fraction

from tests.oracles.shrinkage.brute_force import (
    compute_basic_parts,
    compute_weights,
    find_minimizer,
)


def compute_expected(parameters, claimed):
    """The claimed penalties must give the same fit on the same data."""
    if parameters["to"] == "rescaled":
        return compute_basic_parts(parameters)
    is_lasso = compute_weights(parameters)[1] == 0
    other = {
        "convention": parameters["to"],
        "penalty": "lasso" if is_lasso else "ridge",
        "alpha": Fraction(is_lasso),
    }
    keys = {"sum": ("lambda1", "lambda2"), "mean": ("lambda", "alpha")}
    other |= (
        dict(zip(keys[parameters["to"]], claimed["penalties"], strict=True))
        if "penalties" in claimed
        else claimed
    )
    gram, correlations = [[90, 20], [20, 70]], [9000, -7000]

    def fit_model(table):
        scale = 1 / parameters["n"] if table["convention"] == "mean" else Fraction(1)
        return find_minimizer(
            [[scale * e for e in row] for row in gram],
            [scale * e for e in correlations],
            *compute_weights(table),
        )

    assert fit_model(parameters) == fit_model(other) and all(fit_model(parameters))
    return claimed | {"ratio": 2 * parameters["n"]}
