"""The formulas and misconceptions of the variance inflation factor."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

CORRELATION_UNSQUARED = define_misconception(
    "vif-correlation-unsquared",
    "Using a correlation in place of its square",
    "used the correlation without squaring it",
    "The VIF uses a coefficient of determination, which is the square of a correlation.",
    priority=1,
)
RESPONSE_CORRELATION = define_misconception(
    "vif-from-response",
    "Using the response to measure collinearity",
    "used the predictor’s correlation with the response",
    "Collinearity is a relation among the predictors. The response plays no part in it.",
)
SQUARED_TWICE = define_misconception(
    "vif-r2-squared-again",
    "Squaring the coefficient of determination",
    "squared the coefficient of determination",
    "A coefficient of determination is already a square.",
)
ROOT_OMITTED = define_misconception(
    "vif-for-its-root",
    "Scaling a standard error by the VIF",
    "took the standard error to be proportional to the VIF",
    "The VIF multiplies a variance, so its square root multiplies a standard error.",
    priority=1,
)
UNEXPLAINED_SHARE = define_misconception(
    "vif-unexplained-share-as-r2",
    "Taking the reciprocal of the VIF as the explained share",
    "stopped at the reciprocal of the VIF",
    "The reciprocal of the VIF is the share of the predictor’s variation that is not explained.",
)
_NOTATION = {"R2": "R_1^2", "se": "se(b_1)", "se_0": "se_0(b_1)", "V_0": "se_0(b_1)^2"}
AUXILIARY_R2 = Formula(
    "R2 = r_12^2",
    title="Auxiliary regression",
    reason=t"The VIF comes from regressing `x_1` on the other predictors. With only one other, "
    t"the coefficient of determination is their squared correlation.",
    notation=_NOTATION,
    misconceptions={CORRELATION_UNSQUARED: "abs(r_12)", RESPONSE_CORRELATION: "r_y1^2"},
)
VIF = Formula(
    "VIF = 1/(1 - R2)",
    title="Variance inflation factor",
    reason=t"Only the variation in `x_1` that the other predictors do not explain is left to "
    t"estimate its coefficient.",
    notation=_NOTATION,
    misconceptions={SQUARED_TWICE: "1/(1 - R2^2)"},
)
UNCORRELATED_ERROR = Formula(
    "se_0 = s/(s_x*sqrt(n - 1))",
    title="Standard error without collinearity",
    reason="An uncorrelated predictor would have the same standard error formula as in simple "
    "linear regression.",
    notation=_NOTATION,
)
INFLATED_ERROR = Formula(
    "se = se_0*sqrt(VIF)",
    title="Standard error",
    caption="Standard error with collinearity",
    reason="Collinearity multiplies the variance of the coefficient by the VIF, and a standard "
    "error is the square root of a variance.",
    notation=_NOTATION,
    misconceptions={ROOT_OMITTED: "se_0*VIF"},
)
IMPLIED_VIF = Formula(
    "VIF = se^2/V_0",
    title="Variance inflation factor",
    reason="The VIF is the ratio of the coefficient’s variance to its variance without "
    "collinearity.",
    notation=_NOTATION,
    misconceptions={ROOT_OMITTED: "se/se_0"},
)
IMPLIED_R2 = Formula(
    "R2 = 1 - 1/VIF",
    title="Auxiliary regression",
    reason=t"The VIF is the reciprocal of the share of the variation in `x_1` that the other "
    t"predictors leave unexplained.",
    notation=_NOTATION,
    misconceptions={UNEXPLAINED_SHARE: "1/VIF"},
)
