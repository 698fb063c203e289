"""Reads the submissions in a response table."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.identity_columns import find_identity_columns
from srmdrill.classroom.submissions.labels import (
    find_part,
    find_part_by_name,
    is_misspelled_part,
    split_problem_id,
)
from srmdrill.classroom.submissions.limits import MAX_ENTRY_COUNT, MAX_WIDE_ROW_COUNT
from srmdrill.classroom.submissions.submission import (
    Paper,
    Response,
    Submission,
    UnmatchedEntryError,
)
from srmdrill.classroom.submissions.table_layout import (
    Layout,
    count_columns_by_problem,
    recognize_layout,
)
from srmdrill.classroom.submissions.timestamps import parse_timestamps
from srmdrill.core.problem import Problem
from srmdrill.errors import InputError
from srmdrill.storage.student import Student
from srmdrill.storage.tables import Table, normalize_heading, parse_tables

_SPLIT_ERROR = (
    "Its row has more cells than the header, so a separator has split an answer. "
    'Put that answer in "quotes".'
)
# Moodle writes a dash where there is no response.
_BLANK_CELLS = ("", "-")
_MAX_NOTE_LENGTH = 300


class NoResponseColumnsError(InputError):
    """The table lists students, as a roster or a gradebook does, but has no responses."""


class _Column(NamedTuple):
    table: Table
    column_index: int
    # In a wide table, whether other columns are for the same problem.
    has_siblings: bool
    is_long: bool


class Cell(NamedTuple):
    column: _Column
    row_index: int
    problem_label: str
    part_label: str
    text: str
    error: str

    @property
    def location(self) -> str:
        return self.column.table.format_location(self.row_index, self.column.column_index)

    def resolve_response(self, paper: Paper) -> Response:
        if not (split := split_problem_id(self.problem_label, paper)):
            raise UnmatchedEntryError.from_unknown_problem(self.problem_label)
        # A column of floats writes problem 2 as `2.0`.
        id, rest = split[0], split[1].removeprefix(".0")
        problem = paper[id]
        name = find_part(rest, problem)
        if name and self.part_label:
            name = find_part(self.part_label, problem)
        if name:
            return Response(id, name, self.text, self.error)
        if self.column.is_long or rest.strip(" .-_").isdigit() or is_misspelled_part(rest, problem):
            raise UnmatchedEntryError.from_unknown_part(f"{rest} {self.part_label}", problem)
        # The heading is a question's own text.
        name = _find_mentioned_part(rest, problem) if self.column.has_siblings else None
        return Response(id, name or problem.final_part.name, self.text, self.error, not name)


def _find_mentioned_part(question: str, problem: Problem) -> str | None:
    words = re.findall(r"\w+", question[:200])
    names = {find_part_by_name(word, problem) for word in words if len(word) > 1} - {None}
    return names.pop() if len(names) == 1 else None


def parse_response_table(
    data: bytes, path: Path, problem_ids: dict[str, None], notes: list[str]
) -> list[Submission]:
    """Appends to `notes` whatever is ignored. `problem_ids` are case-folded, in order."""
    identity_rows = []

    def is_header(row: list[str]) -> bool:
        if len(row) > 1 and find_identity_columns(row[:100]):
            identity_rows.append(row)
        return recognize_layout(row, problem_ids) is not None

    tables = parse_tables(data, path, is_header)
    if all(table.header_index is None or _is_gradebook(table) for table in tables):
        raise (NoResponseColumnsError if identity_rows else InputError)(
            f"{path}: no header row found. Head the columns student, problem, part and answer; "
            "or name, then a column for each problem (1, Q2, 1 beta)."
        )
    submissions: list[Submission] = []
    for table in tables:
        if table.header_index is not None:
            reader = _TableReader(path, table, table.header_index, problem_ids)
            notes += (f"{path}: {note}" for note in reader.read_rows())
            submissions += reader.submissions.values()
        elif any(map(any, table.rows)):
            notes.append(f"{path}: sheet {table.sheet_name} has no header row, and was ignored.")
    for position, submission in enumerate(submissions):
        submission.position = position
    return submissions


def _is_gradebook(table: Table) -> bool:
    """Whether it is Canvas's, whose assignments may have headings that start with a number."""
    return any(row and row[0].strip() == "Points Possible" for row in table.rows[:4])


