"""The KKT check, which both explains a solution and certifies its key."""

from collections.abc import Iterable
from functools import cache

from srmdrill.core.formula import Notation, typeset_expression
from srmdrill.core.trace import Trace
from srmdrill.document.prose import Prose, compose_prose
from srmdrill.numeric.scalars import Vector
from srmdrill.topics.shrinkage.shared.fit_form import FitForm
from srmdrill.topics.shrinkage.shared.formulas import NONZERO_CONDITIONS, RESIDUAL, ZERO_CONDITION


def begin_kkt_section(form: FitForm, trace: Trace) -> None:
    if trace.is_recording:
        trace.begin_section(*_describe_conditions(form.penalty.penalty_type, form.get_notation()))


@cache
def _describe_conditions(penalty_type: str, notation: Notation) -> tuple[str, Prose]:
    equality = typeset_expression(NONZERO_CONDITIONS[penalty_type].source, notation)
    if penalty_type == "ridge":
        text = t"At the minimizer, each residual correlation satisfies {equality}."
        return "Gradient check", compose_prose(text)
    inequality = typeset_expression(ZERO_CONDITION.source, notation)
    return "KKT check", compose_prose(
        t"At the minimizer, the residual correlation of a zero coefficient satisfies {inequality}, "
        t"and that of any other satisfies {equality}."
    )


def find_failing_conditions(trace: Trace, beta: Vector, indices: Iterable[int]) -> frozenset[int]:
    """Uses the residual correlations that are already in the trace."""
    has_l1, has_ridge = bool(trace.get_number("t")), bool(trace.get_number("r"))
    equality = NONZERO_CONDITIONS[
        "ridge" if not has_l1 else "elastic-net" if has_ridge else "lasso"
    ]
    return frozenset(
        [
            j
            for j in indices
            if not trace.check_condition(
                equality if beta[j] or not has_l1 else ZERO_CONDITION, beta=beta, j=j
            )
        ]
    )


def check_kkt(form: FitForm, trace: Trace, beta: Vector) -> frozenset[int]:
    """Returns the indices whose condition fails at `beta`."""
    begin_kkt_section(form, trace)
    trace.apply_elementwise(RESIDUAL, form.size, shown_count=form.size, beta=beta)
    return find_failing_conditions(trace, beta, range(form.size))


def certify_minimizer(form: FitForm, trace: Trace, beta: Vector) -> None:
    """No key is used unless it passes the KKT check. Ridge regression does not show the check."""
    if not trace.is_key:
        return
    with trace.hide_steps(form.is_ridge):
        if failing := check_kkt(form, trace, beta):
            raise AssertionError(f"{beta} fails the KKT conditions {set(failing)} for {form.table}")
    if form.is_singular:
        trace.report_ambiguity(
            "The Gram matrix is singular, so this is one minimizer, and there may be others."
        )
    elif not form.is_ridge and not form.is_orthogonal:
        trace.explain(
            "Every condition holds, and the objective is strictly convex, so this is the "
            "only minimizer."
        )
