"""Prediction from a fitted equation, with dummy variables, interactions and logarithms."""

from random import Random
from typing import ClassVar, Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import HARD, LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.core.sampling import reject_unless, sample_between, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.prose import Prose, Text, join_prose, join_series
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_linear_combination
from srmdrill.expression.nodes import Node, Symbol, Variables
from srmdrill.expression.parser import parse_expression
from srmdrill.numeric.scalars import HALF, ONE, Rational, Real, Vector, round_to_digits
from srmdrill.topics.regression.shared import factor_forms, rating_models
from srmdrill.topics.regression.shared import prediction_formulas as formulas


class EquationForm(ProblemForm):
    settings = rating_models.RATING_SETTINGS
    equation_introduction: ClassVar[Text] = "The fitted regression equation is"

    coefficients: Vector = declare_parameter("the coefficients, intercept first", min_length=2)
    x: Vector = declare_parameter("the value of each predictor")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("x", self.x, len(self.coefficients) - 1)

    def build_variables(self) -> Variables:
        return super().build_variables() | {"b_0": self.coefficients[0], "b": self.coefficients[1:]}

    def write_model(
        self, response: str = "y_hat", term: str = "x_{}", *extra_terms: tuple[Real, Node]
    ) -> list[Block]:
        """`term` is the source of a predictor's term, with a field for its number."""
        terms = [parse_expression(term.format(j + 1)) for j in range(len(self.x))]
        pairs = zip(self.coefficients, [None, *terms], strict=True)
        right_side = build_linear_combination([*pairs, *extra_terms])
        return [
            Paragraph(self.equation_introduction),
            Equations([t"`{parse_expression(response)} = {right_side}`"]),
        ]

    def describe_observation(self) -> Prose:
        values = [t"`{Symbol(f'x_{j}')} = {value}`" for j, value in enumerate(self.x, 1)]
        definitions = rating_models.define_variables(self.setting, len(self.x))
        return join_prose([definitions, t"One observation has {join_series(values)}."])


