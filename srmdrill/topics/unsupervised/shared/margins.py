"""Keeps near-ties, which rounding could decide either way, out of sampled problems."""

from collections.abc import Sequence

from srmdrill.core.problem import Problem
from srmdrill.core.trace import Trace
from srmdrill.numeric.scalars import ZERO, Rational, Real, compare_reals

_MIN_MARGIN = Rational(3, 100)


def track_margin(trace: Trace, values: Sequence[Real]) -> None:
    """Lowers the trace's margin to the relative gap between the two least `values`."""
    if trace.is_key and len(values) > 1:
        least, second = sorted(values)[:2]
        margin = 1 - least / second if second else ZERO
        trace.margin = min(trace.margin, margin)


def has_clear_margins(problem: Problem) -> bool:
    return compare_reals(problem.margin, _MIN_MARGIN) >= 0
