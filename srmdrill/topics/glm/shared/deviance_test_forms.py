"""Likelihood ratio tests from deviances."""

from typing import override

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, PROBABILITY, Value
from srmdrill.core.statistical_tables import UPPER_TAIL_AREAS
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import format_count, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational
from srmdrill.numeric.tables import MAX_DEGREES_OF_FREEDOM, look_up_chi_square_quantile
from srmdrill.topics import r_output
from srmdrill.topics.glm.shared import chi_square_test as test
from srmdrill.topics.glm.shared.settings import (
    ALL_SETTINGS,
    FACTOR_NAMES,
    get_model_name,
    get_model_setting,
)

DEVIANCES_DOUBLED = define_misconception(
    "lrt-deviances-doubled",
    "Doubling a difference of deviances",
    "doubled the difference of the deviances",
    "A deviance is already twice a difference of log-likelihoods.",
    affects_final_answer=False,
    priority=1,
)
UNSCALED = define_misconception(
    "lrt-deviance-unscaled",
    "Ignoring the dispersion in a test of deviances",
    "did not divide by the dispersion",
    "It is the difference of the scaled deviances that is approximately chi-square.",
    affects_final_answer=False,
)
FACTOR_AS_ONE = define_misconception(
    "lrt-factor-as-one-df",
    "Giving a factor one degree of freedom",
    "counted each factor as one degree of freedom",
    "A factor needs a coefficient for every level except the base.",
    affects_final_answer=False,
)
BASE_LEVEL_COUNTED = define_misconception(
    "lrt-df-counts-base-level",
    "Counting the base level in the degrees of freedom",
    "counted a degree of freedom for every level",
    "A factor needs a coefficient for every level except the base.",
    affects_final_answer=False,
)
DEVIANCE_DIFFERENCE = Formula(
    "LRT = D_0 - D_1",
    title="Statistic",
    caption="Likelihood ratio statistic from scaled deviances",
    reason="Each deviance is twice the shortfall from the same saturated log-likelihood, which "
    "cancels in the difference.",
    misconceptions={DEVIANCES_DOUBLED: "2*(D_0 - D_1)"},
)
SCALED_DIFFERENCE = Formula(
    "LRT = (D_0 - D_1)/phi",
    title="Statistic",
    reason="A deviance over the dispersion is twice the shortfall from the saturated "
    "log-likelihood, which cancels in the difference.",
    misconceptions={DEVIANCES_DOUBLED: "2*(D_0 - D_1)/phi", UNSCALED: "D_0 - D_1"},
)
ADDED_COEFFICIENTS = Formula(
    "df = m + sum(a[j] - 1, j)",
    title="Degrees of freedom",
    reason=t"Each of the `m` numeric predictors adds one coefficient, and a factor with `a[j]` "
    t"levels adds one for every level except the base.",
    misconceptions={
        FACTOR_AS_ONE: "m + sum(sign(a[j]), j)",
        BASE_LEVEL_COUNTED: "m + sum(a[j], j)",
    },
)
DF_DIFFERENCE = Formula(
    "df = df_0 - df_1",
    title="Degrees of freedom",
    reason="Each coefficient beyond the intercept uses one residual degree of freedom.",
    misconceptions={test.EXTRA_DEGREE: "df_0 - df_1 + 1"},
)
DF_PART = Part("df", "Determine the test’s degrees of freedom.", t"`df`", COUNT, tolerance=EXACT)


