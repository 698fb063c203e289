"""Estimates of an AR(1) model from the lag 1 autocorrelation, and the variance of its errors."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Notation
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE, NumberType, VectorType, list_number_labels
from srmdrill.core.sampling import SampleRejectedError, reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import ZERO, Rational, Vector, has_decimal_places, round_to_places
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import ar1_fit_formulas as formulas
from srmdrill.topics.time_series.shared import serial_correlation as serial
from srmdrill.topics.time_series.shared.autoregression import (
    INTERCEPT_PART,
    MODEL_EQUATION,
    SLOPE_PART,
)
from srmdrill.topics.time_series.shared.forecast_parts import build_forecast_part
from srmdrill.topics.time_series.shared.recursion import apply_recursion
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    has_clear_diagnoses,
    sample_deviations,
    sample_level,
)
from srmdrill.topics.time_series.shared.series_form import (
    FIND_DESCRIPTION,
    MAX_SERIES_LENGTH,
    SeriesForm,
)
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table

BOUNDED_SLOPE_PART = SLOPE_PART._replace(response_type=NumberType(bounds=(-1, 1)))
VARIANCE_PART = Part(
    "variance", t"Calculate the estimated error variance `s^2`.", t"`s^2`", NONNEGATIVE
)
_METHOD = (
    t"Use the approximation to conditional least squares in which `b_1` is the lag 1 sample "
    t"autocorrelation and the fitted model has the mean `y_bar`."
)
_VARIANCE_METHOD = (
    "The error variance is estimated by the residuals’ sum of squared deviations from their "
    "mean, divided by the number of residuals less the number of estimated coefficients."
)


class FitForm(SeriesForm):
    def get_notation(self) -> Notation:
        return frozendict({"C_k": "C_1", "d[t - k]": "d[t - 1]"})

    def describe_model(self, count: int) -> Text:
        return (
            t"The AR(1) model {MODEL_EQUATION} is fitted to {self.setting.response} for "
            t"`n = {count}` {self.setting.observations}"
        )


class ResidualForm(FitForm):
    y: Vector = declare_parameter(
        "the series, oldest first", min_length=4, max_length=MAX_SERIES_LENGTH
    )

    def build_variables(self) -> Variables:
        count = len(self.y)
        return {**super().build_variables(), "n": count, "k": 1, "times": tuple(range(1, count))}

    def list_steps(self) -> list[Step]:
        count = len(self.y)
        prompt = t"Calculate the residuals for {self.setting.observations} 2 to {count}."
        residuals = Part(
            "residuals", prompt, "the residuals", VectorType(list_number_labels(count)[1:])
        )
        return [
            Step(residuals, self.record_residuals),
            Step(VARIANCE_PART, formulas.RESIDUAL_MEAN, formulas.VARIANCE),
        ]

    def record_residuals(self, trace: Trace) -> None:
        residuals = apply_recursion(trace, formulas.RESIDUAL, range(1, len(self.y)), shown_count=1)
        if trace.is_recording:
            table = build_iteration_table(
                (t"`t`", range(2, len(self.y) + 1)),
                (t"`y[t]`", self.y[1:]),
                (
                    t"`b_0 + b_1*y[t - 1]`",
                    [y - e for y, e in zip(self.y[1:], residuals, strict=True)],
                ),
                (t"`e[t]`", residuals),
            )
            trace.add_block(table)
        trace.set_variables(e=(ZERO, *trace.record_part("residuals", residuals)))

    def write_series(self, method: Text) -> list[Block]:
        return [
            Paragraph(t"{self.describe_model(len(self.y))}:"),
            build_series_table(self.period_noun, (t"`y[t]`", self.y)),
            Paragraph(join_prose([method, _VARIANCE_METHOD * self.asks_part("variance")])),
        ]


class FitFromSeries(ResidualForm):
    y: Vector = declare_parameter(
        "the series, oldest first", min_length=2, max_length=MAX_SERIES_LENGTH
    )
    find: Literal["b1", "b0", "variance"] | None = declare_parameter(FIND_DESCRIPTION, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        serial.require_variation(self.y)
        if len(self.y) < 4 and self.find not in ("b1", "b0"):
            raise InputError(
                f"y has {len(self.y)} values, but the variance needs 4. Or give find=b0."
            )

    def list_result_names(self) -> tuple[str, ...]:
        return ("variance",) if len(self.y) >= 4 else ("b0",)

    def list_steps(self) -> list[Step]:
        sums = serial.tabulate_deviations, serial.CROSS_PRODUCTS, serial.SUM_OF_SQUARES
        slope_steps = [
            Step(serial.MEAN_PART, serial.MEAN),
            Step(BOUNDED_SLOPE_PART, *sums, self.record_slope),
        ]
        if self.find == "variance":
            slope_steps = [Step(BOUNDED_SLOPE_PART, serial.MEAN, *sums, self.record_slope)]
        return [*slope_steps, Step(INTERCEPT_PART, self.record_intercept), *super().list_steps()]

    def record_slope(self, trace: Trace) -> None:
        if trace.has_misconception(formulas.LEAST_SQUARES):
            sums = serial.compute_lagged_sums(self.y, 1)
            trace.set_variables(C_k=sums.products, S=sums.earlier_squares)
        trace.apply_formula(formulas.SLOPE, "b1")

    def record_intercept(self, trace: Trace) -> None:
        if trace.has_misconception(formulas.LEAST_SQUARES):
            sums = serial.compute_lagged_sums(self.y, 1)
            intercept = sums.later_mean - trace.get_number("b_1") * sums.earlier_mean
            trace.set_variables(b_0=trace.record_part("b0", intercept))
        else:
            trace.apply_formula(formulas.INTERCEPT, "b0")

    def write_statement(self) -> list[Block]:
        return self.write_series(_METHOD)

    def list_figures(self, trace: Trace) -> list[Figure]:
        return serial.plot_with_correlogram(self, self.y, 4)


class VarianceFromCoefficients(ResidualForm):
    b0: Rational = declare_parameter("the estimated intercept", symbol="b_0")
    b1: Rational = declare_parameter("the estimated slope", symbol="b_1")

    def write_statement(self) -> list[Block]:
        return self.write_series(t"Use the coefficients `b_0 = {self.b0}` and `b_1 = {self.b1}`.")


class FitFromSums(FitForm):
    n: int = declare_parameter("the number of observations", ge=2)
    mean: Rational = declare_parameter("the sample mean", symbol="y_bar")
    cross_products: Rational = declare_parameter(
        "the sum of lag 1 products of deviations", symbol="C_k"
    )
    sum_of_squares: Rational = declare_parameter("the sum of squared deviations", symbol="S", gt=0)
    y_last: Rational = declare_parameter("the latest value", symbol="y_n")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if abs(self.cross_products) >= self.sum_of_squares:
            raise InputError("cross_products must be less than sum_of_squares in absolute value.")

    def list_steps(self) -> list[Step]:
        forecast = build_forecast_part(self, 1, t"`y_hat[n + 1]`")
        return [
            Step(BOUNDED_SLOPE_PART, formulas.SLOPE),
            Step(INTERCEPT_PART, formulas.INTERCEPT),
            Step(forecast, formulas.FORECAST),
        ]

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.describe_model(self.n)}. The mean is `y_bar = {self.mean}`, and the "
                t"latest value is `y_n = {self.y_last}`. You are given:"
            ),
            serial.write_sums(self.sum_of_squares, self.cross_products, 1),
            Paragraph(_METHOD),
        ]


def sample_series(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    """For the variance, the slope has two decimal places, so that the residuals are short."""
    level, count = sample_level(rng), spec.size
    for _ in range(100):
        deviations = sample_deviations(rng, count, 6, 0.9)
        (slope,) = serial.compute_autocorrelations(deviations, 1)
        if 5 * abs(slope) >= 1 and (find != "variance" or has_decimal_places(slope, 2)):
            return {"y": [level + deviation for deviation in deviations], "find": find}
    raise SampleRejectedError


def sample_coefficients(rng: Random, spec: VariantSpec) -> ParameterTable:
    level, deviations = sample_level(rng), sample_deviations(rng, spec.size, 7, 0.9)
    slope = round_to_places(serial.compute_autocorrelations(deviations, 1)[0], 1)
    reject_unless(slope)
    return {"y": [level + d for d in deviations], "b0": level * (1 - slope), "b1": slope}


def sample_sums(rng: Random, spec: VariantSpec) -> ParameterTable:
    count, mean = rng.randrange(20, 64, 4), sample_level(rng)
    squares = 20 * (count * rng.randint(25, 60) // 20)
    return {
        "n": count,
        "mean": mean,
        "cross_products": squares * rng.choice((-8, -6, *range(5, 17))) // 20,
        "sum_of_squares": squares,
        "y_last": mean + sample_sign(rng) * rng.randint(4, 11),
    }


_SLOPE_TARGETS = formulas.LEAST_SQUARES, serial.SHORT_DENOMINATOR
_VARIANCE_TARGETS = formulas.DIVISOR_TOO_LARGE, formulas.UNCENTERED_RESIDUALS
KIND = ProblemKind(
    name="ar1-fit",
    summary="Estimate the coefficients and the error variance of an AR(1) model.",
    reference="Frees 8.3",
    forms=(FitFromSeries, VarianceFromCoefficients, FitFromSums),
    scenarios=(
        Scenario("slope", partial(sample_series, find="b1"), _SLOPE_TARGETS, EASY),
        Scenario("sums", sample_sums, (formulas.MEAN_AS_INTERCEPT,), NOT_HARD),
        Scenario(
            "intercept",
            partial(sample_series, find="b0"),
            (*_SLOPE_TARGETS, formulas.MEAN_AS_INTERCEPT),
            MEDIUM,
        ),
        Scenario("given coefficients", sample_coefficients, _VARIANCE_TARGETS, NOT_EASY),
        Scenario(
            "variance",
            partial(sample_series, find="variance"),
            (*_VARIANCE_TARGETS, formulas.LEAST_SQUARES),
            HARD,
            weight=2,
        ),
    ),
    sizes=((5,), (5, 6), (5, 6)),
    is_acceptable=has_clear_diagnoses,
)
