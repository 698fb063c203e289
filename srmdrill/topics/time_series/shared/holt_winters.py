"""Forecasts from the states of the additive Holt-Winters method, before or after an update."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.equations import build_general_rule
from srmdrill.core.formula import NO_NOTATION, Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph, Table
from srmdrill.document.prose import Text
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared.exponential_smoothing import WEIGHT_ON_NEW_VALUE
from srmdrill.topics.time_series.shared.forecast_parts import build_forecast_part
from srmdrill.topics.time_series.shared.sampling import (
    sample_deviations,
    sample_level,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.seasons import SeasonalEffectForm

SINGLE_TREND = define_misconception(
    "holt-winters-trend-once",
    "Adding the trend only once",
    "added only one period of trend",
    "The trend is a change per period, so it is multiplied by the horizon.",
)
NOT_DESEASONALIZED = define_misconception(
    "holt-winters-not-deseasonalized",
    "Updating the level with the raw observation",
    "updated the level without removing the seasonal effect",
    "The level is free of seasonality, so subtract the season’s effect from the observation.",
)
LEVEL_UPDATE = Formula(
    "a = (1 - w_1)*(y_n - S_old) + w_1*(a_old + b_old)",
    title="Level",
    caption="Holt-Winters level",
    reason=(
        "The observation less its seasonal effect is one estimate of the level, and the old "
        "level plus one period of trend is another."
    ),
    misconceptions={
        NOT_DESEASONALIZED: "(1 - w_1)*y_n + w_1*(a_old + b_old)",
        WEIGHT_ON_NEW_VALUE: "w_1*(y_n - S_old) + (1 - w_1)*(a_old + b_old)",
    },
)
TREND_UPDATE = Formula(
    "b = (1 - w_2)*(a - a_old) + w_2*b_old",
    title="Trend",
    caption="Holt-Winters trend",
    reason="The change in the level is the new evidence about the trend.",
    misconceptions={WEIGHT_ON_NEW_VALUE: "w_2*(a - a_old) + (1 - w_2)*b_old"},
)
EFFECT_UPDATE = Formula(
    "S_new = (1 - w_3)*(y_n - a) + w_3*S_old",
    title="Seasonal effect",
    caption="Holt-Winters seasonal effect",
    reason=(
        "The forecast falls in the season that was just observed, so it needs that season’s "
        "updated effect."
    ),
    misconceptions={WEIGHT_ON_NEW_VALUE: "w_3*(y_n - a) + (1 - w_3)*S_old"},
)
FORECAST = Formula(
    "y_hat = a + b*l + S[j]",
    title="Forecast",
    caption="Holt-Winters forecast",
    reason=(
        t"The level is current, so it needs only `l` periods of trend, and then the latest effect "
        t"for the season that is being forecast."
    ),
    misconceptions={SINGLE_TREND: "a + b + S[j] if l > 1"},
)


class HoltWintersForecast(SeasonalEffectForm):
    level: Rational = declare_parameter("the estimated level", symbol="a")
    trend: Rational = declare_parameter("the estimated trend per period", symbol="b")
    effects: Vector = declare_parameter(
        "the estimated effect of each season, from season 1", symbol="S", min_length=2
    )

    @property
    def season_count(self) -> int:
        return len(self.effects)

    def list_steps(self) -> list[Step]:
        return [self.build_season_step(), Step(build_forecast_part(self, self.horizon), FORECAST)]

    def write_states(self, states: Text) -> list[Block]:
        noun, count = self.period_noun, self.season_count
        method = (
            t"{self.subject} is forecast by the additive Holt-Winters method, with `m = {count}` "
            t"{noun}s in a cycle."
        )
        return [
            Paragraph(t"{method} {states}, and the seasonal effects are:"),
            Table([t"{noun.capitalize()} `j`", *range(1, count + 1)], [[t"`S[j]`", *self.effects]]),
        ]

    def write_statement(self) -> list[Block]:
        noun = self.period_noun
        states = (
            t"After the latest observation, in {noun} {self.last_season}, the level is "
            t"`a = {self.level}`, the trend is `b = {self.trend}` per {noun}"
        )
        return self.write_states(states)


class HoltWintersUpdate(HoltWintersForecast):
    y_last: Rational = declare_parameter("the observation that updates the states", symbol="y_n")
    weights: Vector = declare_parameter(
        "the weights on the past for the level, the trend and the seasonal effect",
        ge=0,
        le=1,
        min_length=3,
        max_length=3,
    )

    def build_variables(self) -> Variables:
        return {
            **super().build_variables(),
            **dict(zip(("w_1", "w_2", "w_3"), self.weights, strict=True)),
            "a_old": self.level,
            "b_old": self.trend,
            "S_old": self.effects[self.last_season - 1],
        }

    def list_steps(self) -> list[Step]:
        return [
            Step(Part("level", "Calculate the updated level.", t"`a`"), LEVEL_UPDATE),
            Step(Part("trend", "Calculate the updated trend.", t"`b`"), TREND_UPDATE),
            self.build_season_step(),
            Step(build_forecast_part(self, self.horizon), self.update_effect, FORECAST),
        ]

    def update_effect(self, trace: Trace) -> None:
        if trace.variables["j"] == self.last_season - 1:
            effects = list(self.effects)
            effects[self.last_season - 1] = trace.apply_formula(EFFECT_UPDATE)
            trace.set_variables(S=tuple(effects))

    def write_statement(self) -> list[Block]:
        noun, (w_1, w_2, w_3) = self.period_noun, self.weights
        states = (
            t"The level is `a_old = {self.level}`, the trend is `b_old = {self.trend}` per {noun}"
        )
        updates = LEVEL_UPDATE, TREND_UPDATE, EFFECT_UPDATE
        return [
            *self.write_states(states),
            Paragraph(
                t"The next observation is `y_n = {self.y_last}`, in {noun} "
                t"{self.last_season}. With `S_old` as the effect of that {noun}, the "
                t"updates are"
            ),
            Equations([build_general_rule(formula, NO_NOTATION) for formula in updates]),
            Paragraph(
                t"where `w_1 = {w_1}`, `w_2 = {w_2}` and `w_3 = {w_3}`. The forecast is made "
                t"after this update."
            ),
        ]


def sample_states(rng: Random, spec: VariantSpec) -> ParameterTable:
    return {
        "level": sample_level(rng) + sample_tenths(rng, 0, 9),
        "trend": sample_tenths(rng, 4, 18),
        "effects": sample_deviations(rng, 4, 14),
        "last_season": rng.randint(1, 4),
        "horizon": rng.randint(2, 3 + spec.size),
    }


def sample_update(rng: Random, spec: VariantSpec, horizons: tuple[int, ...]) -> ParameterTable:
    level, effects, season = sample_level(rng), sample_deviations(rng, 4, 14), rng.randint(1, 4)
    return {
        "level": level,
        "trend": sample_tenths(rng, 5, 20),
        "effects": effects,
        "last_season": season,
        "y_last": level + 1 + effects[season - 1] + sample_sign(rng) * rng.randint(3, 7),
        "weights": [sample_tenths(rng, 6, 9) for _ in range(3)],
        "horizon": rng.choice(horizons),
    }
