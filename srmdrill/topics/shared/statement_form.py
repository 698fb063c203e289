"""Three statements, each to be judged true or false."""

from collections.abc import Hashable
from typing import Literal

from srmdrill.core.conversion import ParameterTable, convert_word
from srmdrill.core.form import ProblemForm
from srmdrill.core.misconception import DEFINED_MISCONCEPTIONS
from srmdrill.core.parameters import Parameters, declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import ROMAN_NUMERALS, IndexSetType, Value
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, ItemList, Paragraph
from srmdrill.document.prose import Content, join_prose

_GENERAL_HINT = "Try the simplest case first, and then look for a counterexample."


class Statement(Parameters):
    """It is stored whole, so that editing the bank cannot change an exported problem."""

    text: str = declare_parameter("the statement")
    is_true: bool = declare_parameter("whether it is true", key="true")
    reason: str = declare_parameter("why it is true or false")
    mistake: str = declare_parameter("the misconception that misjudges it", default="")
    hint: str = declare_parameter("a hint that does not settle it", default=_GENERAL_HINT)
    reference: str = declare_parameter("the textbook section", default="")
    fact: str = declare_parameter("the id of its fact in the bank", default="")

    def validate_parameters(self) -> None:
        # A fact's misconception may have left the bank since the problem was stored.
        if self.mistake and not self.fact:
            self.mistake = convert_word(self.mistake, "mistake", DEFINED_MISCONCEPTIONS)


class ConceptForm(ProblemForm):
    topic: str = declare_parameter("the topic of the question", default="")


class Statements(ConceptForm):
    question: Literal["statements"] = declare_parameter("the question’s form", default="statements")
    tables: tuple[ParameterTable, ...] = declare_parameter(
        "three tables, each with text, true and reason",
        key="statements",
        min_length=3,
        max_length=3,
    )
    theme: str = declare_parameter("what the statements are about", default="")
    focus: int = declare_parameter("the statement of the first hint", default=1, ge=1, le=3)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.statements = dict(zip(ROMAN_NUMERALS, map(Statement, self.tables), strict=True))

    def get_identity(self) -> Hashable:
        return frozenset([statement.text for statement in self.statements.values()])

    def list_content_ids(self) -> list[str]:
        return [statement.fact or statement.text for statement in self.statements.values()]

    def list_conventional_options(self) -> list[Value]:
        return [frozenset([0]), frozenset([1]), frozenset([2]), frozenset([0, 1, 2])]

    def list_parts(self) -> list[Part]:
        reasons = tuple(
            [f"{n} is {str(s.is_true).lower()}. {s.reason}" for n, s in self.statements.items()]
        )
        prompt, response_type = (
            "Determine which of the statements are true.",
            IndexSetType(ROMAN_NUMERALS),
        )
        return [Part("true", prompt, "", response_type, Role.FINAL, member_reasons=reasons)]

    def define_symbols(self) -> list[Content]:
        """Sentences that the statements depend on."""
        return []

    def write_statement(self) -> list[Block]:
        opening = f"Consider these statements{f' about {self.theme}' * bool(self.theme)}."
        items = [Paragraph(statement.text, f"{n}.") for n, statement in self.statements.items()]
        return [Paragraph(join_prose([*self.define_symbols(), opening])), ItemList(items)]

    def compute_solution(self, trace: Trace) -> None:
        judged_true = set()
        for index, (numeral, statement) in enumerate(self.statements.items()):
            misconception = DEFINED_MISCONCEPTIONS.get(statement.mistake)
            if statement.is_true != bool(misconception and trace.has_misconception(misconception)):
                judged_true.add(index)
            source = f" See {statement.reference}." * bool(statement.reference)
            trace.begin_section(
                f"{numeral} is {str(statement.is_true).lower()}", statement.reason + source
            )
        numerals = sorted(self.statements, key=lambda n: n != ROMAN_NUMERALS[self.focus - 1])
        trace.set_titled_hints({f"On {n}": self.statements[n].hint for n in numerals})
        trace.record_part("true", frozenset(judged_true))
