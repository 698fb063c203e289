"""Poses a problem with five options, among which only the mathematics identifies the key."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from srmdrill.core.multiple_choice import (
    CONVENTIONAL_CHOICES,
    OPTION_COUNT,
    MultipleChoiceProblem,
    is_single_number,
    store_option,
)
from srmdrill.core.part import CHOICE_PART_NAME, Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import (
    BooleanType,
    IndexSetType,
    LabelType,
    NumberType,
    OptionType,
    OrderType,
    PartitionType,
    Value,
    VectorType,
    get_entries,
)
from srmdrill.core.sampling import SampleRejectedError, reject_unless
from srmdrill.generation.numeric_candidates import NumericSource
from srmdrill.generation.option_candidates import CandidateSource, DiscreteSource
from srmdrill.generation.option_selection import select_options
from srmdrill.numeric.scalars import MAX_DIGIT_COUNT, TEN, ZERO, Rational, compute_exponent

_RANGE_PROBABILITY = 0.3
# In thousandths of the place value of the key's first digit.
_RANGE_WIDTHS = (1000, 500, 200, 100, 50)


def add_options(rng: Random, problem: Problem, key_index: int) -> Problem:
    """Returns `problem` with its key as option `key_index`, or raises SampleRejectedError.

    The final part is asked if it has five possible answers, and otherwise the last part that does.
    """
    if problem.has_options:
        reject_unless(problem.key[CHOICE_PART_NAME] == key_index)
        return problem
    if problem.form.list_conventional_options():
        # Their order is fixed. The form's sampler makes each the key equally often.
        return MultipleChoiceProblem(problem, {"choices": CONVENTIONAL_CHOICES})
    parts = list(reversed(problem.parts.values()))
    parts.sort(key=lambda part: (part.role is not Role.FINAL, part.role is Role.UNASKED))
    for part in parts:
        pool = problem.form.list_possible_answers(part.name)
        if _has_enough_answers(part, pool):
            with suppress(SampleRejectedError):
                table = _build_option_table(rng, problem, part, pool, key_index)
                if part is not problem.final_part:
                    table["asks"] = part.name
                return MultipleChoiceProblem(problem, table)
    raise SampleRejectedError


def _has_enough_answers(part: Part, pool: Sequence[Value]) -> bool:
    if pool:
        return len(set(pool)) >= OPTION_COUNT
    match part.response_type:
        case IndexSetType(labels) | OrderType(labels):
            return len(labels) >= 3
        case PartitionType(labels):
            return len(labels) >= 4
        case LabelType(texts) | OptionType(texts):
            return len(texts) >= OPTION_COUNT
    return not isinstance(part.response_type, BooleanType)


def _build_option_table(
    rng: Random, problem: Problem, part: Part, pool: Sequence[Value], key_index: int
) -> dict[str, object]:
    key = problem.key[part.name]
    results = (problem.compute_outcome(m).values.get(part.name) for m in problem.misconceptions)
    named = [
        value
        for value in dict.fromkeys(results)
        if value is not None
        and (not pool or value in pool)
        and part.are_distinguishable(value, key)
    ]
    prefers_ranges = is_single_number(part) and not pool and rng.random() < _RANGE_PROBABILITY
    if prefers_ranges and (cut_points := _choose_cut_points(rng, part, key, named, key_index)):
        return {"ranges": cut_points}
    source: CandidateSource = (
        NumericSource(part, key, named, pool)
        if part.response_type.is_numeric
        else DiscreteSource(part, key, named)
    )
    options = select_options(rng, source.sample_pool(rng, pool), key_index)
    if isinstance(part.response_type, LabelType) and len(part.response_type.labels) == OPTION_COUNT:
        options = sorted(options)  # Every label is an option, so their own order reveals nothing.
    return {"choices": [store_option(part, option.value) for option in options]}


def _choose_cut_points(
    rng: Random, part: Part, key: Value, named: Sequence[Value], key_index: int
) -> list[Rational]:
    """Round, evenly spaced cut points that separate `key` from `named`, or none."""
    response_type = part.response_type
    assert isinstance(response_type, NumberType | VectorType)
    (number,), wrong_numbers = get_entries(key), [get_entries(value)[0] for value in named]
    has_equivalents = len(response_type.list_equivalents(key)) > 1
    if not number or has_equivalents or not part.tolerance.digit_count:
        return []
    if abs(exponent := compute_exponent(number)) > MAX_DIGIT_COUNT - 5:
        return []
    limits = [0, *[bound for bound in response_type.bounds if bound is not None]]
    # The margin allows the key any index, so that the width does not reveal it.
    margin = min(abs(number - limit) for limit in limits) / rng.choice((5, 8))
    for width in [TEN ** (exponent - 3) * count for count in _RANGE_WIDTHS]:
        for offset in (ZERO, width / 2) if width <= margin else ():
            low = (Rational(number) - offset) // width * width + offset
            is_clear = all(part.tolerance.distinguishes(number, cut) for cut in (low, low + width))
            if is_clear and not any(0 <= wrong - low < width for wrong in wrong_numbers):
                cut_points = [low + (i - key_index) * width for i in range(1, OPTION_COUNT)]
                # The first and last ranges are unbounded, and may hold every named distractor.
                indices = {bisect_right(cut_points, wrong) for wrong in wrong_numbers}
                return [] if indices == {key_index} else cut_points
    return []
