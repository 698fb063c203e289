"""The mean, variance and canonical link that follow from an exponential family's b(θ)."""

from typing import Literal, NamedTuple, override

from srmdrill.core.formula import Formula, typeset_expression
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, LabelType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import ONE, Rational
from srmdrill.topics.glm.shared.families import FamilyForm

DISPERSION_OMITTED = define_misconception(
    "family-dispersion-omitted",
    "Omitting the dispersion from the variance",
    "left out the dispersion parameter",
    "The variance is the dispersion parameter times the variance function.",
    priority=1,
)
NOT_DIFFERENTIATED = define_misconception(
    "family-cumulant-as-mean",
    "Taking b(θ) itself as the mean",
    "did not differentiate to find the mean",
    t"The mean is the first derivative of `b(theta)`.",
    affects_final_answer=False,
)
FIRST_DERIVATIVE_USED = define_misconception(
    "family-variance-from-first-derivative",
    "Using the first derivative for the variance",
    "used the first derivative for the variance",
    t"The variance is the dispersion parameter times the second derivative of `b(theta)`.",
)
LINK_NAMES = "identity", "log", "logit", "inverse", "inverse-square"


class Cumulant(NamedTuple):
    # The formula source of b(θ), and of θ in terms of the mean.
    source: str
    theta_source: str
    link_name: str
    mean: Formula
    variance: Formula


def _define_cumulant(source: str, first: str, second: str, theta: str, link_name: str) -> Cumulant:
    """`first` and `second` are the derivatives of `source`."""
    mean = Formula(
        f"mu = {first}",
        title="Mean",
        reason=t"In an exponential family, the mean is the first derivative of `b(theta)`.",
        misconceptions={NOT_DIFFERENTIATED: source} if first != source else {},
    )
    variants = {DISPERSION_OMITTED: f"{second} if phi != 1"}
    variance = Formula(
        "Var = phi" if second == "1" else f"Var = phi*{second}",
        title="Variance",
        reason=t"It is the dispersion parameter times the second derivative of `b(theta)`.",
        notation={"Var": "Var(Y)"},
        misconceptions=variants | ({FIRST_DERIVATIVE_USED: "phi*mu"} if first != second else {}),
    )
    return Cumulant(source, theta, link_name, mean, variance)


CUMULANTS = frozendict(
    {
        "normal": _define_cumulant("theta^2/2", "theta", "1", "mu", "identity"),
        "poisson": _define_cumulant("exp(theta)", "exp(theta)", "exp(theta)", "ln(mu)", "log"),
        "bernoulli": _define_cumulant(
            "ln(1 + exp(theta))",
            "exp(theta)/(1 + exp(theta))",
            "exp(theta)/(1 + exp(theta))^2",
            "ln(mu/(1 - mu))",
            "logit",
        ),
        "gamma": _define_cumulant("-ln(-theta)", "-1/theta", "1/theta^2", "-1/mu", "inverse"),
        "inverse-gaussian": _define_cumulant(
            "-sqrt(-2*theta)",
            "1/sqrt(-2*theta)",
            "1/sqrt(-2*theta)^3",
            "-1/(2*mu^2)",
            "inverse-square",
        ),
    }
)


class CumulantForm(FamilyForm):
    family_name: Literal["normal", "poisson", "bernoulli", "gamma", "inverse-gaussian"] = (
        declare_parameter("the distribution whose b(θ) is shown", key="family")
    )
    theta: Rational = declare_parameter("the canonical parameter")
    phi: Rational = declare_parameter("the dispersion parameter", gt=0, default=ONE)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.family_name in ("gamma", "inverse-gaussian") and self.theta >= 0:
            raise InputError(
                f"theta is {format_number(self.theta)}, but must be negative for the "
                f"{self.family.title} family."
            )

    @override
    def list_parts(self) -> list[Part]:
        names = format_series(LINK_NAMES, "or")
        link_prompt = f"Determine the canonical link, up to a constant factor: {names}."
        variance_prompt = "Calculate the variance of this observation’s response."
        return [
            Part(
                "mean",
                "Calculate the mean of this observation’s response.",
                t"`mu`",
                role=Role.RESULT,
            ),
            Part("link", link_prompt, "the link", LabelType(LINK_NAMES), Role.RESULT),
            Part("variance", variance_prompt, t"`Var(Y)`", NONNEGATIVE, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        cumulant = typeset_expression(f"b(theta) = {CUMULANTS[self.family_name].source}")
        return [
            Paragraph(t"The response `Y` of a GLM has a density or mass function of the form"),
            Equations([t"`f(y) = exp((y*theta - b(theta))/phi + S(y, phi))`"]),
            Paragraph(
                t"with {cumulant} and `phi = {self.phi}`. The model uses the canonical link, which "
                t"makes `theta` the linear predictor. One observation has `theta = {self.theta}`."
            ),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        cumulant = CUMULANTS[self.family_name]
        trace.apply_formula(cumulant.mean, "mean")
        trace.begin_section(
            "Canonical link", t"It is the function that gives `theta` from the mean."
        )
        trace.set_hints(rule=t"Solve {typeset_expression(cumulant.mean.source)} for `theta`.")
        if trace.is_recording:
            theta = typeset_expression(f"theta = {cumulant.theta_source}")
            trace.add_equations([t"{theta}, which is the {cumulant.link_name} link."])
        trace.record_part("link", LINK_NAMES.index(cumulant.link_name))
        trace.apply_formula(cumulant.variance, "variance")
