"""Sample autocorrelations, and whether they differ from those of white noise."""

from functools import cached_property, partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Notation
from srmdrill.core.kind import EASY, HARD, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import (
    BOOLEAN,
    NONNEGATIVE,
    IndexSetType,
    NumberType,
    list_number_labels,
)
from srmdrill.core.sampling import SampleRejectedError, reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.figures import Figure
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import ZERO, Rational, Vector, compare_reals, round_to_places
from srmdrill.topics.shared.step_form import Step
from srmdrill.topics.time_series.shared import autocorrelation_formulas as formulas
from srmdrill.topics.time_series.shared import serial_correlation as serial
from srmdrill.topics.time_series.shared.sampling import (
    NOT_EASY,
    NOT_HARD,
    sample_deviations,
    sample_level,
)
from srmdrill.topics.time_series.shared.series_form import MAX_SERIES_LENGTH, SeriesForm
from srmdrill.topics.time_series.shared.tables import build_series_table

THRESHOLD_PART = Part(
    "threshold",
    "Calculate the absolute value that an autocorrelation must exceed to be significant.",
    t"`B`",
    NONNEGATIVE,
)
_RULE = (
    "An autocorrelation is significant if it is more than two standard errors from zero, using "
    "the approximate standard error for white noise."
)
# The least distance from the threshold that can be read from a correlogram in a terminal.
_LEGIBLE_MARGIN = 0.075


def _check_significance(trace: Trace, index: int) -> bool:
    is_significant = trace.check_condition(formulas.SIGNIFICANCE, k=index)
    if trace.is_key and not compare_reals(abs(trace.get_vector("r")[index]), trace.get_number("B")):
        trace.report_ambiguity(
            f"Lag {index + 1} ties with the threshold, and a tie is taken as not significant."
        )
    return is_significant


def _is_legible(autocorrelations: Vector, count: int) -> bool:
    return all(abs(abs(float(r)) - 2 / count**0.5) >= _LEGIBLE_MARGIN for r in autocorrelations)


class LagForm(SeriesForm):
    lag: int = declare_parameter("the lag", symbol="k", ge=0, le=MAX_SERIES_LENGTH)

    def get_notation(self) -> Notation:
        return frozendict(
            {"r_k": f"r_{self.lag}", "C_k": f"C_{self.lag}", "d[t - k]": f"d[t - {self.lag}]"}
        )

    def build_correlation_part(self) -> Part:
        prompt = f"Calculate the sample autocorrelation at lag {self.lag}."
        return Part("r", prompt, t"`r[{self.lag - 1}]`", NumberType(bounds=(-1, 1)))


class AutocorrelationFromSeries(LagForm):
    y: Vector = declare_parameter(
        "the series, oldest first", min_length=2, max_length=MAX_SERIES_LENGTH
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        serial.require_variation(self.y)
        if self.lag >= len(self.y):
            raise InputError(
                f"lag is {self.lag}, but must be less than {len(self.y)}, the length of y."
            )

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "n": len(self.y)}

    def list_steps(self) -> list[Step]:
        prompt = f"Calculate the sum of the products of deviations from the mean at lag {self.lag}."
        products = Part("cross_products", prompt, t"`C[{self.lag - 1}]`")
        return [
            Step(serial.MEAN_PART, serial.MEAN),
            Step(products, serial.tabulate_deviations, serial.CROSS_PRODUCTS),
            Step(self.build_correlation_part(), serial.SUM_OF_SQUARES, self.record_correlation),
        ]

    def record_correlation(self, trace: Trace) -> None:
        if trace.has_misconception(formulas.TWO_MEANS):
            sums = serial.compute_lagged_sums(self.y, self.lag)
            scale = compute_square_root(sums.earlier_squares * sums.later_squares)
            trace.set_variables(C_k=sums.products, S=scale)
        trace.apply_formula(formulas.AUTOCORRELATION, "r")

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.subject} takes these values in `n = {len(self.y)}` consecutive "
                t"{self.setting.observations}:"
            ),
            build_series_table(self.period_noun, (t"`y[t]`", self.y)),
            Paragraph(
                "Sample autocorrelations use the mean and the sum of squared deviations of "
                "the whole series."
            ),
        ]

    def list_figures(self, trace: Trace) -> list[Figure]:
        return serial.plot_with_correlogram(self, self.y, min(max(self.lag, 4), 20))


class SignificanceFromSums(LagForm):
    lag: int = declare_parameter("the lag", symbol="k", ge=1, le=MAX_SERIES_LENGTH)
    n: int = declare_parameter("the number of observations", ge=2)
    cross_products: Rational = declare_parameter(
        "the sum of lagged products of deviations", symbol="C_k"
    )
    sum_of_squares: Rational = declare_parameter("the sum of squared deviations", symbol="S", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.lag >= self.n:
            raise InputError(f"lag is {self.lag}, but must be less than n, which is {self.n}.")
        if abs(self.cross_products) >= self.sum_of_squares:
            raise InputError("cross_products must be less than sum_of_squares in absolute value.")

    def list_steps(self) -> list[Step]:
        significant = Part(
            "significant",
            f"Is the autocorrelation at lag {self.lag} significant?",
            response_type=BOOLEAN,
            conclusions=(
                "the autocorrelation is not significant",
                "the autocorrelation is significant",
            ),
        )
        return [
            Step(THRESHOLD_PART, formulas.THRESHOLD),
            Step(self.build_correlation_part(), formulas.AUTOCORRELATION),
            Step(significant, self.record_decision),
        ]

    def record_decision(self, trace: Trace) -> None:
        trace.set_variables(r=(*[ZERO] * (self.lag - 1), trace.get_number("r_k")))
        trace.record_part("significant", _check_significance(trace, self.lag - 1))

    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.subject} is observed for `n = {self.n}` {self.setting.observations}. "
                t"You are given:"
            ),
            serial.write_sums(self.sum_of_squares, self.cross_products, self.lag),
            Paragraph(_RULE),
        ]


