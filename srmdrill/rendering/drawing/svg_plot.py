"""Plots in SVG. Series differ by dash or marker, so they print in black and white."""

from collections import defaultdict
from collections.abc import Sequence
from math import atan2, cos, pi, sin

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
from srmdrill.rendering.drawing.labels import BLOCKED_COST, GUIDE_COST, LINE_COST, LabelLayout
from srmdrill.rendering.drawing.plots import (
    DENSE_POINT_COUNT,
    Series,
    find_isolated_point,
    lay_out_plot,
)
from srmdrill.rendering.drawing.scales import Box, clamp_value, sample_segment
from srmdrill.rendering.drawing.svg_axes import build_viewport, draw_axes
from srmdrill.rendering.drawing.svg_canvas import (
    LINE_HEIGHT,
    SvgCanvas,
    measure_text,
    wrap_to_width,
)

type _Style = dict[str, str | float]

# Dark enough to print as lines in grayscale.
_COLORS = "#000000", "#1450a0", "#a83214", "#146432", "#6e3296"
_DASHES = "none", "7 3", "1.5 2.5", "9 3 2 3", "14 4", "8 2.5 1.5 2.5 1.5 2.5"
_REFERENCE_DASHES = "5 4", "1.5 3", "10 3 2 3", "14 5"
_BAND_FILLS = "#e4e4e4", "#c4c4c4"
_CIRCLE = "M-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0Z"
_SQUARE = "M-4.4-4.4h8.8v8.8h-8.8Z"
_TRIANGLE = "M0-8L7 4.4H-7Z"
_DIAMOND = "M0-6.4L6.4 0L0 6.4L-6.4 0Z"
_CROSS = "M-6-6L6 6M-6 6L6-6"
# (path around the origin, is filled). The first five stay distinct when they coincide.
_MARKERS = (
    (_CIRCLE, True),
    *[(path, False) for path in (_SQUARE, _TRIANGLE, _CROSS, _DIAMOND, _CIRCLE)],
    *[(path, True) for path in (_SQUARE, _TRIANGLE, _DIAMOND)],
)
_MARKER_RADIUS = 5
_STEM_SPACING = 4
_LABEL_CELL_SIZE = 2
_LABEL_HEIGHT = 16
_LEGEND_GAP, _LEGEND_SAMPLE_WIDTH, _LEGEND_TEXT_WIDTH = 16, 30, 190


def draw_plot(canvas: SvgCanvas, plot: Plot, has_frame: bool = True) -> None:
    _SvgPlot(canvas, plot, has_frame).draw_figure()


