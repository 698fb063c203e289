"""The formulas and misconceptions of the partial correlation."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

SIGN_LOST = define_misconception(
    "partial-correlation-sign-lost",
    "Losing the sign of a partial correlation",
    "dropped the sign",
    t"A partial correlation, its predictor’s coefficient and the `t` statistic have the same sign.",
    priority=1,
)
ROOT_OMITTED = define_misconception(
    "partial-correlation-squared",
    "Giving the square of a partial correlation",
    "stopped at the square of the partial correlation",
    "The share of the remaining variation that a predictor explains is a squared correlation.",
)
COMPLEMENT_OMITTED = define_misconception(
    "partial-t-without-unexplained-share",
    "Leaving the unexplained share out of a t statistic",
    t"left out the division by `sqrt(1 - r^2)`",
    t"A `t` statistic compares what a predictor explains with what remains unexplained.",
)
T_STATISTIC = Formula(
    "t = b/se",
    title="Test statistic",
    reason=t"The `t` statistic measures the predictor’s contribution with the others already in "
    t"the model.",
    notation={"se": "se(b)"},
)
PARTIAL_CORRELATION = Formula(
    "r = t/sqrt(t^2 + df)",
    title="Partial correlation",
    reason=t"Of the variation that the other predictors leave, this one explains `t^2` parts for "
    t"every `df` parts that it does not. The correlation is the signed root of its share.",
    misconceptions={SIGN_LOST: "abs(t)/sqrt(t^2 + df) if t < 0", ROOT_OMITTED: "t^2/(t^2 + df)"},
)
IMPLIED_T = Formula(
    "t = r*sqrt(df/(1 - r^2))",
    title="Test statistic",
    reason=t"Of the variation that the other predictors leave, this one explains the share `r^2`. "
    t"The statistic compares that with the unexplained share per degree of freedom.",
    misconceptions={
        SIGN_LOST: "abs(r)*sqrt(df/(1 - r^2)) if r < 0",
        COMPLEMENT_OMITTED: "r*sqrt(df)",
    },
)
SQUARED_CORRELATION = Formula(
    "R2 = (SSE_0 - SSE_1)/SSE_0",
    title="Share explained",
    reason="The squared partial correlation is the share of the remaining variation that the "
    "added predictor explains.",
    notation={"R2": "r^2"},
)
SIGNED_ROOT = Formula(
    "r = sign(b)*sqrt(R2)",
    title="Partial correlation",
    reason="Sums of squares give only the size of the correlation. Its direction is that of the "
    "coefficient.",
    notation={"R2": "r^2"},
    misconceptions={SIGN_LOST: "sqrt(R2) if b < 0", ROOT_OMITTED: "R2"},
)
