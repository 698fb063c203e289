"""Assigns each submission and each adjustment to one student, or else lists it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.submissions.cohort import (
    Cohort,
    StudentRecord,
    UnmatchedSubmission,
    describe_student,
    format_candidates,
)
from srmdrill.classroom.submissions.diagnostics import Diagnostics
from srmdrill.classroom.submissions.download_names import Upload, split_copy_number
from srmdrill.classroom.submissions.problem_sources import STUDENTS_DIRECTORY_NAME
from srmdrill.classroom.submissions.response_tables import are_conflicting_rows
from srmdrill.classroom.submissions.student_index import Match
from srmdrill.classroom.submissions.submission import Submission
from srmdrill.storage.student import Student, fold_name, normalize_name


class Candidate(NamedTuple):
    """A submission, with what its path says of its author."""

    submission: Submission
    upload: Upload | None
    # The directories between the argument and the file, or else the file's own directory.
    directory_names: tuple[str, ...]


class _Conflict(NamedTuple):
    submission: Submission
    owner_name: str
    stated_index: int


def assign_submissions(
    cohort: Cohort, candidates: Sequence[Candidate], diagnostics: Diagnostics
) -> None:
    assigner = _Assigner(cohort, candidates, diagnostics)
    # Identifiers go first, so that a bare name is matched with every namesake known.
    for candidate in sorted(candidates, key=_lacks_identifier):
        assigner.assign_submission(candidate)
    assigner.report_conflicts()
    _assign_adjustments(cohort, diagnostics)


def _lacks_identifier(candidate: Candidate) -> bool:
    student = candidate.submission.student
    return not (candidate.upload or (student and student.primary_id))


class _Assigner:
    def __init__(
        self, cohort: Cohort, candidates: Sequence[Candidate], diagnostics: Diagnostics
    ) -> None:
        self._cohort, self._diagnostics = cohort, diagnostics
        self._aliases = {
            normalize_name(adjustment.alias): adjustment.student
            for adjustment in cohort.adjustments
            if adjustment.alias
        }
        paths = {c.submission.path.with_suffix("") for c in candidates if not c.submission.student}
        self._stem_counts = Counter(path.name for path in paths)
        self._path_name_counts = Counter(
            name
            for path in {candidate.submission.path for candidate in candidates if self._aliases}
            for name in _list_path_names(path)
        )
        self._unnamed_indices: dict[Path, int] = {}
        self._conflicts: list[_Conflict] = []
        self._receipt_names = {
            upload.uploader: submission.student.name
            for submission, upload, _ in candidates
            if upload and upload.is_receipt and submission.student
        }
        self._attachment_stems: defaultdict[Upload, set[str]] = defaultdict(set)
        for submission, upload, _ in candidates:
            if (
                upload
                and upload.attachment_number
                and submission.path.name.startswith(upload.uploader.name)
            ):
                self._attachment_stems[upload].add(split_copy_number(submission.path.stem)[0])

    def assign_submission(self, candidate: Candidate) -> None:
        candidate = candidate._replace(upload=self._review_upload(candidate))
        submission = candidate.submission
        if alias := self._find_alias(candidate):
            submission.student = alias
            candidate = Candidate(submission, None, ())
        has_enrollment = self._cohort.has_enrollment
        index = (
            self._match_enrolled(candidate)
            if has_enrollment
            else self._match_or_add_student(candidate)
        )
        if index is None:
            return
        record = self._cohort.records[index]
        problem_file = self._cohort.load_problem_file(submission)
        if not problem_file.labels or problem_file in record.paper_owners:
            record.submissions.append(submission)
        else:
            reason = (
                f"They have no paper in {problem_file.path}. Add one with export --add-students."
            )
            self._reject_submission(submission, record.student, (), reason)

    def report_conflicts(self) -> None:
        cohort = self._cohort
        for index, record in enumerate(cohort.records):
            for submission in _find_misfiled_submissions(record):
                record.submissions.remove(submission)
                self._conflicts.append(_Conflict(submission, submission.path.parent.name, index))
        for submission, owner_name, stated_index in self._conflicts:
            record = cohort.records[stated_index]
            own = [other.source for other in record.submissions if other.entries]
            reason = (
                f"Its path belongs to “{owner_name}”, but it names "
                f"“{describe_student(record.student)}”"
                + (f", whose own submission is {own[0]}." if own else ".")
            )
            self._reject_submission(submission, record.student, (), reason)

    def _review_upload(self, candidate: Candidate) -> Upload | None:
        if not (upload := candidate.upload):
            return None
        # No two of Canvas's files have the same numbers, unlike `hw_3_2027_ada` and `hw_3_2027_bo`.
        if len(self._attachment_stems.get(upload, ())) > 1:
            return None
        if name := self._receipt_names.get(upload.uploader):
            return upload._replace(
                uploader=upload.uploader._replace(name=name), has_display_name=True
            )
        return upload

    def _find_alias(self, candidate: Candidate) -> Student | None:
        """By an identifier, a row, or a file name that only one file has."""
        if not self._aliases:
            return None
        submission, upload, _ = candidate
        path, location = submission.path, submission.location
        names = [name for name in _list_path_names(path) if self._path_name_counts[name] == 1]
        keys = [f"{name}, {location}" for name in names]
        keys += names if submission.is_partial or not location else ()
        for student in (upload and upload.uploader, submission.student):
            keys += (value for _, value in student.list_identifiers()) if student else ()
        stated = submission.student
        if stated and not (self._cohort.has_enrollment or upload or stated.primary_id):
            keys.append(stated.name)
        return next(filter(None, (self._aliases.get(normalize_name(key)) for key in keys)), None)

    def _match_enrolled(self, candidate: Candidate) -> int | None:
        cohort, (submission, upload, directory_names) = self._cohort, candidate
        stated = submission.student
        stated_match = cohort.index.match_student(stated) if stated else Match(None)
        owner_match = self._match_owner(candidate)
        if (owner := owner_match.student_index) is not None:
            if stated_match.student_index in (None, owner):
                return owner
            assert stated_match.student_index is not None
            (owner_name,) = cohort.describe_students([owner])
            self._conflicts.append(_Conflict(submission, owner_name, stated_match.student_index))
            return None
        match = stated_match
        if upload and owner_match.candidates and match.student_index not in owner_match.candidates:
            match = owner_match
        elif upload and match.student_index is not None:
            # The uploader is someone else if the roster has another identifier for that name.
            uploader = upload.uploader._replace(
                name=cohort.records[match.student_index].student.name
            )
            match = cohort.index.match_student(uploader) if not uploader.login else match
        elif not stated and not upload:
            match = self._match_path(submission.path, directory_names)
        student = stated or (upload.uploader if upload else Student(submission.path.stem))
        # A name may be shared, so its alias applies only to what is otherwise unmatched.
        alias = self._aliases.get(normalize_name(student.name))
        if match.student_index is None and alias:
            match = cohort.index.match_student(alias)
        if match.student_index is None:
            reason = "It fits several students." if match.is_ambiguous else "It fits no student."
            self._reject_submission(submission, student, match.candidates, reason)
        return match.student_index

    def _match_owner(self, candidate: Candidate) -> Match:
        """The student who uploaded the file, or in whose exported directory it is."""
        if candidate.upload:
            return self._cohort.index.match_student(candidate.upload.uploader)
        parts = candidate.submission.path.absolute().parts
        exported = [parts[i + 1] for i, p in enumerate(parts[:-2]) if p == STUDENTS_DIRECTORY_NAME]
        owners = self._cohort.directory_owners
        indices = (owners.get(normalize_name(n)) for n in (*exported, *candidate.directory_names))
        return Match(next((index for index in indices if index is not None), None))

    def _match_path(self, path: Path, directory_names: Sequence[str]) -> Match:
        names = (*directory_names, path.stem, split_copy_number(path.stem)[0])
        matches = [self._cohort.index.match_student(Student(name)) for name in names]
        indices = tuple(
            {match.student_index: None for match in matches if match.student_index is not None}
        )
        if indices:
            return Match(indices[0]) if len(indices) == 1 else Match(None, indices, True)
        return max(matches, key=lambda match: (match.is_ambiguous, len(match.candidates)))

    def _match_or_add_student(self, candidate: Candidate) -> int | None:
        """With no class list, the known students are those of the earlier submissions."""
        cohort, submission = self._cohort, candidate.submission
        student = _combine_identities(submission.student, candidate.upload)
        if student is None:
            path = submission.path.with_suffix("")
            if self._stem_counts[path.name] > 1:
                if path not in self._unnamed_indices:
                    name = f"{path.name} ({path.absolute().parent.name})"
                    self._unnamed_indices[path] = cohort.add_student(Student(name))
                return self._unnamed_indices[path]
            student = Student(path.name)
        # What an uploader typed as their name or ID cannot make them another student.
        uploader = candidate.upload and candidate.upload.uploader
        match = cohort.index.match_student(
            uploader._replace(name=uploader.primary_id) if uploader else student
        )
        if match.is_ambiguous:
            self._reject_submission(
                submission, student, match.candidates, "It fits several students."
            )
            return None
        if match.student_index is not None and _names_another_student(
            candidate, cohort.records[match.student_index]
        ):
            return self._match_or_add_student(candidate._replace(upload=None))
        if match.student_index is None or self._is_namesake(
            submission, cohort.records[match.student_index]
        ):
            return cohort.add_student(student)
        cohort.merge_student(match.student_index, student)
        return match.student_index

    def _is_namesake(self, submission: Submission, record: StudentRecord) -> bool:
        """Two rows with a name, no identifier, no time and different answers are two people."""
        if record.student.primary_id or submission.timestamp or not record.submissions:
            return False
        if not are_conflicting_rows(earlier := record.submissions[-1], submission):
            return False
        self._diagnostics.notes.append(
            f"{submission.source} has the same name as {earlier.location}, with no ID or time to "
            "show a resubmission, so they were graded as two students."
        )
        return True

    def _reject_submission(
        self, submission: Submission, student: Student, indices: Sequence[int], reason: str
    ) -> None:
        if submission.entries:
            name, candidates = describe_student(student), self._cohort.describe_students(indices)
            unmatched = UnmatchedSubmission(name, submission.source, candidates, reason)
            self._cohort.unmatched.append(unmatched)


def _names_another_student(candidate: Candidate, record: StudentRecord) -> bool:
    """Whether a file name only resembles Canvas's, as `quiz_3_1001_a` and `quiz_3_1002_a` do."""
    submission, upload, _ = candidate
    if not (upload and upload.attachment_number and submission.student):
        return False
    words = set(fold_name(submission.student.name).split())
    earlier_names = [fold_name(s.student.name) for s in record.submissions[:1] if s.student]
    return not any(word in upload.uploader.name for word in words) and any(
        words != set(name.split()) for name in earlier_names
    )


