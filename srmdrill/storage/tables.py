"""Reads CSV, TSV, xlsx and ods files as rows of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from srmdrill.errors import InputError
from srmdrill.storage.text_files import MAX_FILE_BYTES, decode_text, read_bytes
lazy from srmdrill.storage.workbooks import read_worksheets

WORKBOOK_SUFFIXES = (".xlsx", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
MAX_CELL_COUNT = 5_000_000

_HEADER_SEARCH_ROW_COUNT = 100
_HEADER_SEARCH_LENGTH = 1_000_000
_MAX_HEADING_LENGTH = 100

type HeaderPredicate = Callable[[list[str]], bool]


class Table(NamedTuple):
    """A delimited file, or one worksheet. Rows may differ in length, and cells are not stripped."""

    rows: list[list[str]]
    # The first row that the header predicate accepts, if there is one.
    header_index: int | None
    # Empty unless the workbook has several visible worksheets.
    sheet_name: str = ""
    # Empty for a worksheet.
    delimiter: str = ""
    # By row and column index, why a cell's text is not what was typed into it.
    cell_errors: Mapping[tuple[int, int], str] = frozendict()

    def format_location(self, row_index: int, column_index: int | None = None) -> str:
        location = (
            f"row {row_index + 1}"
            if column_index is None
            else f"cell {_format_column_name(column_index)}{row_index + 1}"
        )
        return f"sheet {self.sheet_name}, {location}" if self.sheet_name else location


def read_tables(path: Path, is_header: HeaderPredicate) -> list[Table]:
    """One table for a delimited file (tabs, for .txt), or one for each visible worksheet."""
    return parse_tables(read_bytes(path), path, is_header)


def parse_tables(data: bytes, path: Path, is_header: HeaderPredicate) -> list[Table]:
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        return [_parse_delimited(decode_text(data, path), path, is_header)]
    worksheets = read_worksheets(data, path, MAX_CELL_COUNT)
    return [
        Table(rows, _find_header(rows, is_header)[0], name * (len(worksheets) > 1), "", errors)
        for name, rows, errors in worksheets
    ]


def normalize_heading(heading: str) -> str:
    """Lowercase words, separated by single spaces."""
    return " ".join(re.findall(r"[^\W_]+", heading[:_MAX_HEADING_LENGTH].lower()))


def find_column(header: Sequence[str], headings: Iterable[str]) -> int | None:
    """The index of the column with the earliest of `headings`, which are normalized."""
    normalized = list(map(normalize_heading, header))
    return next((normalized.index(heading) for heading in headings if heading in normalized), None)


def _find_header(rows: Iterable[list[str]], is_header: HeaderPredicate) -> tuple[int | None, int]:
    """The header's row index and column count."""
    filled = ((index, row) for index, row in enumerate(rows) if any(row))
    for index, row in islice(filled, _HEADER_SEARCH_ROW_COUNT):
        if is_header(row):
            return index, len(row)
    return None, 0


def _split_rows(text: str, delimiter: str, strict: bool = False) -> Iterable[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _parse_delimited(text: str, path: Path, is_header: HeaderPredicate) -> Table:
    csv.field_size_limit(MAX_FILE_BYTES)
    headers = {
        delimiter: _find_header(_split_rows(text[:_HEADER_SEARCH_LENGTH], delimiter), is_header)
        for delimiter in {".csv": ",;\t", ".tsv": "\t,;"}.get(path.suffix.lower(), "\t")
    }
    delimiter = max(headers, key=lambda candidate: headers[candidate][1])
    if text.count(delimiter) + max(text.count("\n"), text.count("\r")) > MAX_CELL_COUNT:
        raise InputError(f"{path}: more than the limit of {MAX_CELL_COUNT:,} cells. Split it up.")
    rows = list(_split_rows(text, delimiter))
    # A line break in a cell may mean that an unclosed quote has absorbed the rows below it.
    if '"' in text and any("\n" in cell or "\r" in cell for row in rows for cell in row):
        row_count = 0
        try:
            for _ in _split_rows(text, delimiter, strict=True):
                row_count += 1
        except csv.Error as error:
            message = f'{path}, row {row_count + 1}: a " is not closed. Close it.'
            raise InputError(message) from error
    return Table(rows, headers[delimiter][0], delimiter=delimiter)


def _format_column_name(index: int) -> str:
    return (_format_column_name(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
