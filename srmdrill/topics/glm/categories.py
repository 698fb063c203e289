"""Probabilities of several categories: generalized and cumulative logits."""

from itertools import pairwise
from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm, Setting
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    NONNEGATIVE,
    PROBABILITY,
    VectorType,
    get_vector_type,
    list_number_labels,
)
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph, Table
from srmdrill.document.prose import Text, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.glm.shared import category_formulas as formulas
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths

_AGE = "the customer’s age in years"
NOMINAL_SETTINGS = frozendict(
    plan=Setting("A health insurer is modeling which plan a customer picks.", predictors=(_AGE,)),
    payment=Setting("An insurer is modeling how a customer pays premiums.", predictors=(_AGE,)),
    cause=Setting(
        "A property insurer is modeling the cause of a claim.",
        predictors=("the building’s age in years",),
    ),
)
ORDINAL_SETTINGS = frozendict(
    injury=Setting(
        "An auto insurer grades injuries, with higher grades for more severe ones.",
        predictors=("the speed at impact in miles per hour",),
    ),
    care=Setting(
        "A long-term care insurer grades claimants, with higher grades for greater needs.",
        predictors=("the number of months since the claim began",),
    ),
    damage=Setting(
        "A property insurer grades storm damage, with higher grades for worse damage.",
        predictors=("the building’s age in years",),
    ),
)
DENOMINATOR_PART = Part(
    "denominator",
    t"Calculate the sum of the ratios `pi[j]/pi_base` over all categories, including the base.",
    t"`S`",
    NONNEGATIVE,
)


class CategoryForm(ProblemForm):
    category: int | None

    def validate_category(self, count: int) -> None:
        if self.category and self.category > count:
            raise InputError(f"category is {self.category}, but there are {count} categories.")

    def apply_nominal_probability(self, trace: Trace, category: int, base: int) -> None:
        """`category` counts from 1, and `base` is an index."""
        formula = formulas.BASE_PROBABILITY if category > base else formulas.CATEGORY_PROBABILITY
        trace.apply_formula(formula, "probability", j=category - 1, c=base)


def _declare_probability_part(noun: str, category: int) -> Part:
    prompt = f"Calculate the probability that this observation is in {noun} {category}."
    return Part("probability", prompt, t"`pi[{category - 1}]`", PROBABILITY, Role.FINAL)


