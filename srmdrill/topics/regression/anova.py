"""The analysis of variance: s, R² and adjusted R², from the several ways of reporting a fit."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import EASY, HARD, LEVELS, MEDIUM, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import Misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import goodness_of_fit as fit
from srmdrill.topics.regression.shared import sums_of_squares as sums
from srmdrill.topics.regression.shared.fitted_model import (
    DF_OMITS_INTERCEPT,
    ModelForm,
    SizedModelForm,
    sample_setting,
)
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

_FIND = "the final part; without it, every part is asked"


class FitFromSums(StepForm, SizedModelForm):
    sse: Rational = declare_parameter("the residual sum of squares", symbol="SSE", ge=0)
    tss: Rational = declare_parameter("the total sum of squares", symbol="TSS", gt=0)
    find: Literal["s", "r2", "adjusted_r2"] | None = declare_parameter(_FIND, default=None)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.sse > self.tss:
            raise InputError("sse exceeds tss, but the residual sum is a part of the total.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return sums.DF_STEP, fit.S, fit.R2, fit.ADJUSTED_R2

    def write_statement(self) -> list[Block]:
        residual = t"The residual sum of squares is `SSE = {self.sse}`"
        given = t"{residual}, and the total sum of squares is `TSS = {self.tss}`."
        return [Paragraph(t"{self.describe_model(self.n, self.k)} {given}")]


class IncompleteTable(StepForm, SizedModelForm):
    ssr: Rational = declare_parameter("the regression sum of squares", symbol="SSR", ge=0)
    mse: Rational = declare_parameter("the residual mean square", symbol="MSE", gt=0)
    find: Literal["r2", "adjusted_r2"] | None = declare_parameter(_FIND, default=None)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return sums.DF_STEP, fit.SSE_FROM_MEAN_SQUARE, fit.TSS_FROM_SUMS, fit.R2, fit.ADJUSTED_R2

    def write_statement(self) -> list[Block]:
        model = t"A linear regression of {self.setting.response}, with an intercept, is fitted"
        data = t"to `n = {self.n}` {self.setting.observations}"
        rows: list[tuple[Content, ...]] = [
            ("Regression", self.ssr, self.k, "?"),
            ("Residual", "?", "?", self.mse),
            ("Total", "?", "?", ""),
        ]
        return [
            Paragraph(t"{model} {data}. Its analysis of variance table is incomplete."),
            Table(("Source", "Sum of squares", "df", "Mean square"), rows),
        ]


class FitFromTable(sums.SequentialTableForm):
    find: Literal["r2", "adjusted_r2"] | None = declare_parameter(_FIND, default=None)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return sums.SSR_FROM_ROWS, fit.TSS_FROM_SUMS, fit.R2, fit.N_FROM_DF, fit.ADJUSTED_R2

    def write_statement(self) -> list[Block]:
        return self.write_table()


class FitFromSummary(StepForm, ModelForm):
    s: Rational = declare_parameter("the residual standard error", gt=0)
    df: int = declare_parameter("the residual degrees of freedom", ge=1)
    r2: Rational = declare_parameter("the coefficient of determination", symbol="R2", ge=0, lt=1)
    k: int = declare_parameter("the number of predictors, without the intercept", ge=1, le=50)
    find: Literal["tss", "adjusted_r2"] | None = declare_parameter(_FIND, default=None)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return sums.SSE_FROM_S, fit.TSS_FROM_R2, fit.N_FROM_DF, fit.ADJUSTED_R2

    def write_statement(self) -> list[Block]:
        response, *predictors = self.list_r_names(self.k)
        lines = r_output.format_residual_error(self.s, self.df)
        lines += r_output.format_statistic("Multiple R-squared", self.r2)
        output = r_output.write_r_output(r_output.format_call(response, predictors), lines)
        return [Paragraph(self.introduce_output()), output]


class R2FromAdjusted(StepForm, SizedModelForm):
    adjusted_r2: Rational = declare_parameter("the adjusted R²", symbol="R2_a", le=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (1 - self.adjusted_r2) * (self.n - self.k - 1) > self.n - 1:
            raise InputError("adjusted_r2 is so low that it implies a negative R².")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return sums.DF_STEP, fit.R2_FROM_ADJUSTED

    def write_statement(self) -> list[Block]:
        given = t"Its adjusted coefficient of determination is `R_a^2 = {self.adjusted_r2}`."
        return [Paragraph(t"{self.describe_model(self.n, self.k)} {given}")]


class FitFromCorrelation(StepForm, ModelForm):
    r: Rational = declare_parameter("the correlation of x and y", ge=-1, le=1)
    y_sd: Rational = declare_parameter("the sample standard deviation of y", symbol="s_y", gt=0)
    n: int = declare_parameter("the number of observations", ge=3)

    def build_variables(self) -> Variables:
        return {**super().build_variables(), "k": 1}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return fit.R2_FROM_CORRELATION, fit.TSS_FROM_SD, fit.SSE_FROM_R2, sums.DF_STEP, fit.S

    def write_statement(self) -> list[Block]:
        predictors, response = self.setting.predictors, self.setting.response
        predictor = f"the predictor, {predictors[0]}," if predictors else "the predictor"
        correlation = t"The correlation between {predictor} and {response} is `r = {self.r}`."
        deviation = t"The sample standard deviation of {response} is `s_y = {self.y_sd}`"
        given = t"{correlation} {deviation}, with the divisor `n - 1`."
        return [Paragraph(t"{self.describe_model(self.n, 1)} {given}")]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    source, _, find = spec.scenario.name.partition(" to ")
    k, df = spec.size, rng.randint(10, 36)
    mean_square = sums.sample_mean_square(rng)
    r2 = Rational(rng.randint(35, 92), 100)
    sse, size = mean_square * df, {"n": df + k + 1, "k": k}
    ssr = int(sse * r2 / (1 - r2))
    match source:
        case "sums":
            return {"sse": sse, "tss": sse + ssr, **size, "find": find}
        case "incomplete table":
            return {"ssr": ssr, "mse": mean_square, **size, "find": find}
        case "R table":
            rows = sums.split_total(rng, ssr, k)
            return {**sums.build_sequential_table(rows, mean_square, df), "find": find}
        case "R summary":
            return {"s": sums.sample_residual_error(rng), "df": df, "r2": r2, "k": k, "find": find}
        case "adjusted_r2":
            return {"adjusted_r2": r2, **size}
    setting, signs = sample_setting(rng)
    y_sd = sums.sample_residual_error(rng)
    return {"r": signs[0] * r2, "y_sd": y_sd, "n": df + 2, "setting": setting}


def _declare_scenario(name: str, levels: tuple[str, ...], *targets: Misconception) -> Scenario:
    return Scenario(name, sample_parameters, targets, levels)


_ADJUSTMENT = fit.ADJUSTMENT_INVERTED, fit.EXPLAINED_SHARE_ADJUSTED
KIND = ProblemKind(
    name="anova",
    summary="Measure a fit by its residual standard error, R² and adjusted R².",
    reference="Frees 2.3, 3.3; ISLR 3.1.3",
    forms=(
        FitFromSums,
        IncompleteTable,
        FitFromTable,
        FitFromSummary,
        R2FromAdjusted,
        FitFromCorrelation,
    ),
    scenarios=(
        _declare_scenario("sums to s", EASY, fit.MEAN_SQUARE_AS_S, DF_OMITS_INTERCEPT),
        _declare_scenario("sums to adjusted_r2", LEVELS[:2], fit.UNEXPLAINED_SHARE, *_ADJUSTMENT),
        _declare_scenario("R table to r2", EASY, fit.UNEXPLAINED_SHARE, sums.ONE_SEQUENTIAL_ROW),
        _declare_scenario("incomplete table to r2", LEVELS[:2], fit.UNEXPLAINED_SHARE),
        _declare_scenario("R summary to tss", LEVELS[1:], fit.UNEXPLAINED_SHARE, sums.S_UNSQUARED),
        _declare_scenario("R summary to adjusted_r2", MEDIUM, *_ADJUSTMENT),
        _declare_scenario("adjusted_r2 to r2", LEVELS[1:], *_ADJUSTMENT),
        _declare_scenario("incomplete table to adjusted_r2", HARD, *_ADJUSTMENT),
        _declare_scenario("R table to adjusted_r2", HARD, *_ADJUSTMENT),
        _declare_scenario("correlation to s", HARD, fit.CORRELATION_UNSQUARED),
    ),
    sizes=((2, 3), (2, 3, 4), (3, 4, 5)),
    weight=2,
)
