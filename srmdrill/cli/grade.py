"""The grade command."""

import sys
from pathlib import Path

import click

from srmdrill.cli import options
lazy from srmdrill.classroom.reports.session import GradeOptions, run_grading
lazy from srmdrill.storage.problem_file import locate_problem_file


@click.command("grade")
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=options.PATH,
    metavar="FILE...",
    help="Sheets (txt, md), tables (csv, tsv, xlsx, ods), zip downloads or directories.",
)
@click.option(
    "--problems",
    metavar="FILE",
    help="A problem file or a set. By default, the nearest problems.toml.",
)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="The class list, to which submissions are matched.",
)
@click.option(
    "--steps", is_flag=True, help="Score every step: a right final answer alone is not full marks."
)
@click.option("--explain", is_flag=True, help="Show each problem's marks with its worked solution.")
@options.JSON
@click.option("--csv", type=options.PATH, metavar="OUT", help="Write a gradebook.")
@click.option(
    "--lms",
    type=options.PLATFORM_CHOICE,
    help="Lay out the --csv gradebook for this platform to import.",
)
@click.option(
    "--xlsx", type=options.PATH, metavar="OUT", help="Write a gradebook as an Excel workbook."
)
@click.option(
    "--feedback", type=options.PATH, metavar="DIR", help="Write one Markdown file for each student."
)
@click.option("--pdf", is_flag=True, help="Also write the feedback as PDF.")
def run_command(
    files: tuple[Path, ...],
    problems: str | None,
    roster: Path | None,
    steps: bool,
    explain: bool,
    json: bool,
    csv: Path | None,
    lms: str | None,
    xlsx: Path | None,
    feedback: Path | None,
    pdf: bool,
) -> None:
    """Grade answer files, for one student or a whole class."""
    if lms and not csv:
        raise click.BadParameter("it needs --csv OUT.", param_hint="--lms")
    if pdf and not feedback:
        raise click.BadParameter("it needs --feedback DIR.", param_hint="--pdf")
    if csv and csv == xlsx:
        raise click.BadParameter("it is the same file as --csv.", param_hint="--xlsx")
    problem_path = None if problems is None else locate_problem_file(problems)
    grade_options = GradeOptions(
        problem_path, roster, steps, explain, json, csv, lms, xlsx, feedback, pdf
    )
    sys.exit(0 if run_grading(files, grade_options) else 1)
