"""Reads the visible worksheets of an xlsx or ods workbook."""

import datetime
import io
import zipfile
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from srmdrill.errors import InputError
from srmdrill.storage.archives import ARCHIVE_ERRORS
from srmdrill.storage.text_files import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from srmdrill.storage.workbook_scan import CellLimitError, scan_workbook

_DATE_TYPES = (datetime.date, datetime.time, datetime.timedelta)
_DATE_MESSAGE = "holds a date or a time. Format the cell as text, and type the answer again."
_ERROR_MESSAGE = "holds a spreadsheet error. Format the cell as text, and type the answer again."
_FORMULA_MESSAGE = "holds a formula with no value. Recalculate the workbook, and save it again."


class Worksheet(NamedTuple):
    name: str
    rows: list[list[str]]
    # By row and column index, the rest of a sentence whose subject is the cell.
    cell_errors: dict[tuple[int, int], str]


def read_worksheets(data: bytes, path: Path, max_cell_count: int) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(
                    f"{path}: unpacks to more than the limit of {MAX_FILE_MEGABYTES} MB. "
                    "Split it up."
                )
            valueless_formulas = scan_workbook(archive, max_cell_count)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            _read_worksheet(workbook, sheet.name, valueless_formulas.get(sheet.name, []))
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except CellLimitError as error:
        raise InputError(
            f"{path}: its sheets span more than the limit of {max_cell_count:,} cells. "
            "Delete any stray cell far from the table."
        ) from error
    except (CalamineError, ExpatError, ParseError, LookupError, *ARCHIVE_ERRORS) as error:
        raise InputError(
            f"{path}: cannot be opened as a workbook ({error}). "
            "Save it again as xlsx or ods, with no password."
        ) from error


def _read_worksheet(
    workbook: CalamineWorkbook, name: str, valueless_formulas: list[tuple[int, int]]
) -> Worksheet:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    rows: list[list[str]] = []
    errors: dict[tuple[int, int], str] = {}
    for values in sheet.to_python(skip_empty_area=False, preserve_errors=True):
        for column_index, value in enumerate(values):
            if isinstance(value, CellError):
                errors[len(rows), column_index] = _ERROR_MESSAGE
            elif isinstance(value, _DATE_TYPES):
                errors[len(rows), column_index] = _DATE_MESSAGE
        rows.append(list(map(_format_value, values)))
    for row_index, column_index in valueless_formulas:
        rows += [[] for _ in range(row_index + 1 - len(rows))]
        row = rows[row_index]
        row += [""] * (column_index + 1 - len(row))
        row[column_index] = row[column_index] or "=…"
        errors.setdefault((row_index, column_index), _FORMULA_MESSAGE)
    return Worksheet(name, rows, errors)


def _format_value(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    # A spreadsheet shows 15 digits; any more are binary rounding error.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
