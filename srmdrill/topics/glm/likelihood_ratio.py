"""The likelihood ratio test of a model against a reduced one."""

from random import Random
from typing import override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NUMBER
from srmdrill.core.sampling import parse_numbers, sample_between
from srmdrill.core.statistical_tables import UPPER_TAIL_AREAS
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, format_count
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, round_to_places
from srmdrill.numeric.tables import MAX_DEGREES_OF_FREEDOM, look_up_chi_square_quantile
from srmdrill.topics.glm.shared import chi_square_test as test
from srmdrill.topics.glm.shared import deviance_test_forms as deviances
from srmdrill.topics.glm.shared.likelihood import (
    build_tolerance,
    describe_precision,
    sample_log_likelihood,
)
from srmdrill.topics.glm.shared.settings import (
    BINARY_SETTINGS,
    DISCRETE_SETTINGS,
    SEVERITY_SETTINGS,
    get_model_name,
)

NOT_DOUBLED = define_misconception(
    "lrt-not-doubled",
    "Omitting the 2 from the likelihood ratio statistic",
    "left out the factor of 2",
    "It is twice the difference of the log-likelihoods that is approximately chi-square.",
    affects_final_answer=False,
    priority=1,
)
STATISTIC = Formula(
    "LRT = 2*(L_1 - L_0)",
    title="Statistic",
    caption="Likelihood ratio statistic",
    reason="The test measures how much the extra coefficients raise the log-likelihood.",
    misconceptions={NOT_DOUBLED: "L_1 - L_0"},
)
BOUNDARY = Formula(
    "L_1 = L_0 + c/2",
    title="Boundary",
    reason="The statistic is twice the gain in log-likelihood. Set it equal to the critical value.",
    misconceptions={NOT_DOUBLED: "L_0 + c"},
)
# A sampled statistic differs from every critical value that matters by at least this factor.
_MARGIN = Rational(105, 100)


class LogLikelihoodForm(test.FixedLevelForm):
    loglik_reduced: Rational = declare_parameter("the reduced model’s log-likelihood", symbol="L_0")
    q: int = declare_parameter(
        "the number of coefficients that the full model adds", ge=1, le=MAX_DEGREES_OF_FREEDOM - 1
    )

    def describe_models(self) -> Text:
        return (
            t"A reduced {get_model_name(self.setting_name)}, with an intercept, has the maximized "
            t"log-likelihood `L_0 = {self.loglik_reduced}`. A full model adds "
            t"{format_count(self.q, 'coefficient')} to it"
        )

    def count_df(self, trace: Trace) -> int:
        return self.q + trace.has_misconception(test.EXTRA_DEGREE)


