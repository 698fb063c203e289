"""Choosing a least squares model by Cp, BIC, AIC or adjusted R²."""

from abc import abstractmethod
from itertools import accumulate
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    NONNEGATIVE,
    LabelType,
    VectorType,
    get_entries,
    list_number_labels,
)
from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics.selection.shared import criterion_formulas as formulas
from srmdrill.topics.selection.shared import single_model
from srmdrill.topics.selection.shared.criterion_formulas import CRITERIA, LEAST_RSS, OWN_VARIANCE
from srmdrill.topics.settings import REGRESSION_SETTINGS

_BOUNDS = frozendict(cp=(0, None), bic=(0, None), aic=(None, None), adjusted_r2=(None, 1))
_CRITERION = "the criterion that chooses the best model"


class ModelTable(ProblemForm):
    settings = REGRESSION_SETTINGS

    rss: Vector = declare_parameter(
        "each model’s residual sum of squares", symbol="RSS", ge=0, max_length=500
    )
    predictor_counts: tuple[int, ...] = declare_parameter(
        "each model’s number of predictors, without the intercept", symbol="d", ge=0, max_length=500
    )
    n: int = declare_parameter("the number of observations", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("predictor_counts", self.predictor_counts, len(self.rss))

    def require_residual_df(self) -> None:
        if self.n <= (count := max(self.predictor_counts) + 1):
            raise InputError(
                f"n is {self.n}, but must exceed {count}, the most coefficients that "
                "predictor_counts gives a model."
            )

    @abstractmethod
    def get_criterion(self) -> str:
        """The key in CRITERIA of the one that chooses the best model."""

    def declare_criterion_part(self, name: str, role: Role = Role.WORKING) -> Part:
        label = CRITERIA[name].name
        response_type = VectorType(list_number_labels(len(self.rss)), bounds=_BOUNDS[name])
        return Part(
            name, t"Calculate {label} for each model, in order.", label, response_type, role
        )

    def list_parts(self) -> list[Part]:
        prompt = (
            t"Determine which model is best according to {CRITERIA[self.get_criterion()].name}."
        )
        labels = LabelType(list_number_labels(len(self.rss)))
        return [
            self.declare_criterion_part(self.get_criterion()),
            Part("best_model", prompt, "the best model", labels, Role.FINAL),
        ]

    def write_table(self, remark: Text = "") -> list[Block]:
        setting = self.setting
        text = (
            t"Linear regressions of {setting.response}, each with an intercept, are fitted to the "
            t"same `n = {self.n}` {setting.observations}."
        )
        rows = zip(list_number_labels(len(self.rss)), self.predictor_counts, self.rss, strict=True)
        return [Paragraph(join_prose([text, remark])), Table(("Model", "Predictors", "RSS"), rows)]

    def apply_criterion(self, trace: Trace, name: str) -> Vector:
        return trace.apply_elementwise(CRITERIA[name].elementwise_formula, len(self.rss), name)

    def compute_solution(self, trace: Trace) -> None:
        self.select_model(trace, self.apply_criterion(trace, self.get_criterion()))

    def select_model(self, trace: Trace, values: Vector) -> None:
        label = CRITERIA[name := self.get_criterion()].name
        models = [f"model {number}" for number in range(1, len(values) + 1)]
        if name == "adjusted_r2":
            trace.begin_section(
                "Choice", t"Adjusted `R^2` measures the variation explained, so larger is better."
            )
            best = trace.select_maximum(values, label, models)
        else:
            trace.begin_section(
                "Choice", t"{label} measures lack of fit plus a penalty, so smaller is better."
            )
            best = trace.select_minimum(values, label, models)
        closest_fit = self.rss.index(min(self.rss))
        if closest_fit != best and trace.has_misconception(LEAST_RSS):
            best = closest_fit
        trace.record_part("best_model", best)


class GivenVariance(ModelTable):
    variance: Rational = declare_parameter("the full model’s estimate of the error variance", ge=0)
    criterion: Literal["cp", "bic"] | None = declare_parameter(
        f"{_CRITERION}; without it, Cp chooses and BIC is asked too", default=None
    )

    def get_criterion(self) -> str:
        return self.criterion or "cp"

    @property
    def other_criterion(self) -> str:
        return "cp" if self.criterion == "bic" else "bic"

    def list_parts(self) -> list[Part]:
        values, best = super().list_parts()
        role = Role.UNASKED if self.criterion else Role.RESULT
        other = self.declare_criterion_part(self.other_criterion, role)
        return [values, best, other] if self.criterion else [values, other, best]

    def write_statement(self) -> list[Block]:
        variance = (
            t"The full model estimates the error variance to be `sigma_hat^2 = {self.variance}`."
        )
        names = (self.criterion,) if self.criterion else ("cp", "bic")
        return [*self.write_table(variance), *formulas.write_definitions(*names)]

    def compute_solution(self, trace: Trace) -> None:
        values = self.apply_criterion(trace, self.get_criterion())
        if not self.criterion:
            self.apply_criterion(trace, self.other_criterion)
        self.select_model(trace, values)
        if self.criterion:
            with trace.hide_steps():
                self.apply_criterion(trace, self.other_criterion)


class EstimatedVariance(ModelTable):
    criterion: Literal["cp", "bic"] = declare_parameter(_CRITERION)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_residual_df()
        if self.predictor_counts.count(max(self.predictor_counts)) > 1:
            raise InputError("predictor_counts has no single full model. Give variance.")

    @property
    def full_index(self) -> int:
        return self.predictor_counts.index(max(self.predictor_counts))

    def get_criterion(self) -> str:
        return self.criterion

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the unbiased estimate `sigma_hat^2` of the error variance."
        return [Part("variance", prompt, t"`sigma_hat^2`", NONNEGATIVE), *super().list_parts()]

    def write_statement(self) -> list[Block]:
        remark = (
            t"Model {self.full_index + 1} is the full model, and gives the unbiased estimate "
            t"`sigma_hat^2` of the error variance."
        )
        return [*self.write_table(remark), *formulas.write_definitions(self.criterion)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.FULL_MODEL_VARIANCE, "variance", j=self.full_index)
        super().compute_solution(trace)


class AdjustedR2(ModelTable):
    tss: Rational = declare_parameter("the total sum of squares", symbol="TSS", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_residual_df()
        if max(self.rss) > self.tss:
            raise InputError("rss exceeds tss, but a residual sum is a part of the total.")

    def get_criterion(self) -> str:
        return "adjusted_r2"

    def write_statement(self) -> list[Block]:
        remark = (
            t"The total sum of squares is `TSS = {self.tss}`. The table gives each model’s number "
            t"of predictors `d` and residual sum of squares."
        )
        return self.write_table(remark)


class Aic(ModelTable):
    criterion: Literal["aic"] = declare_parameter(_CRITERION)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not all(self.rss):
            raise InputError("rss has 0, but AIC takes its logarithm.")

    def get_criterion(self) -> str:
        return self.criterion

    def write_statement(self) -> list[Block]:
        return [*self.write_table(), *formulas.write_definitions(self.criterion)]


# In tenths of the error variance: the greatest reduction in RSS that clearly does not justify a
# predictor, and the least that clearly does.
_REDUCTION_LIMITS = frozendict(cp=(12, 30), bic=(24, 46), aic=(11, 28), adjusted_r2=(5, 18))
_MODEL_COUNT = 5


def sample_models(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Nested models, of which the last is the full model and any may be the best."""
    criterion, _, source = spec.scenario.name.partition(", ")
    (low, high), best = _REDUCTION_LIMITS[criterion], rng.randrange(_MODEL_COUNT)
    n, first_count = rng.choice((20, 24, 25, 30, 32, 36, 40)), rng.randint(1, spec.size)
    variance = rng.randint(4, 12 if criterion == "aic" else 60)
    counts = list(range(first_count, first_count + _MODEL_COUNT))
    reductions = [rng.randint(2, low) for _ in range(_MODEL_COUNT - 1 - best)]
    reductions += [rng.randint(high, high + 25 * (step + 1)) for step in range(best)]
    steps = [-(-variance * reduction // 10) for reduction in sorted(reductions)]
    rss = list(accumulate([variance * (n - counts[-1] - 1), *steps]))[::-1]
    table: ParameterTable = {"rss": rss, "predictor_counts": counts, "n": n}
    if criterion == "adjusted_r2":
        return {**table, "tss": rss[0] * rng.randint(13, 26) // 100 * 10}
    return {
        **table,
        **({"variance": variance} if source == "given" else {}),
        "criterion": criterion,
    }


def has_clear_best(problem: Problem) -> bool:
    """Whether rounding the criterion to three digits leaves the same model best."""
    if not isinstance(problem.form, ModelTable):
        return True
    values, best = get_entries(problem.key[problem.form.get_criterion()]), problem.key["best_model"]
    assert isinstance(best, int)
    return all(
        THREE_DIGITS.distinguishes(values[best], value)
        for j, value in enumerate(values)
        if j != best
    )


def _declare_table(name: str, levels: tuple[str, ...], *targets: Misconception) -> Scenario:
    return Scenario(name, sample_models, (LEAST_RSS, *targets), levels)


KIND = ProblemKind(
    name="criteria",
    summary="Compare least squares models by Cp, BIC, AIC and adjusted R².",
    reference="ISLR 6.1.3; Frees 5.6",
    forms=(
        GivenVariance,
        EstimatedVariance,
        AdjustedR2,
        Aic,
        single_model.CriterionFromOutput,
        single_model.BicFromCp,
    ),
    scenarios=(
        _declare_table("cp, given", EASY, formulas.INTERCEPT_COUNTED),
        _declare_table("bic, given", LEVELS[:2], formulas.COMMON_LOGARITHM),
        _declare_table("adjusted_r2", MEDIUM),
        _declare_table("cp, estimated", LEVELS[1:], formulas.VARIANCE_OVER_N),
        _declare_table("bic, estimated", HARD, formulas.VARIANCE_OVER_N),
        _declare_table("aic", HARD, formulas.COMMON_LOGARITHM),
        Scenario(
            "bic from cp", single_model.sample_cp, (single_model.PENALTY_LEFT_IN,), LEVELS[:2]
        ),
        Scenario(
            "R output",
            single_model.sample_output,
            (OWN_VARIANCE, single_model.ERROR_UNSQUARED),
            LEVELS[1:],
            weight=2,
        ),
    ),
    sizes=((1,), (2,), (3,)),
    is_acceptable=has_clear_best,
    weight=2,
)
