"""PDF, typeset by Typst."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec

lazy import typst
lazy from pypdf import PdfReader, PdfWriter

from srmdrill.document.blocks import (
    Block,
    Equations,
    Group,
    Heading,
    ItemList,
    Paragraph,
    Preformatted,
    Table,
)
from srmdrill.document.prose import Prose, format_series, sanitize_text
from srmdrill.errors import InputError
from srmdrill.expression.nodes import Node
from srmdrill.expression.notations import format_typst
lazy from srmdrill.rendering.svg import render_svg

_PREAMBLE = """\
#set page(paper: "a4", margin: (x: 2cm, top: 2.2cm, bottom: 1.5cm))
#set text(size: 10.5pt, font: ("Libertinus Serif", "New Computer Modern Math"))
#set par(leading: 0.65em, spacing: 0.95em)
#show math.equation.where(block: false): set text(top-edge: "bounds", bottom-edge: "bounds")
#set list(spacing: 0.7em, indent: 0.6em)
#set terms(spacing: 0.7em, indent: 0.6em, separator: h(0.5em))
#set table(stroke: (_, y) => if y == 0 { (bottom: 0.6pt) }, inset: (x: 0.7em, y: 0.45em))
#set math.mat(delim: "[", align: right, column-gap: 1em)
#show heading: set block(above: 1.4em, below: 0.9em)
"""
_PAGE_HEADER = """\
#set page(header: context text(size: 9pt, grid(
  columns: (1fr, auto), gutter: 1em, {text},
  [Page #counter(page).display() of #counter(page).final().first()],
)))
"""
# A taller group may break across pages. Measuring each in Typst would double the time.
_MAX_UNBROKEN_LINE_COUNT = 40
_MAX_UNBROKEN_ROW_COUNT = 12
_FIGURE_LINE_COUNT = 12
_CHARACTERS_PER_LINE = 100
# A longer equation may break across lines.
_MAX_UNBROKEN_SOURCE_LENGTH = 80
# Every other character is tested against the installed fonts.
_COVERED_CHARACTERS = re.compile("[\x00-\u017f]+")
_MAX_LISTED_CHARACTER_COUNT = 8
_FONT_SUFFIXES_BY_SCRIPT = frozendict.fromkeys(("CJK", "HIRAGANA", "KATAKANA", "HANGUL"), "CJK")


def require_typst() -> None:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError(
            "--pdf needs the pdf extra, so nothing was written. "
            'In the srmdrill directory, run: pip install ".[pdf]"'
        )


def render_pdf(blocks: Iterable[Block], header: str = "") -> bytes:
    """`header`, such as a student's name, is on every page. See also `describe_missing_fonts`."""
    page_header = _PAGE_HEADER.format(text=_quote_string(header))
    # Without a date, a seed determines every byte.
    return _compile_source(f"#set document(date: none)\n{page_header}{_render_blocks(blocks)}")


def merge_pdfs(documents: Iterable[bytes]) -> bytes:
    """Typst would need about 1 MB of memory for each page to typeset them as one."""
    writer, output = PdfWriter(), io.BytesIO()
    for document in documents:
        for page in PdfReader(io.BytesIO(document)).pages:
            writer.add_page(page)
    writer.write(output)
    return output.getvalue()


def describe_missing_fonts(texts: Iterable[str]) -> str:
    """A warning if no installed font has some character of `texts`, and otherwise empty."""
    characters = dict.fromkeys(_COVERED_CHARACTERS.sub("", sanitize_text("".join(texts))))
    missing: list[str] = []
    for character in characters if not _has_glyphs("".join(characters)) else ():
        if len(missing) < _MAX_LISTED_CHARACTER_COUNT and not _has_glyphs(character):
            missing.append(character)
    if not missing:
        return ""
    fonts = format_series(dict.fromkeys(map(_suggest_font, missing)))
    return (
        f"no installed font has {' '.join(missing)}, so the PDFs show boxes instead. "
        f"Install a font that does, such as {fonts}, and write them again."
    )


def _suggest_font(character: str) -> str:
    if not unicodedata.category(character).startswith(("L", "M")):
        return "Noto Color Emoji or Noto Sans Symbols"
    script = unicodedata.name(character, "CJK").split()[0]
    return f"Noto Sans {_FONT_SUFFIXES_BY_SCRIPT.get(script, script.title())}"


