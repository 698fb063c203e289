"""The sums behind a sample autocorrelation, which the AR(1) estimates also use."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Equations
from srmdrill.document.figures import Figure
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import ZERO, Real, Vector
from srmdrill.topics.time_series.shared.figures import plot_autocorrelations, plot_series
from srmdrill.topics.time_series.shared.series_form import SeriesForm
from srmdrill.topics.time_series.shared.tables import build_iteration_table

SHORT_DENOMINATOR = define_misconception(
    "autocorrelation-short-denominator",
    "A shortened denominator",
    "summed only as many squared deviations as there are lagged pairs",
    "The denominator of an autocorrelation has a squared deviation for every observation.",
)

MEAN = Formula(
    "y_bar = sum(y[t], t)/n",
    title="Mean",
    reason="A stationary series has one mean, so all of the observations estimate it.",
)
DEVIATION = Formula("d[t] = y[t] - y_bar")
CROSS_PRODUCTS = Formula(
    "C_k = sum(d[t]*d[t - k], t in times)",
    title="Lagged products",
    caption="Lagged products",
    general_source="C_k = sum((y[t] - y_bar)*(y[t - k] - y_bar))",
    reason=(
        t"Each deviation `d[t] = y[t] - y_bar` is paired with the one a lag earlier. A positive "
        t"product means that both are on the same side of the mean."
    ),
)
SUM_OF_SQUARES = Formula(
    "S = sum(d[t]^2, t)",
    title="Sum of squares",
    general_source="S = sum((y[t] - y_bar)^2)",
    reason="The variance is the same at every time, so every deviation counts, paired or not.",
    misconceptions={SHORT_DENOMINATOR: "sum(d[t]^2, t in times) if k > 0"},
)
MEAN_PART = Part("mean", "Calculate the sample mean.", t"`y_bar`")


class LaggedSums(NamedTuple):
    """Of the pairs (earlier, later), with each member centered at its own mean."""

    earlier_mean: Real
    later_mean: Real
    earlier_squares: Real
    later_squares: Real
    products: Real


def compute_lagged_sums(y: Vector, lag: int) -> LaggedSums:
    count = len(y) - lag
    earlier_mean, later_mean = sum(y[:count], ZERO) / count, sum(y[lag:], ZERO) / count
    pairs = [(a - earlier_mean, b - later_mean) for a, b in zip(y, y[lag:], strict=False)]
    return LaggedSums(
        earlier_mean,
        later_mean,
        sum([a * a for a, _ in pairs], ZERO),
        sum([b * b for _, b in pairs], ZERO),
        sum([a * b for a, b in pairs], ZERO),
    )


def compute_autocorrelations(y: Sequence[Real] | Sequence[int], lag_count: int) -> Vector:
    """At lags 1 to `lag_count`, for samplers and figures. The mean is scaled out by `len(y)`."""
    total = sum(y)
    deviations = [len(y) * value - total for value in y]
    squares, *products = [
        ZERO + sum(map(mul, deviations[lag:], deviations, strict=False))
        for lag in range(lag_count + 1)
    ]
    return tuple([product / (squares or 1) for product in products])


def require_variation(y: Vector) -> None:
    if len(set(y)) == 1:
        raise InputError("y is constant, so its autocorrelation is undefined. Give varying values.")


def write_sums(sum_of_squares: Real, cross_products: Real, lag: int) -> Equations:
    products = t"`C[{lag - 1}] = sum((y[t] - y_bar)*(y[t - {lag}] - y_bar)) = {cross_products}`"
    return Equations(
        [
            t"`S = sum((y[t] - y_bar)^2) = {sum_of_squares}`, over all observations",
            t"{products}, over all pairs at lag {lag}",
        ]
    )


def tabulate_deviations(trace: Trace) -> None:
    """Uses the variables `y`, `y_bar` and the lag `k`. Sets `d`, and the indices `times`."""
    y, lag = trace.get_vector("y"), int(trace.get_number("k"))
    with trace.hide_steps():
        deviations = trace.apply_elementwise(DEVIATION, len(y), times=tuple(range(lag, len(y))))
    if trace.is_recording:
        products = [a * b for a, b in zip(deviations, deviations[lag:], strict=False)]
        trace.explain("Centering each value at the mean gives the deviations:")
        table = build_iteration_table(
            (t"`t`", range(1, len(y) + 1)),
            (t"`y[t]`", y),
            (t"`d[t] = y[t] - y_bar`", deviations),
            (t"`d[t]*d[t - {lag}]`", [*[""] * lag, *products]),
            (t"`d[t]^2`", [deviation**2 for deviation in deviations]),
        )
        trace.add_block(table)


def plot_with_correlogram(form: SeriesForm, y: Vector, lag_count: int) -> list[Figure]:
    autocorrelations = compute_autocorrelations(y, min(lag_count, len(y) - 1))
    return [
        plot_series(form, y),
        plot_autocorrelations("Sample autocorrelations", autocorrelations),
    ]
