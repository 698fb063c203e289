"""Reads a text or Markdown answer sheet, or a filled-in worksheet."""

import re
from collections.abc import Container
from pathlib import Path

from srmdrill.classroom.identity_columns import Field, find_identity_columns
from srmdrill.classroom.submissions.limits import MAX_ENTRY_COUNT
from srmdrill.classroom.submissions.sheet_lines import SheetLine
from srmdrill.classroom.submissions.submission import Submission
from srmdrill.classroom.submissions.worksheet_lines import (
    WorksheetLine,
    extract_typed_text,
    read_part_label,
)
from srmdrill.errors import InputError
from srmdrill.storage.student import normalize_name

_HEADER = re.compile(r"(?:[-*] +)?([^\W\d][\w -]{0,30}?)\s*[:=：](.*)")
_PROBLEM_HEADING = re.compile(
    r"(?:#* *((?:problem|question|exercise) +#?[\w.-]*\w|q\d+)|#+ +(\d+))[.:)]?"
    r"(?: *[(\[][^()]{0,30}(?:point|pt|mark)s?[)\]])?",
    re.IGNORECASE,
)
_EMPTY_SLOT = re.compile(r"\S+ \w+:")
_NUMBERED_LINE = re.compile(
    r"\(?(?:q|problem |question )?\d+(?:[.)]\s|\s+[^\d\s,;])", re.IGNORECASE
)
_BOLD_LEAD = re.compile(r"(?:[-*+] +)?\*\*(.{1,80}?)\*\*")
_MARKDOWN_ESCAPE = re.compile(r"\\([\\`*_\[\]<>|#&~^@{}$.])")
_MARKDOWN_WRAPPER = re.compile(r"(?<=[:=] )(\*\*|`)(.+)\1$")
_MARKDOWN_LAYOUT = re.compile(r"```.*|[-=_*|: ]{3,}|<!--.*-->")
_POINTS_LINE = re.compile(r"\(\$?[\d.,/…]+\$? points\)")
_WORKSHEET_MARKER = re.compile(r"^\*\*Set:\*\*", re.MULTILINE)


def parse_sheet(text: str, path: Path, instruction_lines: Container[str] = ()) -> list[Submission]:
    """A second name starts another submission. One with no response has no entries.

    `instruction_lines` are the tutor's text above a worksheet's first problem, and are ignored.
    """
    if max(text.count("\n"), text.count("\r")) > MAX_ENTRY_COUNT:
        raise InputError(f"{path}: more than the limit of {MAX_ENTRY_COUNT:,} lines. Split it up.")
    parser = _SheetParser(path, instruction_lines)
    is_worksheet = _WORKSHEET_MARKER.search(text) and "\n## " in text
    add_line = parser.add_worksheet_line if is_worksheet else parser.add_sheet_line
    for number, line in enumerate(text.splitlines(), 1):
        add_line(number, line.rstrip())
    parser.finish_submission()
    return parser.submissions


def _strip_markdown(line: str) -> str:
    if _MARKDOWN_LAYOUT.fullmatch(line):
        return ""
    if line.startswith("|"):
        *labels, value = (cell.strip() for cell in line[1:].removesuffix("|").split("|"))
        is_header_row = value.lower() in ("answer", "response")
        return "" if is_header_row else f"{' '.join(labels)}: {value}"
    line = line.removeprefix("> ")
    if lead := _BOLD_LEAD.match(line):
        line = lead[1] + line[lead.end() :]
    return _MARKDOWN_ESCAPE.sub(r"\1", _MARKDOWN_WRAPPER.sub(r"\2", line[:10_000]))


