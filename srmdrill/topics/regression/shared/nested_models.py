"""The formulas and misconceptions of the partial F test. A subscript 0 marks the reduced model."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import COUNT, NONNEGATIVE
from srmdrill.core.tolerance import EXACT
from srmdrill.topics.regression.shared import sums_of_squares as sums
from srmdrill.topics.regression.shared.fitted_model import DF_PART, RESIDUAL_DF
from srmdrill.topics.shared.step_form import FormulaStep

REDUCED_DENOMINATOR = define_misconception(
    "partial-f-reduced-denominator",
    "Putting the reduced model in the denominator",
    "divided by the reduced model’s residual mean square",
    "Only the full model estimates the error variance whether or not the null hypothesis holds.",
    affects_final_answer=False,
)
REDUCTION_UNDIVIDED = define_misconception(
    "partial-f-reduction-undivided",
    "Leaving out the numerator degrees of freedom",
    "did not divide by the number of coefficients tested",
    "The numerator is the improvement in fit per coefficient tested.",
    affects_final_answer=False,
)
FACTOR_AS_ONE = define_misconception(
    "partial-f-factor-as-one-df",
    "Counting a factor as one coefficient",
    "counted the factor as a single coefficient",
    "A factor has an indicator variable for each level except the base level.",
    affects_final_answer=False,
    priority=1,
)
BASE_LEVEL_COUNTED = define_misconception(
    "partial-f-base-level-counted",
    "Giving the base level a coefficient",
    "counted a coefficient for every level of the factor",
    "The base level has no indicator variable, because the intercept already covers it.",
    affects_final_answer=False,
)

_F_PART = Part("f", t"Calculate the partial `F` statistic.", t"`F`", NONNEGATIVE)
_Q_PART = Part(
    "q", "Determine the number of coefficients that are tested.", t"`q`", COUNT, tolerance=EXACT
)
_REDUCTION_PART = Part(
    "reduction",
    "Calculate the amount by which the tested terms reduce the residual sum of squares.",
    t"`Delta`",
    NONNEGATIVE,
)
_FULL_SSE_PART = Part(
    "sse_full", "Calculate the full model’s residual sum of squares.", t"`SSE`", NONNEGATIVE
)

FULL_DF = FormulaStep(
    RESIDUAL_DF, DF_PART._replace(prompt="Calculate the full model’s residual degrees of freedom.")
)
REDUCTION = FormulaStep(
    Formula(
        "Delta = SSE_0 - SSE",
        title="Extra sum of squares",
        reason="The tested terms are credited with the fall in the residual sum of squares.",
    ),
    _REDUCTION_PART,
)
REDUCTION_FROM_ROWS = FormulaStep(
    Formula(
        "Delta = sum(SS[j], j in tested)",
        title="Extra sum of squares",
        reason=t"The tested predictors enter last, so add their sums of squares `SS[j]`.",
        misconceptions={sums.ONE_SEQUENTIAL_ROW: "SS_k if q > 1"},
    ),
    _REDUCTION_PART,
)
F_FROM_SUMS = FormulaStep(
    Formula(
        "F = (Delta/q)/(SSE/df)",
        title="Test statistic",
        caption="Partial F statistic",
        reason=t"Compare the reduction for each of the `q` coefficients with the full model’s "
        t"estimate of the error variance.",
        misconceptions={
            REDUCED_DENOMINATOR: "(Delta/q)/((SSE + Delta)/(df + q))",
            REDUCTION_UNDIVIDED: "Delta/(SSE/df) if q > 1",
        },
    ),
    _F_PART,
)
F_FROM_R2 = FormulaStep(
    Formula(
        "F = ((R2 - R2_0)/q)/((1 - R2)/df)",
        title="Test statistic",
        caption="Partial F statistic from R²",
        reason=t"Each residual sum of squares is its model’s unexplained share of the same total, "
        t"which cancels.",
        notation=sums.R2_NOTATION,
        misconceptions={
            REDUCED_DENOMINATOR: "((R2 - R2_0)/q)/((1 - R2_0)/(df + q))",
            REDUCTION_UNDIVIDED: "(R2 - R2_0)/((1 - R2)/df) if q > 1",
        },
    ),
    _F_PART,
)
FACTOR_Q = FormulaStep(
    Formula(
        "q = m - 1",
        title="Coefficients tested",
        reason=t"Each of the `m` levels has a coefficient, except the base level.",
        misconceptions={FACTOR_AS_ONE: "1 if m > 2", BASE_LEVEL_COUNTED: "m"},
    ),
    _Q_PART,
)
INTERACTION_Q = FormulaStep(
    Formula(
        "q = 2*(m - 1)",
        title="Coefficients tested",
        reason="Each level except the base has one coefficient for its intercept and one for its "
        "slope.",
        misconceptions={FACTOR_AS_ONE: "2 if m > 2", BASE_LEVEL_COUNTED: "2*m"},
    ),
    _Q_PART,
)
FULL_K = FormulaStep(
    Formula("k = k_0 + q", title="Slopes", reason="The full model has the tested coefficients too.")
)
Q_FROM_DF = FormulaStep(
    Formula(
        "q = df_0 - df",
        title="Coefficients tested",
        reason="Each coefficient that the full model adds costs one residual degree of freedom.",
    ),
    _Q_PART,
)
REDUCTION_FROM_S = FormulaStep(
    Formula(
        "Delta = df_0*s_0^2 - df*s^2",
        title="Extra sum of squares",
        reason="Each model’s residual sum of squares is its degrees of freedom times its squared "
        "residual standard error.",
        misconceptions={sums.S_UNSQUARED: "df_0*s_0 - df*s"},
    ),
    _REDUCTION_PART,
)
F_FROM_S = FormulaStep(
    Formula(
        "F = (Delta/q)/s^2",
        title="Test statistic",
        reason=F_FROM_SUMS.formula.reason,
        misconceptions={
            REDUCED_DENOMINATOR: "(Delta/q)/s_0^2",
            REDUCTION_UNDIVIDED: "Delta/s^2 if q > 1",
        },
    ),
    _F_PART,
)
SSE_FROM_F = FormulaStep(
    Formula(
        "SSE = SSE_0/(1 + q*F/df)",
        title="Residual sum of squares",
        reason=t"The statistic is `(SSE_0 - SSE)/q` over `SSE/df`. Solve that for `SSE`.",
        misconceptions={
            REDUCED_DENOMINATOR: "SSE_0*(1 - q*F/(df + q))",
            REDUCTION_UNDIVIDED: "SSE_0/(1 + F/df) if q > 1",
        },
    ),
    _FULL_SSE_PART,
)
