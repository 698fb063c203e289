"""Reads every answer file, and groups the submissions by problem file and student."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from srmdrill.classroom.roster import read_roster
from srmdrill.classroom.submissions.assignment import Candidate, assign_submissions
from srmdrill.classroom.submissions.cohort import Cohort
from srmdrill.classroom.submissions.diagnostics import Diagnostics, LimitError
from srmdrill.classroom.submissions.download_names import (
    Upload,
    parse_receipt,
    parse_upload,
    split_copy_number,
)
from srmdrill.classroom.submissions.input_files import (
    ANSWER_SUFFIXES,
    FileContent,
    InputFile,
    InputReader,
)
from srmdrill.classroom.submissions.labels import split_problem_id
from srmdrill.classroom.submissions.limits import MAX_ENTRY_COUNT
from srmdrill.classroom.submissions.problem_sources import (
    find_problem_file,
    list_problem_directories,
)
from srmdrill.classroom.submissions.response_tables import (
    NoResponseColumnsError,
    parse_response_table,
)
from srmdrill.classroom.submissions.sheet_lines import SheetLine
from srmdrill.classroom.submissions.sheets import parse_sheet
from srmdrill.classroom.submissions.submission import Submission
from srmdrill.classroom.submissions.table_layout import recognize_layout
from srmdrill.errors import InputError
from srmdrill.rendering.progress_bar import track_progress
from srmdrill.storage.problem_file import ARCHIVE_DIRECTORY_NAME, locate_archived_file
from srmdrill.storage.student import assign_labels
from srmdrill.storage.tables import TABLE_SUFFIXES
from srmdrill.storage.text_files import decode_text

FEEDBACK_MARKER = b"<!-- srmdrill feedback -->\n\n"

_HEADER_SEARCH_LENGTH = 100_000
_SOLUTIONS_START = re.compile(rb"# [^\n]*: solutions\r?\n(?:.*\n){1,9}\*\*Set:\*\*", re.IGNORECASE)


def collect_submissions(
    arguments: Sequence[Path],
    problem_path: Path | None,
    roster_path: Path | None,
    diagnostics: Diagnostics,
) -> list[Cohort]:
    """A file that cannot be used is reported in `diagnostics`, and the others are read."""
    collector = _Collector(arguments, problem_path, roster_path, diagnostics)
    files = [file for argument in arguments for file in collector.list_files(argument)]
    for file in track_progress(files, "Reading"):
        collector.read_file(file)
    for cohort, candidates in collector.candidates.items():
        assign_submissions(cohort, candidates, diagnostics)
    records = [record for cohort in collector.candidates for record in cohort.records]
    for record, label in zip(records, assign_labels([r.student for r in records]), strict=True):
        record.label = label
    return list(collector.candidates)


class _Collector:
    def __init__(
        self,
        arguments: Sequence[Path],
        problem_path: Path | None,
        roster_path: Path | None,
        diagnostics: Diagnostics,
    ) -> None:
        self.candidates: defaultdict[Cohort, list[Candidate]] = defaultdict(list)
        self._problem_path, self._diagnostics = problem_path, diagnostics
        self._roster = read_roster(roster_path) if roster_path else []
        self._reader = InputReader(filter(None, (problem_path, roster_path)), diagnostics)
        # By directory, and by problem file. A failure is kept, so that it costs time only once.
        self._cohorts: dict[Path, Cohort | InputError] = {}
        self._entry_count = 0
        roots = () if problem_path else set(map(_get_root, arguments))
        self._used_directories = {d for root in roots for d in list_problem_directories(root)[:1]}

    def list_files(self, argument: Path) -> list[InputFile]:
        if not os.path.exists(argument):
            self._diagnostics.errors.append(f"{argument}: no such file or directory.")
            return []
        is_directory = os.path.isdir(argument)
        try:
            cohort = self._load_cohort(_get_root(argument))
        except InputError as error:
            self._diagnostics.errors.append(str(error))
            return []
        files = self._reader.list_files(argument)
        is_export = is_directory and cohort.problem_file.path.parent.samefile(argument)
        cohort.is_whole_class |= is_export
        self.candidates.setdefault(cohort, [])
        if is_directory and not files and not cohort.problem_file.labels:
            suffixes = ", ".join(ANSWER_SUFFIXES)
            self._diagnostics.errors.append(f"{argument}: no filled-in answer file ({suffixes}).")
        return files

    def read_file(self, file: InputFile) -> None:
        try:
            for content in self._reader.read_contents(file):
                self._read_content(file, content)
        except LimitError:
            raise
        except InputError as error:
            self._diagnostics.errors.append(str(error))

    def _load_cohort(self, root: Path) -> Cohort:
        if root not in self._cohorts:
            path = self._problem_path or find_problem_file(root, self._used_directories)
            if path not in self._cohorts:
                try:
                    self._cohorts[path] = Cohort(path, self._roster)
                except InputError as error:
                    self._cohorts[path] = error
            self._cohorts[root] = self._cohorts[path]
        if isinstance(cohort := self._cohorts[root], InputError):
            raise cohort
        return cohort

    def _read_content(self, file: InputFile, content: FileContent) -> None:
        cohort, path = self._load_cohort(file.root), content.path
        is_argument = file.is_argument and path == file.path
        names = path.relative_to(file.root).parts
        upload = parse_upload(path.absolute(), len(names) + 1)
        try:
            submissions = self._parse_content(content, upload, cohort, is_argument)
        except InputError as error:
            if isinstance(error, NoResponseColumnsError) and not is_argument:
                self._diagnostics.skipped_files[path] = "it has no column of answers"
            else:
                self._diagnostics.errors.append(str(error))
            return
        self._entry_count += sum(len(submission.entries) or 1 for submission in submissions)
        if self._entry_count > MAX_ENTRY_COUNT:
            raise LimitError(f"More than the limit of {MAX_ENTRY_COUNT:,} answers. Grade fewer.")
        stem, copy_number = split_copy_number(path.stem)
        archived_set_id = _find_archived_set_id(path, cohort)
        for submission in submissions:
            submission.set_id = submission.set_id or archived_set_id
            submission.modified_time = content.modified_time
            submission.series, submission.version = stem, (copy_number,)
            if upload:
                submission.timestamp = upload.timestamp or submission.timestamp
            if upload and upload.attachment_number:
                submission.series, submission.version = "/", (upload.attachment_number, copy_number)
            try:
                cohort.load_problem_file(submission)
            except InputError as error:
                self._diagnostics.errors.append(str(error))
            else:
                directory_names = names[:-1] or (path.absolute().parent.name,)
                self.candidates[cohort].append(Candidate(submission, upload, directory_names))

    def _parse_content(
        self, content: FileContent, upload: Upload | None, cohort: Cohort, is_argument: bool
    ) -> list[Submission]:
        path, data = content.path, content.data
        skipped_files = self._diagnostics.skipped_files
        if data.startswith(FEEDBACK_MARKER) or _SOLUTIONS_START.match(data[:2000]):
            if is_argument or upload:
                skipped_files[path] = "it holds solutions or feedback that srmdrill wrote"
            return []
        is_table = path.suffix.lower() in TABLE_SUFFIXES
        text = "" if is_table else decode_text(data, path)
        if is_table or _has_tab_separated_header(text, cohort):
            notes = self._diagnostics.notes
            submissions = parse_response_table(data, path, cohort.problem_ids, notes)
        elif upload and upload.is_receipt:
            student, typed = parse_receipt(text)
            submissions = parse_sheet(typed, path)[:1]
            submissions[0].student = student
            return submissions
        else:
            submissions = parse_sheet(text, path, cohort.instruction_lines)
        usable = [s for s in submissions if s.student or _names_problem(s, cohort)]
        if usable and len(usable) < len(submissions) and submissions[0].entries:
            self._diagnostics.notes.append(f"{path}: the lines above the first name were ignored.")
        # The unfilled sheet of an export that has no manifest.
        if usable or (not is_argument and submissions and _is_template(submissions[0])):
            return usable
        if not is_argument and (upload or path.suffix.lower() == ".md"):
            skipped_files[path] = "it has no answers"
            return []
        raise InputError(
            f"{path}: no answers in it. Check that it was saved, with each answer as in “1: 5/6”."
        )


def _get_root(argument: Path) -> Path:
    return argument if os.path.isdir(argument) else argument.parent


def _has_tab_separated_header(text: str, cohort: Cohort) -> bool:
    lines = text[:_HEADER_SEARCH_LENGTH].splitlines()[:20] if "\t" in text else ()
    rows = ([cell.strip('"') for cell in line.split("\t")] for line in lines if "\t" in line)
    return any(recognize_layout(row, cohort.problem_ids) for row in rows)


def _is_template(submission: Submission) -> bool:
    return bool(submission.set_id) and not submission.entries


def _names_problem(submission: Submission, cohort: Cohort) -> bool:
    """False for prose, such as a cover letter."""
    return any(
        not isinstance(entry, SheetLine)
        or entry.heading
        or split_problem_id(entry.text, cohort.problem_ids)
        for entry in submission.entries
    )


def _find_archived_set_id(path: Path, cohort: Cohort) -> str:
    """The set in whose archive directory `path` is, if any."""
    parts = path.absolute().parts
    set_ids = [parts[i + 1] for i, part in enumerate(parts[:-2]) if part == ARCHIVE_DIRECTORY_NAME]
    return next((id for id in set_ids if locate_archived_file(cohort.problem_file.path, id)), "")
