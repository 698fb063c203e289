"""Unicode text in at most 80 columns. No string is parsed as Rich markup."""

import re
from collections.abc import Iterable
from functools import cache

from rich.cells import cell_len, chop_cells
from rich.console import Console
from rich.text import Text as RichText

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
from srmdrill.document.prose import (
    Content,
    Prose,
    Text,
    format_plain,
    sanitize_text,
    split_matrix_equation,
)
from srmdrill.expression.nodes import Grid, Node
from srmdrill.expression.notations import format_text
lazy from srmdrill.rendering.terminal_figure import render_figure
lazy from srmdrill.rendering.terminal_table import render_table

_MAX_WIDTH = 80
_MIN_WIDTH = 20
_EQUATION_INDENT = 4
# A space inside a formula, at which a line breaks only if the formula does not fit on one.
_FORMULA_SPACE = "\N{NO-BREAK SPACE}"
_SPACE_BEFORE_RELATION = re.compile(f"{_FORMULA_SPACE}(?=[=≈≠<≤>≥])")


@cache
def get_console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def get_width() -> int:
    return max(_MIN_WIDTH, min(get_console().width, _MAX_WIDTH))


def print_warning(message: str, lead: str = "Note:", style: str = "bold yellow") -> None:
    """Prints to stderr without wrapping, so that a path in `message` can be copied."""
    line = RichText.assemble((lead, style), " ", sanitize_text(message))
    get_console(stderr=True).print(line, soft_wrap=True)


def print_error(message: str) -> None:
    print_warning(message, "Error:", "bold red")


def print_line(text: Content = "", lead: Text = "", style: str = "bold", indent: int = 0) -> None:
    """`style` applies to `lead`."""
    get_console().print(
        _wrap_paragraph(Paragraph(text, lead), indent, indent, style), soft_wrap=True
    )


def print_blocks(blocks: Iterable[Block]) -> None:
    follows_heading = True
    with get_console() as console:
        for block in blocks:
            # A list belongs to the sentence before it, and the first block to its heading.
            if not (
                follows_heading
                or isinstance(block, ItemList | Equations)
                or _continues_sentence(block)
            ):
                console.print()
            follows_heading = isinstance(block, Heading)
            if isinstance(block, Group):
                print_blocks(block.blocks)
            else:
                console.print(_render_block(block), soft_wrap=True)


def _continues_sentence(block: Block) -> bool:
    first = (
        block.text[0] if isinstance(block, Paragraph) and block.text and not block.lead else None
    )
    return isinstance(first, str) and first[:1].islower()


def _render_block(block: Block) -> RichText:
    match block:
        case Heading(text, level):
            rule, style = ("━", "bold cyan") if level < 3 else ("─", "cyan")
            *lines, last = _wrap_text(f"{rule * 2} {sanitize_text(text)}", 0, 3)
            padding = rule * (get_width() - cell_len(last) - 1)
            return RichText("\n".join([*lines, f"{last} {padding}".rstrip()]), style)
        case Paragraph():
            return _wrap_paragraph(block)
        case Equations(lines):
            return RichText("\n").join(map(_render_equation, lines))
        case ItemList(items):
            paragraphs = [item if item.lead else Paragraph(item.text, "•") for item in items]
            return RichText("\n").join(
                _wrap_paragraph(p, 2, min(3 + len(format_plain(p.lead)), 7)) for p in paragraphs
            )
        case Table():
            return render_table(block, get_width())
        case Preformatted(lines):
            return RichText("\n".join([f"  {sanitize_text(line)}" for line in lines]))
    assert not isinstance(block, Group)
    return render_figure(block, get_width())


def _render_equation(line: Prose) -> RichText:
    """An equation that ends in a matrix is laid out in rows."""
    if sides := split_matrix_equation(line):
        return _render_matrix(*sides)
    return _wrap_paragraph(Paragraph(line), _EQUATION_INDENT, _EQUATION_INDENT + 2)


def _render_matrix(name: Node, grid: Grid) -> RichText:
    rows = [list(map(format_text, row)) for row in grid.rows]
    cell_width, last = max(len(cell) for row in rows for cell in row), len(rows) - 1
    prefix = f"{' ' * _EQUATION_INDENT}{format_text(name)} = "
    lines = []
    for index, row in enumerate(rows):
        left, right = "[]" if not last else "⎡⎤" if index == 0 else "⎣⎦" if index == last else "⎢⎥"
        cells = "  ".join([cell.rjust(cell_width) for cell in row])
        lines.append(
            f"{prefix if index == last // 2 else ' ' * cell_len(prefix)}{left} {cells} {right}"
        )
    return RichText("\n".join(lines))


def _wrap_paragraph(
    paragraph: Paragraph, first_indent: int = 0, indent: int = 0, style: str = "bold"
) -> RichText:
    lead = format_plain(paragraph.lead)
    pieces = [
        sanitize_text(inline)
        if isinstance(inline, str)
        else format_text(inline).replace(" ", _FORMULA_SPACE)
        for inline in paragraph.text
    ]
    text = RichText("\n".join(_wrap_text(f"{lead} {''.join(pieces)}", first_indent, indent)))
    text.stylize(style, first_indent, first_indent + len(lead))
    return text


def _wrap_text(text: str, first_indent: int, indent: int) -> list[str]:
    """Measures terminal cells, which `textwrap` does not: β̂ is two characters in one cell."""
    width = get_width()
    lines, line = [], " " * first_indent
    for word in _split_words(text, width - max(indent, first_indent)):
        if line.strip() and cell_len(line) + 1 + cell_len(word) > width:
            lines.append(line)
            line = " " * indent
        line += f" {word}" if line.strip() else word
    return [*lines, line.rstrip()]


def _split_words(text: str, max_width: int) -> list[str]:
    """A formula that is too long breaks before a relation or, failing that, at any space."""
    words: list[str] = []
    for word in filter(None, text.split(" ")):
        for piece in [word] if cell_len(word) <= max_width else _SPACE_BEFORE_RELATION.split(word):
            spaced = piece.replace(_FORMULA_SPACE, " ")
            words += [spaced] if cell_len(spaced) <= max_width else spaced.split()
    return [chunk for word in words for chunk in chop_cells(word, max_width)]
