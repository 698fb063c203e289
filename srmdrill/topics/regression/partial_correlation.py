"""The correlation of the response with one predictor, controlling for the others."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import PROBABILITY, NumberType
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import Text, join_prose
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Vector, compute_sign, round_to_digits
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared import fitted_model, rating_models
from srmdrill.topics.regression.shared import partial_correlation_formulas as formulas


def _declare_correlation_part(response: Text = t"`y`", predictor: Text = t"`x`") -> Part:
    prompt = (
        t"Calculate the partial correlation of {response} and {predictor}, controlling for the "
        t"other predictors."
    )
    return Part("r", prompt, t"`r`", NumberType(bounds=(-1, 1)), Role.FINAL)


class SummaryForm(fitted_model.SizedModelForm):
    def declare_df_part(self) -> Part:
        prompt = t"Calculate the residual degrees of freedom of the full model, which includes `x`."
        return fitted_model.DF_PART._replace(prompt=prompt)

    def write_model(self, given: Text) -> list[Block]:
        definitions = t"Let `y` be the response, and `x` one of the predictors."
        return [Paragraph(join_prose([self.describe_model(self.n, self.k), definitions, given]))]


class FromStatistic(SummaryForm):
    t: Rational = declare_parameter("the t statistic of the predictor")

    def list_parts(self) -> list[Part]:
        return [self.declare_df_part(), _declare_correlation_part()]

    def write_statement(self) -> list[Block]:
        return self.write_model(t"The coefficient of `x` has the test statistic `t = {self.t}`.")

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df")
        trace.apply_formula(formulas.PARTIAL_CORRELATION, "r")


class ImpliedStatistic(SummaryForm):
    r: Rational = declare_parameter("the partial correlation", gt=-1, lt=1)

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate the `t` statistic for testing that the coefficient of `x` is zero."
        return [self.declare_df_part(), Part("t", prompt, t"`t`", role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        return self.write_model(
            t"The residuals from regressing `y` on the other predictors, and those from "
            t"regressing `x` on them, have the correlation `r = {self.r}`."
        )

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df")
        trace.apply_formula(formulas.IMPLIED_T, "t")


class FromOutput(ProblemForm):
    settings = rating_models.RATING_SETTINGS

    coefficients: Vector = declare_parameter("the coefficients, intercept first", min_length=2)
    standard_errors: Vector = declare_parameter("their standard errors", gt=0)
    n: int = declare_parameter("the number of observations")
    predictor: int = declare_parameter("the number of the predictor", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("standard_errors", self.standard_errors, len(self.coefficients))
        fitted_model.require_residual_df(self.n, k := len(self.coefficients) - 1)
        if self.predictor > k:
            raise InputError(f"predictor has {self.predictor}, but coefficients has {k} slopes.")
        self.response_name, self.names = "y", [f"x{j}" for j in range(1, k + 1)]
        model = rating_models.RATING_MODELS.get(self.setting_name)
        if model and k <= len(model.variables):
            self.response_name, self.names = model.r_name, [v.r_name for v in model.variables[:k]]

    def list_parts(self) -> list[Part]:
        name = self.names[self.predictor - 1]
        statistic = Part("t", t"Calculate the `t` statistic of {name}.", t"`t`")
        return [
            statistic,
            fitted_model.DF_PART,
            _declare_correlation_part(self.response_name, name),
        ]

    def write_statement(self) -> list[Block]:
        names = [r_output.INTERCEPT_NAME, *self.names]
        return [
            Paragraph(
                f"R gives this output for a fit to data on {self.n} {self.setting.observations}."
            ),
            r_output.write_r_output(
                r_output.format_call(self.response_name, self.names),
                r_output.format_coefficients(names, self.coefficients, self.standard_errors),
            ),
        ]

    def compute_solution(self, trace: Trace) -> None:
        j = self.predictor
        trace.apply_formula(
            formulas.T_STATISTIC, "t", b=self.coefficients[j], se=self.standard_errors[j]
        )
        trace.apply_formula(fitted_model.RESIDUAL_DF, "df", k=len(self.names))
        trace.apply_formula(formulas.PARTIAL_CORRELATION, "r")


class FromSumsOfSquares(fitted_model.ModelForm):
    sse_reduced: Rational = declare_parameter("SSE without the predictor", symbol="SSE_0", gt=0)
    sse_full: Rational = declare_parameter("SSE with the predictor", symbol="SSE_1", ge=0)
    coefficient: Rational = declare_parameter("the predictor’s coefficient", symbol="b")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if compute_sign(self.sse_reduced - self.sse_full) != bool(self.coefficient):
            raise InputError(
                "sse_full must be below sse_reduced, or equal to it if coefficient is 0."
            )

    def list_parts(self) -> list[Part]:
        prompt = (
            t"Calculate the share of the smaller model’s unexplained variation that `x` explains."
        )
        return [Part("r2", prompt, t"`r^2`", PROBABILITY), _declare_correlation_part()]

    def write_statement(self) -> list[Block]:
        sentences = [
            t"A regression of {self.setting.response}, `y`, on several predictors has the error "
            t"sum of squares `SSE_0 = {self.sse_reduced}`.",
            t"When a further predictor `x` is added, its coefficient is `b = {self.coefficient}`, "
            t"and the error sum of squares is `SSE_1 = {self.sse_full}`.",
        ]
        return [Paragraph(join_prose(sentences))]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.SQUARED_CORRELATION, "r2")
        trace.apply_formula(formulas.SIGNED_ROOT, "r")


def sample_summary(rng: Random, spec: VariantSpec) -> ParameterTable:
    sign = sample_sign(rng)
    if spec.scenario.name == "sums of squares":
        sse = rng.randrange(2000, 9000, 10)
        return {
            "sse_reduced": sse,
            "sse_full": round_to_digits(sse * Rational(rng.randint(45, 92), 100), 3),
            "coefficient": Rational(sign * rng.randint(40, 400), 100),
        }
    table: ParameterTable = {"n": rng.randint(15, 45), "k": rng.randint(3, 6)}
    if spec.scenario.name == "backwards":
        return table | {"r": Rational(sign * rng.randint(25, 75), 100)}
    return table | {"t": Rational(sign * rng.randint(110, 480), 100)}


def sample_output(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, model = rating_models.sample_rating_model(rng)
    intercept, variables = Rational(rng.randrange(1800, 3400)), model.variables[: spec.size]
    coefficients = [intercept, *[variable.sample_slope(rng, intercept) for variable in variables]]
    errors = [round_to_digits(abs(b) * 10 / rng.randint(12, 48), 3) for b in coefficients]
    return {
        "setting": name,
        "coefficients": coefficients,
        "standard_errors": errors,
        "n": rng.randint(15, 45),
        "predictor": rng.randint(1, spec.size),
    }


_TARGETS = (
    formulas.SIGN_LOST,
    fitted_model.DF_OMITS_SLOPES,
    formulas.ROOT_OMITTED,
    formulas.COMPLEMENT_OMITTED,
)
KIND = ProblemKind(
    name="partial-correlation",
    summary="Find a partial correlation from regression output.",
    reference="Frees 3.4",
    forms=(FromStatistic, ImpliedStatistic, FromOutput, FromSumsOfSquares),
    scenarios=(
        Scenario("t statistic", sample_summary, _TARGETS, LEVELS[:2]),
        Scenario("R output", sample_output, _TARGETS, LEVELS[1:], weight=2),
        Scenario("backwards", sample_summary, _TARGETS, HARD),
        Scenario("sums of squares", sample_summary, _TARGETS, HARD),
    ),
    sizes=((3,), (3,), (4,)),
)
