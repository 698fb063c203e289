"""Leverage: how far an observation's predictors are from the others'."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    NONNEGATIVE,
    PROBABILITY,
    IndexSetType,
    VectorType,
    list_number_labels,
)
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Symbol
from srmdrill.numeric.linear_algebra import compute_sum
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.regression.shared import leverage_formulas as formulas
from srmdrill.topics.regression.shared import rating_models

_RULE = "A leverage is high if it exceeds three times the average leverage."
_MAX_COMPARISON_COUNT = 6
_SXX_PART = Part(
    "sxx",
    t"Calculate `S_xx`, the sum of squared deviations of `x` from its mean.",
    t"`S_xx`",
    NONNEGATIVE,
)


def _list_cutoff_parts(count: int) -> list[Part]:
    observations = IndexSetType(list_number_labels(count), "observation")
    prompt = "Determine which of these observations have high leverage."
    return [
        Part("cutoff", "Calculate the cutoff for a high leverage.", t"`c`", NONNEGATIVE),
        Part("high_leverage", prompt, "", observations, Role.FINAL),
    ]


def _find_high_leverages(trace: Trace, count: int) -> None:
    trace.apply_formula(formulas.CUTOFF, "cutoff")
    leverages, is_long = trace.get_vector("h"), count > _MAX_COMPARISON_COUNT
    with trace.hide_steps(is_long):
        high = [i for i in range(count) if trace.check_condition(formulas.IS_HIGH, i=i)]
    if is_long and trace.is_recording:
        for i in sorted(range(count), key=leverages.__getitem__, reverse=True)[: len(high) + 1]:
            trace.check_condition(formulas.IS_HIGH, i=i)
        trace.explain("No other leverage is larger, so no other is high.")
    trace.record_part("high_leverage", frozenset(high))


class DataForm(ProblemForm):
    settings = rating_models.RATING_SETTINGS

    x: Vector = declare_parameter("the values of the predictor", min_length=2, max_length=1000)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(set(self.x)) == 1:
            raise InputError("x has only one distinct value, so no slope can be fitted.")

    def write_statement(self) -> list[Block]:
        setting, count = self.setting, len(self.x)
        predictor = t"`x`, {setting.predictors[0]}," if setting.predictors else t"`x`"
        return [
            Paragraph(
                t"A simple linear regression of {setting.response} on {predictor} is fitted to "
                t"data on these {count} {setting.observations}."
            ),
            Table(["Observation", t"`x`"], enumerate(self.x, 1)),
        ]

    def compute_sxx(self, trace: Trace) -> None:
        trace.apply_formula(formulas.MEAN, n=len(self.x), k=1)
        trace.apply_formula(formulas.SXX, "sxx")


class HighLeverage(DataForm):
    def list_parts(self) -> list[Part]:
        vector = VectorType(list_number_labels(len(self.x)), bounds=(0, 1))
        leverages = Part("leverages", "Calculate each observation’s leverage.", t"`h`", vector)
        return [_SXX_PART, leverages, *_list_cutoff_parts(len(self.x))]

    def write_statement(self) -> list[Block]:
        return [*super().write_statement(), Paragraph(_RULE)]

    def compute_solution(self, trace: Trace) -> None:
        self.compute_sxx(trace)
        trace.apply_elementwise(formulas.LEVERAGE, len(self.x), "leverages")
        _find_high_leverages(trace, len(self.x))


class OneLeverage(DataForm):
    observation: int = declare_parameter("the number of the observation", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.observation > len(self.x):
            raise InputError(f"observation has {self.observation}, but x has {len(self.x)} values.")

    def list_parts(self) -> list[Part]:
        prompt = f"Calculate the leverage of observation {self.observation}."
        label = t"`{Symbol('h', (self.observation - 1,))}`"
        return [_SXX_PART, Part("leverage", prompt, label, PROBABILITY, Role.FINAL)]

    def compute_solution(self, trace: Trace) -> None:
        self.compute_sxx(trace)
        trace.apply_formula(formulas.LEVERAGE, "leverage", i=self.observation - 1)


class ListedLeverages(ProblemForm):
    settings = rating_models.RATING_SETTINGS

    leverages: Vector = declare_parameter("leverages", symbol="h", gt=0, le=1, max_length=1000)
    k: int = declare_parameter("the number of predictors", ge=1)

    def write_model(self, n: int, *extra_rows: tuple[int, str]) -> list[Block]:
        setting, count = self.setting, len(self.leverages) + len(extra_rows)
        return [
            Paragraph(
                f"A regression of {setting.response} on {format_count(self.k, 'predictor')} and an "
                f"intercept is fitted to data on {n} {setting.observations}. "
                f"{'They' if count == n else 'Some of them'} have these leverages."
            ),
            Table(["Observation", "Leverage"], [*enumerate(self.leverages, 1), *extra_rows]),
        ]


class Cutoff(ListedLeverages):
    n: int = declare_parameter("the number of observations", ge=2)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.n < max(self.k + 1, len(self.leverages)):
            raise InputError("n must be at least k + 1, and at least the length of leverages.")

    def list_parts(self) -> list[Part]:
        return _list_cutoff_parts(len(self.leverages))

    def write_statement(self) -> list[Block]:
        return [*self.write_model(self.n), Paragraph(_RULE)]

    def compute_solution(self, trace: Trace) -> None:
        _find_high_leverages(trace, len(self.leverages))


class MissingLeverage(ListedLeverages):
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.k <= compute_sum(self.leverages) < self.k + 1:
            raise InputError(
                "leverages must sum to at least k and less than k + 1, to leave a leverage for "
                "the last observation. To compare them with the cutoff instead, give n."
            )

    def list_parts(self) -> list[Part]:
        total = "Determine the sum of all of the leverages."
        missing = f"Calculate the leverage of observation {len(self.leverages) + 1}."
        return [
            Part("total", total, "the sum", NONNEGATIVE, tolerance=EXACT),
            Part("leverage", missing, t"`h_n`", PROBABILITY, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        n = len(self.leverages) + 1
        return self.write_model(n, (n, "?"))

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.TOTAL, "total")
        trace.apply_formula(formulas.MISSING_LEVERAGE, "leverage")


def sample_data(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, model = rating_models.sample_rating_model(rng)
    variable, is_single = model.variables[0], spec.scenario.name == "one leverage"
    n = spec.size + 4 if is_single else rng.randint(8, 10)
    spread = 8 if is_single else rng.randint(2, 4)
    deviations = [rng.randint(-spread, spread) for _ in range(n - 1)]
    if not is_single:
        deviations[0] = sample_sign(rng) * rng.randint(2 * spread, 4 * spread)
        deviations[1:] = [d - deviations[0] // n for d in deviations[1:]]
    # The deviations sum to zero, so the mean is an integer.
    deviations.append(-sum(deviations))
    low, high = variable.low - min(deviations), variable.high - max(deviations)
    reject_unless(low <= high and (sxx := sum(d * d for d in deviations)))
    mean = rng.randint(low, high)
    table: ParameterTable = {"setting": name, "x": [mean + d for d in rng.sample(deviations, n)]}
    if is_single:
        return table | {"observation": rng.randint(1, n)}
    # A leverage equals the cutoff where n·d² = 5·Sxx.
    reject_unless(all(abs(n * d * d - 5 * sxx) * 4 > sxx for d in deviations))
    return table


def sample_cutoff(rng: Random, spec: VariantSpec) -> ParameterTable:
    n, k = rng.randrange(40, 125, 5), rng.randint(2, 3 + spec.size)
    # Multiples of the average leverage. The first lies between the cutoffs for k and k + 1.
    ratios = [Rational(6 * k + 3, 2 * k + 2)]
    for _ in range(4):
        ratios.append(Rational(rng.choice((rng.randint(110, 280), rng.randint(320, 480))), 100))
    leverages = [round_to_places(ratio * (k + 1) / n, 3) for ratio in ratios]
    return {"leverages": rng.sample(leverages, 5), "n": n, "k": k}


def sample_missing_leverage(rng: Random, spec: VariantSpec) -> ParameterTable:
    n, k = rng.randint(7, 9), rng.randint(2, spec.size + 1)
    weights = [rng.randint(2, 6) ** 2 for _ in range(n)]
    leverages = [
        round_to_places(Rational(1, n) + Rational(k * w, sum(weights)), 2) for w in weights
    ]
    reject_unless(max(leverages) < Rational(9, 10))
    return {"leverages": leverages[1:], "k": k}


KIND = ProblemKind(
    name="leverage",
    summary="Calculate leverages, and find the high-leverage observations.",
    reference="Frees 5.4.1; ISLR 3.3.3",
    forms=(HighLeverage, OneLeverage, Cutoff, MissingLeverage),
    scenarios=(
        Scenario(
            "one leverage",
            sample_data,
            (formulas.CONSTANT_OMITTED, formulas.VARIANCE_AS_DIVISOR),
            weight=2,
        ),
        Scenario(
            "cutoff",
            sample_cutoff,
            (formulas.INTERCEPT_UNCOUNTED, formulas.AVERAGE_AS_CUTOFF),
            LEVELS[:2],
        ),
        Scenario(
            "missing leverage", sample_missing_leverage, (formulas.INTERCEPT_UNCOUNTED,), LEVELS[1:]
        ),
        Scenario(
            "high leverage",
            sample_data,
            (formulas.CONSTANT_OMITTED, formulas.INTERCEPT_UNCOUNTED),
            HARD,
        ),
    ),
)
