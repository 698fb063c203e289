"""Reading a logistic regression coefficient as an odds ratio."""

from random import Random
from typing import override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import INTERVAL, NONNEGATIVE, PROBABILITY, VectorType
from srmdrill.core.sampling import parse_numbers, reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.numeric.functions import compute_exponential
from srmdrill.numeric.scalars import Rational, round_to_digits, round_to_places
from srmdrill.numeric.tables import look_up_normal_quantile
from srmdrill.topics.glm.shared.links import ODDS_AS_PROBABILITY
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths
from srmdrill.topics.glm.shared.settings import BINARY_SETTINGS, MODEL_SETTINGS, describe_event

PROBABILITY_MULTIPLIED = define_misconception(
    "odds-ratio-on-probability",
    "Treating the odds ratio as a ratio of probabilities",
    "treated the odds ratio as a ratio of probabilities",
    "A logistic coefficient acts on the odds, and not on the probability.",
    priority=2,
)
CHANGE_OUTSIDE_EXPONENT = define_misconception(
    "odds-change-outside-exponent",
    "Scaling the odds ratio by the change",
    "took the odds ratio to be proportional to the change in the predictor",
    "Each unit multiplies the odds again, so the change belongs in the exponent.",
    priority=1,
)
CHANGE_IGNORED = define_misconception(
    "odds-change-ignored",
    "Using a change of one unit",
    "worked with a change of one unit",
    "The coefficient is the change in the log odds for each unit of the predictor.",
)
LOG_ODDS_INTERVAL = define_misconception(
    "odds-interval-not-exponentiated",
    "Leaving an interval on the scale of the log odds",
    "left the interval on the scale of the log odds",
    "Exponentiate both ends to turn an interval for log odds into one for an odds ratio.",
)


def _define_ratio(target: str, coefficient: str, reason: str, is_interval: bool) -> Formula:
    variants = {
        CHANGE_OUTSIDE_EXPONENT: f"d*exp({coefficient}) if d > 1",
        CHANGE_IGNORED: f"exp({coefficient}) if d != 1",
    }
    return Formula(
        f"{target} = exp(d*{coefficient})",
        title="Odds ratio",
        reason=reason,
        misconceptions=variants | ({LOG_ODDS_INTERVAL: f"d*{coefficient}"} if is_interval else {}),
    )


ODDS_RATIO = _define_ratio(
    "OR", "beta", "The change adds to the log odds, so it multiplies the odds.", False
)
RATIO_LIMITS = _define_ratio(
    "OR[i]", "b[i]", "The odds ratio rises with the coefficient, so convert each limit.", True
)
ODDS = Formula(
    "odds_1 = pi_1/(1 - pi_1)",
    title="Odds",
    reason="The odds ratio acts on odds, so convert the probability first.",
)
NEW_ODDS = Formula(
    "odds_2 = OR*odds_1", title="New odds", reason="The odds ratio is the new odds over the old."
)
NEW_PROBABILITY = Formula(
    "pi_2 = odds_2/(1 + odds_2)",
    title="New probability",
    reason="Convert the odds back to a probability.",
    misconceptions={PROBABILITY_MULTIPLIED: "OR*pi_1", ODDS_AS_PROBABILITY: "odds_2"},
)
OBSERVED_RATIO = Formula(
    "OR = (pi_2/(1 - pi_2))/(pi_1/(1 - pi_1))",
    title="Odds ratio",
    reason="Convert each probability to odds, and divide the new odds by the old.",
    misconceptions={PROBABILITY_MULTIPLIED: "pi_2/pi_1"},
)
COEFFICIENT = Formula(
    "beta = ln(OR)/d",
    title="Coefficient",
    reason="The coefficient is the change in the log odds for each unit of the predictor.",
    misconceptions={CHANGE_IGNORED: "ln(OR) if d != 1"},
)
_LIMIT_REASON = "The estimate is approximately normal on the scale of the log odds."
LOWER_LIMIT = Formula("b_1 = beta - z*se", title="Limits for the coefficient", reason=_LIMIT_REASON)
UPPER_LIMIT = Formula("b_2 = beta + z*se")


class OddsForm(ProblemForm):
    settings = BINARY_SETTINGS

    x_change: Rational = declare_parameter("the change in the predictor", symbol="d")

    def describe_model(self) -> Text:
        model = f"A logistic regression models the probability {describe_event(self.setting_name)}."
        if not self.setting_name:
            return t"{model} One of its predictors is `x`."
        covariate = MODEL_SETTINGS[self.setting_name].covariates[1]
        return t"{model} One of its predictors, `x`, is {covariate.description}."

    def describe_change(self) -> Text:
        return t"`x` changes by `d = {self.x_change}` and the other predictors are held fixed"

    def declare_ratio_part(self) -> Part:
        prompt = "Calculate the odds ratio: the odds after the change over the odds before it."
        return Part("odds_ratio", prompt, t"`OR`", NONNEGATIVE)


