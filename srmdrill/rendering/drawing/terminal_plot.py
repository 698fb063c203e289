"""Plots in characters. Series differ by marker, so color is never needed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import batched
from math import atan2, pi

from rich.cells import cell_len
from rich.text import Text

from srmdrill.document.figures import (
    Annotation,
    Arrow,
    Band,
    Curve,
    HorizontalLine,
    Plot,
    Point,
    Scatter,
    Segment,
    Stems,
    VerticalLine,
)
from srmdrill.rendering.drawing.labels import (
    BLOCKED_COST,
    GUIDE_COST,
    LINE_COST,
    Cell,
    LabelLayout,
    wrap_text,
)
from srmdrill.rendering.drawing.plots import (
    DENSE_POINT_COUNT,
    Series,
    find_isolated_point,
    lay_out_plot,
)
from srmdrill.rendering.drawing.scales import Box, format_point, sample_segment
from srmdrill.rendering.drawing.terminal_axes import CELL_ASPECT, TerminalAxes, locate_cell
from srmdrill.rendering.drawing.terminal_canvas import TerminalCanvas

_CURVE_STYLES = "cyan", "magenta", "green", "yellow", "blue"
_MARKER_STYLES = "bold", "bold red", "bold green", "bold blue", "bold magenta"
_SYMBOLS: frozendict[type, Sequence[str]] = frozendict(
    {
        Curve: "x+o=~#%&@$§¤",
        Scatter: "●○▲□◆▽■△★◇",
        Stems: "┃║▒",
        HorizontalLine: "╌═┅~",
        VerticalLine: "╎║┇",
        Band: "░▒",
    }
)
_OVERLAP_MARKER = "◉"
_MAX_OVERLAP_NOTES = 4
_MAX_MARKERS_PER_CURVE = 5
_ARROWHEADS = "→↘↓↙←↖↑↗"


def render_plot(plot: Plot, width: int, has_frame: bool = True) -> list[Text]:
    return _TerminalPlot(plot, width, has_frame).render_lines()


def render_wrapped(text: str, width: int, style: str = "") -> list[Text]:
    return [Text(line, style) for line in wrap_text(text, width)]


class _TerminalPlot:
    def __init__(self, plot: Plot, width: int, has_frame: bool) -> None:
        self._plot, self._width, self._has_frame = lay_out_plot(plot), width, has_frame
        self._canvas = TerminalCanvas()
        self._axes = TerminalAxes(self._plot, width, has_frame)
        self._viewport = self._axes.viewport
        frame = self._viewport.frame
        bounds = Box(0.5, 0.5, frame.right - 0.5, frame.bottom - 0.5)
        self._labels = LabelLayout(bounds, 1, 1, cell_len, self._canvas.draw_centered_text)
        self._curve_cells: dict[str, list[Cell]] = defaultdict(list)
        self._markers: dict[Cell, list[tuple[Scatter, Point, str]]] = defaultdict(list)
        self._arrows: dict[Cell, list[Arrow]] = defaultdict(list)

    def render_lines(self) -> list[Text]:
        plot, width = self._plot, self._width
        self._draw_reference_lines()
        notes = self._axes.draw_axes(self._canvas)
        self._draw_lines()
        self._draw_markers()
        self._draw_curve_markers()
        self._draw_labels()
        indent = self._axes.gutter
        x_label = [
            Text(" " * int(indent + max(0, self._viewport.frame.right - cell_len(line)) / 2) + line)
            for line in wrap_text(plot.x_axis.label, width - indent - 1)
        ]
        return [
            *render_wrapped(plot.title, width, "bold"),
            *render_wrapped(plot.y_axis.label, width),
            *self._canvas.render_lines(),
            *x_label,
            *self._render_legend(),
            *[line for note in notes + self._labels.notes for line in render_wrapped(note, width)],
        ]

    def _get_symbol(self, layer: Series) -> tuple[str, str]:
        """The character and the style of a series."""
        index, symbols = self._plot.get_style_index(layer), _SYMBOLS[type(layer)]
        styles = {Curve: _CURVE_STYLES, Stems: _CURVE_STYLES, Scatter: _MARKER_STYLES}.get(
            type(layer), ("dim",)
        )
        return symbols[index % len(symbols)], styles[index % len(styles)]

    def _locate_cell(self, point: Point) -> Cell:
        return (
            locate_cell(self._viewport.x_scale, point[0], self._axes.x_references),
            locate_cell(self._viewport.y_scale, point[1], self._axes.y_references),
        )

    def _fill_cells(self, cells: Sequence[Cell], layer: Series, cost: float) -> None:
        symbol, style = self._get_symbol(layer)
        for cell in cells:
            self._canvas.draw_text(symbol, cell, style)
        self._labels.mark_points(cells, cost)

    def _draw_reference_lines(self) -> None:
        plot, viewport = self._plot, self._viewport
        for band in plot.select_layers(Band):
            top, bottom = sorted(self._locate_cell((0, y))[1] for y in (band.bottom, band.top))
            columns, rows = range(1, int(viewport.frame.right)), range(top, bottom + 1)
            self._fill_cells([(column, row) for column in columns for row in rows], band, 0)
        for zero_line in plot.list_zero_lines():
            for start, end in viewport.clip_line(zero_line):
                self._canvas.draw_rule(_round_point(start), _round_point(end), "dim")
                self._labels.mark_points(sample_segment(start, end, 1, 1), GUIDE_COST)
        for line in plot.layers:
            if isinstance(line, HorizontalLine | VerticalLine):
                self._fill_cells(_list_cells(viewport.clip_line(line)), line, LINE_COST)

    def _draw_lines(self) -> None:
        plot, viewport = self._plot, self._viewport
        for segment in plot.select_layers(Segment):
            for start, end in viewport.clip_path(segment):
                first, last = _round_point(start), _round_point(end)
                if first[0] == last[0] or first[1] == last[1]:
                    self._canvas.draw_rule(first, last)
                    self._labels.mark_points(_list_cells([(start, end)]), BLOCKED_COST)
                else:
                    self._draw_dots([(start, end)], "")
        curves = sorted(plot.select_layers(Curve), key=lambda curve: bool(curve.label))
        for curve in curves:
            segments = viewport.clip_path(curve.points)
            if curve.label:
                cells = self._draw_dots(segments, self._get_symbol(curve)[1])
                self._curve_cells[curve.label] += cells
            else:
                # Without color, only gaps tell a guide from a labeled curve.
                self._draw_dots(segments, "dim", 3 if curves[-1].label else 1)
        for arrow in plot.select_layers(Arrow):
            self._draw_dots(viewport.clip_path([(0, 0), arrow.tip]), _CURVE_STYLES[0])
            if viewport.contains_point(arrow.tip):
                self._arrows[self._locate_cell(arrow.tip)].append(arrow)
        for stems in plot.select_layers(Stems):
            self._draw_stems(stems)

    def _draw_stems(self, stems: Stems) -> None:
        """Each series is one column to the right of the one before."""
        style, shift = self._get_symbol(stems)[1], self._plot.get_style_index(stems)
        for x, y in stems.points:
            if self._viewport.x_scale.contains_value(x):
                (column, tip), (_, base) = self._locate_cell((x, y)), self._locate_cell((x, 0))
                column = min(column + shift, int(self._viewport.frame.right))
                rows = range(min(tip, base), max(tip, base) + 1)
                self._fill_cells([(column, row) for row in rows], stems, BLOCKED_COST)
                if not shift:
                    # The stem starts and ends at the center of a cell, where the ticks are.
                    ends = "━━" if tip == base else "┸╻" if tip < base else "┰╹"
                    self._canvas.draw_text(ends[0], (column, base), style)
                    self._canvas.draw_text(ends[1], (column, tip), style)

    def _draw_dots(
        self, segments: Iterable[tuple[Point, Point]], style: str, stride: int = 1
    ) -> list[Cell]:
        points = [point for segment in segments for point in sample_segment(*segment, 0.5, 0.25)]
        cells = self._canvas.draw_dots(points, style, stride)
        self._labels.mark_points(cells, LINE_COST if stride == 1 else GUIDE_COST)
        return cells

    def _draw_markers(self) -> None:
        for scatter in self._plot.select_layers(Scatter):
            for point, name in zip(scatter.points, scatter.names, strict=True):
                if self._viewport.contains_point(point):
                    self._markers[self._locate_cell(point)].append((scatter, point, name))
        symbols = {
            cell: [self._get_symbol(scatter) for scatter, _, _ in markers]
            for cell, markers in self._markers.items()
        }
        is_dense = sum(map(len, symbols.values())) > DENSE_POINT_COUNT
        for cell, markers in self._markers.items():
            # Equal markers may share a cell if their names show it, or if nobody would count them.
            if is_dense or all(name for _, _, name in markers):
                symbols[cell] = list(dict.fromkeys(symbols[cell]))
        for cell, arrows in self._arrows.items():
            dx, dy = self._measure_arrow(arrows[0])
            head = _ARROWHEADS[round(atan2(dy, dx) * 4 / pi) % 8]
            symbols.setdefault(cell, []).append((head, f"bold {_CURVE_STYLES[0]}"))
        notes = []
        for cell, ((symbol, style), *others) in symbols.items():
            if others:
                series = " and ".join([text for text, _ in symbols[cell]])
                location = format_point(self._markers[cell][0][1])
                notes.append(f"{_OVERLAP_MARKER} at {location} is {series} overlapping.")
            self._canvas.draw_text(_OVERLAP_MARKER if others else symbol, cell, style)
            self._labels.mark_box(Box(*cell, *cell))
        is_brief = len(notes) <= _MAX_OVERLAP_NOTES
        self._labels.notes += (
            notes if is_brief else [f"{_OVERLAP_MARKER} marks overlapping points."]
        )

    def _measure_arrow(self, arrow: Arrow) -> Point:
        (x, y), (tip_x, tip_y) = (
            self._viewport.locate_point((0, 0)),
            self._viewport.locate_point(arrow.tip),
        )
        return tip_x - x, (tip_y - y) * CELL_ASPECT

    def _draw_curve_markers(self) -> None:
        """Marks each of several curves in cells that it does not share with another."""
        is_inline = self._plot.has_inline_labels
        curves = {curve.label: curve for curve in self._plot.select_layers(Curve)}
        for label, cells in self._curve_cells.items():
            if not cells or self._is_unmarked(label):
                continue
            symbol, style = self._get_symbol(curves[label])
            text = label if is_inline else symbol
            obstacles = [
                c for key, other in self._curve_cells.items() if key != label for c in other
            ]
            shared_cells = set(obstacles)
            own_cells = [cell for cell in cells[2:-2] if cell not in shared_cells] or cells
            size = len(cells) if is_inline else max(len(own_cells) // _MAX_MARKERS_PER_CURVE + 1, 8)
            is_marked = False
            for part in batched(own_cells, size, strict=False):
                if free_cells := [cell for cell in part if self._labels.is_free(text, cell)]:
                    middle = free_cells[len(free_cells) // 2]
                    center = (
                        find_isolated_point(free_cells, obstacles, CELL_ASPECT)
                        if is_inline
                        else middle
                    )
                    self._canvas.draw_centered_text(text, center, f"bold {style}")
                    self._labels.mark_text(text, center)
                    is_marked = True
            if not is_marked:
                start = format_point(curves[label].points[0])
                self._labels.notes.append(f"The unmarked curve through {start} is {label}.")

    def _is_unmarked(self, label: str) -> bool:
        """Of two curves only the first is marked, which keeps the outline of the second whole."""
        labels = list(self._curve_cells)
        return len(labels) <= 2 and label == labels[-1] and not self._plot.has_inline_labels

    def _draw_labels(self) -> None:
        for text, point in self._plot.select_layers(Annotation):
            # A dendrogram's heights are on the axis only: the row below a bar is another height.
            if self._has_frame and self._viewport.contains_point(point):
                self._labels.add_annotation(text, self._locate_cell(point), point)
        for cell, arrows in self._arrows.items():
            if text := ", ".join([arrow.label for arrow in arrows if arrow.label]):
                self._labels.add_name(
                    text, cell, 0.5, arrows[0].tip, self._measure_arrow(arrows[0])
                )
        for cell, markers in self._markers.items():
            if text := ",".join([name for _, _, name in markers if name]):
                self._labels.add_name(text, cell, 0.5, markers[0][1])

    def _render_legend(self) -> list[Text]:
        lines: list[Text] = []
        for layer in self._plot.list_legend():
            symbol, style = self._get_symbol(layer)
            if isinstance(layer, Curve):
                if self._plot.has_inline_labels:
                    continue
                symbol = f"⠒{'⠒' if self._is_unmarked(layer.label) else symbol}⠒"
            elif isinstance(layer, HorizontalLine | Band):
                symbol *= 3
            first, *rest = wrap_text(layer.label, self._width - len(symbol) - 1)
            entry = Text.assemble((symbol, style), " ", first)
            if lines and not rest and lines[-1].cell_len + 3 + entry.cell_len <= self._width:
                lines[-1] += Text("   ") + entry
            else:
                lines += [entry, *[Text(" " * (len(symbol) + 1) + line) for line in rest]]
        return lines


def _round_point(point: Point) -> Cell:
    return round(point[0]), round(point[1])


def _list_cells(segments: Iterable[tuple[Point, Point]]) -> list[Cell]:
    rounded = [(_round_point(start), _round_point(end)) for start, end in segments]
    return [_round_point(point) for pair in rounded for point in sample_segment(*pair, 1, 1)]
