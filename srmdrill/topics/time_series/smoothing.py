"""Exponential smoothing, its one-step prediction errors, and moving averages."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE, get_vector_type
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Curve, Figure
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import exponential_smoothing as exponential
from srmdrill.topics.time_series.shared import moving_average
from srmdrill.topics.time_series.shared.figures import list_points, plot_series
from srmdrill.topics.time_series.shared.forecast_parts import build_forecast_part
from srmdrill.topics.time_series.shared.recursion import apply_recursion, build_initial_vector
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    has_clear_diagnoses,
    sample_series,
)
from srmdrill.topics.time_series.shared.series_form import (
    FIND_DESCRIPTION,
    MAX_SERIES_LENGTH,
    SeriesForm,
)
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table

CURRENT_AS_PREDICTION = define_misconception(
    "smoothing-error-against-current",
    "Predicting a value with its own smoothed value",
    "compared each observation with the smoothed value at the same time",
    "A prediction cannot use the value that it predicts. Use the previous smoothed value.",
)
FORECAST = Formula(
    "y_hat = s_n",
    title="Forecast",
    caption="Single smoothing forecast",
    reason=(
        "Single smoothing estimates a level with no trend, so the latest smoothed value is the "
        "forecast."
    ),
    notation={"y_hat": "y_hat[n + 1]"},
)
PREDICTION_ERROR = Formula(
    "e[t] = y[t] - s[t - 1]",
    title="One-step errors",
    reason="Each observation is predicted by the smoothed value that was known one period earlier.",
    misconceptions={CURRENT_AS_PREDICTION: "y[t] - s[t]"},
)
SUM_OF_SQUARES = Formula(
    "SS = sum(e[t]^2, t)",
    title="Sum of squares",
    reason=(
        t"Squaring keeps errors of opposite signs from canceling. The best `w` has the least sum."
    ),
    notation={"SS": "SS(w)"},
)
WEIGHT = Formula(
    "w = (y_1 - s_1)/(y_1 - s_0)",
    title="Smoothing parameter",
    reason=t"The first update, `s_1 = (1 - w)*y_1 + w*s_0`, has `w` as its only unknown.",
    misconceptions={exponential.WEIGHT_ON_NEW_VALUE: "(s_1 - s_0)/(y_1 - s_0)"},
)
_CONVENTION = t"`w` is the weight on the previous smoothed value"


class ExponentialForm(SeriesForm):
    y: Vector = declare_parameter("the series, oldest first", max_length=MAX_SERIES_LENGTH)
    initial_value: Rational = declare_parameter("the smoothed value at time 0", symbol="s_0")
    find: Literal["smoothed", "forecast", "sum_of_squares"] | None = declare_parameter(
        FIND_DESCRIPTION, default=None
    )

    def build_variables(self) -> Variables:
        initial_vector = build_initial_vector(self.initial_value, 0, len(self.y))
        return {**super().build_variables(), "s": initial_vector}

    def list_result_names(self) -> tuple[str, ...]:
        return ("smoothed",)

    @property
    def earlier_indices(self) -> range:
        """The indices of the smoothed values that are not given, except the last."""
        return range(len(self.y) - 1)

    def list_steps(self) -> list[Step]:
        count, indices = len(self.y), self.earlier_indices
        prompt = (
            t"Calculate `SS(w)`, the sum of the squared one-step prediction errors for all "
            t"{self.format_periods(count)}."
        )
        squares = Part("sum_of_squares", prompt, t"`SS(w)`", NONNEGATIVE)
        forecast = build_forecast_part(self, 1, t"`y_hat[n + 1]`")
        earlier_steps = [self.build_smoothing_step("earlier_smoothed", indices)] if indices else []
        return [
            *earlier_steps,
            Step(forecast, self.update_last_value, FORECAST),
            Step(squares, self.tabulate_errors, SUM_OF_SQUARES, requires=("w", "earlier_smoothed")),
            self.build_smoothing_step("smoothed", range(count)),
        ]

    def build_smoothing_step(self, name: str, indices: range) -> Step:
        first, last = t"`s[{indices[0]}]`", t"`s[{indices[-1]}]`"
        separator = "and" if len(indices) == 2 else "to"
        values = t"values {first} {separator} {last}" if len(indices) > 1 else t"value {first}"
        label = t"the smoothed {values}"
        part = Part(name, t"Calculate {label}.", label, get_vector_type(len(indices)))
        return Step(part, partial(self.record_smoothed, name, indices), requires=("w",))

    def record_smoothed(self, part_name: str, indices: range, trace: Trace) -> None:
        smoothed = apply_recursion(trace, exponential.SMOOTHED_VALUE, indices, shown_count=1)
        values = list(trace.get_vector("s"))
        if trace.is_recording:
            weight = trace.get_number("w")
            table = build_iteration_table(
                (t"`t`", [index + 1 for index in indices]),
                (t"`y[t]`", [self.y[index] for index in indices]),
                (t"`(1 - w)*y[t]`", [(1 - weight) * self.y[index] for index in indices]),
                (t"`w*s[t - 1]`", [weight * values[index - 1] for index in indices]),
                (t"`s[t]`", smoothed),
            )
            trace.add_block(table)
        values[indices.start : indices.stop] = trace.record_part(part_name, smoothed)
        trace.set_variables(s=tuple(values))

    def update_last_value(self, trace: Trace) -> None:
        trace.set_variables(s_n=trace.apply_formula(exponential.SMOOTHED_VALUE, t=len(self.y) - 1))

    def tabulate_errors(self, trace: Trace) -> None:
        # Only CURRENT_AS_PREDICTION uses the last smoothed value.
        with trace.hide_steps():
            self.update_last_value(trace)
        errors = apply_recursion(trace, PREDICTION_ERROR, range(len(self.y)), shown_count=1)
        if trace.is_recording:
            table = build_iteration_table(
                (t"`t`", range(1, len(self.y) + 1)),
                (t"`y[t]`", self.y),
                (t"`s[t - 1]`", (self.initial_value, *trace.get_vector("s")[:-2])),
                (t"`e[t]`", errors),
            )
            trace.add_block(table)

    def list_figures(self, trace: Trace) -> list[Figure]:
        smoothed = (self.initial_value, *trace.get_vector("s")[:-1])
        return [plot_series(self, self.y, Curve("Smoothed", list_points(smoothed, 0)))]


class ExponentialSmoothing(ExponentialForm):
    w: Rational = declare_parameter(exponential.WEIGHT_DESCRIPTION, ge=0, le=1)

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.subject} is smoothed exponentially with `w = {self.w}`, where "
                t"{_CONVENTION}. The starting value is `s_0 = {self.initial_value}`, and the "
                t"data for `t = 1` to `n = {len(self.y)}` are:"
            ),
            build_series_table(self.period_noun, (t"`y[t]`", self.y)),
        ]


class MissingWeight(ExponentialForm):
    first_smoothed: Rational = declare_parameter("the smoothed value at time 1", symbol="s_1")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        low, high = sorted((self.y[0], self.initial_value))
        if low == high or not low <= self.first_smoothed <= high:
            raise InputError(
                "first_smoothed must be between initial_value and the first value of y, "
                "which must differ."
            )

    def build_variables(self) -> Variables:
        smoothed = build_initial_vector(self.initial_value, 0, len(self.y))
        return {
            **super().build_variables(),
            "y_1": self.y[0],
            "s": (self.first_smoothed, *smoothed[1:]),
        }

    @property
    def earlier_indices(self) -> range:
        return super().earlier_indices[1:]

    def list_steps(self) -> list[Step]:
        return [Step(exponential.WEIGHT_PART, WEIGHT), *super().list_steps()]

    def write_statement(self) -> list[Block]:
        smoothed: list[Rational | str] = [self.first_smoothed, *["?"] * (len(self.y) - 1)]
        return [
            Paragraph(
                t"{self.subject} is smoothed exponentially from the starting value "
                t"`s_0 = {self.initial_value}`. The smoothing parameter {_CONVENTION}. The "
                t"table for `t = 1` to `n = {len(self.y)}` is incomplete:"
            ),
            build_series_table(self.period_noun, (t"`y[t]`", self.y), (t"`s[t]`", smoothed)),
        ]


def _sample_inputs(rng: Random, count: int) -> tuple[list[int], int, Rational]:
    """The series, the starting value and the smoothing parameter."""
    y, weight = sample_series(rng, count), Rational(rng.choice((3, 4, 6, 7, 7, 8, 8, 9)), 10)
    initial_value = y[0] + sample_sign(rng) * rng.randint(2, 8)
    reject_unless(len(set(y)) > 2)
    return y, initial_value, weight


def sample_smoothing(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    y, initial_value, weight = _sample_inputs(rng, spec.size)
    return {"y": y, "w": weight, "initial_value": initial_value, "find": find}


def sample_missing_weight(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    y, initial_value, weight = _sample_inputs(rng, min(spec.size, 4))
    first_smoothed = y[0] + weight * (initial_value - y[0])
    return {"y": y, "initial_value": initial_value, "first_smoothed": first_smoothed, "find": find}


_TARGETS = exponential.WEIGHT_ON_NEW_VALUE, exponential.PREVIOUS_OBSERVATION
_ERROR_TARGETS = exponential.PREVIOUS_OBSERVATION, CURRENT_AS_PREDICTION
KIND = ProblemKind(
    name="smoothing",
    summary="Smooth a series exponentially or by moving averages, and measure the one-step errors.",
    reference="Frees 9.1, 9.2",
    forms=(ExponentialSmoothing, MissingWeight, moving_average.MovingAverage),
    scenarios=(
        Scenario("smoothed values", partial(sample_smoothing, find="smoothed"), _TARGETS, EASY),
        Scenario("forecast", partial(sample_smoothing, find="forecast"), _TARGETS, NOT_HARD),
        Scenario(
            "moving average", moving_average.sample_parameters, moving_average.TARGETS, NOT_HARD
        ),
        Scenario(
            "sum of squares",
            partial(sample_smoothing, find="sum_of_squares"),
            (*_TARGETS, CURRENT_AS_PREDICTION),
            NOT_EASY,
        ),
        Scenario(
            "missing weight", partial(sample_missing_weight, find="forecast"), _TARGETS[1:], MEDIUM
        ),
        Scenario(
            "missing weight to sum of squares",
            partial(sample_missing_weight, find="sum_of_squares"),
            _ERROR_TARGETS,
            HARD,
        ),
    ),
    sizes=((3,), (3, 4), (4, 5)),
    is_acceptable=has_clear_diagnoses,
)