class NewProbability(OddsForm):
    coefficient: Rational = declare_parameter("the predictor’s coefficient", symbol="beta")
    probability: Rational = declare_parameter(
        "the probability before the change", symbol="pi_1", ge=0, lt=1
    )

    @override
    def list_parts(self) -> list[Part]:
        prompt = "Calculate the fitted probability after the change."
        return [
            self.declare_ratio_part(),
            Part("new_odds", "Calculate the odds after the change.", t"`odds_2`", NONNEGATIVE),
            Part("new_probability", prompt, t"`pi_2`", PROBABILITY, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        return [
            Paragraph(t"{self.describe_model()} Its coefficient is `beta = {self.coefficient}`."),
            Paragraph(
                t"One observation has the fitted probability `pi_1 = {self.probability}`. Then "
                t"{self.describe_change()}."
            ),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(ODDS_RATIO, "odds_ratio")
        trace.apply_formula(ODDS)
        trace.apply_formula(NEW_ODDS, "new_odds")
        trace.apply_formula(NEW_PROBABILITY, "new_probability")


class Coefficient(OddsForm):
    probability: Rational = declare_parameter(
        "the probability before the change", symbol="pi_1", gt=0, lt=1
    )
    new_probability: Rational = declare_parameter(
        "the probability after the change", symbol="pi_2", gt=0, lt=1
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not self.x_change:
            raise InputError("x_change is 0, so the coefficient cannot be determined.")

    @override
    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the coefficient `beta` of `x`."
        return [self.declare_ratio_part(), Part("coefficient", prompt, t"`beta`", role=Role.FINAL)]

    @override
    def write_statement(self) -> list[Block]:
        change = (
            t"When {self.describe_change()}, one observation’s fitted probability goes from "
            t"`pi_1 = {self.probability}` to `pi_2 = {self.new_probability}`."
        )
        return [Paragraph(self.describe_model()), Paragraph(change)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(OBSERVED_RATIO, "odds_ratio")
        trace.apply_formula(COEFFICIENT, "coefficient")


class RatioInterval(OddsForm):
    x_change: Rational = declare_parameter("the increase in the predictor", symbol="d", gt=0)
    coefficient: Rational = declare_parameter("the predictor’s coefficient", symbol="beta")
    se: Rational = declare_parameter("the coefficient’s standard error", gt=0)
    confidence: Rational = declare_parameter(
        "the confidence level", default=Rational(95, 100), gt=0, lt=1
    )

    @property
    def critical_value(self) -> Rational:
        return look_up_normal_quantile((1 + self.confidence) / 2)

    @override
    def list_parts(self) -> list[Part]:
        prefix = t"Calculate the {100 * self.confidence}% confidence interval for"
        ratio = t"{prefix} the ratio of the odds after the change to the odds before it."
        ratio_type = VectorType(INTERVAL.labels, bounds=(0, None))
        return [
            Part("coefficient_interval", t"{prefix} the coefficient.", "the interval", INTERVAL),
            Part("interval", ratio, "the interval", ratio_type, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"{self.describe_model()} Its estimated coefficient is "
                t"`beta = {self.coefficient}`, with the standard error `se = {self.se}`."
            ),
            Paragraph(
                t"Suppose that {self.describe_change()}. Use the normal critical value "
                t"`z = {self.critical_value}`."
            ),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        lower = trace.apply_formula(LOWER_LIMIT, z=self.critical_value)
        limits = trace.record_part(
            "coefficient_interval", (lower, trace.apply_formula(UPPER_LIMIT))
        )
        trace.apply_elementwise(RATIO_LIMITS, 2, "interval", b=limits)


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting_name, name = rng.choice(list(BINARY_SETTINGS)), spec.scenario.name
    setting = MODEL_SETTINGS[setting_name]
    x_change = rng.choice((5, 10) if spec.level == "easy" else (4, 5, 6, 8, 10, 12, 15))
    x_change *= -1 if name != "interval" and spec.level != "easy" and rng.random() < 0.4 else 1
    coefficient = setting.covariates[1].sign * Rational(rng.randint(25, 95), 1000)
    table: ParameterTable = {"setting": setting_name, "x_change": x_change}
    if name == "interval":
        se = round_to_digits(abs(coefficient) / sample_hundredths(rng, 300, 600), 2)
        confidence = rng.choice(parse_numbers("0.9 0.95 0.95 0.99"))
        return {**table, "coefficient": coefficient, "se": se, "confidence": confidence}
    probability = sample_hundredths(rng, *setting.mean_range)
    if name == "probability":
        return {**table, "coefficient": coefficient, "probability": probability}
    new_odds = compute_exponential(coefficient * x_change) * probability / (1 - probability)
    new_probability = round_to_places(new_odds / (1 + new_odds), 2)
    reject_unless(25 * abs(new_probability - probability) >= 1)
    return {**table, "probability": probability, "new_probability": new_probability}


_TARGETS = PROBABILITY_MULTIPLIED, CHANGE_OUTSIDE_EXPONENT, CHANGE_IGNORED
KIND = ProblemKind(
    name="odds",
    summary="Move between a logistic coefficient, an odds ratio and a probability.",
    reference="Frees 11.2",
    forms=(NewProbability, Coefficient, RatioInterval),
    scenarios=(
        Scenario("probability", sample_parameters, _TARGETS, weight=2),
        Scenario("coefficient", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("interval", sample_parameters, (*_TARGETS, LOG_ODDS_INTERVAL), LEVELS[2:]),
    ),
    sizes=((1,), (1,), (1,)),
)
