"""Tables in the terminal."""

from textwrap import wrap

from rich.cells import cell_len
from rich.text import Text as RichText

from srmdrill.document.blocks import Table
from srmdrill.document.prose import format_plain

_INDENT = "  "
_GAP = "  "


def render_table(table: Table, width: int) -> RichText:
    """A table that is too wide wraps its text, and then continues below with its first column."""
    rows = [list(map(format_plain, row)) for row in (table.header, *table.rows)]
    columns = list(zip(*rows, strict=True))
    widths = [max(1, *map(cell_len, column)) for column in columns]
    # Columns of single words stay distinct with one space, which is better than a second panel.
    narrow_width = len(_INDENT) + sum(widths) + len(widths) - 1
    is_tight = narrow_width <= width < narrow_width + len(widths) - 1
    if is_tight and not any(" " in cell for row in rows for cell in row):
        return _render_panel(rows, widths, table.is_right_aligned, gap=" ")
    # Only the heading of a numeric column may wrap.
    minimums = [
        max(
            1,
            *(
                cell_len(w)
                for i, cell in enumerate(column)
                for w in ([cell] if i and table.is_right_aligned else cell.split() or [""])
            ),
        )
        for column in columns
    ]
    minimums = [min(minimum, (width - len(_INDENT + _GAP)) // 2) for minimum in minimums]

    def measure_row(column_widths: list[int]) -> int:
        return len(_INDENT) + sum(column_widths) + len(_GAP) * (len(column_widths) - 1)

    panels = [[0]]
    for index in range(1, len(columns)):
        if len(panels[-1]) > 1 and measure_row([minimums[i] for i in (*panels[-1], index)]) > width:
            panels.append([0])
        panels[-1].append(index)
    texts = []
    for panel in panels:
        panel_widths = [widths[i] for i in panel]
        for _ in range(measure_row(panel_widths) - width):
            slack = [w - minimums[i] for i, w in zip(panel, panel_widths, strict=True)]
            panel_widths[slack.index(max(slack))] -= 1
        panel_rows = [[row[i] for i in panel] for row in rows]
        texts.append(_render_panel(panel_rows, panel_widths, table.is_right_aligned))
    return RichText("\n\n").join(texts)


def _render_panel(
    rows: list[list[str]], widths: list[int], is_right_aligned: bool, gap: str = _GAP
) -> RichText:
    def render_row(row: list[str]) -> str:
        cells = [
            [c] if cell_len(c) <= w else wrap(c, w, break_on_hyphens=False)
            for c, w in zip(row, widths, strict=True)
        ]
        lines = []
        for line_index in range(max(map(len, cells))):
            texts = ["".join(cell[line_index : line_index + 1]) for cell in cells]
            paddings = [" " * (w - cell_len(text)) for text, w in zip(texts, widths, strict=True)]
            pairs = (
                zip(paddings, texts, strict=True)
                if is_right_aligned
                else zip(texts, paddings, strict=True)
            )
            lines.append((_INDENT + gap.join(map("".join, pairs))).rstrip())
        return "\n".join(lines)

    rule = _INDENT + "─" * (sum(widths) + len(gap) * (len(widths) - 1))
    return RichText.assemble(
        (render_row(rows[0]), "bold"), "\n", "\n".join([rule, *map(render_row, rows[1:])])
    )
