"""Reads the uploader and the version from the names in a platform's bulk download."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from srmdrill.storage.student import Student

_CANVAS_FILE = re.compile(r"([^\W\d_][^\W_]*(?:-[^\W_]+)*)_(?:(?:LATE|late)_)?(\d+)_(\d+)_(.+)")
_MOODLE_ENTRY = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_BLACKBOARD_FILE = re.compile(r".+?_([^_]+)_attempt_(\d{4}(?:-\d\d){5})(.*)")
_BLACKBOARD_NAME = re.compile(r"^Name: *(.*?) *\(([^()]+)\) *$", re.MULTILINE)
_BLACKBOARD_TEXT = re.compile(r"^Submission Field:(.*?)^Comments:", re.MULTILINE | re.DOTALL)
_COPY_NUMBER = re.compile(r"(.+?)(?:-(\d{1,3})| ?\((\d{1,3})\)|[-_ ]v(\d{1,3}))")


class Upload(NamedTuple):
    uploader: Student
    # False if the name is only a login or a contraction, so that the sheet's own reads better.
    has_display_name: bool = False
    timestamp: datetime | None = None
    # Canvas numbers its attachments in order of upload.
    attachment_number: int = 0
    is_receipt: bool = False


def parse_upload(path: Path, part_count: int) -> Upload | None:
    """Looks in the last `part_count` components of `path`, outermost first."""
    for name in path.parts[-part_count:]:
        if match := _MOODLE_ENTRY.fullmatch(name):
            return Upload(Student(match[1], lms_id=f"Participant {match[2]}"), True)
        if match := _BLACKBOARD_FILE.fullmatch(name):
            with suppress(ValueError):
                timestamp = datetime.strptime(match[2], "%Y-%m-%d-%H-%M-%S")
                uploader = Student(match[1], login=match[1])
                return Upload(uploader, timestamp=timestamp, is_receipt=match[3] == ".txt")
        if (match := _CANVAS_FILE.fullmatch(name)) and not _is_date(match[2], match[3]):
            return Upload(Student(match[1], lms_id=match[2]), attachment_number=int(match[3]))
    return None


def _is_date(first: str, second: str) -> bool:
    """Whether the numbers are more likely those of a name such as `week_03_2027_answers.txt`."""
    return first.startswith("0") or second.startswith("0")


def parse_receipt(text: str) -> tuple[Student | None, str]:
    """The student in a Blackboard receipt, and its text box with the line numbers preserved."""
    text = "\n".join(text.splitlines())
    name, box = _BLACKBOARD_NAME.search(text[:1000]), _BLACKBOARD_TEXT.search(text[:100_000])
    typed = "\n" * text.count("\n", 0, box.start()) + box[1] if box and ":" in box[1] else ""
    return name and Student(name[1] or name[2], login=name[2]), typed


def split_copy_number(stem: str) -> tuple[str, int]:
    """`answers-1` and `answers (1)` are later copies of `answers`, whose number is 0."""
    match = _COPY_NUMBER.fullmatch(stem)
    return (match[1], int(match[2] or match[3] or match[4])) if match else (stem, 0)
