"""The export command."""

import sys
from pathlib import Path
lazy import shlex
lazy import subprocess

import click

from srmdrill.cli import options
lazy from srmdrill.classroom.export import exporter
lazy from srmdrill.classroom.export.export_options import QUIZ_FILE_NAMES, ExportOptions, PageStyle
lazy from srmdrill.classroom.export.output_directory import open_output_directory
lazy from srmdrill.classroom.quizzes.quiz_files import check_quiz_size
lazy from srmdrill.classroom.roster import read_roster
lazy from srmdrill.document.prose import format_count, sanitize_text
lazy from srmdrill.generation.specification import parse_specification
lazy from srmdrill.rendering.terminal import print_warning
lazy from srmdrill.storage.problem_file import locate_problem_file
lazy from srmdrill.storage.specification_file import locate_specification, read_specification


@click.command("export")
@click.argument(
    "output_directory", type=options.PATH, metavar="DIR", help="The directory to write."
)
@options.KINDS
@options.TOPICS
@options.CONVENTION
@options.PENALTY
@options.LEVEL
@options.declare_count_option("How many problems. The default is 10.")
@options.SEED
@options.PROBLEMS
@options.SPEC
@options.CHOICES
@click.option("--title", help="The heading. By default it names the problems' topics.")
@click.option("--figures", is_flag=True, help="Add figures to the solutions.")
@click.option("--pdf", is_flag=True, help="Add PDFs. Needs the pdf extra.")
@click.option(
    "--formula-sheet", is_flag=True, help="Add the formulas of these kinds to the handout."
)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="A paper for each student: one name a line, or a learning platform's class list.",
)
@click.option(
    "--add-students",
    type=options.PATH,
    metavar="FILE",
    help="A roster of latecomers, whose papers get the options that DIR was made with.",
)
@click.option(
    "--lms",
    type=options.PLATFORM_CHOICE,
    help="Add a quiz for this platform to import: canvas.zip or moodle.xml.",
)
@click.option(
    "--variants",
    type=options.PositiveInteger(),
    metavar="N",
    help="Variants of each quiz question: 10 by default, and at most 100.",
)
@click.option(
    "--force", is_flag=True, help="Replace an earlier export. An edited file is never replaced."
)
def run_command(
    output_directory: Path,
    kinds: tuple[str, ...],
    topics: tuple[str, ...],
    convention: str | None,
    penalty: str | None,
    level: str | None,
    count: int | None,
    seed: int | None,
    problems: tuple[str, ...],
    spec: str | None,
    choices: bool,
    title: str | None,
    figures: bool,
    pdf: bool,
    formula_sheet: bool,
    roster: Path | None,
    add_students: Path | None,
    lms: str | None,
    variants: int | None,
    force: bool,
) -> None:
    """Write a worksheet, its solutions and an answer sheet."""
    selection = options.build_selection(kinds, topics, convention, penalty, level, choices)
    filters = {
        "kind": kinds,
        "topic": topics,
        "convention": convention,
        "penalty": penalty,
        "level": level,
        "roster": roster,
    }
    if spec:
        options.refuse_conflicts(
            "--spec",
            **filters | {"roster": None},
            count=count,
            problems=problems,
            add_students=add_students,
        )
    if add_students:
        others = {"count": count, "seed": seed, "problems": problems, "choices": choices}
        options.refuse_conflicts(
            "--add-students",
            **filters,
            **others,
            title=title,
            figures=figures,
            pdf=pdf,
            formula_sheet=formula_sheet,
            lms=lms,
        )
    if problems:
        options.refuse_conflicts(
            "--problems", **filters, variants=variants if variants != 1 else None
        )
    if variants and not lms:
        raise click.BadParameter("it needs --lms.", param_hint="--variants")
    roster_path = roster or add_students
    students = read_roster(roster_path) if roster_path else []
    input_paths = [roster_path] if roster_path else list(map(locate_problem_file, problems))
    style = PageStyle(sanitize_text(title or "").strip(), figures, pdf, formula_sheet)
    style = style._replace(
        quiz_platforms=(lms,) if lms else (), variant_count=1 if problems else variants or 0
    )
    specification_text = ""
    if spec:
        input_paths.append(spec_path := locate_specification(spec))
        specification = parse_specification(specification_text := read_specification(spec_path))
        count, heading = specification.question_count, sanitize_text(specification.title).strip()
        style = style._replace(
            title=style.title or heading, instructions=specification.instructions
        )

    with open_output_directory(
        output_directory, force or bool(add_students), input_paths
    ) as output:
        saved_seed = output.saved_options.seed if output.saved_options else None
        uses_seed = not add_students and (choices or not problems)
        if seed is None and saved_seed is not None and uses_seed:
            seed = saved_seed
            output.notes.append(f"kept the directory's seed, {seed}. Give --seed to change it.")
        seed = options.choose_seed(seed)
        requested = ExportOptions(
            seed, count or options.DEFAULT_COUNT, selection, style, specification_text
        )
        if lms and not problems:
            check_quiz_size(requested)
        if add_students:
            result = exporter.add_students(output, students)
        elif roster:
            result = exporter.export_class(output, students, requested)
        elif problems:
            paper = options.load_problems(problems, choices, seed)[:count]
            requested = ExportOptions(seed if choices else None, len(paper), selection, style)
            result = exporter.export_paper(output, paper, requested, "a problem file")
        else:
            result = exporter.export_generated_paper(output, requested)

    for note in output.notes:
        print_warning(note)
    if add_students and not result.paper_count:
        print(sanitize_text(f"Everyone in {add_students} already has a paper."))
        return
    _print_summary(output_directory, result, is_from_file=bool(problems))


def _print_summary(directory: Path, result: exporter.ExportResult, is_from_file: bool) -> None:
    written = format_count(result.options.problem_count, "problem")
    origin = "a problem file" if is_from_file else f"seed {result.options.seed}"
    handout = str(directory / exporter.HANDOUT_ARCHIVE_NAME)
    if result.paper_count:
        written = f"{format_count(result.paper_count, 'paper')} of {written}"
        handout = f"each directory in {directory / 'students'}"
        if result.options.style.has_pdf:
            handout += f", or print {directory / exporter.CLASS_PDF_NAME}"
    # cmd.exe keeps the single quotes that shlex writes.
    join_arguments = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    lines = (
        f"Wrote {written} to {directory} (set {result.set_id}, from {origin}).",
        f"Hand out {handout}. Keep the solutions and problems.toml to yourself.",
        f"When the answers are in, run: {join_arguments(['srmdrill', 'grade', str(directory)])}",
    )
    quiz_lines = [
        f"Import {directory / QUIZ_FILE_NAMES[name]} into {name.title()}. It holds the answers."
        for name in result.options.style.quiz_platforms
    ]
    print("\n".join(map(sanitize_text, [*lines, *quiz_lines])))
