"""The students who answer one problem file, each with their submissions and adjustments."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.submissions.adjustments import Adjustment, read_adjustments
from srmdrill.classroom.submissions.input_files import ADJUSTMENTS_FILE_NAME
from srmdrill.classroom.submissions.student_index import StudentIndex
from srmdrill.classroom.submissions.submission import Submission
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.storage.problem_file import ProblemFile, locate_archived_file
from srmdrill.storage.student import Student, compute_short_hash, make_file_name, normalize_name
lazy from srmdrill.classroom.export.pages import write_instructions
lazy from srmdrill.rendering.markdown import render_markdown


@dataclass(eq=False)
class StudentRecord:
    student: Student
    # Unique in the run. It is set once every submission is assigned.
    label: str = ""
    # On the roster or in the current class set.
    is_enrolled: bool = False
    # For each class set that has a paper for the student, the student as that file names them.
    paper_owners: dict[ProblemFile, Student] = field(default_factory=dict)
    submissions: list[Submission] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)


class UnmatchedSubmission(NamedTuple):
    name: str
    source: str
    candidates: list[str]
    # A whole sentence.
    reason: str


class Cohort:
    def __init__(self, problem_path: Path, roster: Sequence[Student]) -> None:
        self.problem_file = ProblemFile(problem_path)
        self.problem_ids = dict.fromkeys(id.casefold() for id in self.problem_file.problem_ids)
        self.has_enrollment = bool(roster or self.problem_file.labels)
        # Parallel to `index.students`.
        self.records: list[StudentRecord] = []
        self.index = StudentIndex(is_enrollment=self.has_enrollment)
        # By normalized name, the index of the student for whom `export` made that directory.
        self.directory_owners: dict[str, int] = {}
        self.unmatched: list[UnmatchedSubmission] = []
        # True if a directory or an archive was given, and not only single files.
        self.is_whole_class = bool(roster)
        path = problem_path.with_name(ADJUSTMENTS_FILE_NAME)
        self.adjustments = read_adjustments(path, self.problem_ids) if os.path.exists(path) else []
        set_id = self.problem_file.set_id.casefold()
        self._problem_files = {"": self.problem_file, set_id: self.problem_file}
        self._enroll_class_set(self.problem_file)
        for index in self._enroll_students(roster):
            self.records[index].is_enrolled = True

    @property
    def fingerprint(self) -> str:
        """Tells this cohort's gradebook from another paper's."""
        return self.problem_file.set_id or compute_short_hash(self.problem_file.text)

    @cached_property
    def instruction_lines(self) -> frozenset[str]:
        """A specification's instructions, as the exported worksheet prints them."""
        text = self.get_export_option("instructions")
        markdown = render_markdown(write_instructions(text)) if text else ""
        return frozenset(map(str.strip, markdown.splitlines()))

    def get_export_option(self, key: str) -> str:
        """Empty if the problem file's [export] table lacks `key`."""
        table = self.problem_file.export_options
        return str(table.get(key, "")) if isinstance(table, dict) else ""

    def load_problem_file(self, submission: Submission) -> ProblemFile:
        """The current problem file, or the archived one whose set `submission` answers."""
        set_id, current = submission.set_id.casefold(), self.problem_file
        if set_id not in self._problem_files and current.set_id:
            if not (path := locate_archived_file(current.path, set_id)):
                raise InputError(
                    f"{submission.path}: it answers set {submission.set_id[:60]}, but "
                    f"{current.path} is set {current.set_id}. "
                    "Name the right problem file with --problems."
                )
            self._problem_files[set_id] = ProblemFile(path)
            self._enroll_class_set(self._problem_files[set_id])
        return self._problem_files.get(set_id, current)

    def add_student(self, student: Student) -> int:
        self.records.append(StudentRecord(student))
        return self.index.add_student(student)

    def merge_student(self, index: int, student: Student) -> None:
        self.index.merge_student(index, student)
        self.records[index].student = self.index.students[index]

    def describe_students(self, indices: Sequence[int]) -> list[str]:
        return [describe_student(self.records[index].student) for index in indices]

    def _enroll_class_set(self, problem_file: ProblemFile) -> None:
        indices = self._enroll_students(problem_file.students)
        for index, (student, label) in zip(indices, problem_file.labels.items(), strict=True):
            self.records[index].paper_owners[problem_file] = student
            self.records[index].is_enrolled |= problem_file is self.problem_file
            self.directory_owners.setdefault(normalize_name(make_file_name(label)), index)
            self.index.add_alias(index, label)

    def _enroll_students(self, students: Sequence[Student]) -> list[int]:
        """The index of each. One who is the only match for a known student is merged with them."""
        matches = [
            self.index.match_student(s).student_index if self.records else None for s in students
        ]
        match_counts = Counter(matches)
        indices = []
        for student, index in zip(students, matches, strict=True):
            if index is None or match_counts[index] > 1:
                indices.append(self.add_student(student))
            else:
                self.merge_student(index, student)
                indices.append(index)
        return indices


def describe_student(student: Student) -> str:
    return student._replace(name=student.name[:200]).format_with_id()[:400]


def format_candidates(candidates: Sequence[str]) -> str:
    quoted = [f"“{candidate}”" for candidate in candidates]
    return f" It could be {format_series(quoted, 'or')}." if candidates else ""
