"""Streams a workbook's XML for what the workbook reader cannot report.

The reader allocates every cell up to the last filled one, so the span is checked first. It also
returns a formula with no cached value as an empty cell.
"""

import re
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

_CELL_REFERENCE = re.compile(r"([A-Z]+)(\d+)")


class CellLimitError(Exception):
    """The worksheets span more than the maximum cell count."""


def scan_workbook(archive: ZipFile, max_cell_count: int) -> dict[str, list[tuple[int, int]]]:
    """By worksheet name, the row and column indices of formulas that have no value."""
    scanner: _Scanner
    if "content.xml" in archive.namelist():
        scanner = _OdsScanner(max_cell_count)
        scanner.scan_member(archive, "content.xml")
    else:
        scanner = _XlsxScanner(max_cell_count)
        for sheet_name, member_name in _locate_worksheets(archive).items():
            scanner.start_sheet(sheet_name)
            scanner.scan_member(archive, member_name)
    return scanner.valueless_formulas


def _locate_worksheets(archive: ZipFile) -> dict[str, str]:
    relationships = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {element.get("Id"): element.get("Target", "") for element in relationships}
    return {
        sheet.get("name", ""): "xl/" + targets[value].lstrip("/").removeprefix("xl/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        if sheet.get("state", "visible") == "visible"
        for attribute, value in sheet.items()
        if attribute.endswith("}id")
    }


class _Scanner:
    def __init__(self, max_cell_count: int) -> None:
        self.valueless_formulas: dict[str, list[tuple[int, int]]] = {}
        self._parser = expat.ParserCreate()
        self._remaining_cell_count = max_cell_count
        self._formulas: list[tuple[int, int]] = []
        # The current cell's one-based position, and the sheet's span so far.
        self._row = self._column = self._row_count = self._column_count = 0

    def scan_member(self, archive: ZipFile, member_name: str) -> None:
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start_element
        with archive.open(member_name) as member:
            self._parser.ParseFile(member)

    def start_sheet(self, name: str) -> None:
        self._remaining_cell_count -= self._row_count * self._column_count
        self._row = self._column = self._row_count = self._column_count = 0
        self._formulas = self.valueless_formulas[name] = []

    def _extend_span(self) -> None:
        self._row_count = max(self._row_count, self._row)
        self._column_count = max(self._column_count, self._column)
        if self._row_count * self._column_count > self._remaining_cell_count:
            raise CellLimitError

    def _add_formula(self) -> None:
        if self._row < 1 or self._column < 1:
            raise ValueError("a formula is outside every cell")
        self._formulas.append((self._row - 1, self._column - 1))

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError


class _XlsxScanner(_Scanner):
    _reference = ""
    _is_text_formula = False

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row":
                self._parser.CharacterDataHandler = None
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._parser.CharacterDataHandler = None
                self._is_text_formula = attributes.get("t") == "str"
                self._move_to_cell(attributes.get("r", ""))
            case "f" if not self._is_text_formula and self._column:
                self._extend_span()
                self._add_formula()
            case "v" | "is":
                self._extend_span()
                if self._formulas[-1:] == [(self._row - 1, self._column - 1)]:
                    self._parser.CharacterDataHandler = self._discard_formula
            case "extLst":
                # Its formulas belong to validation and formatting rules.
                self._column = 0

    def _move_to_cell(self, reference: str) -> None:
        if not (match := _CELL_REFERENCE.fullmatch(reference.upper())):
            self._column += 1
            return
        self._row, self._column = int(match[2]), 0
        for letter in match[1][:10]:
            self._column = 26 * self._column + ord(letter) - 64

    def _discard_formula(self, cached_value: str) -> None:
        if cached_value.strip():
            self._formulas.pop()
            self._parser.CharacterDataHandler = None


class _OdsScanner(_Scanner):
    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag:
            case "table:table":
                self.start_sheet(attributes.get("table:name", ""))
            case "table:table-row":
                self._row += abs(int(attributes.get("table:number-rows-repeated", 1)))
                self._column = 0
            case "table:table-cell" | "table:covered-table-cell":
                self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
                has_value = any(name.startswith("office:") for name in attributes)
                if has_value or "table:formula" in attributes:
                    self._extend_span()
                if attributes.get("calcext:value-type") == "error" or (
                    "table:formula" in attributes and not has_value
                ):
                    self._add_formula()
