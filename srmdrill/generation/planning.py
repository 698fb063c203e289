"""Chooses the kind, level and scenario of each problem on a paper."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from srmdrill.core.kind import (
    CONCEPT_KIND_NAME,
    DEFAULT_TOPIC_NAME,
    LEVELS,
    Scenario,
    TopicOptions,
    VariantSpec,
    name_concept_kind,
)
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.generation.registry import get_topic, list_kind_names, load_kind


class Selection(NamedTuple):
    """What the user asked for."""

    # These are taken in turn. If there are none, the kinds of `topic_names` are mixed.
    kind_names: tuple[str, ...] = ()
    # If there are none either, DEFAULT_TOPIC_NAME applies.
    topic_names: tuple[str, ...] = ()
    # If empty, the level rises from easy to hard.
    level: str = ""
    has_options: bool = False
    # Only the options that were given. A topic ignores those that are not its own.
    options: TopicOptions = frozendict()


@cache
def list_variant_specs(
    kind_name: str, level: str, options: TopicOptions = frozendict()
) -> tuple[VariantSpec, ...]:
    """One for each scenario and size that agree with `level` and `options`, gentlest first."""
    kind, topic = load_kind(kind_name), get_topic(kind_name)
    requested = topic.default_options | options
    option_sets = [
        option_set
        for option_set in topic.option_sets
        if all(requested.get(name, value) == value for name, value in option_set.items())
    ]
    specs = []
    for scenario in kind.scenarios:
        allowed = [
            s for s in option_sets if all(s[n] in values for n, values in scenario.options.items())
        ]
        if allowed and level in scenario.levels:
            sizes = kind.sizes[LEVELS.index(level)]
            specs += [VariantSpec(kind_name, level, scenario, size, allowed[0]) for size in sizes]
    return tuple(specs)


def sample_variant_spec(
    rng: Random, kind_name: str, level: str, options: TopicOptions
) -> VariantSpec:
    specs = list_variant_specs(kind_name, level, options)
    return rng.choices(specs, [spec.scenario.weight for spec in specs])[0]


def _is_available(kind_name: str, options: TopicOptions) -> bool:
    """Imports the kind only if one of `options` belongs to its topic."""
    if options.keys().isdisjoint(get_topic(kind_name).option_sets[0]):
        return True
    return all(list_variant_specs(kind_name, level, options) for level in LEVELS)


def list_selected_kinds(selection: Selection) -> list[str]:
    """In teaching order, unless named. Raises InputError if a named kind has no such problems."""
    topic_names = selection.topic_names or (DEFAULT_TOPIC_NAME,)
    names = selection.kind_names or [
        name for topic in topic_names for name in list_kind_names(topic)
    ]
    if CONCEPT_KIND_NAME in selection.kind_names:
        concepts = [
            name for name in map(name_concept_kind, topic_names) if name in list_kind_names()
        ]
        names = [n for name in names for n in (concepts if name == CONCEPT_KIND_NAME else [name])]
    available = [name for name in names if _is_available(name, selection.options)]
    if not available or (selection.kind_names and len(available) < len(names)):
        options = " ".join([f"--{name} {value}" for name, value in selection.options.items()])
        missing = format_series(
            [name for name in selection.kind_names or topic_names if name not in available]
        )
        raise InputError(f"there are no {missing} problems with {options}. Change an option.")
    return available


def plan_paper(rng: Random, selection: Selection, count: int) -> list[VariantSpec]:
    """Kinds and scenarios are sampled without replacement, so that a paper covers them evenly."""
    names = list_selected_kinds(selection)
    kind_names: Iterator[str] = cycle(names)
    if not selection.kind_names:
        repeats = [name for name in names for _ in range(load_kind(name).weight - 1)]
        kind_names = cycle_shuffled(rng, [*names, *repeats], keeps_first=True)
    scenario_cycles: dict[tuple[str, str], Iterator[list[VariantSpec]]] = {}
    paper = []
    for index, name in enumerate(islice(kind_names, count)):
        level = selection.level or LEVELS[index * len(LEVELS) // max(count, len(LEVELS))]
        if (name, level) not in scenario_cycles:
            groups: dict[Scenario, list[VariantSpec]] = {}
            for spec in list_variant_specs(name, level, selection.options):
                groups.setdefault(spec.scenario, []).append(spec)
            weighted = [specs for scenario, specs in groups.items() for _ in range(scenario.weight)]
            scenario_cycles[name, level] = cycle_shuffled(rng, weighted, level == LEVELS[0])
        paper.append(rng.choice(next(scenario_cycles[name, level])))
    return paper


def cycle_shuffled[T](rng: Random, items: Sequence[T], keeps_first: bool) -> Iterator[T]:
    """Yields one permutation of `items` after another."""
    yield from items[:keeps_first]
    yield from rng.sample(items[keeps_first:], len(items) - keeps_first)
    while True:
        yield from rng.sample(items, len(items))
