"""Forecasts of a random walk with drift, with their standard errors and intervals."""

from functools import partial
from itertools import accumulate, pairwise
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Notation
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Axis, Curve, Figure, Scatter
from srmdrill.document.prose import Text, format_plain, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import ZERO, Rational, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import figures, forecast_parts
from srmdrill.topics.time_series.shared import random_walk_formulas as walk
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    has_clear_diagnoses,
    sample_deviations,
    sample_level,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.series_form import (
    FIND_DESCRIPTION,
    MAX_HORIZON,
    MAX_SERIES_LENGTH,
    SeriesForm,
)
from srmdrill.topics.time_series.shared.settings import TRENDING_SETTINGS
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table

DRIFT_PART = Part("drift", "Calculate the estimated drift.", t"`c_bar`")
VARIANCE_PART = Part(
    "variance", "Calculate the sample variance of the changes.", t"`s^2`", NONNEGATIVE
)
SD_PART = Part("s", "Calculate the sample standard deviation of the changes.", t"`s`", NONNEGATIVE)


class WalkForm(SeriesForm):
    settings = TRENDING_SETTINGS
    se_formula = walk.SE_FROM_VARIANCE

    horizon: int = declare_parameter(
        forecast_parts.HORIZON_DESCRIPTION, symbol="l", ge=1, le=MAX_HORIZON
    )

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "M": 2}

    def get_notation(self) -> Notation:
        return forecast_parts.FORECAST_NOTATION | {"M": "2"}

    def list_steps(self) -> list[Step]:
        forecast = forecast_parts.build_forecast_part(self, self.horizon)
        se = forecast_parts.build_se_part(self, self.horizon)
        interval = forecast_parts.build_interval_part(self, self.horizon)
        return [
            Step(forecast, walk.FORECAST, requires=("drift",)),
            Step(se, self.se_formula, requires=("variance",)),
            Step(interval, forecast_parts.record_interval),
        ]

    def describe_horizon(self) -> Text:
        return t"The forecast horizon is `l = {self.horizon}`."

    def write_walk_statement(self, parameter_text: Text, *blocks: Block) -> list[Block]:
        model = (
            t"{self.subject} follows a random walk with drift: its changes "
            t"`c[t] = y[t] - y[t - 1]` are white noise, with a mean that need not be zero."
        )
        closing = join_prose([self.describe_horizon(), forecast_parts.describe_conventions(self)])
        return [Paragraph(t"{model} {parameter_text}"), *blocks, Paragraph(closing)]


class WalkFromSeries(WalkForm):
    y: Vector = declare_parameter(
        "the series, oldest first", min_length=2, max_length=MAX_SERIES_LENGTH
    )
    find: Literal["forecast", "se", "interval"] | None = declare_parameter(
        FIND_DESCRIPTION, default=None
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.y) < 3 and self.find != "forecast":
            raise InputError("y has 2 values, but a standard error needs 3. Or give find=forecast.")

    def build_variables(self) -> Variables:
        y, count = self.y, len(self.y)
        # The first change is a placeholder, which `times` excludes.
        changes = (ZERO, *[later - earlier for earlier, later in pairwise(y)])
        series: Variables = {"n": count, "y_1": y[0], "y_n": y[-1], "y_bar": sum(y, ZERO) / count}
        return {
            **super().build_variables(),
            **series,
            "c": changes,
            "times": tuple(range(1, count)),
        }

    def list_result_names(self) -> tuple[str, ...]:
        return ("forecast", "se") if len(self.y) > 2 else ("forecast",)

    def list_steps(self) -> list[Step]:
        forecast_step, *other_steps = super().list_steps()
        actions = self.tabulate_changes, walk.CHANGE_VARIANCE
        variance_step = Step(VARIANCE_PART, *actions, requires=("drift",))
        return [Step(DRIFT_PART, walk.DRIFT), forecast_step, variance_step, *other_steps]

    def tabulate_changes(self, trace: Trace) -> None:
        if trace.is_recording:
            changes, drift = trace.get_vector("c")[1:], trace.get_number("c_bar")
            trace.explain("Differencing the series recovers its changes:")
            table = build_iteration_table(
                (t"`t`", range(1, len(self.y) + 1)),
                (t"`y[t]`", self.y),
                (t"`c[t]`", ["", *changes]),
                (t"`(c[t] - c_bar)^2`", ["", *[(change - drift) ** 2 for change in changes]]),
            )
            trace.add_block(table)

    def write_statement(self) -> list[Block]:
        table = build_series_table(self.period_noun, (t"`y[t]`", self.y))
        return self.write_walk_statement(t"Its last `n = {len(self.y)}` values are:", table)

    def list_figures(self, trace: Trace) -> list[Figure]:
        forecast = figures.list_points([trace.get_number("y_hat")], len(self.y) + self.horizon)
        return [figures.plot_series(self, self.y, Scatter("Forecast", forecast))]


