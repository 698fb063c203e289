"""When a number counts as another. The rules depend on values alone, at every scale."""

from typing import NamedTuple

from srmdrill.numeric.scalars import (
    TEN,
    Rational,
    Real,
    compare_reals,
    compute_exponent,
    has_decimal_places,
)

_FOURTH_PLACE = Rational(1, 10_000)
_SMALLEST_FOUR_PLACE_TARGET = Rational(1, 1000)
_CLEAR_DIFFERENCE = Rational(1, 200)


class Tolerance(NamedTuple):
    # The number of significant digits that must be correct. Zero requires equality.
    digit_count: int

    def _compute_unit(self, target: Real) -> Rational:
        """The place value of the last significant digit that must be correct."""
        return TEN ** (compute_exponent(target) + 1 - self.digit_count)

    def accepts(self, value: Real, target: Real) -> bool:
        if not compare_reals(value, target):
            return True
        # The sign must be right, and a zero must be exact.
        if (
            not self.digit_count
            or value * target <= 0
            or 5 * (error := abs(value - target)) > abs(target)
        ):
            return False
        unit = self._compute_unit(target)
        if 2 * error <= unit:
            return True
        first_place = unit * 10 ** (self.digit_count - 1)
        has_first_digit = abs(value) // first_place == abs(target) // first_place
        return (
            error <= _FOURTH_PLACE
            and abs(target) >= _SMALLEST_FOUR_PLACE_TARGET
            and has_first_digit
        )

    def nearly_accepts(self, value: Real, target: Real) -> bool:
        """Whether `value` is `target` with too few digits, or with the last digit off by one."""
        if not self.digit_count or value * target <= 0:
            return self.accepts(value, target)
        unit, error = self._compute_unit(target), abs(value - target)
        # One significant digit is enough only from the second decimal place on.
        coarse_units = [10 * unit, *([100 * unit] if 100 * unit < Rational(1, 10) else [])]
        return (
            error < unit
            or any(has_decimal_places(value / u, 0) and 2 * error <= u for u in coarse_units)
            or self.accepts(value, target)
        )

    def distinguishes(self, first: Real, second: Real) -> bool:
        """Whether neither could be mistaken for the other, even when rounded carelessly."""
        difference, size = abs(first - second), max(abs(first), abs(second))
        if not self.digit_count or 5 * difference >= size:
            return bool(compare_reals(first, second))
        return difference > max(2 * self._compute_unit(size), min(_CLEAR_DIFFERENCE, size / 10))


THREE_DIGITS = Tolerance(3)
EXACT = Tolerance(0)
