"""Any problem, posed with the five options (A) to (E)."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise
from typing import cast, override

from srmdrill.core.conversion import (
    Constraints,
    ParameterTable,
    ParameterValue,
    build_converter,
    convert_word,
)
from srmdrill.core.misconception import Misconception
from srmdrill.core.part import CHOICE_PART_NAME, Part, Role
from srmdrill.core.problem import Outcome, Overrides, Problem
from srmdrill.core.response_types import (
    OPTION_LETTERS,
    IndexSetType,
    LabelType,
    NumberType,
    OptionType,
    OrderType,
    PartitionType,
    Value,
    VectorType,
    get_entries,
)
from srmdrill.core.trace import Rounding
from srmdrill.document.prose import Prose, compose_prose, format_plain
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_row
from srmdrill.expression.nodes import Number
from srmdrill.numeric.formatting import count_rounded_places, format_fixed
from srmdrill.numeric.scalars import Matrix, Vector, has_decimal_places

OPTION_COUNT = len(OPTION_LETTERS)
# `choices` lists five values of the part `asks`; `ranges` gives four cut points instead.
OPTION_KEYS = ("asks", "choices", "ranges")
# As the value of `choices`: the form's four conventional options, and one for any other answer.
CONVENTIONAL_CHOICES = "exam"
_NOT_GIVEN_LABEL = "None of (A), (B), (C) or (D) is the answer."


class MultipleChoiceProblem(Problem):
    def __init__(self, source: Problem, table: Mapping[str, object]) -> None:
        """`table` has the OPTION_KEYS."""
        vars(self).update(vars(source))
        self.source = source
        name = convert_word(table.get("asks", source.final_part.name), "asks", list(source.parts))
        self.source_part = part = source.parts[name]
        self._option_table: ParameterTable = {"asks": name} if "asks" in table else {}
        self.cut_points: Vector = ()
        self.options: list[Value] = []
        if "ranges" in table and "choices" not in table:
            self.cut_points = self._option_table["ranges"] = _read_cut_points(part, table["ranges"])
            labels = _label_ranges(self.cut_points)
        elif table.get("choices") == CONVENTIONAL_CHOICES and "ranges" not in table:
            self._option_table["choices"] = CONVENTIONAL_CHOICES
            self.options = source.form.list_conventional_options()
            if not self.options:
                raise InputError("this kind has no conventional options. Give five choices.")
            labels = [*label_options(part, self.options), compose_prose(_NOT_GIVEN_LABEL)]
        elif "choices" in table and "ranges" not in table:
            self.options = _read_options(part, table["choices"])
            self._option_table["choices"] = [store_option(part, option) for option in self.options]
            labels = label_options(part, self.options)
        else:
            raise InputError("a problem with options takes either choices or ranges. Give one.")
        key_indices = self._match_options(source.key[name])
        # No misconception maps to the last conventional option, because several would.
        if not key_indices and 0 < len(self.options) < OPTION_COUNT:
            key_indices = [OPTION_COUNT - 1]
        if len(key_indices) > 1 or len(set(map(format_plain, labels))) < OPTION_COUNT:
            raise InputError("two of the choices could be taken for each other. Move them apart.")
        if not key_indices:
            raise InputError("none of the choices is the answer. Put it among them.")
        self.key = {CHOICE_PART_NAME: key_indices[0]}
        response_type = OptionType(tuple(labels))
        self._set_parts([Part(CHOICE_PART_NAME, part.prompt, "", response_type, Role.FINAL)])

    @property
    @override
    def table(self) -> ParameterTable:
        return self.source.table | self._option_table

    def _match_options(self, value: Value) -> list[int]:
        if self.cut_points:
            return [bisect_right(self.cut_points, get_entries(value)[0])]
        return [
            i for i, option in enumerate(self.options) if self.source_part.accepts(option, value)
        ]

    def _match_rounded_options(self, value: Value) -> list[int]:
        """A misconception's result may be listed with fewer digits than the key needs."""
        if not self.source_part.response_type.is_numeric:
            return []
        places = _count_label_places(self.options)
        return [
            i
            for i, option in enumerate(self.options)
            if is_rounded_from(get_entries(option), get_entries(value), places)
        ]

    def _convert_values(self, values: dict[str, Value]) -> dict[str, Value]:
        if (value := values.get(self.source_part.name)) is None:
            return {}
        matches = self._match_options(value) or self._match_rounded_options(value)
        return {CHOICE_PART_NAME: matches[0]} if matches else {}

    @override
    def compute_outcome(
        self,
        misconception: Misconception | None = None,
        overrides: Overrides = (),
        rounding: Rounding | None = None,
    ) -> Outcome:
        values, divergence = self.source.compute_outcome(misconception)
        return Outcome(self._convert_values(values), divergence)

    @override
    def clear_outcomes(self) -> None:
        self.source.clear_outcomes()


