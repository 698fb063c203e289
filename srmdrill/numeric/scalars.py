"""The two scalar types. A value stays rational until a function makes it irrational."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

import gmpy2
from gmpy2 import mpfr, mpq

gmpy2.set_context(
    gmpy2.context(
        precision=128,
        emax=10_000,
        emin=-10_000,
        trap_invalid=True,
        trap_divzero=True,
        trap_overflow=True,
    )
)

# The element type of SymPy's QQ domain, without the cost of importing SymPy.
Rational = mpq
Irrational = mpfr
if TYPE_CHECKING:
    from gmpy2 import Real as Real
else:
    type Real = mpq | mpfr
type Vector = tuple[Real, ...]
type Matrix = tuple[Vector, ...]

ZERO = Rational(0)
ONE = Rational(1)
HALF = Rational(1, 2)
TEN = Rational(10)

MAX_DIGIT_COUNT = 50
_TIE_TOLERANCE = TEN**-30
_DIGITS = rf"[0-9]{{1,{MAX_DIGIT_COUNT}}}"
_DECIMAL = rf"[-+]?(?:{_DIGITS}\.?|(?:{_DIGITS})?\.{_DIGITS})(?:[eE][-+]?0*[0-2]?[0-9])?"
_LITERAL = re.compile(rf"\s*({_DECIMAL})\s*(?:/\s*({_DECIMAL})\s*)?")


@lru_cache(maxsize=8192)
def parse_rational(text: str) -> Rational | None:
    """Reads an integer, a decimal or a fraction exactly. Returns None for any other text."""
    match = _LITERAL.fullmatch(text.replace("−", "-").replace("_", ""))
    if not match or not (denominator := Fraction(match[2] or 1)):
        return None
    return Rational(Fraction(match[1]) / denominator)


def compute_sign(value: Real | int) -> int:
    return 1 if value > ZERO else -1 if value else 0


def compare_reals(left: Real, right: Real) -> int:
    """The sign of left − right. Irrationals with a relative difference under 1e-30 are equal."""
    is_inexact = type(left) is Irrational or type(right) is Irrational
    if is_inexact and abs(left - right) <= _TIE_TOLERANCE * abs(left):
        return 0
    return 1 if left > right else -1 if left < right else 0


def has_decimal_places(value: Real, places: int) -> bool:
    """Whether `value` is a terminating decimal of at most `places` places."""
    return type(value) is Rational and 10**places % value.denominator == 0


def compute_exponent(value: Real) -> int:
    """The power of ten of the first significant digit of a nonzero `value`."""
    size = abs(Rational(value))
    exponent = len(str(size.numerator)) - len(str(size.denominator))
    return exponent - (size < TEN**exponent)


def round_to_integer(value: Real) -> int:
    """Rounds half away from zero."""
    value = Rational(value)
    numerator, denominator = int(value.numerator), int(value.denominator)
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return -size if numerator < 0 else size


def round_to_places(value: Real, places: int) -> Rational:
    """`places` may be negative."""
    scale = TEN**places
    return round_to_integer(Rational(value) * scale) / scale


def round_to_digits(value: Real, digit_count: int) -> Rational:
    """Rounds to `digit_count` significant digits."""
    return round_to_places(value, digit_count - 1 - compute_exponent(value)) if value else ZERO
