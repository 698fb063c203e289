"""Goodness of fit from log-likelihoods: the pseudo R² and the max-scaled R²."""

from typing import override

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import PROBABILITY
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational
from srmdrill.topics.glm.shared.families import DEVIANCE_NOT_DOUBLED
from srmdrill.topics.glm.shared.likelihood import build_tolerance, describe_precision
from srmdrill.topics.glm.shared.settings import BINARY_SETTINGS, DISCRETE_SETTINGS, get_model_name

UNEXPLAINED_SHARE = define_misconception(
    "pseudo-r2-complement",
    "Giving the share that the model does not explain",
    "gave the share that the model does not explain",
    "The measure is 0 for the model with only an intercept, and rises as the fit improves.",
)
SATURATED_IGNORED = define_misconception(
    "pseudo-r2-saturated-zero",
    "Taking the saturated log-likelihood as zero",
    "took the saturated log-likelihood as zero",
    "The saturated log-likelihood is zero for a binary response, but not in general.",
    priority=1,
)
NOT_MAX_SCALED = define_misconception(
    "max-scaled-r2-unscaled",
    "Not dividing by the largest possible R²",
    "did not divide by the largest possible value",
    "Even a perfect fit leaves the unscaled measure below 1, which is why it is rescaled.",
)
EXPONENT_HALVED = define_misconception(
    "max-scaled-r2-no-two",
    "Omitting the 2 from the exponent of R²",
    "left the 2 out of the exponent",
    "The ratio of the likelihoods is raised to the power of 2 over the sample size.",
)
LOG_LIKELIHOOD = Formula(
    "L = L_max - D/2",
    title="Log-likelihood",
    reason="The deviance is twice the amount by which the model falls short of the saturated one.",
    misconceptions={DEVIANCE_NOT_DOUBLED: "L_max - D"},
)
PSEUDO_R2 = Formula(
    "R2 = (L - L_0)/(L_max - L_0)",
    title="Pseudo R²",
    reason="Divide the model’s gain over the intercept alone by the largest possible gain.",
    notation={"R2": "R^2"},
    misconceptions={
        UNEXPLAINED_SHARE: "(L_max - L)/(L_max - L_0)",
        SATURATED_IGNORED: "1 - L/L_0 if L_max != 0",
    },
)
UNSCALED_R2 = Formula(
    "A = 1 - exp(2*(L_0 - L)/n)",
    title="Unscaled R²",
    reason="In a normal linear model, this function of the likelihood ratio is the usual R².",
    misconceptions={EXPONENT_HALVED: "1 - exp((L_0 - L)/n)"},
)
MAXIMUM_R2 = Formula(
    "B = 1 - exp(2*L_0/n)",
    title="Largest possible value",
    reason="A perfect fit to a binary response has a log-likelihood of zero.",
    misconceptions={EXPONENT_HALVED: "1 - exp(L_0/n)"},
)
MAX_SCALED_R2 = Formula(
    "R2 = A/B",
    title="Max-scaled R²",
    reason="Dividing by the largest possible value lets a perfect fit score 1.",
    notation={"R2": "R^2"},
    misconceptions={NOT_MAX_SCALED: "A"},
)


class PseudoR2(ProblemForm):
    settings = DISCRETE_SETTINGS

    deviance: Rational = declare_parameter("the model’s deviance", symbol="D", ge=0)
    loglik_null: Rational = declare_parameter(
        "the log-likelihood with only an intercept", symbol="L_0"
    )
    loglik_saturated: Rational = declare_parameter(
        "the saturated model’s log-likelihood", symbol="L_max"
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        null_deviance = 2 * (self.loglik_saturated - self.loglik_null)
        if null_deviance <= 0:
            raise InputError("loglik_saturated must exceed loglik_null.")
        if self.deviance > null_deviance:
            raise InputError("deviance exceeds twice loglik_saturated minus loglik_null.")

    @override
    def list_parts(self) -> list[Part]:
        loglik = LOG_LIKELIHOOD.evaluate(self.build_variables())
        prompt = f"Calculate the fitted model’s log-likelihood{describe_precision(loglik)}."
        return [
            Part("loglik", prompt, t"`L`", tolerance=build_tolerance(loglik, 1)),
            Part("pseudo_r2", t"Calculate the pseudo `R^2`.", t"`R^2`", PROBABILITY, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"A {get_model_name(self.setting_name)} has the deviance `D = {self.deviance}`. On "
                t"the same {self.setting.observations}, the model with only an intercept has the "
                t"log-likelihood `L_0 = {self.loglik_null}`, and the saturated model has "
                t"`L_max = {self.loglik_saturated}`."
            ),
            Paragraph(
                t"The pseudo `R^2` is the share of the largest possible gain in log-likelihood, "
                t"over the intercept alone, that the fitted model achieves."
            ),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(LOG_LIKELIHOOD, "loglik")
        trace.apply_formula(PSEUDO_R2, "pseudo_r2")


class MaxScaledR2(ProblemForm):
    settings = BINARY_SETTINGS

    loglik: Rational = declare_parameter("the model’s log-likelihood", symbol="L", le=0)
    loglik_null: Rational = declare_parameter(
        "the log-likelihood with only an intercept", symbol="L_0", lt=0
    )
    n: int = declare_parameter("the number of observations", ge=1)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.loglik < self.loglik_null:
            raise InputError("loglik cannot be below loglik_null.")

    @override
    def list_parts(self) -> list[Part]:
        maximum = t"Calculate the largest value that `A` could have for these data."
        scaled = t"Calculate the max-scaled `R^2`."
        return [
            Part("unscaled_r2", t"Calculate the unscaled measure `A`.", t"`A`", PROBABILITY),
            Part("maximum_r2", maximum, t"`B`", PROBABILITY),
            Part("max_scaled_r2", scaled, t"`R^2`", PROBABILITY, Role.FINAL),
        ]

    @override
    def write_statement(self) -> list[Block]:
        return [
            Paragraph(
                t"A logistic regression of a binary response for `n = {self.n}` "
                t"{self.setting.observations} has the log-likelihood `L = {self.loglik}`. With "
                t"only an intercept, it is `L_0 = {self.loglik_null}`. The max-scaled `R^2` is"
            ),
            Equations([t"`A = 1 - exp(2*(L_0 - L)/n)`"]),
            Paragraph(t"divided by the value that `A` would have for a perfect fit."),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(UNSCALED_R2, "unscaled_r2")
        trace.apply_formula(MAXIMUM_R2, "maximum_r2")
        trace.apply_formula(MAX_SCALED_R2, "max_scaled_r2")
