"""Grades each student's paper in turn, with the tutor's adjustments."""

from collections.abc import Iterable

from srmdrill.classroom.reports.results import GradedPaper, GradedProblem, format_points
from srmdrill.classroom.submissions.adjustments import Adjustment
from srmdrill.classroom.submissions.cohort import Cohort, StudentRecord
from srmdrill.classroom.submissions.selection import select_responses, sort_submissions
from srmdrill.classroom.submissions.submission import Paper
from srmdrill.errors import InputError
from srmdrill.grading.grader import compute_score, grade_problem
from srmdrill.numeric.scalars import ZERO, Rational
from srmdrill.storage.problem_file import ProblemFile

# A shared problem caches an outcome for each distinct wrong response that it follows through.
_PAPERS_PER_CACHE = 100


def _index_adjustments(adjustments: Iterable[Adjustment]) -> dict[str, Adjustment]:
    """By problem id. Rows for the same problem combine, unless their scores differ."""
    indexed: dict[str, Adjustment] = {}
    for adjustment in adjustments:
        if earlier := indexed.get(adjustment.problem_id):
            if len({earlier.score, adjustment.score} - {None}) > 1:
                raise InputError(
                    f"{adjustment.source}: its score differs from that of {earlier.source}. "
                    "Keep one."
                )
            adjustment = _combine_adjustments(earlier, adjustment)
        indexed[adjustment.problem_id] = adjustment
    return indexed


def _combine_adjustments(first: Adjustment, second: Adjustment) -> Adjustment:
    """The score of `second` takes precedence, and both comments are kept."""
    comment = " ".join(dict.fromkeys(filter(None, (first.comment, second.comment))))
    return (first if second.score is None else second)._replace(comment=comment)


class CohortGrader:
    """The constructor raises InputError for a faulty adjustment, before any paper is graded."""

    def __init__(self, cohort: Cohort, requires_working: bool) -> None:
        self.cohort, self._requires_working = cohort, requires_working
        self._shared_papers: dict[ProblemFile, Paper | InputError] = {}
        self._paper_count = 0
        self._common_adjustments = _index_adjustments(
            a for a in cohort.adjustments if not a.student
        )
        for record in cohort.records:
            if record.adjustments or record is cohort.records[0]:
                self._check_adjustments(record)

    def grade_record(self, record: StudentRecord) -> GradedPaper:
        """Raises InputError if the student's paper is invalid."""
        cohort, submissions = self.cohort, sort_submissions(record.submissions)
        problem_file = cohort.load_problem_file(submissions[-1]) if submissions else None
        counted = [s for s in submissions if cohort.load_problem_file(s) is problem_file]
        adjustments = self._select_adjustments(record)
        needs_paper = submissions or not record.is_enrolled
        paper = self._build_paper(problem_file, record) if needs_paper else {}
        responses, errors, unmatched, notes = select_responses(counted, paper)
        if problem_file and problem_file is not cohort.problem_file:
            notes.append(f"Graded against the earlier set {problem_file.set_id}.")
        if others := [s for s in submissions if cohort.load_problem_file(s) is not problem_file]:
            notes.append(f"The latest submission counts: {others[-1].source} is for another set.")
        problems, max_scores = [], self._get_max_scores(record, problem_file)
        for id, problem in paper.items():
            results = grade_problem(problem, responses.get(id, {}), errors.get(id, {}))
            score = max_scores[id] * compute_score(problem, results, self._requires_working)
            graded = GradedProblem(problem, results, score, max_scores[id])
            if responses and (adjustment := adjustments.get(id)):
                graded = _apply_adjustment(graded, adjustment, notes)
            problems.append(graded)
        total = sum([graded.score for graded in problems], ZERO) if responses else None
        overall = adjustments.get("")
        if overall and overall.score is not None:
            notes.append(f"The total is adjusted to {format_points(overall.score)}.")
            total = overall.score
        elif not responses and any(a.score is not None for a in record.adjustments):
            notes.append("No answers were read, so the adjustments of problems were not applied.")
        return GradedPaper(
            record,
            problems,
            total,
            sum(max_scores.values(), ZERO),
            bool(responses),
            unmatched,
            notes,
            overall.comment if overall else "",
            cohort.fingerprint,
        )

    def _get_max_scores(
        self, record: StudentRecord, problem_file: ProblemFile | None = None
    ) -> dict[str, Rational]:
        """The points of each problem, by case-folded id, without solving it."""
        problem_file = problem_file or self.cohort.problem_file
        owner = record.paper_owners.get(problem_file) or next(iter(problem_file.labels), None)
        return {
            stored.id.casefold(): stored.points
            for stored in problem_file.list_stored_problems(owner)
        }

    def _build_paper(self, problem_file: ProblemFile | None, record: StudentRecord) -> Paper:
        problem_file = problem_file or self.cohort.problem_file
        if problem_file.labels:
            owner = record.paper_owners.get(problem_file)
            problems = problem_file.build_paper(owner) if owner else []
            return {problem.id.casefold(): problem for problem in problems}
        if problem_file not in self._shared_papers:
            try:
                paper = {problem.id.casefold(): problem for problem in problem_file.build_paper()}
                self._shared_papers[problem_file] = paper
            except InputError as error:
                self._shared_papers[problem_file] = error
        if isinstance(shared := self._shared_papers[problem_file], InputError):
            raise shared.with_traceback(None)
        self._paper_count += 1
        for problem in shared.values() if self._paper_count % _PAPERS_PER_CACHE == 0 else ():
            problem.clear_outcomes()
        return shared

    def _select_adjustments(self, record: StudentRecord) -> dict[str, Adjustment]:
        common = self._common_adjustments
        return common | {
            id: _combine_adjustments(common[id], own) if id in common else own
            for id, own in _index_adjustments(record.adjustments).items()
        }

    def _check_adjustments(self, record: StudentRecord) -> None:
        max_scores = self._get_max_scores(record)
        max_scores[""] = sum(max_scores.values(), ZERO)
        own = _index_adjustments(record.adjustments)
        for adjustment in (*self._common_adjustments.values(), *own.values()):
            max_score = max_scores.get(adjustment.problem_id)
            if max_score and adjustment.score and adjustment.score > max_score:
                raise InputError(
                    f"{adjustment.source}: the score {format_points(adjustment.score)} is more "
                    f"than the maximum of {format_points(max_score)}. Correct it."
                )


def _apply_adjustment(
    graded: GradedProblem, adjustment: Adjustment, notes: list[str]
) -> GradedProblem:
    if adjustment.score is None:
        return graded._replace(comment=adjustment.comment)
    if adjustment.student:
        notes.append(
            f"Problem {graded.problem.id} is adjusted from {format_points(graded.score)} "
            f"to {format_points(adjustment.score)}."
        )
    return graded._replace(
        score=adjustment.score, unadjusted_score=graded.score, comment=adjustment.comment
    )
