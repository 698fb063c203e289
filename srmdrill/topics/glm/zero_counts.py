"""Zero-inflated and hurdle models for counts."""

from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_equation, build_linear_combination
from srmdrill.expression.nodes import Symbol
from srmdrill.expression.parser import parse_expression
from srmdrill.numeric.functions import compute_exponential
from srmdrill.numeric.scalars import Rational, Vector, round_to_places
from srmdrill.topics.glm.shared import zero_count_formulas as formulas
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths
from srmdrill.topics.glm.shared.settings import GROUP_COUNT_SETTINGS

_DEFINITIONS = frozendict(
    inflated=t"A count `Y` follows a zero-inflated Poisson model. With probability `pi` it is an "
    t"extra zero, and otherwise it is Poisson with the mean `mu`.",
    hurdle=t"A count `Y` follows a Poisson hurdle model. It is zero with probability `pi`, and its "
    t"positive values have probabilities proportional to those of a Poisson with the mean `mu`.",
)
POISSON_ZERO_PART = Part(
    "poisson_zero",
    t"Calculate the probability of zero for a Poisson distribution with the mean `mu`.",
    t"`g_0`",
    PROBABILITY,
)
MEAN_PART = Part("mean", t"Calculate the mean of `Y`.", t"`E(Y)`", NONNEGATIVE)


class MixtureForm(ProblemForm):
    settings = GROUP_COUNT_SETTINGS

    model: Literal["inflated", "hurdle"] = declare_parameter("the type of model")
    find: Literal["zero", "mean", "variance", "probability"] | None = declare_parameter(
        "the one quantity to ask for; by default, the probability of zero and the mean",
        default=None,
    )
    count: int | None = declare_parameter(
        "the positive count, for find=probability", ge=1, le=40, default=None
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.find == "probability") != bool(self.count):
            raise InputError("count is required if find is probability, and not allowed otherwise.")

    def list_asked_names(self) -> list[str]:
        """The last is the final answer."""
        if not self.find:
            return ["zero_probability", "mean"]
        if self.find == "zero":
            return ["poisson_zero"] * (self.model == "inflated") + ["zero_probability"]
        needs_zero = self.model == "hurdle" or self.find == "probability"
        names = ["poisson_zero"] * needs_zero + ["weight"] + ["mean"] * (self.find == "variance")
        return [*names, self.find]

    @override
    def list_parts(self) -> list[Part]:
        weight = (
            t"Calculate the factor `k` by which the model multiplies the Poisson probability of "
            t"each positive count."
        )
        parts = [
            POISSON_ZERO_PART,
            Part("zero_probability", t"Calculate `P(Y = 0)`.", t"`P(Y = 0)`", PROBABILITY),
            Part("weight", weight, t"`k`", NONNEGATIVE),
            MEAN_PART,
            Part("variance", t"Calculate the variance of `Y`.", t"`Var(Y)`", NONNEGATIVE),
        ]
        if self.find == "probability":
            label = t"`P(Y = {self.count})`"
            parts.append(Part("probability", t"Calculate {label}.", label, PROBABILITY))
        *working_names, final_name = self.list_asked_names()
        roles = dict.fromkeys(working_names, Role.WORKING if self.find else Role.RESULT)
        roles[final_name] = Role.FINAL
        return [part._replace(role=roles.get(part.name, Role.UNASKED)) for part in parts]

    @override
    def compute_solution(self, trace: Trace) -> None:
        is_inflated = self.model == "inflated"
        steps = {
            "poisson_zero": formulas.POISSON_ZERO,
            "zero_probability": formulas.INFLATED_ZERO if is_inflated else formulas.HURDLE_ZERO,
            "weight": formulas.INFLATED_WEIGHT if is_inflated else formulas.HURDLE_WEIGHT,
            "mean": formulas.MEAN,
            "variance": formulas.VARIANCE,
        }
        shown_names = self.list_asked_names() if self.find else list(steps)[:-1]
        for name, formula in steps.items():
            with trace.hide_steps(name not in shown_names):
                trace.apply_formula(formula, name)
        if self.count:
            trace.apply_formula(formulas.define_count_probability(self.count), "probability")


class GivenParameters(MixtureForm):
    pi: Rational = declare_parameter(
        "the weight of the extra zeros or, in a hurdle model, the probability of zero", ge=0, le=1
    )
    mu: Rational = declare_parameter("the mean of the untruncated Poisson distribution", gt=0)

    @override
    def write_statement(self) -> list[Block]:
        values = t"You are given `pi = {self.pi}` and `mu = {self.mu}`."
        return [Paragraph(t"{_DEFINITIONS[self.model]} {values}")]


