"""Out-of-sample comparison statistics: ME, MSE, MAE, MPE and MAPE."""

from functools import partial
from itertools import accumulate
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.response_types import get_vector_type
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Curve, Figure
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import error_statistics as statistics
from srmdrill.topics.time_series.shared.figures import list_points, plot_series
from srmdrill.topics.time_series.shared.model_comparison import (
    ModelComparison,
    has_clear_best_model,
    sample_models,
)
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    sample_level,
    sample_series,
    sample_tenths,
)
from srmdrill.topics.time_series.shared.series_form import FIND_DESCRIPTION, MAX_SERIES_LENGTH
from srmdrill.topics.time_series.shared.tables import build_series_table
from srmdrill.topics.time_series.shared.validation_form import ValidationForm

UPDATED_ORIGIN = define_misconception(
    "forecast-error-updated-origin",
    "Forecasting from the validation data",
    "forecast each value from the previous actual value",
    "All of these forecasts are made at time 0, so none can use a value from the validation "
    "period.",
)
WALK_FORECAST = Formula(
    "y_hat[t] = y_0 + times[t]*c_bar",
    title="Forecasts",
    reason=(
        "Every forecast is made at time 0, so each adds one more period of drift to the same value."
    ),
    notation={"times[t]": "t"},
    misconceptions={UPDATED_ORIGIN: "y[t - 1] + c_bar if t > 0"},
)


class SingleModelForm(ValidationForm):
    find: Literal["me", "mse", "mae", "mpe", "mape"] | None = declare_parameter(
        FIND_DESCRIPTION, default=None
    )

    @property
    def uses_percentages(self) -> bool:
        return self.find in (None, "mpe", "mape")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.uses_percentages and not all(self.y):
            raise InputError(
                "y has a zero, so mape and mpe are undefined. Give find=mse for the other "
                "statistics."
            )

    def list_result_names(self) -> tuple[str, ...]:
        return ("me", "mse", "mae", "mape") if all(self.y) else ("me", "mse", "mae")

    def list_steps(self) -> list[Step]:
        errors = Part(
            "errors",
            "Calculate the forecast errors, in time order.",
            "the errors",
            get_vector_type(len(self.y)),
        )
        steps = [Step(errors, self.record_errors)]
        for name, statistic in statistics.STATISTICS.items():
            prompt = f"Calculate the {statistic.description}."
            label = typeset_expression(name.upper())
            part = Part(name, prompt, t"{label}", statistic.response_type)
            steps.append(Step(part, statistic.formula, requires=("errors",)))
        return steps

    def record_errors(self, trace: Trace) -> None:
        trace.apply_elementwise(statistics.ERROR, len(self.y), "errors")

    def list_figures(self, trace: Trace) -> list[Figure]:
        return [
            plot_series(self, self.y, Curve("Forecast", list_points(trace.get_vector("y_hat"))))
        ]


class ErrorsFromForecasts(SingleModelForm):
    forecasts: Vector = declare_parameter(
        "the forecast of each value", symbol="y_hat", max_length=MAX_SERIES_LENGTH
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("forecasts", self.forecasts, len(self.y))

    def write_statement(self) -> list[Block]:
        rows = (t"Actual `y[t]`", self.y), (t"Forecast `y_hat[t]`", self.forecasts)
        return [
            Paragraph(
                t"A model for {self.setting.response} is checked on a validation sample of "
                t"size `n = {len(self.y)}`, which was not used to fit it:"
            ),
            build_series_table(self.period_noun, *rows),
            self.write_definitions(self.uses_percentages),
        ]


class ErrorsFromRandomWalk(SingleModelForm):
    y_last: Rational = declare_parameter(
        "the last value that was used to fit the model", symbol="y_0"
    )
    drift: Rational = declare_parameter("the estimated drift", symbol="c_bar")

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "times": tuple(range(1, len(self.y) + 1))}

    def list_steps(self) -> list[Step]:
        prompt = "Calculate the forecasts for the validation sample, in time order."
        part = Part("forecasts", prompt, "the forecasts", get_vector_type(len(self.y)))
        return [Step(part, self.record_forecasts), *super().list_steps()]

    def record_forecasts(self, trace: Trace) -> None:
        trace.apply_elementwise(WALK_FORECAST, len(self.y), "forecasts")

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"A random walk with drift is fitted to {self.setting.response} up to time 0. "
                t"The estimated drift is `c_bar = {self.drift}`, and the last value is "
                t"`y_0 = {self.y_last}`. The forecasts, all made at time 0, are checked on a "
                t"validation sample of size `n = {len(self.y)}`:"
            ),
            build_series_table(self.period_noun, (t"Actual `y[t]`", self.y)),
            self.write_definitions(self.uses_percentages),
        ]


def _sample_forecasts(rng: Random, y: list[int]) -> list[int]:
    """A line near `y`, as a model with a trend would give."""
    start, slope = y[0] + rng.randint(-6, 4), rng.randint(1, 4)
    return [start + slope * time for time in range(len(y))]


def sample_forecasts(rng: Random, spec: VariantSpec, finds: tuple[str, ...]) -> ParameterTable:
    y = sample_series(rng, spec.size, 8, 2)
    return {"y": y, "forecasts": _sample_forecasts(rng, y), "find": rng.choice(finds)}


def sample_random_walk(rng: Random, spec: VariantSpec, finds: tuple[str, ...]) -> ParameterTable:
    y_last, drift = sample_level(rng), sample_tenths(rng, 8, 30)
    y = list(accumulate([rng.randint(-4, 8) for _ in range(4)], initial=y_last))[1:]
    return {"y": y, "y_last": y_last, "drift": drift, "find": rng.choice(finds)}


_PERCENT_TARGETS = (statistics.PERCENT_OF_FORECAST,)
KIND = ProblemKind(
    name="forecast-error",
    summary="Compare forecasts with a validation sample by ME, MSE, MAE, MPE and MAPE.",
    reference="Frees 7.6",
    forms=(ErrorsFromForecasts, ErrorsFromRandomWalk, ModelComparison),
    scenarios=(
        Scenario(
            "mean error",
            partial(sample_forecasts, finds=("me",)),
            (statistics.REVERSED_SIGN,),
            EASY,
        ),
        Scenario(
            "size of errors",
            partial(sample_forecasts, finds=("mse", "mae")),
            (statistics.CANCELED_ERRORS,),
            EASY,
            weight=2,
        ),
        Scenario(
            "percentage errors",
            partial(sample_forecasts, finds=("mpe", "mape", "mape")),
            _PERCENT_TARGETS,
            MEDIUM,
            weight=2,
        ),
        Scenario(
            "random walk",
            partial(sample_random_walk, finds=("me", "mse", "mae")),
            (UPDATED_ORIGIN,),
            MEDIUM,
        ),
        Scenario(
            "random walk percentages",
            partial(sample_random_walk, finds=("mpe", "mape")),
            (*_PERCENT_TARGETS, UPDATED_ORIGIN),
            HARD,
            weight=2,
        ),
        Scenario(
            "best model",
            sample_models,
            (statistics.CANCELED_ERRORS,),
            NOT_EASY,
            is_acceptable=has_clear_best_model,
        ),
    ),
    sizes=((4, 5), (4, 5), (4,)),
)
