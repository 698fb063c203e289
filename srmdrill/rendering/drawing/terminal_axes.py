"""Scales that put ticks on whole terminal cells, and the axes that show them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import ceil, floor

from rich.cells import cell_len

from srmdrill.document.figures import Band, HorizontalLine, Segment, Stems, VerticalLine
from srmdrill.rendering.drawing.labels import shorten_text
from srmdrill.rendering.drawing.plots import AxisLayout, PlotLayout, Viewport, describe_ticks
from srmdrill.rendering.drawing.scales import (
    Scale,
    Tick,
    clamp_value,
    spread_positions,
    stagger_labels,
)
from srmdrill.rendering.drawing.terminal_canvas import SOUTH, WEST, TerminalCanvas

# A cell is about twice as tall as it is wide.
CELL_ASPECT = 2
_ROW_COUNT, _EQUAL_SCALES_ROW_COUNT, _DENDROGRAM_ROW_COUNT = 19, 21, 13


class TerminalAxes:
    def __init__(self, plot: PlotLayout, width: int, has_frame: bool) -> None:
        self._plot, self._width, self._has_frame = plot, width, has_frame
        x_axis, y_axis = plot.x_axis, plot.y_axis
        row_count = _EQUAL_SCALES_ROW_COUNT if plot.has_equal_scales else _ROW_COUNT
        if not has_frame:
            row_count = max(_DENDROGRAM_ROW_COUNT, len(y_axis.ticks) * 2 - 2)
        y_unit = y_axis.span / row_count
        if plot.has_equal_scales:
            y_unit = max(y_unit, CELL_ASPECT * x_axis.span / max(width - 8, 4))
        y_step = y_axis.choose_step(y_unit * (3 if plot.has_equal_scales else 2))
        self._y_ticks = y_axis.list_ticks(y_step)
        label_width = max([cell_len(label) for _, label in self._y_ticks], default=0)
        # The columns to the left of the frame.
        self.gutter = min(label_width, width // 2 - 2) + 1
        # Rounding each limit outward can add a column at both ends.
        column_count = width - self.gutter - 3
        x_unit = x_axis.span / column_count
        if plot.has_equal_scales:
            y_unit = _snap_unit(y_axis, y_step, max(y_unit, CELL_ASPECT * x_unit))
            x_unit = y_unit / CELL_ASPECT
            x_step = x_axis.choose_step(x_unit * 6)
        else:
            y_unit = _snap_unit(y_axis, y_step, y_unit)
            x_step = x_axis.choose_step(x_unit * (4 if x_axis.is_integral else 6))
            is_lattice = x_unit <= (1 if plot.select_layers(Stems) else 0.25) and (
                x_axis.is_integral or not has_frame
            )
            x_unit = 1 / floor(1 / x_unit) if is_lattice else _snap_unit(x_axis, x_step, x_unit)
        self._x_ticks = x_axis.list_ticks(x_step)
        self.x_references, self.y_references = _list_references(plot)
        x_scale = _build_scale(x_axis, x_unit, self.x_references)
        y_scale = _build_scale(
            _pad_axis(y_axis, y_unit, self.y_references), y_unit, self.y_references
        )
        rows = tuple(y_scale.positions[-1] - position for position in y_scale.positions)
        self.viewport = Viewport(x_scale, y_scale._replace(positions=rows))

    def draw_axes(self, canvas: TerminalCanvas) -> list[str]:
        """Returns notes on the tick labels that did not fit."""
        _, _, right, bottom = map(round, self.viewport.frame)
        canvas.draw_rule((0, 0), (0, bottom), "dim")
        if self._has_frame:
            canvas.draw_rule((right, 0), (right, bottom), "dim")
            canvas.draw_rule((0, 0), (right, 0), "dim")
            canvas.draw_rule((0, bottom), (right, bottom), "dim")
        notes = []
        if not self._draw_x_ticks(canvas, bottom) and self._plot.x_axis.ticks:
            notes.append(describe_ticks("horizontal", self._x_ticks))
        if not self._draw_y_ticks(canvas) and self._plot.y_axis.ticks:
            notes.append(describe_ticks("vertical", self._y_ticks))
        return notes

    def _draw_x_ticks(self, canvas: TerminalCanvas, bottom: int) -> bool:
        """Returns whether every label is drawn in full."""
        ticks = _shorten_ticks(self._x_ticks, self._width // 2)
        columns = [round(self.viewport.x_scale.locate_value(value)) for value, _ in ticks]
        spans = []
        for column, (_, label) in zip(columns, ticks, strict=True):
            length = cell_len(label)
            last_start = self._width - self.gutter - length
            start = clamp_value(column - (length - 1) // 2, -self.gutter, last_start)
            spans.append((start, start + length))
        rows = stagger_labels(spans, 1, can_stagger=bool(self._plot.x_axis.ticks))
        for index, row in rows.items():
            if self._has_frame:
                canvas.draw_junction((columns[index], bottom), SOUTH, "dim")
            canvas.draw_text(ticks[index][1], (spans[index][0], bottom + 1 + row))
        return len(rows) == len(ticks) and ticks == list(self._x_ticks)

    def _draw_y_ticks(self, canvas: TerminalCanvas) -> bool:
        """Returns whether every label is drawn in full."""
        ticks = _shorten_ticks(self._y_ticks, self.gutter - 1)
        labels = {round(self.viewport.y_scale.locate_value(value)): label for value, label in ticks}
        canvas.draw_text(" ", (-self.gutter, 0))
        for row, label in labels.items():
            canvas.draw_junction((0, row), WEST, "dim")
            canvas.draw_text(label, (-1 - cell_len(label), row))
        return len(labels) == len(ticks) and ticks == list(self._y_ticks)


def locate_cell(scale: Scale, value: float, references: Iterable[float]) -> int:
    """A value shares a cell with a reference line only if it is on that line."""
    position = scale.locate_value(value)
    cell = round(position)
    for reference in references:
        offset = position - scale.locate_value(reference)
        if round(scale.locate_value(reference)) == cell and abs(offset) > 1e-9:
            cell += 1 if offset > 0 else -1
            break
    return round(clamp_value(cell, min(scale.positions), max(scale.positions)))


def _shorten_ticks(ticks: Iterable[Tick], width: int) -> list[Tick]:
    return [(value, shorten_text(label, width)) for value, label in ticks]


def _snap_unit(axis: AxisLayout, step: Decimal, min_unit: float) -> float:
    """The data units per cell, such that `step` is a whole number of cells."""
    cell_count = floor(float(step) / min_unit)
    return min_unit if axis.ticks or not cell_count else float(step) / cell_count


def _list_references(plot: PlotLayout) -> tuple[list[float], list[float]]:
    """The x and y values of the lines that a reader compares points with."""
    xs, ys = [], []
    for layer in (*plot.layers, *(plot.list_zero_lines() if plot.has_equal_scales else ())):
        match layer:
            case VerticalLine(_, x):
                xs.append(x)
            # Moving residuals off a zero line would open a false gap in them.
            case HorizontalLine(_, y) if y or plot.has_equal_scales:
                ys.append(y)
            case Band(_, bottom, top):
                ys += [bottom, top]
            case Segment(start, end) if start[0] == end[0]:
                xs.append(start[0])
            case Segment(start, end) if start[1] == end[1]:
                ys.append(start[1])
    return xs, ys


def _pad_axis(axis: AxisLayout, unit: float, references: Sequence[float]) -> AxisLayout:
    """Leaves a cell between the frame and each reference line, for the points beyond the line."""
    if axis.has_fixed_limits:
        return axis
    values = [
        *axis.limits,
        *[value + shift * unit for value in references for shift in (-1.5, 1.5)],
    ]
    return axis._replace(limits=(min(values), max(values)))


def _build_scale(axis: AxisLayout, unit: float, references: Sequence[float]) -> Scale:
    """Gives each explicit tick and reference line a cell of its own, if there are enough cells."""
    low, high = axis.limits
    last = ceil(high / unit - 1e-6) - floor(low / unit + 1e-6)
    origin = floor(low / unit + 1e-6) * unit
    values = sorted({v for v in (*references, *dict(axis.ticks)) if low < v < high})
    if not axis.ticks:
        low, high = min(low, origin), max(high, origin + last * unit)
    if len(values) >= last:
        values = []
    cells = [0, *[round((value - origin) / unit) for value in values], last]
    return Scale((low, *values, high), tuple(spread_positions(cells, 1, last)))
