"""The mean, variance and autocorrelations of a stationary AR(1) process."""

from collections.abc import Hashable
from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE, NumberType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Real, round_to_places
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import ar1_moment_formulas as formulas
from srmdrill.topics.time_series.shared.autoregression import INTERCEPT_AS_MEAN, MODEL_EQUATION
from srmdrill.topics.time_series.shared.figures import plot_autocorrelations
from srmdrill.topics.time_series.shared.sampling import NOT_EASY, NOT_HARD, sample_level
from srmdrill.topics.time_series.shared.series_form import FIND_DESCRIPTION, MAX_HORIZON, SeriesForm

_CORRELATION = NumberType(bounds=(-1, 1))
SLOPE_PART = Part("b1", t"Determine the slope `beta_1`.", t"`beta_1`", _CORRELATION)
MEAN_PART = Part("mean", "Calculate the mean of the process.", t"`mu`")
VARIANCE_PART = Part(
    "variance", "Calculate the variance of the process.", t"`Var(y[t])`", NONNEGATIVE
)


def _describe_process(form: SeriesForm) -> Text:
    return (
        t"{form.subject} follows the stationary AR(1) process {MODEL_EQUATION}, where the errors "
        t"are white noise with mean 0 and variance `sigma^2`."
    )


def _plot_process(slope: Real) -> Figure:
    return plot_autocorrelations("Autocorrelations of the process", [slope**k for k in range(1, 7)])


class MomentsFromCoefficients(SeriesForm):
    b0: Rational = declare_parameter("the intercept", symbol="beta_0")
    b1: Rational = declare_parameter(
        "the slope of a stationary process", symbol="beta_1", gt=-1, lt=1
    )
    noise_variance: Rational = declare_parameter("the variance of the errors", symbol="v", gt=0)
    lag: int = declare_parameter("the lag", symbol="k", ge=0, le=MAX_HORIZON)
    find: Literal["mean", "variance", "autocorrelation", "autocovariance"] | None = (
        declare_parameter(FIND_DESCRIPTION, default=None)
    )

    def list_result_names(self) -> tuple[str, ...]:
        return "mean", "variance", "autocorrelation"

    def list_steps(self) -> list[Step]:
        lag = t"at lag `k = {self.lag}`"
        correlation = Part(
            "autocorrelation", t"Calculate the autocorrelation {lag}.", t"`rho_k`", _CORRELATION
        )
        covariance = Part(
            "autocovariance", t"Calculate the autocovariance {lag}.", t"`Cov(y[t], y[t - k])`"
        )
        return [
            Step(MEAN_PART, formulas.MEAN),
            Step(VARIANCE_PART, formulas.VARIANCE, requires=()),
            Step(correlation, formulas.AUTOCORRELATION, requires=()),
            Step(covariance, formulas.AUTOCOVARIANCE, requires=("variance", "autocorrelation")),
        ]

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"You are given `beta_0 = {self.b0}`, `beta_1 = {self.b1}` and "
            t"`sigma^2 = {self.noise_variance}`."
        )
        return [Paragraph(t"{_describe_process(self)} {parameter_text}")]

    def list_figures(self, trace: Trace) -> list[Figure]:
        return [_plot_process(self.b1)]

    def get_identity(self) -> Hashable:
        """Only the parameters that the asked parts use distinguish two problems."""
        asks_mean, asks_variance = self.asks_part("mean"), self.asks_part("variance")
        lag = self.lag * self.asks_part("autocorrelation")
        return self.b1, self.b0 * asks_mean, self.noise_variance * asks_variance, lag


class CoefficientsFromMoments(SeriesForm):
    mean: Rational = declare_parameter("the mean of the process", symbol="mu")
    variance: Rational = declare_parameter("the variance of the process", symbol="V", gt=0)
    autocorrelation: Rational = declare_parameter(
        "the autocorrelation at the lag", symbol="rho_k", gt=0, lt=1
    )
    lag: int = declare_parameter("the lag", symbol="k", ge=1, le=50)
    find: Literal["b0", "noise_variance"] | None = declare_parameter(FIND_DESCRIPTION, default=None)

    def list_result_names(self) -> tuple[str, ...]:
        return "b0", "noise_variance"

    def list_steps(self) -> list[Step]:
        noise = Part(
            "noise_variance", t"Calculate the error variance `sigma^2`.", t"`sigma^2`", NONNEGATIVE
        )
        return [
            Step(SLOPE_PART, formulas.SLOPE),
            Step(Part("b0", t"Calculate the intercept `beta_0`.", t"`beta_0`"), formulas.INTERCEPT),
            Step(noise, formulas.NOISE_VARIANCE, requires=("b1",)),
        ]

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"The slope is positive. The process has the mean `mu = {self.mean}` and the variance "
            t"`Var(y[t]) = {self.variance}`, and its autocorrelation at lag `k = {self.lag}` is "
            t"`rho_k = {self.autocorrelation}`."
        )
        return [Paragraph(t"{_describe_process(self)} {parameter_text}")]


