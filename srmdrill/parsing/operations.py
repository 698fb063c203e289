"""The operators and functions of typed arithmetic, with limits on the size of every result."""

import operator
from collections.abc import Callable, Sequence
from functools import partial

from srmdrill.document.prose import format_count
from srmdrill.numeric import functions
from srmdrill.numeric.scalars import (
    ONE,
    TEN,
    ZERO,
    Irrational,
    Rational,
    Real,
    compare_reals,
    compute_sign,
)
from srmdrill.parsing.numerals import MAX_EXPONENT, Numeral
from srmdrill.parsing.result import ParseError

# A longer rational, such as 0.999^1000, continues as a 128-bit real.
_MAX_EXACT_BITS = 4000
_MAX_MAGNITUDE = TEN**MAX_EXPONENT
_MAX_LOGARITHM = functions.compute_logarithm(10 * _MAX_MAGNITUDE)
_RANGE_MESSAGE = f"A result’s power of ten is past the limit of {MAX_EXPONENT}."


def _count_bits(value: Real) -> int:
    if type(value) is not Rational:
        return 0
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _subtract_reals(left: Real, right: Real) -> Real:
    return left - right if compare_reals(left, right) else ZERO


def _compute_exponential(exponent: Real) -> Real:
    if abs(exponent) > _MAX_LOGARITHM:
        raise ParseError(_RANGE_MESSAGE)
    return functions.compute_exponential(exponent)


def _compute_power(base: Real, exponent: Real) -> Real:
    if not base:
        if exponent <= 0:
            raise ZeroDivisionError
        return ZERO
    if abs(exponent * functions.compute_logarithm(abs(base))) > _MAX_LOGARITHM:
        raise ParseError(_RANGE_MESSAGE)
    is_long = _count_bits(base) * abs(exponent) > _MAX_EXACT_BITS
    return functions.compute_power(Irrational(base) if is_long else base, exponent)


def _compute_root(degree: int, value: Real) -> Real:
    if value < 0 and degree % 2:
        return -_compute_root(degree, -value)
    if value < 0:
        raise functions.DomainError("a root has a negative argument")
    return _compute_power(value, ONE / degree)


def _compute_logarithm(base: int, value: Real) -> Real:
    return functions.compute_logarithm(value) / functions.compute_logarithm(Rational(base))


# Each operator and function, with its argument count.
_OPERATIONS: dict[str, tuple[int, Callable[..., Real]]] = {
    "+": (2, lambda left, right: _subtract_reals(left, -right)),
    "-": (2, _subtract_reals),
    "*": (2, operator.mul),
    "/": (2, operator.truediv),
    "^": (2, _compute_power),
    "abs": (1, abs),
    "sign": (1, lambda value: Rational(compute_sign(value))),
    "max": (2, max),
    "min": (2, min),
    "soft": (2, functions.soft_threshold),
    "exp": (1, _compute_exponential),
    "ln": (1, functions.compute_logarithm),
    "sqrt": (1, partial(_compute_root, 2)),
    **{f"log_{base}": (1, partial(_compute_logarithm, base)) for base in (2, 10)},
    **{f"root_{degree}": (1, partial(_compute_root, degree)) for degree in range(2, 10)},
}
FUNCTION_NAMES = frozenset(name for name in _OPERATIONS if name[0].isalpha())


def apply_operation(name: str, arguments: Sequence[Numeral]) -> Numeral:
    argument_count, function = _OPERATIONS[name]
    if len(arguments) != argument_count:
        expected = format_count(argument_count, "value")
        raise ParseError(f"“{name}” takes {expected}, not {len(arguments)}.")
    try:
        value = function(*[argument.value for argument in arguments]) or ZERO
    except ZeroDivisionError:
        raise ParseError("It divides by zero.") from None
    except functions.DomainError as error:
        raise ParseError(f"It is undefined: {error}.") from None
    if value and not 1 / _MAX_MAGNITUDE <= abs(value) < 10 * _MAX_MAGNITUDE:
        raise ParseError(_RANGE_MESSAGE)
    return Numeral(
        Irrational(value) if _count_bits(value) > _MAX_EXACT_BITS else value,
        arguments[0].decimal_places if name == "abs" else None,
        any(argument.has_point for argument in arguments),
        any(argument.has_percent_sign for argument in arguments),
    )
