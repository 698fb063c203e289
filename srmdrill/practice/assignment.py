"""A problem as a session receives it, and the sources of problems that ignore history."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from srmdrill.core.kind import TopicOptions
from srmdrill.core.problem import Problem
from srmdrill.document.prose import Text
from srmdrill.generation.generator import Planner, plan_seeded_paper
from srmdrill.generation.planning import Selection, plan_paper
from srmdrill.generation.registry import get_topic, list_topics
lazy from srmdrill.generation.mock_exam import (
    apply_exam_options,
    count_exam_questions,
    plan_mock_exam,
)
lazy from srmdrill.generation.specification import Specification, generate_questions

_SHORT_EXAM_COUNT = 10


class Assignment(NamedTuple):
    problem: Problem
    topic_options: TopicOptions
    # A problem from a file has no level and no selection.
    level: str = ""
    selection: Selection | None = None
    # Why it was chosen, as a sentence.
    reason: Text = ""


def assign_seeded_paper(
    seed: int, selection: Selection, count: int, plan: Planner = plan_paper
) -> Iterator[Assignment]:
    """By default, the problems that `export` gives for `seed`."""
    specs, generator = plan_seeded_paper(seed, selection, count, plan)
    for spec, problem in zip(specs, generator.generate_paper(specs), strict=True):
        yield Assignment(problem, spec.options, spec.level, selection)


def assign_exam(seed: int, selection: Selection, count: int | None) -> list[Assignment]:
    if not selection.kind_names and not selection.topic_names:
        selection = selection._replace(topic_names=tuple(list_topics()))
    selection = apply_exam_options(selection)
    if selection.kind_names or len(selection.topic_names) == 1:
        return list(assign_seeded_paper(seed, selection, count or _SHORT_EXAM_COUNT))
    count = count or max(count_exam_questions(selection.topic_names), _SHORT_EXAM_COUNT)
    return list(assign_seeded_paper(seed, selection, count, plan_mock_exam))


def assign_specified_exam(seed: int, specification: Specification) -> list[Assignment]:
    plan = specification.plan_paper(seed)
    problems = generate_questions(Random(f"{seed} "), plan, forces_options=True)
    return [
        Assignment(p, spec.options, spec.level) for p, (_, spec) in zip(problems, plan, strict=True)
    ]


def assign_problems(problems: Iterable[Problem]) -> Iterator[Assignment]:
    for problem in problems:
        yield Assignment(problem, get_topic(problem.kind.name).read_options(problem.table))
