"""The updates of boosting, which starts from a model of zero."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.trace import Trace
from srmdrill.document.prose import Text
from srmdrill.numeric.linear_algebra import compute_mean
from srmdrill.numeric.scalars import ZERO, Rational, Real, Vector
from srmdrill.topics.trees.shared.settings import RegressionForm

STARTED_AT_MEAN = define_misconception(
    "boosting-started-at-mean",
    "Giving the software’s boosted model, which starts at the mean",
    "started the model at the mean response",
    "Software does that, but the exam starts at 0, so the first residuals are the responses.",
)
NO_SHRINKAGE = define_misconception(
    "boosting-no-shrinkage",
    "Omitting the shrinkage in boosting",
    "added the trees without shrinking them",
    t"Every tree’s output is multiplied by `lambda` before it is added to the model.",
    priority=1,
)
RESPONSE_REFITTED = define_misconception(
    "boosting-response-refitted",
    "Returning to the response for each boosted tree",
    "went back to the original responses for each tree",
    "Each tree works on the residuals that all of the earlier trees leave.",
)
TREES_AVERAGED = define_misconception(
    "boosting-trees-averaged",
    "Averaging boosted trees",
    "averaged the trees’ outputs",
    "Each boosted tree corrects the earlier ones, so their shrunken outputs are added.",
)
MODEL_UPDATE = Formula(
    "f_hat[i] = f_tilde[i] + lambda*g[i]",
    title="Boosting update of the fitted values",
    reason=t"Adding only the fraction `lambda` of a tree’s output `g[i]` to the previous fit "
    t"`f_tilde[i]` makes the model learn slowly.",
    misconceptions={NO_SHRINKAGE: "f_tilde[i] + g[i]"},
)
RESIDUALS = Formula(
    "r[i] = y[i] - f_hat[i]",
    title="Boosting residuals",
    reason="The next tree is fitted to what the model has not yet explained.",
)
PREDICTION = Formula(
    "y_hat = lambda*sum(g[b], b)",
    title="Prediction of a boosted model",
    reason=t"The model starts at 0, and each tree adds the fraction `lambda` of its output `g[b]`.",
    misconceptions={NO_SHRINKAGE: "sum(g[b], b)", TREES_AVERAGED: "sum(g[b], b)/B if B > 1"},
)


class BoostingForm(RegressionForm):
    shrinkage: Rational = declare_parameter("the shrinkage parameter", symbol="lambda", gt=0)

    def describe_model(self) -> Text:
        return (
            t"A boosted model for {self.setting.response} starts at 0 and has the shrinkage "
            t"parameter `lambda = {self.shrinkage}`."
        )


def compute_initial_value(trace: Trace, y: Vector) -> Real:
    return compute_mean(y) if trace.has_misconception(STARTED_AT_MEAN) else ZERO


def add_tree(trace: Trace, fitted: Vector, outputs: Vector) -> Vector:
    return trace.apply_elementwise(MODEL_UPDATE, len(fitted), f_tilde=fitted, g=outputs)
