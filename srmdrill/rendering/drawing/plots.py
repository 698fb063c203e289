"""What both plot renderers need to know about a plot before they draw it."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from math import dist
from typing import NamedTuple

from rich.cells import cell_len

from srmdrill.document.figures import (
    Annotation,
    Arrow,
    Axis,
    Band,
    Curve,
    HorizontalLine,
    Layer,
    Plot,
    Point,
    Scatter,
    Segment,
    Stems,
    VerticalLine,
)
from srmdrill.rendering.drawing.labels import clean_text
from srmdrill.rendering.drawing.scales import (
    MAX_MAGNITUDE,
    Box,
    Limits,
    Scale,
    Tick,
    choose_step,
    compute_limits,
    list_round_ticks,
    widen_limits,
)

type Series = Curve | Scatter | Stems | VerticalLine | HorizontalLine | Band

# A scatter with more points than this is read by its shape, not point by point.
DENSE_POINT_COUNT = 30
_MAX_INLINE_LABEL_WIDTH = 4


class AxisLayout(NamedTuple):
    label: str
    limits: Limits
    # The explicit ticks that are within the limits, in increasing order.
    ticks: tuple[Tick, ...]
    is_integral: bool
    has_fixed_limits: bool

    @property
    def span(self) -> float:
        return self.limits[1] - self.limits[0]

    def choose_step(self, min_step: float) -> Decimal:
        return choose_step(max(min_step, 1) if self.is_integral else min_step)

    def list_ticks(self, step: Decimal) -> Sequence[Tick]:
        return self.ticks or list_round_ticks(self.limits, step)


class PlotLayout(NamedTuple):
    """A plot with printable text, finite numbers and no empty layers."""

    title: str
    x_axis: AxisLayout
    y_axis: AxisLayout
    layers: tuple[Layer, ...]
    has_equal_scales: bool

    def select_layers[T](self, layer_type: type[T]) -> list[T]:
        return [layer for layer in self.layers if isinstance(layer, layer_type)]

    def list_legend(self) -> list[Series]:
        """Layers of one type with the same label share an entry."""
        entries = {
            (type(layer), layer.label): layer
            for layer in self.layers
            if not isinstance(layer, Arrow | Segment | Annotation) and layer.label
        }
        return list(entries.values())

    def get_style_index(self, layer: Series) -> int:
        """The index of the layer's dash or marker. Guides do not use up an index."""
        labels = [other.label for other in self.select_layers(type(layer))]
        if isinstance(layer, Curve):
            labels = [*filter(None, labels), ""]
        return list(dict.fromkeys(labels)).index(layer.label)

    @property
    def has_inline_labels(self) -> bool:
        """Whether there are several labeled curves, and each label fits on its curve."""
        labels = {curve.label for curve in self.select_layers(Curve)} - {""}
        return len(labels) > 1 and max(map(cell_len, labels)) <= _MAX_INLINE_LABEL_WIDTH

    @property
    def has_point_labels(self) -> bool:
        return any(
            isinstance(layer, Arrow | Annotation)
            or (isinstance(layer, Scatter) and any(layer.names))
            for layer in self.layers
        )

    def list_zero_lines(self) -> list[HorizontalLine | VerticalLine]:
        """An axis through zero is drawn where the data have both signs or start from it."""
        points = [point for layer in self.layers for point in _list_coordinates(layer)]
        lines: list[HorizontalLine | VerticalLine] = []
        is_geometric = self.has_equal_scales or bool(self.select_layers(Arrow))
        if any(y is not None and y < 0 for _, y in points) or self.select_layers(Stems):
            lines.append(HorizontalLine("", 0))
        if any(x is not None and x < 0 for x, _ in points) and is_geometric:
            lines.append(VerticalLine("", 0))
        return (
            []
            if self.select_layers(Segment)
            else [line for line in lines if not self._has_line(line)]
        )

    def _has_line(self, line: HorizontalLine | VerticalLine) -> bool:
        return any(other[1] == line[1] for other in self.select_layers(type(line)))


class Viewport(NamedTuple):
    x_scale: Scale
    y_scale: Scale

    @property
    def frame(self) -> Box:
        xs, ys = self.x_scale.positions, self.y_scale.positions
        return Box(xs[0], ys[-1], xs[-1], ys[0])

    def locate_point(self, point: Point) -> Point:
        return self.x_scale.locate_value(point[0]), self.y_scale.locate_value(point[1])

    def contains_point(self, point: Point) -> bool:
        return self.x_scale.contains_value(point[0]) and self.y_scale.contains_value(point[1])

    def clip_path(self, points: Sequence[Point]) -> list[tuple[Point, Point]]:
        """The visible segments between `points`, in canvas coordinates."""
        frame, positions = self.frame, list(map(self.locate_point, points))
        pairs = pairwise(positions * 2 if len(positions) == 1 else positions)
        return [segment for pair in pairs if (segment := frame.clip_segment(*pair))]

    def clip_line(self, line: HorizontalLine | VerticalLine) -> list[tuple[Point, Point]]:
        if isinstance(line, HorizontalLine):
            return self.clip_path([(self.x_scale.values[end], line.y) for end in (0, -1)])
        return self.clip_path([(line.x, self.y_scale.values[end]) for end in (0, -1)])


