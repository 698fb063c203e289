"""The three exports: one paper, a paper for each student, and papers for latecomers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

from srmdrill import __version__
from srmdrill.classroom.export.class_papers import render_class_papers
from srmdrill.classroom.export.export_options import ExportOptions, PageStyle, encode_options
from srmdrill.classroom.export.fragments import RenderedProblem, rebuild_problem
from srmdrill.classroom.export.limits import check_class_size, check_workload
from srmdrill.classroom.export.output_directory import COMMENT_PREFIX, OutputDirectory
from srmdrill.classroom.export.pages import Cover, choose_title
from srmdrill.classroom.export.paper_files import create_zip_archive, render_paper
from srmdrill.classroom.export.papers import generate_paper
from srmdrill.classroom.export.parallel_rendering import render_problems, render_seeded_paper
from srmdrill.classroom.export.roster_merge import Assignment, merge_roster
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.rendering.pdf import describe_missing_fonts, merge_pdfs
from srmdrill.rendering.progress_bar import track_progress
from srmdrill.storage.problem_file import FILE_NAME
from srmdrill.storage.problem_writer import format_header
from srmdrill.storage.student import Student, compute_short_hash, make_file_name
from srmdrill.storage.text_files import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
lazy from srmdrill.classroom.quizzes.quiz_files import write_quiz_files

CLASS_PDF_NAME = "worksheets.pdf"
HANDOUT_ARCHIVE_NAME = "handout.zip"
# The release that last changed the problems of a seed. It is part of a class set's id.
_SAMPLER_VERSION = "2.0.0"


class ExportResult(NamedTuple):
    set_id: str
    options: ExportOptions
    # The papers that were written. It is zero for a paper that everybody shares.
    paper_count: int = 0


def export_generated_paper(directory: OutputDirectory, options: ExportOptions) -> ExportResult:
    expected_options = _inherit_style(directory, options, is_same_set=False)
    check_workload(1, expected_options)
    if options.specification:
        rendered = render_problems(generate_paper(options, ""), expected_options.style)
    else:
        rendered = render_seeded_paper(expected_options)
    return _write_paper(directory, rendered, options, f"seed {options.seed}")


def export_paper(
    directory: OutputDirectory, problems: Sequence[Problem], options: ExportOptions, origin: str
) -> ExportResult:
    expected_options = _inherit_style(directory, options, is_same_set=False)
    check_workload(1, expected_options)
    rendered = render_problems(problems, expected_options.style)
    return _write_paper(directory, rendered, options, origin)


def _write_paper(
    directory: OutputDirectory,
    rendered: Sequence[RenderedProblem],
    requested: ExportOptions,
    origin: str,
) -> ExportResult:
    """`origin` is noted at the top of the problem file."""
    tables = "".join([problem.toml_text for problem in rendered])
    set_id = compute_short_hash(tables)
    is_same_set = directory.replace_export(set_id)
    options = _inherit_style(directory, requested, is_same_set)
    check_workload(1, options)
    _write_problem_file(directory, _format_header(set_id, options, origin) + tables)
    # A repeated set keeps its figures, so it is rendered again.
    if options.style.has_figures != requested.style.has_figures:
        rendered = render_problems(list(map(rebuild_problem, rendered)), options.style)
    title = options.style.title or choose_title(problem.topic_name for problem in rendered)
    handout, solutions = render_paper(
        rendered, map(rebuild_problem, rendered), Cover(title, set_id), options.style
    )
    files = handout | solutions | {HANDOUT_ARCHIVE_NAME: create_zip_archive(handout)}
    directory.write_files(files, keeps_edits=is_same_set)
    if options.style.quiz_platforms:
        problems = list(map(rebuild_problem, rendered))
        write_quiz_files(directory, options, set_id, is_same_set, problems)
    if options.style.has_pdf:
        _note_missing_fonts(directory, [handout["worksheet.md"].decode()])
    return ExportResult(set_id, options)


def export_class(
    directory: OutputDirectory, roster: Sequence[Student], options: ExportOptions
) -> ExportResult:
    """A student who already has a paper in this set keeps it, even if `roster` omits them."""
    selection_table = encode_options(options._replace(style=PageStyle()))
    set_id = compute_short_hash(repr((_SAMPLER_VERSION, sorted(selection_table.items()))))
    previous = directory.find_problem_file(set_id)
    assignments = merge_roster(roster, previous)
    for known, assignment in zip(previous.students if previous else (), assignments, strict=False):
        if known.name != assignment.student.name:
            directory.notes.append(f"“{known.name}” is now “{assignment.student.name}”.")
    is_same_set = directory.replace_export(set_id)
    options = _inherit_style(directory, options, is_same_set)
    check_class_size(len(assignments), options.problem_count)
    if (omitted_count := len(assignments) - len(roster)) > 0:
        directory.notes.append(
            f"kept {format_count(omitted_count, 'paper')} of students who are not on this roster."
        )
    tables = _write_class_papers(directory, assignments, options, set_id, is_same_set)
    if options.style.quiz_platforms:
        write_quiz_files(directory, options, set_id, is_same_set)
    header = _format_header(set_id, options, f"seed {options.seed}")
    _write_problem_file(directory, header + tables)
    return ExportResult(set_id, options, len(assignments))


def add_students(directory: OutputDirectory, roster: Sequence[Student]) -> ExportResult:
    """Adds a paper for each student who has none, and changes no other."""
    previous, options = directory.previous, directory.saved_options
    if previous is None or not previous.labels:
        raise InputError(
            f"{directory.path / FILE_NAME}: not a class set, so no student can be added. "
            "Name a directory that was exported with --roster."
        )
    if options is None or options.seed is None:
        raise InputError(
            f"{previous.path}: it has no valid record of the export's options. "
            "Export the latecomers to another directory with --roster."
        )
    assignments = merge_roster(roster, previous, updates_details=False)
    check_class_size(len(assignments), options.problem_count)
    new_count = len(assignments) - len(previous.labels)
    if new_count:
        tables = _write_class_papers(
            directory, assignments, options, previous.set_id, is_same_set=True, writes_only_new=True
        )
        _write_problem_file(directory, previous.text + tables, is_extension=True)
    return ExportResult(previous.set_id, options, new_count)


def _write_class_papers(
    directory: OutputDirectory,
    assignments: Sequence[Assignment],
    options: ExportOptions,
    set_id: str,
    is_same_set: bool,
    writes_only_new: bool = False,
) -> str:
    """Returns the problem file's tables for the papers that were written."""
    if writes_only_new and not options.style.has_pdf:
        assignments = [assignment for assignment in assignments if not assignment.stored_problems]
    check_workload(len(assignments), options)
    tables, worksheet_pdfs, characters, fingerprints = [], [], set[str](), Counter[str]()
    with closing(render_class_papers(assignments, options, set_id)) as papers:
        for assignment in track_progress(assignments, "Writing papers"):
            files, toml_text, fingerprint = next(papers)
            if options.style.has_pdf:
                worksheet_pdfs.append(files.handout["worksheet.pdf"])
                characters.update(files.handout["worksheet.md"].decode())
            fingerprints[fingerprint] += 1
            if writes_only_new and assignment.stored_problems:
                continue
            name = make_file_name(assignment.label)
            keeps_edits = is_same_set and bool(assignment.stored_problems)
            directory.write_files(files.handout, f"students/{name}/", keeps_edits)
            directory.write_files(files.solutions, f"solutions/{name}/", keeps_edits)
            tables.append(toml_text)
    if options.style.has_pdf:
        directory.write_files({CLASS_PDF_NAME: merge_pdfs(worksheet_pdfs)})
        _note_missing_fonts(directory, sorted(characters))
    if shared_count := sum(count for count in fingerprints.values() if count > 1):
        directory.notes.append(
            f"{shared_count} students have the same problems as a classmate. "
            "A higher --count makes that rarer."
        )
    return "".join(tables)


