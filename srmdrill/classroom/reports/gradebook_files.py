"""Writes a gradebook as CSV or xlsx, keeping the rows of students who are not in this run."""

import csv
import io
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

lazy import xlsxwriter

from srmdrill.classroom.identity_columns import find_identity_columns
from srmdrill.classroom.reports.gradebook_layouts import (
    SCORE_HEADING,
    SET_HEADING,
    UNREADABLE_HEADING,
    Gradebook,
    Row,
)
from srmdrill.classroom.submissions.diagnostics import Diagnostics
from srmdrill.classroom.submissions.student_index import StudentIndex
from srmdrill.document.prose import format_count, sanitize_text
from srmdrill.errors import InputError
from srmdrill.storage.owned_files import FileState, open_transaction
from srmdrill.storage.student import Student
from srmdrill.storage.tables import parse_tables
from srmdrill.storage.text_files import read_bytes

_FORMULA_PREFIXES = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NUMERIC_HEADING = re.compile(r"Score.*|Out of|Percent")
_UNREADABLE_PROBLEM_ID = re.compile(r"(?:^|”; )(\S+) ")
_MAX_COLUMN_COUNT = 16_384
_MAX_COLUMN_PIXELS = 400


def write_gradebook(
    path: Path, gradebook: Gradebook, encode: Callable[[Gradebook], bytes], diagnostics: Diagnostics
) -> None:
    path = path.resolve() if path.is_symlink() else path
    with open_transaction(path.parent, "grade") as transaction:
        state = transaction.get_state(path.name)
        if state is FileState.MODIFIED:
            raise InputError(
                f"{path}: edited since srmdrill wrote it, so it was kept and may be out of date. "
                "Put the changes in adjustments.csv and move it, or choose another name."
            )
        if state is FileState.UNCHANGED:
            gradebook = _merge_gradebooks(path, gradebook, diagnostics)
        elif path.is_file() and not path.stat().st_size:
            transaction.adopt_file(path.name)
        transaction.write_file(path.name, encode(gradebook))


def encode_csv(gradebook: Gradebook) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_escape_cell, gradebook.header))
    for row in (*gradebook.leading_rows, *gradebook.rows):
        writer.writerow(_escape_cell(row.get(heading, "")) for heading in gradebook.header)
    # The byte order mark makes Excel read UTF-8. A platform would take it as part of a heading.
    is_plain = gradebook.score_heading == SCORE_HEADING
    return text.getvalue().encode("utf-8-sig" if is_plain else "utf-8")


def encode_xlsx(gradebook: Gradebook) -> bytes:
    if len(gradebook.header) > _MAX_COLUMN_COUNT:
        raise InputError(f"A workbook has a limit of {_MAX_COLUMN_COUNT:,} columns. Use --csv.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        # With a fixed date, the same marks give the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1)})
        sheet = workbook.add_worksheet("Gradebook")
        bold, flagged = map(workbook.add_format, ({"bold": True}, {"bg_color": "#FFEB9C"}))
        for column_index, heading in enumerate(gradebook.header):
            sheet.write_string(0, column_index, heading, bold)
        for row_index, row in enumerate(gradebook.rows, 1):
            ids = _UNREADABLE_PROBLEM_ID.findall(row.get(UNREADABLE_HEADING, ""))
            flagged_headings = {UNREADABLE_HEADING, *(f"Score {id}" for id in ids)}
            for column_index, heading in enumerate(gradebook.header):
                style = flagged if heading in flagged_headings else None
                if (text := row.get(heading)) and _NUMERIC_HEADING.fullmatch(heading):
                    sheet.write_number(row_index, column_index, float(text), style)
                elif text:
                    sheet.write_string(row_index, column_index, sanitize_text(text), style)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(gradebook.rows), len(gradebook.header) - 1)
        sheet.autofit(_MAX_COLUMN_PIXELS)
    return file.getvalue()


def _escape_cell(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    cell = sanitize_text(cell).strip()
    return f"'{cell}" if cell.startswith(_FORMULA_PREFIXES) else cell


def _unescape_cell(cell: str) -> str:
    return cell.removeprefix("'") if cell[1:].startswith(_FORMULA_PREFIXES) else cell


def _read_gradebook(path: Path) -> tuple[list[str], list[Row]]:
    data = read_bytes(path)
    format_path = path.with_suffix(".xlsx" if data.startswith(b"PK") else ".csv")
    (table,) = parse_tables(data, format_path, lambda row: True)
    header, *rows = [list(map(_unescape_cell, row)) for row in table.rows]
    return header, [
        dict(zip(header, row, strict=False)) for row in rows if row[:1] != ["Points Possible"]
    ]


def _list_students(header: list[str], rows: list[Row]) -> list[Student]:
    columns = find_identity_columns(header)
    return [
        (columns and columns.build_student([row.get(h, "") for h in header])) or Student("")
        for row in rows
    ]


def _merge_gradebooks(path: Path, gradebook: Gradebook, diagnostics: Diagnostics) -> Gradebook:
    """Adds the rows of the file at `path` that have a score which `gradebook` lacks."""
    header, earlier_rows = _read_gradebook(path)
    score_heading = SCORE_HEADING if SCORE_HEADING in header else header[-1]
    earlier_students = _list_students(header, earlier_rows)
    students = _list_students(gradebook.header, gradebook.rows)
    # Of the earlier rows, which are the fuller list, so that a loose match is a unique one.
    index = StudentIndex(earlier_students)
    positions = {
        index.match_student(student).student_index: i for i, student in enumerate(students)
    }
    remaining, rows, kept = dict(enumerate(gradebook.rows)), [], []
    for earlier_position, earlier in enumerate(earlier_rows):
        position = positions.get(earlier_position)
        row = remaining.pop(position, {}) if position is not None else {}
        if row.get(gradebook.score_heading) or (row and not earlier.get(score_heading)):
            identity = {h: text for h, text in earlier.items() if "ID" in h or h == "Section"}
            rows.append(row | {h: text for h, text in identity.items() if not row.get(h)})
        else:
            rows.append(earlier)
            kept += [earlier] if earlier.get(score_heading) else []
    fingerprints = {row.get(SET_HEADING) for row in gradebook.rows}
    is_same_paper = gradebook.score_heading in header and all(
        row.get(SET_HEADING) in fingerprints for row in earlier_rows
    )
    if not is_same_paper or (SET_HEADING not in header and header != gradebook.header):
        if not kept:
            return gradebook
        raise InputError(
            f"{path}: it has scores on another paper, or in another layout, for "
            f"{format_count(len(kept), 'student')} outside this run, so it was kept. "
            "Move it, or choose another name."
        )
    if kept:
        diagnostics.notes.append(
            f"{path}: kept the earlier scores of {format_count(len(kept), 'student')} with no "
            "answers in this run. Delete the file to start afresh."
        )
    widest = max(gradebook.header, header, key=len)
    merged_header = list(dict.fromkeys([*widest, *gradebook.header, *header]))
    return gradebook._replace(header=merged_header, rows=[*rows, *remaining.values()])
