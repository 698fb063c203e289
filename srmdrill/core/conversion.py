"""Converts the raw values of a problem file or a command line to a parameter's declared type."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAliasType, get_args, get_origin
lazy from difflib import get_close_matches

from srmdrill.document.prose import format_count, format_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import MAX_DIGIT_COUNT, Rational, Real, parse_rational

type ParameterValue = Real | int | str | Sequence[ParameterValue] | Mapping[str, ParameterValue]
type ParameterTable = dict[str, ParameterValue]
type Converter = Callable[[object], ParameterValue]

DEFAULT_MAX_LENGTH = 50
_INTEGER_LIMIT = 10**MAX_DIGIT_COUNT
_MAX_QUOTED_LENGTH = 40
_MAX_LISTED_WORD_COUNT = 15


class Constraints(NamedTuple):
    """The bounds apply to every number in a value, and the lengths to its outermost list."""

    gt: Rational | int | None = None
    ge: Rational | int | None = None
    lt: Rational | int | None = None
    le: Rational | int | None = None
    min_length: int = 1
    max_length: int = DEFAULT_MAX_LENGTH

    def is_satisfied(self, number: Rational) -> bool:
        gt, ge, lt, le, _, _ = self
        return (
            (gt is None or number > gt)
            and (ge is None or number >= ge)
            and (lt is None or number < lt)
            and (le is None or number <= le)
        )

    def describe_bounds(self) -> str:
        if self.ge is not None and self.le is not None:
            return f"between {self.ge} and {self.le}"
        phrases = ("greater than {}", "{} or more", "less than {}", "{} or less")
        bounds = zip(phrases, self, strict=False)
        return " and ".join([phrase.format(bound) for phrase, bound in bounds if bound is not None])


def quote_value(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 4 * MAX_DIGIT_COUNT:
        return f"an integer of {value.bit_length()} bits"
    try:
        text = str(value).lower() if isinstance(value, bool) else str(value)
    except ValueError:  # A list holds an integer that is too long to print.
        return "a list"
    ellipsis = "…" * (len(text) > _MAX_QUOTED_LENGTH)
    return f"{text[:_MAX_QUOTED_LENGTH]}{ellipsis}" if text.strip() else "empty"


def convert_number(value: object, key: str) -> Rational:
    if type(value) is Rational:
        return value
    if type(value) is int and abs(value) < _INTEGER_LIMIT:
        return Rational(value)
    if type(value) is str and (number := parse_rational(value)) is not None:
        return number
    raise InputError(
        f"{key} has {quote_value(value)} where a number is needed. "
        f'Write one such as 2, 0.4 or "1/3", of at most {MAX_DIGIT_COUNT} digits.'
    )


def describe_type(annotation: object) -> str:
    """The name of a parameter's type, for users."""
    annotation = _resolve_alias(annotation)
    if get_origin(annotation) is Literal:
        return format_series(get_args(annotation), "or")
    if get_origin(annotation) is tuple:
        entry = describe_type(get_args(annotation)[0])
        return (
            "matrix" if entry.startswith("list") else f"list of {entry}{'s' * (' ' not in entry)}"
        )
    names: dict[object, str] = {Rational: "number", int: "integer", bool: "boolean", str: "string"}
    return names.get(annotation, "table")


def _resolve_alias(annotation: object) -> object:
    if annotation is Real:
        return Rational
    return (
        _resolve_alias(annotation.__value__)
        if isinstance(annotation, TypeAliasType)
        else annotation
    )


def build_converter(annotation: object, key: str, constraints: Constraints) -> Converter:
    annotation = _resolve_alias(annotation)
    if get_origin(annotation) is tuple:
        entry_constraints = constraints._replace(
            min_length=1, max_length=max(constraints.max_length, DEFAULT_MAX_LENGTH)
        )
        convert_entry = build_converter(get_args(annotation)[0], key, entry_constraints)
        return lambda value: _convert_list(value, key, constraints, convert_entry)
    if get_origin(annotation) is Literal:
        words = get_args(annotation)
        return lambda value: convert_word(value, key, words)
    if annotation is Rational and not constraints.describe_bounds():
        return lambda value: convert_number(value, key)
    if annotation is Rational or annotation is int:
        return lambda value: _convert_bounded(value, key, constraints, annotation is int)
    expected_type = annotation if annotation is bool or annotation is str else dict
    return lambda value: _check_type(value, key, expected_type)


def convert_word(value: object, key: str, words: Collection[str]) -> str:
    if not isinstance(value, str) or (word := value.lower()) not in words:
        is_empty = isinstance(value, str) and not value.strip()
        is_long = len(words) > _MAX_LISTED_WORD_COUNT
        similar = (
            get_close_matches(quote_value(value).lower(), words) if is_long and not is_empty else []
        )
        advice = (
            f"Did you mean {format_series(similar, 'or')}?"
            if similar
            else f"Use {format_series(words, 'or')}."
        )
        state = "empty" if is_empty else f"“{quote_value(value)}”"
        raise InputError(f"{key} is {state}. {advice}")
    return word


def _convert_bounded(
    value: object, key: str, constraints: Constraints, is_integer: bool
) -> Rational | int:
    number = convert_number(value, key)
    if is_integer and number.denominator != 1:
        raise InputError(f"{key} has {format_number(number)}, but must be a whole number.")
    if not constraints.is_satisfied(number):
        bounds = constraints.describe_bounds()
        raise InputError(f"{key} has {quote_value(format_number(number))}, but must be {bounds}.")
    return int(number) if is_integer else number


def _check_type(value: object, key: str, expected_type: type) -> ParameterValue:
    if (
        type(value) is expected_type
        and isinstance(value, bool | str | dict)
        and quote_value(value) != "empty"
    ):
        return value
    corrections = {bool: "Use true or false, without quotes.", str: "Give some text in quotes."}
    state = "is empty" if quote_value(value) == "empty" else f"has {quote_value(value)}"
    raise InputError(f"{key} {state}. {corrections.get(expected_type, 'Give a table.')}")


def _convert_list(
    value: object, key: str, constraints: Constraints, convert_entry: Converter
) -> ParameterValue:
    """A single value is a list of one, so a flat list is a matrix of one column."""
    values = value if isinstance(value, list | tuple) else (value,)
    if len(values) > constraints.max_length:
        raise InputError(
            f"{key} has {len(values)} entries, past the limit of {constraints.max_length}."
        )
    if len(values) < constraints.min_length:
        count = format_count(len(values), "entry", "entries")
        raise InputError(f"{key} has {count}, but needs at least {constraints.min_length}.")
    entries = tuple(map(convert_entry, values))
    if entries and type(entries[0]) is tuple:
        lengths = [len(row) for row in entries if type(row) is tuple]
        for number, length in enumerate(lengths, 1):
            if length != lengths[0]:
                raise InputError(
                    f"sizes disagree: row {number} of {key} has {format_count(length, 'value')}, "
                    f"but row 1 has {lengths[0]}."
                )
    return entries
