"""Names the misconceptions that give a response and agree with the student's other parts."""

from collections.abc import Sequence
from typing import cast

from srmdrill.core.misconception import Misconception
from srmdrill.core.multiple_choice import MultipleChoiceProblem
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import Value
from srmdrill.grading.verdicts import PartResult


def find_misconceptions(
    problem: Problem, part: Part, value: Value, earlier: Sequence[PartResult]
) -> tuple[Misconception, ...]:
    """Errors come before valid methods that answer another question."""
    if misjudged := find_misjudged_members(problem, part, value):
        source, source_part, members = misjudged
        key = cast("frozenset[int]", source.key[source_part.name])
        changes = {
            m: key ^ cast("frozenset[int]", source.compute_outcome(m).values[source_part.name])
            for m in source.misconceptions
        }
        return tuple([m for m, changed in changes.items() if changed and changed <= members])
    found = [
        misconception
        for misconception in problem.list_misconceptions(part)
        if agrees_with_results(problem, misconception, earlier)
        and (result := problem.compute_value(misconception, part)) is not None
        and result != problem.key[part.name]
        and part.accepts(value, result)
    ]
    return tuple(sorted(found, key=lambda misconception: not misconception.is_error))


def find_misjudged_members(
    problem: Problem, part: Part, value: Value
) -> tuple[Problem, Part, frozenset[int]] | None:
    """For a set whose members are judged one by one: its problem and part, and the wrong ones."""
    if isinstance(problem, MultipleChoiceProblem):
        if cast("int", value) >= len(problem.options):
            return None
        part = problem.source_part
        value = problem.options[cast("int", value)]
        problem = problem.source
    if not part.member_reasons:
        return None
    members = cast("frozenset[int]", value) ^ cast("frozenset[int]", problem.key[part.name])
    return problem, part, members


def agrees_with_results(
    problem: Problem, misconception: Misconception, results: Sequence[PartResult]
) -> bool:
    """False if the misconception would have shown in one of `results`, and did not."""
    for result in results:
        part, response = result.part, result.parsed.value
        if response is not None and problem.is_shown_by(misconception, part):
            value = cast("Value", problem.compute_value(misconception, part))
            if part.are_distinguishable(response, value):
                return False
    return True


def narrow_diagnoses(problem: Problem, results: list[PartResult]) -> list[PartResult]:
    """Drops a misconception that a later part rules out."""
    narrowed = []
    for index, result in enumerate(results):
        if result.misconceptions:
            later = results[index + 1 :]
            kept = [m for m in result.misconceptions if agrees_with_results(problem, m, later)]
            # A number is evidence enough by itself, whereas a yes or a set may fit by chance.
            if kept or not result.part.response_type.is_numeric:
                result = result._replace(misconceptions=tuple(kept))
        narrowed.append(result)
    return narrowed
