"""The decision of a hypothesis test, from its statistic and its critical value."""

from typing import cast

from srmdrill.core.formula import Condition
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import BOOLEAN
from srmdrill.core.trace import Trace
from srmdrill.numeric.scalars import Real, compare_reals

REJECTED = "the null hypothesis is rejected"
NOT_REJECTED = "the null hypothesis is not rejected"
REJECT_PART = Part(
    "reject",
    "Is the null hypothesis rejected?",
    response_type=BOOLEAN,
    role=Role.FINAL,
    conclusions=(NOT_REJECTED, REJECTED),
)


def record_decision(trace: Trace, condition: Condition, statistic: Real) -> None:
    """`statistic` is signed so that `condition` holds when it exceeds the variable `c`."""
    trace.check_condition(condition, REJECT_PART.name)
    if trace.is_key and not compare_reals(statistic, trace.get_number("c")):
        trace.report_ambiguity(
            "The statistic ties with the critical value, and a tie is taken as no rejection."
        )


def are_far_apart(first: Real, second: Real) -> bool:
    """Whether the absolute values differ by over 5%, so that rounding cannot change their order."""
    return 20 * abs(abs(first) - abs(second)) > max(abs(first), abs(second))


def has_clear_decision(problem: Problem) -> bool:
    if REJECT_PART.name not in problem.key:
        return True
    values = {**problem.form.table, **problem.key}
    statistic, critical_value = values.get("t", values.get("f")), values["critical_value"]
    return are_far_apart(cast("Real", statistic), cast("Real", critical_value))
