"""The partial F test, which compares a model with a reduced one that is nested in it."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.sampling import reject_unless
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, format_count, format_series
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Variables
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import Rational, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import fitted_model
from srmdrill.topics.regression.shared import nested_models as nested
from srmdrill.topics.regression.shared import sums_of_squares as sums
from srmdrill.topics.regression.shared.decision import has_clear_decision
from srmdrill.topics.regression.shared.f_decision import FTestForm, sample_f_test
from srmdrill.topics.shared.step_form import FormulaStep, StepForm

HYPOTHESIS = "every coefficient that the reduced model omits is zero"
FACTORS = frozendict(
    auto="rating territory",
    health="plan type",
    home="construction type",
    life="occupation class",
    workers="injury type",
    pension="industry",
)


def _require_subset(q: int, k: int) -> None:
    if q > k:
        raise InputError(f"q is {q}, but the full model has only {format_count(k, 'predictor')}.")


class NestedForm(fitted_model.SizedModelForm):
    q: int = declare_parameter("the number of predictors that the reduced model omits", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        _require_subset(self.q, self.k)

    def describe_models(self) -> Text:
        full = self.describe_model(self.n, self.k)
        return t"{full} A reduced model omits `q = {self.q}` of this full model’s predictors."


class SumsForm(FTestForm):
    sse_reduced: Rational = declare_parameter(
        "the reduced model’s residual sum of squares", symbol="SSE_0", gt=0
    )
    sse_full: Rational = declare_parameter(
        "the full model’s residual sum of squares", symbol="SSE", gt=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.sse_full > self.sse_reduced:
            raise InputError("sse_full exceeds sse_reduced, but a full model cannot fit worse.")

    def write_models(self, models: Text) -> list[Block]:
        reduced = t"`SSE_0 = {self.sse_reduced}` for the reduced model"
        full = t"`SSE = {self.sse_full}` for the full model"
        given = t"The residual sum of squares is {reduced} and {full}."
        return [Paragraph(t"{models} {given}"), self.write_hypothesis(HYPOTHESIS)]


class FFromSums(SumsForm, NestedForm):
    def list_steps(self) -> tuple[FormulaStep, ...]:
        return nested.FULL_DF, nested.REDUCTION, nested.F_FROM_SUMS

    def write_statement(self) -> list[Block]:
        return self.write_models(self.describe_models())


class FFromR2(NestedForm, FTestForm):
    r2_reduced: Rational = declare_parameter("the reduced model’s R²", symbol="R2_0", ge=0, lt=1)
    r2_full: Rational = declare_parameter("the full model’s R²", symbol="R2", ge=0, lt=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.r2_reduced > self.r2_full:
            raise InputError("r2_reduced exceeds r2_full, but a full model cannot fit worse.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return nested.FULL_DF, nested.F_FROM_R2

    def write_statement(self) -> list[Block]:
        reduced = t"the reduced model has `R_0^2 = {self.r2_reduced}`"
        given = t"The full model has `R^2 = {self.r2_full}`, and {reduced}."
        return [Paragraph(t"{self.describe_models()} {given}"), self.write_hypothesis(HYPOTHESIS)]


class FForFactor(SumsForm, fitted_model.ModelForm):
    n: int = declare_parameter("the number of observations", ge=2)
    k_reduced: int = declare_parameter("the reduced model’s predictor count", symbol="k_0", ge=1)
    level_count: int = declare_parameter("the number of levels of the factor", symbol="m", ge=2)
    interaction: bool = declare_parameter(
        "whether the factor also interacts with one predictor", default=False
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        q = (self.level_count - 1) * (1 + self.interaction)
        fitted_model.require_residual_df(self.n, self.k_reduced + q)

    def list_steps(self) -> tuple[FormulaStep, ...]:
        count = nested.INTERACTION_Q if self.interaction else nested.FACTOR_Q
        return count, nested.FULL_K, nested.FULL_DF, nested.REDUCTION, nested.F_FROM_SUMS

    def write_statement(self) -> list[Block]:
        setting, name = self.setting, FACTORS.get(self.setting_name)
        predictors = t"`k_0 = {self.k_reduced}` numeric predictor{'s' * (self.k_reduced > 1)}"
        reduced = t"A reduced regression of {setting.response} has an intercept and {predictors}."
        factor = t"{f'{name}, ' if name else ''}a factor with `m = {self.level_count}` levels"
        interaction = ", and its interaction with one numeric predictor" * self.interaction
        data = t"Both are fitted to `n = {self.n}` {setting.observations}."
        return self.write_models(t"{reduced} The full model adds {factor}{interaction}. {data}")


class FFromTable(sums.SequentialTableForm, FTestForm):
    q: int = declare_parameter("the number of predictors tested, which are the last ones", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        _require_subset(self.q, len(self.sums_of_squares))

    def build_variables(self) -> Variables:
        tested = tuple(range(len(self.sums_of_squares)))[-self.q :]
        return {**super().build_variables(), "tested": tested}

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return nested.REDUCTION_FROM_ROWS, nested.F_FROM_SUMS

    def write_statement(self) -> list[Block]:
        names = format_series(self.predictor_names[-self.q :])
        subject = f"coefficients of {names} are" if self.q > 1 else f"coefficient of {names} is"
        return [*self.write_table(), self.write_hypothesis(f"the {subject} zero")]


class FFromSummaries(FTestForm, fitted_model.ModelForm):
    s_reduced: Rational = declare_parameter(
        "the reduced model’s residual standard error", symbol="s_0", gt=0
    )
    df_reduced: int = declare_parameter("its residual degrees of freedom", symbol="df_0", ge=2)
    s_full: Rational = declare_parameter(
        "the full model’s residual standard error", symbol="s", gt=0
    )
    df_full: int = declare_parameter("its residual degrees of freedom", symbol="df", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.df_full >= self.df_reduced:
            raise InputError("df_full must be less than df_reduced.")
        if self.df_full * self.s_full**2 > self.df_reduced * self.s_reduced**2:
            raise InputError("s_full implies a greater residual sum of squares than s_reduced.")

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return nested.Q_FROM_DF, nested.REDUCTION_FROM_S, nested.F_FROM_S

    def write_statement(self) -> list[Block]:
        models = f"Two nested linear regressions of {self.setting.response} are fitted"
        output = r_output.write_r_output(
            ["Reduced model", *r_output.format_residual_error(self.s_reduced, self.df_reduced)],
            ["Full model", *r_output.format_residual_error(self.s_full, self.df_full)],
        )
        introduction = f"{models} to the same {self.setting.observations}. R reports:"
        return [Paragraph(introduction), output, self.write_hypothesis(HYPOTHESIS)]


class SumFromF(StepForm, NestedForm):
    f: Rational = declare_parameter("the partial F statistic", symbol="F", ge=0)
    sse_reduced: Rational = declare_parameter(
        "the reduced model’s residual sum of squares", symbol="SSE_0", gt=0
    )

    def list_steps(self) -> tuple[FormulaStep, ...]:
        return nested.FULL_DF, nested.SSE_FROM_F

    def write_statement(self) -> list[Block]:
        reduced = t"The reduced model’s residual sum of squares is `SSE_0 = {self.sse_reduced}`"
        statistic = t"the partial `F` statistic that compares the models is {self.f}"
        return [Paragraph(t"{self.describe_models()} {reduced}, and {statistic}.")]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, q, k_reduced = spec.scenario.name, spec.size, rng.randint(1, 4)
    level_count, interaction = q + 1, name == "factor" and spec.level == "hard"
    q *= 1 + interaction
    df, f, test = sample_f_test(rng, spec, q, 9)
    mean_square, n = sums.sample_mean_square(rng), df + k_reduced + q + 1
    reduction = max(1, int(f * q * mean_square))
    sse_full = mean_square * df
    sse: ParameterTable = {"sse_reduced": sse_full + reduction, "sse_full": sse_full}
    size: ParameterTable = {"n": n, "k": k_reduced + q, "q": q}
    match name:
        case "from sums":
            return sse | size | test
        case "factor":
            factor: ParameterTable = {"level_count": level_count, "interaction": interaction}
            return {**sse, "n": n, "k_reduced": k_reduced, **factor, **test}
        case "from R-squared":
            r2 = Rational(rng.randint(15, 70), 100)
            r2_full = round_to_places(1 - (1 - r2) / (1 + q * f / df), 2)
            reject_unless(r2_full > r2)
            return {"r2_reduced": r2, "r2_full": r2_full, **size, **test}
        case "sequential table":
            kept = [int(mean_square * rng.randint(5, 30)) for _ in range(min(k_reduced, 5 - q))]
            rows = kept + sums.split_total(rng, reduction, q)
            return {**sums.build_sequential_table(rows, mean_square, df), "q": q, **test}
        case "two summaries":
            s = sums.sample_residual_error(rng)
            s_reduced = round_to_places(s * compute_square_root((df + q * f) / (df + q)), 2)
            full: ParameterTable = {"s_full": s, "df_full": df}
            return {"s_reduced": s_reduced, "df_reduced": df + q, **full, **test}
    return {"f": round_to_places(f, 2), "sse_reduced": sse_full + reduction, **size}


_TARGETS = (
    nested.REDUCED_DENOMINATOR,
    nested.REDUCTION_UNDIVIDED,
    nested.FACTOR_AS_ONE,
    sums.ONE_SEQUENTIAL_ROW,
)
KIND = ProblemKind(
    name="partial-f",
    summary="Test a group of coefficients by comparing nested models.",
    reference="Frees 4.2, 4.3; ISLR 3.2.2",
    forms=(FFromSums, FFromR2, FForFactor, FFromTable, FFromSummaries, SumFromF),
    scenarios=(
        Scenario("from sums", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario("from R-squared", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario("factor", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("sequential table", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("two summaries", sample_parameters, _TARGETS, HARD),
        Scenario("backwards", sample_parameters, _TARGETS, HARD),
    ),
    sizes=((2, 3), (2, 3, 4), (2, 3, 4)),
    is_acceptable=has_clear_decision,
    weight=2,
)
