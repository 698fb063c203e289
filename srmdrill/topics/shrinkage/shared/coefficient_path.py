"""The exact coefficient path as the threshold falls, for a fixed positive definite Hessian."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from srmdrill.document.prose import Content, join_series
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_linear_combination
from srmdrill.expression.nodes import Node, Symbol
from srmdrill.numeric.linear_algebra import is_diagonal
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Rational, Real, Vector, compute_sign
from srmdrill.topics.shrinkage.shared.fit_form import FitForm
from srmdrill.topics.shrinkage.shared.solver import (
    compute_residuals,
    minimize_objective,
    solve_with_signs,
)

MAX_CORRELATED_PREDICTORS = 20


class PathSegment(NamedTuple):
    """Between the thresholds `low` and `high`, no sign changes."""

    low: Real
    high: Real
    signs: tuple[int, ...]
    # (a, b) in a + bt: of βⱼ for a nonzero coefficient, and of cⱼ for a zero one.
    lines: tuple[tuple[Real, Real], ...]


class CoefficientPath:
    def __init__(self, hessian: Matrix, z: Vector) -> None:
        self.hessian, self._z = hessian, z
        # Empty for orthogonal predictors, which do not interact.
        self.segments = [] if is_diagonal(hessian) else list(self._iterate_segments())
        # The threshold below which each coefficient is first nonzero, or 0 if it never is.
        self.entry_thresholds = tuple(
            next((s.high for s in self.segments if s.signs[j]), ZERO)
            if self.segments
            else abs(value)
            for j, value in enumerate(z)
        )

    def _iterate_segments(self) -> Iterator[PathSegment]:
        upper_bound = max(map(abs, self._z))
        while upper_bound:
            # Probing with the solver needs no special case for ties or for a predictor that leaves.
            segment = self._find_segment(upper_bound * Rational(99, 100), upper_bound)
            while segment.high < upper_bound:
                segment = self._find_segment((segment.high + upper_bound) / 2, upper_bound)
            yield segment
            upper_bound = segment.low

    def _find_segment(self, threshold: Real, upper_bound: Real) -> PathSegment:
        hessian, z = self.hessian, self._z
        beta = minimize_objective(hessian, z, threshold)
        signs = tuple(map(compute_sign, beta))
        base = solve_with_signs(hessian, z, ZERO, signs)
        slope = [(value - start) / threshold for value, start in zip(beta, base, strict=True)]
        residuals = (
            compute_residuals(hessian, z, base),
            compute_residuals(hessian, [ZERO] * len(z), slope),
        )
        lines = tuple(
            (base[j], slope[j]) if s else (residuals[0][j], residuals[1][j])
            for j, s in enumerate(signs)
        )
        constraints = []  # Each (a, b) requires a + bt ≥ 0.
        for sign, (a, b) in zip(signs, lines, strict=True):
            constraints += [(sign * a, sign * b)] if sign else [(-a, ONE - b), (a, ONE + b)]
        low = max([ZERO, *(-a / b for a, b in constraints if b > 0)])
        high = min([upper_bound, *(-a / b for a, b in constraints if b < 0)])
        return PathSegment(low, high, signs, lines)

    def describe_segments(self) -> Iterator[Content]:
        for segment, following in zip_longest(self.segments, self.segments[1:]):
            nodes = [_build_line(*line) for line in segment.lines]
            indices = sorted(range(len(nodes)), key=lambda j: not segment.signs[j])
            lines = [
                t"`beta[{j}] = {nodes[j]}`" if segment.signs[j] else t"`c[{j}] = {nodes[j]}`"
                for j in indices
            ]
            yield t"Below `t = {segment.high}`: {join_series(lines)}."
            for j, sign in enumerate(following.signs if following else ()):
                if sign and not segment.signs[j]:
                    boundary = _build_line(ZERO, sign * ONE)
                    yield (
                        t"Solving `{nodes[j]} = {boundary}`, predictor {j + 1} enters at "
                        t"`t = {segment.low}`."
                    )


def _build_line(intercept: Real, slope: Real) -> Node:
    return build_linear_combination([(intercept, None), (slope, Symbol("t"))])


def build_unique_path(form: FitForm) -> CoefficientPath:
    """Raises InputError unless the predictors enter in one order, at rational weights."""
    is_correlated = not form.is_orthogonal
    if form.is_ridge:
        raise InputError("there is no L1 term, so no predictor ever enters or leaves. Add one.")
    if is_correlated and form.penalty.l1_share < 1 and form.convention == "mean":
        raise InputError(
            "with correlated predictors and alpha below 1, entry points are not rational. "
            "Use alpha = 1, or the sum convention."
        )
    if form.is_singular:
        raise InputError("gram is singular, so the path is not unique. Add a ridge term.")
    if is_correlated and form.size > MAX_CORRELATED_PREDICTORS:
        raise InputError(
            f"z has {form.size} entries, past the limit of {MAX_CORRELATED_PREDICTORS} for a "
            "correlated path."
        )
    path = CoefficientPath(form.penalty.build_hessian(form.gram), form.z)
    if not all(path.entry_thresholds) or len(set(path.entry_thresholds)) < form.size:
        raise InputError(
            "two predictors enter together, or one never enters, so there is no single "
            "order. Change z."
        )
    return path
