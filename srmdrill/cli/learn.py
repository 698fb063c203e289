"""The learn command."""

import click

from srmdrill.cli import options
from srmdrill.errors import InputError
lazy from srmdrill.core.kind import name_concept_kind
lazy from srmdrill.document.blocks import Heading, Paragraph, Table
lazy from srmdrill.generation.lessons import write_lesson
lazy from srmdrill.generation.registry import list_kind_names, list_topics
lazy from srmdrill.rendering.terminal import print_blocks


@click.command("learn")
@click.argument("name", required=False, metavar="[TOPIC|KIND]", help="Omit it to list the lessons.")
@options.CONVENTION
@options.PENALTY
def run_command(name: str | None, convention: str | None, penalty: str | None) -> None:
    """Read a one-page lesson.

    It has the idea, the formulas, a worked example, the traps and where to read more.
    """
    topics = list_topics()
    if name is None:
        rows = [
            (topic, ", ".join(n for n in list_kind_names(topic) if n != name_concept_kind(topic)))
            for topic in topics
        ]
        table = Table(("Topic", "Kinds"), rows, is_right_aligned=False)
        print_blocks([Heading("Lessons"), table, Paragraph("Run: srmdrill learn TOPIC|KIND")])
        return
    if (name := name.lower()) not in (lesson_names := [*topics, *list_kind_names()]):
        cause = options.describe_unknown_name(name, lesson_names)
        raise InputError(f"the lesson {cause} The topics are: {', '.join(topics)}.")
    lesson = write_lesson(name, options.build_topic_options(convention, penalty))
    option = "--topic" if name in topics else "--kind"
    print_blocks([*lesson, Paragraph(f"srmdrill practice {option} {name}", "Run next:")])
