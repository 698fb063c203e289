"""Markdown that renders on GitHub, in VS Code and through pandoc."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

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
from srmdrill.document.figures import FigureWriter
from srmdrill.document.prose import Prose, sanitize_text, split_matrix_equation
from srmdrill.expression.notations import format_latex

_ESCAPES = str.maketrans({character: f"\\{character}" for character in "\\`*_[]<>|#&~^@{}$"})
_MAX_PADDED_WIDTH = 40


def render_markdown(blocks: Iterable[Block], write_figure: FigureWriter | None = None) -> str:
    """Without `write_figure`, a figure is replaced by its description."""
    return "\n".join([f"{_render_block(block, write_figure)}\n" for block in blocks])


def _render_block(block: Block, write_figure: FigureWriter | None) -> str:
    match block:
        case Paragraph():
            return _render_paragraph(block)
        case Equations():
            return _render_equations(block.lines)
        case ItemList():
            return "\n".join([f"- {_render_paragraph(item)}" for item in block.items])
        case Heading():
            return f"{'#' * block.level} {_escape_text(block.text)}"
        case Group():
            return "\n\n".join([_render_block(child, write_figure) for child in block.blocks])
        case Table():
            rows = [list(map(_render_prose, row)) for row in (block.header, *block.rows)]
            return _render_table(rows, block.is_right_aligned)
        case Preformatted():
            fence = "`" * max(3, *(line.count("`") + 1 for line in block.lines))
            return "\n".join([f"{fence}text", *map(sanitize_text, block.lines), fence])
    description = _escape_text(block.description)
    return f"![{description}]({write_figure(block)})" if write_figure else f"Figure: {description}"


def _render_equations(lines: Sequence[Prose]) -> str:
    texts = [_render_prose(line) for line in lines]
    if any(map(split_matrix_equation, lines)):
        return "\n\n".join(map(_render_display, lines, texts, strict=True))
    return "\n".join([f"- {text}" for text in texts])


def _render_display(line: Prose, text: str) -> str:
    is_formula = len(line) == 1 and not isinstance(line[0], str)
    return f"$$\n{text[1:-1]}\n$$" if is_formula else text


def _render_paragraph(paragraph: Paragraph) -> str:
    text, lead = _render_prose(paragraph.text), paragraph.lead
    return f"**{_render_prose(lead)}** {text}".rstrip() if lead else text


def _render_prose(prose: Prose) -> str:
    text = ""
    for inline in prose:
        text += _escape_text(inline) if isinstance(inline, str) else f"${format_latex(inline)}$"
    return text


@lru_cache(maxsize=4096)
def _escape_text(text: str) -> str:
    return sanitize_text(text).translate(_ESCAPES)


def _render_table(rows: Sequence[Sequence[str]], is_right_aligned: bool) -> str:
    # Padding aligns the columns in plain text, but one long cell must not widen every row.
    widths = [
        min(max(3, *map(len, column)), _MAX_PADDED_WIDTH) for column in zip(*rows, strict=True)
    ]
    pad = str.rjust if is_right_aligned else str.ljust
    lines = [" | ".join(map(pad, row, widths, strict=True)) for row in rows]
    lines.insert(1, " | ".join(["-" * (width - 1) + "-:"[is_right_aligned] for width in widths]))
    return "\n".join([f"| {line} |" for line in lines])
