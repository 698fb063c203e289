"""Assigns parsed numerals to the entries of a number or a vector, by name or by position."""

from collections.abc import Sequence

from srmdrill.core.part import Part
from srmdrill.core.response_types import NumberType, VectorType
from srmdrill.document.prose import format_count, format_series
from srmdrill.parsing.arithmetic import Entry
from srmdrill.parsing.names import (
    canonicalize_symbol,
    find_entry_index,
    list_part_names,
    split_index,
)
from srmdrill.parsing.numerals import Numeral
from srmdrill.parsing.result import ParseError, mark_excerpt

type Numerals = tuple[Numeral, ...]


def assign_entries(entries: Sequence[Entry], part: Part) -> Numerals:
    response_type = part.response_type
    if isinstance(response_type, VectorType):
        return _assign_vector(entries, response_type, part)
    repeat_count = response_type.repeat_count if isinstance(response_type, NumberType) else 1
    if len(entries) not in (1, repeat_count) or len({n.value for n, _ in entries}) > 1:
        raise _build_count_error(len(entries), 1)
    return (entries[0].numeral,)


def _assign_vector(entries: Sequence[Entry], vector_type: VectorType, part: Part) -> Numerals:
    labels, zero_index = list(vector_type.labels), vector_type.optional_zero_index
    if zero_index is not None:
        labels.insert(zero_index, str(zero_index + 1))
    if len(entries) > len(labels):
        raise _build_count_error(len(entries), len(vector_type.labels))
    required = [index for index in range(len(labels)) if index != zero_index]
    positions = range(len(labels)) if len(entries) == len(labels) else required
    named_indices = _resolve_names(entries, labels, part)
    assigned: dict[int, Numeral] = {}
    for (numeral, _), indices, position in zip(entries, named_indices, positions, strict=False):
        for index in indices or [position]:
            if index in assigned:
                raise ParseError(f"Entry {labels[index]} is given twice. Name each entry once.")
            assigned[index] = numeral
    if zero_index is not None and zero_index in assigned and assigned.pop(zero_index).value:
        raise ParseError(f"Entry {zero_index + 1} is held at 0 here. Give the others.")
    if len(assigned) < len(required):
        raise _build_count_error(len(assigned), len(required))
    return tuple([assigned[index] for index in required])


def _build_count_error(actual_count: int, expected_count: int) -> ParseError:
    expected = f"{expected_count} entries, separated by commas,"
    actual = format_count(actual_count, "value")
    return ParseError(
        f"Expected {expected if expected_count > 1 else 'one number'} but found {actual}."
    )


def _resolve_names(entries: Sequence[Entry], labels: list[str], part: Part) -> list[list[int]]:
    """The indices that each entry names. Raises for a name whose position would be a guess."""
    if not any(entry.names for entry in entries):
        return [[]] * len(entries)
    part_names = list_part_names(part)
    named_indices, unknown_names = [], {}
    for entry in entries:
        names = [name for name in entry.names if canonicalize_symbol(name) not in part_names]
        named_indices.append(indices := _find_named_indices(names, labels))
        if names and not indices:
            unknown_names[names[0]] = split_index(canonicalize_symbol(names[0]))
    stems = {stem for stem, _ in unknown_names.values()}
    subscripts = [(len(subscript), subscript) for _, subscript in unknown_names.values()]
    has_unknown_subscript = labels[0][-1:].isdigit() and any(size for size, _ in subscripts)
    if len(stems) > 1 or has_unknown_subscript or subscripts != sorted(subscripts):
        name = mark_excerpt(next(iter(unknown_names)))
        raise ParseError(f"There is no {name} here. The entries are {format_series(labels)}.")
    return named_indices


def _find_named_indices(names: Sequence[str], labels: list[str]) -> list[int]:
    """In `b1 = b2 = 0` both names count. In `d1 = g22 = 1` and `b1 = z2/2 = 1` the first does."""
    indices: list[int] = []
    first_stem = None
    for name in dict.fromkeys(names):
        stem, subscript = split_index(canonicalize_symbol(name))
        is_formula = any(operator in name for operator in "+-*/")
        if indices and (is_formula or (subscript and stem != first_stem)):
            continue
        if (index := find_entry_index(name, labels)) is not None and index not in indices:
            indices.append(index)
            first_stem = stem
        elif subscript and not indices and labels[0][-1:].isdigit():
            break
    return indices
