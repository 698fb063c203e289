"""The forecast, its standard error and its interval, as several kinds ask for them."""

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import INTERVAL, NONNEGATIVE
from srmdrill.core.trace import Trace
from srmdrill.document.prose import Text
from srmdrill.topics.time_series.shared.series_form import SeriesForm

HORIZON_DESCRIPTION = "the number of periods ahead to forecast"
FORECAST_NOTATION = frozendict(y_hat="y_hat[n + l]")

NO_MULTIPLIER = define_misconception(
    "forecast-interval-one-se",
    "One standard error on each side of a forecast",
    "went only one standard error to each side of the forecast",
    "A 95% interval multiplies the standard error by a critical value of about 2.",
)
# A form sets the multiplier `M`, and a notation for it.
LOWER_LIMIT = Formula(
    "lower = y_hat - M*se",
    title="Forecast interval",
    caption="Approximate 95% forecast interval",
    general_source="pm(y_hat[n + l], 2*se)",
    reason="The forecast error is roughly normal, so the interval is symmetric about the forecast.",
    misconceptions={NO_MULTIPLIER: "y_hat - se"},
)
UPPER_LIMIT = Formula("upper = y_hat + M*se", misconceptions={NO_MULTIPLIER: "y_hat + se"})


def record_interval(trace: Trace) -> None:
    limits = trace.apply_formula(LOWER_LIMIT), trace.apply_formula(UPPER_LIMIT)
    trace.record_part("interval", limits)


def build_forecast_part(form: SeriesForm, horizon: int, label: Text = t"`y_hat[n + l]`") -> Part:
    target = f"{form.setting.response} {form.format_periods(horizon)} ahead"
    return Part("forecast", f"Calculate the forecast of {target}.", label)


def build_se_part(form: SeriesForm, horizon: int) -> Part:
    prompt = f"Calculate the standard error of the forecast {form.format_periods(horizon)} ahead."
    return Part("se", prompt, t"`se`", NONNEGATIVE)


def build_interval_part(form: SeriesForm, horizon: int) -> Part:
    prompt = f"Calculate the 95% forecast interval {form.format_periods(horizon)} ahead."
    return Part("interval", prompt, "the interval", INTERVAL)


def describe_conventions(form: SeriesForm, multiplier: str = "2") -> str:
    """The sentences that the asked parts need."""
    sentences = []
    if form.asks_part("se"):
        sentences.append("Ignore the sampling error in the estimated parameters.")
    if form.asks_part("interval"):
        sentences.append(f"For a 95% interval, multiply the standard error by {multiplier}.")
    return " ".join(sentences)
