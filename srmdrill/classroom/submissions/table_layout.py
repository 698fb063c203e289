"""Recognizes a response table's columns: long (a row a response) or wide (a row a student)."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from srmdrill.classroom.identity_columns import IdentityColumns, find_identity_columns
from srmdrill.classroom.submissions.labels import split_problem_id, starts_with_number
from srmdrill.storage.tables import find_column, normalize_heading

_PROBLEM_HEADINGS = ("problem", "question", "problem id", "question number", "problem number", "q")
_PART_HEADINGS = ("part", "step")
_RESPONSE_HEADINGS = ("answer", "response", "answers", "your answer", "your response")
_FORM_TIME_HEADINGS = ("timestamp", "completion time")
_TIME_HEADINGS = (*_FORM_TIME_HEADINGS, "submitted", "completed", "submitted at", "date submitted")
# What platforms add, and what is not worth a note when it is ignored.
_METADATA_HEADING = re.compile(
    r"(?:total )?(?:score|points|grade)(?: \d.*)?|(?:points|feedback) .*|quiz feedback|state|status"
    r"|start time|started(?: on)?|time taken|duration|last modified time|attempt|n (?:in)?correct"
    r"|section(?: sis)? id|institution|department|(?:question|right answer) \d+|id"
)
_CANVAS_QUESTION = re.compile(r"(\d{3,}): *(.*)", re.DOTALL)
_MOODLE_RESPONSE = re.compile(r"response \d+")
_POINTS_HEADING = re.compile(r"\d+(?:[.,]\d+)?")
# Moodle's grade report and Google Forms' quiz columns hold marks, not responses.
_MARKS_HEADING = re.compile(r"q\. ?\d+ ?/[\d.,]+|.*\[(?:score|feedback|total pts.*)\].*", re.I)
_EMBEDDED_ID = re.compile(r"\b(?:problem|question|exercise) +#?\d.*", re.IGNORECASE)
_QUESTION_NUMBER = re.compile(r"\D|\d+(?:[.):]\s|$)")
_MAX_COLUMN_COUNT = 20_000


class Layout(NamedTuple):
    identity: IdentityColumns | None
    set_column: int | None
    time_column: int | None
    # Only a long table has these two.
    problem_column: int | None
    part_column: int | None
    # By column index, the label that names the problem. It is empty in a long table.
    response_labels: dict[int, str]
    ignored_headings: list[str]
    # True if the headings name no problem, so that their order decides.
    is_positional: bool = False


def recognize_layout(row: Sequence[str], problem_ids: dict[str, None]) -> Layout | None:
    """None if `row` is not a response table's header. `problem_ids` are case-folded, in order."""
    header = [" ".join(cell[:1000].split()) for cell in row[:_MAX_COLUMN_COUNT]]
    if _is_field_row(header, problem_ids):
        return None
    identity = find_identity_columns(header)
    set_column = find_column(header, ("set", "set id"))
    time_column = find_column(header, _TIME_HEADINGS)
    problem_column = find_column(header, _PROBLEM_HEADINGS)
    response_column = find_column(header, _RESPONSE_HEADINGS)
    is_long = problem_column is not None and response_column is not None
    part_column = find_column(header, _PART_HEADINGS) if is_long else None
    problem_column = problem_column if is_long else None
    known_columns = {set_column, time_column, problem_column, part_column}
    known_columns |= identity.column_indices if identity else set()
    headings = {i: text for i, text in enumerate(header) if text and i not in known_columns}
    is_positional = False
    if is_long and response_column is not None:
        labels = {response_column: ""}
    elif identity:
        headings = _drop_marks_columns(headings, problem_ids)
        labels = _label_numbered_columns(headings, problem_ids)
        if not labels:
            labels, is_positional = _label_by_position(header, headings, problem_ids), True
    if not is_long and not (identity and labels):
        return None
    ignored = [text for i, text in headings.items() if i not in labels and not _is_metadata(text)]
    columns = set_column, time_column, problem_column, part_column
    return Layout(identity, *columns, labels, ignored, is_positional)


def _is_field_row(row: list[str], problem_ids: dict[str, None]) -> bool:
    """Whether `row` is a key and its value, such as `id:` and `1001` above a sheet's header."""
    cells = list(filter(None, row))
    if len(cells) != 2 or not cells[0].endswith(":"):
        return False
    return cells[0] == "id:" or not split_problem_id(cells[1], problem_ids)


def _is_metadata(heading: str) -> bool:
    return bool(_METADATA_HEADING.fullmatch(normalize_heading(heading)))


def _get_canvas_text(heading: str, problem_ids: dict[str, None]) -> str | None:
    match = _CANVAS_QUESTION.fullmatch(heading)
    return match[2] if match and match[1] not in problem_ids else None


def _drop_marks_columns(headings: dict[int, str], problem_ids: dict[str, None]) -> dict[int, str]:
    """In Canvas's report, a heading that is only a number is a question's points."""
    is_canvas = any(_get_canvas_text(text, problem_ids) is not None for text in headings.values())
    return {
        index: text
        for index, text in headings.items()
        if not _MARKS_HEADING.fullmatch(text)
        and not (is_canvas and _POINTS_HEADING.fullmatch(text))
    }


def _label_numbered_columns(
    headings: dict[int, str], problem_ids: dict[str, None]
) -> dict[int, str]:
    # Moodle's report may also have the columns `Question 1` and `Right answer 1`.
    moodle = {i: text for i, text in headings.items() if _MOODLE_RESPONSE.fullmatch(text.lower())}
    labels = {}
    for index, text in (moodle or headings).items():
        if (question := _get_canvas_text(text, problem_ids)) is not None:
            text = question if _QUESTION_NUMBER.match(question) else ""
        if split_problem_id(text, problem_ids) or starts_with_number(text):
            labels[index] = text
        elif not _is_metadata(text) and (match := _EMBEDDED_ID.search(text[:200])):
            labels[index] = match[0]
    return labels


def _label_by_position(
    header: list[str], headings: dict[int, str], problem_ids: dict[str, None]
) -> dict[int, str]:
    """Only for a form or a quiz that has exactly one question for each problem."""
    columns = [i for i, text in headings.items() if _get_canvas_text(text, problem_ids) is not None]
    if not columns and find_column(header, _FORM_TIME_HEADINGS) is not None:
        columns = [index for index, text in headings.items() if not _is_metadata(text)]
    return dict(zip(columns, problem_ids, strict=True)) if len(columns) == len(problem_ids) else {}


def count_columns_by_problem(layout: Layout, problem_ids: dict[str, None]) -> Counter[str]:
    splits = (split_problem_id(label, problem_ids) for label in layout.response_labels.values())
    return Counter(split[0] for split in splits if split)