def _inherit_style(
    directory: OutputDirectory, options: ExportOptions, is_same_set: bool
) -> ExportOptions:
    """An export never removes the PDFs, nor the figures, title or quizzes of the same problems."""
    if directory.saved_options is None:
        return options
    given, saved = options.style, directory.saved_options.style
    saved = saved if is_same_set else PageStyle(has_pdf=saved.has_pdf)
    style = PageStyle(
        given.title or saved.title,
        given.has_figures or saved.has_figures,
        given.has_pdf or saved.has_pdf,
        given.has_formula_sheet or saved.has_formula_sheet,
        given.instructions,
        tuple(sorted({*given.quiz_platforms, *saved.quiz_platforms})),
        given.variant_count or saved.variant_count,
    )
    return options._replace(style=style)


def _format_header(set_id: str, options: ExportOptions, origin: str) -> str:
    comment = f"{COMMENT_PREFIX} {__version__} from {origin}."
    return format_header(set_id, comment, encode_options(options))


def _write_problem_file(directory: OutputDirectory, text: str, is_extension: bool = False) -> None:
    if len(content := text.encode()) > MAX_FILE_BYTES:
        raise InputError(
            f"the problem file would be past the limit of {MAX_FILE_MEGABYTES} MB. Export fewer."
        )
    directory.write_problem_file(content, is_extension)


def _note_missing_fonts(directory: OutputDirectory, texts: Iterable[str]) -> None:
    if warning := describe_missing_fonts(texts):
        directory.notes.append(warning)
