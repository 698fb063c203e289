"""Residuals with one unmistakable pattern, or none. Floats only propose the stored integers."""

from collections.abc import Callable
from math import exp, sin, sinh, tanh, tau
from random import Random
from statistics import fmean, linear_regression

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import VariantSpec
from srmdrill.core.sampling import sample_sign
from srmdrill.topics.regression.shared.residual_patterns import SHAPES, list_normal_scores

_BLOCK_SIZE = 6
# Increasing functions from a normal quantile to one of each shape.
_TRANSFORMS: frozendict[str, Callable[[float], float]] = frozendict(
    {
        "normal": lambda z: z,
        "right-skewed": lambda z: exp(0.7 * z) / 0.7,
        "left-skewed": lambda z: -exp(-0.7 * z) / 0.7,
        "heavy-tailed": lambda z: sinh(1.35 * z) / 2,
        "light-tailed": lambda z: 1.6 * tanh(z),
    }
)


def _sample_noise(rng: Random, count: int) -> list[float]:
    """Each block of neighbors covers the normal distribution, so chance forms no pattern."""
    scores = list(map(float, list_normal_scores(_BLOCK_SIZE)))
    blocks = [rng.sample(scores, _BLOCK_SIZE) for _ in range(count // _BLOCK_SIZE)]
    return [score + rng.uniform(-0.35, 0.35) for block in blocks for score in block]


def _round_residuals(rng: Random, values: list[float]) -> list[int]:
    scale, mean = rng.randrange(180, 420), fmean(values)
    return [round(scale * (value - mean)) for value in values]


def sample_fitted_plot(rng: Random, spec: VariantSpec) -> ParameterTable:
    count, name, sign = rng.choice((48, 54)), spec.scenario.name, sample_sign(rng)
    positions = [(index + rng.random()) / count for index in range(count)]
    pairs = list(zip(positions, values := _sample_noise(rng, count), strict=True))
    if name == "curve":
        values = [sign * 14 * (u - 0.5) ** 2 + 0.4 * noise for u, noise in pairs]
    elif name == "funnel":
        # The spread usually grows with the mean.
        is_growing = rng.random() < 0.8
        values = [(0.1 + 2 * (u if is_growing else 1 - u)) * noise for u, noise in pairs]
    # Least squares residuals are uncorrelated with the fitted values.
    slope = linear_regression(positions, values).slope
    residuals = _round_residuals(
        rng, [v - slope * u for u, v in zip(positions, values, strict=True)]
    )
    low, width = rng.randrange(1800, 3000), rng.randrange(2000, 4000)
    return {"fitted": [round(low + width * u) for u in positions], "residuals": residuals}


def sample_order_plot(rng: Random, spec: VariantSpec) -> ParameterTable:
    """A random walk of the phase gives long, irregular runs."""
    phase, values = rng.uniform(0, tau), []
    for noise in _sample_noise(rng, rng.choice((48, 54))):
        phase += rng.uniform(0.15, 0.55)
        values.append(1.5 * sin(phase) + 0.25 * noise)
    return {"residuals": _round_residuals(rng, values), "plot": "order"}


def sample_qq_plot(rng: Random, spec: VariantSpec) -> ParameterTable:
    is_shape_asked = spec.scenario.name == "Q-Q shape"
    shape = rng.choice(SHAPES if is_shape_asked else (*SHAPES[:-1], *SHAPES[:-1], "normal"))
    scores = list_normal_scores(rng.choice((40, 50, 60)))
    values = [_TRANSFORMS[shape](float(z) + rng.uniform(-0.08, 0.08)) for z in scores]
    residuals = _round_residuals(rng, rng.sample(values, len(values)))
    return {"residuals": residuals} | ({"find": "shape"} if is_shape_asked else {"plot": "qq"})
