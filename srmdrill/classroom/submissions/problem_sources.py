"""Decides which problem file applies to an answer file."""

import os
from collections.abc import Container
from pathlib import Path

from srmdrill.classroom.submissions.download_names import parse_upload
from srmdrill.errors import InputError
from srmdrill.storage.owned_files import METADATA_DIRECTORY_NAME, finish_interrupted_transaction
from srmdrill.storage.problem_file import ARCHIVE_DIRECTORY_NAME, FILE_NAME

STUDENTS_DIRECTORY_NAME = "students"


def list_problem_directories(root: Path) -> list[Path]:
    """Those at or above `root` with a problem file, nearest first. One below may be a student's."""
    absolute_root = Path(os.path.abspath(root))
    ancestors = (absolute_root, *absolute_root.parents)
    for directory in ancestors:
        finish_interrupted_transaction(directory)
    return [
        directory
        for directory in ancestors
        if os.path.isfile(directory / FILE_NAME) and not _is_student_directory(directory)
    ]


def find_problem_file(root: Path, used_directories: Container[Path]) -> Path:
    """`used_directories` are the nearest problem directories of all the run's arguments."""
    if not (directories := list_problem_directories(root)):
        raise InputError(
            f"{root}: no {FILE_NAME} of the tutor's in it or above it. Name one with --problems."
        )
    nearest, *outer = directories
    for directory in outer:
        outer_rank = max(_rank_export_evidence(directory), directory in used_directories)
        if _rank_export_evidence(nearest) < outer_rank:
            raise InputError(
                f"{root}: both {nearest / FILE_NAME} and {directory / FILE_NAME} could apply, and "
                "the first could be a student's. Name one with --problems."
            )
    return nearest / FILE_NAME


def _is_student_directory(directory: Path) -> bool:
    return parse_upload(directory, 1) is not None or any(
        parent.name == STUDENTS_DIRECTORY_NAME and os.path.isfile(parent.parent / FILE_NAME)
        for parent in (directory, *directory.parents)
    )


def _rank_export_evidence(directory: Path) -> int:
    """2 for a manifest, 1 for the solutions that every version has written, and otherwise 0."""
    if directory.parent.name == ARCHIVE_DIRECTORY_NAME:
        directory = directory.parent.parent
    if os.path.exists(directory / METADATA_DIRECTORY_NAME / "export.json"):
        return 2
    return any(os.path.exists(directory / name) for name in ("solutions", "solutions.md"))