class _SvgPlot:
    def __init__(self, canvas: SvgCanvas, plot: Plot, has_frame: bool) -> None:
        self._canvas, self._plot, self._has_frame = canvas, lay_out_plot(plot), has_frame
        self._viewport = build_viewport(self._plot, has_frame)
        self._labels = LabelLayout(
            self._viewport.frame, _LABEL_CELL_SIZE, _LABEL_HEIGHT, measure_text, canvas.draw_text
        )
        # Marking the cells under lines is slow, and only labels need it.
        self._has_labels = self._plot.has_inline_labels or self._plot.has_point_labels

    def draw_figure(self) -> None:
        canvas, plot, frame = self._canvas, self._plot, self._viewport.frame
        self._draw_reference_lines()
        notes = draw_axes(canvas, plot, self._viewport, self._has_frame)
        self._draw_data()
        self._draw_labels()
        canvas.draw_title(plot.title, frame.right / 2)
        self._draw_legend()
        for note in notes + self._labels.notes:
            left, _, right, bottom = canvas.bounds
            lines = wrap_to_width(note, max(right - left, 400))
            canvas.draw_lines(lines, (left, bottom), "start")

    def _get_line_style(self, layer: Series) -> _Style:
        index = self._plot.get_style_index(layer)
        if isinstance(layer, HorizontalLine | VerticalLine):
            dashes = _REFERENCE_DASHES[index % len(_REFERENCE_DASHES)]
            return {"stroke": "#555555", "stroke_dasharray": dashes}
        if isinstance(layer, Curve) and not layer.label:
            is_faint = any(curve.label for curve in self._plot.select_layers(Curve))
            return {"stroke": "#888888" if is_faint else "#444444", "stroke_width": 0.9}
        return {
            "stroke": _COLORS[index % len(_COLORS)],
            "stroke_dasharray": _DASHES[index % len(_DASHES)],
            "stroke_width": 3 if isinstance(layer, Stems) else 1.6 + index // len(_DASHES) % 3,
        }

    def _get_band_fill(self, band: Band) -> str:
        return _BAND_FILLS[self._plot.get_style_index(band) % len(_BAND_FILLS)]

    def _draw_path(
        self, segments: Sequence[tuple[Point, Point]], cost: float, style: _Style
    ) -> None:
        self._canvas.draw_path(segments, **style)
        if self._has_labels:
            self._labels.mark_points(_sample_path(segments, _LABEL_CELL_SIZE * 0.7), cost)

    def _draw_marker(self, scatter: Scatter, center: Point) -> None:
        index = self._plot.get_style_index(scatter)
        (path, is_filled), color = _MARKERS[index % len(_MARKERS)], _COLORS[index % len(_COLORS)]
        size = " scale(0.65)" if len(scatter.points) > DENSE_POINT_COUNT else ""
        # An open marker has no fill, so that a marker under it stays visible.
        self._canvas.add_element(
            "path",
            d=path,
            transform=f"translate({center[0]:.1f} {center[1]:.1f}){size}",
            fill=color if is_filled else "none",
            stroke=color,
            stroke_width=0.6 if is_filled else 1.4,
        )

    def _draw_reference_lines(self) -> None:
        viewport, frame = self._viewport, self._viewport.frame
        for band in self._plot.select_layers(Band):
            edges = map(viewport.y_scale.locate_value, (band.bottom, band.top))
            top, bottom = sorted(clamp_value(y, frame.top, frame.bottom) for y in edges)
            box = Box(frame.left, top, frame.right, bottom)
            self._canvas.draw_box(box, fill=self._get_band_fill(band))
        for zero_line in self._plot.list_zero_lines():
            style: _Style = {"stroke": "#888888", "stroke_width": 0.7}
            self._draw_path(viewport.clip_line(zero_line), GUIDE_COST, style)
        for line in self._plot.layers:
            if isinstance(line, HorizontalLine | VerticalLine):
                self._draw_path(viewport.clip_line(line), LINE_COST, self._get_line_style(line))

    def _draw_data(self) -> None:
        viewport = self._viewport
        for layer in self._plot.layers:
            match layer:
                case Curve(label, points):
                    style = self._get_line_style(layer)
                    if len(set(points)) == 1:
                        style |= {"stroke_linecap": "round", "stroke_width": 5}
                    self._draw_path(
                        viewport.clip_path(points), LINE_COST if label else GUIDE_COST, style
                    )
                case Stems():
                    self._draw_stems(layer)
                case Segment():
                    style = {"stroke_width": 1.3, "stroke_linecap": "square"}
                    self._draw_path(viewport.clip_path(layer), BLOCKED_COST, style)
                case Arrow():
                    self._draw_arrow(layer)
        for scatter in self._plot.select_layers(Scatter):
            for x, y in map(viewport.locate_point, filter(viewport.contains_point, scatter.points)):
                self._draw_marker(scatter, (x, y))
                if self._has_labels:
                    radius = _MARKER_RADIUS
                    self._labels.mark_box(Box(x - radius, y - radius, x + radius, y + radius))

    def _draw_stems(self, stems: Stems) -> None:
        """Each series is drawn just to the right of the one before."""
        shift = self._plot.get_style_index(stems) * _STEM_SPACING
        segments = [
            ((x + shift, start_y), (x + shift, end_y))
            for point in stems.points
            for (x, start_y), (_, end_y) in self._viewport.clip_path([(point[0], 0), point])
        ]
        self._draw_path(segments, BLOCKED_COST, self._get_line_style(stems))

    def _draw_arrow(self, arrow: Arrow) -> None:
        segments = self._viewport.clip_path([(0, 0), arrow.tip])
        self._draw_path(segments, LINE_COST, {"stroke": _COLORS[2], "stroke_width": 1.3})
        if segments and self._viewport.contains_point(arrow.tip):
            (start_x, start_y), (x, y) = segments[0]
            angle = atan2(start_y - y, start_x - x)
            barbs = [(x + 9 * cos(angle + a), y + 9 * sin(angle + a)) for a in (pi / 8, -pi / 8)]
            self._canvas.draw_path([[(x, y), *barbs, (x, y)]], fill=_COLORS[2], stroke=_COLORS[2])
            self._labels.mark_points([(x, y), *barbs], BLOCKED_COST)

    def _draw_labels(self) -> None:
        plot, viewport, labels = self._plot, self._viewport, self._labels
        for text, point in plot.select_layers(Annotation):
            if not self._has_frame:
                # A dendrogram's height goes under its bar.
                labels.add_name(text, viewport.locate_point(point), 2, None, (0, 1))
            elif viewport.contains_point(point):
                labels.add_annotation(text, viewport.locate_point(point), point)
        origin_x, origin_y = viewport.locate_point((0, 0))
        for label, tip in plot.select_layers(Arrow):
            if label and viewport.contains_point(tip):
                x, y = viewport.locate_point(tip)
                labels.add_name(label, (x, y), 3, tip, (x - origin_x, y - origin_y))
        names: dict[Point, list[str]] = defaultdict(list)
        for scatter in plot.select_layers(Scatter):
            for point, name in zip(scatter.points, scatter.names, strict=True):
                if name and viewport.contains_point(point):
                    names[point].append(name)
        for point, point_names in names.items():
            labels.add_name(
                ", ".join(point_names), viewport.locate_point(point), _MARKER_RADIUS + 2, point
            )
        if plot.has_inline_labels:
            self._draw_curve_labels()

    def _draw_curve_labels(self) -> None:
        """Labels each curve where it is farthest from the others. The legend has it too."""
        paths = [
            (curve.label, _sample_path(self._viewport.clip_path(curve.points), 12))
            for curve in self._plot.select_layers(Curve)
        ]
        for label, points in paths:
            if label and points:
                obstacles = [point for key, other in paths if key != label for point in other]
                margin = len(points) // 10
                center = find_isolated_point(points[margin : len(points) - margin], obstacles)
                self._labels.add_name(label, center, 2, None)

    def _draw_legend(self) -> None:
        canvas, frame = self._canvas, self._viewport.frame
        left, top = frame.right + _LEGEND_GAP, frame.top
        column_width = 0.0
        for layer in self._plot.list_legend():
            lines = wrap_to_width(layer.label, _LEGEND_TEXT_WIDTH)
            if top > frame.top and top + len(lines) * LINE_HEIGHT > max(frame.bottom, 220):
                left, top, column_width = left + column_width + _LEGEND_GAP, frame.top, 0
            right, y = left + _LEGEND_SAMPLE_WIDTH, top + LINE_HEIGHT / 2
            center = (left + right) / 2
            match layer:
                case Scatter():
                    self._draw_marker(layer, (center, y))
                case Band():
                    canvas.draw_box(Box(left, y - 6, right, y + 6), fill=self._get_band_fill(layer))
                case Stems() | VerticalLine():
                    sample = (center, y - 7), (center, y + 7)
                    canvas.draw_path([sample], **self._get_line_style(layer))
                case _:
                    canvas.draw_path([((left, y), (right, y))], **self._get_line_style(layer))
            canvas.draw_lines(lines, (right + 6, top), "start")
            column_width = max(column_width, right + 6 - left + max(map(measure_text, lines)))
            top += len(lines) * LINE_HEIGHT + 1


def _sample_path(segments: Sequence[tuple[Point, Point]], step: float) -> list[Point]:
    return [point for segment in segments for point in sample_segment(*segment, step, step)]
