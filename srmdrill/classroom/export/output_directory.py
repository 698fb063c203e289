"""Decides what becomes of the files that are already in an export's directory."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from srmdrill.classroom.export.export_options import decode_options
from srmdrill.errors import InputError
from srmdrill.storage.owned_files import (
    FileState,
    Transaction,
    list_file_names,
    list_unchanged_files,
    open_transaction,
)
from srmdrill.storage.problem_file import (
    ARCHIVE_DIRECTORY_NAME,
    FILE_NAME,
    ProblemFile,
    locate_archived_file,
)
from srmdrill.storage.student import compute_short_hash
from srmdrill.storage.text_files import read_text
lazy from srmdrill.classroom.submissions.input_files import ADJUSTMENTS_FILE_NAME

COMMENT_PREFIX = "Exported by srmdrill"

_ARCHIVE_PREFIX = f"{ARCHIVE_DIRECTORY_NAME}/"
_TOP_LEVEL_NAMES = (FILE_NAME, "answers.txt", "solutions.md", "worksheet.md")
# The names that an export writes, for a directory whose manifest is missing.
_EXPORTED_NAME = re.compile(
    r"(?:(?:students|solutions)/[^/]+/)?(?:(?:worksheets?|solutions|formulas)\.(?:md|pdf)|answers\.txt"
    r"|(?:solution-)?figures/figure-[^/]+\.svg)|handout\.zip|canvas\.zip|moodle\.xml"
)
_TEXT_SUFFIXES = (".txt", ".md")
_OTHER_RESPONSE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".zip")
# A problem's id, and then anything but a part's name and a colon alone.
_RESPONSE_LINE = r"(?im)^[ \t*_>-]*(?:q|problem|question)? ?(?:{ids})\b(?! \S+:\s*$)[^\w\n]*\w"


class OutputDirectory:
    """From `open_output_directory`. Nothing in the directory changes until the commit."""

    def __init__(self, transaction: Transaction, input_paths: Sequence[Path]) -> None:
        self._transaction, self.path = transaction, transaction.directory
        self._input_paths = {path.resolve() for path in input_paths}
        # For the tutor, on what was kept.
        self.notes: list[str] = []
        self._kept_names: list[str] = []
        # The problem file of an earlier export, and the options that it saved.
        self.previous = self._read_previous_file()
        self.saved_options = decode_options(self.previous and self.previous.export_options)

    def _read_previous_file(self) -> ProblemFile | None:
        with suppress(InputError):
            previous = ProblemFile(self.path / FILE_NAME)
            is_recorded = FILE_NAME in self._transaction.manifest
            if is_recorded or previous.text.startswith(f"# {COMMENT_PREFIX}"):
                return previous
        return None

    def find_problem_file(self, set_id: str) -> ProblemFile | None:
        """The current or archived one for `set_id`."""
        if self.previous and self.previous.set_id == set_id:
            return self.previous
        archived_path = locate_archived_file(self.path / FILE_NAME, set_id)
        return ProblemFile(archived_path) if archived_path else None

    def replace_export(self, set_id: str) -> bool:
        """Schedules the earlier export's removal. Returns whether it is of the same set."""
        transaction, previous = self._transaction, self.previous
        is_same_set = previous is not None and previous.set_id == set_id
        if not is_same_set and (self.path / FILE_NAME).resolve() in self._input_paths:
            raise InputError(
                f"{self.path / FILE_NAME}: an input of this export, which would replace it. "
                "Nothing was written. Export to another directory."
            )
        if transaction.get_state(FILE_NAME) is FileState.MODIFIED:
            raise InputError(
                f"{self.path / FILE_NAME}: edited since it was exported, so nothing was written. "
                "Export to another directory, with --problems to use the edits."
            )
        for name in transaction.manifest:
            if not name.startswith(_ARCHIVE_PREFIX):
                transaction.remove_file(name)
        if previous and not is_same_set:
            self._archive_previous_set(previous)
        elif previous and transaction.get_state(FILE_NAME) is FileState.FOREIGN:
            self._archive_file(FILE_NAME, f"{set_id}-{compute_short_hash(previous.text)}")
        return is_same_set

    def _archive_previous_set(self, previous: ProblemFile) -> None:
        transaction = self._transaction
        has_manifest = FILE_NAME in transaction.manifest
        ignored_paths = {p.resolve() for p in list_unchanged_files(self.path, "grade")}
        ignored_paths |= self._input_paths
        unrecorded_names = []
        for name in list_file_names(self.path):
            if name == FILE_NAME or name.startswith((_ARCHIVE_PREFIX, ".")) or "/." in name:
                continue
            path, state = self.path / name, transaction.get_state(name)
            if state is FileState.UNCHANGED or path.resolve() in ignored_paths:
                continue
            is_exported = not has_manifest and _EXPORTED_NAME.fullmatch(name)
            if state is FileState.MODIFIED:
                cause = "filled in or edited"
            elif is_exported and path.name != "answers.txt":
                unrecorded_names.append(name)
                continue
            elif name == ADJUSTMENTS_FILE_NAME:
                cause = f"holds adjustments to set {previous.set_id}"
            elif _may_hold_responses(path, previous):
                cause = "filled in" if is_exported else f"may hold answers to set {previous.set_id}"
            else:
                unrecorded_names += [name] if is_exported else []
                continue
            raise InputError(
                f"{path}: {cause}, and this export would change the problems. Nothing was written. "
                "Export to another directory, or move that file."
            )
        is_valid_name = re.fullmatch(r"[a-z0-9]+", previous.set_id)
        archive_name = previous.set_id if is_valid_name else compute_short_hash(previous.text)
        for name in unrecorded_names:
            transaction.move_file(name, f"{_ARCHIVE_PREFIX}{archive_name}/{name}")
        self._archive_file(FILE_NAME, archive_name)

    def _archive_file(self, name: str, archive_name: str) -> None:
        new_name = f"{_ARCHIVE_PREFIX}{archive_name}/{name}"
        self._transaction.move_file(name, new_name)
        self.notes.append(f"the earlier problem file is kept as {self.path / new_name}.")

    def write_files(
        self, files: Mapping[str, bytes], prefix: str = "", keeps_edits: bool = False
    ) -> None:
        """With `keeps_edits`, for a paper that is unchanged, an edited file is not rewritten."""
        for relative_name, content in files.items():
            name = prefix + relative_name
            if keeps_edits and self._transaction.get_state(name) in (
                FileState.MODIFIED,
                FileState.FOREIGN,
            ):
                self._transaction.keep_file(name)
                self._kept_names.append(name)
            else:
                self._transaction.write_file(name, content)

    def write_problem_file(self, content: bytes, is_extension: bool = False) -> None:
        """With `is_extension`, `content` starts with the present text, so no edit is lost."""
        if is_extension:
            self._transaction.adopt_file(FILE_NAME)
        self._transaction.write_file(FILE_NAME, content)

    def _report_kept_files(self) -> None:
        if names := self._kept_names:
            others = f" and {len(names) - 1} more" if names[1:] else ""
            self.notes.append(f"kept {self.path / names[0]}{others}, with your changes.")


@contextmanager
def open_output_directory(
    path: Path, allows_existing: bool, input_paths: Sequence[Path] = ()
) -> Iterator[OutputDirectory]:
    """Commits what was written if the block raises nothing."""
    with open_transaction(path, "export") as transaction:
        for name in () if allows_existing else (*_TOP_LEVEL_NAMES, *transaction.manifest):
            if os.path.lexists(path / name) and not name.startswith(_ARCHIVE_PREFIX):
                raise InputError(
                    f"{path / name}: already there. Choose another directory, or replace the "
                    "export with --force."
                )
        directory = OutputDirectory(transaction, input_paths)
        yield directory
        directory._report_kept_files()


def _may_hold_responses(path: Path, problem_file: ProblemFile) -> bool:
    if path.suffix.lower() not in _TEXT_SUFFIXES or not path.is_file():
        return path.suffix.lower() in _OTHER_RESPONSE_SUFFIXES
    ids = "|".join(map(re.escape, problem_file.problem_ids))
    with suppress(InputError):
        text = read_text(path)
        return "\t" in text or bool(re.search(_RESPONSE_LINE.format(ids=ids), text))
    return True
