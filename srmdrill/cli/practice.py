"""The practice command."""

import time
from collections.abc import Iterable
from contextlib import closing
from itertools import islice
lazy from random import Random

import click

from srmdrill.cli import options
lazy from srmdrill.practice.assignment import Assignment, assign_problems, assign_seeded_paper
lazy from srmdrill.practice.goal import apply_goal, describe_goal
lazy from srmdrill.practice.input_reader import InputReader
lazy from srmdrill.practice.scheduler import ProblemScheduler
lazy from srmdrill.practice.session import PracticeSession
lazy from srmdrill.practice.tracker import ProgressTracker
lazy from srmdrill.rendering.terminal import print_line
lazy from srmdrill.storage.progress_database import get_progress_path


@click.command("practice")
@options.KINDS
@options.TOPICS
@options.CONVENTION
@options.PENALTY
@options.LEVEL
@options.declare_count_option(
    "Stop after this many. By default, go on until you quit; 10 with --seed."
)
@options.SEED
@options.PROBLEMS
@options.CHOICES
@click.option(
    "--final-answer", is_flag=True, help="Ask for the final answer first. The steps open on a miss."
)
def run_command(
    kinds: tuple[str, ...],
    topics: tuple[str, ...],
    convention: str | None,
    penalty: str | None,
    level: str | None,
    count: int | None,
    seed: int | None,
    problems: tuple[str, ...],
    choices: bool,
    final_answer: bool,
) -> None:
    """Work problems, with hints and marks as you go.

    With no --seed or --problems, each problem is chosen from your earlier results and your goal.
    """
    selection = options.build_selection(kinds, topics, convention, penalty, level, choices)
    assignments: Iterable[Assignment] | None = None
    if problems:
        options.refuse_conflicts(
            "--problems",
            kind=kinds,
            topic=topics,
            convention=convention,
            penalty=penalty,
            level=level,
        )
        assignments = assign_problems(options.load_problems(problems, choices, seed))
    with closing(ProgressTracker(get_progress_path())) as tracker:
        goal = None if problems else tracker.find_goal()
        if goal and not (kinds or topics):
            print_line(describe_goal(goal, time.time()), "Goal:")
        elif not (kinds or topics or problems or tracker.list_skills()):
            print_line("For the whole exam, not only shrinkage, run: srmdrill goal --topic all")
        selection = apply_goal(goal, selection) if goal else selection
        if assignments is None and seed is not None:
            assignments = assign_seeded_paper(seed, selection, count or options.DEFAULT_COUNT)
        elif assignments is None:
            scheduler = ProblemScheduler(Random(), selection, tracker, goal)
            assignments = iter(lambda: scheduler.assign_problem(time.time()), None)
        session = PracticeSession(InputReader(), tracker, final_answer)
        session.run_problems(islice(assignments, count))
