"""A grid of terminal cells that holds text, box-drawing lines and braille dots."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from math import floor

from rich.cells import cell_len
from rich.text import Text

from srmdrill.document.figures import Point
from srmdrill.rendering.drawing.labels import Cell

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
# Indexed by the sum of the directions in which lines leave a cell.
_BOX_CHARACTERS = " │─└││┌├─┘─┴┐┤┬┼"
_BRAILLE_BLANK = 0x2800
# Indexed by the column and then the row of a dot within its cell.
_BRAILLE_BITS = (1, 2, 4, 64), (8, 16, 32, 128)


class TerminalCanvas:
    """Integer coordinates are the centers of cells. A later drawing covers an earlier one."""

    def __init__(self) -> None:
        self._cells: dict[Cell, tuple[str, str]] = {}
        self._directions: dict[Cell, int] = defaultdict(int)
        self._dots: dict[Cell, int] = defaultdict(int)

    def draw_text(self, text: str, cell: Cell, style: str = "") -> None:
        """The first cell holds all of `text`, which keeps wide and combining characters whole."""
        column, row = cell
        for offset in range(cell_len(text)):
            self._cells[column + offset, row] = "" if offset else text, style

    def draw_centered_text(self, text: str, center: Point, style: str = "") -> None:
        self.draw_text(text, (floor(center[0] - cell_len(text) / 2 + 1), round(center[1])), style)

    def draw_junction(self, cell: Cell, directions: int, style: str = "") -> None:
        self._directions[cell] |= directions
        self._cells[cell] = _BOX_CHARACTERS[self._directions[cell]], style

    def draw_rule(self, start: Cell, end: Cell, style: str = "") -> None:
        """A horizontal or vertical line, joined to the rules that it meets."""
        (left, top), (right, bottom) = sorted((start, end))
        for column in range(left, right):
            self.draw_junction((column, top), EAST, style)
            self.draw_junction((column + 1, top), WEST, style)
        for row in range(top, bottom):
            self.draw_junction((left, row), SOUTH, style)
            self.draw_junction((left, row + 1), NORTH, style)

    def draw_dots(self, points: Iterable[Point], style: str = "", stride: int = 1) -> list[Cell]:
        """Draws every `stride`th dot of a line one dot thick, and returns its cells in order."""
        dots: list[Cell] = []
        for x, y in points:
            dot = floor(x * 2 + 1 + 1e-6), floor(y * 4 + 2 + 1e-6)
            # A dot between two diagonal neighbors would thicken the line.
            if len(dots) > 1 and abs(dot[0] - dots[-2][0]) == abs(dot[1] - dots[-2][1]) == 1:
                dots[-1] = dot
            elif not dots or dot != dots[-1]:
                dots.append(dot)
        cells = {(x // 2, y // 4): None for x, y in dots[::stride]}
        for x, y in dots[::stride]:
            self._dots[x // 2, y // 4] |= _BRAILLE_BITS[x % 2][y % 4]
        for cell in cells:
            self._cells[cell] = chr(_BRAILLE_BLANK + self._dots[cell]), style
        return list(cells)

    def render_lines(self) -> list[Text]:
        """The smallest rectangle that holds everything drawn."""
        if not self._cells:
            return []
        columns, rows = zip(*self._cells, strict=True)
        column_range = range(min(columns), max(columns) + 1)
        lines = []
        for row in range(min(rows), max(rows) + 1):
            cells = [self._cells.get((column, row), (" ", "")) for column in column_range]
            line = Text()
            for style, run in groupby(cells, key=lambda cell: cell[1]):
                line.append("".join([text for text, _ in run]), style or None)
            line.rstrip()
            lines.append(line)
        return lines
