"""What the correct method gives from a student's own earlier values."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from srmdrill.core.part import Part
from srmdrill.core.problem import Overrides, Problem
from srmdrill.core.response_types import Value, get_entries
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.scalars import Real, round_to_digits, round_to_places

_MAX_ROUTE_COUNT = 200


def _round_intermediate(digit_count: int, is_significant: bool, value: Real) -> Real:
    """An integer is not rounded, and no value is left with fewer than three significant digits."""
    if value == int(value):
        return value
    if is_significant or abs(value) * 10**digit_count < 100:
        return round_to_digits(value, max(3, digit_count * is_significant))
    return round_to_places(value, digit_count)


_ROUNDINGS = [
    partial(_round_intermediate, digit_count, is_significant)
    for digit_count, is_significant in ((4, False), (4, True), (3, False), (3, True), (2, False))
]


class Route(NamedTuple):
    """A run of the correct method from some of the student's values."""

    overrides: Overrides = ()
    # Those of them that neither a misconception nor follow-through accounts for.
    unexplained: Overrides = ()
    is_only_rounded: bool = True


def iterate_rounded_results(problem: Problem, part: Part) -> Iterator[Value]:
    """The results of a student who rounds every intermediate value without writing it down."""
    for rounding in _ROUNDINGS:
        if (value := problem.compute_outcome(rounding=rounding).values.get(part.name)) is not None:
            yield value


def find_carried_result(
    problem: Problem, part: Part, value: Value, earlier: Sequence[PartResult]
) -> tuple[Route, Value] | None:
    """A route that leads to `value`, and its exact result. One that only rounds is preferred."""
    is_numeric = part.response_type.is_numeric
    for route in sorted(_list_routes(problem, earlier), key=lambda r: not r.is_only_rounded):
        values = problem.compute_outcome(overrides=route.overrides).values
        if part.name not in values or not part.accepts(value, values[part.name]):
            continue
        # A yes or a set fits by chance too often, unless it follows from the last answer too.
        if not is_numeric and (
            route.is_only_rounded or not _agrees_with_last(values | dict(route.overrides), earlier)
        ):
            continue
        if not _is_degenerate(problem, part, route):
            return route, values[part.name]
    return None


def _agrees_with_last(values: dict[str, Value], earlier: Sequence[PartResult]) -> bool:
    for result in reversed(earlier):
        if (value := result.parsed.value) is not None:
            expected = values.get(result.part.name)
            return expected is not None and result.part.accepts(value, expected)
    return True


def _list_routes(problem: Problem, earlier: Sequence[PartResult]) -> list[Route]:
    """A student may continue from a value as typed, or as their calculator held it, or redo it."""
    routes = [Route()]
    for result in earlier:
        part = result.part
        if len(routes) == 1 and result.parsed.value == problem.key[part.name]:
            continue
        is_explained = result.matched_value is not None
        for route in routes[:_MAX_ROUTE_COUNT]:
            values = (
                problem.compute_outcome(overrides=route.overrides).values
                if route.overrides
                else problem.key
            )
            expected = values.get(part.name)
            for value in _list_carried_values(result):
                if expected is None or value == expected or not _can_carry(result, value, expected):
                    continue
                step = ((part.name, value),)
                unexplained = route.unexplained + (() if is_explained else step)
                is_only_rounded = route.is_only_rounded and result.verdict is Verdict.CORRECT
                routes.append(Route(route.overrides + step, unexplained, is_only_rounded))
    return routes[1:]


def _list_carried_values(result: PartResult) -> list[Value]:
    typed, matched = result.parsed.value, result.matched_value
    if typed is None or matched is None or not result.part.response_type.is_numeric:
        return [] if typed is None else [typed]
    if all(a * b <= 0 for a, b in zip(get_entries(typed), get_entries(matched), strict=True)):
        # It was accepted with the opposite sign, which the method must not inherit.
        negated = tuple([-entry for entry in get_entries(typed)])
        typed = negated if type(typed) is tuple else negated[0]
    return list(dict.fromkeys([typed, matched]))


def _can_carry(result: PartResult, value: Value, expected: Value) -> bool:
    """Zero is never carried, and an unexplained value only if it is of the right size."""
    if not result.part.response_type.is_numeric:
        return result.matched_value is not None
    entries, expected_entries = get_entries(value), get_entries(expected)
    if result.matched_value is not None:
        return any(entries) or result.verdict is Verdict.FOLLOW_THROUGH
    factor = result.part.follow_through_factor
    pairs = list(zip(entries, expected_entries, strict=True))
    is_plausible = [abs(a) <= factor * abs(b) <= factor**2 * abs(a) for a, b in pairs]
    if len(pairs) == 1:
        return is_plausible[0]
    # An arithmetic error spoils one entry, or leaves them all of about the right size and sign.
    wrong = [a for a, b in pairs if not result.part.tolerance.accepts(a, b)]
    if len(wrong) == 1:
        return 0 < abs(wrong[0]) <= factor * max(map(abs, expected_entries))
    return all(is_plausible) and all(a * b >= 0 for a, b in pairs) and len(set(entries)) > 1


def _is_degenerate(problem: Problem, part: Part, route: Route) -> bool:
    """Whether a value that nothing explains has made the problem easier, by creating zeros."""
    if not route.unexplained:
        return False
    explained = tuple([step for step in route.overrides if step not in route.unexplained])
    final_part = problem.final_part
    judged = (
        part
        if part.response_type.is_numeric or not final_part.response_type.is_numeric
        else final_part
    )
    if not judged.response_type.is_numeric:
        return False

    def find_zeros(overrides: Overrides) -> set[int] | None:
        result = problem.compute_outcome(overrides=overrides).values.get(judged.name)
        return (
            None
            if result is None
            else {j for j, entry in enumerate(get_entries(result)) if not entry}
        )

    zeros = find_zeros(route.overrides)
    return zeros is None or not any(
        zeros <= (find_zeros(baseline) or set()) for baseline in ((), explained)
    )