class _SheetParser:
    def __init__(self, path: Path, instruction_lines: Container[str]) -> None:
        self.submissions: list[Submission] = []
        self._instruction_lines = instruction_lines
        self._path, self._is_markdown = path, path.suffix.lower() != ".txt"
        self._submission = Submission(path)
        self._identity: dict[str, str] = {}
        self._heading = self._first_line = self._part_label = self._open_fence = ""
        # The line above, if its response may continue on this one.
        self._open_line: SheetLine | None = None
        self._has_response = False

    def finish_submission(self) -> None:
        submission, columns = self._submission, find_identity_columns(list(self._identity))
        submission.student = columns and columns.build_student(list(self._identity.values()))
        if not self._has_response:
            submission.entries.clear()
        self.submissions.append(submission)
        self._submission = Submission(self._path, set_id=submission.set_id)
        self._identity, self._heading, self._has_response = {}, "", False

    def add_sheet_line(self, number: int, raw_line: str) -> None:
        line, open_line, self._open_line = raw_line.lstrip(), self._open_line, None
        if line and (self._is_markdown or line.startswith("**")):
            line = _strip_markdown(line)
        if not line or (not line[0].isdigit() and self._consume_header(line)):
            return
        if not (text := line.partition("#")[0].rstrip()):
            return
        entries, is_indented = self._submission.entries, raw_line[0].isspace()
        has_label = ":" in text or (
            not is_indented and open_line and ("=" in text or _NUMBERED_LINE.match(text))
        )
        if open_line and not has_label and (is_indented or open_line.text[-1] in ":="):
            separator = " " if open_line.text[-1] in ":=" else "\n"
            entries[-1] = entry = open_line._replace(text=open_line.text + separator + text)
            self._open_line = entry if is_indented and len(entry.text) < 10_000 else None
            self._has_response = True
            return
        entries.append(entry := SheetLine(number, text, self._heading))
        if text[-1] in ":=":
            self._open_line = entry
        self._has_response = self._has_response or not _EMPTY_SLOT.fullmatch(text)

    def add_worksheet_line(self, number: int, raw_line: str) -> None:
        line = raw_line.strip()
        if self._open_fence:
            self._open_fence = "" if line == self._open_fence else self._open_fence
        elif line == "$$" or line.endswith("```text"):
            self._open_fence = line.removesuffix("text")
        elif not line or self._is_worksheet_boilerplate(number, line):
            return
        elif line[0] == "#":
            self._consume_header(_strip_markdown(line))
        elif self._heading:
            self._part_label = read_part_label(line) or self._part_label
            self._first_line = self._first_line or line
            self._submission.entries.append(
                WorksheetLine(number, line, self._heading, self._first_line, self._part_label)
            )
            self._has_response = self._has_response or bool(extract_typed_text(line))
        elif line[0].isdigit() and ":" in line[:40]:
            self.add_sheet_line(number, raw_line)
        else:
            self._consume_header(_strip_markdown(line))

    def _is_worksheet_boilerplate(self, number: int, line: str) -> bool:
        """The title, instructions and points, which can resemble a heading, name or response."""
        if self._heading:
            return bool(_POINTS_LINE.fullmatch(line))
        return (number == 1 and line.startswith("# ")) or line in self._instruction_lines

    def _consume_header(self, line: str) -> bool:
        """Whether `line` is a problem's heading, the set's id, or a field of the identity."""
        if heading := _PROBLEM_HEADING.fullmatch(line):
            self._heading, self._first_line, self._part_label = heading[1] or heading[2], "", ""
            return True
        if not (match := _HEADER.match(line)):
            return False
        key, value = match[1].lower(), match[2].strip(" ._…")
        if key == "set":
            self._submission.set_id = value.partition("#")[0].strip()
            return True
        if not (columns := find_identity_columns([key])) or key in ("first", "last"):
            return False
        # An initial ends with a period, unlike the dotted line of a worksheet.
        value = match[2].strip() if value and ".." not in match[2] else value.strip("_")
        key = "name" if Field.NAME in columns.indices else key
        earlier = self._identity.get(key)
        if earlier and value and normalize_name(earlier) != normalize_name(value):
            self.finish_submission()
        self._identity[key] = self._identity.get(key) or value
        return True
