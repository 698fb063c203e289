"""Choosing a penalty from cross-validation errors."""

from srmdrill.core.formula import Formula
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.prose import join_series
from srmdrill.expression.nodes import Node
from srmdrill.numeric.scalars import Matrix, Real, Vector
from srmdrill.topics.shrinkage.shared import misconceptions as m

CV_ERROR = Formula(
    "CV[i] = sum(MSE[i,k], k)/K",
    title="CV errors",
    reason=t"The `K` folds have equal sizes, so a candidate’s error is the mean of its row.",
)
LIMIT = Formula(
    "limit = CV[i] + SE[i]",
    title="Limit",
    reason="An error within one standard error of the least counts as equally good.",
    notation={"CV[i]": "CV_min", "SE[i]": "SE"},
)
_SIMPLEST = "Of the models within the limit, the one with the largest penalty is the simplest."


def select_least_error(trace: Trace, errors: Matrix, candidates: Matrix, symbol: Node) -> Vector:
    """Records the part `means`, and returns the chosen candidate."""
    fold_count = len(errors[0])
    with trace.hide_steps(fold_count == 1):
        scores = trace.apply_elementwise(CV_ERROR, len(errors), "means", MSE=errors, K=fold_count)
    if fold_count > 1 and trace.has_misconception(m.BEST_FOLD):
        scores = tuple(map(min, errors))
    trace.set_hints(idea="The cross-validation error estimates the test error, so less is better.")
    labels = [t"`{symbol} = {candidate}`" for candidate in candidates]
    return candidates[trace.select_minimum(scores, "cross-validation error", labels)]


def apply_one_se_rule(trace: Trace, weights: Vector, se: Vector, best: Real, symbol: Node) -> Real:
    """Records the parts `minimum` and `limit`, and returns the chosen weight."""
    if (best := trace.record_part("minimum", best)) not in weights:
        raise NoResultError
    index, means = weights.index(best), trace.get_vector("CV")
    limit = trace.apply_formula(LIMIT, "limit", SE=se, i=index)
    limits = [means[index] + own if trace.has_misconception(m.OWN_SE) else limit for own in se]
    within = [weight for i, weight in enumerate(weights) if means[i] <= limits[i]]
    listed = join_series(within, "or")
    trace.begin_section(
        "Choice", t"The error is within the limit when {symbol} is {listed}. {_SIMPLEST}"
    )
    rule = t"Take the largest {symbol} whose error is within the limit."
    trace.set_hints(_SIMPLEST, rule, t"Which rows have an error of at most {limit}?")
    if not within or trace.has_misconception(m.MINIMUM_FOR_ONE_SE):
        return best
    return min(within) if trace.has_misconception(m.ONE_SE_SMALLER) else max(within)
