"""Elementary functions. Each returns a rational wherever its argument makes that evident."""

import gmpy2

from srmdrill.numeric.scalars import (
    HALF,
    ONE,
    ZERO,
    Irrational,
    Rational,
    Real,
    compute_sign,
    round_to_integer,
)

PI = gmpy2.const_pi()
_MAX_POWER_BITS = 20_000
_MAX_ROOT_DEGREE = 100


class DomainError(ArithmeticError):
    """A function is undefined at its argument, or its result is too large."""


def compute_power(base: Real, exponent: Real) -> Real:
    if type(exponent) is not Rational and exponent == int(exponent):
        exponent = Rational(exponent)  # So that the limit on a rational power applies.
    if type(exponent) is Rational and type(base) is Rational:
        bit_count = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if bit_count * abs(exponent) > _MAX_POWER_BITS:
            raise DomainError(f"a power has more than {_MAX_POWER_BITS} bits")
        if (root := _compute_exact_root(base, exponent.denominator)) is not None:
            power = int(exponent.numerator)
            if root in (-1, 0, 1):  # These pass the limit with an exponent that gmpy2 refuses.
                power = compute_sign(power) * (2 - power % 2)
            return root**power
    if exponent == int(exponent):
        return base ** int(exponent)
    if base < 0:
        raise DomainError("a negative number has a fractional exponent")
    return gmpy2.sqrt(base) if exponent == HALF else gmpy2.exp(exponent * compute_logarithm(base))


def _compute_exact_root(value: Rational, degree: int) -> Rational | None:
    if degree == 1 or not value:
        return value
    if value < 0 or degree > _MAX_ROOT_DEGREE:
        return None
    numerator, is_numerator_exact = gmpy2.iroot(value.numerator, degree)
    denominator, is_denominator_exact = gmpy2.iroot(value.denominator, degree)
    return Rational(numerator, denominator) if is_numerator_exact and is_denominator_exact else None


def compute_square_root(value: Real) -> Real:
    return compute_power(value, HALF)


def compute_logarithm(value: Real) -> Real:
    """The natural logarithm."""
    if value <= 0:
        raise DomainError("a logarithm has an argument that is not positive")
    return ZERO if value == 1 else gmpy2.log(value)


def compute_exponential(value: Real) -> Real:
    return gmpy2.exp(value) if value else ONE


def compute_sine(angle: Real) -> Real:
    return _restore_halves(gmpy2.sin(angle))


def compute_cosine(angle: Real) -> Real:
    return _restore_halves(gmpy2.cos(angle))


def _restore_halves(value: Irrational) -> Real:
    """At a rational multiple of π, the only rational sines are 0, ±1/2 and ±1."""
    nearest = Rational(round_to_integer(2 * value), 2)
    return nearest if abs(value - nearest) < Rational(1, 10**33) else value


def soft_threshold(value: Real, threshold: Real) -> Real:
    """Moves `value` toward zero by `threshold`, stopping at zero."""
    if value > threshold:
        return value - threshold
    return value + threshold if value < -threshold else ZERO
