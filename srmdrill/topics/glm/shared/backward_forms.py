"""From a given fitted value to a missing number, or to another observation's fitted value."""

from typing import Literal, override

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NumberType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Node, Operation, Symbol
from srmdrill.numeric.scalars import ONE, Rational, Vector
from srmdrill.topics.glm.shared.links import INTERCEPT_OMITTED
from srmdrill.topics.glm.shared.predictor_form import (
    PredictorForm,
    Summand,
    describe_values,
    list_summands,
)

CHANGE_REVERSED = define_misconception(
    "glm-predictor-change-reversed",
    "Reversing the change in the predictors",
    "subtracted the predictors in the wrong order",
    "A change is the new observation’s value minus the known observation’s.",
)
KNOWN_TERMS = Formula(
    "K = beta_0 + sum(beta[j]*x[j], j in known)",
    title="Known terms",
    reason="Add up every term of the linear predictor except the one with the unknown.",
    misconceptions={INTERCEPT_OMITTED: "sum(beta[j]*x[j], j in known)"},
)
_REMAINDER_REASON = "The last term must supply the rest of the linear predictor."
MISSING_COEFFICIENT = Formula(
    "beta[k] = (eta - K)/x[k]", title="Coefficient", reason=_REMAINDER_REASON
)
MISSING_VALUE = Formula("x[k] = (eta - K)/beta[k]", title="Predictor", reason=_REMAINDER_REASON)
SHIFTED_PREDICTOR = Formula(
    "eta = eta_1 + sum(beta[j]*(x_2[j] - x_1[j]), j)",
    title="Change in the linear predictor",
    reason=t"Start from the known linear predictor, `eta_1`. The intercept is the same for both "
    t"observations, so only the changes in the predictors matter.",
    misconceptions={CHANGE_REVERSED: "eta_1 + sum(beta[j]*(x_1[j] - x_2[j]), j)"},
)


class MissingValueForm(PredictorForm):
    response: Rational

    coefficients: Vector = declare_parameter("the known coefficients, starting with the intercept")
    find: Literal["coefficient", "x"] = declare_parameter(
        "whether the last coefficient or the last value of x is the one left out"
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        is_coefficient = self.find == "coefficient"
        require_length("coefficients", self.coefficients, len(self.x) + 2 * (not is_coefficient))
        key, values = ("x", self.x) if is_coefficient else ("coefficients", self.coefficients)
        if not values[-1]:
            raise InputError(f"the last value of {key} is 0, so the unknown has no effect.")

    @property
    def last_index(self) -> int:
        return len(self.x) - (self.find == "coefficient")

    @override
    def list_parts(self) -> list[Part]:
        k, observation = self.last_index, f"this {self.model_setting.observation}"
        name, symbol = "x_value", t"`x[{k}]`"
        is_percent = self.list_covariates(k + 1)[k].is_percent
        if self.find == "coefficient":
            name, symbol, is_percent = "coefficient", t"`beta[{k}]`", False
        prompt = t"Calculate {symbol}{', in percent' * is_percent}."
        final_part = Part(name, prompt, symbol, NumberType(is_percent=is_percent), Role.FINAL)
        return [self.declare_eta_part(observation), final_part]

    @override
    def write_statement(self) -> list[Block]:
        k, noun = self.last_index, self.model_setting.observation
        summands = [(self.coefficients[0], None), *list_summands(self.coefficients[1:])]
        if self.find == "coefficient":
            summands.append((ONE, Operation("*", Symbol("beta", (k,)), Symbol("x", (k,)))))
        values = t"One {noun} has {describe_values(self.x)}. " if self.x else ""
        response = self.state_response(f"this {noun}", self.response)
        return [*self.write_equation(summands, k + 1), Paragraph(t"{values}{response}")]

    @override
    def compute_solution(self, trace: Trace) -> None:
        k = self.last_index
        self.apply_link(trace, "eta", self.response)
        trace.set_variables(beta_0=self.coefficients[0], beta=self.coefficients[1:])
        trace.apply_formula(KNOWN_TERMS, known=tuple(range(k)))
        if self.find == "coefficient":
            trace.apply_formula(MISSING_COEFFICIENT, "coefficient", k=k)
        else:
            trace.apply_formula(MISSING_VALUE, "x_value", k=k)


class ShiftForm(PredictorForm):
    response: Rational

    slopes: Vector = declare_parameter("the coefficients, without the intercept", symbol="beta")
    known_x: Vector = declare_parameter(
        "the predictors of the observation whose fitted value is known", symbol="x_1"
    )

    @override
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("known_x", self.known_x, len(self.slopes))
        require_length("x", self.x, len(self.slopes))

    @override
    def list_parts(self) -> list[Part]:
        noun = self.model_setting.observation
        return [
            self.declare_eta_part(f"{noun} 1")._replace(name="known_eta"),
            self.declare_eta_part(f"{noun} 2"),
            self.declare_response_part(f"{noun} 2"),
        ]

    @override
    def write_statement(self) -> list[Block]:
        noun, count = self.model_setting.observation, len(self.x)
        summands: list[Summand] = [(ONE, Symbol("beta_0")), *list_summands(self.slopes)]
        symbols: list[Node] = [Symbol("x", (j,)) for j in range(count)]
        return [
            *self.write_equation(summands, count),
            Table([noun.capitalize(), *symbols], [(1, *self.known_x), (2, *self.x)]),
            Paragraph(self.state_response(f"{noun} 1", self.response)),
        ]

    @override
    def compute_solution(self, trace: Trace) -> None:
        known_eta = self.apply_link(trace, "known_eta", self.response)
        trace.apply_formula(SHIFTED_PREDICTOR, "eta", eta_1=known_eta, x_2=self.x)
        self.apply_inverse_link(trace)
