"""The blank answer sheet, as text and as a workbook."""

import io
from collections.abc import Sequence
from datetime import datetime

lazy import xlsxwriter

from srmdrill.classroom.export.fragments import RenderedProblem
from srmdrill.classroom.export.pages import PRECISION_INSTRUCTION, Cover

_TEXT_INSTRUCTIONS = (
    "# Type each answer after its colon. Leave out any step that you skip.",
    f"# {PRECISION_INSTRUCTION}",
    "# Put commas between the entries of a vector.",
)
_WORKBOOK_INSTRUCTION = "# Type each answer in column C. Leave out any step that you skip."
_COLUMN_WIDTHS = (12, 24, 36)
# Excel's built-in format "@", under which 2/3 stays text instead of becoming a date.
_TEXT_FORMAT = 49
# Fixed, so that a seed determines every byte.
_CREATION_TIME = datetime(2000, 1, 1)


def format_blank_sheet(problems: Sequence[RenderedProblem], cover: Cover) -> str:
    lines = [*_TEXT_INSTRUCTIONS, *map(" ".join, _list_header_fields(cover))]
    for problem in problems:
        lines += ["", *[f"{problem.id} {name}: " for name in problem.part_names]]
    return "\n".join(lines) + "\n"


def render_blank_workbook(problems: Sequence[RenderedProblem], cover: Cover) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": _CREATION_TIME})
        sheet = workbook.add_worksheet("Answers")
        plain = workbook.add_format({"num_format": _TEXT_FORMAT})
        bold = workbook.add_format({"num_format": _TEXT_FORMAT, "bold": True})
        boxed = workbook.add_format({"num_format": _TEXT_FORMAT, "border": 1})
        for column, width in enumerate(_COLUMN_WIDTHS):
            sheet.set_column(column, column, width, plain)
        fields = _list_header_fields(cover)
        for row, (key, value) in enumerate(fields):
            sheet.write_string(row, 0, key, bold)
            sheet.write_string(row, 1, value, plain if value else boxed)
        sheet.write_string(len(fields), 0, _WORKBOOK_INSTRUCTION)
        header_row = len(fields) + 2
        sheet.write_row(header_row, 0, ("problem", "part", "answer"), bold)
        slots = ((problem.id, name) for problem in problems for name in problem.part_names)
        for row, (id, part_name) in enumerate(slots, header_row + 1):
            sheet.write_string(row, 0, id)
            sheet.write_string(row, 1, part_name)
            sheet.write_blank(row, 2, None, boxed)
        sheet.ignore_errors({"number_stored_as_text": "A1:C1048576"})
    return output.getvalue()


def _list_header_fields(cover: Cover) -> list[tuple[str, str]]:
    student = cover.student
    fields = [("set:", cover.set_id), ("name:", student.name if student else "")]
    return [*fields, ("id:", student.primary_id)] if student and student.primary_id else fields
