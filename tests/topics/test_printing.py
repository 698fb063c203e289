"""Everything that is printed about every kind renders in every format, and reads cleanly."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
import typst
from markdown_it import MarkdownIt
from rich.cells import cell_len

from srmdrill.core.solution import list_figures
from srmdrill.document.blocks import Equations, Heading, ItemList, Paragraph, Preformatted, Table
from srmdrill.document.prose import format_plain
from srmdrill.expression.notations import format_typst
from srmdrill.generation.registry import list_kind_names, load_kind
from srmdrill.rendering.markdown import render_markdown
from srmdrill.rendering.svg import render_svg
from srmdrill.rendering.terminal import get_console, print_blocks
from tests.topics.samples import list_prose, sample_problems, write_everything

pytestmark = pytest.mark.parametrize("kind", list_kind_names())
SNAPSHOT_DIRECTORY = Path(__file__).parent / "snapshots"
FORMULA = re.compile(r"(?<!\\)\$([^$\n]+)\$")
SEAM = re.compile(
    r"  | [.,;:](?!\d)|\.\.|[`{}]|\bNone\b|mp(q|fr)|Template|\(s\)|\+ −|− −"
    r"|= (\S+) = \2(?=$| [=≈]|[,;]|\.( |$))"
)


def list_blocks(kind):
    misconceptions = {m for problem in sample_problems(kind, 8) for m in problem.misconceptions}
    texts = [text for m in misconceptions for text in (m.name, m.action, m.rule)]
    return [
        *map(Paragraph, texts),
        *(block for p in sample_problems(kind, 8) for block in write_everything(p)),
    ]


@cache
def list_distinct_formulas(kind):
    """One of each shape, since the digits make no difference to a typesetter."""
    nodes = [
        inline
        for prose in list_prose(list_blocks(kind))
        for inline in prose
        if not isinstance(inline, str)
    ]
    return list({re.sub(r"[0-9.]+", "1", format_typst(node)): node for node in nodes}.values())


@pytest.fixture
def capture_terminal(capsys, monkeypatch):
    def capture(blocks, width):
        monkeypatch.setenv("COLUMNS", str(width))
        get_console.cache_clear()
        print_blocks(blocks)
        return capsys.readouterr().out

    yield capture
    get_console.cache_clear()


def test_the_text_has_no_template_seams(kind):
    for text in map(format_plain, list_prose(list_blocks(kind))):
        assert not SEAM.search(text.replace("None of", "none of")), text


def test_formulas_pass_through_commonmark_intact(kind):
    nodes = [node for node in list_distinct_formulas(kind) if "mat(" not in format_typst(node)]
    markdown = render_markdown([Equations(nodes)])
    inlines = [token for token in MarkdownIt().parse(markdown) if token.type == "inline"]
    assert {child.type for token in inlines for child in token.children} <= {"text"}
    parsed = "\n".join("".join(child.content for child in token.children) for token in inlines)
    assert FORMULA.findall(parsed) == FORMULA.findall(markdown) and markdown.isascii()


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_typesets_every_formula(kind):
    markdown = render_markdown(Equations([node]) for node in list_distinct_formulas(kind))
    run = subprocess.run(
        ["pandoc", "--mathml"], input=markdown, capture_output=True, encoding="utf-8"
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert len(re.findall(r"<math\s", run.stdout)) == len(list_distinct_formulas(kind))


def test_typst_typesets_every_formula(kind):
    source = "\n\n".join(f"${format_typst(node)}$" for node in list_distinct_formulas(kind))
    assert typst.compile(source.encode(), format="pdf", ignore_system_fonts=True).startswith(
        b"%PDF"
    )


@pytest.mark.parametrize("width", [50, 80])
def test_the_terminal_text_fits(kind, width, capture_terminal):
    problems = {type(problem.form): problem for problem in sample_problems(kind, 8)}.values()
    figures = [figure for problem in problems for figure in list_figures(problem)]
    screen = capture_terminal(
        [*(block for p in problems for block in write_everything(p)), *figures], width
    )
    assert not [line for line in screen.splitlines() if cell_len(line) > width]
    assert all(b"<svg" in render_svg(figure) for figure in figures)


def test_the_wording_matches_its_snapshot(kind, capture_terminal):
    """After reading the difference, accept it with UPDATE_SNAPSHOTS=1."""
    problems = {type(problem.form): problem for problem in reversed(sample_problems(kind, 8))}
    blocks = [
        b
        for form in load_kind(kind).forms
        for b in (Heading(form.__name__), *write_everything(problems[form]))
    ]
    text = capture_terminal(
        [
            b
            for b in blocks
            if isinstance(b, Heading | Paragraph | Equations | ItemList | Table | Preformatted)
        ],
        80,
    )
    path = SNAPSHOT_DIRECTORY / f"{kind}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
