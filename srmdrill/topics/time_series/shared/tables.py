"""Tables of a given series, and of the iterations of a solution."""

from collections.abc import Sequence

from srmdrill.document.blocks import Table
from srmdrill.document.prose import Content, Text
from srmdrill.expression.nodes import Number
from srmdrill.numeric.formatting import count_rounded_places, format_fixed
from srmdrill.numeric.scalars import ZERO, Real, has_decimal_places

# A heading and its cells. A string is printed as it is.
type Column = tuple[Text, Sequence[Real | int | str]]

_MAX_HORIZONTAL_LENGTH = 12


def build_series_table(period_noun: str, *series: Column) -> Table:
    """Exact values, in a row for each of `series`, or in a column if they are long."""
    times = range(1, len(series[0][1]) + 1)
    lines: list[list[Content]] = [[t"{period_noun.capitalize()} `t`", *times]]
    for heading, cells in series:
        lines.append([heading, *cells])
    if len(times) > _MAX_HORIZONTAL_LENGTH:
        lines = list(map(list, zip(*lines, strict=True)))
    return Table(lines[0], lines[1:])


def build_iteration_table(*columns: Column) -> Table:
    """The numbers of a column are rounded to the same number of decimal places."""
    rows = zip(*[_format_cells(cells) for _, cells in columns], strict=True)
    return Table([heading for heading, _ in columns], rows)


def _format_cells(cells: Sequence[Real | int | str]) -> list[Content]:
    numbers = [cell + ZERO for cell in cells if not isinstance(cell, str)]
    limit = count_rounded_places(max(map(abs, numbers), default=ZERO))
    places = next(
        (p for p in range(limit) if all(has_decimal_places(number, p) for number in numbers)), limit
    )
    return [
        cell if isinstance(cell, str) else Number(cell + ZERO, format_fixed(cell + ZERO, places))
        for cell in cells
    ]
