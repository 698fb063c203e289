"""What `grade` has to tell the tutor about the input."""

from dataclasses import dataclass, field
from pathlib import Path

from srmdrill.errors import InputError


class LimitError(InputError):
    """The input as a whole is past a limit, so nothing is graded."""


@dataclass
class Diagnostics:
    # Each makes the exit status 1.
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Each file that was not read as answers, with a clause that says why.
    skipped_files: dict[Path, str] = field(default_factory=dict)
