"""Expands the arguments of `grade` to the contents of answer files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.submissions.diagnostics import Diagnostics, LimitError
from srmdrill.classroom.submissions.limits import MAX_FILE_COUNT, MAX_TOTAL_MEGABYTES
from srmdrill.errors import InputError
from srmdrill.storage.owned_files import (
    METADATA_DIRECTORY_NAME,
    finish_interrupted_transaction,
    list_unchanged_files,
)
from srmdrill.storage.problem_file import ARCHIVE_DIRECTORY_NAME, FILE_NAME
from srmdrill.storage.tables import TABLE_SUFFIXES
from srmdrill.storage.text_files import read_bytes
lazy from srmdrill.storage.archives import Archive

ADJUSTMENTS_FILE_NAME = "adjustments.csv"
ANSWER_SUFFIXES = (".txt", ".md", *TABLE_SUFFIXES, ".zip")

# Any other suffix of a file that is named as an argument is read as a text sheet.
_UNSUPPORTED_SUFFIXES = (".toml", ".pdf", ".docx", ".doc", ".rtf", ".xls", ".numbers", ".html")
_SYSTEM_PREFIXES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_MAX_ARCHIVE_DEPTH = 2


class InputFile(NamedTuple):
    path: Path
    # The directory that was given, or that holds the file that was given.
    root: Path
    is_argument: bool


class FileContent(NamedTuple):
    # For a member of an archive, this continues the archive's path.
    path: Path
    data: bytes
    modified_time: datetime | None


class InputReader:
    """Counts the files and bytes of one run against the limits."""

    def __init__(self, excluded_paths: Iterable[Path], diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        # Real paths: the files that need no reading and no mention.
        self._seen_paths = set(map(os.path.realpath, excluded_paths))
        self._scanned_directories: set[Path] = set()
        self._file_count = self._byte_count = 0

    def list_files(self, argument: Path) -> list[InputFile]:
        if not os.path.isdir(argument):
            is_new = self._visit_path(argument)
            return [InputFile(argument, argument.parent, True)] * is_new
        for directory in argument.resolve().parents:
            self._exclude_generated_files(directory)
        self._seen_paths.add(os.path.realpath(argument / FILE_NAME))
        files = []
        for directory, directory_names, file_names in argument.walk(on_error=self._report_error):
            self._exclude_generated_files(directory)
            directory_names[:] = sorted(filter(_is_user_file, directory_names))
            for name in sorted(filter(_is_user_file, file_names)):
                path = directory / name
                if _is_tutor_file(path, argument) or not self._visit_path(path):
                    continue
                if self._accept_file(path, os.path.isfile(path)):
                    files.append(InputFile(path, argument, False))
        return files

    def read_contents(self, file: InputFile) -> Iterator[FileContent]:
        path = file.path
        if path.suffix.lower() in _UNSUPPORTED_SUFFIXES:
            raise InputError(
                f"{path}: not a type of answer file. Use one of: {', '.join(ANSWER_SUFFIXES)}."
            )
        if path.suffix.lower() == ".zip":
            yield from self._read_archive(path, None, 1)
        else:
            self._count_bytes(len(data := read_bytes(path)))
            yield FileContent(path, data, _get_modified_time(path))

    def _read_archive(self, path: Path, data: bytes | None, depth: int) -> Iterator[FileContent]:
        with closing(Archive(path, data)) as archive:
            for member_path, member in archive.list_members():
                self._count_file()
                if not all(map(_is_user_file, member_path.relative_to(path).parts)):
                    continue
                is_archive = member_path.suffix.lower() == ".zip"
                if not self._accept_file(member_path, not is_archive or depth < _MAX_ARCHIVE_DEPTH):
                    continue
                try:
                    self._count_bytes(len(member_data := archive.read_member(member)))
                    if is_archive:
                        yield from self._read_archive(member_path, member_data, depth + 1)
                    else:
                        yield FileContent(member_path, member_data, _make_time(member.date_time))
                except LimitError:
                    raise
                except InputError as error:
                    self._diagnostics.errors.append(str(error))

    def _accept_file(self, path: Path, is_readable: bool) -> bool:
        if path.name in (FILE_NAME, ADJUSTMENTS_FILE_NAME):
            reason = "a directory or archive of submissions cannot supply this file"
        elif path.suffix.lower() not in ANSWER_SUFFIXES or not is_readable:
            reason = "not a type of answer file"
        else:
            return True
        self._diagnostics.skipped_files[path] = reason
        return False

    def _visit_path(self, path: Path) -> bool:
        """False if `path` is excluded, or has been visited before."""
        real_path = os.path.realpath(path)
        if real_path in self._seen_paths:
            return False
        self._seen_paths.add(real_path)
        self._count_file()
        return True

    def _exclude_generated_files(self, directory: Path) -> None:
        if not os.path.isdir(directory / METADATA_DIRECTORY_NAME):
            return
        if (directory := directory.resolve()) not in self._scanned_directories:
            self._scanned_directories.add(directory)
            finish_interrupted_transaction(directory)
            for owner in ("export", "grade"):
                self._seen_paths.update(map(str, list_unchanged_files(directory, owner)))

    def _count_file(self) -> None:
        self._file_count += 1
        if self._file_count > MAX_FILE_COUNT:
            raise LimitError(f"More than the limit of {MAX_FILE_COUNT:,} files. Grade fewer.")

    def _count_bytes(self, byte_count: int) -> None:
        self._byte_count += byte_count
        if self._byte_count > MAX_TOTAL_MEGABYTES * 2**20:
            raise LimitError(
                f"The answer files exceed the limit of {MAX_TOTAL_MEGABYTES} MB. Grade fewer."
            )

    def _report_error(self, error: OSError) -> None:
        self._diagnostics.errors.append(f"{error.filename}: cannot be read ({error.strerror}).")


def _is_user_file(name: str) -> bool:
    return not name.startswith(_SYSTEM_PREFIXES)


def _is_tutor_file(path: Path, root: Path) -> bool:
    """Whether it belongs to an export, which may be too old to have a manifest."""
    if path.name in (FILE_NAME, ADJUSTMENTS_FILE_NAME):
        return path.parent in (root, root / ARCHIVE_DIRECTORY_NAME / path.parent.name)
    return path.parent.name == "figures" and path.match("figure-*.svg")


def _get_modified_time(path: Path) -> datetime | None:
    with suppress(OSError, ValueError, OverflowError):
        return datetime.fromtimestamp(path.stat().st_mtime)
    return None


def _make_time(fields: tuple[int, int, int, int, int, int]) -> datetime | None:
    with suppress(ValueError):
        return datetime(*fields)
    return None
