"""The printed statistical tables. A key uses the printed value, as a candidate does."""

from collections.abc import Callable
from functools import cache

import gmpy2

from srmdrill.numeric.functions import PI, DomainError
from srmdrill.numeric.scalars import HALF, ONE, ZERO, Rational, Real, round_to_places

QUANTILE_PLACES = 3
MAX_DEGREES_OF_FREEDOM = 10_000


def look_up_normal_probability(z: Real) -> Rational:
    """Φ at `z` rounded to two places, to four places."""
    return round_to_places(_compute_normal_cdf(round_to_places(z, 2)), 4)


@cache
def look_up_normal_quantile(probability: Rational) -> Rational:
    if probability < HALF:
        return -look_up_normal_quantile(1 - probability)
    return _invert_cdf(_compute_normal_cdf, probability)


@cache
def look_up_t_quantile(probability: Rational, df: int) -> Rational:
    """For a lower-tail `probability` of at least 1/2."""
    _check_degrees_of_freedom(df)
    return _invert_cdf(lambda t: _compute_t_cdf(t, df), probability)


@cache
def look_up_chi_square_quantile(probability: Rational, df: int) -> Rational:
    """For a lower-tail `probability`."""
    _check_degrees_of_freedom(df)
    return _invert_cdf(lambda x: _compute_chi_square_cdf(x, df), probability)


def _check_degrees_of_freedom(df: int) -> None:
    if not 1 <= df <= MAX_DEGREES_OF_FREEDOM:
        raise DomainError(f"df is {df}, but the tables cover 1 to {MAX_DEGREES_OF_FREEDOM}")


def _invert_cdf(cdf: Callable[[Rational], Real], probability: Rational) -> Rational:
    """Bisects on the boundaries between printed values, so the rounding is correct."""
    if not 0 < probability < 1:
        raise DomainError(f"probability is {probability}, but must be between 0 and 1")
    unit = Rational(1, 10**QUANTILE_PLACES)
    low, high = 0, 2048
    while cdf((high + HALF) * unit) < probability:
        low, high = high, 2 * high
    while low < high:
        middle = (low + high) // 2
        if cdf((middle + HALF) * unit) < probability:
            low = middle + 1
        else:
            high = middle
    return low * unit


def _compute_normal_cdf(z: Real) -> Real:
    return gmpy2.erfc(-z / gmpy2.sqrt(2)) / 2


def _compute_t_cdf(t: Rational, df: int) -> Real:
    """The finite trigonometric series for an integer `df`."""
    angle = gmpy2.atan(t / gmpy2.sqrt(df))
    cosine = gmpy2.cos(angle)
    term: Real = cosine if df % 2 else ONE
    total: Real = ZERO
    for power in range(df % 2, df - 1, 2):
        total += term
        term = term * cosine * cosine * (power + 1) / (power + 2)
    series = gmpy2.sin(angle) * total
    return HALF + ((angle + series) / PI if df % 2 else series / 2)


def _compute_chi_square_cdf(x: Rational, df: int) -> Real:
    """The finite series for an integer `df`."""
    term, tail = gmpy2.exp(-x / 2), gmpy2.mpfr(0)
    if df % 2:
        term, tail = term * gmpy2.sqrt(2 * x / PI), gmpy2.erfc(gmpy2.sqrt(x / 2))
    for divisor in range(2 + df % 2, df + 1, 2):
        tail += term
        term = term * x / divisor
    return 1 - tail
