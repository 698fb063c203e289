"""The exam command."""

from contextlib import closing

import click

from srmdrill.cli import options
lazy from srmdrill.generation.specification import parse_specification
lazy from srmdrill.practice.assignment import (
    Assignment,
    assign_exam,
    assign_problems,
    assign_specified_exam,
)
lazy from srmdrill.practice.exam import MINUTES_PER_QUESTION, ExamSession
lazy from srmdrill.practice.exam_paper import ExamPaper
lazy from srmdrill.practice.input_reader import InputReader
lazy from srmdrill.practice.tracker import ProgressTracker
lazy from srmdrill.rendering.terminal import print_line
lazy from srmdrill.storage.progress_database import get_progress_path
lazy from srmdrill.storage.specification_file import locate_specification, read_specification

_MAX_QUESTION_COUNT = 500
_MAX_MINUTES = 10_000


@click.command("exam")
@options.declare_count_option(
    "How many questions. By default 35; 10 for one topic or for --kind; or all of --problems.",
    _MAX_QUESTION_COUNT,
)
@click.option(
    "--minutes",
    type=float,
    metavar="M",
    help="Time for the whole exam. By default, six minutes a question.",
)
@options.SEED
@options.KINDS
@options.TOPICS
@click.option(
    "--convention",
    type=options.CONVENTION_CHOICE,
    help="How a shrinkage objective is scaled. By default, islr.",
)
@options.PENALTY
@options.LEVEL
@options.PROBLEMS
@options.SPEC
@click.option("--new", is_flag=True, help="Hand in a paused exam, and start another.")
def run_command(
    count: int | None,
    minutes: float | None,
    seed: int | None,
    kinds: tuple[str, ...],
    topics: tuple[str, ...],
    convention: str | None,
    penalty: str | None,
    level: str | None,
    problems: tuple[str, ...],
    spec: str | None,
    new: bool,
) -> None:
    """Sit a timed mock exam of five-option questions.

    By default it has the real exam's shape: 35 questions on all topics, in 210 minutes. You can
    skip, flag and pause. With no options, this resumes a paused exam.
    """
    if minutes is not None and not 0 < minutes <= _MAX_MINUTES:
        raise click.BadParameter(
            f"give more than 0 and at most {_MAX_MINUTES}.", param_hint="--minutes"
        )
    filters = {
        "kind": kinds,
        "topic": topics,
        "convention": convention,
        "penalty": penalty,
        "level": level,
    }
    has_request = any(
        map(options.is_given, (*filters.values(), count, minutes, seed, problems, spec, new))
    )
    selection = options.build_selection(kinds, topics, convention, penalty, level, has_options=True)
    assignments, opening = [], []
    if spec:
        options.refuse_conflicts("--spec", **filters, count=count, problems=problems)
        specification = parse_specification(read_specification(locate_specification(spec)))
        assignments = assign_specified_exam(options.choose_seed(seed), specification)
        minutes = minutes or float(specification.minutes or 0)
        opening = [specification.title, specification.instructions]
    elif problems:
        options.refuse_conflicts("--problems", **filters)
        assignments = _assign_file_problems(problems, seed, count)
    with closing(ProgressTracker(get_progress_path())) as tracker:
        paused = tracker.list_paused_exams()
        if paused and not has_request:
            opening = ["Resuming your paused exam. To start another, run: srmdrill exam --new"]
            paper = ExamPaper.restore_paper(paused[-1])
        else:
            assignments = assignments or assign_exam(options.choose_seed(seed), selection, count)
            for exam in paused if new else ():
                tracker.submit_exam(exam.id, exam.questions)
            paper = ExamPaper.create_paper(
                assignments, minutes or MINUTES_PER_QUESTION * len(assignments)
            )
        for line in filter(None, opening):
            print_line(line)
        ExamSession(InputReader(), tracker, paper).run_exam()


def _assign_file_problems(
    names: tuple[str, ...], seed: int | None, count: int | None
) -> list[Assignment]:
    problems = options.load_problems(names, True, seed)[:count]
    if len(problems) > _MAX_QUESTION_COUNT:
        raise click.BadParameter(
            f"an exam has at most {_MAX_QUESTION_COUNT} questions, and this has "
            f"{len(problems)}. Add --count.",
            param_hint="--problems",
        )
    return list(assign_problems(problems))
