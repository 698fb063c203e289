"""Seasonal forecasts: a trend with indicator variables or sines, and the Holt-Winters method."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import HARD, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import COUNT
from srmdrill.core.sampling import sample_sign
from srmdrill.core.tolerance import EXACT
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import ZERO, Vector
from srmdrill.topics import r_output
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import holt_winters, seasons
from srmdrill.topics.time_series.shared.exponential_smoothing import WEIGHT_ON_NEW_VALUE
from srmdrill.topics.time_series.shared.forecast_parts import build_forecast_part
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    has_clear_diagnoses,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.series_form import MAX_SERIES_LENGTH

HORIZON_AS_TIME = define_misconception(
    "seasonal-horizon-as-time",
    "The horizon in place of the time",
    t"substituted the horizon `l` for the time `t`",
    t"Time is counted from the start of the data, so a forecast is for time `n + l`.",
    priority=1,
)
DEGREE_MODE = define_misconception(
    "seasonal-degree-mode",
    "An angle in radians read as degrees",
    "evaluated the sine and cosine with the calculator in degree mode",
    t"The angle is in radians: one cycle is `2*PI`.",
)
TIME = Formula(
    "t = n + l",
    title="Time",
    reason=(
        t"The model counts time from the first observation, so the horizon `l` is added to the "
        t"time of the last."
    ),
    misconceptions={HORIZON_AS_TIME: "l"},
)
TREND = Formula(
    "T = b_0 + b_1*t",
    title="Trend",
    reason="The fitted line continues beyond the data, and the seasonal terms are added to it.",
)
INDICATOR_FORECAST = Formula(
    "y_hat = T + S[j]",
    title="Forecast",
    caption="Forecast with seasonal indicators",
    reason=(
        t"Only the indicator of season `j` is 1, so only its coefficient `S[j]` is added. The "
        t"base season has `S_1 = 0`."
    ),
)
SINE_FORECAST = Formula(
    "y_hat = T + b_2*sin(2*PI*t/m) + b_3*cos(2*PI*t/m)",
    title="Forecast",
    caption="Forecast with a sine and a cosine",
    reason=(
        t"The sine and cosine repeat every `m` periods, so they give the seasonal effect at time "
        t"`t`."
    ),
    misconceptions={DEGREE_MODE: "T + b_2*sin((2*PI*t/m)*PI/180) + b_3*cos((2*PI*t/m)*PI/180)"},
)
_TIME_DESCRIPTION = "the time of the latest observation"


def _build_trend_part(form: seasons.SeasonalForm) -> Part:
    prompt = (
        t"Calculate the linear trend `b_0 + b_1*t`, with no seasonal term, "
        t"{form.format_periods(form.horizon)} ahead."
    )
    return Part("trend", prompt, t"`T`")


class IndicatorForecast(seasons.SeasonalEffectForm):
    coefficients: Vector = declare_parameter(
        "the intercept, the slope on time, and the effect of each season after the first",
        min_length=3,
        max_length=13,
    )
    n: int = declare_parameter(_TIME_DESCRIPTION, ge=1, le=MAX_SERIES_LENGTH)

    @property
    def season_count(self) -> int:
        return len(self.coefficients) - 1

    def build_variables(self) -> Variables:
        intercept, slope, *effects = self.coefficients
        return {**super().build_variables(), "b_0": intercept, "b_1": slope, "S": (ZERO, *effects)}

    def list_steps(self) -> list[Step]:
        return [
            Step(_build_trend_part(self), TIME, TREND),
            self.build_season_step(),
            Step(build_forecast_part(self, self.horizon), INDICATOR_FORECAST),
        ]

    def write_statement(self) -> list[Block]:
        noun, count = self.period_noun, self.season_count
        names = [r_output.INTERCEPT_NAME, "t", *[f"{noun}{j}" for j in range(2, count + 1)]]
        output = r_output.write_r_output(
            r_output.format_call("y", ["t", noun]),
            r_output.format_coefficients(names, self.coefficients),
        )
        return [
            Paragraph(
                t"{self.subject} is regressed on time `t` and on indicators for the "
                t"`m = {count}` {noun}s, with {noun} 1 as the base level. The intercept is "
                t"`b_0`, and the coefficient of time is `b_1`."
            ),
            output,
            Paragraph(
                t"The data run from `t = 1` to `t = n`, where `n = {self.n}`. The latest "
                t"observation is in {noun} {self.last_season}."
            ),
        ]


class SineForecast(seasons.SeasonalForm):
    coefficients: Vector = declare_parameter(
        "the intercept, and the coefficients of time, the sine and the cosine",
        min_length=4,
        max_length=4,
    )
    period: int = declare_parameter("the number of seasons in a cycle", ge=2, le=366)
    n: int = declare_parameter(_TIME_DESCRIPTION, ge=1, le=MAX_SERIES_LENGTH)

    @property
    def season_count(self) -> int:
        return self.period

    def build_variables(self) -> Variables:
        coefficients = {f"b_{index}": value for index, value in enumerate(self.coefficients)}
        return {**super().build_variables(), **coefficients}

    def list_steps(self) -> list[Step]:
        prompt = t"Determine the time `t` for a forecast {self.format_periods(self.horizon)} ahead."
        return [
            Step(Part("time", prompt, t"`t`", COUNT, tolerance=EXACT), TIME),
            Step(_build_trend_part(self), TREND),
            Step(build_forecast_part(self, self.horizon), SINE_FORECAST),
        ]

    def write_statement(self) -> list[Block]:
        b_0, b_1, b_2, b_3 = self.coefficients
        return [
            Paragraph(
                t"{self.subject} is observed for `n = {self.n}` {self.period_noun}s, starting "
                t"at `t = 1`. With a cycle of `m = {self.period}` {self.period_noun}s and "
                t"angles in radians, the fitted model is"
            ),
            Equations([t"`y_hat[t] = b_0 + b_1*t + b_2*sin(2*PI*t/m) + b_3*cos(2*PI*t/m)`"]),
            Paragraph(t"where `b_0 = {b_0}`, `b_1 = {b_1}`, `b_2 = {b_2}` and `b_3 = {b_3}`."),
        ]


def sample_indicators(rng: Random, spec: VariantSpec) -> ParameterTable:
    effects = [sample_sign(rng) * sample_tenths(rng, 20, 160) for _ in range(3)]
    count = rng.randint(14, 35)
    return {
        "coefficients": [sample_tenths(rng, 350, 600), sample_tenths(rng, 3, 12), *effects],
        "n": count,
        "last_season": (count - 1) % 4 + 1 if spec.level == "easy" else rng.randint(1, 4),
        "horizon": rng.randint(1, 2 + 2 * spec.size),
    }


def sample_sines(rng: Random, spec: VariantSpec) -> ParameterTable:
    period = 12 if spec.level == "hard" else rng.choice((4, 12))
    amplitudes = [sample_sign(rng) * sample_tenths(rng, 30, 120) for _ in range(2)]
    return {
        "coefficients": [rng.randint(35, 60), sample_tenths(rng, 2, 7), *amplitudes],
        "period": period,
        "n": rng.randint(24, 48),
        "horizon": rng.randint(2, 8),
    }


_SEASON_TARGETS = seasons.HORIZON_AS_SEASON, seasons.LATEST_SEASON
_UPDATE_TARGETS = holt_winters.NOT_DESEASONALIZED, WEIGHT_ON_NEW_VALUE
KIND = ProblemKind(
    name="seasonal",
    summary="Forecast a seasonal series from a regression on time, or by the Holt-Winters method.",
    reference="Frees 9.3",
    forms=(
        IndicatorForecast,
        SineForecast,
        holt_winters.HoltWintersForecast,
        holt_winters.HoltWintersUpdate,
    ),
    scenarios=(
        Scenario("indicators", sample_indicators, (HORIZON_AS_TIME, *_SEASON_TARGETS)),
        Scenario(
            "Holt-Winters states",
            holt_winters.sample_states,
            (holt_winters.SINGLE_TREND, *_SEASON_TARGETS),
            NOT_HARD,
        ),
        Scenario("sines", sample_sines, (HORIZON_AS_TIME, DEGREE_MODE), NOT_EASY),
        Scenario(
            "Holt-Winters update",
            partial(holt_winters.sample_update, horizons=(1, 2, 3)),
            _UPDATE_TARGETS,
            HARD,
            weight=2,
        ),
        # Only this horizon needs the updated seasonal effect.
        Scenario(
            "Holt-Winters full cycle",
            partial(holt_winters.sample_update, horizons=(4,)),
            _UPDATE_TARGETS,
            HARD,
        ),
    ),
    is_acceptable=has_clear_diagnoses,
)
