"""The statistics that summarize forecast errors."""

from typing import NamedTuple

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.response_types import NONNEGATIVE, NUMBER, NumberType

REVERSED_SIGN = define_misconception(
    "forecast-error-reversed-sign",
    "The forecast minus the actual value",
    "subtracted the actual value from the forecast",
    "An error is the actual value minus the forecast, so a forecast that is too low has a "
    "positive error.",
)
PERCENT_OF_FORECAST = define_misconception(
    "forecast-error-percent-of-forecast",
    "Percentages of the forecast",
    "divided each error by the forecast",
    "A percentage error is relative to the actual value.",
    priority=1,
)
CANCELED_ERRORS = define_misconception(
    "forecast-error-averaged-first",
    "Letting errors cancel",
    "averaged the errors before removing their signs",
    "Square each error, or take its absolute value, before averaging.",
)

ERROR = Formula(
    "e[t] = y[t] - y_hat[t]",
    title="Errors",
    reason="An error is the part of the actual value that the forecast missed.",
    misconceptions={REVERSED_SIGN: "y_hat[t] - y[t]"},
)
MEAN_ERROR = Formula(
    "ME = sum(e[t], t)/n",
    title="Mean error",
    reason="Keeping the signs shows whether the forecasts are too low or too high on average.",
)
MEAN_SQUARE_ERROR = Formula(
    "MSE = sum(e[t]^2, t)/n",
    title="Mean square error",
    reason=t"Squares cannot cancel. Nothing was estimated from this sample, so the divisor is `n`.",
    misconceptions={CANCELED_ERRORS: "(sum(e[t], t)/n)^2"},
)
MEAN_ABSOLUTE_ERROR = Formula(
    "MAE = sum(abs(e[t]), t)/n",
    title="Mean absolute error",
    reason="Absolute values cannot cancel, and they keep the units of the series.",
    misconceptions={CANCELED_ERRORS: "abs(sum(e[t], t))/n"},
)
MEAN_PERCENTAGE_ERROR = Formula(
    "MPE = (100/n)*sum(e[t]/y[t], t)",
    title="Mean percentage error",
    reason=(
        "Dividing each error by its actual value removes the units, and the signs show any bias."
    ),
    misconceptions={PERCENT_OF_FORECAST: "(100/n)*sum(e[t]/y_hat[t], t)"},
)
MEAN_ABSOLUTE_PERCENTAGE_ERROR = Formula(
    "MAPE = (100/n)*sum(abs(e[t]/y[t]), t)",
    title="Mean absolute percentage error",
    reason=(
        "Dividing each error by its actual value removes the units, and absolute values cannot "
        "cancel."
    ),
    misconceptions={
        PERCENT_OF_FORECAST: "(100/n)*sum(abs(e[t]/y_hat[t]), t)",
        CANCELED_ERRORS: "(100/n)*abs(sum(e[t]/y[t], t))",
    },
)


class Statistic(NamedTuple):
    formula: Formula
    # Follows "Calculate the".
    description: str
    response_type: NumberType


# By part name.
STATISTICS = frozendict(
    me=Statistic(MEAN_ERROR, "mean error (ME)", NUMBER),
    mse=Statistic(MEAN_SQUARE_ERROR, "mean square error (MSE)", NONNEGATIVE),
    mae=Statistic(MEAN_ABSOLUTE_ERROR, "mean absolute error (MAE)", NONNEGATIVE),
    mpe=Statistic(
        MEAN_PERCENTAGE_ERROR,
        "mean percentage error (MPE), in percent",
        NumberType(is_percent=True),
    ),
    mape=Statistic(
        MEAN_ABSOLUTE_PERCENTAGE_ERROR,
        "mean absolute percentage error (MAPE), in percent",
        NumberType(is_percent=True, bounds=(0, None)),
    ),
)
