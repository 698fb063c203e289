"""The formulas and misconceptions of a random walk with drift."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception

NO_DRIFT = define_misconception(
    "random-walk-no-drift",
    "Leaving the drift out of a forecast",
    "forecast the latest value, with no drift",
    "The walk is expected to move by the mean change in every period ahead.",
)
SINGLE_DRIFT = define_misconception(
    "random-walk-drift-once",
    "Adding the drift only once",
    "added the drift only once",
    "Each period ahead adds one more change, so the drift is multiplied by the horizon.",
)
DRIFT_OVER_LEVELS = define_misconception(
    "random-walk-drift-over-n",
    "Counting values instead of changes",
    "divided the total change by the number of values",
    "A series has one change fewer than it has values.",
)
VARIANCE_OF_LEVELS = define_misconception(
    "random-walk-variance-of-levels",
    "The spread of the levels",
    "measured the spread of the values instead of the changes",
    "The levels of a random walk are not stationary. The changes are the white noise.",
)
POPULATION_VARIANCE = define_misconception(
    "random-walk-variance-divisor",
    "Dividing by the number of changes",
    "divided the squared deviations by the number of changes",
    "Estimating the drift uses a degree of freedom, so divide by the number of changes less one.",
)
UNCENTERED_CHANGES = define_misconception(
    "random-walk-uncentered-changes",
    "Squaring the changes without centering them",
    "did not subtract the drift before squaring the changes",
    "The variance measures the spread of the changes around their mean.",
)
LINEAR_SE = define_misconception(
    "random-walk-linear-se",
    "The horizon in place of its square root",
    "scaled the standard deviation by the horizon instead of its square root",
    "The variances of independent changes add. Their standard deviations do not.",
    priority=1,
)

DRIFT = Formula(
    "c_bar = (y_n - y_1)/(n - 1)",
    title="Drift",
    reason="The drift is the mean change, and the changes add up to the last value less the first.",
    misconceptions={DRIFT_OVER_LEVELS: "(y_n - y_1)/n"},
)
DRIFT_FROM_SUM = Formula(
    "c_bar = C/m",
    title="Drift",
    reason="The changes are white noise, so their sample mean estimates the drift.",
    notation={"C": "sum(c[t])"},
)
DRIFT_FROM_INTERVAL = Formula(
    "c_bar = ((L + U)/2 - y_n)/k",
    title="Drift",
    reason=(
        t"The given interval runs from `L` to `U`, and is for `k` periods ahead. Its midpoint is "
        t"the forecast, which has `k` periods of drift."
    ),
    misconceptions={SINGLE_DRIFT: "(L + U)/2 - y_n if k > 1"},
)
CHANGE_VARIANCE = Formula(
    "V = sum((c[t] - c_bar)^2, t in times)/(n - 2)",
    title="Variance of the changes",
    reason=t"The white noise is the `n - 1` changes, so their sample variance divides by `n - 2`.",
    notation={"V": "s^2"},
    misconceptions={
        VARIANCE_OF_LEVELS: "sum((y[t] - y_bar)^2, t)/(n - 1)",
        POPULATION_VARIANCE: "sum((c[t] - c_bar)^2, t in times)/(n - 1)",
        UNCENTERED_CHANGES: "sum(c[t]^2, t in times)/(n - 2)",
    },
)
VARIANCE_FROM_SUMS = Formula(
    "V = (Q - m*c_bar^2)/(m - 1)",
    title="Variance of the changes",
    reason=t"Subtracting `m*c_bar^2` centers the sum of squares, and uses one degree of freedom.",
    notation={"V": "s^2", "Q": "sum(c[t]^2)"},
    misconceptions={UNCENTERED_CHANGES: "Q/(m - 1)", POPULATION_VARIANCE: "(Q - m*c_bar^2)/m"},
)
SD_FROM_INTERVAL = Formula(
    "s = (U - L)/(4*sqrt(k))",
    title="Spread of the changes",
    reason=t"The given interval is four standard errors wide, and each of them is `s*sqrt(k)`.",
    misconceptions={LINEAR_SE: "(U - L)/(4*k) if k > 1"},
)
FORECAST = Formula(
    "y_hat = y_n + l*c_bar",
    title="Forecast",
    caption="Random walk forecast",
    reason=(
        t"The walk starts from its latest value, and each of the next `l` changes is expected to "
        t"equal the drift."
    ),
    misconceptions={NO_DRIFT: "y_n", SINGLE_DRIFT: "y_n + c_bar if l > 1"},
)
FORECAST_SE = Formula(
    "se = s*sqrt(l)",
    title="Standard error",
    caption="Random walk forecast standard error",
    reason=t"The forecast error is a sum of `l` independent terms, each with the variance `s^2`.",
    misconceptions={LINEAR_SE: "s*l if l > 1"},
)
# One square root keeps a rational standard error exact when `s` is irrational.
SE_FROM_VARIANCE = Formula(
    "se = sqrt(l*V)",
    title=FORECAST_SE.title,
    reason=FORECAST_SE.reason,
    notation={"V": "s^2"},
    misconceptions={LINEAR_SE: "l*sqrt(V) if l > 1"},
)
