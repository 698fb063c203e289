"""Figures of a problem's own numbers. Floats appear here only to be drawn."""

from collections.abc import Callable
from math import cos, hypot, pi, sin, sqrt

from srmdrill.core.formula import typeset_expression
from srmdrill.document.figures import (
    Axis,
    Band,
    Curve,
    Figure,
    Layer,
    Plot,
    Point,
    Scatter,
    VerticalLine,
)
from srmdrill.document.prose import format_plain
from srmdrill.expression.nodes import Node
from srmdrill.numeric.functions import soft_threshold
from srmdrill.numeric.linear_algebra import (
    Definiteness,
    classify_definiteness,
    is_diagonal,
    solve_linear_system,
)
from srmdrill.numeric.scalars import ONE, Matrix, Rational, Real, Vector
from srmdrill.topics.shrinkage.shared.penalty import WEIGHT_SYMBOLS, Penalty
from srmdrill.topics.shrinkage.shared.solver import minimize_objective

_ANGLE_COUNT = 120  # A multiple of 4, so that every corner is drawn.
_PATH_POINT_COUNT = 40
_MAX_PATH_PREDICTORS = 12
_CONTOUR_SHAPES = {
    "lasso": "diamond",
    "ridge": "circle",
    "elastic-net": "rounded shape with four corners",
}


def plot_fit(gram: Matrix, z: Vector, penalty: Penalty) -> list[Figure]:
    figures: list[Figure] = []
    if (
        len(z) == 2
        and classify_definiteness(gram) is Definiteness.DEFINITE
        and penalty.total_weight
        and any(z)
    ):
        figures.append(plot_contours(gram, z, penalty))
    if is_diagonal(gram) and penalty.threshold:
        figures.append(plot_soft_threshold(z, penalty.threshold))
    return figures + plot_paths(gram, z, penalty)


def plot_contours(gram: Matrix, z: Vector, penalty: Penalty, shows_estimate: bool = True) -> Plot:
    """The RSS contour through the minimizer, and the penalty contour that it touches there."""
    beta = minimize_objective(penalty.build_hessian(gram), z, penalty.threshold)
    x, y = map(float, beta)
    center_x, center_y = map(float, solve_linear_system(gram, z))
    (a, b), (_, c) = (map(float, row) for row in gram)
    threshold, ridge_weight = float(penalty.threshold), float(penalty.ridge_weight)

    def compute_loss(u: float, v: float) -> float:
        return max(a * u * u + 2 * b * u * v + c * v * v, 1e-300)

    def trace_ellipse(share: float) -> tuple[Point, ...]:
        level = share * compute_loss(x - center_x, y - center_y)
        return _trace_contour((center_x, center_y), lambda u, v: sqrt(level / compute_loss(u, v)))

    def compute_penalty_radius(u: float, v: float) -> float:
        level = threshold * (abs(x) + abs(y)) + ridge_weight / 2 * hypot(x, y) ** 2
        slope = threshold * (abs(u) + abs(v))
        return 2 * level / (slope + sqrt(slope * slope + 2 * ridge_weight * level))

    layers: list[Layer] = [
        Curve("RSS contour", trace_ellipse(1)),
        Curve("", trace_ellipse(0.45)),
        Curve("", trace_ellipse(0.1)),
    ]
    description = "The penalty’s contour has shrunk to the origin, where an RSS ellipse meets it."
    if any(beta):
        layers.append(Curve("penalty contour", _trace_contour((0, 0), compute_penalty_radius)))
        position = "off the axes" if all(beta) else "on an axis"
        description = (
            "An RSS ellipse first touches the penalty’s contour, a "
            f"{_CONTOUR_SHAPES[penalty.penalty_type]}, {position}."
        )
    label = format_plain(t"minimizer {beta}") if shows_estimate else "point of contact"
    layers.append(Scatter(label, ((x, y),)))
    # A heavy penalty leaves a small contour, whose shape shows only in a closer view.
    extent = 2.5 * compute_penalty_radius(1, 0) if any(beta) else 0
    limits = (-extent, extent) if 0 < 2 * extent < hypot(center_x, center_y) else None
    if limits is None:
        layers.append(Scatter("least squares", ((center_x, center_y),)))
    axes = Axis("β₁", limits), Axis("β₂", limits)
    return Plot("Where the contours touch", description, *axes, tuple(layers), True)


