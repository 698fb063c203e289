"""Parses a clause that holds a number or a vector. The part's type settles what the text omits."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from srmdrill.core.part import Part
from srmdrill.core.response_types import LoadingsType, NumberType, Value, VectorType, get_entries
from srmdrill.document.prose import format_plain
from srmdrill.numeric.scalars import Rational, Vector, compute_exponent, round_to_digits
from srmdrill.parsing import separators
from srmdrill.parsing.arithmetic import parse_entries
from srmdrill.parsing.entries import Numerals, assign_entries
from srmdrill.parsing.names import INTERVAL_LABELS
from srmdrill.parsing.notation import rewrite_notation
from srmdrill.parsing.result import ParseError
from srmdrill.parsing.separators import CommaRole

# Fewer than the 38 digits of a real, so that exp(ln(1.2)) is exactly 1.2.
_IRRATIONAL_DIGIT_COUNT = 33
_UNBASED_LOGARITHM = r"(?<![a-z])log(?![a-z_])"


def get_labels(part: Part) -> tuple[str, ...]:
    return part.response_type.labels if isinstance(part.response_type, VectorType) else ()


def list_values(numerals: Numerals) -> Vector:
    return tuple(
        [
            value if type(value) is Rational else round_to_digits(value, _IRRATIONAL_DIGIT_COUNT)
            for value, *_ in numerals
        ]
    )


def parse_value(clause: str, part: Part, key: Value | None) -> Numerals:
    text, labels = rewrite_notation(clause, part).rstrip(" ,;.?"), get_labels(part)
    if not labels and re.fullmatch("(?:there = )?none", text):
        text = "0"
    if match := re.fullmatch(r"(?:both|all|each) (.+)", text):
        with suppress(ParseError):
            return _parse_commas(match[1], Part(part.name, ""), None) * (len(labels) or 1)
    if isinstance(part.response_type, LoadingsType):
        text = re.sub(r"(^|= ?)± ?(?=[(\[])", r"\1", text)
    if labels == INTERVAL_LABELS:
        text = re.sub(r"(^|[=:] ?)(?:between|from) ", r"\1", text)
    if len(labels) > 1:
        text = re.sub(r"(^|[,;] )(\d+): ", r"\1entry\2 = ", text)
    return _parse_commas(separators.join_decimal_groups(text), part, key)


def _parse_commas(text: str, part: Part, key: Value | None) -> Numerals:
    """The only reading of the commas and spaces in `text` that fits `part`."""
    variants = separators.list_comma_readings(text)
    try:
        readings = _parse_comma_variants(variants, separators.join_integer_groups, part)
    except ParseError as error:
        if " " not in text or not get_labels(part):
            raise
        try:
            readings = _parse_comma_variants(variants, separators.separate_at_spaces, part)
        except ParseError:
            raise error from None
    if len(readings) > 1 and not get_labels(part) and text[0] not in "([":
        # One number is expected and there are no brackets, so `1,1` is not a repeated 1.
        readings.pop(CommaRole.SEPARATOR, None)
    values = {role: list_values(numerals) for role, numerals in readings.items()}
    if len(set(values.values())) == 1:
        return readings.popitem()[1]
    if values.keys() == {CommaRole.DECIMAL_POINT, CommaRole.THOUSANDS}:
        if key is not None and _has_scale_of_thousands(values, get_entries(key)):
            return readings[CommaRole.THOUSANDS]
        if ";" in text:
            return readings[CommaRole.DECIMAL_POINT]
    first, second, *_ = map(format_plain, dict.fromkeys(values.values()))
    raise ParseError(
        f"A comma is ambiguous: it could be {first[:60]} or {second[:60]}. Use a point for "
        "decimals, no comma for thousands, and a space after a comma between entries."
    )


def _has_scale_of_thousands(values: Mapping[CommaRole, Vector], key: Vector) -> bool:
    """Whether the key's power of ten is nearer to that reading's wherever the readings differ."""
    rows = zip(values[CommaRole.THOUSANDS], values[CommaRole.DECIMAL_POINT], key, strict=False)
    exponents = [list(map(compute_exponent, row)) for row in rows if all(row) and row[0] != row[1]]
    return bool(exponents) and all(
        abs(thousands - scale) < abs(decimal - scale) for thousands, decimal, scale in exponents
    )


def _parse_comma_variants(
    variants: Mapping[CommaRole, str], rewrite_spaces: Callable[[str], str], part: Part
) -> dict[CommaRole, Numerals]:
    readings, errors = {}, []
    for role, variant in variants.items():
        try:
            readings[role] = _parse_logarithms(rewrite_spaces(variant), part)
        except ParseError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings


def _parse_logarithms(text: str, part: Part) -> Numerals:
    """`log` is base e in statistics and base 10 on a calculator, so both must give one value."""
    if "log" not in text:
        return _parse_percent(text, part)
    with suppress(ParseError):
        # This succeeds if `log` occurs in labels only.
        return _parse_percent(text, part)
    natural, common = (
        _parse_percent(re.sub(_UNBASED_LOGARITHM, name, text), part) for name in ("ln", "log_10 ")
    )
    if list_values(natural) != list_values(common):
        raise ParseError("“log” may have base e or base 10. Write “ln” or “log10”.")
    return natural


def _parse_percent(text: str, part: Part) -> Numerals:
    if not (isinstance(part.response_type, NumberType) and part.response_type.is_percent):
        return _parse_numerals(text, part)
    try:
        (numeral,) = _parse_numerals(text, part)
    except ParseError:
        # In `100 × 1/8 = 12.5%` and in `12.5% (12.5)` the sign is only a unit.
        text = re.sub(r"% ?\((-?[\d.]+)\)$| \((-?[\d.]+) ?%\)$", r" or \1\2%", text)
        if not re.search("=| or ", text) or text.count("%") != 1 or not text.endswith("%"):
            raise
        return _parse_numerals(text[:-1], part)
    return (numeral.scale_by_power_of_ten(2 * numeral.has_percent_sign),)


def _parse_numerals(text: str, part: Part) -> Numerals:
    labels = get_labels(part)
    operators = ("to", "±") if labels == INTERVAL_LABELS else ("to",) if len(labels) == 2 else ()
    return assign_entries(parse_entries(text, operators), part)
