"""Axis limits, round ticks, and the mapping from data values to canvas positions."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from math import ceil, floor, log10
from typing import NamedTuple

from srmdrill.document.figures import Axis, Point

type Limits = tuple[float, float]
type Tick = tuple[float, str]

MAX_MAGNITUDE = 1e300
_MARGIN = 0.05
_MIN_RELATIVE_SPAN = 1e-9
_MAX_POSITION = 1e9
_MAX_TICK_ROWS = 3


class Scale(NamedTuple):
    """A piecewise linear map from increasing `values` to `positions`."""

    values: tuple[float, ...]
    positions: tuple[float, ...]

    def locate_value(self, value: float) -> float:
        index = bisect(self.values, value, 1, len(self.values) - 1)
        low, high = self.values[index - 1 : index + 1]
        start, end = self.positions[index - 1 : index + 1]
        position = start + (value - low) / (high - low) * (end - start)
        return clamp_value(position, -_MAX_POSITION, _MAX_POSITION)

    def contains_value(self, value: float) -> bool:
        tolerance = (self.values[-1] - self.values[0]) * 1e-9
        return self.values[0] - tolerance <= value <= self.values[-1] + tolerance


class Box(NamedTuple):
    """A rectangle on a canvas, whose y coordinate increases downward."""

    left: float
    top: float
    right: float
    bottom: float

    def contains_point(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def clip_segment(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """The Liang–Barsky algorithm."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        first, last = 0.0, 1.0
        edges = (
            (-dx, x - self.left),
            (dx, self.right - x),
            (-dy, y - self.top),
            (dy, self.bottom - y),
        )
        for rate, distance in edges:
            if rate < 0:
                first = max(first, (distance + 1e-6) / rate)
            elif rate > 0:
                last = min(last, (distance + 1e-6) / rate)
            elif distance < -1e-6:
                return None
        if first > last:
            return None
        clipped_end = end if last == 1 else (x + last * dx, y + last * dy)
        return (x + first * dx, y + first * dy), clipped_end


def clamp_value[T: (int, float)](value: T, low: T, high: T) -> T:
    return max(low, min(value, high))


def sample_segment(start: Point, end: Point, x_step: float, y_step: float) -> list[Point]:
    """Evenly spaced points, with both ends, at most one step apart on each axis."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(1, ceil(abs(dx) / x_step), ceil(abs(dy) / y_step))
    return [(x + dx * index / steps, y + dy * index / steps) for index in range(steps + 1)]


def compute_limits(axis: Axis, values: Sequence[float]) -> Limits:
    """The result has a span that floats can divide into ticks, even if all values are equal."""
    extent = axis.limits or [*values, *(position for position, _ in axis.ticks)] or (0.0, 1.0)
    low, high = min(extent), max(extent)
    if high - low <= max(abs(low) * _MIN_RELATIVE_SPAN, 1 / MAX_MAGNITUDE):
        margin = abs(low) / 2 if abs(low) > 1 / MAX_MAGNITUDE else 1
    else:
        margin = 0 if axis.limits else (high - low) * _MARGIN
    return low - margin, high + margin


def widen_limits(limits: Limits, min_span: float) -> Limits:
    low, high = limits
    margin = max(0, min_span - (high - low)) / 2
    return low - margin, high + margin


def choose_step(min_step: float) -> Decimal:
    """The least of 1, 2 or 5 times a power of ten that is at least `min_step`."""
    steps = [Decimal(digit).scaleb(floor(log10(min_step))) for digit in (1, 2, 5, 10, 20)]
    return next(step for step in steps if float(step) >= min_step).normalize()


def list_round_ticks(limits: Limits, step: Decimal) -> list[Tick]:
    low, high = (limit / float(step) for limit in limits)
    values = [step * index for index in range(ceil(low - 1e-6), floor(high + 1e-6) + 1)]
    is_fixed = step >= Decimal("1e-5") and max(map(abs, limits)) < 1e8
    labels = [
        f"{value:f}" if is_fixed else f"{value.normalize():e}".replace("+", "") if value else "0"
        for value in values
    ]
    return [(float(v), label.replace("-", "−")) for v, label in zip(values, labels, strict=True)]


def format_values(values: Sequence[float]) -> list[str]:
    """Four significant digits, or as many as distinguish unequal values."""
    for digit_count in range(4, 13):
        labels = [f"{float(f'{value:.{digit_count}g}') + 0:.12g}" for value in values]
        if len(set(labels)) == len(set(values)):
            break
    return [label.replace("-", "−").replace("+", "") for label in labels]


def format_point(point: Point) -> str:
    return f"({', '.join(format_values(point))})"


def stagger_labels(spans: Sequence[Limits], gap: float, can_stagger: bool) -> dict[int, int]:
    """Maps an index of `spans` to its row. If the rows are too few, only every nth is kept."""
    for stride in count(1):
        row_ends = [-MAX_MAGNITUDE] * (_MAX_TICK_ROWS if can_stagger and stride == 1 else 1)
        rows = {}
        for index in range(0, len(spans), stride):
            start, end = spans[index]
            free_rows = [row for row, row_end in enumerate(row_ends) if row_end + gap <= start]
            if not free_rows:
                break
            rows[index], row_ends[free_rows[0]] = free_rows[0], end
        else:
            break
    return rows


def spread_positions(positions: Sequence[float], gap: float, end: float) -> list[float]:
    """Moves increasing `positions` until they are `gap` apart and none exceeds `end`."""
    spread = list(positions)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + gap)
    for index in reversed(range(len(spread))):
        spread[index] = min(spread[index], end)
        end = spread[index] - gap
    return spread
