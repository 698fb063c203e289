"""What `grade --json` prints."""

from collections.abc import Sequence

from srmdrill.classroom.reports.documents import list_unmatched_entries
from srmdrill.classroom.reports.results import GradedPaper, GradedProblem
from srmdrill.classroom.submissions.cohort import Cohort
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_plain
from srmdrill.grading.feedback import write_feedback
from srmdrill.grading.verdicts import PartResult, Verdict

type JsonObject = dict[str, object]


def encode_paper(paper: GradedPaper) -> JsonObject:
    student, max_score = paper.record.student, paper.max_score
    return {
        "name": student.name,
        **_omit_empty(id=student.primary_id),
        "score": float(paper.score or 0),
        "out_of": int(max_score) if max_score.denominator == 1 else float(max_score),
        "problems": list(map(_encode_problem, paper.problems)),
        **_omit_empty(
            unplaced=list_unmatched_entries(paper),
            notes=paper.notes,
            comment=paper.comment,
        ),
    }


def encode_class(missing: list[str], cohorts: Sequence[Cohort]) -> JsonObject:
    """The keys that follow `students`."""
    unmatched = [entry._asdict() for cohort in cohorts for entry in cohort.unmatched]
    return _omit_empty(missing=missing, unmatched=unmatched)


def _encode_problem(graded: GradedProblem) -> JsonObject:
    encoded: JsonObject = {
        "id": graded.problem.id,
        "score": float(graded.score),
        "parts": [_encode_part(graded.problem, result) for result in graded.results],
    }
    if graded.unadjusted_score is not None:
        encoded["adjusted_from"] = float(graded.unadjusted_score)
    if graded.comment:
        encoded["comment"] = graded.comment
    return encoded


def _encode_part(problem: Problem, result: PartResult) -> JsonObject:
    value, is_blank = result.parsed.value, result.verdict is Verdict.BLANK
    return {
        "part": result.part.name,
        "read": None if value is None else result.part.response_type.encode_value(value),
        "verdict": result.verdict,
        "mistakes": result.misconception_ids,
        "message": "" if is_blank else format_plain(write_feedback(problem, result)),
    }


def _omit_empty(**values: object) -> JsonObject:
    return {key: value for key, value in values.items() if value}
