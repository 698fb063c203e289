"""Reads a class list: one name a line, or a table with identity columns."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.identity_columns import Field, IdentityColumns, find_identity_columns
from srmdrill.errors import InputError
from srmdrill.storage.student import Student, normalize_name
from srmdrill.storage.tables import TABLE_SUFFIXES, Table, read_tables
from srmdrill.storage.text_files import read_text

MAX_STUDENT_COUNT = 10_000
MAX_FIELD_LENGTH = 200

# In a text file, a heading may follow a title of a few lines.
_HEADING_SEARCH_LINE_COUNT = 4
_NAME_WITH_EMAIL = re.compile(r"([^<]*)<([^<>@\s]+@[^<>\s]+)>[\s,;]*")
_NUMBERED_NAME = re.compile(r"\s*(?:student|candidate|participant|learner)s? ?\d\s*", re.IGNORECASE)


class _Entry(NamedTuple):
    student: Student
    location: str
    sheet_name: str = ""


def read_roster(path: Path) -> list[Student]:
    """At least one student, in the file's order. No two share an identifier or identity key."""
    students: list[Student] = []
    first_entries: dict[tuple[str, str], _Entry] = {}
    for entry in _iterate_entries(path):
        student = entry.student
        if not any(map(str.isalnum, student.name + student.primary_id)):
            continue  # A separator line.
        if max(map(len, student)) > MAX_FIELD_LENGTH:
            raise InputError(
                f"{path}, {entry.location}: a name or ID is past the limit of {MAX_FIELD_LENGTH} "
                "characters."
            )
        if _register_entry(path, entry, first_entries):
            students.append(student)
        if len(students) > MAX_STUDENT_COUNT:
            raise InputError(
                f"{path}: past the limit of {MAX_STUDENT_COUNT:,} students. Split it up."
            )
    if not students:
        raise InputError(f"{path}: no names in it. Give one a line, or a table with a name column.")
    return students


def _register_entry(
    path: Path, entry: _Entry, first_entries: dict[tuple[str, str], _Entry]
) -> bool:
    """False for a student who is also on an earlier worksheet. Raises for any other duplicate."""
    student = entry.student
    name_key = "name", normalize_name(student.name)
    for key in (*student.list_identifiers(), ("primary", student.identity_key), name_key):
        first = first_entries.setdefault(key, entry)
        if first is entry or (key is name_key and student.primary_id and first.student.primary_id):
            continue
        is_same_name = normalize_name(first.student.name) == name_key[1]
        is_identified = student.primary_id and key is not name_key
        if is_identified and is_same_name and first.sheet_name != entry.sheet_name:
            return False
        value = getattr(student, key[0], student.primary_id or student.name)
        raise InputError(
            f"{path}: “{value}” is a duplicate, at {first.location} and {entry.location}. "
            "Delete one, or give each student their own ID or email."
        )
    return True


def _iterate_entries(path: Path) -> Iterator[_Entry]:
    text = "" if path.suffix.lower() in TABLE_SUFFIXES else read_text(path)
    if path.suffix.lower() not in TABLE_SUFFIXES and not re.search(r"\S *\t[\t ]*\S", text):
        yield from _iterate_lines(path, text.splitlines())
        return
    tables = [table for table in read_tables(path, _is_header) if table.header_index is not None]
    if not tables:
        raise InputError(f"{path}: no column is headed name, student, ID or email. Add a heading.")
    for table in tables:
        yield from _iterate_rows(path, table)


def _find_columns(row: list[str]) -> IdentityColumns | None:
    return None if any(map(_NUMBERED_NAME.fullmatch, row)) else find_identity_columns(row)


def _is_header(row: list[str]) -> bool:
    return _find_columns(row) is not None


def _iterate_lines(path: Path, lines: list[str]) -> Iterator[_Entry]:
    columns, first_index = find_identity_columns(["name", "email"]), 0
    assert columns is not None
    for index, line in enumerate(lines[:_HEADING_SEARCH_LINE_COUNT]):
        if _is_header([line]):
            first_index = index + 1
        elif _is_header(re.split("[,;]", line)) and _is_header(re.split("[,;]", line)[:1]):
            raise InputError(
                f"{path}, line {index + 1}: a table's header. Rename the file to .csv."
            )
    for number, line in enumerate(lines[first_index:], first_index + 1):
        row = list(match.groups()) if (match := _NAME_WITH_EMAIL.fullmatch(line)) else [line]
        if line.strip() and columns.is_student_row(row) and (student := columns.build_student(row)):
            yield _Entry(student, f"line {number}")


def _iterate_rows(path: Path, table: Table) -> Iterator[_Entry]:
    filled_rows = (
        (index, row)
        for index, row in islice(enumerate(table.rows), table.header_index, None)
        if any(map(str.strip, row))
    )
    _, header = next(filled_rows)
    columns, has_students = _find_columns(header), False
    for index, row in filled_rows:
        assert columns is not None
        location = table.format_location(index)
        # A title such as "Students" precedes the header, and each section may repeat the header.
        is_after_title = not has_students and sum(map(bool, header)) == 1
        if row == header or (is_after_title and _is_header(row)):
            header, columns = row, _find_columns(row)
        elif not columns.is_student_row(row):
            continue
        elif table.delimiter and any(map(str.strip, row[len(header) :])):
            raise InputError(
                f"{path}, {location}: more cells than the header has. "
                'Put a name that has a comma in "quotes".'
            )
        elif cell_errors := [
            f"{table.format_location(index, column)}: {cause}"
            for column in sorted(columns.column_indices)
            if (cause := table.cell_errors.get((index, column)))
        ]:
            raise InputError(f"{path}, {cell_errors[0].rstrip('.')}.")
        elif student := columns.build_student(row):
            has_students = True
            yield _Entry(student, location, table.sheet_name)
        # Below its header, Canvas has a nameless row of posting policies.
        elif has_students or Field.LMS_ID not in columns.indices:
            raise InputError(f"{path}, {location}: no name or ID. Add one, or delete the row.")
