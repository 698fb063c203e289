"""The types of response, and how a value of each is printed, stored and compared."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, cast, override

from srmdrill.document.prose import Prose, compose_prose, format_series
from srmdrill.expression.builders import build_node, build_result
from srmdrill.numeric.formatting import encode_number
from srmdrill.numeric.scalars import Real, Vector

OPTION_LETTERS = "ABCDE"
ROMAN_NUMERALS = ("I", "II", "III")

# Indices are zero-based. The docstring of each response type names its member of this union.
type Value = Real | Vector | frozenset[int] | tuple[int, ...] | bool | int
# The least and greatest values that a number can have by its nature. Distractors respect them.
type Bounds = tuple[int | None, int | None]
# For a label, the other spellings that a student may type. A hyphen also matches a space.
type LabelAliases = frozendict[str, tuple[str, ...]]
type EncodedValue = str | list[str] | bool


@cache
def list_number_labels(count: int) -> tuple[str, ...]:
    return tuple([str(number) for number in range(1, count + 1)])


def get_entries(value: Value) -> Vector:
    """A number or a vector, as a vector."""
    return value if type(value) is tuple else (value,)  # type: ignore[return-value]


class ResponseType(ABC):
    is_numeric: ClassVar[bool] = False

    @abstractmethod
    def format_value(self, value: Value) -> Prose:
        """In a form that a student could type back."""

    @abstractmethod
    def encode_value(self, value: Value) -> EncodedValue:
        """For JSON."""

    def format_answer(self, value: Value) -> Prose:
        """As `format_value`, in the fuller form that ends a solution."""
        return self.format_value(value)

    def describe_format(self) -> str:
        """A sentence on how to write the response, if the prompt leaves that open."""
        return ""

    def list_equivalents(self, value: Value) -> tuple[Value, ...]:
        """The values that are as correct as `value`, starting with itself."""
        return (value,)

    def normalize_value(self, value: Value) -> Value:
        return value


class NumericType(ResponseType):
    is_numeric = True

    @override
    def format_value(self, value: Value) -> Prose:
        return Prose((build_node(get_entries(value)),))

    @override
    def format_answer(self, value: Value) -> Prose:
        return Prose((build_result((), get_entries(value)),))


@dataclass(frozen=True)
class NumberType(NumericType):
    """A Real."""

    accepts_absolute_value: bool = False
    # The number may also be written this many times, as a vector of equal entries.
    repeat_count: int = 1
    # The value is in percent, so a percent sign after it changes nothing.
    is_percent: bool = False
    bounds: Bounds = (None, None)

    @override
    def encode_value(self, value: Value) -> str:
        return encode_number(cast("Real", value))

    @override
    def list_equivalents(self, value: Value) -> tuple[Value, ...]:
        return (value, abs(cast("Real", value))) if self.accepts_absolute_value else (value,)


@dataclass(frozen=True)
class VectorType(NumericType):
    """A Vector with an entry for each label."""

    labels: tuple[str, ...]
    # The response may also have an extra entry of 0 at this index.
    optional_zero_index: int | None = None
    bounds: Bounds = (None, None)

    @override
    def encode_value(self, value: Value) -> list[str]:
        return list(map(encode_number, get_entries(value)))


@dataclass(frozen=True)
class LoadingsType(VectorType):
    """A Vector whose overall sign is arbitrary."""

    @override
    def list_equivalents(self, value: Value) -> tuple[Value, ...]:
        return value, tuple([-entry for entry in get_entries(value)])


@dataclass(frozen=True)
class IndexSetType(ResponseType):
    """A frozenset of indices into `labels`."""

    labels: tuple[str, ...]
    # What a member is, such as "coefficient".
    noun: str = ""
    # The number of members, if the prompt fixes it.
    size: int | None = None

    @override
    def format_value(self, value: Value) -> Prose:
        members = sorted(cast("frozenset[int]", value))
        return compose_prose(format_series([self.labels[index] for index in members]) or "none")

    @override
    def format_answer(self, value: Value) -> Prose:
        count = len(cast("frozenset[int]", value))
        noun = f"{self.noun}{'s' * (count > 1)} " if self.noun and count else ""
        return compose_prose(
            t"{noun}{self.format_value(value)}{' only' * (0 < count < len(self.labels))}"
        )

    @override
    def encode_value(self, value: Value) -> list[str]:
        return [str(index + 1) for index in sorted(cast("frozenset[int]", value))]

    @override
    def describe_format(self) -> str:
        first = self.labels[0]
        noun = "numeral" if first == "I" else "number" if first.isdigit() else "name"
        if self.size is None:
            return f"Give their {noun}s, or “none”."
        return f"Give its {noun}." if self.size == 1 else f"Give their {noun}s."


@dataclass(frozen=True)
class OrderType(ResponseType):
    """A tuple that has each index into `labels` once."""

    labels: tuple[str, ...]

    @override
    def format_value(self, value: Value) -> Prose:
        return compose_prose(", ".join([self.labels[i] for i in cast("tuple[int, ...]", value)]))

    @override
    def encode_value(self, value: Value) -> list[str]:
        return [str(index + 1) for index in cast("tuple[int, ...]", value)]


@dataclass(frozen=True)
class PartitionType(ResponseType):
    """A tuple with the cluster index of each label. Renumbering the clusters changes nothing."""

    labels: tuple[str, ...]

    @override
    def format_value(self, value: Value) -> Prose:
        return compose_prose(", ".join(self.encode_value(value)))

    @override
    def encode_value(self, value: Value) -> list[str]:
        return [str(index + 1) for index in cast("tuple[int, ...]", value)]

    @override
    def describe_format(self) -> str:
        return "Give each observation’s cluster number, in order."

    @override
    def normalize_value(self, value: Value) -> Value:
        clusters = cast("tuple[int, ...]", value)
        return tuple(map(list(dict.fromkeys(clusters)).index, clusters))


@dataclass(frozen=True)
class BooleanType(ResponseType):
    """A bool."""

    @override
    def format_value(self, value: Value) -> Prose:
        return compose_prose("yes" if value else "no")

    @override
    def encode_value(self, value: Value) -> bool:
        return bool(value)

    @override
    def describe_format(self) -> str:
        return "Answer yes or no."


@dataclass(frozen=True)
class LabelType(ResponseType):
    """An index into `labels`, typed as the label itself: a class, a variable or a model."""

    labels: tuple[str, ...]
    aliases: LabelAliases = frozendict()

    @override
    def format_value(self, value: Value) -> Prose:
        return compose_prose(self.encode_value(value))

    @override
    def encode_value(self, value: Value) -> str:
        return self.labels[cast("int", value)]


@dataclass(frozen=True, eq=False)
class OptionType(ResponseType):
    """An index into `options`, typed as a letter."""

    options: tuple[Prose, ...]

    @override
    def format_value(self, value: Value) -> Prose:
        return compose_prose(f"({self.encode_value(value)})")

    @override
    def format_answer(self, value: Value) -> Prose:
        return compose_prose(t"{self.format_value(value)} {self.options[cast('int', value)]}")

    @override
    def encode_value(self, value: Value) -> str:
        return OPTION_LETTERS[cast("int", value)]


NUMBER = NumberType()
NONNEGATIVE = COUNT = NumberType(bounds=(0, None))
PROBABILITY = NumberType(bounds=(0, 1))
INTERVAL = VectorType(("lower", "upper"))
BOOLEAN = BooleanType()


@cache
def get_vector_type(size: int) -> VectorType:
    return VectorType(list_number_labels(size))
