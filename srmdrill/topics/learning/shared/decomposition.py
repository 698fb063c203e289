"""The bias-variance decomposition of the expected test error."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

NOTATION = frozendict({"noise": "sigma^2"})

BIAS_UNSQUARED = define_misconception(
    "decomposition-bias-unsquared",
    "Leaving the bias unsquared",
    "left the bias unsquared",
    "The bias enters the expected test error as its square.",
    affects_final_answer=False,
    priority=1,
)
NOISE_OMITTED = define_misconception(
    "decomposition-noise-omitted",
    "Leaving out the irreducible error",
    "left out the irreducible error",
    "A test response has noise of its own, whose variance is part of every expected test error.",
    affects_final_answer=False,
)
LEAST_BIAS = define_misconception(
    "least-bias-as-best",
    "Choosing the model with the least bias",
    "chose the model with the least bias",
    "Less bias usually costs more variance, so compare the expected test errors.",
    priority=2,
)
_REASON = (
    "A prediction misses for three reasons, which add: it is off center on average, "
    "it varies with the training set, and the test response has noise of its own."
)
EXPECTED_MSE = Formula(
    "MSE = Bias^2 + Var + noise",
    title="Expected test error",
    reason=_REASON,
    notation=NOTATION,
    misconceptions={BIAS_UNSQUARED: "Bias + Var + noise", NOISE_OMITTED: "Bias^2 + Var"},
)
EXPECTED_MSES = Formula(
    "MSE[j] = Bias[j]^2 + Var[j] + noise",
    title="Expected test errors",
    reason=_REASON,
    notation=NOTATION,
    misconceptions={
        BIAS_UNSQUARED: "Bias[j] + Var[j] + noise",
        NOISE_OMITTED: "Bias[j]^2 + Var[j]",
    },
)
