"""Forecasts of an AR(1) model by the chain rule, with their standard errors and intervals."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Notation
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.sampling import sample_sign
from srmdrill.core.statistical_tables import write_t_table
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure, HorizontalLine, Scatter
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.numeric.tables import look_up_t_quantile
from srmdrill.topics import r_output
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import ar1_forecast_formulas as formulas
from srmdrill.topics.time_series.shared import figures, forecast_parts
from srmdrill.topics.time_series.shared.autoregression import (
    INTERCEPT_AS_MEAN,
    INTERCEPT_PART,
    MODEL_EQUATION,
    SLOPE_PART,
)
from srmdrill.topics.time_series.shared.recursion import apply_recursion, build_initial_vector
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    sample_level,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.series_form import (
    FIND_DESCRIPTION,
    MAX_HORIZON,
    MAX_SERIES_LENGTH,
    SeriesForm,
)


class ForecastForm(SeriesForm):
    y_last: Rational = declare_parameter("the latest value", symbol="y_n")
    horizon: int = declare_parameter(
        forecast_parts.HORIZON_DESCRIPTION, symbol="l", ge=1, le=MAX_HORIZON
    )
    n: int = declare_parameter(
        "the time of the latest value", default=0, ge=0, le=MAX_SERIES_LENGTH
    )

    def build_variables(self) -> Variables:
        return {
            **super().build_variables(),
            "f": build_initial_vector(self.y_last, self.n, self.horizon),
            "p": tuple(range(0, 2 * self.horizon, 2)),
            "M": 2,
        }

    def get_notation(self) -> Notation:
        forecasts = {f"f_{step}": f"y_hat_{self.n + step}" for step in (1, 2)}
        return frozendict(
            forecasts, y_hat=f"y_hat_{self.n + self.horizon}", y_n=f"y_{self.n}", M="2"
        )

    def build_forecast_step(self, first_index: int) -> Step:
        def record_forecast(trace: Trace) -> None:
            forecasts = apply_recursion(trace, formulas.CHAIN_RULE, indices, "forecast")
            trace.set_variables(y_hat=forecasts[-1])

        indices = range(first_index, self.n + self.horizon)
        part = forecast_parts.build_forecast_part(self, self.horizon, t"`y_hat[{indices[-1]}]`")
        return Step(part, record_forecast)

    def describe_origin(self) -> Text:
        return (
            t"The latest value is `y[{self.n - 1}] = {self.y_last}`, and the forecast horizon is "
            t"`l = {self.horizon}`."
        )


class ForecastFromEstimates(ForecastForm):
    b0: Rational = declare_parameter("the estimated intercept", symbol="b_0")
    b1: Rational = declare_parameter("the estimated slope", symbol="b_1")
    s: Rational = declare_parameter("the estimated standard deviation of the errors", ge=0)
    find: Literal["forecast", "se", "interval"] | None = declare_parameter(
        FIND_DESCRIPTION, default=None
    )

    def list_result_names(self) -> tuple[str, ...]:
        return "forecast", "se"

    def list_steps(self) -> list[Step]:
        steps = [self.build_forecast_step(self.n)]
        if self.find == "forecast" and self.horizon > 1:
            part = forecast_parts.build_forecast_part(self, 1, t"`y_hat[{self.n}]`")
            first_step = Step(part._replace(name="next_forecast"), self.record_next_forecast)
            steps = [first_step, self.build_forecast_step(self.n + 1)]
        return [
            *steps,
            Step(
                forecast_parts.build_se_part(self, self.horizon), formulas.FORECAST_SE, requires=()
            ),
            Step(forecast_parts.build_interval_part(self, self.horizon), self.record_interval),
        ]

    def record_next_forecast(self, trace: Trace) -> None:
        trace.apply_formula(formulas.CHAIN_RULE, "next_forecast", t=self.n)

    def record_interval(self, trace: Trace) -> None:
        forecast_parts.record_interval(trace)

    def write_statement(self) -> list[Block]:
        model = (
            t"{self.subject} follows the AR(1) model {MODEL_EQUATION}. The estimated coefficients "
            t"are `b_0 = {self.b0}` and `b_1 = {self.b1}`, and the estimated standard deviation "
            t"of the errors is `s = {self.s}`."
        )
        closing = join_prose([self.describe_origin(), forecast_parts.describe_conventions(self)])
        return [Paragraph(model), Paragraph(closing)]

    def list_figures(self, trace: Trace) -> list[Figure]:
        if abs(self.b1) >= 1:
            return []
        layers = (
            Scatter("Latest value", figures.list_points([self.y_last], self.n)),
            Scatter(
                "Forecasts", figures.list_points(trace.get_vector("f")[self.n : -1], self.n + 1)
            ),
            HorizontalLine("Mean of the process", float(self.b0 / (1 - self.b1))),
        )
        description = "The forecasts approach the mean of the process."
        return [figures.plot_layers(self, "AR(1) forecasts", description, *layers)]


class IntervalFromOutput(ForecastFromEstimates):
    df: int = declare_parameter("the residual degrees of freedom", ge=2, le=120)

    def list_result_names(self) -> tuple[str, ...]:
        return ("interval",)

    def get_notation(self) -> Notation:
        return super().get_notation() | {"M": "c"}

    def record_interval(self, trace: Trace) -> None:
        critical_value = look_up_t_quantile(Rational(39, 40), self.df)
        trace.explain(
            t"A 95% interval leaves 0.025 in each tail, so with {self.df} degrees of freedom "
            t"the table gives `c = {critical_value}`."
        )
        trace.set_variables(M=critical_value)
        super().record_interval(trace)

    def write_statement(self) -> list[Block]:
        output = r_output.write_r_output(
            r_output.format_call("y", ["lag1"]),
            r_output.format_coefficients([r_output.INTERCEPT_NAME, "lag1"], [self.b0, self.b1]),
            r_output.format_residual_error(self.s, self.df),
        )
        multiplier = "the t critical value on the residual degrees of freedom"
        conventions = forecast_parts.describe_conventions(self, multiplier)
        return [
            Paragraph(
                t"An AR(1) model is fitted by regressing {self.setting.response} (y) on its "
                t"value in the previous {self.period_noun} (lag1):"
            ),
            output,
            Paragraph(join_prose([self.describe_origin(), conventions])),
            *(write_t_table(range(self.df - 1, self.df + 2)) if self.asks_part("interval") else ()),
        ]


class ForecastFromForecasts(ForecastForm):
    forecasts: Vector = declare_parameter(
        "the forecasts one and two periods ahead", min_length=2, max_length=2
    )
    horizon: int = declare_parameter(
        forecast_parts.HORIZON_DESCRIPTION, symbol="l", ge=3, le=MAX_HORIZON
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        first, second = self.forecasts
        if abs(second - first) >= abs(first - self.y_last):
            raise InputError(
                "forecasts and y_last imply no slope between -1 and 1. The second change "
                "must be smaller than the first in absolute value."
            )

    def build_variables(self) -> Variables:
        first, second = self.forecasts
        initial_vector = build_initial_vector(second, self.n + 2, self.horizon)
        return {**super().build_variables(), "f_1": first, "f_2": second, "f": initial_vector}

    def list_steps(self) -> list[Step]:
        return [
            Step(SLOPE_PART, formulas.SLOPE),
            Step(INTERCEPT_PART, formulas.INTERCEPT),
            self.build_forecast_step(self.n + 2),
        ]

    def write_statement(self) -> list[Block]:
        first, second = self.forecasts
        return [
            Paragraph(
                t"{self.subject} follows the AR(1) model {MODEL_EQUATION}, whose estimated "
                t"coefficients `b_0` and `b_1` are not shown."
            ),
            Paragraph(
                t"{self.describe_origin()} The first two forecasts are "
                t"`y_hat[{self.n}] = {first}` and `y_hat[{self.n + 1}] = {second}`."
            ),
        ]


def _sample_process(rng: Random) -> tuple[int, Rational, int]:
    """The mean, the slope and the latest value."""
    mean, slope = sample_level(rng), Rational(rng.choice((-7, -6, 5, 6, 7, 7, 8, 8, 9)), 10)
    return mean, slope, mean + sample_sign(rng) * rng.randint(5, 12)


def sample_estimates(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    mean, slope, y_last = _sample_process(rng)
    estimates: ParameterTable = {
        "b0": mean * (1 - slope),
        "b1": slope,
        "s": sample_tenths(rng, 30, 65),
    }
    origin: ParameterTable = {"y_last": y_last, "n": rng.randint(20, 32), "horizon": spec.size}
    return {**estimates, **origin, "find": find}


def sample_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    df = rng.randint(12, 29)
    return {**sample_estimates(rng, spec, "interval"), "df": df, "n": df + 3}


def sample_forecasts(rng: Random, spec: VariantSpec) -> ParameterTable:
    mean, slope, y_last = _sample_process(rng)
    forecasts = [mean + slope**step * (y_last - mean) for step in (1, 2)]
    return {
        "y_last": y_last,
        "forecasts": forecasts,
        "n": rng.randint(20, 60),
        "horizon": spec.size + 1,
    }


_FORECAST_TARGETS = formulas.ONE_STEP_ONLY, INTERCEPT_AS_MEAN
_SE_TARGETS = formulas.RANDOM_WALK_SE, formulas.EXTRA_TERM, formulas.UNSQUARED_WEIGHTS
_INTERVAL_TARGETS = formulas.RANDOM_WALK_SE, formulas.ONE_STEP_ONLY
KIND = ProblemKind(
    name="ar1-forecast",
    summary="Forecast an AR(1) model by the chain rule, with a standard error or an interval.",
    reference="Frees 8.4",
    forms=(ForecastFromEstimates, IntervalFromOutput, ForecastFromForecasts),
    scenarios=(
        Scenario(
            "forecast", partial(sample_estimates, find="forecast"), _FORECAST_TARGETS, NOT_HARD
        ),
        Scenario("se", partial(sample_estimates, find="se"), _SE_TARGETS, EASY),
        Scenario(
            "interval",
            partial(sample_estimates, find="interval"),
            _INTERVAL_TARGETS,
            MEDIUM,
            weight=2,
        ),
        Scenario("from forecasts", sample_forecasts, _FORECAST_TARGETS, NOT_EASY),
        Scenario("R output", sample_output, _INTERVAL_TARGETS, HARD, weight=2),
    ),
    sizes=((2, 3), (2, 3), (3, 4)),
)
