"""Parameters, declared once for validation, storage, `solve` and the catalog of kinds."""

from collections.abc import Mapping, Sized
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Self, get_args, get_origin, get_type_hints
lazy from difflib import get_close_matches

from srmdrill.core.conversion import (
    DEFAULT_MAX_LENGTH,
    Constraints,
    Converter,
    ParameterTable,
    build_converter,
    describe_type,
)
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational

_REQUIRED = object()


class _Declaration(NamedTuple):
    description: str
    key: str
    symbol: str
    default: object
    constraints: Constraints


class Parameter(NamedTuple):
    attribute: str
    # Its name in a problem file and on the command line.
    key: str
    # Its name in formulas.
    symbol: str
    description: str
    type_name: str
    default: object
    convert: Converter
    # The allowed values of a Literal.
    words: tuple[str, ...]

    @property
    def is_required(self) -> bool:
        return self.default is _REQUIRED


def declare_parameter(
    description: str,
    *,
    key: str = "",
    symbol: str = "",
    default: object = _REQUIRED,
    gt: Rational | int | None = None,
    ge: Rational | int | None = None,
    lt: Rational | int | None = None,
    le: Rational | int | None = None,
    min_length: int = 1,
    max_length: int = DEFAULT_MAX_LENGTH,
) -> Any:
    """`key` defaults to the attribute's name, and `symbol` to `key`.

    The annotation is the type: Rational, int, bool, str, a Literal of strings, ParameterTable, or
    a tuple of any of these (such as Vector and Matrix), optionally with `| None`. As with
    `dataclasses.field`, the return type is Any so that the annotation is what mypy checks.
    """
    return _Declaration(
        description, key, symbol, default, Constraints(gt, ge, lt, le, min_length, max_length)
    )


class Parameters:
    def __init__(self, table: Mapping[str, object]) -> None:
        """Raises InputError, naming the parameter, if `table` is invalid."""
        parameters, attributes = self.list_parameters(), vars(self)
        for key, parameter in parameters.items():
            if key in table:
                attributes[parameter.attribute] = parameter.convert(table[key])
            elif parameter.default is _REQUIRED:
                raise self.build_missing_error(key, table)
            else:
                attributes[parameter.attribute] = parameter.default
        if unknown := [key for key in table if key not in parameters]:
            raise InputError(
                f"unknown key {unknown[0]!r}. This problem takes: {', '.join(parameters)}."
            )
        # The converted values of the keys that were given.
        self.table: ParameterTable = {key: attributes[parameters[key].attribute] for key in table}
        self.validate_parameters()

    def validate_parameters(self) -> None:
        """Checks the constraints between parameters. An override calls `super()` first."""

    @classmethod
    @cache
    def list_parameters(cls: type[Self]) -> dict[str, Parameter]:
        """By key, with a subclass's own parameters first."""
        annotations, parameters = get_type_hints(cls), {}
        for attribute in dict.fromkeys(name for base in cls.__mro__ for name in vars(base)):
            if type(declaration := getattr(cls, attribute, None)) is not _Declaration:
                continue
            annotation, key = annotations[attribute], declaration.key or attribute
            if isinstance(annotation, UnionType):
                annotation = reduce(or_, [a for a in get_args(annotation) if a is not NoneType])
            parameters[key] = Parameter(
                attribute,
                key,
                declaration.symbol or key,
                declaration.description,
                describe_type(annotation),
                declaration.default,
                build_converter(annotation, key, declaration.constraints),
                get_args(annotation) if get_origin(annotation) is Literal else (),
            )
        return parameters

    @classmethod
    def count_conversion_errors(cls, table: Mapping[str, object]) -> int:
        error_count = 0
        for key, parameter in cls.list_parameters().items():
            try:
                if key in table:
                    parameter.convert(table[key])
            except InputError:
                error_count += 1
        return error_count

    @classmethod
    def build_missing_error(cls, key: str, table: Mapping[str, object]) -> InputError:
        parameters = cls.list_parameters()
        similar = get_close_matches(key, [name for name in table if name not in parameters], 1)
        remark = f" (and {similar[0]!r} is an unknown key here)" if similar else ""
        return InputError(f"{key} is missing{remark}. Give {parameters[key].description}.")


def require_length(key: str, values: Sized, expected_length: int) -> None:
    if len(values) != expected_length:
        count = format_count(len(values), "value")
        raise InputError(f"sizes disagree: {key} has {count}, but needs {expected_length}.")
