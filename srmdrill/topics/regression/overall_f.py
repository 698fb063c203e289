"""The F test that every slope is zero."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import sums_of_squares as sums
from srmdrill.topics.regression.shared.decision import has_clear_decision
from srmdrill.topics.regression.shared.f_decision import FTestForm, sample_f_test
from srmdrill.topics.regression.shared.fitted_model import ModelForm, SizedModelForm
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

HYPOTHESIS = "every coefficient except the intercept is zero"

INTERCEPT_TESTED = define_misconception(
    "overall-f-counts-intercept",
    "Counting the intercept among the tested coefficients",
    t"used `k + 1` numerator degrees of freedom",
    "The overall test is of the slopes only, and the intercept stays in the model.",
    affects_final_answer=False,
)
SHARES_EXCHANGED = define_misconception(
    "overall-f-shares-exchanged",
    "Exchanging the explained and unexplained shares",
    t"exchanged `R^2` and `1 - R^2`",
    t"`R^2` is the explained share, which belongs in the numerator of `F`.",
    affects_final_answer=False,
)
SUMS_FOR_MEAN_SQUARES = define_misconception(
    "overall-f-without-df",
    "Comparing sums of squares instead of mean squares",
    "left out the degrees of freedom",
    t"`F` compares the explained and unexplained variation per degree of freedom.",
    affects_final_answer=False,
)

F_PART = Part("f", t"Calculate the `F` statistic.", t"`F`", NONNEGATIVE)
F_FROM_R2 = Formula(
    "F = (R2/k)/((1 - R2)/df)",
    title="Test statistic",
    caption="Overall F statistic from R²",
    reason="Compare the explained share with the unexplained share, each per degree of freedom.",
    notation=sums.R2_NOTATION,
    misconceptions={
        INTERCEPT_TESTED: "(R2/(k + 1))/((1 - R2)/df)",
        SHARES_EXCHANGED: "((1 - R2)/k)/(R2/df)",
        SUMS_FOR_MEAN_SQUARES: "R2/(1 - R2)",
    },
)
F_FROM_SUMS = Formula(
    "F = (SSR/k)/(SSE/df)",
    title="Test statistic",
    caption="Overall F statistic",
    reason=t"If all `k` slopes are zero, both mean squares estimate the error variance.",
    misconceptions={INTERCEPT_TESTED: "(SSR/(k + 1))/(SSE/df)", SUMS_FOR_MEAN_SQUARES: "SSR/SSE"},
)
SSR_FROM_TSS = Formula(
    "SSR = TSS - SSE",
    title="Regression sum of squares",
    reason="The regression explains whatever part of the total is not left in the residuals.",
)
RATIO_FROM_F = Formula(
    "u = k*F/df",
    title="Ratio of the sums of squares",
    reason=t"`F` is `SSR/k` over `SSE/df`, so undoing those divisions leaves `u = SSR/SSE`.",
    misconceptions={INTERCEPT_TESTED: "(k + 1)*F/df", SUMS_FOR_MEAN_SQUARES: "F"},
)
R2_FROM_RATIO = Formula(
    "R2 = u/(1 + u)",
    title="Coefficient of determination",
    reason=t"`R^2` is `SSR/(SSR + SSE)`. Divide its numerator and denominator by `SSE`.",
    notation=sums.R2_NOTATION,
    misconceptions={SHARES_EXCHANGED: "1/(1 + u)"},
)
RATIO_PROMPT = "Calculate the regression sum of squares divided by the residual sum of squares."
R2_STEPS = sums.DF_STEP, FormulaStep(F_FROM_R2, F_PART)
TABLE_STEPS = sums.SSR_FROM_ROWS, FormulaStep(F_FROM_SUMS, F_PART)
TOTAL_STEPS = (
    sums.DF_STEP,
    sums.SSE_FROM_S,
    FormulaStep(SSR_FROM_TSS, sums.SSR_PART),
    TABLE_STEPS[-1],
)
BACKWARD_STEPS = (
    FormulaStep(RATIO_FROM_F, Part("ratio", RATIO_PROMPT, t"`u`", NONNEGATIVE)),
    FormulaStep(R2_FROM_RATIO, sums.R2_PART),
)


class FFromR2(SizedModelForm, FTestForm):
    r2: Rational = declare_parameter("the coefficient of determination", symbol="R2", ge=0, lt=1)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return R2_STEPS

    def write_statement(self) -> list[Block]:
        model = t"{self.describe_model(self.n, self.k)} It has `R^2 = {self.r2}`."
        return [Paragraph(model), self.write_hypothesis(HYPOTHESIS)]


class FFromTable(sums.SequentialTableForm, FTestForm):
    def list_steps(self) -> tuple[FormulaStep, ...]:
        return TABLE_STEPS

    def write_statement(self) -> list[Block]:
        return [*self.write_table(), self.write_hypothesis(HYPOTHESIS)]


class FFromTotal(SizedModelForm, FTestForm):
    tss: Rational = declare_parameter("the total sum of squares", symbol="TSS", gt=0)
    s: Rational = declare_parameter("the residual standard error", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.n - self.k - 1) * self.s**2 > self.tss:
            raise InputError("s implies a residual sum of squares that is greater than tss.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return TOTAL_STEPS

    def write_statement(self) -> list[Block]:
        total = t"The total sum of squares is `TSS = {self.tss}`"
        given = t"{total}, and the residual standard error is `s = {self.s}`."
        model = t"{self.describe_model(self.n, self.k)} {given}"
        return [Paragraph(model), self.write_hypothesis(HYPOTHESIS)]


class R2FromF(StepForm, ModelForm):
    f: Rational = declare_parameter("the overall F statistic", symbol="F", ge=0)
    k: int = declare_parameter("the number of predictors, without the intercept", ge=1)
    df: int = declare_parameter("the residual degrees of freedom", ge=1)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return BACKWARD_STEPS

    def write_statement(self) -> list[Block]:
        lines = r_output.format_statistic("Multiple R-squared", None)
        lines += r_output.format_statistic("F-statistic", self.f, self.k, self.df)
        introduction = f"{self.introduce_output()} The model has an intercept."
        return [Paragraph(introduction), r_output.write_r_output(lines)]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    k = spec.size
    df, f, test = sample_f_test(rng, spec, k, 25)
    size: ParameterTable = {"n": df + k + 1, "k": k}
    match spec.scenario.name:
        case "from R-squared":
            return {"r2": round_to_places(k * f / (k * f + df), 2), **size, **test}
        case "R output":
            mean_square = sums.sample_mean_square(rng)
            rows = sums.split_total(rng, int(f * k * mean_square), k)
            return sums.build_sequential_table(rows, mean_square, df) | test
        case "from the total":
            s = sums.sample_residual_error(rng)
            return {"tss": round_to_places((df + k * f) * s**2, 0), "s": s, **size, **test}
    return {"f": round_to_places(f, 2), "k": k, "df": df}


_TARGETS = INTERCEPT_TESTED, SHARES_EXCHANGED, sums.S_UNSQUARED, sums.ONE_SEQUENTIAL_ROW
KIND = ProblemKind(
    name="overall-f",
    summary="Test whether any predictor matters, with the overall F statistic.",
    reference="Frees 4.2; ISLR 3.2.2",
    forms=(FFromR2, FFromTable, FFromTotal, R2FromF),
    scenarios=(
        Scenario("from R-squared", sample_parameters, _TARGETS),
        Scenario("R output", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario("from the total", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("backwards", sample_parameters, _TARGETS, LEVELS[1:]),
    ),
    sizes=((2, 3), (3, 4, 5), (4, 5, 6, 8)),
    is_acceptable=has_clear_decision,
)
