"""The deviance of a GLM, its residuals, and the measures of fit that derive from it."""

from functools import cache
from random import Random
from typing import Literal, override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula, Notation, typeset_expression
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, VectorType, list_number_labels
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.numeric.functions import compute_logarithm
from srmdrill.numeric.scalars import ZERO, Rational, round_to_places
from srmdrill.topics.glm.shared import families, links, pseudo_r2_forms
from srmdrill.topics.glm.shared.likelihood import sample_log_likelihood
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths
from srmdrill.topics.glm.shared.settings import BINARY_SETTINGS, COUNT_SETTINGS, MODEL_SETTINGS

SIGN_DROPPED = define_misconception(
    "glm-deviance-residual-unsigned",
    "Dropping the sign of a deviance residual",
    "dropped the sign of the residual",
    "A residual is negative when the response is below its fitted mean.",
)
ROOT_OMITTED = define_misconception(
    "glm-residual-no-root",
    "Omitting the square root from a residual",
    "left out the square root",
    "A residual is on the scale of a standard deviation, so that its square is what adds up.",
)
RAW_RESIDUAL = define_misconception(
    "glm-pearson-residual-raw",
    "Giving the raw residual",
    "gave the raw residual",
    "A Pearson residual divides the error by the square root of the variance function.",
)
DEVIANCE = Formula(
    "D = sum(d[i], i)",
    title="Deviance",
    reason="The observations are independent, so their log-likelihoods, and these terms, add up.",
)
DEVIANCE_RESIDUAL = Formula(
    "r = sign(y[i] - mu[i])*sqrt(d[i])",
    title="Deviance residual",
    reason="The squared residuals add up to the deviance, and each has the sign of its error.",
    misconceptions={
        SIGN_DROPPED: "sqrt(d[i]) if y[i] < mu[i]",
        ROOT_OMITTED: "sign(y[i] - mu[i])*d[i]",
    },
)
_SHOWN_ROW_COUNT = 12


@cache
def define_pearson_residual(variance_source: str) -> Formula:
    variance = variance_source.format("mu")
    return Formula(
        f"r = (y - mu)/sqrt({variance})",
        title="Pearson residual",
        reason="Divide the error by the square root of the family’s variance function.",
        misconceptions={ROOT_OMITTED: f"(y - mu)/{variance}", RAW_RESIDUAL: "y - mu"},
    )


