"""One form of a problem kind: its parameters, parts, statement and solution."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import ClassVar, NamedTuple, override

from srmdrill.core.conversion import convert_word
from srmdrill.core.formula import NO_NOTATION, Notation
from srmdrill.core.parameters import Parameters, declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import Value
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block
from srmdrill.document.figures import Figure
from srmdrill.expression.nodes import Variables


class Setting(NamedTuple):
    """The context of a problem. A statement may use its words."""

    # The opening sentence, which is put before the statement.
    introduction: str = ""
    response: str = "the response"
    observations: str = "observations"
    predictors: tuple[str, ...] = ()


_NO_SETTING = Setting()


class ProblemForm(Parameters, ABC):
    # Problem files store these names, so one that was released is never removed.
    settings: ClassVar[Mapping[str, Setting]] = frozendict()

    setting_name: str = declare_parameter(
        "the name of a setting for the statement", key="setting", default=""
    )

    @override
    def validate_parameters(self) -> None:
        if self.setting_name:
            self.setting_name = convert_word(self.setting_name, "setting", list(self.settings))

    @property
    def setting(self) -> Setting:
        return self.settings.get(self.setting_name, _NO_SETTING)

    @abstractmethod
    def list_parts(self) -> list[Part]:
        """In the order in which `compute_solution` records them."""

    @abstractmethod
    def write_statement(self) -> list[Block]:
        """What is given. The questions are the parts' prompts."""

    @abstractmethod
    def compute_solution(self, trace: Trace) -> None:
        """The method. It must not modify the form, because it is run many times."""

    def build_variables(self) -> Variables:
        """The initial variables of a trace: each parameter, under its symbol."""
        attributes = vars(self)
        return {p.symbol: attributes[p.attribute] for p in self.list_parameters().values()}

    def get_notation(self) -> Notation:
        """Applies to every formula that this problem prints."""
        return NO_NOTATION

    def list_figures(self, trace: Trace) -> list[Figure]:
        """Optional illustrations of the solution, from the completed `trace`."""
        return []

    def write_supplement(self) -> list[Block]:
        """Further results that only `solve` shows."""
        return []

    def list_possible_answers(self, part_name: str) -> list[Value]:
        """Every sensible answer to a part, if there are few. Distractors come from these."""
        return []

    def list_conventional_options(self) -> list[Value]:
        """Options (A) to (D), if the exam always offers the same. (E) is then any other answer."""
        return []

    def list_content_ids(self) -> list[str]:
        """The items of a fixed bank that it uses. A paper repeats none until they run out."""
        return []

    def get_identity(self) -> Hashable:
        """Two problems of a kind with the same identity are never on one paper."""
        return tuple([item for item in self.table.items() if item[0] != "setting"])
