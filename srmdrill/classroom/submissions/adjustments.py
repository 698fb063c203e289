"""Reads `adjustments.csv`: the tutor's decisions, which apply on every run."""

import re
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.identity_columns import find_identity_columns
from srmdrill.classroom.submissions.labels import split_problem_id
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, parse_rational
from srmdrill.storage.student import Student
from srmdrill.storage.tables import Table, find_column, normalize_heading, read_tables

_HEADINGS = (
    ("problem", "question"),
    ("score", "points", "mark"),
    ("comment", "comments", "reason"),
    ("submitted as",),
)
_MAX_ROW_COUNT = 100_000
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d+$)")


class Adjustment(NamedTuple):
    # The file and the row.
    source: str
    # None for everyone.
    student: Student | None
    # Case-folded. Empty for the whole paper.
    problem_id: str
    score: Rational | None
    comment: str
    # A name, an identifier or a file name under which the student submitted.
    alias: str


def read_adjustments(path: Path, problem_ids: dict[str, None]) -> list[Adjustment]:
    """Raises InputError for any row that is in doubt, because a decision must not be dropped."""
    (table,) = read_tables(path, _is_header)
    if table.header_index is None:
        if not any(map(any, table.rows)):
            return []
        raise InputError(
            f"{path}: no header row. Head the columns student, problem, score, comment."
        )
    if len(table.rows) > _MAX_ROW_COUNT:
        raise InputError(f"{path}: more than the limit of {_MAX_ROW_COUNT:,} rows.")
    header = table.rows[table.header_index]
    reader = _RowReader(path, table, header, problem_ids)
    return [
        reader.read_row(index, row)
        for index, row in enumerate(table.rows)
        if index > table.header_index and "".join(row).strip() and row != header
    ]


def _is_header(row: list[str]) -> bool:
    has_decision = any(find_column(row, headings) is not None for headings in _HEADINGS[1:])
    return has_decision and find_identity_columns(row) is not None


class _RowReader:
    def __init__(
        self, path: Path, table: Table, header: list[str], problem_ids: dict[str, None]
    ) -> None:
        self._path, self._table, self._problem_ids = path, table, problem_ids
        self._width = len(header)
        self._columns = [find_column(header, headings) for headings in _HEADINGS]
        identity = find_identity_columns(header)
        assert identity
        self._identity = identity
        known = identity.column_indices.union(self._columns)
        self._unknown_columns = {
            i: text for i, text in enumerate(map(normalize_heading, header)) if i not in known
        }
        # A misspelled heading would turn a problem's score into the whole paper's, or drop it.
        if any(self._unknown_columns.values()) and None in self._columns[:2]:
            unknown = next(filter(None, self._unknown_columns.values()))
            raise InputError(
                f"{path}: unknown column “{unknown}”. "
                "Head the columns student, problem, score, comment."
            )

    def read_row(self, row_index: int, row: list[str]) -> Adjustment:
        source = f"{self._path}, {self._table.format_location(row_index)}"
        cells = [cell.strip() for cell in row] + [""] * self._width
        label, score_text, comment, alias = ("" if i is None else cells[i] for i in self._columns)
        is_split_score = self._table.delimiter == "," and score_text.isdigit() and comment.isdigit()
        if any(cells[self._width :]) or is_split_score:
            raise InputError(f'{source}: a separator has split a cell. Put that cell in "quotes".')
        split = split_problem_id(label, self._problem_ids)
        if label and (not split or split[1].rstrip("0") not in ("", ".")):
            raise InputError(
                f"{source}: “{label[:60]}” is not a problem's id. "
                "Give one, or leave it empty for the whole paper."
            )
        score = parse_rational(_DECIMAL_COMMA.sub(".", score_text)) if score_text else None
        if score_text and (score is None or score < 0):
            raise InputError(f"{source}: “{score_text[:60]}” is not a score. Give one such as 0.5.")
        student = self._identity.build_student(cells)
        if not student and (alias or (score is not None and not split)):
            raise InputError(f"{source}: no student is named. Name one, or delete the row.")
        return Adjustment(source, student, split[0] if split else "", score, comment, alias)
