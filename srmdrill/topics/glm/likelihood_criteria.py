"""AIC and BIC, from maximized log-likelihoods."""

from abc import abstractmethod
from collections.abc import Iterable
from itertools import combinations
from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import LabelType, VectorType, get_entries, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.tolerance import EXACT, THREE_DIGITS, Tolerance
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, format_count, format_series
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.functions import compute_logarithm
from srmdrill.numeric.scalars import ONE, ZERO, Rational, Real, Vector, round_to_places
from srmdrill.topics.glm.shared import criteria
from srmdrill.topics.glm.shared.likelihood import (
    build_tolerance,
    describe_precision,
    sample_log_likelihood,
)
from srmdrill.topics.glm.shared.settings import DISCRETE_SETTINGS, FACTOR_NAMES, get_model_name

_CRITERIA = frozendict(aic=criteria.AIC, bic=criteria.BIC)


def _describe_rounding(tolerance: Tolerance) -> str:
    return "" if tolerance == THREE_DIGITS else ", to the nearest whole number"


class ComparisonForm(ProblemForm):
    settings = DISCRETE_SETTINGS

    loglik: Vector = declare_parameter(
        "each model’s maximized log-likelihood", symbol="L", max_length=500
    )
    n: int = declare_parameter("the number of observations", ge=1)
    criterion: Literal["aic", "bic"] | None = declare_parameter(
        "the one criterion to ask for; by default both are, and AIC chooses", default=None
    )

    @abstractmethod
    def list_parameter_counts(self) -> tuple[int, ...]: ...

    def declare_criterion_part(self, name: str) -> Part:
        count = len(self.loglik)
        scope: Variables = {"L": self.loglik, "p": self.list_parameter_counts(), "n": self.n}
        magnitudes = [abs(_CRITERIA[name].evaluate({**scope, "i": i})) for i in range(count)]
        tolerance = build_tolerance(min(magnitudes), 0)
        return Part(
            name,
            f"Calculate the {name.upper()} of each model{_describe_rounding(tolerance)}.",
            f"the {name.upper()} values",
            VectorType(list_number_labels(count)),
            Role.RESULT if self.criterion in (None, name) else Role.UNASKED,
            tolerance,
        )

    @override
    def list_parts(self) -> list[Part]:
        labels = list_number_labels(len(self.loglik))
        parts = [self.declare_criterion_part(name) for name in _CRITERIA]
        prompt = f"Determine which model {(self.criterion or 'aic').upper()} selects."
        return [*parts, Part("best_model", prompt, "the model", LabelType(labels), Role.FINAL)]

    def write_models(self, remark: str, heading: str, cells: Iterable[Content]) -> list[Block]:
        models = format_count(len(self.loglik), get_model_name(self.setting_name))
        rows = zip(range(1, len(self.loglik) + 1), cells, self.loglik, strict=True)
        return [
            Paragraph(
                t"You fit {models} to the same `n = {self.n}` {self.setting.observations}. {remark}"
            ),
            Table(["Model", heading, "Log-likelihood"], rows),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        values, count = {}, len(self.loglik)
        for name, formula in _CRITERIA.items():
            with trace.hide_steps(self.criterion not in (None, name)):
                values[name] = trace.apply_elementwise(formula, count, name)
        name = self.criterion or "aic"
        is_reversed = count > 1 and trace.has_misconception(criteria.LARGEST_CHOSEN)
        select = trace.select_maximum if is_reversed else trace.select_minimum
        trace.begin_section(
            "Choice", "The criterion is misfit plus a penalty, so smaller is better."
        )
        labels = [f"model {label}" for label in list_number_labels(count)]
        trace.record_part("best_model", select(values[name], name.upper(), labels))


class GivenCounts(ComparisonForm):
    parameter_counts: tuple[int, ...] = declare_parameter(
        "each model’s number of estimated parameters", symbol="p", ge=0, max_length=500
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("parameter_counts", self.parameter_counts, len(self.loglik))

    @override
    def list_parameter_counts(self) -> tuple[int, ...]:
        return self.parameter_counts

    @override
    def write_statement(self) -> list[Block]:
        remark = "The counts include every estimated parameter."
        return self.write_models(remark, "Parameters", self.parameter_counts)


class GivenFactors(ComparisonForm):
    level_counts: tuple[int, ...] = declare_parameter(
        "the number of levels of each factor", symbol="a", ge=2, max_length=len(FACTOR_NAMES)
    )
    models: tuple[tuple[int, ...], ...] = declare_parameter(
        "a row for each model, with 1 for each factor that it includes and otherwise 0", ge=0, le=1
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("models", self.models, len(self.loglik))
        require_length("each row of models", self.models[0], len(self.level_counts))

    @override
    def list_parts(self) -> list[Part]:
        prompt = "Determine the number of parameters in each model."
        counts = VectorType(list_number_labels(len(self.loglik)), bounds=(0, None))
        count_part = Part("parameter_counts", prompt, t"`p`", counts, tolerance=EXACT)
        return [count_part, *super().list_parts()]

    @override
    def list_parameter_counts(self) -> tuple[int, ...]:
        scopes: list[Variables] = [
            {"a": self.level_counts, "factors": self.list_factors(index)}
            for index in range(len(self.models))
        ]
        return tuple([int(criteria.PARAMETER_COUNT.evaluate(scope)) for scope in scopes])

    def list_factors(self, index: int) -> tuple[int, ...]:
        return tuple([j for j, is_included in enumerate(self.models[index]) if is_included])

    @override
    def write_statement(self) -> list[Block]:
        factors = [
            f"{name} has {count} levels"
            for name, count in zip(FACTOR_NAMES, self.level_counts, strict=False)
        ]
        remark = (
            "Each has an intercept and the main effects of the factors listed, and estimates "
            f"nothing else. Of the factors, {format_series(factors)}."
        )
        cells = [
            ", ".join([FACTOR_NAMES[j] for j in self.list_factors(index)]) or "none"
            for index in range(len(self.models))
        ]
        return self.write_models(remark, "Factors", cells)

    @override
    def compute_solution(self, trace: Trace) -> None:
        for index in range(len(self.models)):
            trace.apply_formula(criteria.PARAMETER_COUNT, i=index, factors=self.list_factors(index))
        trace.set_variables(p=trace.record_part("parameter_counts", trace.get_vector("p")))
        super().compute_solution(trace)


class Conversion(ProblemForm):
    settings = DISCRETE_SETTINGS

    aic: Rational = declare_parameter("the model’s AIC", symbol="AIC")
    k: int = declare_parameter("the number of coefficients besides the intercept", ge=0)
    n: int = declare_parameter("the number of observations", ge=1)

    @override
    def list_parts(self) -> list[Part]:
        scope = {**self.build_variables(), "p": self.k + 1}
        loglik = criteria.LOG_LIKELIHOOD.evaluate(scope)
        bic = criteria.SINGLE_BIC.evaluate({**scope, "L": loglik})
        loglik_prompt = f"Calculate the maximized log-likelihood{describe_precision(loglik)}."
        tolerance = build_tolerance(bic, 0)
        bic_prompt = f"Calculate the BIC{_describe_rounding(tolerance)}."
        return [
            Part("loglik", loglik_prompt, t"`L`", tolerance=build_tolerance(loglik, 1)),
            Part("bic", bic_prompt, t"`BIC`", role=Role.FINAL, tolerance=tolerance),
        ]

    @override
    def write_statement(self) -> list[Block]:
        model = (
            t"A {get_model_name(self.setting_name)} is fitted to `n = {self.n}` "
            t"{self.setting.observations}. It estimates an intercept and "
            t"{format_count(self.k, 'other coefficient')}, and its AIC is {self.aic}."
        )
        return [Paragraph(model)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(criteria.TOTAL_COUNT)
        trace.apply_formula(criteria.LOG_LIKELIHOOD, "loglik")
        trace.apply_formula(criteria.SINGLE_BIC, "bic")


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting_name, name = rng.choice(list(DISCRETE_SETTINGS)), spec.scenario.name
    n = rng.randrange(200, 660, 10)
    loglik = sample_log_likelihood(rng, setting_name, n)
    table: ParameterTable = {"setting": setting_name, "n": n}
    if name == "conversion":
        return {**table, "aic": -2 * loglik, "k": rng.randint(2, 9)}
    criterion = "aic" if spec.level == "easy" else rng.choice(("aic", "bic", "bic"))
    # With a gain per parameter near the penalty, any model can have the smallest criterion.
    gain: Real = ONE if criterion == "aic" else compute_logarithm(Rational(n)) / 2
    if name == "counts":
        counts = sorted(rng.sample(range(2, 13), spec.size))
        logliks = [loglik + gain * p + Rational(rng.randint(-18, 18), 10) for p in counts]
        reject_unless(logliks == sorted(logliks))
        table["parameter_counts"] = counts
    else:
        level_counts = [rng.randint(2, 6) for _ in FACTOR_NAMES]
        gains = [(a - 1) * gain * Rational(rng.randint(3, 17), 10) for a in level_counts]
        subsets = [s for size in (1, 2, 3) for s in combinations(range(3), size)]
        chosen = sorted(rng.sample(subsets, spec.size), key=subsets.index)
        logliks = [loglik + sum([gains[j] for j in s], ZERO) * (21 - len(s)) / 20 for s in chosen]
        table["level_counts"] = level_counts
        table["models"] = [[int(j in subset) for j in range(3)] for subset in chosen]
    return {**table, "loglik": [round_to_places(v, 1) for v in logliks], "criterion": criterion}


def has_clear_best_model(problem: Problem) -> bool:
    """Rounding the criteria to three digits must not change the smallest or the largest."""
    if not isinstance(form := problem.form, ComparisonForm):
        return True
    values = sorted(get_entries(problem.key[form.criterion or "aic"]))
    return values[1] - values[0] > 1 and values[-1] != values[-2]


_TARGETS = criteria.LARGEST_CHOSEN, criteria.PENALTIES_SWAPPED, criteria.INTERCEPT_UNCOUNTED
KIND = ProblemKind(
    name="likelihood-criteria",
    summary="Compare models by AIC and BIC, from their log-likelihoods.",
    reference="Frees 11.9, 12.1",
    forms=(GivenCounts, GivenFactors, Conversion),
    scenarios=(
        Scenario("counts", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario(
            "factors", sample_parameters, (*_TARGETS, criteria.LEVELS_COUNTED), LEVELS[1:], weight=2
        ),
        Scenario("conversion", sample_parameters, _TARGETS, LEVELS[1:]),
    ),
    sizes=((3, 4), (4, 5), (5,)),
    is_acceptable=has_clear_best_model,
)