class _TableReader:
    def __init__(
        self, path: Path, table: Table, header_index: int, problem_ids: dict[str, None]
    ) -> None:
        self.submissions: dict[object, Submission] = {}
        self._path, self._table, self._header_index = path, table, header_index
        self._header = [cell.strip() for cell in table.rows[header_index]]
        self._problem_ids = problem_ids
        layout = recognize_layout(table.rows[header_index], problem_ids)
        assert layout
        self._layout: Layout = layout
        self._is_long = layout.problem_column is not None
        counts = count_columns_by_problem(layout, problem_ids)
        row_count = sum(map(any, table.rows[header_index + 1 :]))
        max_row_count = MAX_ENTRY_COUNT if self._is_long else MAX_WIDE_ROW_COUNT
        if row_count > max_row_count:
            raise InputError(f"{path}: more than the limit of {max_row_count:,} rows. Split it up.")
        if row_count * len(layout.response_labels) > MAX_ENTRY_COUNT:
            raise InputError(
                f"{path}: more than the limit of {MAX_ENTRY_COUNT:,} answer cells. Split it up."
            )
        self._columns = [
            _Column(table, index, bool(split and counts[split[0]] > 1), self._is_long)
            for index, label in layout.response_labels.items()
            for split in [split_problem_id(label, problem_ids)]
        ]
        self._students: dict[tuple[str, ...], Student | None] = {}
        self._identity_indices = sorted(layout.identity.column_indices) if layout.identity else []

    def read_rows(self) -> Iterator[str]:
        """Fills `submissions`, and yields a note for whatever is left out."""
        layout, table = self._layout, self._table
        if layout.ignored_headings:
            yield f"ignored the columns: {', '.join(layout.ignored_headings)[:_MAX_NOTE_LENGTH]}."
        if layout.is_positional:
            yield "its headings name no problems, so its questions were taken in order."
        first_column = min(layout.response_labels)
        unheaded = [i for i, text in enumerate(self._header) if not text and i > first_column]
        default_student, default_set_id = self._read_preamble()
        times: dict[Submission, str] = {}
        for row_index in range(self._header_index + 1, len(table.rows)):
            if not any(table.rows[row_index]):
                continue
            row, error = self._repair_row(table.rows[row_index])
            set_id, time, problem_label, part_label = (
                "" if index is None else row[index] for index in layout[1:5]
            )
            if row == self._header or not any(row) or self._is_footer(row, problem_label):
                continue
            cells = self._read_cells(row_index, row, problem_label, part_label, error)
            student = self._build_student(row) or default_student
            if not student and layout.identity and self._is_class_table:
                if cells:
                    location = table.format_location(row_index)
                    yield f"{location} names no student, and was not graded."
                continue
            key = (student, set_id, time) if self._is_long else row_index
            if not (submission := self.submissions.get(key)):
                location = table.format_location(row_index)
                submission = self.submissions[key] = Submission(
                    self._path, student, set_id or default_set_id, [], location
                )
                submission.is_partial, times[submission] = self._is_long, time
            submission.entries += cells
            if filled := [index for index in unheaded if row[index]]:
                unheaded = [index for index in unheaded if not row[index]]
                for location in (table.format_location(row_index, index) for index in filled):
                    yield f"{location} has no heading, so its column was not graded."
        timestamps = parse_timestamps(times.values())
        for submission, time in times.items():
            submission.timestamp = timestamps.get(time)

    def _read_preamble(self) -> tuple[Student | None, str]:
        """The student and the set's id, from rows such as `Name: Ada` above the header."""
        fields = {}
        for row in self._table.rows[: self._header_index]:
            if cells := [cell.strip() for cell in row if cell.strip()][:3]:
                key, _, value = cells[0].partition(":")
                fields[normalize_heading(key)] = value.strip() or "".join(cells[1:2])
        columns = find_identity_columns(list(fields))
        return columns and columns.build_student(list(fields.values())), fields.get("set", "")

    @cached_property
    def _is_class_table(self) -> bool:
        """False for one student's answers with no name filled in, so that the path must tell."""
        rows = [row for row in self._table.rows[self._header_index + 1 :] if any(row)]
        return any(map(self._build_student, rows)) or (len(rows) > 1 and not self._is_long)

    def _build_student(self, row: list[str]) -> Student | None:
        if not (identity := self._layout.identity):
            return None
        key = tuple([row[index] for index in self._identity_indices if index < len(row)])
        if key not in self._students:
            self._students[key] = identity.build_student(row)
        return self._students[key]

    def _is_footer(self, row: list[str], problem_label: str) -> bool:
        is_empty = self._is_long and not row[self._columns[0].column_index]
        if is_empty and not split_problem_id(problem_label, self._problem_ids):
            return True
        identity = self._layout.identity
        return bool(identity and not identity.is_student_row(row))

    def _read_cells(
        self, row_index: int, row: list[str], problem_label: str, part_label: str, error: str
    ) -> list[Cell]:
        cells = []
        for column in self._columns:
            if (text := row[column.column_index]) not in _BLANK_CELLS:
                label = problem_label or self._layout.response_labels[column.column_index]
                cell = Cell(column, row_index, label, part_label, text, error)
                if cause := self._table.cell_errors.get((row_index, column.column_index)):
                    location = cell.location
                    cell = cell._replace(error=f"{location[0].upper()}{location[1:]} {cause}")
                cells.append(cell)
        return cells

    def _repair_row(self, row: list[str]) -> tuple[list[str], str]:
        """The row at the header's width, and an error if an unquoted response stays split."""
        width, delimiter = len(self._header), self._table.delimiter
        if delimiter and any(_count_open_brackets(cell) > 0 for cell in row):
            row = _join_bracketed_cells(row, delimiter)
        cells = [cell.strip() for cell in row] + [""] * (width - len(row))
        if not delimiter or not any(cells[width:]):
            return cells[:width], ""
        if self._is_long and self._columns[0].column_index == width - 1:
            return [*cells[: width - 1], delimiter.join(row[width - 1 :]).strip()], ""
        return cells[:width], _SPLIT_ERROR


def _count_open_brackets(text: str) -> int:
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def _join_bracketed_cells(row: list[str], delimiter: str) -> list[str]:
    cells: list[str] = []
    start, depth = 0, 0
    for index, cell in enumerate(row):
        depth += _count_open_brackets(cell)
        if depth <= 0:
            cells.append(f"{delimiter} ".join(row[start : index + 1]))
            start, depth = index + 1, 0
    return cells + row[start:]


def are_conflicting_rows(first: Submission, second: Submission) -> bool:
    """Whether both are rows of one wide table, with different text in some column."""
    texts = {id(cell.column): cell.text for cell in first.entries if isinstance(cell, Cell)}
    return not first.is_partial and any(
        texts.get(id(cell.column), cell.text) != cell.text
        for cell in second.entries
        if isinstance(cell, Cell)
    )
