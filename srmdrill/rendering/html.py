r"""HTML fragments for a learning platform, with LaTeX between \( and \) for MathJax."""

import html
import re
from collections.abc import Iterable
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
from srmdrill.document.prose import Content, Prose, compose_prose, sanitize_text
from srmdrill.expression.notations import format_latex

# Each of these can start a delimiter of MathJax, or a placeholder that a platform substitutes.
# Neither is recognized across elements, so a text run is split after each.
_SPLIT_POINT = re.compile(r"(?<=[\\$`@\[{])")
_BRACE_ENTITIES = str.maketrans({"{": "&#123;", "}": "&#125;"})
_SCROLLING_STYLE = "overflow-x:auto;overflow-y:hidden;margin-bottom:1em"
_CELL_STYLE = "border:1px solid #bbb;padding:.2em .6em;text-align:"


class HtmlRenderer:
    def __init__(self, write_figure: FigureWriter, text_class: str = "") -> None:
        """`text_class` is set on every text run, for a platform whose filters skip that class."""
        self._write_figure, self._text_class = write_figure, text_class

    def render_blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self._render_block, blocks))

    def render_prose(self, content: Content, math_style: str = "") -> str:
        pieces, text = [], ""
        for inline in compose_prose(content):
            if isinstance(inline, str):
                text += inline
            else:
                latex = html.escape(format_latex(inline))
                pieces += [_escape_text(text, self._text_class), rf"\({math_style}{latex}\)"]
                text = ""
        return "".join(pieces) + _escape_text(text, self._text_class)

    def _render_block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self._render_paragraph(block)}</p>"
            case Equations():
                lines = [self.render_prose(line, r"\displaystyle ") for line in block.lines]
                rows = "".join([f'<div style="padding:.3em 1.5em">{line}</div>' for line in lines])
                return f'<div style="{_SCROLLING_STYLE}">{rows}</div>'
            case ItemList():
                items = [
                    f"<li{' style="list-style:none"' * bool(item.lead)}>"
                    f"{self._render_paragraph(item)}</li>"
                    for item in block.items
                ]
                return f"<ul>{''.join(items)}</ul>"
            case Heading():
                return f"<h4>{self.render_prose(block.text)}</h4>"
            case Group():
                return self.render_blocks(block.blocks)
            case Table():
                return self._render_table(block)
            case Preformatted():
                return f"<pre>{'<br>'.join(map(self.render_prose, block.lines))}</pre>"
        source, description = self._write_figure(block), _escape_markup(block.description)
        return f'<p><img src="{source}" alt="{description}" style="max-width:100%"></p>'

    def _render_paragraph(self, paragraph: Paragraph) -> str:
        lead = f"<strong>{self.render_prose(paragraph.lead)}</strong> " if paragraph.lead else ""
        return lead + self.render_prose(paragraph.text)

    def _render_table(self, table: Table) -> str:
        style = _CELL_STYLE + ("right" if table.is_right_aligned else "left")

        def render_row(tag: str, row: Iterable[Prose]) -> str:
            cells = [f'<{tag} style="{style}">{self.render_prose(cell)}</{tag}>' for cell in row]
            return f"<tr>{''.join(cells)}</tr>"

        rows = render_row("th", table.header) + "".join([render_row("td", r) for r in table.rows])
        return (
            f'<div style="{_SCROLLING_STYLE}">'
            f'<table style="border-collapse:collapse">{rows}</table></div>'
        )


def _escape_markup(text: str) -> str:
    return html.escape(sanitize_text(text)).translate(_BRACE_ENTITIES)


@lru_cache(maxsize=4096)
def _escape_text(text: str, text_class: str) -> str:
    pieces = _SPLIT_POINT.split(text)
    if len(pieces) == 1 and not text_class:
        return _escape_markup(text)
    tag = f'<span class="{text_class}">' if text_class else "<span>"
    return "".join([f"{tag}{_escape_markup(piece)}</span>" for piece in pieces if piece])