class Deviance(families.FittedDataForm):
    @override
    def list_parts(self) -> list[Part]:
        terms = "Calculate each observation’s contribution to the deviance."
        terms_type = VectorType(list_number_labels(len(self.y)), bounds=(0, None))
        total = "Calculate the deviance of these observations."
        return [
            Part("contributions", terms, t"`d`", terms_type),
            Part("deviance", total, t"`D`", NONNEGATIVE, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        model = f"{self.describe_model()} gives these results for some of the"
        return [
            Paragraph(f"{model} {self.setting.observations}:"),
            self.write_data_table(),
            *_write_definition(self.family, self.get_notation()),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.set_variables(d=(ZERO,) * len(self.y))
        # The responses of zero come last, so that each formula is introduced once.
        for position, i in enumerate(sorted(range(len(self.y)), key=self.has_zero_term)):
            with trace.hide_steps(position >= _SHOWN_ROW_COUNT):
                trace.apply_formula(self.family.get_deviance_term(self.y[i]), i=i)
        terms = trace.record_part("contributions", trace.get_vector("d"))
        trace.apply_formula(DEVIANCE, "deviance", d=terms)

    def has_zero_term(self, index: int) -> bool:
        return self.family.get_deviance_term(self.y[index]) is self.family.zero_term


def _write_definition(family: families.Family, notation: Notation) -> list[Block]:
    """The texts give no deviance for the gamma or inverse Gaussian family."""
    if family in (families.GAMMA, families.INVERSE_GAUSSIAN):
        term = typeset_expression(family.deviance_term.source, notation)
        return [Paragraph("An observation’s contribution to the deviance is"), Equations([term])]
    return [Paragraph("Use the unscaled deviance.")] if family is families.NORMAL else []


class Residual(families.FamilyForm):
    y: Rational = declare_parameter("the response")
    eta: Rational = declare_parameter(
        "the linear predictor, under the logit link for a binary response and otherwise the log"
    )
    residual: Literal["deviance", "pearson"] = declare_parameter("the type of residual")

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        families.validate_responses(self.family, [self.y])

    @property
    def link(self) -> links.Link:
        return links.LINKS["logit" if self.family is families.BERNOULLI else "log"]

    @override
    def get_notation(self) -> Notation:
        return frozendict({"mu": "mu", "mu[i]": "mu", "y[i]": "y", "d[i]": "d"})

    @override
    def list_parts(self) -> list[Part]:
        term = "Calculate the observation’s contribution to the deviance."
        name = "deviance" if self.residual == "deviance" else "Pearson"
        return [
            Part("mean", "Calculate the observation’s fitted mean.", t"`mu`", NONNEGATIVE),
            *[Part("contribution", term, t"`d`", NONNEGATIVE)] * (self.residual == "deviance"),
            Part(
                "residual", f"Calculate the observation’s {name} residual.", t"`r`", role=Role.FINAL
            ),
        ]

    @override
    def write_statement(self) -> list[Block]:
        model = (
            t"{self.describe_model()} uses the {self.link.description}. One of the "
            t"{self.setting.observations} has the linear predictor `eta = {self.eta}` and the "
            t"observed response `y = {self.y}`."
        )
        if self.residual == "deviance":
            return [Paragraph(model), *_write_definition(self.family, self.get_notation())]
        has_dispersion = self.family not in (families.POISSON, families.BERNOULLI)
        return [Paragraph(t"{model}{' Take the dispersion to be 1.' * has_dispersion}")]

    @override
    def compute_solution(self, trace: Trace) -> None:
        mean = trace.apply_formula(self.link.inverse, "mean")
        if self.residual == "pearson":
            trace.apply_formula(define_pearson_residual(self.family.variance_source), "residual")
            return
        term = self.family.get_deviance_term(self.y)
        trace.apply_formula(term, "contribution", i=0, y=(self.y,), mu=(mean,))
        trace.apply_formula(DEVIANCE_RESIDUAL, "residual")


def _sample_observation(
    rng: Random, family_name: str, setting_name: str
) -> tuple[Rational, Rational]:
    """A response and its fitted mean, far enough apart that their term has no cancellation."""
    if family_name == "bernoulli":
        low, high = MODEL_SETTINGS[setting_name].mean_range
        return Rational(rng.getrandbits(1)), sample_hundredths(rng, low - 4, high + 12)
    is_count = family_name == "poisson"
    mean = Rational(rng.randint(6, 55) if is_count else rng.randint(25, 90), 10)
    ratio = sample_hundredths(rng, *rng.choice(((40, 72), (130, 190))))
    y = round_to_places(mean * ratio, 0 if is_count else 1)
    return (y if 4 * abs(y - mean) >= mean else y + 2), mean


def sample_data(rng: Random, spec: VariantSpec) -> ParameterTable:
    family_name = spec.scenario.name
    setting_name = rng.choice(families.list_setting_names(family_name))
    rows = [_sample_observation(rng, family_name, setting_name) for _ in range(spec.size)]
    if family_name == "poisson" and spec.level != "easy":
        rows[rng.randrange(spec.size)] = ZERO, Rational(rng.randint(4, 22), 10)
    y, fitted = zip(*rows, strict=True)
    reject_unless(len(set(y)) > 1)
    return {"setting": setting_name, "family": family_name, "y": y, "fitted": fitted}


def sample_residual(rng: Random, spec: VariantSpec) -> ParameterTable:
    family_name = rng.choice(("poisson", "poisson", "bernoulli", "gamma")[: spec.size])
    setting_name = rng.choice(families.list_setting_names(family_name))
    y, mean = _sample_observation(rng, family_name, setting_name)
    eta = round_to_places(compute_logarithm(mean / (1 - mean * (family_name == "bernoulli"))), 2)
    reject_unless(eta)
    table: ParameterTable = {"setting": setting_name, "family": family_name, "y": y, "eta": eta}
    return {**table, "residual": spec.scenario.name.split()[0]}


def sample_fit(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_max_scaled = spec.scenario.name == "max-scaled"
    setting_name = rng.choice(list(BINARY_SETTINGS if is_max_scaled else COUNT_SETTINGS))
    n = rng.randrange(150, 900, 10)
    null = sample_log_likelihood(rng, setting_name, n)
    table: ParameterTable = {"setting": setting_name, "loglik_null": null}
    r2 = sample_hundredths(rng, 8, 40)
    if is_max_scaled:
        return {**table, "loglik": round_to_places(null * (1 - r2), 1), "n": n}
    saturated = round_to_places(null * sample_hundredths(rng, 28, 42), 1)
    deviance = 2 * round_to_places((saturated - null) * (1 - r2), 1)
    return {**table, "deviance": deviance, "loglik_saturated": saturated}


_TERM_TARGETS = families.DEVIANCE_NOT_DOUBLED, families.ZERO_TERM_DROPPED
KIND = ProblemKind(
    name="deviance",
    summary="Calculate a GLM’s deviance, its residuals and its pseudo R².",
    reference="Frees 11.3, 13.3, 13.5",
    forms=(Deviance, Residual, pseudo_r2_forms.PseudoR2, pseudo_r2_forms.MaxScaledR2),
    scenarios=(
        Scenario("poisson", sample_data, _TERM_TARGETS, weight=2),
        Scenario("bernoulli", sample_data, _TERM_TARGETS),
        Scenario("normal", sample_data, (families.ERROR_UNSQUARED,), LEVELS[:1]),
        Scenario("gamma", sample_data, _TERM_TARGETS, LEVELS[2:]),
        Scenario("pearson residual", sample_residual, (ROOT_OMITTED, RAW_RESIDUAL), LEVELS[:2]),
        Scenario("deviance residual", sample_residual, (ROOT_OMITTED, SIGN_DROPPED), LEVELS[1:]),
        Scenario("pseudo R2", sample_fit, (pseudo_r2_forms.SATURATED_IGNORED,), LEVELS[1:]),
        Scenario("max-scaled", sample_fit, (pseudo_r2_forms.NOT_MAX_SCALED,), LEVELS[2:]),
    ),
    sizes=((3,), (3, 4), (4,)),
)
