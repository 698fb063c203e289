"""The options of a part whose response is not a number."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations, islice, permutations
from random import Random
from typing import NamedTuple

from srmdrill.classroom.quizzes.numeric_rules import list_misconception_values, write_wrong_feedback
from srmdrill.core.multiple_choice import OPTION_COUNT
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    IndexSetType,
    LabelType,
    OptionType,
    OrderType,
    PartitionType,
    ResponseType,
    Value,
)
from srmdrill.core.sampling import SampleRejectedError
from srmdrill.document.prose import EMPTY, Prose
from srmdrill.errors import InputError
from srmdrill.generation.option_candidates import DiscreteSource
from srmdrill.generation.option_selection import select_options
from srmdrill.storage.problem_writer import format_problem_table

# Every subset of five members, or every order of four.
_MAX_LISTED_COUNT = 32
_MAX_ATTEMPT_COUNT = 50


class Option(NamedTuple):
    value: Value
    label: Prose
    is_correct: bool
    feedback: Prose


def list_options(problem: Problem, part: Part) -> list[Option]:
    """Every possible response if there are few, and otherwise five."""
    response_type, key = part.response_type, problem.key[part.name]
    values = list(islice(_iterate_values(response_type), _MAX_LISTED_COUNT + 1))
    if len(values) > _MAX_LISTED_COUNT:
        values = _sample_values(problem, part)
    options = []
    for value in values:
        is_correct = part.accepts(value, key)
        feedback = EMPTY if is_correct else write_wrong_feedback(problem, part, value)
        options.append(Option(value, response_type.format_answer(value), is_correct, feedback))
    return options


def _iterate_values(response_type: ResponseType) -> Iterable[Value]:
    match response_type:
        case IndexSetType(labels, _, size):
            indices = range(len(labels))
            sizes = range(len(labels) + 1) if size is None else [size]
            return (frozenset(members) for k in sizes for members in combinations(indices, k))
        case OrderType(labels):
            return permutations(range(len(labels)))
        case PartitionType(labels):
            return _iterate_partitions(len(labels))
        case LabelType(texts) | OptionType(texts):
            return range(len(texts))
    return True, False


def _iterate_partitions(size: int) -> Iterable[tuple[int, ...]]:
    """Clusters are numbered in order of first appearance, so no partition is repeated."""
    if size == 1:
        return [(0,)]
    return ((*head, n) for head in _iterate_partitions(size - 1) for n in range(max(head) + 2))


def _sample_values(problem: Problem, part: Part) -> list[Value]:
    rng = seed_problem_rng(problem, part.name)
    named = list_misconception_values(problem, part)
    source = DiscreteSource(part, problem.key[part.name], named)
    for _ in range(_MAX_ATTEMPT_COUNT):
        with suppress(SampleRejectedError):
            chosen = select_options(rng, source.sample_pool(rng, ()), rng.randrange(OPTION_COUNT))
            # The key's own numbering of clusters could otherwise set it apart.
            return [part.response_type.normalize_value(option.value) for option in chosen]
    raise InputError(f"problem {problem.id}: no five options were found for the part {part.name}.")


def seed_problem_rng(problem: Problem, purpose: str) -> Random:
    """Depends on the problem alone, so a variant is the same in a pool of any size."""
    return Random(f"{purpose} {format_problem_table(problem.id, problem.table)}")
