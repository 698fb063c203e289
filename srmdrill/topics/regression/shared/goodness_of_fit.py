"""The formulas and misconceptions of s, R² and adjusted R²."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import COUNT, NONNEGATIVE, NumberType
from srmdrill.core.tolerance import EXACT
from srmdrill.topics.regression.shared import sums_of_squares as sums
from srmdrill.topics.shared.step_form import FormulaStep

UNEXPLAINED_SHARE = define_misconception(
    "anova-residual-for-regression-sum",
    "Confusing the residual and regression sums of squares",
    "exchanged the residual and regression sums of squares",
    t"`R^2` is the share of the total that the regression explains, and `1 - R^2` is the rest.",
)
MEAN_SQUARE_AS_S = define_misconception(
    "anova-mean-square-as-s",
    "Stopping at the residual mean square",
    "left out the square root",
    "The residual standard error is the square root of the residual mean square.",
)
CORRELATION_UNSQUARED = define_misconception(
    "anova-correlation-for-r-squared",
    "Using the correlation as the explained share",
    t"used the size of the correlation as `R^2`",
    t"With one predictor, `R^2` is the square of the correlation.",
)
ADJUSTMENT_INVERTED = define_misconception(
    "adjusted-r2-ratio-inverted",
    "Inverting the degrees-of-freedom adjustment",
    "inverted the ratio of the degrees of freedom",
    t"The adjustment is a penalty, so adjusted `R^2` is never above `R^2`.",
)
EXPLAINED_SHARE_ADJUSTED = define_misconception(
    "adjusted-r2-scales-explained-share",
    "Adjusting the explained share",
    "applied the ratio of the degrees of freedom to the explained share",
    "The adjustment rescales the unexplained share, which is then subtracted from 1.",
)

S = FormulaStep(
    Formula(
        "s = sqrt(SSE/df)",
        title="Residual standard error",
        reason="The residual sum of squares per degree of freedom estimates the error variance.",
        misconceptions={MEAN_SQUARE_AS_S: "SSE/df"},
    ),
    Part("s", t"Calculate the residual standard error `s`.", t"`s`", NONNEGATIVE),
)
R2 = FormulaStep(
    Formula(
        "R2 = 1 - SSE/TSS",
        title="Coefficient of determination",
        reason="The model explains the share of the total that is not left in the residuals.",
        notation=sums.R2_NOTATION,
        misconceptions={UNEXPLAINED_SHARE: "SSE/TSS"},
    ),
    sums.R2_PART,
)
ADJUSTED_R2 = FormulaStep(
    Formula(
        "R2_a = 1 - (1 - R2)*(n - 1)/df",
        title="Adjustment",
        caption="Adjusted R²",
        reason="Dividing each sum of squares by its degrees of freedom penalizes extra predictors.",
        notation=sums.R2_NOTATION,
        misconceptions={
            ADJUSTMENT_INVERTED: "1 - (1 - R2)*df/(n - 1)",
            EXPLAINED_SHARE_ADJUSTED: "R2*df/(n - 1)",
        },
    ),
    Part("adjusted_r2", t"Calculate the adjusted `R^2`.", t"`R_a^2`", NumberType(bounds=(None, 1))),
)
R2_FROM_ADJUSTED = FormulaStep(
    Formula(
        "R2 = 1 - (1 - R2_a)*df/(n - 1)",
        title="Coefficient of determination",
        reason=t"The adjustment multiplied the unexplained share by `(n - 1)/df`, so undo that.",
        notation=sums.R2_NOTATION,
        misconceptions={
            ADJUSTMENT_INVERTED: "1 - (1 - R2_a)*(n - 1)/df",
            EXPLAINED_SHARE_ADJUSTED: "R2_a*(n - 1)/df",
        },
    ),
    sums.R2_PART,
)
R2_FROM_CORRELATION = FormulaStep(
    Formula(
        "R2 = r^2",
        title="Coefficient of determination",
        reason="With one predictor, the explained share is the square of the correlation.",
        notation=sums.R2_NOTATION,
        misconceptions={CORRELATION_UNSQUARED: "abs(r)"},
    ),
    sums.R2_PART,
)
N_FROM_DF = FormulaStep(
    Formula(
        "n = df + k + 1",
        title="Sample size",
        reason=t"Add back the degrees of freedom that the `k` slopes and the intercept used up.",
    ),
    Part("n", "Determine the number of observations.", t"`n`", COUNT, tolerance=EXACT),
)
SSE_FROM_MEAN_SQUARE = FormulaStep(
    Formula(
        "SSE = df*MSE",
        title="Residual sum of squares",
        reason=t"The residual mean square `MSE` is this sum per degree of freedom.",
    ),
    sums.SSE_PART,
)
SSE_FROM_R2 = FormulaStep(
    Formula(
        "SSE = (1 - R2)*TSS",
        title="Residual sum of squares",
        reason="The residuals hold the share of the total that the model does not explain.",
        notation=sums.R2_NOTATION,
        misconceptions={UNEXPLAINED_SHARE: "R2*TSS"},
    ),
    sums.SSE_PART,
)
TSS_FROM_SUMS = FormulaStep(
    Formula(
        "TSS = SSR + SSE",
        title="Total sum of squares",
        reason=t"The total splits into the regression’s part `SSR` and the residual part `SSE`.",
    )
)
TSS_FROM_R2 = FormulaStep(
    Formula(
        "TSS = SSE/(1 - R2)",
        title="Total sum of squares",
        reason=t"The residual sum of squares is the unexplained share, `1 - R^2`, of the total.",
        notation=sums.R2_NOTATION,
        misconceptions={UNEXPLAINED_SHARE: "SSE/R2"},
    ),
    Part("tss", "Calculate the total sum of squares.", t"`TSS`", NONNEGATIVE),
)
TSS_FROM_SD = FormulaStep(
    Formula(
        "TSS = (n - 1)*s_y^2",
        title="Total sum of squares",
        reason=t"The sample variance of the response is this sum divided by `n - 1`.",
    )
)
