"""Conditional and long-run variances of ARCH and GARCH(1, 1) models."""

from functools import partial
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.equations import build_general_rule
from srmdrill.core.formula import NO_NOTATION
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part
from srmdrill.core.response_types import Bounds, NumberType
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, join_series
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import volatility_formulas as formulas
from srmdrill.topics.time_series.shared.recursion import apply_recursion
from srmdrill.topics.time_series.shared.sampling import NOT_EASY, sample_tenths
from srmdrill.topics.time_series.shared.series_form import (
    FIND_DESCRIPTION,
    MAX_SERIES_LENGTH,
    SeriesForm,
)
from srmdrill.topics.time_series.shared.settings import RETURN_SETTINGS
from srmdrill.topics.time_series.shared.tables import build_iteration_table, build_series_table


class VolatilityForm(SeriesForm):
    settings = RETURN_SETTINGS

    def describe_residual(self) -> Text:
        return (
            t"The residual `epsilon[t]` is {self.setting.response} less its mean. Its conditional "
            t"variance follows the"
        )

    def build_part(
        self, name: str, quantity: Text, label: Text, bounds: Bounds = (0, None)
    ) -> Part:
        """Every setting's series is in percent."""
        response_type = NumberType(is_percent=bool(self.setting_name), bounds=bounds)
        return Part(name, t"Calculate {quantity}.", label, response_type)

    def describe_quantity(self, noun: str, index: int) -> str:
        """For a quantity in the units of the series."""
        unit = ", in percent" if self.setting_name else ""
        return f"the {noun} for {self.period_noun} {index + 1}{unit}"

    def build_variance_part(self, index: int) -> Part:
        quantity = f"the conditional variance for {self.period_noun} {index + 1}"
        return self.build_part("next_variance", quantity, t"`sigma[{index}]^2`")

    def build_volatility_part(self, index: int) -> Part:
        quantity = self.describe_quantity("conditional standard deviation", index)
        return self.build_part("volatility", quantity, t"`sigma[{index}]`")


class GarchForm(VolatilityForm):
    gamma: Rational = declare_parameter("the coefficient of the previous squared residual", ge=0)
    delta: Rational = declare_parameter("the coefficient of the previous variance", ge=0)
    variance: Rational = declare_parameter("the conditional variance at time 1", ge=0)

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "v": (self.variance,)}

    def describe_model(self) -> Text:
        return (
            t"{self.describe_residual()} GARCH(1, 1) model "
            t"`sigma[t]^2 = w + gamma*epsilon[t - 1]^2 + delta*sigma[t - 1]^2`"
        )

    def write_model(self, w: Rational) -> Paragraph:
        return Paragraph(
            t"{self.describe_model()}, with `w = {w}`, `gamma = {self.gamma}` and "
            t"`delta = {self.delta}`."
        )


class SingleUpdateForm(GarchForm):
    residual: Rational = declare_parameter("the residual at time 1")

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "epsilon": (self.residual,), "t": 1}

    def require_stationarity(self, advice: str = "") -> None:
        if self.gamma + self.delta >= 1:
            raise InputError(
                f"gamma + delta is 1 or more, so there is no long-run variance.{advice}"
            )

    def write_latest_values(self) -> Paragraph:
        return Paragraph(
            t"In {self.period_noun} 1, the residual is `epsilon_1 = {self.residual}` and the "
            t"conditional variance is `sigma_1^2 = {self.variance}`."
        )


