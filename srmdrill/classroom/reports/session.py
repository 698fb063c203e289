"""One run of `grade`: reads the files, grades each paper, and prints and writes the results."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from srmdrill.classroom.reports.class_grader import CohortGrader
from srmdrill.classroom.reports.json_report import encode_class, encode_paper
from srmdrill.classroom.reports.results import PaperSummary, format_points, summarize_paper
from srmdrill.classroom.submissions.cohort import Cohort, StudentRecord, format_candidates
from srmdrill.classroom.submissions.collection import collect_submissions
from srmdrill.classroom.submissions.diagnostics import Diagnostics
from srmdrill.classroom.submissions.limits import check_class_size
from srmdrill.classroom.worker_pool import map_in_workers
from srmdrill.document.blocks import Block
from srmdrill.errors import InputError
from srmdrill.rendering.progress_bar import track_progress
from srmdrill.storage.owned_files import open_transaction
lazy from srmdrill.classroom.reports import documents, gradebook_files, gradebook_layouts
lazy from srmdrill.classroom.reports.feedback_files import render_feedback, stage_feedback
lazy from srmdrill.rendering.pdf import describe_missing_fonts, require_typst
lazy from srmdrill.rendering.terminal import print_blocks, print_error, print_warning

_MAX_MESSAGE_COUNT = 100
# Problems per task, and workers. Each worker that typesets takes about 300 MB.
_POOL_SIZES = 100, 4
_PDF_POOL_SIZES = 40, 2


class GradeOptions(NamedTuple):
    problem_path: Path | None
    roster_path: Path | None
    requires_working: bool
    shows_solutions: bool
    prints_json: bool
    csv_path: Path | None
    lms: str | None
    xlsx_path: Path | None
    feedback_directory: Path | None
    has_pdf: bool


class _PaperOutput(NamedTuple):
    """Whatever the options need of one paper."""

    summary: PaperSummary
    json_text: str
    feedback_files: dict[str, bytes]
    # For the terminal.
    blocks: list[Block]


def run_grading(arguments: Sequence[Path], options: GradeOptions) -> bool:
    """Returns whether every input was used and every output written."""
    if options.has_pdf:
        require_typst()
    diagnostics = Diagnostics()
    cohorts = collect_submissions(arguments, options.problem_path, options.roster_path, diagnostics)
    check_class_size(
        cohorts, bool(options.feedback_directory), options.shows_solutions, options.has_pdf
    )
    graders = [CohortGrader(cohort, options.requires_working) for cohort in cohorts]
    records = [record for cohort in cohorts for record in cohort.records]
    submitted_count = sum(bool(record.submissions) for record in records)
    # One student's sheet alone is not the class.
    lists_missing = submitted_count > 1 or any(cohort.is_whole_class for cohort in cohorts)
    is_alone = submitted_count == 1 and not (lists_missing and len(records) > 1)
    outputs = _grade_papers(graders, options, is_alone, diagnostics)
    if options.feedback_directory:
        outputs = _write_feedback(outputs, options.feedback_directory, diagnostics)
    summaries = _print_papers(outputs, options.prints_json)
    missing = [summary.label for summary in summaries if summary.is_absent and lists_missing]
    if options.prints_json:
        rest = json.dumps(encode_class(missing, cohorts), ensure_ascii=False)[1:]
        print("]}" if rest == "}" else f"], {rest}")
    elif not is_alone and (submitted_count or missing):
        print_blocks(documents.write_class_summary(summaries, missing))
    if summaries and (submitted_count or lists_missing):
        _write_gradebooks(summaries, cohorts, options, diagnostics)
    if options.has_pdf and (warning := describe_missing_fonts(s.label for s in summaries)):
        diagnostics.notes.append(warning)
    diagnostics.notes += (warning for summary in summaries for warning in summary.warnings)
    student_notes = documents.list_student_notes(summaries) if options.prints_json else []
    _print_diagnostics(diagnostics, cohorts, student_notes)
    return not diagnostics.errors and not any(cohort.unmatched for cohort in cohorts)


def _grade_papers(
    graders: Sequence[CohortGrader], options: GradeOptions, is_alone: bool, diagnostics: Diagnostics
) -> Iterator[_PaperOutput]:
    """One at a time, so that a class's problems are never all in memory."""
    jobs = [
        (grader, record)
        for grader in graders
        for record in grader.cohort.records
        if record.is_enrolled or record.submissions
    ]
    problem_count = max((len(grader.cohort.problem_ids) for grader in graders), default=1)
    problems_per_task, max_worker_count = _PDF_POOL_SIZES if options.has_pdf else _POOL_SIZES
    chunk_size = max(1, problems_per_task // problem_count)
    grade = partial(_grade_paper, options=options, is_alone=is_alone)
    # Blocks hold compiled formulas, which cannot be pickled.
    if is_alone or options.shows_solutions:
        outputs: Iterator[_PaperOutput | InputError] = map(grade, jobs)
    else:
        outputs = map_in_workers(grade, jobs, chunk_size, max_worker_count)
    for output, _ in zip(outputs, track_progress(jobs, "Grading"), strict=True):
        if isinstance(output, InputError):
            diagnostics.errors.append(str(output))
        else:
            yield output


def _grade_paper(
    job: tuple[CohortGrader, StudentRecord], options: GradeOptions, is_alone: bool
) -> _PaperOutput | InputError:
    grader, record = job
    try:
        paper = grader.grade_record(record)
        files = render_feedback(paper, options.has_pdf) if options.feedback_directory else {}
    except InputError as error:
        return error
    summary, json_text, blocks = summarize_paper(paper), "", list[Block]()
    is_shown_alone = is_alone and bool(record.submissions)
    if summary.is_absent and not paper.unmatched and not is_shown_alone:
        return _PaperOutput(summary, "", files, [])
    if options.prints_json:
        json_text = json.dumps(encode_paper(paper), ensure_ascii=False)
    else:
        blocks += documents.write_explanation(paper) if options.shows_solutions else []
        blocks += documents.write_score_table(paper) if is_shown_alone else []
    return _PaperOutput(summary, json_text, files, blocks)


def _write_feedback(
    outputs: Iterator[_PaperOutput], directory: Path, diagnostics: Diagnostics
) -> Iterator[_PaperOutput]:
    """Yields every output, even if the feedback cannot be written."""
    try:
        with open_transaction(directory, "grade") as transaction:
            for output in outputs:
                yield output
                has_score = output.summary.score is not None
                stage_feedback(output.feedback_files, has_score, transaction, diagnostics)
    except InputError as error:
        diagnostics.errors.append(str(error))
        yield from outputs


def _print_papers(outputs: Iterable[_PaperOutput], prints_json: bool) -> list[PaperSummary]:
    summaries, separator = [], ""
    if prints_json:
        print('{"students": [', end="")
    for summary, json_text, _, blocks in outputs:
        summaries.append(summary)
        if json_text:
            print(separator + json_text, end="")
            separator = ", "
        elif blocks:
            print(separator, end="")
            print_blocks(blocks)
            separator = "\n"
    return summaries


def _write_gradebooks(
    summaries: Sequence[PaperSummary],
    cohorts: Sequence[Cohort],
    options: GradeOptions,
    diagnostics: Diagnostics,
) -> None:
    for path, is_xlsx in ((options.csv_path, False), (options.xlsx_path, True)):
        if path is None:
            continue
        try:
            if is_xlsx or not options.lms:
                gradebook = gradebook_layouts.build_plain_gradebook(summaries, 6 if is_xlsx else 2)
            elif len(cohorts) > 1:
                raise InputError(f"{path}: --lms takes the answers to one problem file at a time.")
            elif options.lms == "canvas":
                gradebook = gradebook_layouts.build_canvas_gradebook(
                    summaries, _get_title(cohorts[0]), diagnostics
                )
            else:
                gradebook = gradebook_layouts.build_moodle_gradebook(
                    summaries, _get_title(cohorts[0]), diagnostics
                )
            encode = gradebook_files.encode_xlsx if is_xlsx else gradebook_files.encode_csv
            gradebook_files.write_gradebook(path, gradebook, encode, diagnostics)
        except InputError as error:
            diagnostics.errors.append(str(error))


def _get_title(cohort: Cohort) -> str:
    """The heading of the assignment's column, which differs between papers."""
    return f"{cohort.get_export_option('title') or 'SRM problems'} [{cohort.fingerprint}]"


def _print_diagnostics(
    diagnostics: Diagnostics, cohorts: Sequence[Cohort], student_notes: Sequence[str]
) -> None:
    for path, reason in diagnostics.skipped_files.items():
        print_warning(f"{path}: {reason}, so it was skipped.")
    for note in student_notes:
        print_warning(note)
    for cohort in cohorts:
        for adjustment in cohort.adjustments:
            if not adjustment.student and adjustment.score is not None:
                score = format_points(adjustment.score)
                print_warning(f"Problem {adjustment.problem_id} is adjusted to {score} for all.")
    unmatched = [
        f"{source}: “{name}” was not graded. {reason}{format_candidates(candidates)}"
        for cohort in cohorts
        for name, source, candidates, reason in cohort.unmatched
    ]
    for note in _limit_messages(diagnostics.notes):
        print_warning(note)
    for error in (*_limit_messages(diagnostics.errors), *_limit_messages(unmatched)):
        print_error(error)
    if unmatched:
        print_warning(
            "To assign one, add a row to adjustments.csv with the columns student and "
            "“submitted as”: the student's ID, and the name or file name that was used."
        )


def _limit_messages(messages: Sequence[str]) -> list[str]:
    return documents.truncate_lines(list(dict.fromkeys(messages)), _MAX_MESSAGE_COUNT)
