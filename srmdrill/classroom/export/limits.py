"""The largest exports. Each takes a few minutes at most, and under 1 GB, on two cores."""

from typing import NamedTuple

from srmdrill.classroom.export.export_options import ExportOptions
from srmdrill.classroom.roster import MAX_STUDENT_COUNT
from srmdrill.errors import InputError
from srmdrill.rendering.pdf import require_typst

# In one problem file.
MAX_CLASS_PROBLEM_COUNT = 100_000


class Limits(NamedTuple):
    paper_count: int
    problems_per_paper: int
    total_problem_count: int


# By the options that cost the most time.
LIMITS = frozendict(
    {
        (): Limits(MAX_STUDENT_COUNT, 20_000, MAX_CLASS_PROBLEM_COUNT),
        ("--choices",): Limits(5_000, 10_000, MAX_CLASS_PROBLEM_COUNT),
        ("--figures",): Limits(5_000, 5_000, 10_000),
        ("--pdf",): Limits(1_000, 200, 3_500),
        ("--figures", "--pdf"): Limits(500, 100, 2_000),
    }
)


def check_class_size(student_count: int, problem_count: int) -> None:
    if student_count > MAX_STUDENT_COUNT or student_count * problem_count > MAX_CLASS_PROBLEM_COUNT:
        raise InputError(
            f"{student_count:,} papers of {problem_count:,} problems is past a class's limit of "
            f"{MAX_STUDENT_COUNT:,} students and {MAX_CLASS_PROBLEM_COUNT:,} problems. "
            "Lower --count, or split the roster."
        )


def check_workload(paper_count: int, options: ExportOptions) -> None:
    """Raises InputError if one command cannot write that many papers with `options`."""
    problem_count, style = options.problem_count, options.style
    if style.has_pdf:
        require_typst()
    flags = ("--figures",) * style.has_figures + ("--pdf",) * style.has_pdf
    flags = flags or ("--choices",) * options.selection.has_options
    counts = paper_count, problem_count, paper_count * problem_count
    nouns = "papers", "problems on a paper", "problems in all"
    corrections = (
        "Split the roster.",
        "Lower --count.",
        "Lower --count, or split the roster: the same --seed gives the same set.",
    )
    for count, limit, noun, correction in zip(
        counts, LIMITS[flags], nouns, corrections, strict=True
    ):
        if count > limit:
            condition = f" with {' and '.join(flags)}" if flags else ""
            raise InputError(
                f"{count:,} {noun} is past the limit of {limit:,}{condition}. {correction}"
            )
