"""How the variance depends on the mean in an exponential family."""

from abc import abstractmethod
from random import Random
from typing import override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm, Setting
from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY
from srmdrill.core.sampling import parse_numbers, reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.numeric.functions import compute_power
from srmdrill.numeric.scalars import Rational, round_to_digits
from srmdrill.topics.glm.shared import cumulant_form, families
from srmdrill.topics.glm.shared.cumulant_form import DISPERSION_OMITTED
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths

WRONG_POWER = define_misconception(
    "family-wrong-power",
    "Using another family’s variance function",
    "used the wrong power of the mean",
    "The power is 0 for the normal, 1 for the Poisson, 2 for the gamma, 3 for the inverse "
    "Gaussian, and between 1 and 2 for the compound Poisson-gamma.",
)
LOSS_MEAN_AS_RATE = define_misconception(
    "tweedie-mean-as-claim-rate",
    "Using the mean loss as the Poisson mean",
    "used the mean loss as the expected number of claims",
    "The loss is zero when there are no claims, so its probability comes from the claim count.",
)
CLAIM_PROBABILITY = define_misconception(
    "tweedie-zero-complement",
    "Giving the probability of a positive loss",
    "gave the probability of at least one claim",
    "A Tweedie loss is zero exactly when the Poisson number of claims is zero.",
)
VARIANCE_FUNCTION = Formula(
    "v = mu^p",
    title="Variance function",
    caption="Power variance function",
    reason="The family fixes the power of the mean with which the variance grows.",
    notation={"v": "v(mu)"},
    # The gamma's power for a lower one, and the Poisson's for any other.
    misconceptions={WRONG_POWER: "mu^(2 - floor(min(p, 2)/2))"},
)
VARIANCE = Formula(
    "Var = phi*v",
    title="Variance",
    reason="The dispersion parameter scales the variance function.",
    notation={"Var": "Var(Y)", "v": "v(mu)"},
    misconceptions={DISPERSION_OMITTED: "v if phi != 1"},
)
DISPERSION = Formula(
    "phi = Var/v",
    title="Dispersion",
    reason="The variance is the dispersion parameter times the variance function.",
    notation=VARIANCE.notation,
)
CLAIM_RATE = Formula(
    "lambda = mu^(2 - p)/(phi*(2 - p))",
    title="Expected number of claims",
    caption="Tweedie expected number of claims",
    reason="The loss is a Poisson number of gamma claims, and only that number can make it zero.",
    misconceptions={DISPERSION_OMITTED: "mu^(2 - p)/(2 - p) if phi != 1"},
)
ZERO_PROBABILITY = Formula(
    "P_0 = exp(-lambda)",
    title="Probability of no loss",
    caption="Tweedie probability of no loss",
    reason="Every claim is positive, so the loss is zero exactly when there are no claims.",
    notation={"P_0": "P(Y = 0)"},
    misconceptions={LOSS_MEAN_AS_RATE: "exp(-mu)", CLAIM_PROBABILITY: "1 - exp(-lambda)"},
)
_FAMILY_NAMES = "normal", "Poisson", "gamma", "inverse Gaussian"
_LOSS_SETTINGS = frozendict(
    premium=Setting("An actuary is modeling annual losses on auto policies, in thousands."),
    medical=Setting("A health insurer is modeling annual hospital costs, in thousands."),
    property=Setting("A property insurer is modeling annual losses on stores, in thousands."),
)
DISPERSION_PART = Part("phi", "Calculate the dispersion parameter.", t"`phi`", NONNEGATIVE)


class PowerForm(ProblemForm):
    settings = families.FamilyForm.settings | _LOSS_SETTINGS

    power: Rational = declare_parameter("the power of the mean in the variance", symbol="p")
    mean: Rational = declare_parameter("the mean", symbol="mu")

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.power and self.mean <= 0:
            raise InputError("mean must be positive unless power is 0.")

    @abstractmethod
    def get_poisson_dispersion(self) -> Rational:
        """The dispersion parameter, given that `power` is 1."""

    @property
    def family_name(self) -> str:
        if self.power == 1 and (phi := self.get_poisson_dispersion()) != 1:
            return "overdispersed Poisson" if phi > 1 else "underdispersed Poisson"
        return _FAMILY_NAMES[int(self.power)] if self.power in (0, 1, 2, 3) else ""

    def describe_model(self) -> Text:
        if self.family_name:
            return t"The response `Y` of a GLM has the {self.family_name} distribution."
        if 0 < self.power < 1:  # No exponential family has such a power.
            return t"The response `Y` has the variance function `mu^p`, with `p = {self.power}`."
        return (
            t"The response `Y` of a GLM has the Tweedie distribution with power `p = {self.power}`."
        )

    def explain_power(self, trace: Trace) -> None:
        if self.family_name:
            trace.explain(t"The {self.family_name} variance function has `p = {self.power}`.")


