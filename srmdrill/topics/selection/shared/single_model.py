"""The criterion of one model, from R output or from another criterion."""

from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, NUMBER
from srmdrill.core.sampling import TENTH
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import Rational, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.selection.shared.criterion_formulas import (
    CRITERIA,
    INTERCEPT_COUNTED,
    NOTATION,
    write_definitions,
)
from srmdrill.topics.settings import REGRESSION_SETTINGS

ERROR_UNSQUARED = define_misconception(
    "criterion-standard-error-as-variance",
    "Using the residual standard error as the error variance",
    "used the full model’s residual standard error without squaring it",
    "R reports a standard deviation, and the criteria need a variance.",
    affects_final_answer=False,
)
PENALTY_LEFT_IN = define_misconception(
    "cp-penalty-left-in-rss",
    "Leaving the penalty in the RSS",
    t"recovered the RSS by multiplying `C_p` by `n`, and left the penalty in",
    t"The product `n*C_p` is the RSS plus the penalty.",
    priority=2,
)
_SAMPLE_SIZE = Formula(
    "n = df + d + 1",
    title="Sample size",
    reason="The candidate spends one degree of freedom on the intercept and one on each predictor.",
)
_RSS_FROM_ERROR = Formula(
    "RSS = df*s^2",
    title="Residual sum of squares",
    reason=(
        t"The candidate’s residual standard error `s` is the square root of its RSS per residual "
        t"degree of freedom."
    ),
)
_VARIANCE_FROM_ERROR = Formula(
    "variance = s_full^2",
    title="Error variance",
    reason=(
        "A model that omits a useful predictor overstates the error variance, so square the full "
        "model’s residual standard error."
    ),
    notation=NOTATION,
    misconceptions={ERROR_UNSQUARED: "s_full"},
)
_RSS_FROM_CP = Formula(
    "RSS = n*C_p - 2*d*variance",
    title="Residual sum of squares",
    reason=t"The criteria share the RSS, so solve the definition of `C_p` for it.",
    notation=NOTATION,
    misconceptions={PENALTY_LEFT_IN: "n*C_p", INTERCEPT_COUNTED: "n*C_p - 2*(d + 1)*variance"},
)


class CriterionFromOutput(ProblemForm):
    settings = REGRESSION_SETTINGS

    s: Rational = declare_parameter("the candidate model’s residual standard error", gt=0)
    d: int = declare_parameter("the candidate model’s number of predictors", ge=0)
    s_full: Rational = declare_parameter("the full model’s residual standard error", gt=0)
    p: int = declare_parameter("the full model’s number of predictors", ge=1, le=50)
    df: int = declare_parameter("the candidate model’s residual degrees of freedom", ge=1)
    criterion: Literal["cp", "bic", "frees_cp"] = declare_parameter(
        "the criterion to calculate", default="cp"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.d >= self.p:
            raise InputError("d must be less than p: the candidate omits some of the predictors.")
        if self.full_df < 1:
            raise InputError("df must exceed p − d, or the full model has no degrees of freedom.")
        if self.df * self.s**2 < self.full_df * self.s_full**2:
            raise InputError("s and s_full give the candidate a smaller RSS than the full model.")

    @property
    def full_df(self) -> int:
        return self.df + self.d - self.p

    def list_parts(self) -> list[Part]:
        name, is_frees = CRITERIA[self.criterion].name, self.criterion == "frees_cp"
        return [
            Part("rss", "Calculate the RSS of the candidate model.", t"`RSS`", NONNEGATIVE),
            Part(
                "variance",
                t"Calculate the estimated error variance `sigma_hat^2`.",
                t"`sigma_hat^2`",
                NONNEGATIVE,
            ),
            Part(
                self.criterion.removeprefix("frees_"),
                t"Calculate {name} for the candidate model.",
                t"`BIC`" if self.criterion == "bic" else name,
                NUMBER if is_frees else NONNEGATIVE,
                Role.FINAL,
            ),
        ]

    def write_statement(self) -> list[Block]:
        terms = [f"x{number}" for number in range(1, self.p + 1)]
        output = r_output.write_r_output(
            r_output.format_call("y", terms)
            + r_output.format_residual_error(self.s_full, self.full_df),
            r_output.format_call("y", terms[: self.d])
            + r_output.format_residual_error(self.s, self.df),
        )
        text = (
            f"Two linear regressions of {self.setting.response} are fitted to the same "
            f"{self.setting.observations}. Part of the R output is shown, first for the full model "
            "and then for a candidate model."
        )
        return [Paragraph(text), output, *write_definitions(self.criterion)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(_RSS_FROM_ERROR, "rss")
        trace.apply_formula(_VARIANCE_FROM_ERROR, "variance")
        trace.apply_formula(_SAMPLE_SIZE)
        trace.apply_formula(CRITERIA[self.criterion].formula, self.criterion.removeprefix("frees_"))


class BicFromCp(ProblemForm):
    settings = REGRESSION_SETTINGS

    cp: Rational = declare_parameter("the model’s Cp", symbol="C_p", gt=0)
    d: int = declare_parameter("the model’s number of predictors", ge=0)
    n: int = declare_parameter("the number of observations", ge=2)
    variance: Rational = declare_parameter("the full model’s estimate of the error variance", gt=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.n * self.cp < 2 * self.d * self.variance:
            raise InputError("cp is less than its own penalty, so it implies a negative RSS.")

    def list_parts(self) -> list[Part]:
        return [
            Part("rss", "Calculate the RSS of the model.", t"`RSS`", NONNEGATIVE),
            Part("bic", "Calculate the BIC of the model.", t"`BIC`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        setting = self.setting
        model = (
            t"A linear regression of {setting.response} on {format_count(self.d, 'predictor')} "
            t"and an intercept is fitted to `n = {self.n}` {setting.observations}, and has "
            t"`C_p = {self.cp}`."
        )
        variance = t"The error variance is estimated to be `sigma_hat^2 = {self.variance}`."
        return [Paragraph(t"{model} {variance}"), *write_definitions("cp", "bic")]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(_RSS_FROM_CP, "rss")
        trace.apply_formula(CRITERIA["bic"].formula, "bic")


def sample_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    d, omitted_count, full_df = rng.randint(2, 4), rng.randint(2, 3), rng.randint(14, 34)
    s_full, df = TENTH * rng.randint(18, 90), full_df + omitted_count
    s = s_full * compute_square_root(Rational(df + rng.randint(5, 16), df))
    criterion = rng.choice(("cp", "bic") if spec.level == "medium" else ("bic", "frees_cp"))
    return {
        "s": round_to_places(s, 1),
        "d": d,
        "s_full": s_full,
        "p": d + omitted_count,
        "df": df,
        "criterion": criterion,
    }


def sample_cp(rng: Random, spec: VariantSpec) -> ParameterTable:
    n, d, variance = rng.choice((20, 25, 30, 40, 50, 60)), rng.randint(2, 6), rng.randint(4, 60)
    cp = Rational(variance * (n + d + rng.randint(0, 12)), n)
    return {"cp": round_to_places(cp, 1), "d": d, "n": n, "variance": variance}
