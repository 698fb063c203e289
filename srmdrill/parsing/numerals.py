"""A typed number, with what its notation says about its precision."""

from typing import NamedTuple

from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.numeric.scalars import TEN, Rational, Real, compare_reals, compute_sign
from srmdrill.parsing.result import ParseError, mark_excerpt

MAX_EXPONENT = 300
MAX_DIGIT_COUNT = 1000


class Numeral(NamedTuple):
    value: Real
    # For one decimal numeral, the place of its last digit. None for the result of arithmetic.
    decimal_places: int | None = None
    # These two are true of a result if they are true of any operand.
    has_point: bool = False
    has_percent_sign: bool = False

    def scale_by_power_of_ten(self, exponent: int) -> Numeral:
        places = None if self.decimal_places is None else self.decimal_places - exponent
        return self._replace(value=self.value * TEN**exponent, decimal_places=places)

    def is_rounding_of(self, exact: Real) -> bool:
        """Whether this is `exact` rounded to the digits typed, or truncated after two places."""
        if self.decimal_places is None or compute_sign(self.value) != compute_sign(exact):
            return not compare_reals(self.value, exact)
        unit, remainder = TEN**-self.decimal_places, abs(exact) - abs(self.value)
        return 2 * abs(remainder) <= unit or (self.decimal_places >= 2 and 0 <= remainder < unit)

    def is_close_to(self, other: Numeral) -> bool:
        """Equal, or equal to three significant digits if either may have been rounded."""
        if self.has_point or other.has_point or self.decimal_places is not None:
            return THREE_DIGITS.accepts(self.value, other.value)
        return not compare_reals(self.value, other.value)

    def agrees_with(self, other: Numeral) -> bool:
        coarse, fine = sorted((self, other), key=Numeral.rank_precision)
        return coarse.is_rounding_of(fine.value) or coarse.is_close_to(fine)

    def rank_precision(self) -> tuple[int, int]:
        if self.decimal_places is not None:
            return 0, self.decimal_places
        return 1 if self.has_point else 2, 0


def parse_numeral(token: str) -> Numeral:
    """Reads a decimal, with or without an exponent, or a mixed number."""
    if len(token) > MAX_DIGIT_COUNT:
        raise ParseError(f"A number is longer than the limit of {MAX_DIGIT_COUNT} digits.")
    if "/" in token:
        integer, numerator, denominator = map(int, token.replace("/", " ").split())
        if not integer or not 0 < numerator < denominator:
            raise ParseError(
                f"{mark_excerpt(token)} is not a mixed number. Put an operator or a comma in it."
            )
        return Numeral(integer + Rational(numerator, denominator))
    mantissa, _, exponent_text = token.partition("e")
    if abs(exponent := int(exponent_text or 0)) > MAX_EXPONENT:
        raise ParseError(f"An exponent is past the limit of {MAX_EXPONENT}.")
    integer_digits, point, decimals = mantissa.partition(".")
    places = len(decimals) - exponent
    return Numeral(int(integer_digits + decimals) * TEN**-places, places, bool(point) or places > 0)
