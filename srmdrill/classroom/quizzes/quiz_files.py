"""The quiz files of an export."""

from collections.abc import Iterator, Sequence

from srmdrill.classroom.export.export_options import QUIZ_FILE_NAMES, ExportOptions
from srmdrill.classroom.export.output_directory import OutputDirectory
from srmdrill.classroom.export.pages import choose_title, get_topic_name
from srmdrill.classroom.export.papers import generate_paper
from srmdrill.classroom.quizzes.quiz import Quiz, build_pools
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_count, sanitize_text
from srmdrill.errors import InputError
lazy from srmdrill.classroom.quizzes.canvas import render_canvas_quiz
lazy from srmdrill.classroom.quizzes.moodle import render_moodle_quiz

DEFAULT_VARIANT_COUNT = 10
MAX_VARIANT_COUNT = 100
MAX_TOTAL_VARIANT_COUNT = 3_500
# More papers are sampled than there are variants, to replace duplicates.
_PAPERS_PER_VARIANT = 3


def _count_variants(options: ExportOptions) -> int:
    return options.style.variant_count or DEFAULT_VARIANT_COUNT


def check_quiz_size(options: ExportOptions) -> None:
    variant_count = _count_variants(options)
    if variant_count > MAX_VARIANT_COUNT:
        raise InputError(
            f"{variant_count:,} variants of a question is past the limit of {MAX_VARIANT_COUNT}. "
            "Lower --variants."
        )
    if options.problem_count * variant_count > MAX_TOTAL_VARIANT_COUNT:
        raise InputError(
            f"{format_count(variant_count, 'variant')} of {options.problem_count:,} questions is "
            f"past a quiz’s limit of {MAX_TOTAL_VARIANT_COUNT:,} in all. "
            "Lower --variants or --count."
        )


def write_quiz_files(
    directory: OutputDirectory,
    options: ExportOptions,
    set_id: str,
    keeps_edits: bool,
    shared_paper: Sequence[Problem] = (),
) -> None:
    """The first variant of each question is from `shared_paper`, if there is one."""
    check_quiz_size(options)
    style, variant_count = options.style, _count_variants(options)
    pools = build_pools(_iterate_papers(options, shared_paper), variant_count)
    if short_pools := [pool for pool in pools if len(pool.variants) < variant_count]:
        smallest = min(short_pools, key=lambda pool: len(pool.variants))
        directory.notes.append(
            f"fewer than {variant_count} distinct variants were found for "
            f"{format_count(len(short_pools), 'question')}. "
            f"{smallest.name} has {len(smallest.variants)}."
        )
    title = sanitize_text(style.title) or choose_title(
        get_topic_name(pool.variants[0]) for pool in pools
    )
    quiz = Quiz(title, set_id, style.instructions, pools, style.has_figures)
    for platform in style.quiz_platforms:
        content = render_moodle_quiz(quiz) if platform == "moodle" else render_canvas_quiz(quiz)
        directory.write_files({QUIZ_FILE_NAMES[platform]: content}, keeps_edits=keeps_edits)


def _iterate_papers(
    options: ExportOptions, shared_paper: Sequence[Problem]
) -> Iterator[Sequence[Problem]]:
    if shared_paper:
        yield shared_paper
    for index in range(_PAPERS_PER_VARIANT * _count_variants(options)):
        yield generate_paper(options, f"quiz variant {index}")
