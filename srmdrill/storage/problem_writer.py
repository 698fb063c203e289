"""Formats the sections of a problem file, so that `ProblemFile` reads the same values back."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

lazy import tomli_w

from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import (
    MAX_DIGIT_COUNT,
    TEN,
    Rational,
    has_decimal_places,
    parse_rational,
)
from srmdrill.storage.problem_file import FORMAT_VERSION
from srmdrill.storage.student import Student

_MAX_DECIMAL_PLACES = 6
# The largest power of ten that `parse_rational` accepts.
_MAX_EXPONENT = 29


def format_header(set_id: str, comment: str, export_options: Mapping[str, object]) -> str:
    top_level = f'# {comment}\nformat = {FORMAT_VERSION}\nset = "{set_id}"\n'
    return f"{top_level}\n{_format_table('export', export_options)}"


def format_student_table(student: Student, label: str) -> str:
    """Empty for a student who has only a name, which the problems' `student` key holds."""
    fields = {key: value for key, value in student._asdict().items() if value}
    if label != student.name:
        fields["label"] = label
    return _format_array_entry("student", fields) if len(fields) > 1 else ""


def format_problem_table(id: str, table: Mapping[str, object], label: str = "") -> str:
    """`label` is the student's, in a class set."""
    try:
        student = {"student": label} if label else {}
        return _format_array_entry("problem", {"id": id, **student, **table})
    except InputError as error:
        raise InputError(f"problem {id}: {error}") from error


def _format_array_entry(name: str, table: Mapping[str, object]) -> str:
    # For a list of tables, tomli-w would write the short ones inline.
    return f"\n[[{name}]]{_format_table(name, table).removeprefix(f'[{name}]')}"


def _format_table(name: str, table: Mapping[str, object]) -> str:
    text = tomli_w.dumps({name: convert_to_storable(table)}, indent=0)
    # tomli-w gives each array entry a line. Strings hold no raw line break, so these are safe.
    return text.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")


def convert_to_storable(value: object) -> object:
    """Replaces each rational by an integer, a Decimal or, failing those, a string."""
    if type(value) is Rational:
        return _convert_rational(value)
    if type(value) is str:
        return value
    if isinstance(value, list | tuple):
        return [convert_to_storable(entry) for entry in value]
    if isinstance(value, Mapping):
        return {key: convert_to_storable(entry) for key, entry in value.items()}
    return value


@lru_cache(maxsize=8192)
def _convert_rational(value: Rational) -> int | Decimal | str:
    if value.denominator == 1 and abs(value) < 2**63:
        return int(value)
    if has_decimal_places(value, _MAX_DECIMAL_PLACES) and abs(value) < 10**9:
        return Decimal(format_fixed(value, _MAX_DECIMAL_PLACES).rstrip("0"))
    for exponent in (0, -_MAX_EXPONENT, _MAX_EXPONENT):
        scaled = value / TEN**exponent
        text = f"{scaled.numerator}e{exponent}/{scaled.denominator}" if exponent else str(value)
        if parse_rational(text) == value:
            return text
    raise InputError(
        f"a number needs more than the limit of {MAX_DIGIT_COUNT} digits to be stored exactly. "
        "Round the parameters."
    )
