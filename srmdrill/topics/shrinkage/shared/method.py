"""The stages of a solution that several kinds share."""

from collections.abc import Sequence
from operator import lt

from srmdrill.core.formula import Formula
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.prose import Prose, compose_prose, join_series
from srmdrill.expression.builders import build_equation, build_linear_combination, build_result
from srmdrill.expression.nodes import Node, Number, Symbol
from srmdrill.numeric.linear_algebra import (
    Definiteness,
    classify_definiteness,
    get_diagonal,
    get_submatrix,
    has_equal_diagonal,
    is_diagonal,
    replace_diagonal,
    scale_vector,
)
from srmdrill.numeric.scalars import ONE, ZERO, Matrix, Real, Vector, compute_sign
from srmdrill.topics.shrinkage.shared import formulas, misconceptions
from srmdrill.topics.shrinkage.shared.fit_form import FitForm
from srmdrill.topics.shrinkage.shared.kkt import certify_minimizer
from srmdrill.topics.shrinkage.shared.solver import minimize_objective

_THRESHOLDING_TEXT = compose_prose(
    t"Threshold first, and then divide. Here {formulas.SOFT_THRESHOLD_DEFINITION}."
)
_QUOTIENT_TEXT = (
    "Setting the derivative of the objective to zero gives each coefficient as a quotient."
)


def apply_threshold(form: FitForm, trace: Trace, part: str = "threshold") -> Real:
    if form.is_ridge and form.convention == "islr":
        trace.set_variables(t=trace.record_part(part, ZERO) if part else ZERO)
    else:
        with trace.hide_steps(form.is_ridge):
            trace.apply_formula(formulas.THRESHOLDS[form.convention], part)
    if (threshold := trace.get_number("t")) < 0:
        raise NoResultError
    return threshold


def apply_ridge_weight(form: FitForm, trace: Trace) -> Real:
    """Under the other conventions, r is a given weight."""
    if form.convention == "mean":
        with trace.hide_steps(not form.has_ridge_term):
            trace.apply_formula(formulas.RIDGE_WEIGHT)
    return trace.get_number("r")


def _explain_denominator(form: FitForm) -> str:
    if form.has_ridge_term:
        return "The ridge term adds its weight to the predictor’s own scale."
    if form.penalty.penalty_type == "lasso":
        return "The lasso has no ridge term, so the denominator is the predictor’s own scale."
    return "The ridge weight is 0, so the denominator is the predictor’s own scale."


def apply_denominators(form: FitForm, trace: Trace) -> None:
    if trace.is_recording:
        trace.begin_section("Denominator", _explain_denominator(form))
    formula = (
        formulas.DENOMINATOR if apply_ridge_weight(form, trace) else formulas.LASSO_DENOMINATOR
    )
    has_equal_scales = has_equal_diagonal(trace.get_matrix("G"))
    part = "denominator" if has_equal_scales == form.has_equal_scales else ""
    if has_equal_scales:
        trace.set_variables(d=(trace.apply_formula(formula, part, j=0),) * form.size)
    else:
        trace.apply_elementwise(formula, form.size, part)


def build_hessian(trace: Trace) -> Matrix:
    """G with this run's denominators on its diagonal, which the solver needs to be semidefinite."""
    gram, denominators = trace.get_matrix("G"), trace.get_vector("d")
    hessian = replace_diagonal(gram, denominators)
    is_reduced = any(map(lt, denominators, get_diagonal(gram), strict=True))
    if is_reduced and classify_definiteness(hessian) is not Definiteness.DEFINITE:
        raise NoResultError
    return hessian


def select_update(trace: Trace, update: Formula, ridge_update: Formula) -> Formula:
    return update if trace.get_number("t") else ridge_update


