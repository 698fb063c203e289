"""The formulas and misconceptions of forecasting with an AR(1) model."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.topics.time_series.shared.autoregression import INTERCEPT_AS_MEAN

ONE_STEP_ONLY = define_misconception(
    "ar1-one-step-forecast",
    "The one-step forecast at every horizon",
    "applied the fitted equation only once",
    "Each forecast is fed back into the equation to give the next one.",
)
RANDOM_WALK_SE = define_misconception(
    "ar1-random-walk-se",
    "The standard error of a random walk",
    t"used the random walk’s standard error `s*sqrt(l)`",
    "In an AR(1) model, the effect of an error is multiplied by the slope in each later period.",
    priority=1,
)
EXTRA_TERM = define_misconception(
    "ar1-se-extra-term",
    "A term too many in the forecast variance",
    "added one term too many under the square root",
    "The forecast variance has one term for each period ahead, and the first term is 1.",
)
UNSQUARED_WEIGHTS = define_misconception(
    "ar1-se-unsquared-weights",
    "Unsquared weights in the forecast variance",
    "summed the powers of the slope without squaring them",
    "A weight on an error is squared in the variance, so only even powers of the slope appear.",
)
CHAIN_RULE = Formula(
    "f[t] = b_0 + b_1*f[t - 1]",
    title="Chain rule",
    caption="AR(1) chain rule",
    general_source="y_hat[t] = b_0 + b_1*y_hat[t - 1]",
    reason=(
        "Future errors are expected to be zero, so each forecast stands in for a value that is "
        "not yet known. The latest observation serves as its own forecast."
    ),
    notation={"f[t]": "y_hat[t]", "f[t - 1]": "y_hat[t - 1]"},
    misconceptions={
        ONE_STEP_ONLY: "b_0 + b_1*y_n if t > n",
        INTERCEPT_AS_MEAN: "b_0 + b_1*(f[t - 1] - b_0)",
    },
)
FORECAST_SE = Formula(
    "se = s*sqrt(sum(b_1^p[i], i))",
    title="Standard error",
    caption="AR(1) forecast standard error",
    general_source="se = s*sqrt(1 + b_1^2 + ... + b_1^(2*(l - 1)))",
    reason=(
        t"Each of the `l` future errors reaches the forecast multiplied by `b_1` once for every "
        t"period that follows it, and the variances of these independent terms add."
    ),
    notation={"sum(b_1^p[i], i)": "1 + b_1^2 + ... + b_1^(2*(l - 1))"},
    misconceptions={
        RANDOM_WALK_SE: "s*sqrt(l) if l > 1",
        EXTRA_TERM: "s*sqrt(sum(b_1^p[i], i) + b_1^(2*l))",
        UNSQUARED_WEIGHTS: "s*sqrt(sum(b_1^(p[i]/2), i)) if l > 1",
    },
)
SLOPE = Formula(
    "b_1 = (f_2 - f_1)/(f_1 - y_n)",
    title="Slope",
    reason=(
        "Subtracting one step of the chain rule from the next cancels the intercept, so each "
        "change is the slope times the change before it."
    ),
)
INTERCEPT = Formula(
    "b_0 = f_1 - b_1*y_n",
    title="Intercept",
    reason="The fitted equation must turn the latest observation into the first forecast.",
)