class GarchUpdate(SingleUpdateForm):
    w: Rational = declare_parameter("the constant of the variance equation", ge=0)
    find: Literal["next_variance", "volatility", "long_run_variance"] | None = declare_parameter(
        FIND_DESCRIPTION, default=None
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.find in (None, "long_run_variance"):
            self.require_stationarity(" Give find=next_variance for the next variance alone.")

    def list_result_names(self) -> tuple[str, ...]:
        is_stationary = self.gamma + self.delta < 1
        return ("next_variance", "long_run_variance") if is_stationary else ("next_variance",)

    def list_steps(self) -> list[Step]:
        quantity = "the long-run (unconditional) variance"
        long_run = self.build_part("long_run_variance", quantity, t"`Var(epsilon[t])`")
        return [
            Step(self.build_variance_part(1), formulas.GARCH_VARIANCE),
            Step(self.build_volatility_part(1), formulas.VOLATILITY),
            Step(long_run, formulas.GARCH_LONG_RUN, requires=()),
        ]

    def write_statement(self) -> list[Block]:
        return [self.write_model(self.w), self.write_latest_values()]


class GarchFromLongRun(SingleUpdateForm):
    long_run_variance: Rational = declare_parameter("the unconditional variance", symbol="V", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_stationarity()

    def list_steps(self) -> list[Step]:
        return [
            Step(self.build_part("w", t"the constant `w`", t"`w`"), formulas.CONSTANT),
            Step(self.build_variance_part(1), formulas.GARCH_VARIANCE),
        ]

    def write_statement(self) -> list[Block]:
        model = (
            t"{self.describe_model()}, with `gamma = {self.gamma}` and `delta = {self.delta}`. "
            t"The long-run (unconditional) variance is {self.long_run_variance}."
        )
        return [Paragraph(model), self.write_latest_values()]


class GarchFromSeries(GarchForm):
    w: Rational = declare_parameter("the constant of the variance equation", ge=0)
    y: Vector = declare_parameter("the series, oldest first", max_length=MAX_SERIES_LENGTH)
    mean: Rational = declare_parameter("the mean of the series", symbol="mu")

    def list_steps(self) -> list[Step]:
        count = len(self.y)
        quantity, label = self.describe_quantity("residual", count - 1), t"`epsilon[{count - 1}]`"
        residual = self.build_part("last_residual", quantity, label, (None, None))
        return [
            Step(residual, self.record_residuals),
            Step(self.build_variance_part(count), self.record_variance),
            Step(self.build_volatility_part(count), formulas.VOLATILITY),
        ]

    def record_residuals(self, trace: Trace) -> None:
        apply_recursion(trace, formulas.RESIDUAL, range(len(self.y)), "last_residual", 2)

    def record_variance(self, trace: Trace) -> None:
        apply_recursion(
            trace, formulas.GARCH_VARIANCE, range(1, len(self.y) + 1), "next_variance", 2
        )
        if trace.is_recording:
            residuals = trace.get_vector("epsilon")
            table = build_iteration_table(
                (t"`t`", range(1, len(self.y) + 2)),
                (t"`epsilon[t]^2`", [*[residual**2 for residual in residuals], ""]),
                (t"`sigma[t]^2`", trace.get_vector("v")),
            )
            trace.add_block(table)

    def write_statement(self) -> list[Block]:
        return [
            self.write_model(self.w),
            Paragraph(
                t"The mean is `mu = {self.mean}`, the first conditional variance is "
                t"`sigma_1^2 = {self.variance}`, and {self.setting.response} takes these "
                t"values:"
            ),
            build_series_table(self.period_noun, (t"`y[t]`", self.y)),
        ]


class ArchUpdate(VolatilityForm):
    w: Rational = declare_parameter("the constant of the variance equation", ge=0)
    gammas: Vector = declare_parameter("the coefficients, from lag 1", ge=0, max_length=12)
    residuals: Vector = declare_parameter("a residual for each lag, oldest first", symbol="epsilon")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("residuals", self.residuals, len(self.gammas))

    def build_variables(self) -> Variables:
        gammas = {f"gamma_{lag}": gamma for lag, gamma in enumerate(self.gammas, 1)}
        return {**super().build_variables(), **gammas, "t": len(self.gammas)}

    def list_steps(self) -> list[Step]:
        order = len(self.gammas)
        return [
            Step(self.build_variance_part(order), formulas.build_arch_variance(order)),
            Step(self.build_volatility_part(order), formulas.VOLATILITY),
        ]

    def write_statement(self) -> list[Block]:
        gammas = [t"`gamma[{index}] = {gamma}`" for index, gamma in enumerate(self.gammas)]
        coefficients = join_series([t"`w = {self.w}`", *gammas])
        equation = build_general_rule(formulas.build_arch_variance(len(gammas)), NO_NOTATION)
        model = t"ARCH({len(gammas)}) model {equation}"
        return [
            Paragraph(
                t"{self.describe_residual()} {model}, with {coefficients}. The latest "
                t"residuals are:"
            ),
            build_series_table(self.period_noun, (t"`epsilon[t]`", self.residuals)),
        ]


def _sample_residual(rng: Random) -> Rational:
    return sample_sign(rng) * sample_tenths(rng, 12, 38)


def _sample_model(rng: Random) -> tuple[ParameterTable, Rational, Rational]:
    """The shared parameters, the long-run variance and the constant."""
    gamma, remainder = Rational(rng.randint(2, 6), 20), Rational(rng.randint(1, 4), 20)
    long_run_variance = sample_tenths(rng, 20, 60)
    variance = long_run_variance + sample_tenths(rng, -10, 20)
    table: ParameterTable = {"gamma": gamma, "delta": 1 - gamma - remainder, "variance": variance}
    return table, long_run_variance, round_to_places(long_run_variance * remainder, 2)


def sample_update(rng: Random, spec: VariantSpec, find: str) -> ParameterTable:
    table, _, constant = _sample_model(rng)
    return {"w": constant, **table, "residual": _sample_residual(rng), "find": find}


def sample_long_run(rng: Random, spec: VariantSpec) -> ParameterTable:
    table, long_run_variance, _ = _sample_model(rng)
    return {**table, "long_run_variance": long_run_variance, "residual": _sample_residual(rng)}


def sample_series(rng: Random, spec: VariantSpec) -> ParameterTable:
    table, _, constant = _sample_model(rng)
    mean = sample_tenths(rng, 2, 7)
    y = [mean + _sample_residual(rng) for _ in range(spec.size)]
    return {"w": constant, **table, "y": y, "mean": mean}


def sample_arch(rng: Random, spec: VariantSpec) -> ParameterTable:
    gammas = [
        Rational(count, 20) for count in sorted(rng.sample(range(1, 8), spec.size), reverse=True)
    ]
    residuals = [_sample_residual(rng) for _ in gammas]
    return {"w": sample_tenths(rng, 8, 25), "gammas": gammas, "residuals": residuals}


_TARGETS = formulas.UNSQUARED_RESIDUAL, formulas.SWAPPED_COEFFICIENTS
KIND = ProblemKind(
    name="garch",
    summary=(
        "Update the conditional variance of an ARCH or GARCH model, and find its long-run value."
    ),
    reference="Frees 9.5",
    forms=(GarchUpdate, GarchFromLongRun, GarchFromSeries, ArchUpdate),
    scenarios=(
        Scenario("update", partial(sample_update, find="volatility"), _TARGETS, EASY, weight=2),
        Scenario(
            "long run",
            partial(sample_update, find="long_run_variance"),
            (formulas.DELTA_OMITTED,),
            EASY,
        ),
        Scenario(
            "ARCH", sample_arch, (formulas.UNSQUARED_RESIDUAL, formulas.REVERSED_LAGS), MEDIUM
        ),
        Scenario(
            "missing constant", sample_long_run, (*_TARGETS, formulas.DELTA_OMITTED), NOT_EASY
        ),
        Scenario("series", sample_series, (*_TARGETS, formulas.MEAN_RETAINED), HARD, weight=2),
    ),
    sizes=((1,), (2, 3), (2, 3)),
)
