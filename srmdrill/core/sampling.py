"""Functions for the samplers of problem kinds."""

from math import ceil, floor
from random import Random

from srmdrill.core.conversion import convert_number
from srmdrill.numeric.scalars import Rational, Real

TENTH = Rational(1, 10)


class SampleRejectedError(Exception):
    """The sample is unsuitable, and the generator is to take another."""


class BankExhaustedError(SampleRejectedError):
    """No sample avoids the used items of a fixed bank, so they are to be used again."""


def reject_unless(condition: object) -> None:
    if not condition:
        raise SampleRejectedError


def parse_numbers(text: str) -> tuple[Rational, ...]:
    """Reads numbers that are separated by spaces."""
    return tuple([convert_number(word, "text") for word in text.split()])


def sample_sign(rng: Random) -> int:
    return 1 if rng.getrandbits(1) else -1


def sample_between(
    rng: Random, low: Real | int, high: Real | int, step: Rational = TENTH
) -> Rational:
    """A multiple of `step` strictly between `low` and `high`."""
    first, last = floor(low / step) + 1, ceil(high / step) - 1
    reject_unless(first <= last)
    return step * rng.randint(int(first), int(last))