class Regression(MixtureForm):
    zero_coefficients: Vector = declare_parameter(
        "the intercept and slope of the logit of pi", min_length=2, max_length=2
    )
    count_coefficients: Vector = declare_parameter(
        "the intercept and slope of the logarithm of mu", min_length=2, max_length=2
    )
    x: Rational = declare_parameter("the value of the predictor")

    @override
    def list_parts(self) -> list[Part]:
        return [
            Part("pi", t"Calculate `pi` for this observation.", t"`pi`", PROBABILITY),
            Part("mu", t"Calculate `mu` for this observation.", t"`mu`", NONNEGATIVE),
            *super().list_parts(),
        ]

    @override
    def write_statement(self) -> list[Block]:
        links = {"ln(pi/(1 - pi))": self.zero_coefficients, "ln(mu)": self.count_coefficients}
        equations = [
            build_equation(
                parse_expression(link), build_linear_combination([(a, None), (b, Symbol("x"))])
            )
            for link, (a, b) in links.items()
        ]
        return [
            Paragraph(t"{_DEFINITIONS[self.model]} The two parameters depend on a risk score `x`:"),
            Equations(equations),
            Paragraph(t"One of the {self.setting.observations} has `x = {self.x}`."),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        (a_0, a_1), (b_0, b_1) = self.zero_coefficients, self.count_coefficients
        trace.apply_formula(formulas.ZERO_WEIGHT, "pi", a_0=a_0, a_1=a_1)
        trace.apply_formula(formulas.POISSON_MEAN, "mu", b_0=b_0, b_1=b_1)
        super().compute_solution(trace)


class GivenZeros(ProblemForm):
    settings = GROUP_COUNT_SETTINGS

    zero_probability: Rational = declare_parameter(
        "the probability of zero in a zero-inflated model", symbol="P_0", gt=0, le=1
    )
    mu: Rational = declare_parameter("the mean of the Poisson distribution", gt=0)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.zero_probability < compute_exponential(-self.mu):
            raise InputError("zero_probability is below exp(-mu), so the zeros are not inflated.")

    @override
    def list_parts(self) -> list[Part]:
        pi_part = Part("pi", t"Calculate `pi`.", t"`pi`", PROBABILITY)
        return [POISSON_ZERO_PART, pi_part, MEAN_PART._replace(role=Role.FINAL)]

    @override
    def write_statement(self) -> list[Block]:
        values = t"You are given `mu = {self.mu}` and `P(Y = 0) = {self.zero_probability}`."
        return [Paragraph(t"{_DEFINITIONS['inflated']} {values}")]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.POISSON_ZERO, "poisson_zero")
        trace.apply_formula(formulas.MIXTURE_WEIGHT, "pi")
        trace.apply_formula(formulas.INFLATED_MEAN, "mean")


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name = spec.scenario.name
    model = rng.choice(("inflated", "hurdle")) if name == "regression" else name
    pi, mu = sample_hundredths(rng, 12, 65), Rational(rng.randint(6, 28), 10)
    if name == "given zeros":
        zero_probability = round_to_places(pi + (1 - pi) * compute_exponential(-mu), 2)
        return {"zero_probability": zero_probability, "mu": mu}
    finds = ["zero" if model == "inflated" else "mean", "probability"]
    if spec.level != "easy" and name != "regression":
        finds = ["probability", "variance"]
    table: ParameterTable = {"model": model, "find": rng.choice(finds)}
    if table["find"] == "probability":
        table["count"] = rng.randint(1, spec.size)
    if name != "regression":
        return {**table, "pi": pi, "mu": mu}
    return {
        **table,
        "zero_coefficients": [Rational(rng.randint(1, 9), 10), sample_hundredths(rng, -30, -10)],
        "count_coefficients": [Rational(rng.randint(-6, -1), 10), sample_hundredths(rng, 8, 18)],
        "x": rng.randint(2, 8),
    }


KIND = ProblemKind(
    name="zero-counts",
    summary="Find probabilities and moments in zero-inflated and hurdle models.",
    reference="Frees 12.4",
    forms=(GivenParameters, Regression, GivenZeros),
    scenarios=(
        Scenario("inflated", sample_parameters, (formulas.MODELS_SWAPPED,)),
        Scenario("hurdle", sample_parameters, (formulas.NOT_RESCALED, formulas.WEIGHTS_REVERSED)),
        Scenario("given zeros", sample_parameters, (formulas.MODELS_SWAPPED,), LEVELS[1:]),
        Scenario("regression", sample_parameters, (formulas.WEIGHTS_REVERSED,), LEVELS[2:]),
    ),
    sizes=((2,), (3,), (3,)),
)
