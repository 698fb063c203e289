"""The goal command."""

import time
from contextlib import closing
lazy from datetime import date

import click

from srmdrill.cli import options
lazy from srmdrill.document.blocks import Paragraph
lazy from srmdrill.generation.registry import list_topics
lazy from srmdrill.practice.goal import write_goal_page
lazy from srmdrill.rendering.terminal import print_blocks
lazy from srmdrill.storage.progress_database import get_progress_path
lazy from srmdrill.storage.progress_records import Goal
lazy from srmdrill.storage.progress_repository import ProgressRepository

_NO_GOAL = "You have no goal. Set one with: srmdrill goal --topic all --date YYYY-MM-DD"


@click.command("goal")
@options.TOPICS
@options.CONVENTION
@click.option("--date", "date_text", metavar="YYYY-MM-DD", help="The day of your exam.")
@click.option("--clear", is_flag=True, help="Forget the goal.")
def run_command(
    topics: tuple[str, ...], convention: str | None, date_text: str | None, clear: bool
) -> None:
    """Set your topics and exam date, and see today's plan.

    practice and stats follow the goal. What you leave out stays as it was; the topics start as all.
    """
    if clear:
        options.refuse_conflicts("--clear", topic=topics, convention=convention, date=date_text)
    topic_names = options.parse_topic_names(topics)
    exam_date = None if date_text is None else _parse_exam_date(date_text)
    with closing(ProgressRepository(get_progress_path())) as repository:
        if clear or topic_names or convention or exam_date:
            with repository.hold_transaction():
                old = repository.find_goal() or Goal(tuple(list_topics()), frozendict(), None)
                topic_options = old.options | options.build_topic_options(convention, None)
                new = Goal(
                    topic_names or old.topic_names, topic_options, exam_date or old.exam_date
                )
                repository.save_goal(None if clear else new)
        goal = repository.find_goal()
        print_blocks(
            write_goal_page(repository, goal, time.time()) if goal else [Paragraph(_NO_GOAL)]
        )


def _parse_exam_date(text: str) -> date:
    try:
        exam_date = date.fromisoformat(text)
    except ValueError:
        message = f"{text!r} is not a date in the form YYYY-MM-DD."
        raise click.BadParameter(message, param_hint="--date") from None
    if exam_date < date.today():
        raise click.BadParameter(f"{exam_date} has passed.", param_hint="--date")
    return exam_date
