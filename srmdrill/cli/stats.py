"""The stats command."""

import os
import time
from contextlib import closing

import click

from srmdrill.cli import options
lazy from srmdrill.practice.stats import compute_stats
lazy from srmdrill.practice.stats_page import write_stats_page
lazy from srmdrill.practice.tracker import settle_abandoned_exams
lazy from srmdrill.rendering.terminal import print_blocks
lazy from srmdrill.storage.progress_database import get_progress_path
lazy from srmdrill.storage.progress_repository import ProgressRepository


@click.command("stats")
@click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    help="List every skill of this topic, or of all.",
)
@options.JSON
def run_command(topics: tuple[str, ...], json: bool) -> None:
    """Show your readiness, your progress and what to do next."""
    if json:
        options.refuse_conflicts("--json", topic=topics)
    topic_names, path = options.parse_topic_names(topics), get_progress_path()
    with closing(ProgressRepository(path if os.path.exists(path) else None)) as repository:
        settle_abandoned_exams(repository)
        if json:
            options.print_json(compute_stats(repository, time.time()))
        else:
            print_blocks(write_stats_page(repository, topic_names, time.time()))
