"""The kinds command."""

import click

from srmdrill.cli import options
lazy from srmdrill.core.kind import CONCEPT_KIND_NAME, ProblemKind, name_concept_kind
lazy from srmdrill.document.blocks import Block, Heading, Paragraph, Table
lazy from srmdrill.generation.registry import get_topic, list_kind_names, list_topics, load_kind
lazy from srmdrill.rendering.terminal import print_blocks


@click.command("kinds")
@options.TOPICS
@options.JSON
def run_command(topics: tuple[str, ...], json: bool) -> None:
    """List the topics and their kinds of problem."""
    topic_names = options.parse_topic_names(topics) or list_topics()
    kinds = {
        name: [load_kind(kind) for kind in list_kind_names(name) if kind != name_concept_kind(name)]
        for name in topic_names
    }
    concept = load_kind(CONCEPT_KIND_NAME)
    if json:
        listed = [*[kind for group in kinds.values() for kind in group], concept]
        options.print_json({"kinds": list(map(_describe_kind, listed))})
        return
    blocks: list[Block] = []
    for name, group in kinds.items():
        blocks.append(Heading(f"{list_topics()[name].title}: --topic {name}"))
        blocks.append(
            Table(["Kind", "Trains"], [[kind.name, kind.summary] for kind in group], False)
        )
    blocks += [
        Heading("Every topic"),
        Table(["Kind", "Trains"], [[concept.name, concept.summary]], False),
    ]
    print_blocks([*blocks, Paragraph("For a kind’s parameters, run: srmdrill solve KIND")])


def _describe_kind(kind: ProblemKind) -> dict[str, object]:
    forms = [form.list_parameters() for form in kind.forms]
    parameters = {key: parameter for form in reversed(forms) for key, parameter in form.items()}
    return {
        "name": kind.name,
        "topic": "all" if kind.name == CONCEPT_KIND_NAME else get_topic(kind.name).name,
        "trains": kind.summary,
        "reference": kind.reference,
        "parameters": [
            {
                "name": key,
                "type": parameters[key].type_name,
                "description": parameters[key].description,
                "required": all(key in form and form[key].is_required for form in forms),
            }
            for key in dict.fromkeys(key for form in forms for key in form)
        ],
        "forms": [list(form) for form in forms],
    }
