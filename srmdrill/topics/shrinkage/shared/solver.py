"""The exact minimizer of ½βᵀHβ − zᵀβ + t‖β‖₁, where the Hessian H is G + rI."""

from collections.abc import Sequence
from functools import lru_cache

from srmdrill.numeric.linear_algebra import compute_dot_product, get_submatrix, solve_linear_system
from srmdrill.numeric.scalars import ZERO, Matrix, Real, Vector, compute_sign


class UnboundedError(ArithmeticError):
    """The objective has no minimum."""


def compute_residuals(matrix: Matrix, z: Sequence[Real], beta: Sequence[Real]) -> Vector:
    return tuple(
        [entry - compute_dot_product(row, beta) for row, entry in zip(matrix, z, strict=True)]
    )


# The key, the worked solution and each misconception repeat the same minimization.
@lru_cache(maxsize=16, typed=True)
def minimize_objective(hessian: Matrix, z: Vector, threshold: Real) -> Vector:
    """An active-set method: activates the worst violator of KKT until there is none.

    Each iteration ends at the optimum of one sign pattern with a lower objective than the last,
    so no pattern recurs and the loop terminates. `hessian` must be positive semidefinite.
    """
    beta: list[Real] = [ZERO] * len(z)
    residuals = z
    while (violation := abs(worst := max(residuals, key=abs)) - threshold) > 0:
        _activate_coefficient(hessian, beta, residuals.index(worst), compute_sign(worst), violation)
        residuals = compute_residuals(hessian, z, beta)
    return tuple(beta)


def solve_with_signs(hessian: Matrix, z: Vector, threshold: Real, signs: Sequence[int]) -> Vector:
    """Solves the KKT equalities for an assumed pattern of signs, correct or not."""
    active = [j for j, sign in enumerate(signs) if sign]
    right_side = [z[j] - threshold * signs[j] for j in active]
    solved = dict(
        zip(active, solve_linear_system(get_submatrix(hessian, active), right_side), strict=True)
    )
    return tuple([solved.get(j, ZERO) for j in range(len(z))])


def _activate_coefficient(
    hessian: Matrix, beta: list[Real], index: int, sign: int, violation: Real
) -> None:
    """Moves one coefficient until its KKT equality holds, keeping the others' equalities true.

    A coefficient that reaches zero on the way leaves the active set. That also keeps the active
    block nonsingular when `hessian` is singular.
    """
    row = hessian[index]
    while violation:
        active = [j for j, coefficient in enumerate(beta) if coefficient and j != index]
        if not active and row[index] > 0:
            beta[index] += sign * violation / row[index]
            return
        coupling = [-sign * row[j] for j in active]
        slopes = solve_linear_system(get_submatrix(hessian, active), coupling)
        curvature = row[index] - compute_dot_product(coupling, slopes)
        moves = list(zip(active, slopes, strict=True))
        step_sizes = [-beta[j] / slope for j, slope in moves if slope * beta[j] < 0]
        if curvature > 0:
            step_sizes.append(violation / curvature)
        if not step_sizes:
            raise UnboundedError("the objective has no minimum")
        step_size = min(step_sizes)
        for j, slope in moves:
            beta[j] += step_size * slope
        beta[index] += step_size * sign
        violation -= step_size * curvature