class MomentsFromCorrelogram(SeriesForm):
    b0: Rational = declare_parameter("the intercept", symbol="beta_0")
    b1: Rational = declare_parameter(
        "the slope, which the figure shows", symbol="rho_1", gt=-1, lt=1
    )
    noise_variance: Rational = declare_parameter("the variance of the errors", symbol="v", gt=0)
    display: Literal["figure"] = declare_parameter("how the slope is given")
    find: Literal["mean", "variance"] | None = declare_parameter(FIND_DESCRIPTION, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (5 * self.b1).denominator != 1:
            raise InputError(
                "b1 must be a multiple of 0.2, so that it can be read from the figure."
            )

    def list_result_names(self) -> tuple[str, ...]:
        return "mean", "variance"

    def list_steps(self) -> list[Step]:
        variance_step = Step(VARIANCE_PART, formulas.VARIANCE, requires=("b1",))
        return [Step(SLOPE_PART, self.record_slope), Step(MEAN_PART, formulas.MEAN), variance_step]

    def record_slope(self, trace: Trace) -> None:
        trace.set_hints(numbers="Read the height of the first bar, with its sign.")
        trace.apply_formula(formulas.SLOPE_FROM_FIGURE, "b1")

    def write_statement(self) -> list[Block]:
        parameter_text = (
            t"You are given that `beta_0 = {self.b0}`, that `sigma^2 = {self.noise_variance}` and "
            t"that `beta_1` is a multiple of 0.2. The figure shows the autocorrelations of the "
            t"process."
        )
        return [Paragraph(t"{_describe_process(self)} {parameter_text}"), _plot_process(self.b1)]


def _sample_coefficients(rng: Random, slope: Rational, find: str) -> ParameterTable:
    intercept = round_to_places(sample_level(rng) * (1 - slope), 0)
    return {"b0": intercept, "b1": slope, "noise_variance": rng.randint(4, 40), "find": find}


def sample_coefficients(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    slope = Rational(rng.choice((*range(-14, -5), *range(5, 19), *range(5, 19))), 20)
    return {**_sample_coefficients(rng, slope, find), "lag": spec.size}


def sample_correlogram(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    slope = Rational(rng.choice((-4, -3, -2, 2, 3, 4)), 5)
    return {**_sample_coefficients(rng, slope, find), "display": "figure"}


def sample_moments(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    lag, slope = min(spec.size, 3), Rational(rng.randint(4, 9), 10)
    moments: ParameterTable = {"mean": sample_level(rng), "variance": rng.randint(15, 80)}
    return {**moments, "autocorrelation": slope**lag, "lag": lag, "find": find}


_VARIANCE_TARGETS = formulas.UNSQUARED_SLOPE, formulas.NOISE_AS_VARIANCE
KIND = ProblemKind(
    name="ar1-moments",
    summary=(
        "Relate the coefficients of an AR(1) process to its mean, variance and autocorrelations."
    ),
    reference="Frees 8.2",
    forms=(MomentsFromCoefficients, CoefficientsFromMoments, MomentsFromCorrelogram),
    scenarios=(
        Scenario("mean", partial(sample_coefficients, find="mean"), (INTERCEPT_AS_MEAN,), EASY),
        Scenario(
            "variance", partial(sample_coefficients, find="variance"), _VARIANCE_TARGETS, EASY
        ),
        Scenario(
            "correlogram to mean",
            partial(sample_correlogram, find="mean"),
            (INTERCEPT_AS_MEAN,),
            EASY,
        ),
        Scenario(
            "correlogram to variance",
            partial(sample_correlogram, find="variance"),
            _VARIANCE_TARGETS,
            NOT_HARD,
        ),
        Scenario(
            "autocovariance",
            partial(sample_coefficients, find="autocovariance"),
            (*_VARIANCE_TARGETS, formulas.LAG_IGNORED),
            NOT_EASY,
        ),
        Scenario(
            "moments to intercept",
            partial(sample_moments, find="b0"),
            (INTERCEPT_AS_MEAN, formulas.LAG_IGNORED),
            MEDIUM,
        ),
        Scenario(
            "moments to error variance",
            partial(sample_moments, find="noise_variance"),
            (*_VARIANCE_TARGETS, formulas.LAG_IGNORED),
            HARD,
        ),
    ),
    sizes=((2,), (2, 3), (2, 3, 4)),
)