def lay_out_plot(plot: Plot) -> PlotLayout:
    layers = tuple(layer for layer in map(_clean_layer, plot.layers) if layer is not None)
    points = [point for layer in layers for point in _list_coordinates(layer)]
    x_axis = _lay_out_axis(plot.x_axis, [x for x, _ in points if x is not None])
    y_axis = _lay_out_axis(plot.y_axis, [y for _, y in points if y is not None])
    if any(isinstance(layer, Arrow) for layer in layers) and not x_axis.has_fixed_limits:
        # The label of an arrow is beyond its tip.
        x_axis = x_axis._replace(limits=widen_limits(x_axis.limits, x_axis.span * 1.4))
    if plot.has_equal_scales:
        # Neither side of the frame may collapse.
        x_axis = x_axis._replace(limits=widen_limits(x_axis.limits, y_axis.span * 0.8))
        y_axis = y_axis._replace(limits=widen_limits(y_axis.limits, x_axis.span * 0.3))
    return PlotLayout(clean_text(plot.title), x_axis, y_axis, layers, plot.has_equal_scales)


def describe_ticks(axis_name: str, ticks: Iterable[Tick]) -> str:
    """The note for explicit ticks that could not all be labeled in full."""
    return f"The {axis_name} axis reads, in order: {'; '.join([label for _, label in ticks])}."


def find_isolated_point(
    candidates: Sequence[Point], obstacles: Sequence[Point], y_weight: float = 1
) -> Point:
    """The candidate farthest from any obstacle. Long sequences are subsampled."""
    others = [(x, y * y_weight) for x, y in obstacles[:: len(obstacles) // 150 + 1]]
    return max(
        candidates[:: len(candidates) // 24 + 1],
        key=lambda p: min([dist((p[0], p[1] * y_weight), other) for other in others], default=0),
    )


def is_drawable(*values: float) -> bool:
    """False for NaN, and for a value so large that a difference could overflow."""
    return all(abs(value) <= MAX_MAGNITUDE for value in values)


def _lay_out_axis(axis: Axis, values: Sequence[float]) -> AxisLayout:
    ticks = sorted({v: clean_text(label) for v, label in axis.ticks if is_drawable(v)}.items())
    fixed_limits = axis.limits if axis.limits and is_drawable(*axis.limits) else None
    low, high = compute_limits(Axis("", fixed_limits, tuple(ticks)), values)
    visible_ticks = tuple(tick for tick in ticks if low <= tick[0] <= high)
    is_integral = high - low > 2 and all(value == int(value) for value in values)
    return AxisLayout(
        clean_text(axis.label), (low, high), visible_ticks, is_integral, bool(fixed_limits)
    )


def _clean_layer(layer: Layer) -> Layer | None:
    match layer:
        case Scatter(label, points, names):
            padded_names = [*map(clean_text, names), *[""] * len(points)]
            kept = [
                pair for pair in zip(points, padded_names, strict=False) if is_drawable(*pair[0])
            ]
            return Scatter(clean_text(label), *zip(*kept, strict=True)) if kept else None
        case Curve(label, points) | Stems(label, points):
            points = tuple(point for point in points if is_drawable(*point))
            return type(layer)(clean_text(label), points) if points else None
    if not is_drawable(*[v for point in _list_coordinates(layer) for v in point if v is not None]):
        return None
    if isinstance(layer, Annotation):
        text = clean_text(layer.text)
        return Annotation(text, layer.point) if text else None
    return layer if isinstance(layer, Segment) else layer._replace(label=clean_text(layer.label))


def _list_coordinates(layer: Layer) -> Sequence[tuple[float | None, float | None]]:
    """The coordinates that default limits must include."""
    match layer:
        case Curve(_, points) | Scatter(_, points):
            return points
        case Stems(_, points):
            return [*points, (None, 0)]
        case Arrow(_, tip):
            return [(0, 0), tip]
        case Segment(start, end):
            return [start, end]
        case Annotation(_, point):
            return [point]
        case VerticalLine(_, x):
            return [(x, None)]
        case HorizontalLine(_, y):
            return [(None, y)]
        case Band(_, bottom, top):
            return [(None, bottom), (None, top)]
