"""Numbers as ASCII text, with an ellipsis on a truncated one."""

from functools import lru_cache
from math import floor

from srmdrill.numeric.scalars import (
    TEN,
    Rational,
    Real,
    compute_exponent,
    has_decimal_places,
    round_to_integer,
    round_to_places,
)

_MAX_EXACT_DIGITS = 8
_TRUNCATED_DIGITS = 6
_MAX_DENOMINATOR = 1000
_MAX_NUMERATOR = 100_000


@lru_cache(maxsize=8192, typed=True)
def is_short_decimal(value: Real) -> bool:
    return has_decimal_places(value, 4) or (
        bool(value)
        and has_decimal_places(value, max(0, _MAX_EXACT_DIGITS - 1 - compute_exponent(value)))
    )


def is_short_fraction(value: Real) -> bool:
    return (
        type(value) is Rational
        and value.denominator <= _MAX_DENOMINATOR
        and abs(value.numerator) < _MAX_NUMERATOR
    )


def format_fixed(value: Real, places: int) -> str:
    """Rounds to exactly `places` decimal places."""
    scaled = round_to_integer(Rational(value) * 10**places)
    digits = str(abs(scaled)).zfill(places + 1)
    sign = "-" if scaled < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else f"{sign}{digits}"


def count_rounded_places(value: Real) -> int:
    """Four places; more if `value` needs them for three significant digits; two from 1,000 up."""
    exponent = compute_exponent(value) if value else 0
    return 2 if exponent >= 3 else max(4, 2 - exponent)


@lru_cache(maxsize=8192, typed=True)
def format_rounded(value: Real) -> str:
    return format_fixed(value, count_rounded_places(value))


@lru_cache(maxsize=8192, typed=True)
def format_number(value: Real) -> str:
    """A short decimal, or else a short fraction, or else a truncated decimal."""
    if value == int(value):
        return str(int(value))
    if is_short_decimal(value):
        # A terminating decimal has no more places than its denominator has bits.
        return format_fixed(value, Rational(value).denominator.bit_length()).rstrip("0")
    if is_short_fraction(value):
        return str(value)
    places = max(2, _TRUNCATED_DIGITS - 1 - compute_exponent(value))
    # Rounding first keeps a 128-bit 1.19999… from being truncated below 1.2.
    truncated = floor(round_to_places(abs(value), places + 20) * TEN**places) / TEN**places
    return f"{'-' * (value < 0)}{format_fixed(truncated, places)}…"


def encode_number(value: Real) -> str:
    """For JSON: a rational exactly, and an irrational to 15 significant digits."""
    if type(value) is Rational:
        return str(value)
    return format_fixed(value, max(1, 14 - compute_exponent(value))) if value else "0"