class WalkFromPlot(WalkFromSeries):
    y: Vector = declare_parameter("the series, oldest first", min_length=3, max_length=16)
    display: Literal["figure"] = declare_parameter("how the series is given")
    find: Literal["forecast"] | None = declare_parameter(FIND_DESCRIPTION, default=None)

    def list_result_names(self) -> tuple[str, ...]:
        return ("forecast",)

    def write_statement(self) -> list[Block]:
        points, count = figures.list_points(self.y), len(self.y)
        first, last = format_plain(self.y[0]), format_plain(self.y[-1])
        markers = Scatter("", points, (first, *[""] * (count - 2), last))
        description = (
            f"A series that starts at {first} at time 1 and ends at {last} at time {count}."
        )
        title = f"{self.subject} over time"
        plot = figures.plot_layers(self, title, description, Curve("", points), markers)
        x_axis = Axis(plot.x_axis.label, (0, count + 1), figures.list_integer_ticks(count))
        parameter_text = (
            t"The figure shows all `n` observations, and labels the first and the last."
        )
        return self.write_walk_statement(parameter_text, plot._replace(x_axis=x_axis))


class WalkFromEstimates(WalkForm):
    se_formula = walk.FORECAST_SE

    y_last: Rational = declare_parameter("the latest value", symbol="y_n")
    drift: Rational = declare_parameter("the mean of the changes", symbol="c_bar")
    s: Rational = declare_parameter("the standard deviation of the changes", ge=0)

    def write_statement(self) -> list[Block]:
        return self.write_walk_statement(
            t"The observed changes have the mean `c_bar = {self.drift}` and the standard "
            t"deviation `s = {self.s}`. The latest value is `y_n = {self.y_last}`."
        )


