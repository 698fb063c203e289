"""Measuring and wrapping text, and positioning labels so that they cover nothing."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import ceil, floor, hypot, inf

from rich.cells import cell_len, chop_cells

from srmdrill.document.figures import Point
from srmdrill.document.prose import sanitize_text
from srmdrill.rendering.drawing.scales import Box, format_point

type Cell = tuple[int, int]
# Lists the candidate centers, best first, for a label of the given width and height.
type _CenterLister = Callable[[float, float], list[Point]]

# The cost of covering a cell with a label.
GUIDE_COST, LINE_COST, BLOCKED_COST = 0.3, 1.0, inf
_RANK_COST = 0.05
# The cost of a label that is next to another label or marker, and could be read as part of it.
_ADJACENT_COST = 2.5
_DIRECTIONS = (1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)
# Fractions of a label's width and height. Each is under 1/2, so the label still covers its anchor.
_ANNOTATION_SHIFTS = sorted(product((0, 0.25, -0.25), (0, 0.4, -0.4)), key=lambda s: hypot(*s))
# XML cannot contain these two code points.
_NONCHARACTERS = str.maketrans("\ufffe\uffff", "\ufffd\ufffd")


def clean_text(text: str) -> str:
    return sanitize_text(text).translate(_NONCHARACTERS).strip()


def wrap_text(text: str, width: int) -> list[str]:
    """Lines of at most `width` terminal cells."""
    lines: list[str] = []
    for chunk in [chunk for word in text.split() for chunk in chop_cells(word, max(width, 2))]:
        if lines and cell_len(f"{lines[-1]} {chunk}") <= width:
            lines[-1] += f" {chunk}"
        else:
            lines.append(chunk)
    return lines


def shorten_text(text: str, width: int) -> str:
    return text if cell_len(text) <= width else f"{chop_cells(text, max(width - 1, 2))[0]}…"


class LabelLayout:
    """Records what is drawn in each cell of a grid, and finds free cells for labels.

    A label that does not fit is replaced by a footnote, which is appended to `notes`.
    """

    def __init__(
        self,
        bounds: Box,
        cell_size: float,
        line_height: float,
        measure_text: Callable[[str], float],
        draw_text: Callable[[str, Point], object],
    ) -> None:
        """`draw_text` receives the center of a line of text."""
        self.notes: list[str] = []
        self._bounds, self._cell_size, self._line_height = bounds, cell_size, line_height
        self._measure_text, self._draw_text = measure_text, draw_text
        self._costs: dict[Cell, float] = {}
        self._boxes: list[Box] = []
        self._label_boxes: list[Box] = []

    def mark_points(self, points: Iterable[Point], cost: float) -> None:
        size = self._cell_size
        self._mark_cells([(round(x / size), round(y / size)) for x, y in points], cost)

    def mark_box(self, box: Box) -> None:
        """`box` encloses a marker or a label."""
        self._boxes.append(box)
        self._mark_cells(self._list_cells(box), BLOCKED_COST)

    def mark_text(self, text: str, center: Point) -> None:
        self.mark_box(self._enclose_text(self._measure_text(text), self._line_height, center))

    def is_free(self, text: str, center: Point) -> bool:
        box = self._enclose_text(self._measure_text(text), self._line_height, center)
        return self._compute_cost(box) < BLOCKED_COST and not self._count_neighbors(box, center)

    def add_name(
        self, text: str, center: Point, gap: float, point: Point | None, direction: Point = (0, 0)
    ) -> None:
        """Draws `text` at `gap` from `center`, toward `direction` if that is free.

        `point` is `center` in data coordinates. Without it, the label is optional.
        """
        directions = sorted(
            _DIRECTIONS, key=lambda d: -(d[0] * direction[0] + d[1] * direction[1]) / hypot(*d)
        )

        def list_centers(width: float, height: float) -> list[Point]:
            return [
                (
                    center[0] + dx * (gap + width / 2 + extra * self._cell_size),
                    center[1] + dy * (gap + height / 2),
                )
                for extra in (0, 1)
                for dx, dy in directions
            ]

        if not self._draw_lines([text], center, list_centers) and point:
            self._add_footnote(text, center, point, list_centers)

    def add_annotation(self, text: str, center: Point, point: Point) -> None:
        """The text covers `center`, so that it stays in its region, unless a marker is there."""
        if any(box.contains_point(center) for box in self._boxes):
            self.add_name(text, center, self._line_height / 2, point)
            return

        def list_centers(width: float, height: float) -> list[Point]:
            return [
                (center[0] + dx * width, center[1] + dy * height) for dx, dy in _ANNOTATION_SHIFTS
            ]

        longest_word = max(map(cell_len, text.split()), default=0)
        for divisor in (1, 1.6, 3):
            lines = wrap_text(text, max(longest_word, ceil(cell_len(text) / divisor)))
            if self._draw_lines(lines, center, list_centers):
                return
        self._add_footnote(text, center, point, list_centers)

    def _add_footnote(
        self, text: str, anchor: Point, point: Point, list_centers: _CenterLister
    ) -> None:
        key = f"*{sum(note.startswith('*') for note in self.notes) + 1}"
        if self._draw_lines([key], anchor, list_centers):
            self.notes.append(f"{key}: {text}")
        else:
            self.notes.append(f"At {format_point(point)}: {text}")

    def _draw_lines(self, lines: Sequence[str], anchor: Point, list_centers: _CenterLister) -> bool:
        """Returns whether any of the centers was free."""
        width, height = max(map(self._measure_text, lines)), len(lines) * self._line_height
        best_cost, best_box = BLOCKED_COST, None
        for rank, center in enumerate(list_centers(width, height)):
            if best_cost <= rank * _RANK_COST:
                break
            box = self._enclose_text(width, height, center)
            cost = rank * _RANK_COST + self._compute_cost(box)
            if cost < best_cost:
                neighbor_count = self._count_neighbors(box, anchor) + self._count_row_neighbors(box)
                cost += _ADJACENT_COST * neighbor_count
            if cost < best_cost:
                best_cost, best_box = cost, box
        if best_box is None:
            return False
        self.mark_box(best_box)
        self._label_boxes.append(best_box)
        for index, line in enumerate(lines):
            y = best_box.top + (index + 0.5) * self._line_height
            self._draw_text(line, (best_box.left + width / 2, y))
        return True

    def _enclose_text(self, width: float, height: float, center: Point) -> Box:
        """The box starts at a boundary between cells."""
        size = self._cell_size
        left = (floor((center[0] - width / 2) / size) + 0.5) * size
        top = (floor((center[1] - height / 2) / size) + 0.5) * size
        return Box(left, top, left + width, top + height)

    def _compute_cost(self, box: Box) -> float:
        left, top, right, bottom = self._bounds
        if box.left < left or box.top < top or box.right > right or box.bottom > bottom:
            return BLOCKED_COST
        return sum([self._costs.get(cell, 0) for cell in self._list_cells(box)])

    def _count_neighbors(self, box: Box, anchor: Point) -> int:
        """The markers and labels next to `box`, other than the marker at `anchor`."""
        margin = self._line_height * 0.6
        return sum(
            [
                other.left - margin < box.right
                and box.left < other.right + margin
                and other.top - margin < box.bottom
                and box.top < other.bottom + margin
                and not other.contains_point(anchor)
                for other in self._boxes
            ]
        )

    def _count_row_neighbors(self, box: Box) -> int:
        """The labels within three spaces of `box` on its row, which would read as one phrase."""
        gap = self._measure_text("   ")
        return sum(
            other.left - gap <= box.right
            and box.left <= other.right + gap
            and other.top < box.bottom
            and box.top < other.bottom
            for other in self._label_boxes
        )

    def _list_cells(self, box: Box) -> Iterable[Cell]:
        left, top, right, bottom = (edge / self._cell_size for edge in box)
        return product(range(ceil(left), floor(right) + 1), range(ceil(top), floor(bottom) + 1))

    def _mark_cells(self, cells: Iterable[Cell], cost: float) -> None:
        for cell in cells:
            if cost > self._costs.get(cell, 0):
                self._costs[cell] = cost
