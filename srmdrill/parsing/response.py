"""Converts typed text to an exact value of the type that a part expects."""

import re

from srmdrill.core import response_types
from srmdrill.core.part import Part
from srmdrill.core.response_types import NumberType, ResponseType, Value, VectorType
from srmdrill.numeric.scalars import Rational
from srmdrill.parsing.result import ParseError, ParseResult, mark_excerpt
lazy from srmdrill.parsing import (
    booleans,
    excerpts,
    members,
    normalization,
    numbers,
    options,
    partitions,
)

MAX_LENGTH = 5000

_INTEGER = "[1-9][0-9]{0,30}"
_DECIMALS = r"\.[0-9]{1,30}"
_PLAIN_NUMBER = re.compile(rf"-?(?:(?:0|{_INTEGER})(?:{_DECIMALS}|/{_INTEGER})?|{_DECIMALS})")
_LEAD_IN = (
    r"^i(?:'d|'ll| would| will)? (?:think|believe|say|pick|choose|select|get|got|go with) "
    r"(?:that (?!is\b))?(?:it(?:'s| is) )?"
)
_SPREADSHEET_ERROR = (
    r"(?i)#(?:n/a\b|div/0!|[a-z]{3,}[?!](?!\S)|(?:name|value|ref|num)[?!]|##)|\berr:5[0-9]{2}\b"
)


def parse_response(text: str, part: Part, key: Value | None = None) -> ParseResult:
    """Only the order of magnitude of `key` is used, to recognize a thousands separator."""
    if len(text) > MAX_LENGTH:
        return ParseResult(error=f"It is longer than the limit of {MAX_LENGTH} characters.")
    if result := _parse_plain_numbers(text.strip(), part.response_type):
        return result
    try:
        return _parse_normalized(_validate_text(normalization.normalize_text(text)), part, key)
    except ParseError as error:
        return ParseResult(error=excerpts.format_error(error, text))


def _parse_plain_numbers(text: str, response_type: ResponseType) -> ParseResult | None:
    """The fast path: decimals or fractions, as many as `response_type` has entries."""
    # Rational rejects "-.5".
    text = text.replace("-.", "-0.")
    if isinstance(response_type, NumberType):
        is_plain = _PLAIN_NUMBER.fullmatch(text)
        return ParseResult(Rational(text), ("/" not in text,)) if is_plain else None
    if not isinstance(response_type, VectorType):
        return None
    if text[:1] + text[-1:] in ("()", "[]"):
        text = text[1:-1]
    entries = text.replace(", ", ",").split(",")
    if len(entries) != len(response_type.labels) or not all(map(_PLAIN_NUMBER.fullmatch, entries)):
        return None
    return ParseResult(tuple(map(Rational, entries)), tuple(["/" not in e for e in entries]))


def _validate_text(text: str) -> str:
    if not text:
        raise ParseError("It has no answer in it.")
    if not text.isprintable():
        code_point = next(ord(character) for character in text if not character.isprintable())
        raise ParseError(f"It has the unprintable character U+{code_point:04X}.")
    if ("#" in text or "err:" in text) and (match := re.search(_SPREADSHEET_ERROR, text)):
        raise ParseError(
            f"{mark_excerpt(match[0])} is a spreadsheet error value. "
            "Format the cell as text and type the answer again."
        )
    return text


def _parse_normalized(text: str, part: Part, key: Value | None) -> ParseResult:
    text = re.sub(_LEAD_IN, "", text)
    match part.response_type:
        case response_types.BooleanType():
            return ParseResult(booleans.parse_boolean(text, part))
        case response_types.OptionType(option_texts):
            return ParseResult(options.parse_option(text, part, option_texts))
        case response_types.IndexSetType(labels, noun):
            return ParseResult(members.parse_index_set(text, part, labels, noun))
        case response_types.OrderType(labels):
            return ParseResult(members.parse_order(text, part, labels))
        case response_types.LabelType(labels, aliases):
            return ParseResult(members.parse_label(text, part, labels, aliases))
        case response_types.PartitionType(labels):
            return ParseResult(partitions.parse_partition(text, part, labels))
        case _:
            return numbers.parse_numbers(text, part, key)
