"""Estimating the dispersion from Pearson's statistic, and its effect on a standard error."""

from functools import cache
from random import Random
from typing import override

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import ZERO, Rational, round_to_digits, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.glm.shared import families
from srmdrill.topics.glm.shared.model_sampling import sample_hundredths
from srmdrill.topics.glm.shared.settings import GROUP_COUNT_SETTINGS

DIVIDED_BY_RESPONSE = define_misconception(
    "pearson-divided-by-response",
    "Dividing by the response in Pearson’s statistic",
    "used the observed response in the denominator",
    "Each squared error is divided by the variance function at the fitted mean.",
)
POISSON_VARIANCE_ASSUMED = define_misconception(
    "pearson-poisson-variance-assumed",
    "Using the Poisson variance for another family",
    "divided each squared error by the fitted mean",
    "The denominator is the variance function of the model’s own family.",
)
DIVIDED_BY_N = define_misconception(
    "dispersion-divided-by-n",
    "Dividing Pearson’s statistic by the sample size",
    "divided by the number of observations",
    "Divide by the residual degrees of freedom, which allow for every estimated coefficient.",
    priority=1,
)
INTERCEPT_UNCOUNTED = define_misconception(
    "dispersion-intercept-uncounted",
    "Not counting the intercept in the divisor of the dispersion",
    "did not subtract a degree of freedom for the intercept",
    "The intercept is estimated too, so it also uses a degree of freedom.",
)
ROOT_OMITTED = define_misconception(
    "dispersion-se-no-root",
    "Multiplying a standard error by the dispersion",
    "multiplied the standard error by the dispersion itself",
    "The dispersion multiplies variances, so its square root multiplies standard errors.",
    priority=2,
)
PEARSON_STATISTIC = Formula(
    "P = sum(c[i], i)", title="Pearson’s statistic", reason="Their total measures the lack of fit."
)
DISPERSION = Formula(
    "phi = P/(n - k - 1)",
    title="Dispersion",
    reason="Each residual degree of freedom is expected to add the dispersion to the statistic.",
    misconceptions={DIVIDED_BY_N: "P/n", INTERCEPT_UNCOUNTED: "P/(n - k) if k > 0"},
)
ADJUSTED_ERROR = Formula(
    "se_adj = sqrt(phi)*se",
    title="Adjusted standard error",
    reason="The dispersion multiplies the variance of every estimate.",
    misconceptions={ROOT_OMITTED: "phi*se"},
)
ADJUSTED_STATISTIC = Formula(
    "t = b/se_adj",
    title="Test statistic",
    reason="The dispersion leaves the estimate unchanged, so only the denominator is new.",
)
DISPERSION_PART = Part(
    "dispersion",
    "Estimate the dispersion parameter from Pearson’s statistic.",
    t"`phi`",
    NONNEGATIVE,
)
ERROR_PART = Part(
    "adjusted_se",
    "Calculate the coefficient’s standard error after allowing for the estimated dispersion.",
    t"`se_adj`",
    NONNEGATIVE,
)


@cache
def define_pearson_term(variance_source: str) -> Formula:
    def build_source(variance: str) -> str:
        return "(y[i] - mu[i])^2" + f"/{variance}" * (variance != "1")

    source = build_source(variance_source.format("mu[i]"))
    variants = {
        DIVIDED_BY_RESPONSE: build_source(variance_source.format("y[i]")),
        POISSON_VARIANCE_ASSUMED: build_source("mu[i]"),
    }
    return Formula(
        f"c[i] = {source}",
        title="Squared Pearson residuals",
        caption="Squared Pearson residual, for the variance function v",
        general_source="c[i] = (y[i] - mu[i])^2/v(mu[i])",
        reason="Compare each squared error with the family’s variance function at the fitted mean.",
        misconceptions={m: variant for m, variant in variants.items() if variant != source},
    )


def _validate_df(n: int, k: int) -> None:
    if n <= k + 1:
        raise InputError(
            f"k is {k}, which leaves no residual degrees of freedom with "
            f"{format_count(n, 'observation')}."
        )