def _list_path_names(path: Path) -> set[str]:
    return {str(path), f"{path.parent.name}/{path.name}", path.name}


def _combine_identities(stated: Student | None, upload: Upload | None) -> Student | None:
    if not upload:
        return stated
    if not stated or upload.has_display_name:
        return upload.uploader
    return upload.uploader._replace(name=stated.name)


def _find_misfiled_submissions(record: StudentRecord) -> list[Submission]:
    """Those at `X/Bo/answers.txt`, if the student has one at `X/Ada/answers.txt` and is Ada."""
    if len(record.submissions) < 2:
        return []
    name = normalize_name(record.student.name)
    paths = {submission.path for submission in record.submissions}
    own_paths = {path for path in paths if normalize_name(path.parent.name) == name}
    patterns = {(path.parent.parent, path.name) for path in own_paths}
    misfiled = {path for path in paths - own_paths if (path.parent.parent, path.name) in patterns}
    return [submission for submission in record.submissions if submission.path in misfiled]


def _assign_adjustments(cohort: Cohort, diagnostics: Diagnostics) -> None:
    for adjustment in cohort.adjustments:
        if not adjustment.student:
            continue
        match = cohort.index.match_student(adjustment.student)
        if match.student_index is not None:
            cohort.records[match.student_index].adjustments.append(adjustment)
            continue
        # Without a class list, the student's answers may only be absent from this run.
        is_error = cohort.has_enrollment or match.is_ambiguous
        (diagnostics.errors if is_error else diagnostics.notes).append(
            f"{adjustment.source}: “{describe_student(adjustment.student)}” fits "
            f"{'several students' if match.is_ambiguous else 'no student'}, so the row was not "
            f"applied.{format_candidates(cohort.describe_students(match.candidates))}"
        )
