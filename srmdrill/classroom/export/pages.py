"""A worksheet and its solutions, as blocks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from srmdrill.core.multiple_choice import MultipleChoiceProblem
from srmdrill.core.problem import Problem
from srmdrill.core.solution import write_key
from srmdrill.core.statement import write_statement
from srmdrill.document.blocks import Block, Group, Heading, ItemList, Paragraph
from srmdrill.generation.registry import get_topic, list_topics
from srmdrill.numeric.formatting import format_number
from srmdrill.storage.student import Student

PRECISION_INSTRUCTION = (
    "Give each number as an exact fraction or to at least three significant digits "
    "(four decimal places is safe)."
)
_WORKING_INSTRUCTION = (
    "Keep your steps exact. A zero must be exactly 0. "
    "Write a vector in order, with commas between its entries."
)
_CHOICE_INSTRUCTION = "Choose one letter for each problem. Options may be rounded."
_NAME_PLACEHOLDER = "." * 60
_MAX_TITLE_TOPIC_COUNT = 2
_MIXED_TITLE = "Statistics for Risk Modeling"


class Cover(NamedTuple):
    """What identifies a paper."""

    title: str
    set_id: str
    # None outside a class set.
    student: Student | None = None

    def format_student(self) -> str:
        return self.student.format_with_id() if self.student else ""

    def format_page_header(self, is_handout: bool) -> str:
        name = self.format_student() or f"Name: {_NAME_PLACEHOLDER}" * is_handout
        return " · ".join(filter(None, [name, "" if is_handout else "Solutions", self.set_id]))


def get_topic_name(problem: Problem) -> str:
    return str(problem.form.table.get("topic") or get_topic(problem.kind.name).name)


def choose_title(topic_names: Iterable[str]) -> str:
    """The titles of the topics, if there are few."""
    names = set(topic_names)
    titles = [topic.title for name, topic in list_topics().items() if name in names]
    return "; ".join(titles) if 0 < len(titles) <= _MAX_TITLE_TOPIC_COUNT else _MIXED_TITLE


def write_instructions(instructions: str) -> list[Block]:
    return [Paragraph(text) for text in instructions.split("\n\n") if text.strip()]


def write_worksheet_opening(
    cover: Cover, instructions: str, has_only_options: bool
) -> Iterator[Block]:
    yield Heading(cover.title, 1)
    yield Paragraph(cover.format_student() or _NAME_PLACEHOLDER, "Name:")
    yield Paragraph(cover.set_id, "Set:")
    yield from write_instructions(instructions)
    if has_only_options:
        yield Paragraph(_CHOICE_INSTRUCTION)
    else:
        yield Paragraph(f"{PRECISION_INSTRUCTION} {_WORKING_INSTRUCTION}")


def write_solutions_opening(cover: Cover) -> Iterator[Block]:
    yield Heading(f"{cover.title}: solutions", 1)
    if cover.student:
        yield Paragraph(cover.format_student(), "Name:")
    yield Paragraph(cover.set_id, "Set:")
    yield Heading("Key")


def write_key_entry(problem: Problem) -> ItemList:
    return ItemList([Paragraph(write_key(problem), f"{problem.id}.")])


def write_problem_statement(problem: Problem) -> list[Block]:
    points = [] if problem.points == 1 else [Paragraph(f"({format_number(problem.points)} points)")]
    return [Heading(f"Problem {problem.id}"), *points, *write_statement(problem)]


def group_question(problem: Problem, blocks: Sequence[Block]) -> Group:
    """Keeps `blocks` on one page, with working space for each part."""
    source = problem.source if isinstance(problem, MultipleChoiceProblem) else problem
    return Group(tuple(blocks), len(source.asked_parts))
