"""Double exponential smoothing: a level, a trend and a forecast from two smoothed series."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Notation
from srmdrill.core.kind import ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Curve, Figure
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import double_smoothing_formulas as formulas
from srmdrill.topics.time_series.shared import exponential_smoothing as exponential
from srmdrill.topics.time_series.shared import forecast_parts
from srmdrill.topics.time_series.shared.figures import list_points, plot_series
from srmdrill.topics.time_series.shared.recursion import apply_recursion, build_initial_vector
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    has_clear_diagnoses,
    sample_level,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.series_form import (
    MAX_HORIZON,
    MAX_SERIES_LENGTH,
    SeriesForm,
)
from srmdrill.topics.time_series.shared.settings import TRENDING_SETTINGS
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table

LEVEL_PART = Part(
    "level",
    t"Calculate the estimated current level `b_0`, from which the forecast line starts.",
    t"`b_0`",
)
TREND_PART = Part(
    "trend", t"Calculate the estimated trend `b_1`, the slope of the forecast line.", t"`b_1`"
)


class DoubleSmoothingForm(SeriesForm):
    settings = TRENDING_SETTINGS

    horizon: int = declare_parameter(
        forecast_parts.HORIZON_DESCRIPTION, symbol="l", ge=0, le=MAX_HORIZON
    )

    def get_notation(self) -> Notation:
        return forecast_parts.FORECAST_NOTATION

    def describe_method(self) -> Text:
        return (
            t"{self.subject} is forecast by double exponential smoothing. The smoothed series "
            t"`s[t]` is smoothed again to give `d[t]`, each time with the weight `w` on the "
            t"previous smoothed value."
        )


class ForecastFromSmoothed(DoubleSmoothingForm):
    s1: Rational = declare_parameter("the latest smoothed value", symbol="s_n")
    s2: Rational = declare_parameter("the latest doubly smoothed value", symbol="d_n")
    w: Rational = declare_parameter(exponential.WEIGHT_DESCRIPTION, gt=0, le=1)

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "update_count": 0}

    def list_steps(self) -> list[Step]:
        forecast = forecast_parts.build_forecast_part(self, self.horizon)
        return [
            Step(LEVEL_PART, formulas.LEVEL),
            Step(TREND_PART, formulas.TREND),
            Step(forecast, formulas.FORECAST),
        ]

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"You are given `w = {self.w}`, and the latest values are `s_n = {self.s1}` and "
            t"`d_n = {self.s2}`."
        )
        return [Paragraph(t"{self.describe_method()} {parameter_text}")]


class ForecastFromSeries(DoubleSmoothingForm):
    y: Vector = declare_parameter("the series, oldest first", max_length=MAX_SERIES_LENGTH)
    initial_s1: Rational = declare_parameter("the smoothed value at time 0")
    initial_s2: Rational = declare_parameter("the doubly smoothed value at time 0")
    w: Rational = declare_parameter(exponential.WEIGHT_DESCRIPTION, gt=0, le=1)

    def build_variables(self) -> Variables:
        count = len(self.y)
        return {
            **super().build_variables(),
            "s": build_initial_vector(self.initial_s1, 0, count),
            "d": build_initial_vector(self.initial_s2, 0, count),
            "update_count": count,
        }

    def get_notation(self) -> Notation:
        count = len(self.y)
        return frozendict(s_n=f"s_{count}", d_n=f"d_{count}", y_hat=f"y_hat_{count + self.horizon}")

    def list_steps(self) -> list[Step]:
        index = len(self.y) - 1
        once, twice = t"`s[{index}]`", t"`d[{index}]`"
        forecast = forecast_parts.build_forecast_part(
            self, self.horizon, t"`y_hat[{index + self.horizon}]`"
        )
        return [
            Step(
                Part("smoothed", t"Calculate the smoothed value {once}.", once),
                self.record_smoothed,
            ),
            Step(
                Part("doubly_smoothed", t"Calculate the doubly smoothed value {twice}.", twice),
                self.record_doubly_smoothed,
            ),
            Step(TREND_PART, formulas.TREND),
            Step(forecast, formulas.LEVEL, formulas.FORECAST),
        ]

    def record_smoothed(self, trace: Trace) -> None:
        smoothed = apply_recursion(
            trace, exponential.SMOOTHED_VALUE, range(len(self.y)), "smoothed", 2
        )
        trace.set_variables(s_n=smoothed[-1])

    def record_doubly_smoothed(self, trace: Trace) -> None:
        smoothed = apply_recursion(
            trace, formulas.DOUBLY_SMOOTHED_VALUE, range(len(self.y)), "doubly_smoothed", 2
        )
        trace.set_variables(d_n=smoothed[-1])
        if trace.is_recording:
            table = build_iteration_table(
                (t"`t`", range(len(self.y) + 1)),
                (t"`y[t]`", ["", *self.y]),
                (t"`s[t]`", (self.initial_s1, *trace.get_vector("s")[:-1])),
                (t"`d[t]`", (self.initial_s2, *smoothed)),
            )
            trace.add_block(table)

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"You are given `w = {self.w}`, the starting values `s_0 = {self.initial_s1}` and "
            t"`d_0 = {self.initial_s2}`, and the data so far:"
        )
        table = build_series_table(self.period_noun, (t"`y[t]`", self.y))
        return [Paragraph(t"{self.describe_method()} {parameter_text}"), table]

    def list_figures(self, trace: Trace) -> list[Figure]:
        once = (self.initial_s1, *trace.get_vector("s")[:-1])
        twice = (self.initial_s2, *trace.get_vector("d")[:-1])
        curves = (
            Curve("Smoothed", list_points(once, 0)),
            Curve("Doubly smoothed", list_points(twice, 0)),
        )
        return [plot_series(self, self.y, *curves)]


class WeightFromForecast(DoubleSmoothingForm):
    s1: Rational = declare_parameter("the latest smoothed value", symbol="s_n")
    s2: Rational = declare_parameter("the latest doubly smoothed value", symbol="d_n")
    forecast: Rational = declare_parameter("the forecast at the horizon", symbol="y_hat")
    horizon: int = declare_parameter(
        forecast_parts.HORIZON_DESCRIPTION, symbol="l", ge=1, le=MAX_HORIZON
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        difference = self.s1 - self.s2
        if difference * (self.forecast - self.s1 - difference) <= 0:
            raise InputError(
                "forecast, s1 and s2 imply no w between 0 and 1. The trend must be nonzero, "
                "with the sign of s1 - s2."
            )

    def list_steps(self) -> list[Step]:
        return [
            Step(LEVEL_PART, formulas.LEVEL),
            Step(TREND_PART, formulas.TREND_FROM_FORECAST),
            Step(exponential.WEIGHT_PART, formulas.WEIGHT),
        ]

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"The latest values are `s_n = {self.s1}` and `d_n = {self.s2}`. At the horizon "
            t"`l = {self.horizon}`, the forecast is {self.forecast}."
        )
        return [Paragraph(t"{self.describe_method()} {parameter_text}")]


def _sample_states(rng: Random) -> tuple[Rational, Rational, Rational, Rational]:
    """Two smoothed values, the smoothing parameter, and the trend that they imply."""
    weight = Rational(rng.choice((30, 40, 60, 70, 75, 80, 80, 90)), 100)
    multiple = rng.choice((-1, 1, 1, 1)) * rng.randint(2, 9)
    difference = Rational(multiple * weight.numerator, 10 if weight.numerator > 4 else 5)
    s1 = sample_level(rng) + sample_tenths(rng, 0, 9)
    return s1, s1 - difference, weight, difference * (1 - weight) / weight


def sample_smoothed(rng: Random, spec: VariantSpec) -> ParameterTable:
    s1, s2, weight, _ = _sample_states(rng)
    return {"s1": s1, "s2": s2, "w": weight, "horizon": rng.randint(2, 6)}


def sample_series(rng: Random, spec: VariantSpec) -> ParameterTable:
    weight, s1, difference = sample_tenths(rng, 6, 8), sample_level(rng), rng.randint(2, 6)
    y = [s1 + difference + 2 * time + rng.randint(-2, 4) for time in range(1, spec.size + 1)]
    return {
        "y": y,
        "initial_s1": s1,
        "initial_s2": s1 - difference,
        "w": weight,
        "horizon": rng.randint(2, 6),
    }


def sample_forecast(rng: Random, spec: VariantSpec) -> ParameterTable:
    (s1, s2, _, trend), horizon = _sample_states(rng), rng.randint(2, 6)
    return {"s1": s1, "s2": s2, "forecast": 2 * s1 - s2 + horizon * trend, "horizon": horizon}


_TARGETS = formulas.RATIO_INVERTED, formulas.SMOOTHED_AS_LEVEL
KIND = ProblemKind(
    name="double-smoothing",
    summary="Estimate a level and a trend by double exponential smoothing, and forecast with them.",
    reference="Frees 9.2",
    forms=(ForecastFromSmoothed, ForecastFromSeries, WeightFromForecast),
    scenarios=(
        Scenario("smoothed values", sample_smoothed, _TARGETS, NOT_HARD),
        Scenario(
            "series",
            sample_series,
            (*_TARGETS, exponential.WEIGHT_ON_NEW_VALUE),
            NOT_EASY,
            weight=2,
        ),
        Scenario("missing weight", sample_forecast, _TARGETS, NOT_EASY),
    ),
    sizes=((1,), (1, 2), (2, 3)),
    is_acceptable=has_clear_diagnoses,
)
