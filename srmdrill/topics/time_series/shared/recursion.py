"""Formulas that define entry `t` of a vector from entry `t - 1`."""

from srmdrill.core.formula import Formula
from srmdrill.core.trace import Trace
from srmdrill.numeric.scalars import ZERO, Real, Vector


def build_initial_vector(initial_value: Real, time: int, iteration_count: int) -> Vector:
    """Has `initial_value` at index `time - 1`. For time 0, that is an extra last entry."""
    entries: list[Real] = [ZERO] * (time + iteration_count + 1)
    entries[time - 1] = initial_value
    return tuple(entries)


def apply_recursion(
    trace: Trace, formula: Formula, indices: range, part: str = "", shown_count: int = 12
) -> Vector:
    """Shows the first `shown_count` iterations, and the last if it is recorded as `part`."""
    values = []
    for count, index in enumerate(indices):
        part_name = part if index == indices[-1] else ""
        with trace.hide_steps(count >= shown_count and not part_name):
            values.append(trace.apply_formula(formula, part_name, t=index))
    return tuple(values)