def _trace_contour(
    center: Point, compute_radius: Callable[[float, float], float]
) -> tuple[Point, ...]:
    angles = [2 * pi * index / _ANGLE_COUNT for index in range(_ANGLE_COUNT + 1)]
    directions = [(cos(angle), sin(angle)) for angle in angles]
    return tuple(
        (center[0] + compute_radius(u, v) * u, center[1] + compute_radius(u, v) * v)
        for u, v in directions
    )


def plot_soft_threshold(z: Vector, threshold: Real) -> Plot:
    extent = max(threshold, *map(abs, z)) * Rational(5, 4)

    def compute_point(value: Real) -> Point:
        return float(value), float(soft_threshold(value, threshold))

    layers = (
        Curve("soft(z, t)", tuple(map(compute_point, (-extent, -threshold, threshold, extent)))),
        Curve("", ((-float(extent),) * 2, (float(extent),) * 2)),
        Scatter(
            "predictors", tuple(map(compute_point, z)), tuple(str(j + 1) for j in range(len(z)))
        ),
    )
    description = (
        t"The soft-threshold function is zero from {-threshold} to {threshold}, and is marked at "
        t"`z = {z}`."
    )
    title = format_plain(t"Soft thresholding at `t = {threshold}`")
    return Plot(title, format_plain(description), Axis("z"), Axis("soft(z, t)"), layers)


def plot_paths(gram: Matrix, z: Vector, penalty: Penalty) -> list[Figure]:
    """There is no figure if it would be empty, unreadable or not unique."""
    is_singular = classify_definiteness(gram) is Definiteness.SINGULAR
    if not any(z) or len(z) > _MAX_PATH_PREDICTORS or (is_singular and not penalty.ridge_weight):
        return []
    key = penalty.tuning_key
    symbol, weight = typeset_expression(WEIGHT_SYMBOLS[key]), penalty.get_weight(key)
    unit_threshold = penalty.replace_weight(key, ONE).threshold
    last = max(map(abs, z)) / unit_threshold if unit_threshold else 3 * max(weight, ONE)
    step = max(last, weight) * Rational(11, 10) / _PATH_POINT_COUNT
    # A singular G has no minimizer without the penalty.
    weights = sorted(
        {weight, last, *(step * index for index in range(is_singular, _PATH_POINT_COUNT + 1))}
    )
    penalties = [penalty.replace_weight(key, value) for value in weights]
    fits = [minimize_objective(p.build_hessian(gram), z, p.threshold) for p in penalties]
    curves = [
        Curve(
            format_plain(t"`beta[{j}]`"),
            tuple(zip(map(float, weights), map(float, path), strict=True)),
        )
        for j, path in enumerate(zip(*fits, strict=True))
    ]
    ending = (
        t"all are zero from `{symbol} = {last}`" if unit_threshold else t"they shrink toward zero"
    )
    description = format_plain(
        t"Each coefficient against {symbol}, with `{symbol} = {weight}` marked; {ending}."
    )
    layers: tuple[Layer, ...] = (
        *curves,
        VerticalLine(format_plain(t"`{symbol} = {weight}`"), float(weight)),
    )
    return [
        Plot(
            "Coefficient paths",
            description,
            Axis(format_plain(symbol)),
            Axis("coefficient"),
            layers,
        )
    ]


def plot_validation(
    symbols: list[Node], candidates: Matrix, means: Vector, chosen_index: int, limit: Real | None
) -> Plot:
    """One curve for each value of the second weight, if there is one."""
    weights = sorted({candidate[0] for candidate in candidates})
    points = [
        (float(weights.index(c[0])), float(mean)) for c, mean in zip(candidates, means, strict=True)
    ]
    layers: list[Layer] = [
        Curve(
            format_plain(t"{symbols[-1]} = {rest}") if rest else "CV error",
            tuple(sorted(p for p, c in zip(points, candidates, strict=True) if c[1:] == rest)),
        )
        for rest in sorted({candidate[1:] for candidate in candidates})
    ]
    layers.append(Scatter("chosen", (points[chosen_index],)))
    description = t"CV error against {symbols[0]}. The choice is {candidates[chosen_index]}."
    if limit is not None:
        layers.append(Scatter("least error", (points[means.index(min(means))],)))
        layers.append(Band("within one SE", float(min(means)), float(limit)))
        description += t" A band runs from the least error up to {limit}."
    ticks = tuple((float(index), format_plain(weight)) for index, weight in enumerate(weights))
    return Plot(
        "Validation curve",
        format_plain(description),
        Axis(format_plain(symbols[0]), ticks=ticks),
        Axis("CV error"),
        tuple(layers),
    )