class FromData(families.FittedDataForm):
    family_name: families.FamilyName = declare_parameter(
        "the response’s distribution", key="family", default="poisson"
    )
    k: int = declare_parameter("the number of coefficients besides the intercept", ge=0)
    se: Rational | None = declare_parameter(
        "a coefficient’s standard error at a dispersion of 1", gt=0, default=None
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        _validate_df(len(self.y), self.k)

    @override
    def list_parts(self) -> list[Part]:
        pearson = Part("pearson", "Calculate Pearson’s chi-square statistic.", t"`P`", NONNEGATIVE)
        parts = [pearson, DISPERSION_PART] + [ERROR_PART] * bool(self.se)
        return [*parts[:-1], parts[-1]._replace(role=Role.FINAL)]

    @override
    def write_statement(self) -> list[Block]:
        model = (
            f"{self.describe_model()} has an intercept and "
            f"{format_count(self.k, 'other coefficient')}. It is fitted to these "
            f"{len(self.y)} {self.setting.observations}:"
        )
        error = t"With a dispersion of 1, one coefficient has the standard error `se = {self.se}`."
        return [Paragraph(model), self.write_data_table(), *([Paragraph(error)] if self.se else [])]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_elementwise(define_pearson_term(self.family.variance_source), len(self.y))
        trace.apply_formula(PEARSON_STATISTIC, "pearson")
        trace.apply_formula(DISPERSION, "dispersion", n=len(self.y))
        if self.se:
            trace.apply_formula(ADJUSTED_ERROR, "adjusted_se")


class FromOutput(ProblemForm):
    settings = GROUP_COUNT_SETTINGS

    pearson: Rational = declare_parameter("Pearson’s statistic", symbol="P", gt=0)
    n: int = declare_parameter("the number of observations", ge=2)
    k: int = declare_parameter("the number of coefficients besides the intercept", ge=1)
    estimate: Rational = declare_parameter("one coefficient’s estimate", symbol="b")
    se: Rational = declare_parameter("its standard error in the Poisson model", gt=0)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        _validate_df(self.n, self.k)

    @override
    def list_parts(self) -> list[Part]:
        prompt = (
            "Calculate the statistic for testing whether the coefficient is zero, after allowing "
            "for the estimated dispersion."
        )
        return [DISPERSION_PART, ERROR_PART, Part("t", prompt, t"`t`", role=Role.FINAL)]

    @override
    def write_statement(self) -> list[Block]:
        ratio = format_fixed(self.estimate / self.se, 2)
        row = r_output.format_coefficients(
            ["size"], [self.estimate], [self.se], [ratio], statistic_name="z"
        )
        model = (
            t"A Poisson regression with an intercept and "
            t"{format_count(self.k, 'other coefficient')} is fitted to {self.n} "
            t"{self.setting.observations}. Pearson’s chi-square statistic is `P = {self.pearson}`. "
            t"This row of R’s output assumes a dispersion of 1:"
        )
        return [Paragraph(model), r_output.write_r_output(row)]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(DISPERSION, "dispersion")
        trace.apply_formula(ADJUSTED_ERROR, "adjusted_se")
        trace.apply_formula(ADJUSTED_STATISTIC, "t")


def sample_data(rng: Random, spec: VariantSpec) -> ParameterTable:
    """The predictor is a factor, so each group's mean is exactly its fitted value."""
    family_name = "gamma" if spec.scenario.name == "gamma" else "poisson"
    sizes = rng.choice((((2, 3), (3, 2)), ((3, 3), (2, 2, 2)), ((3, 2, 2), (4, 3)))[spec.size - 1])
    means, y, fitted = sorted(rng.sample(range(2, 11), len(sizes))), [], []
    for size, mean in zip(sizes, means, strict=True):
        errors = [sample_sign(rng) * rng.randint(1, min(mean, 6)) for _ in range(size - 1)]
        y += [mean + error for error in (*errors, -sum(errors))]
        fitted += [mean] * size
    reject_unless(min(y) >= (family_name == "gamma"))
    table: ParameterTable = {
        "setting": rng.choice(families.list_setting_names(family_name)),
        "family": family_name,
        "y": y,
        "fitted": fitted,
        "k": len(sizes) - 1,
    }
    if spec.scenario.name == "standard error":
        # The variance of the log ratio of the first two groups' means.
        variance = sum([Rational(1, s * m) for s, m in zip(sizes[:2], means, strict=False)], ZERO)
        table["se"] = round_to_digits(compute_square_root(variance), 3)
    return table


def sample_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    n, k = rng.randint(24, 90), rng.randint(2, 7)
    estimate = sample_hundredths(rng, 12, 75)
    return {
        "pearson": round_to_places((n - k - 1) * sample_hundredths(rng, 140, 420), 1),
        "n": n,
        "k": k,
        "estimate": estimate,
        "se": round_to_digits(estimate / sample_hundredths(rng, 220, 520), 2),
    }


_TARGETS = DIVIDED_BY_N, INTERCEPT_UNCOUNTED, ROOT_OMITTED
KIND = ProblemKind(
    name="dispersion",
    summary="Estimate the dispersion from Pearson’s statistic, and adjust a standard error.",
    reference="Frees 12.3, 13.3",
    forms=(FromData, FromOutput),
    scenarios=(
        Scenario("poisson", sample_data, (*_TARGETS, DIVIDED_BY_RESPONSE), LEVELS[:2]),
        Scenario("standard error", sample_data, _TARGETS, LEVELS[1:]),
        Scenario("gamma", sample_data, (*_TARGETS, POISSON_VARIANCE_ASSUMED), LEVELS[2:]),
        Scenario("R output", sample_output, (DIVIDED_BY_N, ROOT_OMITTED), LEVELS[1:]),
    ),
)