class LogLikelihoods(LogLikelihoodForm):
    loglik_full: Rational = declare_parameter("the full model’s log-likelihood", symbol="L_1")

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.loglik_full < self.loglik_reduced:
            raise InputError("loglik_full is below loglik_reduced, so the models are not nested.")

    @override
    def list_parts(self) -> list[Part]:
        return test.declare_decision_parts(self.alpha)

    @override
    def write_statement(self) -> list[Block]:
        models = t"{self.describe_models()}, and has `L_1 = {self.loglik_full}`."
        return [Paragraph(models), *test.write_table_excerpt(self.q)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        test.decide_test(trace, STATISTIC, self.count_df(trace), self.alpha)


class RequiredLogLikelihood(LogLikelihoodForm):
    # Required, so that a missing loglik_full is reported as such.
    alpha: Rational = declare_parameter("the significance level")

    @override
    def list_parts(self) -> list[Part]:
        critical_value = look_up_chi_square_quantile(1 - self.alpha, self.q)
        loglik = BOUNDARY.evaluate({"L_0": self.loglik_reduced, "c": critical_value})
        precision = describe_precision(loglik)
        prompt = (
            f"Calculate{precision}{',' * bool(precision)} the full model’s log-likelihood at which "
            "the test statistic equals the critical value."
        )
        return [
            test.declare_critical_part(self.alpha),
            Part("loglik_full", prompt, t"`L_1`", NUMBER, Role.FINAL, build_tolerance(loglik, 1)),
        ]

    @override
    def write_statement(self) -> list[Block]:
        models = t"{self.describe_models()}, and a likelihood ratio test compares the two."
        return [Paragraph(models), *test.write_table_excerpt(self.q)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        test.look_up_critical_value(trace, self.count_df(trace), self.alpha)
        trace.apply_formula(BOUNDARY, "loglik_full")


def _sample_statistic(rng: Random, df: int, alpha: Rational) -> Rational:
    """A multiple of 0.2, equally likely to be on either side of the critical value."""
    value = look_up_chi_square_quantile(1 - alpha, df)
    limits = (value * _MARGIN, 2 * value) if rng.getrandbits(1) else (value / 2, value / _MARGIN)
    return sample_between(rng, *limits, Rational(1, 5))


def _sample_added_terms(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_scaled = spec.level == "hard" and rng.random() < 0.5
    setting_name = rng.choice(list(SEVERITY_SETTINGS if is_scaled else DISCRETE_SETTINGS))
    level_counts = [rng.randint(3, 5) for _ in range(rng.randint(1, max(1, spec.size - 1)))]
    numeric_count = rng.randint(spec.level == "hard", 2)
    df = numeric_count + sum(level_counts) - len(level_counts)
    values = [look_up_chi_square_quantile(1 - area, df) for area in UPPER_TAIL_AREAS]
    index = rng.randrange(len(values))
    low, high = [*values, values[-1] + 4][index : index + 2]
    statistic = sample_between(rng, (3 * low + high) / 4, (low + 3 * high) / 4)
    phi = rng.choice(parse_numbers("0.4 0.5 0.6 0.8 1.2")) if is_scaled else Rational(1)
    deviance = round_to_places(phi * Rational(rng.randint(1500, 9000), 10), 1)
    return {
        "setting": setting_name,
        "deviance_reduced": deviance + phi * statistic,
        "deviance_full": deviance,
        "level_counts": level_counts,
        "numeric_count": numeric_count,
        **({"phi": phi} if is_scaled else {}),
    }


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    setting_name, name = rng.choice(list(DISCRETE_SETTINGS)), spec.scenario.name
    # In a small sample, three digits of the boundary are enough to show its first decimal place.
    n = rng.randrange(60, 140, 5) if name == "boundary" else rng.randrange(120, 800, 10)
    df = rng.randint(1 + (name == "R output"), 2 + 2 * spec.size)
    alpha = UPPER_TAIL_AREAS[1] if spec.level == "easy" else rng.choice(UPPER_TAIL_AREAS[:4])
    loglik = sample_log_likelihood(rng, setting_name, n)
    statistic = _sample_statistic(rng, df, alpha)
    table: ParameterTable = {"setting": setting_name, "alpha": alpha}
    if name == "R output":
        deviance = (
            -2 * loglik if setting_name in BINARY_SETTINGS else round_to_places(-loglik * 7 / 5, 1)
        )
        table |= {"null_deviance": deviance, "null_df": n - 1}
        return {**table, "residual_deviance": deviance - statistic, "residual_df": n - 1 - df}
    table |= {"loglik_reduced": loglik, "q": df}
    return table if name == "boundary" else {**table, "loglik_full": loglik + statistic / 2}


_DEVIANCE_TARGETS = deviances.DEVIANCES_DOUBLED, deviances.UNSCALED, deviances.FACTOR_AS_ONE
KIND = ProblemKind(
    name="likelihood-ratio",
    summary="Test a model against a reduced one, from log-likelihoods or deviances.",
    reference="Frees 11.3, 13.3",
    forms=(LogLikelihoods, deviances.AddedTerms, deviances.DevianceOutput, RequiredLogLikelihood),
    scenarios=(
        Scenario("log-likelihoods", sample_parameters, (NOT_DOUBLED, test.EXTRA_DEGREE)),
        Scenario("R output", sample_parameters, (deviances.DEVIANCES_DOUBLED,)),
        Scenario("added terms", _sample_added_terms, _DEVIANCE_TARGETS, LEVELS[1:], weight=2),
        Scenario("boundary", sample_parameters, (NOT_DOUBLED,), LEVELS[1:]),
    ),
    weight=2,
)
