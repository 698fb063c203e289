"""Graded papers, and what a tutor needs to know about a class of them."""

from typing import NamedTuple

from srmdrill.classroom.submissions.cohort import StudentRecord
from srmdrill.classroom.submissions.selection import UnmatchedEntry
from srmdrill.core.part import Role
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_plain
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import Rational
from srmdrill.storage.student import Student

_MAX_QUOTE_LENGTH = 80
_MAX_WARNING_COUNT = 10


class GradedProblem(NamedTuple):
    problem: Problem
    results: list[PartResult]
    # In points, after any adjustment.
    score: Rational
    max_score: Rational
    # The score before the tutor's adjustment, if there is one.
    unadjusted_score: Rational | None = None
    comment: str = ""

    def list_shown_results(self) -> list[PartResult]:
        return [
            result
            for result in self.results
            if result.part.role is not Role.UNASKED or result.verdict is not Verdict.BLANK
        ]


class GradedPaper(NamedTuple):
    """It holds its problems, so only one is kept at a time."""

    record: StudentRecord
    # Empty for an absentee.
    problems: list[GradedProblem]
    # None if there is no response and no adjustment of the total.
    score: Rational | None
    max_score: Rational
    has_responses: bool
    unmatched: list[UnmatchedEntry]
    # Whole sentences, on resubmissions and adjustments.
    notes: list[str]
    comment: str
    fingerprint: str


class ProblemScore(NamedTuple):
    id: str
    kind_name: str
    score: Rational
    max_score: Rational


class UnreadableResponse(NamedTuple):
    problem_id: str
    part_name: str
    quote: str
    error: str


class PaperSummary(NamedTuple):
    """What outlives a graded paper."""

    label: str
    student: Student
    is_enrolled: bool
    score: Rational | None
    max_score: Rational
    has_responses: bool
    # Empty unless `has_responses`.
    problem_scores: list[ProblemScore]
    # The id and name of a misconception, once for each problem that showed it.
    misconceptions: list[tuple[str, str]]
    # Without those of adjusted problems, which the tutor has seen.
    unreadable: list[UnreadableResponse]
    # Whole sentences, on entries that were not graded.
    warnings: list[str]
    notes: list[str]
    fingerprint: str

    @property
    def is_absent(self) -> bool:
        return self.is_enrolled and self.score is None


def summarize_paper(paper: GradedPaper) -> PaperSummary:
    scores, misconceptions, unreadable = [], [], []
    for problem, results, score, max_score, unadjusted_score, _ in paper.problems:
        scores.append(ProblemScore(problem.id, problem.kind.stored_name, score, max_score))
        names = {m.id: m.name for result in results for m in result.misconceptions if m.is_error}
        misconceptions += [(id, format_plain(name)) for id, name in names.items()]
        unreadable += [
            UnreadableResponse(problem.id, r.part.name, quote_response(r), r.parsed.error)
            for r in results
            if r.verdict is Verdict.UNREADABLE and unadjusted_score is None
        ]
    record = paper.record
    warnings = [
        f"{path}, {location}: {reason}. It was not graded."
        for path, location, reason in paper.unmatched[:_MAX_WARNING_COUNT]
    ]
    if (hidden_count := len(paper.unmatched) - len(warnings)) > 0:
        warnings.append(f"{record.label}: {hidden_count:,} more entries were not graded.")
    return PaperSummary(
        record.label,
        record.student,
        record.is_enrolled,
        paper.score,
        paper.max_score,
        paper.has_responses,
        scores if paper.has_responses else [],
        misconceptions,
        unreadable,
        warnings,
        paper.notes,
        paper.fingerprint,
    )


def quote_response(result: PartResult) -> str:
    return (
        f"“{result.response[:_MAX_QUOTE_LENGTH]}{'…' * (len(result.response) > _MAX_QUOTE_LENGTH)}”"
    )


def format_points(score: Rational, places: int = 2) -> str:
    """Never three decimal places by default, which some locales read as thousands."""
    return format_fixed(score, places).rstrip("0").rstrip(".")
