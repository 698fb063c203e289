"""The frame, ticks and axis labels of a plot in SVG."""

from itertools import pairwise

from srmdrill.document.figures import Arrow, Point, Scatter, Segment
from srmdrill.rendering.drawing.labels import shorten_text
from srmdrill.rendering.drawing.plots import PlotLayout, Viewport, describe_ticks
from srmdrill.rendering.drawing.scales import Scale, spread_positions, stagger_labels
from srmdrill.rendering.drawing.svg_canvas import (
    FONT_SIZE,
    LINE_HEIGHT,
    SvgCanvas,
    measure_text,
    wrap_to_width,
)

_FRAME_WIDTH, _WIDE_FRAME_WIDTH, _FRAME_HEIGHT = 400, 520, 215
_TICK_LENGTH = 4
_MIN_X_TICK_SPACING, _MIN_Y_TICK_SPACING = 36, 22
_MAX_TICK_LABEL_LENGTH = 24


def build_viewport(plot: PlotLayout, has_frame: bool) -> Viewport:
    """The top left corner of the frame is the origin of the canvas."""
    x_axis, y_axis = plot.x_axis, plot.y_axis
    width: float = _FRAME_WIDTH if plot.list_legend() and has_frame else _WIDE_FRAME_WIDTH
    height: float = _FRAME_HEIGHT
    if plot.has_equal_scales:
        aspect = x_axis.span / y_axis.span
        width, height = min(width, height * aspect), min(height, width / aspect)
    return Viewport(Scale(x_axis.limits, (0, width)), Scale(y_axis.limits, (height, 0)))


def draw_axes(
    canvas: SvgCanvas, plot: PlotLayout, viewport: Viewport, has_frame: bool
) -> list[str]:
    """Returns notes on the tick labels that did not fit."""
    frame = viewport.frame
    canvas.draw_box(frame, fill="none", stroke="black" if has_frame else "none", stroke_width=0.8)
    if not has_frame:
        canvas.draw_path([((0, 0), (0, frame.bottom))], stroke_width=0.8)
    notes = _draw_x_ticks(canvas, plot, viewport, has_frame) + _draw_y_ticks(canvas, plot, viewport)
    left, _, _, bottom = canvas.bounds
    canvas.draw_lines(wrap_to_width(plot.x_axis.label, _FRAME_WIDTH), (frame.right / 2, bottom))
    for index, line in enumerate(reversed(wrap_to_width(plot.y_axis.label, _FRAME_HEIGHT + 40))):
        canvas.draw_vertical_text(line, (left - (index + 0.7) * LINE_HEIGHT, frame.bottom / 2))
    return notes


def _draw_x_ticks(
    canvas: SvgCanvas, plot: PlotLayout, viewport: Viewport, has_frame: bool
) -> list[str]:
    axis, (_, _, right, bottom) = plot.x_axis, viewport.frame
    spacing = _MIN_Y_TICK_SPACING if axis.is_integral else _MIN_X_TICK_SPACING
    ticks = axis.list_ticks(axis.choose_step(axis.span * spacing / right))
    xs = [viewport.x_scale.locate_value(value) for value, _ in ticks]
    labels = [shorten_text(label, _MAX_TICK_LABEL_LENGTH) for _, label in ticks]
    halves = [measure_text(label) / 2 for label in labels]
    spans = [(x - half, x + half) for x, half in zip(xs, halves, strict=True)]
    rows = stagger_labels(spans, 3, can_stagger=bool(axis.ticks))
    marks = []
    for index, row in rows.items():
        top = bottom + _TICK_LENGTH + row * FONT_SIZE
        canvas.draw_lines([labels[index]], (xs[index], top))
        marks.append(((xs[index], bottom), (xs[index], bottom + _TICK_LENGTH)))
    canvas.draw_path(marks if has_frame else (), stroke_width=0.8)
    _draw_grid(canvas, plot, [((x, 0), (x, bottom)) for x in xs])
    is_complete = [labels[index] for index in rows] == [label for _, label in ticks]
    return [] if is_complete or not axis.ticks else [describe_ticks("horizontal", ticks)]


def _draw_y_ticks(canvas: SvgCanvas, plot: PlotLayout, viewport: Viewport) -> list[str]:
    """Labels that would overlap are moved apart, and their tick marks slant to reach them."""
    axis, bottom = plot.y_axis, viewport.frame.bottom
    ticks = axis.list_ticks(axis.choose_step(axis.span * _MIN_Y_TICK_SPACING / bottom))
    shown = ticks[:: int(len(ticks) * FONT_SIZE / (bottom + 2 * FONT_SIZE)) + 1][::-1]
    ys = [viewport.y_scale.locate_value(value) for value, _ in shown]
    labels = [shorten_text(label, _MAX_TICK_LABEL_LENGTH) for _, label in shown]
    is_crowded = any(lower - upper < FONT_SIZE for upper, lower in pairwise(ys))
    x = -_TICK_LENGTH * (3 if is_crowded else 1)
    marks = []
    for y, label_y, label in zip(ys, spread_positions(ys, FONT_SIZE, bottom), labels, strict=True):
        canvas.draw_text(label, (x - 3, label_y), "end")
        marks.append(((0, y), (x, label_y)))
    canvas.draw_path(marks, stroke_width=0.8)
    _draw_grid(canvas, plot, [((0, y), (viewport.frame.right, y)) for y in ys])
    is_complete = labels[::-1] == [label for _, label in ticks]
    return [] if is_complete or not axis.ticks else [describe_ticks("vertical", ticks)]


def _draw_grid(canvas: SvgCanvas, plot: PlotLayout, lines: list[tuple[Point, Point]]) -> None:
    """Only named points have coordinates that a reader looks up, and a biplot's do not."""
    has_names = any(any(scatter.names) for scatter in plot.select_layers(Scatter))
    if has_names and not plot.select_layers(Arrow) and not plot.select_layers(Segment):
        canvas.draw_path(lines, stroke_opacity="0.15", stroke_width=0.6)
