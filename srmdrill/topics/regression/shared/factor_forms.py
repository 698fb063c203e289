"""The forms of `predict` in which a categorical predictor is coded by dummy variables."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.sampling import sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import ZERO, Rational, Vector, round_to_places
from srmdrill.topics import r_output
from srmdrill.topics.regression.shared.prediction_formulas import INTERACTION_OMITTED
from srmdrill.topics.regression.shared.rating_models import (
    RATING_MODELS,
    RATING_SETTINGS,
    Factor,
    sample_rating_model,
)

DUMMY_OMITTED = define_misconception(
    "base-level-intercept-for-all",
    "Using the base level’s intercept for another level",
    "used the base level’s intercept",
    "The intercept belongs to the base level, and any other level adds its own coefficient.",
)
BASE_GIVEN_DUMMY = define_misconception(
    "first-dummy-as-base-level",
    "Giving the base level a dummy variable",
    "took the first level in the output for the base level",
    "The base level is the one with no row in the output, and all of its dummy variables are 0.",
)
EFFECT_UNCHANGED = define_misconception(
    "dummy-effect-not-rebased",
    "Keeping a coefficient when the base level changes",
    "kept the coefficient from the first fit",
    "A dummy variable’s coefficient is a difference from the base level, so it changes with it.",
)
DIFFERENCE_REVERSED = define_misconception(
    "rebased-effect-reversed",
    "Subtracting a level from the base level",
    "subtracted in the wrong order",
    "A dummy variable’s coefficient is its level’s intercept minus the base level’s.",
)
LEVEL_INTERCEPT = Formula(
    "a = b_0 + d",
    title="Intercept",
    reason=t"A level’s dummy variable moves the whole line by its coefficient `d`. The base level "
    t"has no dummy variable, so its `d` is 0.",
    misconceptions={
        DUMMY_OMITTED: "b_0 if level > 1",
        BASE_GIVEN_DUMMY: "b_0 + d_first if level = 1",
    },
)
LEVEL_SLOPE = Formula(
    "m = b_1 + g",
    title="Slope",
    reason=t"An interaction gives each level its own slope, which differs from the base level’s "
    t"by the level’s interaction coefficient `g`.",
    misconceptions={INTERACTION_OMITTED: "b_1 if g != 0"},
)
LEVEL_PREDICTION = Formula(
    "y_hat = a + m*x", title="Prediction", reason="Each level has a straight line of its own."
)
NEW_INTERCEPT = Formula(
    "a = b_0 + d_base",
    title="New intercept",
    reason=t"Recoding changes no fitted value, so the intercept becomes that of the new base "
    t"level, whose coefficient in the first fit is `d_base`.",
)
NEW_EFFECT = Formula(
    "d_new = b_0 + d - a",
    title="New coefficient",
    reason=t"The level keeps its own intercept `b_0 + d`, where `d` is its coefficient in the "
    t"first fit (0 for that fit’s base level). It is now measured from the new intercept.",
    misconceptions={EFFECT_UNCHANGED: "d if d != 0", DIFFERENCE_REVERSED: "a - (b_0 + d)"},
)


class FactorForm(ProblemForm):
    settings = RATING_SETTINGS

    intercept: Rational = declare_parameter("the intercept", symbol="b_0")
    slope: Rational = declare_parameter("the coefficient of the numeric predictor", symbol="b_1")
    level_effects: Vector = declare_parameter("the coefficient of each level but the first")
    level: int = declare_parameter("the number of a level, where 1 is the base level", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_level("level", self.level)
        count = len(self.level_effects) + 1
        self.factor = Factor("group", "group", tuple(map(str, range(1, count + 1))))
        self.response_name, self.x_name, self.x_description = "y", "x", "x"
        if model := RATING_MODELS.get(self.setting_name):
            if count > len(model.factor.levels):
                raise InputError(f"level_effects has too many values for {self.setting_name}.")
            self.factor = model.factor._replace(levels=model.factor.levels[:count])
            self.response_name = model.r_name
            self.x_name, self.x_description, *_ = model.variables[0]

    def require_level(self, key: str, level: int) -> None:
        if level > (count := len(self.level_effects) + 1):
            raise InputError(f"{key} has {level}, but level_effects describes {count} levels.")

    def get_level_name(self, level: int) -> str:
        return self.factor.levels[level - 1]

    def write_output(self, interactions: Vector = ()) -> list[Block]:
        factor, x_name = self.factor, self.x_name
        dummies = [f"{factor.r_name}{level}" for level in factor.levels[1:]]
        products = [f"{x_name}:{dummy}" for dummy in dummies if interactions]
        terms = [f"{x_name} * {factor.r_name}"] if interactions else [x_name, factor.r_name]
        return [
            Paragraph(
                f"R gives this output for a regression of {self.setting.response} on "
                f"{self.x_description} and on {factor.description}, a factor with the levels "
                f"{format_series(factor.levels)}."
            ),
            r_output.write_r_output(
                r_output.format_call(self.response_name, terms),
                r_output.format_coefficients(
                    [r_output.INTERCEPT_NAME, x_name, *dummies, *products],
                    [self.intercept, self.slope, *self.level_effects, *interactions],
                ),
            ),
        ]


def _get_coefficient(coefficients: Vector, level: int) -> Rational:
    """`coefficients` omits the base level, and is empty if the model lacks the term."""
    return Rational(coefficients[level - 2]) if coefficients and level > 1 else ZERO


class LevelPrediction(FactorForm):
    x: Rational = declare_parameter("the value of the numeric predictor")
    interactions: Vector = declare_parameter(
        "the interaction coefficient of each level but the first", default=()
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.interactions:
            require_length("interactions", self.interactions, len(self.level_effects))

    def list_parts(self) -> list[Part]:
        level = f"{self.factor.r_name} = {self.get_level_name(self.level)}"
        slope = Part("level_slope", f"Calculate the slope of the fitted line for {level}.", t"`m`")
        prompt = t"Calculate the predicted response for {level} and {self.x_name} = {self.x}."
        return [
            Part(
                "level_intercept",
                f"Calculate the intercept of the fitted line for {level}.",
                t"`a`",
            ),
            *[slope] * bool(self.interactions),
            Part("prediction", prompt, t"`y_hat`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        return self.write_output(self.interactions)

    def compute_solution(self, trace: Trace) -> None:
        effect = _get_coefficient(self.level_effects, self.level)
        trace.apply_formula(
            LEVEL_INTERCEPT, "level_intercept", d=effect, d_first=self.level_effects[0]
        )
        if self.interactions:
            interaction = _get_coefficient(self.interactions, self.level)
            trace.apply_formula(LEVEL_SLOPE, "level_slope", g=interaction)
        else:
            trace.explain(t"With no interaction, every level has the slope `m = {self.slope}`.")
            trace.set_variables(m=self.slope)
        trace.apply_formula(LEVEL_PREDICTION, "prediction")


class BaseLevelChange(FactorForm):
    new_base: int = declare_parameter("the number of the new base level", ge=2)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.require_level("new_base", self.new_base)
        if self.level == self.new_base:
            raise InputError("level equals new_base, but a base level has no coefficient.")

    def list_parts(self) -> list[Part]:
        dummy = f"{self.factor.r_name}{self.get_level_name(self.level)}"
        prompt = f"Calculate the coefficient of {dummy} in the refitted model."
        return [
            Part("new_intercept", "Calculate the intercept of the refitted model.", t"`a`"),
            Part("new_effect", prompt, t"`d_new`", role=Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        base = self.get_level_name(self.new_base)
        text = f"The model is refitted to the same data, with {base} as the base level."
        return [*self.write_output(), Paragraph(text)]

    def compute_solution(self, trace: Trace) -> None:
        base_effect = _get_coefficient(self.level_effects, self.new_base)
        trace.apply_formula(NEW_INTERCEPT, "new_intercept", d_base=base_effect)
        effect = _get_coefficient(self.level_effects, self.level)
        trace.apply_formula(NEW_EFFECT, "new_effect", d=effect)


def sample_factor_model(rng: Random, spec: VariantSpec) -> ParameterTable:
    (name, model), scenario = sample_rating_model(rng), spec.scenario.name
    variable, level_count = model.variables[0], 3 if spec.size < 3 else 4
    slope = variable.sample_slope(rng, rng.randrange(3000, 6000, 100))
    table: ParameterTable = {
        "setting": name,
        "intercept": rng.randrange(1200, 2600, 10),
        "slope": slope,
        "level_effects": [
            sample_sign(rng) * size for size in rng.sample(range(120, 760, 10), level_count - 1)
        ],
    }
    if scenario == "new base level":
        new_base = rng.randint(2, level_count)
        others = [level for level in range(1, level_count + 1) if level != new_base]
        return table | {"new_base": new_base, "level": rng.choice(others)}
    if scenario == "level interaction":
        table["interactions"] = [
            sample_sign(rng) * round_to_places(slope * percent / 100, 1)
            for percent in rng.sample(range(15, 55), level_count - 1)
        ]
    level = rng.randint(2 if scenario == "level interaction" else 1, level_count)
    return table | {"level": level, "x": variable.sample_value(rng)}
