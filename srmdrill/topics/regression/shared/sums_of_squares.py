"""The analysis of variance: its formulas, and the form that reads R's sequential table."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import NONNEGATIVE, PROBABILITY
from srmdrill.core.sampling import parse_numbers
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.scalars import Rational, Vector
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared.fitted_model import DF_PART, RESIDUAL_DF, ModelForm
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

R2_NOTATION = frozendict(R2="R^2", R2_a="R_a^2", R2_0="R_0^2")
_MEAN_SQUARES = parse_numbers("1.5 2 2.4 2.5 3.2 4 4.5 5 6 7.5 8 9 12 15 16 18 20 24 25 30 40")

S_UNSQUARED = define_misconception(
    "residual-error-unsquared-in-sse",
    "Using the residual standard error as a variance",
    "did not square the residual standard error",
    "The residual mean square is the square of the residual standard error.",
)
ONE_SEQUENTIAL_ROW = define_misconception(
    "one-sequential-sum-of-squares",
    "Reading one row of a sequential table",
    "used the sum of squares in the last predictor’s row alone",
    "Each row has only what its predictor adds to those above it, so the rows must be added.",
)

SSE_PART = Part("sse", "Calculate the residual sum of squares.", t"`SSE`", NONNEGATIVE)
SSR_PART = Part("ssr", "Calculate the regression sum of squares.", t"`SSR`", NONNEGATIVE)
R2_PART = Part("r2", t"Calculate the coefficient of determination `R^2`.", t"`R^2`", PROBABILITY)

DF_STEP = FormulaStep(RESIDUAL_DF, DF_PART)
SSE_FROM_S = FormulaStep(
    Formula(
        "SSE = df*s^2",
        title="Residual sum of squares",
        reason=t"The square of the residual standard error `s` is `SSE` per degree of freedom.",
        misconceptions={S_UNSQUARED: "df*s"},
    ),
    SSE_PART,
)
SSR_FROM_ROWS = FormulaStep(
    Formula(
        "SSR = sum(SS[j], j)",
        title="Regression sum of squares",
        reason=t"Each predictor’s sum of squares `SS[j]` is what it adds to those above it.",
        misconceptions={ONE_SEQUENTIAL_ROW: "SS_k if k > 1"},
    ),
    SSR_PART,
)


def sample_mean_square(rng: Random) -> Rational:
    return rng.choice(_MEAN_SQUARES)


def sample_residual_error(rng: Random) -> Rational:
    return Rational(rng.randint(12, 95), 10)


def split_total(rng: Random, total: int, count: int) -> list[int]:
    """`count` positive integers whose sum is `total`, or is `count` if that is greater."""
    total = max(total, count)
    cuts = [0, *sorted(rng.sample(range(1, total), count - 1)), total]
    return [cuts[index + 1] - cuts[index] for index in range(count)]


def build_sequential_table(rows: list[int], mean_square: Rational, df: int) -> ParameterTable:
    return {"sums_of_squares": rows, "sse": mean_square * df, "df": df}


class SequentialTableForm(StepForm, ModelForm):
    sums_of_squares: Vector = declare_parameter(
        "each predictor’s sequential sum of squares", symbol="SS", ge=0
    )
    sse: Rational = declare_parameter("the residual sum of squares", symbol="SSE", gt=0)
    df: int = declare_parameter("the residual degrees of freedom", ge=1)

    @property
    def predictor_names(self) -> tuple[str, ...]:
        return self.list_r_names(len(self.sums_of_squares))[1:]

    def build_variables(self) -> Variables:
        rows = self.sums_of_squares
        return {**super().build_variables(), "k": len(rows), "SS_k": rows[-1]}

    def write_table(self) -> list[Block]:
        table = r_output.format_anova(
            [*self.predictor_names, "Residuals"],
            [*[1] * len(self.sums_of_squares), self.df],
            [*self.sums_of_squares, self.sse],
        )
        model = "The model has an intercept, and the sums of squares are sequential."
        return [Paragraph(f"{self.introduce_output()} {model}"), r_output.write_r_output(table)]
