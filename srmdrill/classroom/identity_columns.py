"""Recognizes the columns that identify a student, as learning platforms and forms head them."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from srmdrill.document.prose import sanitize_text
from srmdrill.storage.student import Student
from srmdrill.storage.tables import normalize_heading


class Field(StrEnum):
    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    # The institution's own number.
    STUDENT_ID = "student_id"
    EMAIL = "email"
    LOGIN = "login"
    # A platform's internal number: `ID` in Canvas, and `Identifier` in a Moodle worksheet.
    LMS_ID = "lms_id"
    SECTION = "section"


# Each is matched against a whole normalized heading, and the first that matches applies.
_HEADING_PATTERNS = {
    field: re.compile(
        rf"(?:(?:what is|what s|please enter|enter|type|write) )?(?:your )?(?:{pattern})"
        r"(?: ?\d| please| here| optional| required)?"
    )
    for field, pattern in {
        Field.FIRST_NAME: r"(?:student )?(?:first|given|fore) ?names?|first",
        Field.LAST_NAME: r"(?:student )?(?:last|family|sur) ?name|last",
        Field.NAME: r"(?:student s |student |candidate |full |display |first and last )*names?"
        r"(?: first (?:and )?last| last first)?|students?|learner|participant",
        Field.STUDENT_ID: r"(?:student|sis|sis user|candidate|matriculation|university) ?"
        r"(?:id|id number|number|no)|id ?number|org ?defined ?id",
        Field.EMAIL: r"(?:student |school |university )?e ?mail(?: address)?",
        Field.LOGIN: r"user ?name|(?:sis )?login(?: id)?|net ?id|user id",
        Field.LMS_ID: r"id|identifier",
        Field.SECTION: r"section",
    }.items()
}
_CANVAS_HEADINGS = {"sis user id", "sis login id", "sis id", "section id"}
# In Microsoft Forms, which has these columns, `ID` is a row number.
_FORM_HEADINGS = {"start time", "completion time"}
_PLACEHOLDERS = ("", "-", "anonymous", "n/a")
# A numeric identifier that a spreadsheet or a data frame saved as a float.
_FLOAT_IDENTIFIER = re.compile(r"\A([0-9]+)\.0+\Z")
_NON_STUDENT_NAME = re.compile(
    r"points possible|`+\w*|[-=_]{3,}|student, test|test student|.*_previewuser"
    r"|(?:(?:overall|group|class|grand) )?(?:totals?|average|mean|median|count)"
    r"(?: (?:enrolled|students|score))?(?:\s*[:=(].*|\s+\d+)?|\d+ students?",
    re.IGNORECASE,
)


class IdentityColumns(NamedTuple):
    # For each field, its column indices. The first cell that is filled gives the value.
    indices: frozendict[Field, tuple[int, ...]]

    @property
    def column_indices(self) -> set[int]:
        return {index for indices in self.indices.values() for index in indices}

    def read_field(self, row: Sequence[str], field: Field) -> str:
        for index in self.indices.get(field, ()):
            value = " ".join(sanitize_text(row[index]).split()) if index < len(row) else ""
            if value.casefold() not in _PLACEHOLDERS:
                if field is Field.NAME:
                    return value
                # Brightspace puts # before its identifiers.
                return _FLOAT_IDENTIFIER.sub(r"\1", value.removeprefix("#"))
        return ""

    def read_name(self, row: Sequence[str]) -> str:
        name, first_name, last_name = (
            self.read_field(row, field) for field in (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME)
        )
        # Beside a surname column, `Name` is the given name unless it already has the surname.
        has_surname = f" {last_name} ".casefold() in f" {name} ".replace(",", " ").casefold()
        if name and (not last_name or (has_surname and name != last_name)):
            return name
        return f"{first_name or name} {last_name}".strip()

    def is_student_row(self, row: Sequence[str]) -> bool:
        """False for a row that is empty, or that a platform or a spreadsheet adds.

        A row that is filled but has no identity is a student's row; `build_student` returns None.
        """
        cells = [cell.strip() for cell in row if cell.strip()]
        if all(cell in ("Manual Posting", "Muted") for cell in cells):
            return False
        return not _NON_STUDENT_NAME.fullmatch((self.read_name(row) or cells[0])[:200])

    def build_student(self, row: Sequence[str]) -> Student | None:
        """None if the row has no name and no identifier."""
        student = Student(
            self.read_name(row),
            self.read_field(row, Field.STUDENT_ID),
            self.read_field(row, Field.EMAIL),
            self.read_field(row, Field.LOGIN),
            self.read_field(row, Field.LMS_ID),
            self.read_field(row, Field.SECTION),
        )
        name = student.name or student.primary_id
        return student._replace(name=name) if name else None


def find_identity_columns(header: Sequence[str]) -> IdentityColumns | None:
    """None if no column of `header` identifies a student."""
    headings = list(map(normalize_heading, header))
    indices: dict[Field, tuple[int, ...]] = {}
    for index, heading in enumerate(headings):
        field = next((f for f, p in _HEADING_PATTERNS.items() if p.fullmatch(heading)), None)
        if field:
            indices[field] = (*indices.get(field, ()), index)
    if _FORM_HEADINGS.intersection(headings):
        indices.pop(Field.LMS_ID, None)
    elif "id" in headings and not _CANVAS_HEADINGS.intersection(headings):
        indices.setdefault(Field.STUDENT_ID, indices.pop(Field.LMS_ID))
    return IdentityColumns(frozendict(indices)) if indices.keys() - {Field.SECTION} else None
