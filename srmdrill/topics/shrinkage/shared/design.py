"""The Gram matrix G and the vector z: their validation, their notation and their statement."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import lcm
from typing import cast

from srmdrill.core.formula import Notation, typeset_expression
from srmdrill.document.blocks import Equations
from srmdrill.document.prose import Content, format_count, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_equation, build_node
from srmdrill.numeric.linear_algebra import (
    Definiteness,
    build_identity,
    classify_definiteness,
    is_diagonal,
    is_in_column_space,
    transpose_matrix,
)
from srmdrill.numeric.scalars import ONE, TEN, Matrix, Rational, Real, Vector

# Exact elimination produces integers of about the predictor count times the entries' digit count.
MAX_SYSTEM_DIGIT_COUNT = 2000
_MAX_SIZE_AS_SUMS = 5
_DEFINITIONS = {
    "mean": ("G = X^T*X/n", "z = X^T*y/n"),
    "sum": ("G = X^T*X", "z = X^T*y"),
    "islr": ("X^T*X", "X^T*y"),
}


@cache
def _compute_power_of_ten(exponent: int) -> Rational:
    return TEN**exponent


def validate_digit_count(keys: str, values: Iterable[Real], size: int, max_total: int) -> None:
    """Limits `size` times the digit count of `values` over their least common denominator."""
    max_digit_count = max_total // size
    bound = _compute_power_of_ten(max_digit_count)
    rationals = cast("list[Rational]", list(values))
    denominator = 1
    for value_denominator in {value.denominator for value in rationals}:
        if (denominator := lcm(denominator, value_denominator)) >= bound:
            break
    if max(ONE, *map(abs, rationals)) * denominator >= bound:
        raise InputError(
            f"over a common denominator, {keys} and the penalty weights are past the limit of "
            f"{max_digit_count:,} digits for {format_count(size, 'predictor')}. Round them "
            "to fewer decimal places."
        )


def validate_design(gram: Matrix, size: int, z: Vector = ()) -> None:
    if len(gram) != size or len(gram[0]) != size:
        raise InputError(
            f"sizes disagree: gram is {len(gram)} by {len(gram[0])}, but must be {size} by {size} "
            f"for {format_count(size, 'predictor')}."
        )
    if gram != transpose_matrix(gram):
        j, k = next((j, k) for j, k in combinations(range(size), 2) if gram[j][k] != gram[k][j])
        raise InputError(
            f"gram is not symmetric: row {j + 1}, column {k + 1} is {gram[j][k]}, but "
            f"row {k + 1}, column {j + 1} is {gram[k][j]}. Make them equal."
        )
    definiteness = classify_definiteness(gram)
    if definiteness is Definiteness.INDEFINITE:
        raise InputError(
            "gram is not positive semidefinite, so no data could give it. Look for a "
            "correlation that is too large."
        )
    if z and definiteness is Definiteness.SINGULAR and not is_in_column_space(gram, z):
        raise InputError(
            "z is outside the range of gram, so no data could give the pair. "
            "Identical predictors, for example, must have the same z."
        )


@cache
def build_notation(
    convention: str, is_single: bool, has_equal_scales: bool, has_hat: bool
) -> Notation:
    """Under `islr`, the textbook's sums replace G and z."""
    beta = "beta_hat" if has_hat else "beta"
    notation = {
        "beta": beta,
        "beta[j]": beta if is_single else f"{beta}[j]",
        "beta[k]": f"{beta}[k]",
    }
    if has_equal_scales:
        notation["d[j]"] = "d"
    if convention != "mean":
        notation["r"] = "lambda_2" if convention == "sum" else "lambda"
    if convention == "islr":
        x = "x" if is_single else "x[j]"
        notation |= {"G": "X^T*X", "z": "X^T*y", "z[j]": f"sum({x}*y)", "G[j,j]": f"sum({x}^2)"}
        notation["G[j,k]"] = "sum(x[j]*x[k])"
    if is_single:
        singles = {"z[j]": "z", "G[j,j]": "G", "c[j]": "c", "u[j]": "u", "beta_hat[j]": "beta_hat"}
        notation = singles | notation
        notation["z"] = notation["z[j]"]
        notation["sum(G[j,k]*beta[k], k)"] = f"{notation['G[j,j]']}*{beta}"
    return frozendict(notation)


def write_design(convention: str, gram: Matrix, z: Vector | None) -> Equations:
    """An empty `z` is defined but not given, and None is omitted."""
    if convention == "islr" and len(gram) <= _MAX_SIZE_AS_SUMS:
        return Equations(_write_sums(gram, z or ()))
    gram_name, z_name = map(typeset_expression, _DEFINITIONS[convention])
    is_identity = len(gram) > 1 and gram == build_identity(len(gram))
    matrix = (
        typeset_expression("I") if is_identity else build_node(gram if len(gram) > 1 else gram[0])
    )
    z_lines = [] if z is None else [build_equation(z_name, build_node(z)) if z else z_name]
    return Equations([build_equation(gram_name, matrix), *z_lines])


def _write_sums(gram: Matrix, z: Vector) -> list[Content]:
    if len(gram) == 1:
        return [t"`sum(x^2) = {gram[0][0]}`", *[t"`sum(x*y) = {value}`" for value in z]]
    pairs = () if is_diagonal(gram) else combinations(range(len(gram)), 2)
    lines = [
        [t"`sum(x[{j}]^2) = {row[j]}`" for j, row in enumerate(gram)],
        [t"`sum(x[{j}]*x[{k}]) = {gram[j][k]}`" for j, k in pairs],
        [t"`sum(x[{j}]*y) = {value}`" for j, value in enumerate(z)],
    ]
    return [join_prose(line, ", ") for line in lines if line]
