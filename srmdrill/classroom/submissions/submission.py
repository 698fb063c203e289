"""What one file holds for one student, and how its entries resolve to parts of a paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_series
from srmdrill.storage.student import Student

MAX_QUOTE_LENGTH = 60

# A student's problems, by case-folded id.
type Paper = Mapping[str, Problem]


class UnmatchedEntryError(Exception):
    """An entry belongs to no part of the paper. The message is a clause that says why."""

    @classmethod
    def from_unknown_problem(cls, label: str) -> Self:
        return cls(f"“{label[:MAX_QUOTE_LENGTH]}” names no problem on this paper")

    @classmethod
    def from_unknown_part(cls, label: str, problem: Problem) -> Self:
        names = format_series(part.name for part in problem.asked_parts)
        quoted = label.strip()[:MAX_QUOTE_LENGTH]
        return cls(f"problem {problem.id} has no part “{quoted}”, only {names}")


class Response(NamedTuple):
    # Case-folded.
    problem_id: str
    part_name: str
    # Empty if the entry is blank.
    text: str
    # Why the text is not what was typed, if the file format altered it.
    error: str = ""
    # No label named the part, so a response whose label does name it takes precedence.
    is_inferred: bool = False


class Entry(Protocol):
    """A line or a cell."""

    @property
    def location(self) -> str: ...

    def resolve_response(self, paper: Paper) -> Response:
        """Raises UnmatchedEntryError."""


@dataclass(eq=False, slots=True)
class Submission:
    path: Path
    # As the file's content states it.
    student: Student | None = None
    set_id: str = ""
    entries: list[Entry] = field(default_factory=list)
    # For a table: the first row's location, and its position in the file.
    location: str = ""
    position: int = 0
    # As a platform recorded it.
    timestamp: datetime | None = None
    # The file's, which is weaker evidence.
    modified_time: datetime | None = None
    # Of two files in the same series, the one with the greater version is the later.
    series: str = ""
    version: tuple[int, ...] = ()
    # True for the rows of a long table, which replace single parts and not whole problems.
    is_partial: bool = False

    @property
    def source(self) -> str:
        return f"{self.path}, {self.location}" if self.location else str(self.path)