class SignificanceFromCorrelogram(SeriesForm):
    y: Vector = declare_parameter(
        "the series, oldest first", min_length=4, max_length=MAX_SERIES_LENGTH
    )
    lag_count: int = declare_parameter("the number of lags in the correlogram", ge=3, le=20)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        serial.require_variation(self.y)
        if self.lag_count >= len(self.y):
            raise InputError(f"lag_count must be less than {len(self.y)}, the length of y.")

    @cached_property
    def autocorrelations(self) -> Vector:
        """Rounded as the solution prints them, and as the statement does if the plot is unclear."""
        exact = serial.compute_autocorrelations(self.y, self.lag_count)
        return tuple(
            [round_to_places(r, 2 if _is_legible(exact, len(self.y)) else 6) for r in exact]
        )

    def build_variables(self) -> Variables:
        return {"n": len(self.y), "r": self.autocorrelations}

    def list_steps(self) -> list[Step]:
        response_type = IndexSetType(list_number_labels(self.lag_count), "lag")
        prompt = "Determine the lags at which the autocorrelation is significant."
        lags = Part("significant_lags", prompt, "the significant lags", response_type)
        return [Step(THRESHOLD_PART, formulas.THRESHOLD), Step(lags, self.record_lags)]

    def record_lags(self, trace: Trace) -> None:
        indices = [index for index in range(self.lag_count) if _check_significance(trace, index)]
        trace.record_part("significant_lags", frozenset(indices))

    def write_statement(self) -> list[Block]:
        blocks: list[Block] = [
            Paragraph(
                t"The figures show {self.setting.response} for `n = {len(self.y)}` "
                t"{self.setting.observations}, and its sample autocorrelations `r[k]`."
            ),
            *serial.plot_with_correlogram(self, self.y, self.lag_count),
        ]
        if not _is_legible(serial.compute_autocorrelations(self.y, self.lag_count), len(self.y)):
            blocks.append(Table([t"`k`", t"`r[k]`"], enumerate(self.autocorrelations, 1)))
        return [*blocks, Paragraph(_RULE)]


def sample_series(rng: Random, spec: VariantSpec, lag: int) -> ParameterTable:
    level = sample_level(rng)
    deviations = sample_deviations(rng, spec.size, 7, rng.choice((-0.4, 0.6, 0.9)))
    reject_unless(10 * abs(serial.compute_autocorrelations(deviations, lag)[-1]) >= 1)
    return {"y": [level + deviation for deviation in deviations], "lag": lag}


def sample_sums(rng: Random, spec: VariantSpec) -> ParameterTable:
    count = rng.randint(30, 80)
    squares = count * rng.randint(12, 60) + rng.randrange(count)
    ratio = rng.choice((rng.uniform(0.55, 0.9), rng.uniform(1.1, 1.7)))
    products = sample_sign(rng) * round(ratio * squares * 2 / count**0.5)
    return {
        "n": count,
        "lag": rng.randint(1, 4),
        "cross_products": products,
        "sum_of_squares": squares,
    }


def sample_correlogram(rng: Random, spec: VariantSpec, signs: tuple[int, ...]) -> ParameterTable:
    """An autoregression on one lag, which may be seasonal."""
    count, lag_count, level = rng.choice((36, 40, 45, 48, 50)), min(spec.size, 6), sample_level(rng)
    for _ in range(40):
        lag, slope = rng.choice((1, 1, 2, 3, 4)), rng.choice(signs) * rng.uniform(0.55, 0.8)
        path = [0.0] * lag
        for _ in range(count):
            path.append(slope * path[-lag] + 7 * (rng.random() - rng.random()))
        y = [level + round(value) for value in path[lag:]]
        autocorrelations = serial.compute_autocorrelations(y, lag_count)
        peak = max(map(abs, autocorrelations))
        if _is_legible(autocorrelations, count) and 2 <= 5 * peak <= 4:
            return {"y": y, "lag_count": lag_count}
    raise SampleRejectedError


_SERIES_TARGETS = serial.SHORT_DENOMINATOR, formulas.TWO_MEANS
KIND = ProblemKind(
    name="autocorrelation",
    summary="Calculate sample autocorrelations, and read a correlogram.",
    reference="Frees 8.1, 8.3",
    forms=(AutocorrelationFromSeries, SignificanceFromSums, SignificanceFromCorrelogram),
    scenarios=(
        Scenario("lag 1", partial(sample_series, lag=1), _SERIES_TARGETS, NOT_HARD, weight=2),
        Scenario("lag 2", partial(sample_series, lag=2), _SERIES_TARGETS, NOT_EASY),
        Scenario("lag 3", partial(sample_series, lag=3), _SERIES_TARGETS, HARD),
        Scenario("sums", sample_sums, (formulas.ONE_SE, formulas.NO_ROOT), MEDIUM),
        Scenario(
            "correlogram",
            partial(sample_correlogram, signs=(1,)),
            (formulas.ONE_SE, formulas.NO_ROOT),
            EASY,
        ),
        Scenario(
            "signed correlogram",
            partial(sample_correlogram, signs=(-1,)),
            (formulas.ONE_SE, formulas.SIGNED_COMPARISON),
            NOT_EASY,
        ),
    ),
    sizes=((5,), (6, 7), (7, 8)),
)