class Variance(PowerForm):
    phi: Rational = declare_parameter("the dispersion parameter", gt=0)

    @override
    def get_poisson_dispersion(self) -> Rational:
        return self.phi

    @override
    def list_parts(self) -> list[Part]:
        function = "Calculate the variance function at this mean."
        variance = "Calculate the variance of this observation’s response."
        return [
            Part("variance_function", function, t"`v(mu)`", NONNEGATIVE),
            Part("variance", variance, t"`Var(Y)`", NONNEGATIVE, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        statement = (
            t"{self.describe_model()} The dispersion parameter is `phi = {self.phi}`, and one "
            t"observation has the fitted mean `mu = {self.mean}`."
        )
        return [Paragraph(statement)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        self.explain_power(trace)
        trace.apply_formula(VARIANCE_FUNCTION, "variance_function")
        trace.apply_formula(VARIANCE, "variance")


class KnownVarianceForm(PowerForm):
    variance: Rational = declare_parameter("the variance at that mean", symbol="Var", gt=0)

    @override
    def get_poisson_dispersion(self) -> Rational:
        return self.variance / self.mean

    def describe_observation(self) -> Text:
        return (
            t"{self.describe_model()} One observation has the mean {self.mean} and the variance "
            t"{self.variance}."
        )

    def compute_dispersion(self, trace: Trace) -> None:
        self.explain_power(trace)
        trace.apply_formula(VARIANCE_FUNCTION)
        trace.apply_formula(DISPERSION, "phi")


class NewVariance(KnownVarianceForm):
    new_mean: Rational = declare_parameter("another observation’s mean", gt=0)

    @override
    def list_parts(self) -> list[Part]:
        prompt = "Calculate the variance of the second observation."
        return [DISPERSION_PART, Part("new_variance", prompt, t"`Var(Y)`", NONNEGATIVE, Role.FINAL)]

    @override
    def write_statement(self) -> list[Block]:
        second = t"A second, with the same dispersion parameter, has the mean {self.new_mean}."
        return [Paragraph(t"{self.describe_observation()} {second}")]

    @override
    def compute_solution(self, trace: Trace) -> None:
        self.compute_dispersion(trace)
        trace.begin_section("Second observation", "Only the mean has changed.")
        trace.apply_formula(VARIANCE_FUNCTION, mu=self.new_mean)
        trace.apply_formula(VARIANCE, "new_variance")


class TweedieZero(KnownVarianceForm):
    power: Rational = declare_parameter("the Tweedie power", symbol="p", gt=1, lt=2)

    @override
    def list_parts(self) -> list[Part]:
        rate = "Calculate the observation’s expected number of claims."
        zero = "Calculate the probability that the observation’s response is zero."
        return [
            DISPERSION_PART,
            Part("claim_rate", rate, t"`lambda`", NONNEGATIVE),
            Part("zero_probability", zero, t"`P(Y = 0)`", PROBABILITY, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        compound = (
            t"With the mean `mu` and the dispersion parameter `phi`, the response is a sum of "
            t"gamma claims whose number is Poisson with the mean "
            t"{typeset_expression(CLAIM_RATE.source)}."
        )
        return [Paragraph(self.describe_observation()), Paragraph(compound)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        self.compute_dispersion(trace)
        trace.apply_formula(CLAIM_RATE, "claim_rate")
        trace.apply_formula(ZERO_PROBABILITY, "zero_probability")


def sample_power(rng: Random, spec: VariantSpec) -> ParameterTable:
    name = spec.scenario.name
    is_tweedie = name == "no loss" or (spec.level != "easy" and rng.random() < 0.3)
    power = Rational(rng.randint(12, 18), 10) if is_tweedie else Rational(rng.choice((1, 2, 2, 3)))
    mean = Rational(rng.randint(12, 40 if is_tweedie else 90), 10)
    if is_tweedie:
        setting_names, claim_rate = list(_LOSS_SETTINGS), sample_hundredths(rng, 15, 130)
        phi = round_to_digits(compute_power(mean, 2 - power) / (claim_rate * (2 - power)), 2)
    else:
        setting_names = families.list_setting_names("poisson" if power == 1 else "gamma")
        phi = sample_hundredths(rng, *((120, 320), (20, 90), (4, 25))[int(power) - 1])
    table: ParameterTable = {"setting": rng.choice(setting_names), "power": power, "mean": mean}
    if name == "variance":
        return {**table, "phi": phi}
    table["variance"] = round_to_digits(phi * compute_power(mean, power), 3)
    if name == "new mean":
        table["new_mean"] = round_to_digits(mean * rng.choice(parse_numbers("0.6 1.3 1.5 1.8")), 2)
    return table


def sample_cumulant(rng: Random, spec: VariantSpec) -> ParameterTable:
    limits = {
        "poisson": (20, 180, 100, 100),
        "bernoulli": (-150, 120, 100, 100),
        "gamma": (-40, -11, 20, 90),
        "inverse-gaussian": (-80, -8, 4, 25),
    }
    family_name = rng.choice(list(limits))
    theta = sample_hundredths(rng, *limits[family_name][:2])
    reject_unless(theta)
    return {
        "setting": rng.choice(families.list_setting_names(family_name)),
        "family": family_name,
        "theta": theta / 10 if family_name == "inverse-gaussian" else theta,
        "phi": sample_hundredths(rng, *limits[family_name][2:]),
    }


_CUMULANT_TARGETS = DISPERSION_OMITTED, cumulant_form.FIRST_DERIVATIVE_USED
KIND = ProblemKind(
    name="family",
    summary="Relate a GLM’s variance to its mean, its b(θ) and the Tweedie distribution.",
    reference="Frees 13.2, 13.6",
    forms=(Variance, NewVariance, TweedieZero, cumulant_form.CumulantForm),
    scenarios=(
        Scenario("variance", sample_power, (DISPERSION_OMITTED, WRONG_POWER), LEVELS[:2]),
        Scenario("new mean", sample_power, (DISPERSION_OMITTED, WRONG_POWER)),
        Scenario("cumulant", sample_cumulant, _CUMULANT_TARGETS, LEVELS[1:]),
        Scenario("no loss", sample_power, (LOSS_MEAN_AS_RATE, CLAIM_PROBABILITY), LEVELS[2:]),
    ),
    sizes=((1,), (1,), (1,)),
)