class WalkFromSums(WalkForm):
    y_last: Rational = declare_parameter("the latest value", symbol="y_n")
    change_count: int = declare_parameter("the number of changes", symbol="m", ge=2)
    change_sum: Rational = declare_parameter("the sum of the changes", symbol="C")
    change_squares: Rational = declare_parameter("the sum of the squared changes", symbol="Q")
    find: Literal["se", "interval"] | None = declare_parameter(FIND_DESCRIPTION, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.change_squares * self.change_count < self.change_sum**2:
            raise InputError("change_squares is below change_sum²/change_count, its minimum.")

    def list_steps(self) -> list[Step]:
        estimates = (
            Step(DRIFT_PART, walk.DRIFT_FROM_SUM),
            Step(VARIANCE_PART, walk.VARIANCE_FROM_SUMS),
        )
        return [*estimates, *super().list_steps()]

    def write_statement(self) -> list[Block]:
        return self.write_walk_statement(
            t"The `m = {self.change_count}` observed changes have "
            t"`sum(c[t]) = {self.change_sum}` and `sum(c[t]^2) = {self.change_squares}`. The "
            t"latest value is `y_n = {self.y_last}`."
        )


class WalkFromInterval(WalkForm):
    y_last: Rational = declare_parameter("the latest value", symbol="y_n")
    lower: Rational = declare_parameter("the lower limit of the given interval", symbol="L")
    upper: Rational = declare_parameter("the upper limit of the given interval", symbol="U")
    given_horizon: int = declare_parameter("the horizon of the given interval", symbol="k", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.lower > self.upper:
            raise InputError("lower exceeds upper. Swap the limits.")

    def list_steps(self) -> list[Step]:
        interval = forecast_parts.build_interval_part(self, self.horizon)
        return [
            Step(DRIFT_PART, walk.DRIFT_FROM_INTERVAL),
            Step(SD_PART, walk.SD_FROM_INTERVAL),
            Step(interval, walk.FORECAST, walk.FORECAST_SE, forecast_parts.record_interval),
        ]

    def describe_horizon(self) -> Text:
        return f"The same data are used to forecast {self.format_periods(self.horizon)} ahead."

    def write_statement(self) -> list[Block]:
        return self.write_walk_statement(
            t"The latest value is `y_n = {self.y_last}`, and the 95% forecast interval "
            t"{self.format_periods(self.given_horizon)} ahead runs from {self.lower} to "
            t"{self.upper}."
        )


def _sample_walk(rng: Random, change_count: int, spread: int) -> list[int]:
    drift = rng.choice((-2, 1, 2, 2, 3, 3, 4))
    changes = [drift + deviation for deviation in sample_deviations(rng, change_count, spread)]
    if 10 % change_count == 0 or change_count == 4:
        # The drift still has at most one decimal place.
        changes[-1] += rng.choice((-2, 0, 2))
    return list(accumulate(changes, initial=sample_level(rng) + 25 * (drift < 0)))


def sample_series(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    return {"y": _sample_walk(rng, spec.size, 5), "horizon": rng.randint(2, 6), "find": find}


def sample_plot(rng: Random, spec: VariantSpec) -> ParameterTable:
    y = _sample_walk(rng, rng.randint(8, 12), 6)
    return {"y": y, "horizon": rng.randint(3, 8), "display": "figure"}


def sample_estimates(rng: Random, spec: VariantSpec) -> ParameterTable:
    drift, s = sample_sign(rng) * sample_tenths(rng, 4, 20), sample_tenths(rng, 12, 40)
    return {"y_last": sample_level(rng) + 10, "drift": drift, "s": s, "horizon": rng.randint(2, 9)}


def sample_sums(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    y = _sample_walk(rng, rng.choice((8, 9, 10, 10, 12)), 5)
    return {
        "y_last": y[-1],
        "change_count": len(y) - 1,
        "change_sum": y[-1] - y[0],
        "change_squares": sum((later - earlier) ** 2 for earlier, later in pairwise(y)),
        "horizon": rng.randint(2, 9),
        "find": find,
    }


def sample_interval(rng: Random, spec: VariantSpec) -> ParameterTable:
    y_last, root = sample_level(rng), rng.choice((2, 3))
    center = y_last + root**2 * sample_tenths(rng, 4, 25)
    margin = 2 * root * sample_tenths(rng, 12, 40)
    horizon = rng.choice([horizon for horizon in range(2, 13) if horizon != root**2])
    limits: ParameterTable = {"lower": center - margin, "upper": center + margin}
    return {"y_last": y_last, **limits, "given_horizon": root**2, "horizon": horizon}


_FORECAST_TARGETS = walk.NO_DRIFT, walk.SINGLE_DRIFT, walk.DRIFT_OVER_LEVELS
_SERIES_TARGETS = walk.LINEAR_SE, walk.VARIANCE_OF_LEVELS, walk.POPULATION_VARIANCE
_SUM_TARGETS = walk.LINEAR_SE, walk.UNCENTERED_CHANGES
KIND = ProblemKind(
    name="random-walk",
    summary="Forecast a random walk with drift, with a standard error or an interval.",
    reference="Frees 7.4",
    forms=(WalkFromSeries, WalkFromPlot, WalkFromEstimates, WalkFromSums, WalkFromInterval),
    scenarios=(
        Scenario(
            "series to forecast", partial(sample_series, find="forecast"), _FORECAST_TARGETS, EASY
        ),
        Scenario("plot to forecast", sample_plot, _FORECAST_TARGETS, NOT_HARD),
        Scenario("estimates to interval", sample_estimates, (walk.LINEAR_SE, walk.NO_DRIFT), EASY),
        Scenario("series to se", partial(sample_series, find="se"), _SERIES_TARGETS, NOT_EASY),
        Scenario("sums to se", partial(sample_sums, find="se"), _SUM_TARGETS, MEDIUM),
        Scenario("sums to interval", partial(sample_sums, find="interval"), _SUM_TARGETS, HARD),
        Scenario(
            "series to interval", partial(sample_series, find="interval"), _SERIES_TARGETS, HARD
        ),
        Scenario("interval to interval", sample_interval, (walk.LINEAR_SE,), NOT_EASY),
    ),
    sizes=((4, 5), (4, 5), (5, 6)),
    is_acceptable=has_clear_diagnoses,
    weight=2,
)
