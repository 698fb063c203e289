"""Renders each problem separately, so that several processes can share a long paper."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
lazy import tomllib

from srmdrill.classroom.export.export_options import PageStyle
from srmdrill.classroom.export.pages import (
    get_topic_name,
    group_question,
    write_key_entry,
    write_problem_statement,
)
from srmdrill.core.problem import Problem
from srmdrill.core.solution import list_figures, write_solution
from srmdrill.core.statement import write_questions
from srmdrill.document.blocks import Block, Group, ItemList
from srmdrill.document.figures import Figure
from srmdrill.generation.registry import build_problem
from srmdrill.rendering.markdown import render_markdown
from srmdrill.storage.problem_writer import format_problem_table
lazy from srmdrill.rendering.svg import render_svg

# Stands for a figure's path until the figures are numbered. Sanitized text never contains it.
_PATH_MARKER = "\0"


class Fragment(NamedTuple):
    """Consecutive blocks of a document."""

    # In UTF-8, which is half the size of a str that has any Greek letter or curly quote.
    markdown: bytes
    svgs: list[bytes]
    # Empty unless the document is also a PDF.
    pdf_blocks: list[Block]


class RenderedProblem(NamedTuple):
    """What the files of a paper need of one problem. Without a PDF, it can be pickled."""

    id: str
    topic_name: str
    part_names: list[str]
    has_options: bool
    # Its table in the problem file.
    toml_text: str
    # A list of one item.
    key: Fragment
    question: Fragment
    solution: Fragment


def render_fragment(blocks: Iterable[Block], style: PageStyle) -> Fragment:
    blocks, svgs = list(blocks), []

    def write_figure(figure: Figure) -> str:
        svgs.append(render_svg(figure))
        return _PATH_MARKER

    markdown = render_markdown(blocks, write_figure).encode()
    return Fragment(markdown, svgs, blocks if style.has_pdf else [])


def join_fragments(fragments: Sequence[Fragment]) -> Fragment:
    return Fragment(
        b"\n".join([fragment.markdown for fragment in fragments if fragment.markdown]),
        [svg for fragment in fragments for svg in fragment.svgs],
        [block for fragment in fragments for block in fragment.pdf_blocks],
    )


def join_item_lists(fragments: Sequence[Fragment]) -> Fragment:
    """Each of `fragments` is one ItemList."""
    blocks = [block for fragment in fragments for block in fragment.pdf_blocks]
    items = [item for block in blocks if isinstance(block, ItemList) for item in block.items]
    markdown = b"".join([fragment.markdown for fragment in fragments])
    return Fragment(markdown, [], [ItemList(items)] if items else [])


def insert_figure_paths(markdown: bytes, paths: Iterable[str]) -> bytes:
    pieces = zip(markdown.split(_PATH_MARKER.encode()), [*paths, ""], strict=True)
    return b"".join([text + path.encode() for text, path in pieces])


def render_batch(
    problems: Sequence[Problem], style: PageStyle, label: str = ""
) -> list[RenderedProblem]:
    """`label` is the student's, in a class set.

    Each stage runs for every problem before the next starts, which keeps its code in the CPU cache.
    """

    def render_all(documents: list[list[Block]]) -> list[Fragment]:
        return [render_fragment(blocks, style) for blocks in documents]

    toml_texts = [format_problem_table(problem.id, problem.table, label) for problem in problems]
    keys = render_all([[write_key_entry(problem)] for problem in problems])
    statements = render_all([write_problem_statement(problem) for problem in problems])
    prompts = render_all([write_questions(problem) for problem in problems])
    solutions = render_all([_write_illustrated_solution(problem, style) for problem in problems])
    return [
        RenderedProblem(
            problem.id,
            get_topic_name(problem),
            [part.name for part in problem.asked_parts],
            problem.has_options,
            toml_text,
            key,
            *_join_pages(problem, *pieces),
        )
        for problem, toml_text, key, *pieces in zip(
            problems, toml_texts, keys, statements, prompts, solutions, strict=True
        )
    ]


def _write_illustrated_solution(problem: Problem, style: PageStyle) -> list[Block]:
    blocks = [*write_solution(problem), *(list_figures(problem) if style.has_figures else ())]
    problem.clear_outcomes()
    return blocks


def _join_pages(
    problem: Problem, statement: Fragment, prompts: Fragment, solution: Fragment
) -> tuple[Fragment, Fragment]:
    """For the worksheet and for the solutions, which share `statement`."""
    question = join_fragments([statement, prompts])
    if statement.pdf_blocks:
        question = question._replace(pdf_blocks=[group_question(problem, question.pdf_blocks)])
        statement = statement._replace(pdf_blocks=[Group(tuple(statement.pdf_blocks))])
    return question, join_fragments([statement, solution])


def rebuild_problem(rendered: RenderedProblem) -> Problem:
    (table,) = tomllib.loads(rendered.toml_text, parse_float=str)["problem"]
    return build_problem(table.pop("id"), table)
