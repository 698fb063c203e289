"""The stages of a solution along a coefficient path."""

from srmdrill.core.trace import Trace
from srmdrill.document.prose import join_series
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.shrinkage.shared import method
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared.coefficient_path import CoefficientPath
from srmdrill.topics.shrinkage.shared.fit_form import FitForm
from srmdrill.topics.shrinkage.shared.solver import compute_residuals, minimize_objective

_BOUNDARY_RULE = "A predictor exactly at its entry point is still zero."


def record_entry_order(trace: Trace, thresholds: Vector) -> None:
    order = tuple(sorted(range(len(thresholds)), key=lambda j: -thresholds[j]))
    if trace.is_recording:
        entries = join_series([t"predictor {j + 1} at {thresholds[j]}" for j in order])
        trace.begin_section("Order", t"As `t` falls, the entries are {entries}.")
        rule = t"The next to enter is the one whose `abs(c[j])` reaches `t` first."
        trace.set_hints("The strongest predictor enters first, whatever its sign.", rule)
    trace.record_part("order", order)


def record_nonzero_count(
    form: FitForm, trace: Trace, path: CoefficientPath, thresholds: Vector, factor: Real
) -> None:
    """`thresholds` and `factor` are this run's entry points and its scale for the weight."""
    with trace.hide_steps():
        threshold = method.apply_threshold(form, trace, part="") / abs(factor)
    beta = minimize_objective(path.hessian, form.z, threshold)
    is_boundary = threshold in thresholds
    if thresholds != path.entry_thresholds:
        count = sum(entry > threshold for entry in thresholds)
    elif is_boundary and trace.has_misconception(m.STRICT_BOUNDARY):
        count = sum(abs(c) >= threshold for c in compute_residuals(path.hessian, form.z, beta))
    else:
        count = sum(map(bool, beta))
    verdict = (
        f"{count or 'no'} nonzero "
        f"coefficient{'s' * (count != 1)}.{f' {_BOUNDARY_RULE}' * is_boundary}"
    )
    trace.begin_section(
        "Count", t"The given weight makes `t = {threshold}`, which leaves {verdict}"
    )
    numbers = t"Here `t = {threshold}`, and the predictors enter at {thresholds}."
    trace.set_hints(
        "Count the predictors that are in the model at that weight.", _BOUNDARY_RULE, numbers
    )
    trace.record_part("count", Rational(count))
