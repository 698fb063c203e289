"""The limits of one run of `grade`."""

from collections.abc import Sequence

from srmdrill.classroom.roster import MAX_STUDENT_COUNT
from srmdrill.classroom.submissions.diagnostics import LimitError
lazy from srmdrill.classroom.submissions.cohort import Cohort

MAX_FILE_COUNT = 50_000
MAX_TOTAL_MEGABYTES = 200
# Lines and cells.
MAX_ENTRY_COUNT = 400_000
MAX_WIDE_ROW_COUNT = 50_000
# Students who submitted, times the problems on a paper.
MAX_PROBLEM_COUNT = 100_000
MAX_FEEDBACK_PROBLEM_COUNT = 35_000
MAX_EXPLAINED_PROBLEM_COUNT = 7_000
MAX_PDF_PROBLEM_COUNT = 3_000
MAX_PDF_COUNT = 300


def check_class_size(
    cohorts: Sequence[Cohort], has_feedback: bool, shows_solutions: bool, has_pdf: bool
) -> None:
    counts = [len(c.problem_ids) for c in cohorts for record in c.records if record.submissions]
    if len(counts) > MAX_STUDENT_COUNT:
        raise LimitError(f"More than the limit of {MAX_STUDENT_COUNT:,} students. Grade fewer.")
    if has_pdf and len(counts) > MAX_PDF_COUNT:
        raise LimitError(
            f"More than the limit of {MAX_PDF_COUNT} students with --pdf. Grade fewer."
        )
    for applies, max_count, condition in (
        (True, MAX_PROBLEM_COUNT, ""),
        (has_feedback, MAX_FEEDBACK_PROBLEM_COUNT, " with --feedback"),
        (shows_solutions, MAX_EXPLAINED_PROBLEM_COUNT, " with --explain"),
        (has_pdf, MAX_PDF_PROBLEM_COUNT, " with --pdf"),
    ):
        if applies and sum(counts) > max_count:
            raise LimitError(
                f"{len(counts):,} papers have {sum(counts):,} problems in all, past the limit of "
                f"{max_count:,}{condition}. Grade fewer students at a time."
            )
