"""The review command."""

from contextlib import closing

import click

from srmdrill.cli import options
lazy from srmdrill.core.kind import CUSTOM_KIND_NAME
lazy from srmdrill.generation.planning import list_selected_kinds
lazy from srmdrill.generation.registry import list_kind_names
lazy from srmdrill.practice.input_reader import InputReader
lazy from srmdrill.practice.review import ReviewSession
lazy from srmdrill.practice.tracker import ProgressTracker
lazy from srmdrill.storage.progress_database import get_progress_path


@click.command("review")
@click.option(
    "--exam",
    type=options.PositiveInteger(),
    metavar="N",
    help="Every question of this exam. The first is 1.",
)
@options.KINDS
@options.TOPICS
def run_command(exam: int | None, kinds: tuple[str, ...], topics: tuple[str, ...]) -> None:
    """Reopen past exams and missed problems.

    Each has what you typed, the diagnosis, the solution and a fresh variant to try.
    """
    if exam:
        options.refuse_conflicts("--exam", kind=kinds, topic=topics)
    selection = options.build_selection(kinds, topics, None, None, None, has_options=False)
    with closing(ProgressTracker(get_progress_path())) as tracker:
        session = ReviewSession(InputReader(), tracker)
        if exam:
            session.review_exam(exam)
        else:
            session.review_misses(
                list_selected_kinds(selection)
                if kinds or topics
                else [*list_kind_names(), CUSTOM_KIND_NAME]
            )
