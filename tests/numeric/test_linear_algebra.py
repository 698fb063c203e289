from random import Random

import pytest
import sympy

from srmdrill.numeric.linear_algebra import Definiteness, classify_definiteness, solve_linear_system
from srmdrill.numeric.scalars import Rational


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_solution_and_definiteness_agree_with_sympy(size):
    rng = Random(size)
    for _ in range(40):
        factor = sympy.Matrix(size, size, lambda *_: rng.randint(-2, 2))
        expected = factor.T * factor - rng.choice([0, 0, 1]) * sympy.eye(size)
        matrix = tuple(tuple(Rational(int(entry)) for entry in row) for row in expected.tolist())
        right_side = [rng.randint(-9, 9) for _ in range(size)]
        definiteness = classify_definiteness(matrix)
        assert (definiteness is Definiteness.DEFINITE) == expected.is_positive_definite
        assert (definiteness is not Definiteness.INDEFINITE) == expected.is_positive_semidefinite
        if expected.det():
            solution = solve_linear_system(matrix, right_side)
            assert list(map(str, solution)) == list(
                map(str, expected.solve(sympy.Matrix(right_side)))
            )
        else:
            with pytest.raises(ZeroDivisionError):
                solve_linear_system(matrix, right_side)