def fit_coefficients(
    form: FitForm, trace: Trace, indices: Sequence[int], title: str = "Coefficients"
) -> Vector:
    """The minimizer over `indices`, with every other coefficient at zero."""
    block = get_submatrix(build_hessian(trace), indices)
    if is_diagonal(block):
        is_separable = all(get_diagonal(block))
    else:
        is_separable = trace.has_misconception(misconceptions.ORTHOGONAL_SHORTCUT)
    if not is_separable:
        z = trace.get_vector("z")
        values = iter(
            minimize_objective(block, tuple([z[j] for j in indices]), trace.get_number("t"))
        )
        beta = tuple([next(values) if j in indices else ZERO for j in range(form.size)])
        trace.begin_section(title, "Correlated coefficients must be solved for together.")
        show_system(form, trace, beta, indices)
        return beta
    has_threshold = bool(trace.get_number("t"))
    formula = select_update(trace, formulas.COEFFICIENT, formulas.RIDGE_COEFFICIENT)
    trace.begin_section(title, _THRESHOLDING_TEXT if has_threshold else _QUOTIENT_TEXT)
    if len(indices) == form.size:
        return trace.apply_elementwise(formula, form.size, shown_count=form.size)
    trace.set_variables(beta=(ZERO,) * form.size)
    for j in indices:
        trace.apply_formula(formula, j=j)
    return trace.get_vector("beta")


def name_coefficient(form: FitForm, index: int) -> Node:
    return Symbol("beta_hat" if form.get_notation()["beta"] == "beta_hat" else "beta", (index,))


def describe_signs(form: FitForm, signs: Sequence[int], indices: Sequence[int]) -> Prose:
    symbols = [(name_coefficient(form, j), signs[j]) for j in indices]
    return join_series(
        t"`{s} > 0`" if sign > 0 else t"`{s} < 0`" if sign else t"`{s} = 0`" for s, sign in symbols
    )


def show_system(form: FitForm, trace: Trace, beta: Vector, indices: Sequence[int]) -> None:
    """Prints the KKT equalities whose solution is `beta`, and uses them as the hints."""
    if not trace.is_recording:
        return
    hessian, z, threshold = build_hessian(trace), trace.get_vector("z"), trace.get_number("t")
    signs, active = list(map(compute_sign, beta)), [j for j in indices if beta[j] or not threshold]
    system = form.typeset_expression(formulas.SYSTEMS[form.penalty.penalty_type])
    if not active:
        trace.set_hints(
            rule=t"{system}",
            numbers=t"Compare each of {tuple(z[j] for j in indices)} with `t = {threshold}`.",
        )
        trace.explain(
            t"No {form.typeset_expression('abs(z[j])')} among them exceeds `t = {threshold}`, "
            t"so all stay at zero."
        )
        return
    equations = [
        build_equation(
            build_linear_combination((hessian[j][k], name_coefficient(form, k)) for k in active),
            build_linear_combination([(z[j], None), (-threshold * signs[j], None)]),
            Number(z[j] - threshold * signs[j]),
        )
        for j in active
    ]
    if threshold:
        trace.explain(
            t"With {describe_signs(form, signs, indices)}, the nonzero coefficients satisfy "
            t"{system}:"
        )
    else:
        trace.explain(t"Setting the gradient of the objective to zero gives {system}:")
    rule = t"the nonzero coefficients satisfy {system}" if threshold else t"{system}"
    trace.set_hints(rule=rule, numbers=t"solve {join_series(equations)}")
    trace.add_equations(equations)
    results = join_series(build_result([name_coefficient(form, j)], beta[j]) for j in active)
    trace.explain(
        t"Solving gives {results}{', which agrees with the assumed signs' * bool(threshold)}."
    )


def record_estimate(form: FitForm, trace: Trace, minimizer: Vector) -> Vector:
    """Records the part `beta`, rescaled if that is asked for, and checks the minimizer."""
    if form.rescale:
        beta = trace.apply_elementwise(
            formulas.RESCALED_COEFFICIENT, form.size, "beta", beta=minimizer
        )
    else:
        ridge_weight = form.penalty.ridge_weight if form.convention == "sum" else ZERO
        is_rescaled = ridge_weight and trace.has_misconception(misconceptions.RESCALED)
        beta = trace.record_part(
            "beta", scale_vector(minimizer, ONE + ridge_weight) if is_rescaled else minimizer
        )
    certify_minimizer(form, trace, minimizer)
    return beta
