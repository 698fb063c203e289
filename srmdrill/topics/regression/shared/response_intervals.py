"""The formulas and misconceptions of intervals for the response in simple linear regression."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

_TWO_ERRORS = (
    "A new observation varies around the line, so its interval includes the error variance. "
    "An interval for the mean response covers only the uncertainty in the line."
)
MEAN_FOR_INDIVIDUAL = define_misconception(
    "mean-interval-for-new-observation",
    "Using the interval for the mean to predict one observation",
    "used the standard error of the mean response",
    _TWO_ERRORS,
    priority=1,
)
INDIVIDUAL_FOR_MEAN = define_misconception(
    "prediction-interval-for-mean-response",
    "Using the prediction interval for the mean response",
    "used the standard error for a new observation",
    _TWO_ERRORS,
    priority=1,
)
VARIANCE_FOR_SXX = define_misconception(
    "x-variance-for-sxx",
    "Using the variance of the predictor for its sum of squares",
    t"used the sample variance of `x` in place of `S_xx`",
    t"`S_xx` is the sum of squared deviations, which is `n - 1` times the sample variance.",
)
ERRORS_ADDED = define_misconception(
    "prediction-standard-errors-added",
    "Adding standard errors",
    "added the two standard errors",
    "The variances of independent errors add, and their standard deviations do not.",
)
INDIVIDUAL_NOTATION = frozendict(se="se(pred)", se_mean="se(y_hat)")
MEAN_NOTATION = frozendict(se="se(y_hat)")
SXX = Formula(
    "S_xx = (n - 1)*s_x^2",
    title="Sum of squares",
    reason=t"The standard error needs the sum of squared deviations of `x`, which the sample "
    t"variance divides by `n - 1`.",
    misconceptions={VARIANCE_FOR_SXX: "s_x^2"},
)
POINT_PREDICTION = Formula(
    "y_hat = b_0 + b_1*x",
    title="Point prediction",
    reason="The interval is centered on the fitted line.",
)
PREDICTION_ERROR = Formula(
    "se = s*sqrt(1 + 1/n + (x - x_bar)^2/S_xx)",
    title="Standard error",
    caption="Standard error for a new observation",
    reason="A new observation misses the fitted line for three reasons: its own error, the error "
    "in the line’s height, and the error in its slope.",
    notation=INDIVIDUAL_NOTATION,
    misconceptions={
        MEAN_FOR_INDIVIDUAL: "s*sqrt(1/n + (x - x_bar)^2/S_xx)",
        VARIANCE_FOR_SXX: "s*sqrt(1 + 1/n + (x - x_bar)^2/(S_xx/(n - 1))) if is_sxx_given = 1",
    },
)
MEAN_ERROR = Formula(
    "se = s*sqrt(1/n + (x - x_bar)^2/S_xx)",
    title="Standard error",
    caption="Standard error for the mean response",
    reason="The mean response has no error of its own. Only the line’s height and its slope are "
    "uncertain.",
    notation=MEAN_NOTATION,
    misconceptions={
        INDIVIDUAL_FOR_MEAN: "s*sqrt(1 + 1/n + (x - x_bar)^2/S_xx)",
        VARIANCE_FOR_SXX: "s*sqrt(1/n + (x - x_bar)^2/(S_xx/(n - 1))) if is_sxx_given = 1",
    },
)
IMPLIED_MEAN_ERROR = Formula(
    "se_mean = (upr - fit)/c",
    title="Standard error of the mean response",
    reason=t"R’s interval is for the mean response, and extends `c` standard errors to each side "
    t"of the fit.",
    notation=INDIVIDUAL_NOTATION,
)
COMBINED_ERROR = Formula(
    "se = sqrt(s^2 + se_mean^2)",
    title="Standard error of prediction",
    caption="Relation between the standard errors",
    reason="A new observation’s own error is independent of the error in the fit, so the two "
    "variances add.",
    notation=INDIVIDUAL_NOTATION,
    misconceptions={MEAN_FOR_INDIVIDUAL: "se_mean", ERRORS_ADDED: "s + se_mean"},
)
LOWER_LIMIT = Formula(
    "lower = y_hat - c*se",
    title="Interval",
    caption="Interval, with either standard error",
    general_source="pm(y_hat, c*se)",
    reason=t"The interval extends `c` standard errors to each side of the point prediction.",
)
UPPER_LIMIT = Formula("upper = y_hat + c*se")