class AddedTerms(ProblemForm):
    settings = ALL_SETTINGS

    deviance_reduced: Rational = declare_parameter(
        "the reduced model’s deviance", symbol="D_0", ge=0
    )
    deviance_full: Rational = declare_parameter("the full model’s deviance", symbol="D_1", ge=0)
    level_counts: tuple[int, ...] = declare_parameter(
        "the number of levels of each added factor",
        symbol="a",
        ge=2,
        le=100,
        max_length=len(FACTOR_NAMES),
    )
    numeric_count: int = declare_parameter(
        "the number of added numeric predictors", symbol="m", ge=0, le=100, default=0
    )
    phi: Rational | None = declare_parameter("the dispersion, if not 1", gt=0, default=None)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.deviance_full > self.deviance_reduced:
            raise InputError(
                "deviance_full exceeds deviance_reduced, so the models are not nested."
            )

    @property
    def df(self) -> int:
        return int(ADDED_COEFFICIENTS.evaluate(self.build_variables()))

    @property
    def is_significant(self) -> bool:
        statistic = (self.deviance_reduced - self.deviance_full) / (self.phi or 1)
        return statistic > look_up_chi_square_quantile(1 - UPPER_TAIL_AREAS[0], self.df)

    @override
    def list_parts(self) -> list[Part]:
        if not self.is_significant:
            return [DF_PART, *test.declare_decision_parts(UPPER_TAIL_AREAS[0])]
        prompt = (
            "Determine the smallest significance level in the table at which the reduced model "
            "is rejected."
        )
        level_part = Part("smallest_level", prompt, "the level", PROBABILITY, Role.FINAL, EXACT)
        return [DF_PART, test.STATISTIC_PART, level_part]

    @override
    def list_possible_answers(self, part_name: str) -> list[Value]:
        return list(UPPER_TAIL_AREAS) if part_name == "smallest_level" else []

    @override
    def write_statement(self) -> list[Block]:
        terms = [
            f"{name} (a factor with {count} levels)"
            for name, count in zip(FACTOR_NAMES, self.level_counts, strict=False)
        ]
        terms += [format_count(self.numeric_count, "numeric predictor")] * bool(self.numeric_count)
        models = (
            f"A reduced {get_model_name(self.setting_name)} is extended to a full one by adding "
            f"{format_series(terms)}."
        )
        scale = (
            t" The deviances are unscaled, and the dispersion is known to be `phi = {self.phi}`."
        )
        rows = [
            ("Reduced", t"`D_0 = {self.deviance_reduced}`"),
            ("Full", t"`D_1 = {self.deviance_full}`"),
        ]
        return [
            Paragraph(t"{models}{scale if self.phi else ''}"),
            Table(["Model", "Deviance"], rows),
            *test.write_table_excerpt(self.df),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        df = trace.apply_formula(ADDED_COEFFICIENTS, "df")
        statistic = SCALED_DIFFERENCE if self.phi else DEVIANCE_DIFFERENCE
        if self.is_significant:
            trace.apply_formula(statistic, "statistic")
            test.find_smallest_level(trace, df)
        else:
            test.decide_test(trace, statistic, df, UPPER_TAIL_AREAS[0])


class DevianceOutput(test.FixedLevelForm):
    null_deviance: Rational = declare_parameter("the null deviance", symbol="D_0", ge=0)
    null_df: int = declare_parameter("its degrees of freedom", symbol="df_0", ge=1)
    residual_deviance: Rational = declare_parameter("the residual deviance", symbol="D_1", ge=0)
    residual_df: int = declare_parameter("its degrees of freedom", symbol="df_1", ge=0)

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.residual_deviance > self.null_deviance:
            raise InputError("residual_deviance cannot exceed null_deviance.")
        if not 1 <= self.null_df - self.residual_df <= MAX_DEGREES_OF_FREEDOM:
            raise InputError(
                f"null_df must exceed residual_df by between 1 and {MAX_DEGREES_OF_FREEDOM}."
            )

    @override
    def list_parts(self) -> list[Part]:
        return [DF_PART, *test.declare_decision_parts(self.alpha)]

    @override
    def write_statement(self) -> list[Block]:
        setting = get_model_setting(self.setting_name)
        family = "binomial" if setting.family == "bernoulli" else "poisson"
        deviances = r_output.format_deviances(
            self.null_deviance, self.null_df, self.residual_deviance, self.residual_df
        )
        df = self.null_df - self.residual_df
        predictors = "one predictor" if df == 1 else "several predictors"
        return [
            Paragraph(f"R gives this output for a model with an intercept and {predictors}:"),
            r_output.write_r_output(
                r_output.format_call(setting.response_name, ["."], family), deviances
            ),
            Paragraph("This model is tested against the reduced one that has only an intercept."),
            *test.write_table_excerpt(df),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        trace.explain(
            t"The null model has the subscript 0, and the fitted one has the subscript 1."
        )
        df = trace.apply_formula(DF_DIFFERENCE, "df")
        test.decide_test(trace, DEVIANCE_DIFFERENCE, df, self.alpha)
