"""The formulas and misconceptions of estimating an AR(1) model."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

LEAST_SQUARES = define_misconception(
    "ar1-least-squares-on-lag",
    "The software’s version of an AR(1) fit",
    "gave the software’s version by regressing the series on its lag",
    t"The exam takes `b_1 = r_1`, with one mean and one sum of squares from the whole series.",
    priority=1,
)
MEAN_AS_INTERCEPT = define_misconception(
    "ar1-mean-as-intercept",
    "The mean as the intercept",
    "took the mean of the series as the intercept",
    t"The lagged term supplies part of the mean, so the intercept is only `y_bar*(1 - b_1)`.",
)
DIVISOR_TOO_LARGE = define_misconception(
    "ar1-divisor-t-minus-2",
    "The divisor of an ordinary regression",
    t"divided by `n - 2`",
    t"There are only `n - 1` residuals, and two coefficients are estimated, which leaves `n - 3`.",
)
UNCENTERED_RESIDUALS = define_misconception(
    "ar1-uncentered-residuals",
    "Squaring AR(1) residuals without centering them",
    "squared the residuals without subtracting their mean",
    "These estimates are not exactly least squares, so the residuals need not average zero.",
)
SLOPE = Formula(
    "b_1 = C_k/S",
    title="Slope",
    caption="AR(1) slope",
    general_source="b_1 = C_1/S",
    reason=(
        "The slope of an AR(1) model is its lag 1 autocorrelation, so the sample autocorrelation "
        "estimates it."
    ),
)
INTERCEPT = Formula(
    "b_0 = y_bar*(1 - b_1)",
    title="Intercept",
    caption="AR(1) intercept",
    reason="This intercept makes the mean of the fitted model equal the sample mean.",
    misconceptions={MEAN_AS_INTERCEPT: "y_bar"},
)
RESIDUAL = Formula(
    "e[t] = y[t] - (b_0 + b_1*y[t - 1])",
    title="Residuals",
    reason="Each value is predicted from the one before it, so the first has no residual.",
)
RESIDUAL_MEAN = Formula(
    "e_bar = sum(e[t], t in times)/(n - 1)",
    title="Mean residual",
    reason="Unlike those of an exact least squares fit, these residuals need not average zero.",
)
VARIANCE = Formula(
    "V = sum((e[t] - e_bar)^2, t in times)/(n - 3)",
    title="Error variance",
    reason=t"The `n - 1` residuals lose two degrees of freedom to the two coefficients.",
    notation={"V": "s^2"},
    misconceptions={
        DIVISOR_TOO_LARGE: "sum((e[t] - e_bar)^2, t in times)/(n - 2)",
        UNCENTERED_RESIDUALS: "sum(e[t]^2, t in times)/(n - 3)",
    },
)
FORECAST = Formula(
    "y_hat = b_0 + b_1*y_n",
    title="Forecast",
    reason=(
        "The next error is expected to be zero, so the forecast is the fitted equation at the "
        "latest value."
    ),
    notation={"y_hat": "y_hat[n + 1]"},
)
