"""The formulas and misconceptions of simple linear regression."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE, NumberType
from srmdrill.topics.regression.shared.sums_of_squares import R2_NOTATION
from srmdrill.topics.shared.step_form import FormulaStep

UNCENTERED_SUMS = define_misconception(
    "simple-fit-uncentered-sums",
    "Using uncentered sums",
    "did not center the sums of squares and products",
    "With an intercept, the sums are of deviations from the means.",
    priority=1,
)
ROLES_EXCHANGED = define_misconception(
    "simple-fit-deviations-inverted",
    "Inverting the ratio of the standard deviations",
    "exchanged the standard deviations of the predictor and the response",
    t"The slope is in units of `y` per unit of `x`, so it is `r*s_y/s_x`.",
)
SIGN_OF_ROOT = define_misconception(
    "simple-fit-positive-root",
    "Taking the positive root of R²",
    t"took the positive square root of `R^2`",
    "The correlation has the same sign as the slope.",
    affects_final_answer=False,
    priority=1,
)
ROOT_OMITTED = define_misconception(
    "simple-fit-root-omitted",
    "Leaving the square root out of the correlation",
    "left out the square root in the correlation",
    "A correlation is on the scale of standard deviations, not of variances.",
)
INTERCEPT_SIGN = define_misconception(
    "simple-fit-intercept-sign",
    "Adding the slope term in the intercept",
    t"added `b_1*x_bar` to `y_bar` instead of subtracting it",
    t"The line passes through the means, so `y_bar = b_0 + b_1*x_bar`.",
)
FITTED_FOR_OBSERVED = define_misconception(
    "simple-fit-fitted-for-observed",
    "Taking the fitted value for the observation",
    "gave the fitted value of the missing observation",
    "The line passes through the point of means, but need not pass through any observation.",
)

_SUMS = {
    "sum_x": "sum(x[i])",
    "sum_y": "sum(y[i])",
    "sum_xx": "sum(x[i]^2)",
    "sum_xy": "sum(x[i]*y[i])",
    "sum_yy": "sum(y[i]^2)",
}
_MEANS_REASON = "The fitted line passes through the point of means."
_SXX_PART = Part("sxx", t"Calculate `S_xx = sum((x[i] - x_bar)^2)`.", t"`S_xx`", NONNEGATIVE)
_SYY_PART = Part("syy", t"Calculate `S_yy = sum((y[i] - y_bar)^2)`.", t"`S_yy`", NONNEGATIVE)
_SXY_PART = Part("sxy", t"Calculate `S_xy = sum((x[i] - x_bar)*(y[i] - y_bar))`.", t"`S_xy`")
_SLOPE_PART = Part("slope", t"Calculate the least squares slope `b_1`.", t"`b_1`")
_R_PART = Part(
    "r", t"Calculate the sample correlation of `x` and `y`.", t"`r`", NumberType(bounds=(-1, 1))
)


def _declare_sum(part: Part, source: str, uncentered: str, reason: str = "") -> FormulaStep:
    titles = {"sxx": "Variation in x", "sxy": "Covariation", "syy": "Variation in y"}
    formula = Formula(
        source,
        title=titles[part.name],
        reason=reason,
        notation=_SUMS,
        misconceptions={UNCENTERED_SUMS: uncentered},
    )
    return FormulaStep(formula, part)


X_MEAN = FormulaStep(Formula("x_bar = sum(x[i], i)/n", title="Means", reason=_MEANS_REASON))
SUMS_FROM_DATA = (
    X_MEAN,
    FormulaStep(Formula("y_bar = sum(y[i], i)/n")),
    _declare_sum(
        _SXX_PART,
        "S_xx = sum((x[i] - x_bar)^2, i)",
        "sum(x[i]^2, i)",
        "Squared deviations from the mean measure the spread of the predictor.",
    ),
    _declare_sum(
        _SXY_PART,
        "S_xy = sum((x[i] - x_bar)*(y[i] - y_bar), i)",
        "sum(x[i]*y[i], i)",
        "A product is positive when both variables are on the same side of their means.",
    ),
    _declare_sum(
        _SYY_PART,
        "S_yy = sum((y[i] - y_bar)^2, i)",
        "sum(y[i]^2, i)",
        "The correlation also depends on the spread of the response.",
    ),
)
SUMS_FROM_TOTALS = (
    FormulaStep(Formula("x_bar = sum_x/n", title="Means", reason=_MEANS_REASON, notation=_SUMS)),
    FormulaStep(Formula("y_bar = sum_y/n", notation=_SUMS)),
    _declare_sum(
        _SXX_PART,
        "S_xx = sum_xx - n*x_bar^2",
        "sum_xx",
        "To center a sum of squares, subtract the part that is due to the mean.",
    ),
    _declare_sum(
        _SXY_PART,
        "S_xy = sum_xy - n*x_bar*y_bar",
        "sum_xy",
        "To center a sum of products, subtract the part that is due to the two means.",
    ),
    _declare_sum(
        _SYY_PART,
        "S_yy = sum_yy - n*y_bar^2",
        "sum_yy",
        "The correlation also needs the centered sum of squares of the response.",
    ),
)
CORRELATION = FormulaStep(
    Formula(
        "r = S_xy/sqrt(S_xx*S_yy)",
        title="Correlation",
        caption="Sample correlation",
        reason="Dividing the covariation by the spread of both variables removes their units.",
        misconceptions={ROOT_OMITTED: "S_xy/(S_xx*S_yy)"},
    ),
    _R_PART,
)
SLOPE = FormulaStep(
    Formula(
        "b_1 = S_xy/S_xx",
        title="Slope",
        reason="The squared residuals are least when the slope is the covariation per unit of "
        "variation in the predictor.",
    ),
    _SLOPE_PART,
)
INTERCEPT = FormulaStep(
    Formula(
        "b_0 = y_bar - b_1*x_bar",
        title="Intercept",
        reason=t"Follow the line from the point of means back to where `x` is zero.",
        misconceptions={INTERCEPT_SIGN: "y_bar + b_1*x_bar"},
    ),
    Part("intercept", t"Calculate the least squares intercept `b_0`.", t"`b_0`"),
)
SLOPE_FROM_CORRELATION = FormulaStep(
    Formula(
        "b_1 = r*s_y/s_x",
        title="Slope",
        caption="Slope from the correlation",
        reason="The correlation is the slope in standard units, so restore the original units.",
        misconceptions={ROLES_EXCHANGED: "r*s_x/s_y"},
    ),
    _SLOPE_PART,
)
CORRELATION_FROM_R2 = FormulaStep(
    Formula(
        "r = sign(b_1)*sqrt(R2)",
        title="Correlation",
        reason=t"With one predictor, `R^2` is the squared correlation, and the slope `b_1` gives "
        t"its sign.",
        notation=R2_NOTATION,
        misconceptions={SIGN_OF_ROOT: "sqrt(R2) if b_1 < 0", ROOT_OMITTED: "sign(b_1)*R2"},
    ),
    _R_PART,
)
Y_SD_FROM_SLOPE = FormulaStep(
    Formula(
        "s_y = s_x*abs(b_1/r)",
        title="Standard deviation",
        reason=t"The slope is `r*s_y/s_x`. Solve that for `s_y`.",
        misconceptions={ROLES_EXCHANGED: "s_x*abs(r/b_1)"},
    ),
    Part("y_sd", t"Calculate the sample standard deviation of `y`.", t"`s_y`", NONNEGATIVE),
)
Y_MEAN_FROM_LINE = FormulaStep(
    Formula("y_bar = b_0 + b_1*x_bar"),
    Part("y_mean", t"Calculate the mean of all the values of `y`.", t"`y_bar`"),
)
MISSING_RESPONSE = FormulaStep(
    Formula(
        "y_m = n*y_bar - sum(y[i], i)",
        title="Missing value",
        reason=t"The mean fixes the total of `y`, so subtract the known values from that total.",
        misconceptions={FITTED_FOR_OBSERVED: "b_0 + b_1*x_m"},
    ),
    Part("missing_y", t"Calculate the missing value of `y`.", t"`y_m`"),
)
