"""Exact vector arithmetic and linear algebra. SymPy is imported only for a matrix above 3 by 3."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import combinations
from operator import mul

lazy from sympy import QQ
lazy from sympy.polys.matrices import DomainMatrix

from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Rational, Real, Vector

# Up to this size, determinants are much faster than converting a matrix for SymPy.
_MAX_DETERMINANT_SIZE = 3


class Definiteness(Enum):
    DEFINITE = auto()
    SINGULAR = auto()
    INDEFINITE = auto()


def compute_sum(values: Sequence[Real]) -> Real:
    return sum(values, ZERO)


def compute_mean(values: Sequence[Real]) -> Real:
    return sum(values, ZERO) / len(values)


def compute_dot_product(left: Sequence[Real], right: Sequence[Real]) -> Real:
    return sum(map(mul, left, right, strict=True), ZERO)


def compute_l1_norm(vector: Sequence[Real]) -> Real:
    return sum(map(abs, vector), ZERO)


def scale_vector(vector: Sequence[Real], factor: Real) -> Vector:
    return tuple([entry * factor for entry in vector])


def transpose_matrix(matrix: Sequence[Sequence[Real]]) -> Matrix:
    return tuple(zip(*matrix, strict=True))


@cache
def build_identity(size: int) -> Matrix:
    return tuple(tuple(ONE if j == k else ZERO for k in range(size)) for j in range(size))


def get_diagonal(matrix: Matrix) -> Vector:
    return tuple([row[j] for j, row in enumerate(matrix)])


def has_equal_diagonal(matrix: Matrix) -> bool:
    diagonal = get_diagonal(matrix)
    return diagonal.count(diagonal[0]) == len(diagonal)


def replace_diagonal(matrix: Matrix, entries: Sequence[Real]) -> Matrix:
    return tuple([(*row[:j], entries[j], *row[j + 1 :]) for j, row in enumerate(matrix)])


def get_submatrix(matrix: Matrix, indices: Sequence[int]) -> Matrix:
    if indices == range(len(matrix)):
        return matrix
    return tuple([tuple([matrix[j][k] for k in indices]) for j in indices])


def is_diagonal(matrix: Matrix) -> bool:
    """`matrix` must be symmetric."""
    for j in range(1, len(matrix)):  # noqa: SIM110 (faster)
        if any(matrix[j][:j]):
            return False
    return True


def is_diagonally_dominant(matrix: Matrix) -> bool:
    return all(2 * row[j] > compute_l1_norm(row) for j, row in enumerate(matrix))


def solve_linear_system(matrix: Matrix, right_side: Sequence[Real]) -> Vector:
    """`matrix` must be rational and symmetric. Raises ZeroDivisionError if it is singular."""
    if is_diagonal(matrix):
        return tuple([entry / matrix[j][j] for j, entry in enumerate(right_side)])
    if len(matrix) <= _MAX_DETERMINANT_SIZE:  # Cramer's rule
        determinant, columns = _compute_determinant(matrix), transpose_matrix(matrix)
        column = tuple(map(Rational, right_side))
        replaced = [(*columns[:j], column, *columns[j + 1 :]) for j in range(len(matrix))]
        return tuple([_compute_determinant(other) / determinant for other in replaced])
    reduced, pivots = _reduce_augmented_matrix(matrix, right_side)
    if pivots != tuple(range(len(matrix))):
        raise ZeroDivisionError("the matrix is singular")
    return tuple([row[-1] for row in reduced.to_list()])


def is_in_column_space(matrix: Matrix, vector: Sequence[Real]) -> bool:
    return len(matrix) not in _reduce_augmented_matrix(matrix, vector)[1]


def classify_definiteness(matrix: Matrix) -> Definiteness:
    """`matrix` must be rational and symmetric."""
    if is_diagonally_dominant(matrix):  # Gershgorin's theorem
        return Definiteness.DEFINITE
    # det(xI + A) has no negative coefficient exactly when A has no negative eigenvalue.
    coefficients = _sum_principal_minors(matrix)
    if min(coefficients) < 0:
        return Definiteness.INDEFINITE
    return Definiteness.DEFINITE if coefficients[-1] else Definiteness.SINGULAR


def _sum_principal_minors(matrix: Matrix) -> list[Real]:
    """One sum for each size from 1 up. These are the coefficients of det(xI + A)."""
    if (size := len(matrix)) > _MAX_DETERMINANT_SIZE:
        return list((-_convert_to_sympy(matrix)).charpoly()[1:])
    return [
        compute_sum([_compute_determinant(get_submatrix(matrix, indices)) for indices in subsets])
        for subsets in (combinations(range(size), count) for count in range(1, size + 1))
    ]


def _compute_determinant(matrix: Matrix) -> Real:
    match matrix:
        case ((a, b), (c, d)):
            return a * d - b * c
        case ((a, b, c), (d, e, f), (g, h, i)):
            return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    ((entry,),) = matrix
    return entry


def _convert_to_sympy(rows: Sequence[Sequence[Real]]) -> DomainMatrix:
    return DomainMatrix([list(map(Rational, row)) for row in rows], (len(rows), len(rows[0])), QQ)


def _reduce_augmented_matrix(
    matrix: Matrix, right_side: Sequence[Real]
) -> tuple[DomainMatrix, tuple[int, ...]]:
    rows = [(*row, entry) for row, entry in zip(matrix, right_side, strict=True)]
    # Fraction-free elimination repays its setup only on a larger system.
    reduced, pivots = _convert_to_sympy(rows).rref(method="GJ_dense" if len(rows) < 6 else "CD")
    return reduced, tuple(pivots)