class Probabilities(CategoryForm):
    settings = NOMINAL_SETTINGS

    etas: Vector = declare_parameter(
        "the linear predictor of each category but the base, which is last", symbol="eta"
    )
    category: int | None = declare_parameter(
        "the one category to ask about, from 1; by default, all", ge=1, default=None
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.validate_category(len(self.etas) + 1)

    @override
    def list_parts(self) -> list[Part]:
        prompt = "Calculate the probability of each category, in order."
        vector_type = VectorType(list_number_labels(len(self.etas) + 1), bounds=(0, 1))
        vector_part = Part("probabilities", prompt, t"`pi`", vector_type, Role.FINAL)
        if not self.category:
            return [DENOMINATOR_PART, vector_part]
        final_part = _declare_probability_part("category", self.category)
        return [DENOMINATOR_PART, vector_part._replace(role=Role.UNASKED), final_part]

    @override
    def write_statement(self) -> list[Block]:
        base = len(self.etas)
        etas = join_series([t"`eta[{j}] = {eta}`" for j, eta in enumerate(self.etas)])
        return [
            Paragraph(_describe_nominal_model(base + 1, base)),
            Equations([t"`ln(pi[j]/pi[{base}]) = eta[j]`"]),
            Paragraph(t"One observation has {etas}."),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        count = len(self.etas)
        trace.apply_formula(formulas.DENOMINATOR, "denominator")
        with trace.hide_steps(bool(self.category)):
            others = trace.apply_elementwise(formulas.CATEGORY_PROBABILITY, count)
            base = trace.apply_formula(formulas.BASE_PROBABILITY, c=count)
            trace.record_part("probabilities", (*others, base))
        if self.category:
            self.apply_nominal_probability(trace, self.category, count)


def _describe_nominal_model(count: int, base: int) -> Text:
    return (
        t"A generalized logit model has {count} categories, with the probabilities `pi[j]`. "
        t"Category {base + 1} is the base, and every other category `j` has"
    )


class RegressionForm(CategoryForm):
    x: Rational = declare_parameter("the value of the predictor")
    category: int = declare_parameter("the category whose probability is asked, from 1", ge=1)

    def write_observation(self) -> Paragraph:
        definition = t"Here `x` is {self.setting.predictors[0]}. " if self.setting_name else ""
        return Paragraph(t"{definition}One observation has `x = {self.x}`.")


class NominalRegression(RegressionForm):
    settings = NOMINAL_SETTINGS

    intercepts: Vector = declare_parameter(
        "the intercept of each category but the base, which is last", symbol="alpha"
    )
    slopes: Vector = declare_parameter("the slope of each of those categories", symbol="beta")

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("slopes", self.slopes, len(self.intercepts))
        self.validate_category(len(self.slopes) + 1)

    @override
    def list_parts(self) -> list[Part]:
        prompt = "Calculate the linear predictor of each category except the base."
        eta_part = Part("etas", prompt, t"`eta`", get_vector_type(len(self.slopes)))
        return [eta_part, DENOMINATOR_PART, _declare_probability_part("category", self.category)]

    @override
    def write_statement(self) -> list[Block]:
        base = len(self.slopes)
        rows = zip(range(1, base + 1), self.intercepts, self.slopes, strict=True)
        return [
            Paragraph(_describe_nominal_model(base + 1, base)),
            Equations([t"`ln(pi[j]/pi[{base}]) = alpha[j] + beta[j]*x`"]),
            Table([t"`j`", t"`alpha[j]`", t"`beta[j]`"], rows),
            self.write_observation(),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        count = len(self.slopes)
        trace.apply_elementwise(formulas.CATEGORY_PREDICTOR, count, "etas")
        trace.apply_formula(formulas.DENOMINATOR, "denominator")
        self.apply_nominal_probability(trace, self.category, count)


class OrdinalRegression(RegressionForm):
    settings = ORDINAL_SETTINGS

    cut_points: Vector = declare_parameter("the increasing intercepts", symbol="alpha")
    slope: Rational = declare_parameter("the predictor’s coefficient", symbol="beta")
    sign: Literal["plus", "minus"] = declare_parameter(
        "whether the predictor’s term is added to each intercept or subtracted"
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if any(low >= high for low, high in pairwise(self.cut_points)):
            raise InputError("cut_points must be strictly increasing.")
        self.validate_category(len(self.cut_points) + 1)

    def list_boundaries(self) -> dict[str, int]:
        """The cumulative probabilities that are needed: each part's name and cut point's index."""
        indices = {"lower_cumulative": self.category - 2, "upper_cumulative": self.category - 1}
        return {name: j for name, j in indices.items() if 0 <= j < len(self.cut_points)}

    @override
    def list_parts(self) -> list[Part]:
        parts = [
            Part(name, t"Calculate the cumulative probability `F[{j}]`.", t"`F[{j}]`", PROBABILITY)
            for name, j in self.list_boundaries().items()
        ]
        return [*parts, _declare_probability_part("grade", self.category)]

    @override
    def write_statement(self) -> list[Block]:
        values = [t"`alpha[{j}] = {value}`" for j, value in enumerate(self.cut_points)]
        logit = t"`alpha[j] + beta*x`" if self.sign == "plus" else t"`alpha[j] - beta*x`"
        return [
            Paragraph(
                t"A proportional odds model has the grades 1 to {len(self.cut_points) + 1}. The "
                t"probability `F[j]` of a grade of `j` or lower has the logit {logit}, with "
                t"{join_series([*values, t'`beta = {self.slope}`'])}."
            ),
            self.write_observation(),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        for name, j in self.list_boundaries().items():
            trace.apply_formula(formulas.CUMULATIVE_LOGITS[self.sign], j=j)
            trace.apply_formula(formulas.CUMULATIVE_PROBABILITY, name)
        formula = formulas.MIDDLE_GRADE
        if self.category == 1:
            formula = formulas.LOWEST_GRADE
        elif self.category > len(self.cut_points):
            formula = formulas.HIGHEST_GRADE
        trace.apply_formula(formula, "probability", j=self.category - 1)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    count, x = spec.size - 1, rng.randint(22, 60)
    if spec.scenario.name == "ordinal":
        sign, slope = rng.choice(("plus", "minus")), Rational(rng.randint(15, 60), 1000)
        logit = sample_hundredths(rng, -160, 20)
        cut_points = [round_to_places(logit + slope * x, 1)]
        for _ in range(count - 1):
            cut_points.append(cut_points[-1] + Rational(rng.randint(7, 16), 10))
        return {
            "cut_points": cut_points,
            "slope": slope if sign == "minus" else -slope,
            "sign": sign,
            "x": x,
            "category": rng.randint(2, spec.size),
        }
    etas = [Rational(value, 100) for value in rng.sample(range(-150, 155, 5), count)]
    reject_unless(all(etas))
    category = rng.randint(1, spec.size)
    if spec.scenario.name == "linear predictors":
        return {"etas": etas, "category": category}
    slopes = [sample_sign(rng) * Rational(rng.randint(8, 45), 1000) for _ in etas]
    intercepts = [round_to_places(eta - b * x, 1) for eta, b in zip(etas, slopes, strict=True)]
    reject_unless(all(a + b * x for a, b in zip(intercepts, slopes, strict=True)))
    return {"intercepts": intercepts, "slopes": slopes, "x": x, "category": category}


_NOMINAL_TARGETS = formulas.BASE_OMITTED, formulas.BINARY_LOGIT_USED
_ORDINAL_TARGETS = formulas.CUMULATIVE_FOR_SINGLE, formulas.SIGN_REVERSED
KIND = ProblemKind(
    name="categories",
    summary="Find category probabilities from generalized or cumulative logits.",
    reference="Frees 11.5, 11.6",
    forms=(Probabilities, NominalRegression, OrdinalRegression),
    scenarios=(
        Scenario("linear predictors", sample_parameters, _NOMINAL_TARGETS, LEVELS[:2]),
        Scenario("nominal", sample_parameters, _NOMINAL_TARGETS, LEVELS[1:]),
        Scenario("ordinal", sample_parameters, _ORDINAL_TARGETS, LEVELS[1:]),
    ),
    sizes=((3,), (3, 4), (4,)),
)
