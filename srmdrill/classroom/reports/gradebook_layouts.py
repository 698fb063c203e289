"""The columns of the plain gradebook, and of those that Canvas and Moodle import."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from srmdrill.classroom.reports.results import PaperSummary, format_points
from srmdrill.classroom.submissions.diagnostics import Diagnostics
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational
from srmdrill.storage.student import fold_name

UNREADABLE_HEADING = "Unreadable"
SET_HEADING = "Set"
SCORE_HEADING = "Score"

# Cells by heading. A cell that is absent is blank.
type Row = dict[str, str]

_MOODLE_HEADINGS = {"email": "Email address", "id": "ID number", "login": "Username"}
_MAX_UNREADABLE_COUNT = 20


class Gradebook(NamedTuple):
    header: list[str]
    rows: list[Row]
    # The column that is blank for a student who has no score.
    score_heading: str
    # Rows above the students.
    leading_rows: Sequence[Row] = ()


def build_plain_gradebook(summaries: Sequence[PaperSummary], places: int) -> Gradebook:
    rows = []
    for summary in summaries:
        unreadable = summary.unreadable[:_MAX_UNREADABLE_COUNT]
        rows.append(
            {
                "Student": summary.student.name if summary.student.primary_id else summary.label,
                "ID": summary.student.primary_id,
                SCORE_HEADING: _format_score(summary.score, places),
                "Out of": format_points(summary.max_score),
                "Percent": _format_score(_compute_percent(summary), 1),
                "Handed in": "yes" if summary.has_responses else "no",
                UNREADABLE_HEADING: "; ".join(" ".join(entry[:3]) for entry in unreadable),
                SET_HEADING: summary.fingerprint,
            }
            | {f"Score {p.id}": format_points(p.score, places) for p in summary.problem_scores}
        )
    ids = dict.fromkeys(p.id for summary in summaries for p in summary.problem_scores)
    header = ["Student", *["ID"] * any(row["ID"] for row in rows), SCORE_HEADING, "Out of"]
    header += ["Percent", "Handed in", *(f"Score {id}" for id in ids)]
    return Gradebook([*header, UNREADABLE_HEADING, SET_HEADING], rows, SCORE_HEADING)


def build_canvas_gradebook(
    summaries: Sequence[PaperSummary], title: str, diagnostics: Diagnostics
) -> Gradebook:
    """Canvas takes every column after `Section` as an assignment, so there is only one."""
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    max_score = Counter(summary.max_score for summary in summaries).most_common(1)[0][0]
    name_counts = Counter(fold_name(summary.student.name) for summary in summaries)
    rows = []
    for summary in summaries:
        student, percent = summary.student, _compute_percent(summary)
        if not student.primary_id and name_counts[fold_name(student.name)] > 1:
            _report_omission(summary, "ID to tell them from a namesake", diagnostics)
            continue
        lms_id = student.lms_id if student.lms_id.isdecimal() else ""
        score = _format_score(None if percent is None else percent * max_score / 100)
        cells = student.name, lms_id, student.id, student.login or student.email, student.section
        rows.append(dict(zip(header, (*cells, score), strict=True)))
    points_possible = {"Student": "Points Possible", title: format_points(max_score)}
    return Gradebook(header, rows, title, [points_possible])


def build_moodle_gradebook(
    summaries: Sequence[PaperSummary], title: str, diagnostics: Diagnostics
) -> Gradebook:
    """Moodle matches on one identifier, and a new grade item is out of 100."""
    field = max(_MOODLE_HEADINGS, key=lambda f: sum(bool(getattr(s.student, f)) for s in summaries))
    header = [_MOODLE_HEADINGS[field], "Full name", f"{title} percent", f"{title} points"]
    if not any(getattr(summary.student, field) for summary in summaries):
        raise InputError(
            "Moodle matches students by email, ID number or username, and none is known, so no "
            "gradebook was written. Give Moodle's participant list with --roster."
        )
    rows = []
    for summary in summaries:
        if identifier := getattr(summary.student, field):
            scores = map(_format_score, (_compute_percent(summary), summary.score))
            rows.append(dict(zip(header, (identifier, summary.student.name, *scores), strict=True)))
        else:
            _report_omission(summary, header[0].lower(), diagnostics)
    return Gradebook(header, rows, header[2])


def _report_omission(summary: PaperSummary, lacking: str, diagnostics: Diagnostics) -> None:
    if summary.score is not None:
        diagnostics.errors.append(
            f"{summary.label} has no {lacking}, so the gradebook omits their score of "
            f"{format_points(summary.score)}. Give the platform's class list with --roster."
        )


def _compute_percent(summary: PaperSummary) -> Rational | None:
    return None if summary.score is None else 100 * summary.score / summary.max_score


def _format_score(score: Rational | None, places: int = 2) -> str:
    return "" if score is None else format_points(score, places)
