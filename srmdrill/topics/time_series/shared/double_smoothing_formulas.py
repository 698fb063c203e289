"""The formulas and misconceptions of double exponential smoothing."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.topics.time_series.shared import exponential_smoothing as exponential

RATIO_INVERTED = define_misconception(
    "double-smoothing-ratio-inverted",
    "The inverted ratio in the trend",
    t"used the software’s ratio `w/(1 - w)` in the trend",
    t"With `w` as the weight on the past, the gap between the smoothed values is multiplied "
    t"by `(1 - w)/w`.",
)
SMOOTHED_AS_LEVEL = define_misconception(
    "double-smoothing-s1-as-level",
    "The smoothed value as the level",
    "took the singly smoothed value as the level",
    "A smoothed value lags a trending series, so add the gap between the two smoothed values.",
)
STALE_INPUT = define_misconception(
    "double-smoothing-stale-input",
    "Smoothing the previous smoothed value",
    "fed the previous singly smoothed value into the second smoothing",
    "The second smoothing uses the singly smoothed value at the same time.",
)
DOUBLY_SMOOTHED_VALUE = Formula(
    "d[t] = (1 - w)*s[t] + w*d[t - 1]",
    title="Second smoothing",
    reason=(
        "Smoothing the smoothed series makes it lag by the same amount again, which reveals the "
        "trend."
    ),
    misconceptions={
        exponential.WEIGHT_ON_NEW_VALUE: "w*s[t] + (1 - w)*d[t - 1]",
        STALE_INPUT: "(1 - w)*s[t - 1] + w*d[t - 1]",
    },
)
LEVEL = Formula(
    "b_0 = 2*s_n - d_n",
    title="Level",
    caption="Double smoothing level",
    reason=(
        "The smoothed value lags the series by as much as the doubly smoothed value lags it, so "
        "that gap is added back."
    ),
    misconceptions={SMOOTHED_AS_LEVEL: "s_n"},
)
TREND = Formula(
    "b_1 = ((1 - w)/w)*(s_n - d_n)",
    title="Trend",
    caption="Double smoothing trend",
    reason=(
        t"Each smoothing lags a straight line by `w/(1 - w)` periods, so the slope is the gap "
        t"between the smoothed values divided by that lag."
    ),
    misconceptions={
        RATIO_INVERTED: "(w/(1 - w))*(s_n - d_n)",
        # Without updates, this would only duplicate RATIO_INVERTED.
        exponential.WEIGHT_ON_NEW_VALUE: "(w/(1 - w))*(s_n - d_n) if update_count > 0",
    },
)
FORECAST = Formula(
    "y_hat = b_0 + b_1*l",
    title="Forecast",
    caption="Double smoothing forecast",
    reason=(
        t"The level is that of the latest period, so the line is extended from there by the "
        t"horizon `l`."
    ),
)
TREND_FROM_FORECAST = Formula(
    "b_1 = (y_hat - b_0)/l",
    title="Trend",
    reason=t"The forecast is the level plus `l` periods of trend.",
)
WEIGHT = Formula(
    "w = (s_n - d_n)/(s_n - d_n + b_1)",
    title="Smoothing parameter",
    reason=t"The trend is `b_1 = ((1 - w)/w)*(s_n - d_n)`, in which only `w` is unknown.",
    misconceptions={RATIO_INVERTED: "b_1/(s_n - d_n + b_1)"},
)
