"""Keeps a key rational where a step squares the square root from the step before."""

from srmdrill.numeric.scalars import Real, compare_reals


def compute_exact_square(root: Real, radicand: Real) -> Real:
    """`radicand`, unless a misconception, rounding or a student's value has changed `root`."""
    return root**2 if compare_reals(root**2, radicand) else radicand