def _has_glyphs(text: str) -> bool:
    try:
        # PDF/A forbids the glyph that stands for a missing one.
        return not text or bool(_compile_source(f"#{_quote_string(text)}", is_pdf_a=True))
    except typst.TypstError as error:
        return "could not be displayed" not in error.message


@cache
def _create_compiler() -> typst.Compiler:
    return typst.Compiler()


def _compile_source(source: str, is_pdf_a: bool = False) -> bytes:
    pdf = _create_compiler().compile(
        (_PREAMBLE + source).encode(), format="pdf", pdf_standards=["a-2b"] if is_pdf_a else []
    )
    assert isinstance(pdf, bytes)
    return pdf


def _render_blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join([_render_block(block) for block in blocks])


def _render_block(block: Block) -> str:
    match block:
        case Paragraph(text, lead):
            return (f"#strong[{_render_prose(lead)}] " if lead else "") + _render_prose(text)
        case Equations(lines):
            items = "".join([f"[{_render_prose(line, is_displayed=True)}]" for line in lines])
            return f"#list(marker: none, indent: 1.2em){items}"
        case ItemList(items) if items[0].lead:
            terms = [
                f"terms.item[{_render_prose(lead)}][{_render_prose(text)}]" for text, lead in items
            ]
            return f"#terms({', '.join(terms)})"
        case ItemList(items):
            return "#list" + "".join([f"[{_render_prose(item.text)}]" for item in items])
        case Heading(text, level):
            return f"#heading(level: {level})[#{_quote_string(text)}]"
        case Group(blocks, blank_line_count):
            # What is left of a page is shared out as working space.
            space = f"#v({blank_line_count}fr)" if blank_line_count else ""
            body = (
                f"{_render_blocks(blocks)}\n\n#v({blank_line_count and 1 + blank_line_count / 2}em)"
            )
            is_tall = _estimate_line_count(block) > _MAX_UNBROKEN_LINE_COUNT
            layout = f"width: 100%, above: 1.6em, breakable: {json.dumps(is_tall)}"
            return f"#block({layout})[{body}]{space}"
        case Table(header, rows, is_right_aligned):
            headings = ", ".join([f"strong[{_render_prose(cell)}]" for cell in header])
            cells = "".join([f"[{_render_prose(cell)}], " for row in rows for cell in row])
            layout = f"columns: {len(header)}, align: {'right' if is_right_aligned else 'left'}"
            table = f"pad(left: 1em, table({layout}, table.header({headings}), {cells}))"
            return f"#block(breakable: {json.dumps(len(rows) > _MAX_UNBROKEN_ROW_COUNT)}, {table})"
        case Preformatted(lines):
            text_literal = ' + "\\n" + '.join(map(_quote_string, lines))
            return f"#pad(left: 1em, raw(block: true, {text_literal}))"
    svg = json.dumps(render_svg(block).decode(), ensure_ascii=False)
    description = _quote_string(block.description)
    return f'#align(center, image(bytes({svg}), format: "svg", alt: {description}, height: 6cm))'


def _estimate_line_count(block: Block) -> int:
    match block:
        case Group(blocks) | ItemList(blocks):
            return sum(map(_estimate_line_count, blocks))
        case Paragraph(text):
            return 1 + sum(len(i) for i in text if isinstance(i, str)) // _CHARACTERS_PER_LINE
        case Equations(lines):
            # Each row of a matrix ends in a semicolon.
            return sum(2 + _render_prose(line).count("; ") for line in lines)
        case Table(_, rows) | Preformatted(rows):
            return 1 + len(rows)
        case Heading():
            return 2
    return _FIGURE_LINE_COUNT


def _render_prose(prose: Prose, is_displayed: bool = False) -> str:
    # Text is inserted as string literals, so nothing in it is parsed as markup.
    return "".join(
        [
            f"#{_quote_string(i)};" if isinstance(i, str) else _render_equation(i, is_displayed)
            for i in prose
        ]
    )


def _render_equation(node: Node, is_displayed: bool) -> str:
    source = format_typst(node)
    equation = f"$display({source})$" if is_displayed else f"${source}$"
    return f"#box({equation});" if len(source) <= _MAX_UNBROKEN_SOURCE_LENGTH else equation


@lru_cache(maxsize=4096)
def _quote_string(text: str) -> str:
    return json.dumps(sanitize_text(text), ensure_ascii=False)
