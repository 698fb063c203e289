"""A quiz, before it is written in a platform's format."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from srmdrill.classroom.export.pages import write_instructions
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.solution import list_figures, write_solution
from srmdrill.core.statement import write_statement
from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.numeric.scalars import Rational


class Pool(NamedTuple):
    """The variants of one question, of which a student gets one."""

    name: str
    variants: Sequence[Problem]

    @property
    def points(self) -> Rational:
        return self.variants[0].points

    def format_variant_name(self, index: int) -> str:
        return f"{self.name}, variant {index + 1:0{len(str(len(self.variants)))}}"


class Quiz(NamedTuple):
    title: str
    set_id: str
    instructions: str
    pools: Sequence[Pool]
    has_solution_figures: bool = False

    def write_instructions(self) -> list[Block]:
        return write_instructions(self.instructions)

    def write_general_feedback(self, problem: Problem) -> list[Block]:
        figures = list_figures(problem) if self.has_solution_figures else []
        return [*write_solution(problem), *figures]


def write_stem(problem: Problem) -> list[Block]:
    """The statement, without the list of options, which the platform prints."""
    blocks = write_statement(problem)
    return blocks[:-1] if problem.has_options else blocks


def write_number_instruction(parts: Iterable[Part]) -> list[Block]:
    """Empty if no part is numeric. Neither platform reads a fraction."""
    counts = [part.tolerance.digit_count for part in parts if part.response_type.is_numeric]
    if not counts:
        return []
    digit_count = max(THREE_DIGITS.digit_count, *counts)
    precision = f"with at least {digit_count} significant digits"
    return [Paragraph(f"Type each number as a decimal, not a fraction, {precision}.")]


def build_pools(papers: Iterable[Sequence[Problem]], variant_count: int) -> list[Pool]:
    """Reads `papers` until every pool is full. The first paper is kept whole.

    A problem is in one pool only, so that no student gets it twice.
    """
    columns: list[list[Problem]] = []
    seen_identities = set()
    for paper in papers:
        columns = columns or [[] for _ in paper]
        for variants, problem in zip(columns, paper, strict=True):
            identity = problem.kind.name, problem.form.get_identity()
            if not variants or (len(variants) < variant_count and identity not in seen_identities):
                seen_identities.add(identity)
                variants.append(problem)
                problem.clear_outcomes()
        if all(len(variants) == variant_count for variants in columns):
            break
    # Platforms sort by name, hence the leading zeros. A kind's name could hint at the method.
    width = len(str(len(columns)))
    return [Pool(f"Question {n:0{width}}", variants) for n, variants in enumerate(columns, 1)]
