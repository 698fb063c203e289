"""The base of every form that passes between a linear predictor and a fitted value."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import typeset_expression
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Equations, ItemList, Paragraph
from srmdrill.document.prose import Content, Prose, Text, complete_sentence, join_series
from srmdrill.expression.builders import build_equation, build_linear_combination
from srmdrill.expression.nodes import Node, Number, Symbol
from srmdrill.numeric.scalars import Real, Vector
from srmdrill.topics.glm.shared.links import LINKS
from srmdrill.topics.glm.shared.settings import Covariate, ModelSetting, get_model_setting

type Summand = tuple[Real, Node | None]


def list_summands(slopes: Vector) -> list[Summand]:
    return [(slope, Symbol("x", (j,))) for j, slope in enumerate(slopes)]


def describe_values(x: Vector) -> Prose:
    return join_series([t"`x[{j}] = {value}`" for j, value in enumerate(x)])


class PredictorForm(ProblemForm):
    """A kind supplies the link and the response, and a form supplies the question."""

    link: str

    x: Vector = declare_parameter("the values of the predictors", min_length=0)

    @property
    def model_setting(self) -> ModelSetting:
        return get_model_setting(self.setting_name)

    @abstractmethod
    def describe_model(self) -> Text:
        """The subject of a sentence, which names the link."""

    @abstractmethod
    def describe_response(self, observation: str) -> Text:
        """A noun phrase for the fitted value of `observation`, such as "this policy"."""

    @abstractmethod
    def declare_response_part(self, observation: str) -> Part:
        """The fitted value of `observation`, as the final answer."""

    @abstractmethod
    def apply_inverse_link(self, trace: Trace) -> None:
        """Records the part that `declare_response_part` declares."""

    def write_conditions(self, eta: Real) -> list[Block]:
        """What else `apply_inverse_link` needs at `eta`, such as an exposure or a table."""
        return []

    def declare_eta_part(self, observation: str) -> Part:
        return Part("eta", t"Calculate the linear predictor `eta` for {observation}.", t"`eta`")

    def state_response(self, observation: str, response: Real) -> Prose:
        symbol = typeset_expression("mu", LINKS[self.link].inverse.notation | self.get_notation())
        equation = build_equation(symbol, Number(response))
        return complete_sentence(t"{self.describe_response(observation)} is {equation}")

    def apply_link(self, trace: Trace, part: str, response: Real) -> Real:
        forward = LINKS[self.link].forward
        assert forward, f"the {self.link} link has no formula"
        return trace.apply_formula(forward, part, mu=response)

    def list_covariates(self, count: int) -> Sequence[Covariate]:
        """Those of the setting, if it has `count` of them."""
        covariates = self.model_setting.covariates
        if count <= len(covariates):
            return covariates[:count]
        return [Covariate(f"x{number}") for number in range(1, count + 1)]

    def write_equation(self, summands: Iterable[Summand], count: int) -> list[Block]:
        """The model as an equation in `count` predictors, with their definitions."""
        definitions: list[Content] = [
            t"`x[{j}]` is {covariate.description}."
            for j, covariate in enumerate(self.list_covariates(count))
            if covariate.description
        ]
        return [
            Paragraph(t"{self.describe_model()} has the fitted linear predictor"),
            Equations([build_equation(Symbol("eta"), build_linear_combination(summands))]),
            *([ItemList(definitions)] if definitions else []),
        ]