def is_single_number(part: Part) -> bool:
    response_type = part.response_type
    is_single_entry = isinstance(response_type, VectorType) and len(response_type.labels) == 1
    return is_single_entry or isinstance(response_type, NumberType)


def store_option(part: Part, option: Value) -> ParameterValue:
    """An option as a problem file holds it."""
    if part.response_type.is_numeric:
        return cast("ParameterValue", option)
    encoded = part.response_type.encode_value(option)
    return list(map(int, encoded)) if isinstance(encoded, list) else encoded


def label_options(part: Part, options: list[Value]) -> list[Prose]:
    if isinstance(part.response_type, OptionType):
        return [part.response_type.options[cast("int", option)] for option in options]
    if not part.response_type.is_numeric:
        texts = [format_plain(part.response_type.format_answer(option)) for option in options]
        return [compose_prose("None" if text == "none" else text) for text in texts]
    # All have the same number of places, so that an option's appearance says nothing about it.
    places = _count_label_places(options)
    return [
        Prose(
            (
                build_row(
                    [Number(e, format_fixed(e, places) if e else "0") for e in get_entries(option)]
                ),
            )
        )
        for option in options
    ]


def _count_label_places(options: list[Value]) -> int:
    entries = [entry for option in options for entry in get_entries(option)]
    limit = max(map(count_rounded_places, entries))
    return next((p for p in range(limit) if all(has_decimal_places(e, p) for e in entries)), limit)


def is_rounded_from(option: Vector, value: Vector, places: int) -> bool:
    """Whether each entry of `value` rounds to that of `option`, and changes by at most 5%."""
    return all(
        (error := abs(rounded - exact)) * 2 * 10**places <= 1 and 20 * error <= abs(exact)
        for rounded, exact in zip(option, value, strict=True)
    )


def _read_cut_points(part: Part, value: object) -> Vector:
    cut_points = cast("Vector", build_converter(Vector, "ranges", Constraints())(value))
    if len(cut_points) != OPTION_COUNT - 1:
        raise InputError(f"ranges has {len(cut_points)} cut points, but needs {OPTION_COUNT - 1}.")
    if not is_single_number(part) or any(low >= high for low, high in pairwise(cut_points)):
        raise InputError("ranges must rise, and the part that they ask for must be one number.")
    return cut_points


def _read_options(part: Part, value: object) -> list[Value]:
    stored = value if isinstance(value, list | tuple) else [value]
    if len(stored) != OPTION_COUNT:
        raise InputError(f"choices has {len(stored)} options, but needs {OPTION_COUNT}.")
    match part.response_type:
        case NumberType():
            return list(cast("Vector", build_converter(Vector, "choices", Constraints())(stored)))
        case VectorType(labels):
            rows = cast("Matrix", build_converter(Matrix, "choices", Constraints())(stored))
            if len(rows[0]) != len(labels):
                raise InputError(f"sizes disagree: each of the choices needs {len(labels)} values.")
            return list(rows)
    return [_read_discrete_option(part, option) for option in stored]


def _read_discrete_option(part: Part, option: object) -> Value:
    response_type = part.response_type
    is_list = isinstance(option, list | tuple) and all(type(n) is int and n > 0 for n in option)
    indices = tuple([number - 1 for number in cast("list[int]", option)]) if is_list else ()
    match response_type:
        case IndexSetType(labels) if is_list and all(index < len(labels) for index in indices):
            return frozenset(indices)
        case OrderType(labels) if sorted(indices) == list(range(len(labels))):
            return indices
        case PartitionType(labels) if len(indices) == len(labels):
            return indices
        case LabelType(labels) if option in labels:
            return labels.index(option)
        case OptionType(options) if option in list(OPTION_LETTERS[: len(options)]):
            return OPTION_LETTERS.index(option)
    raise InputError(
        f"choices has a value that does not fit the part {part.name}. "
        "Give five of its possible answers, with a set or an order as a list such as [1, 3]."
    )


def _label_ranges(cut_points: Vector) -> list[Prose]:
    inner = [t"At least {low} but less than {high}" for low, high in pairwise(cut_points)]
    return list(
        map(compose_prose, [t"Less than {cut_points[0]}", *inner, t"At least {cut_points[-1]}"])
    )
