"""Plots of a series and of its autocorrelations."""

from collections.abc import Sequence
from math import ceil, floor

from srmdrill.document.figures import Axis, Curve, Layer, Plot, Point, Scatter, Stems
from srmdrill.numeric.scalars import Real
from srmdrill.topics.time_series.shared.series_form import SeriesForm

_MAX_MARKER_COUNT = 20


def list_points(values: Sequence[Real], first_time: int = 1) -> tuple[Point, ...]:
    return tuple([(time, float(value)) for time, value in enumerate(values, first_time)])


def list_integer_ticks(count: int) -> tuple[tuple[float, str], ...]:
    return tuple([(number, str(number)) for number in range(1, count + 1)])


def plot_layers(form: SeriesForm, title: str, description: str, *layers: Layer) -> Plot:
    y_label = form.setting.response.removeprefix("the ").capitalize()
    return Plot(title, description, Axis(form.period_noun.capitalize()), Axis(y_label), layers)


def plot_series(form: SeriesForm, y: Sequence[Real], *overlays: Curve | Scatter) -> Plot:
    """The observed values `y` from time 1, with any fitted values or forecasts."""
    points, label = list_points(y), "Observed" if overlays else ""
    layers: list[Layer] = [Curve(label, points)]
    if len(y) <= _MAX_MARKER_COUNT:
        layers = [Curve("", points), Scatter(label, points)]
    description = f"A time series plot of {form.format_periods(len(y))}."
    return plot_layers(form, f"{form.subject} over time", description, *layers, *overlays)


def plot_autocorrelations(title: str, autocorrelations: Sequence[Real]) -> Plot:
    """A correlogram from lag 1, with a tick at each multiple of 0.2."""
    points = list_points(autocorrelations)
    low, high = min(-1, floor(5 * min(autocorrelations))), max(1, ceil(5 * max(autocorrelations)))
    ticks = tuple([(i / 5, f"{i / 5:g}".replace("-", "−")) for i in range(low, high + 1)])
    return Plot(
        title,
        f"A correlogram, with a vertical bar for each lag from 1 to {len(points)}.",
        Axis("Lag", (0, len(points) + 1), list_integer_ticks(len(points))),
        Axis("Autocorrelation", (low / 5 - 0.1, high / 5 + 0.1), ticks),
        (Stems("", points),),
    )