class Prediction(EquationForm):
    y: Rational | None = declare_parameter("the observed response, for a residual", default=None)

    def list_parts(self) -> list[Part]:
        prediction = Part("prediction", "Calculate its predicted response.", t"`y_hat`")
        if self.y is None:
            return [prediction._replace(role=Role.FINAL)]
        return [prediction, Part("residual", "Calculate its residual.", t"`e`", role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        observed = "" if self.y is None else t"Its observed response is `y = {self.y}`."
        return [*self.write_model(), Paragraph(join_prose([self.describe_observation(), observed]))]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(formulas.PREDICTION, "prediction")
        if self.y is not None:
            trace.apply_formula(formulas.RESIDUAL, "residual")


class LogPrediction(EquationForm):
    # In thousands, the prediction is small enough that its logarithm is a plausible distractor.
    settings = frozendict(
        (
            name,
            setting._replace(
                response=setting.response.replace("in dollars", "in thousands of dollars")
            ),
        )
        for name, setting in rating_models.RATING_SETTINGS.items()
    )

    equation_introduction = t"A regression of `ln(y)` gives the predicted logarithm"

    transform: Literal["log-response", "log-log"] = declare_parameter(
        "whether the response alone, or every predictor too, is logged"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.transform == "log-log" and min(self.x) <= 0:
            raise InputError("x must be positive when transform is log-log.")

    def list_parts(self) -> list[Part]:
        prompt = t"Calculate its predicted value of `y`, with no adjustment for bias."
        return [
            Part("log_prediction", t"Calculate its predicted value of `ln(y)`.", t"`L`"),
            Part("prediction", prompt, t"`y_hat`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        term = "ln(x_{})" if self.transform == "log-log" else "x_{}"
        return [*self.write_model("L", term), Paragraph(self.describe_observation())]

    def compute_solution(self, trace: Trace) -> None:
        formula = (
            formulas.LOG_LOG_PREDICTION if self.transform == "log-log" else formulas.LOG_PREDICTION
        )
        trace.apply_formula(formula, "log_prediction")
        trace.apply_formula(formulas.BACK_TRANSFORM, "prediction")


class InteractionChange(EquationForm):
    interaction: Rational = declare_parameter("the coefficient of x₁x₂", symbol="b_12")
    x_new: Rational = declare_parameter("the new value of the first predictor")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.x) < 2:
            raise InputError("x has 1 value, but an interaction needs at least 2.")

    def list_parts(self) -> list[Part]:
        slope = t"Calculate the change in its prediction for each unit increase in `x_1`."
        change = (
            t"Calculate the change in its prediction if `x_1` becomes {self.x_new} and nothing "
            t"else changes."
        )
        return [Part("slope", slope, t"`m`"), Part("change", change, "the change", role=Role.FINAL)]

    def write_statement(self) -> list[Block]:
        model = self.write_model("y_hat", "x_{}", (self.interaction, parse_expression("x_1*x_2")))
        return [*model, Paragraph(self.describe_observation())]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(
            formulas.CONDITIONAL_SLOPE, "slope", b_1=self.coefficients[1], x_2=self.x[1]
        )
        trace.apply_formula(formulas.CHANGE, "change", x_1=self.x[0])


def sample_equation(rng: Random, spec: VariantSpec) -> ParameterTable:
    (name, model), scenario = rating_models.sample_rating_model(rng), spec.scenario.name
    variables = model.variables[: 2 if scenario in ("interaction", "log-log") else spec.size + 1]
    x = [variable.sample_value(rng) for variable in variables]
    table: ParameterTable = {"setting": name, "x": x}
    if scenario.startswith("log"):
        reject_unless(min(x) > 1)
        slopes = [
            sample_between(rng, ONE / 10, HALF, ONE / 100)
            if scenario == "log-log"
            else variable.sample_slope(rng, 2)
            for variable in variables
        ]
        intercept = sample_between(rng, 0, 1, ONE / 100)
        # Logged predictors contribute about 1.5 more to the linear predictor.
        intercept += -1 if scenario == "log-log" else HALF
        return table | {"coefficients": [intercept, *slopes], "transform": scenario}
    intercept = Rational(rng.randrange(1500, 3200, 10))
    slopes = [variable.sample_slope(rng, intercept) for variable in variables]
    table["coefficients"] = [intercept, *slopes]
    if scenario == "interaction":
        ratio = Rational(sample_sign(rng) * rng.randint(30, 80), 100 * variables[1].high)
        x_new = variables[0].sample_value(rng)
        reject_unless(x[1] > 1 and abs(x_new - x[0]) > 1)
        return table | {"interaction": round_to_digits(ratio * slopes[0], 2), "x_new": x_new}
    fitted = intercept + sum(slope * value for slope, value in zip(slopes, x, strict=True))
    reject_unless(fitted > 1200)
    return table | {"y": round_to_digits(fitted, 3) + sample_sign(rng) * rng.randrange(90, 800, 10)}


KIND = ProblemKind(
    name="predict",
    summary="Predict from a fitted equation with dummy variables, interactions or logarithms.",
    reference="Frees 3.5; ISLR 3.3",
    forms=(
        Prediction,
        LogPrediction,
        InteractionChange,
        factor_forms.LevelPrediction,
        factor_forms.BaseLevelChange,
    ),
    scenarios=(
        Scenario(
            "residual",
            sample_equation,
            (formulas.RESIDUAL_REVERSED, formulas.INTERCEPT_OMITTED),
            LEVELS[:2],
        ),
        Scenario(
            "dummy variables",
            factor_forms.sample_factor_model,
            (factor_forms.DUMMY_OMITTED, factor_forms.BASE_GIVEN_DUMMY),
            LEVELS[:2],
        ),
        Scenario("log-response", sample_equation, (formulas.NO_BACK_TRANSFORM,)),
        Scenario(
            "log-log",
            sample_equation,
            (formulas.NO_BACK_TRANSFORM, formulas.COMMON_LOGARITHM),
            HARD,
        ),
        Scenario(
            "interaction",
            sample_equation,
            (formulas.INTERACTION_OMITTED, formulas.INTERACTION_NOT_MULTIPLIED),
            LEVELS[1:],
        ),
        Scenario(
            "level interaction",
            factor_forms.sample_factor_model,
            (formulas.INTERACTION_OMITTED, factor_forms.DUMMY_OMITTED),
            LEVELS[1:],
        ),
        Scenario(
            "new base level",
            factor_forms.sample_factor_model,
            (factor_forms.EFFECT_UNCHANGED, factor_forms.DIFFERENCE_REVERSED),
            HARD,
        ),
    ),
)
