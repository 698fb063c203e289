"""Samples short series of small integers, and checks a sample's misconceptions."""

from itertools import accumulate
from random import Random

from srmdrill.core.kind import LEVELS
from srmdrill.core.problem import Problem
from srmdrill.numeric.scalars import Rational

NOT_HARD, NOT_EASY = LEVELS[:2], LEVELS[1:]


def sample_tenths(rng: Random, low: int, high: int) -> Rational:
    """From `low` to `high` tenths, inclusive."""
    return Rational(rng.randint(low, high), 10)


def sample_level(rng: Random) -> int:
    return rng.randint(48, 82)


def sample_deviations(rng: Random, count: int, spread: int, persistence: float = 0) -> list[int]:
    """Integers with a sum of zero, from an AR(1) process whose slope is `persistence`."""
    shocks = [rng.uniform(-spread, spread) for _ in range(count)]
    path = list(accumulate(shocks, lambda previous, shock: persistence * previous + shock))
    mean = sum(path) / count
    deviations = [round(value - mean) for value in path]
    deviations[rng.randrange(count)] -= sum(deviations)
    return deviations


def sample_series(rng: Random, count: int, spread: int = 9, slope: int = 0) -> list[int]:
    """Integers that vary around a line."""
    level, deviations = sample_level(rng), sample_deviations(rng, count, spread, 0.3)
    return [level + slope * time + deviation for time, deviation in enumerate(deviations)]


def has_clear_diagnoses(problem: Problem) -> bool:
    """Whether each misconception is distinguishable at the first asked part that it changes."""
    for misconception in problem.misconceptions:
        values = problem.compute_outcome(misconception).values
        changed_parts = [
            p for p in problem.asked_parts if values.get(p.name) != problem.key[p.name]
        ]
        if changed_parts and not problem.is_shown_by(misconception, changed_parts[0]):
            return False
    return True
