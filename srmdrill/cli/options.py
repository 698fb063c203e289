"""The options that several commands share, and what they select."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
lazy import json
lazy from difflib import get_close_matches
lazy from random import Random, randrange

import click

lazy from srmdrill.core.kind import TopicOptions
lazy from srmdrill.core.problem import Problem
lazy from srmdrill.document.prose import format_series
lazy from srmdrill.generation.generator import add_options_to_all
lazy from srmdrill.generation.planning import Selection, list_selected_kinds
lazy from srmdrill.generation.registry import list_kind_names, list_topics
lazy from srmdrill.storage.problem_file import ProblemFile, locate_problem_file

DEFAULT_COUNT = 10
MAX_COUNT = 20_000
_MAX_LISTED_NAME_COUNT = 10

CONVENTION_CHOICE = click.Choice(("mean", "sum", "islr"))
PLATFORM_CHOICE = click.Choice(("canvas", "moodle"))
# The command reports an unreadable path itself, with the cause.
PATH = click.Path(readable=False, path_type=Path)

KINDS = click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="KIND",
    help="A kind from `srmdrill kinds`. Repeat it for several; omit it for a mix.",
)
TOPICS = click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    help="A topic from `srmdrill kinds`, or all. Repeat it for several.",
)
CONVENTION = click.option(
    "--convention",
    type=CONVENTION_CHOICE,
    help="How a shrinkage objective is scaled. The exam's textbook uses islr.",
)
PENALTY = click.option(
    "--penalty",
    type=click.Choice(("ridge", "lasso", "elastic-net")),
    help="One shrinkage penalty throughout. The default is a mix.",
)
LEVEL = click.option(
    "--level",
    type=click.Choice(("easy", "medium", "hard")),
    help="One level throughout. By default it rises from easy.",
)
SEED = click.option(
    "--seed", type=int, metavar="S", help="The same seed and options give the same problems."
)
PROBLEMS = click.option(
    "--problems",
    multiple=True,
    metavar="FILE",
    help="A problem file, or a set: tutorial, traps or islr. Repeat it for several.",
)
SPEC = click.option(
    "--spec", metavar="FILE", help="An exam specification, a question of your own, or srm."
)
CHOICES = click.option("--choices", is_flag=True, help="Pose each problem with options (A) to (E).")
JSON = click.option("--json", is_flag=True, help="Print JSON.")


class PositiveInteger(click.IntRange):
    name = "whole number"

    def __init__(self, maximum: int | None = None) -> None:
        super().__init__(1, maximum)


def declare_count_option[F: Callable[..., None]](
    help: str, maximum: int = MAX_COUNT
) -> Callable[[F], F]:
    return click.option("--count", type=PositiveInteger(maximum), metavar="N", help=help)


def describe_unknown_name(name: str, allowed: Collection[str]) -> str:
    """`allowed` are names of kinds or topics. Only a short list of them is printed in full."""
    if name in list_topics():
        return f"{name!r} is a topic, not a kind. Run: srmdrill kinds --topic {name}"
    if name in list_kind_names():
        return f"{name!r} is a kind, not a topic."
    if len(allowed) <= _MAX_LISTED_NAME_COUNT:
        return f"{name!r} is not one of: {', '.join(allowed)}."
    matches = get_close_matches(name, allowed, cutoff=0.7) or [n for n in allowed if name in n][:3]
    suggestion = f" Did you mean {format_series(matches, 'or')}?" if name and matches else ""
    return f"{name!r} is unknown.{suggestion} `srmdrill kinds` lists the kinds."


def _split_names(values: Sequence[str], allowed: Collection[str], option: str) -> tuple[str, ...]:
    names = [name.strip().lower() for value in values for name in value.split(",")]
    if unknown := [name for name in names if name not in allowed]:
        raise click.BadParameter(describe_unknown_name(unknown[0], allowed), param_hint=option)
    return tuple(dict.fromkeys(names))


def parse_topic_names(topics: Sequence[str]) -> tuple[str, ...]:
    names = _split_names(topics, [*list_topics(), "all"], "--topic")
    return tuple(list_topics()) if "all" in names else names


def build_topic_options(convention: str | None, penalty: str | None) -> TopicOptions:
    given = {"convention": convention, "penalty": penalty}
    return frozendict({name: value for name, value in given.items() if value})


def build_selection(
    kinds: Sequence[str],
    topics: Sequence[str],
    convention: str | None,
    penalty: str | None,
    level: str | None,
    has_options: bool,
) -> Selection:
    selection = Selection(
        _split_names(kinds, list_kind_names(), "--kind"),
        parse_topic_names(topics),
        level or "",
        has_options,
        build_topic_options(convention, penalty),
    )
    list_selected_kinds(selection)  # Raises InputError if the options contradict each other.
    return selection


def choose_seed(seed: int | None) -> int:
    return randrange(10**6) if seed is None else seed


def is_given(value: object) -> bool:
    """Whether the option that has `value` is on the command line."""
    return value is not None and value is not False and value != ()


def refuse_conflicts(option: str, **others: object) -> None:
    for name, value in others.items():
        if is_given(value):
            flag = name.replace("_", "-")
            raise click.BadParameter(
                f"it cannot go with --{flag}. Drop one of them.", param_hint=option
            )


def load_problems(names: Sequence[str], has_options: bool, seed: int | None) -> list[Problem]:
    """The problems of each file in turn. They are renumbered if two files share an id."""
    problems = [
        p for name in names for p in ProblemFile(locate_problem_file(name)).build_shared_paper()
    ]
    if len({problem.id.casefold() for problem in problems}) < len(problems):
        for number, problem in enumerate(problems, 1):
            problem.id = str(number)
    return add_options_to_all(Random(str(choose_seed(seed))), problems) if has_options else problems


def print_json(document: object) -> None:
    print(json.dumps(document, ensure_ascii=False))
