"""The grader's verdicts on one number, as the ordered intervals that a platform can test."""

from collections.abc import Iterable, Iterator
from math import ceil, floor
from typing import NamedTuple

from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import LoadingsType, Value, get_entries
from srmdrill.core.tolerance import THREE_DIGITS, Tolerance
from srmdrill.document.prose import EMPTY, Prose, compose_prose
from srmdrill.grading.diagnosis import find_misconceptions
from srmdrill.grading.feedback import write_feedback
from srmdrill.grading.follow_through import iterate_rounded_results
from srmdrill.grading.grader import grade_part
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.formatting import format_fixed, is_short_decimal
from srmdrill.numeric.scalars import (
    TEN,
    ZERO,
    Rational,
    Real,
    compute_exponent,
    compute_sign,
    has_decimal_places,
    round_to_places,
)
from srmdrill.parsing.result import ParseResult

_CENTER_DIGIT_COUNT = 7
_FOURTH_PLACE = TEN**-4


class Interval(NamedTuple):
    """Closed. Both numbers are terminating decimals."""

    center: Rational
    radius: Rational = ZERO

    def contains(self, other: Interval) -> bool:
        return abs(other.center - self.center) + other.radius <= self.radius

    def overlaps(self, other: Interval) -> bool:
        return abs(other.center - self.center) <= self.radius + other.radius


class NumericRule(NamedTuple):
    interval: Interval
    verdict: Verdict
    feedback: Prose = EMPTY


def format_decimal(value: Rational) -> str:
    """A terminating decimal in full, in ASCII."""
    places = next(p for p in range(value.denominator) if has_decimal_places(value, p))
    return format_fixed(value, places)


def list_numeric_rules(problem: Problem, part: Part, index: int = 0) -> list[NumericRule]:
    """For entry `index` of `part`. The first rule that matches applies, and the key's is first."""
    rules: list[NumericRule] = []
    for rule in _iterate_rules(problem, part, index):
        if not any(earlier.interval.contains(rule.interval) for earlier in rules):
            rules.append(rule)
    return rules


def _iterate_rules(problem: Problem, part: Part, index: int) -> Iterator[NumericRule]:
    """In the order in which `grade_part` tries them."""
    key = problem.key[part.name]

    def list_targets(value: Value) -> list[Real]:
        if isinstance(part.response_type, LoadingsType):
            # Entries are marked separately, so the prompt fixes the sign.
            sign = -1 if find_leading_sign(value) != find_leading_sign(key) else 1
            return [sign * get_entries(value)[index]]
        return [get_entries(v)[index] for v in part.response_type.list_equivalents(value)]

    def build_rules(value: Value, verdict: Verdict, feedback: Prose = EMPTY) -> list[NumericRule]:
        return [
            NumericRule(interval, verdict, feedback)
            for target in list_targets(value)
            for interval in _list_accepted_intervals(part.tolerance, target)
        ]

    yield from build_rules(key, Verdict.CORRECT)
    for value in list_misconception_values(problem, part):
        yield from build_rules(value, Verdict.WRONG, _write_entry_feedback(problem, part, value))
    if not part.tolerance.digit_count:
        return
    for value in dict.fromkeys(iterate_rounded_results(problem, part)):
        # The grader decides whether the rounding has moved the result too far.
        response = ", ".join([format_decimal(_round_center(e)) for e in get_entries(value)])
        result = grade_part(problem, part, response)
        if result.verdict is Verdict.CORRECT:
            rounded = result._replace(matched_value=value)
            yield from build_rules(value, Verdict.CORRECT, write_feedback(problem, rounded))
    feedback = write_feedback(problem, PartResult(part, "", ParseResult(), Verdict.IMPRECISE))
    for target in filter(None, list_targets(key)):
        for interval in _list_imprecise_intervals(part.tolerance, target):
            yield NumericRule(interval, Verdict.IMPRECISE, feedback)


def find_leading_sign(value: Value) -> int:
    return compute_sign(next(filter(None, get_entries(value)), ZERO))


def list_misconception_values(problem: Problem, part: Part) -> list[Value]:
    """The distinct results for `part` that the grader marks wrong, likeliest first."""
    misconceptions = sorted(problem.list_misconceptions(part), key=lambda m: not m.is_error)
    results = [problem.compute_outcome(m).values.get(part.name) for m in misconceptions]
    key = problem.key[part.name]
    return [v for v in dict.fromkeys(results) if v is not None and not part.accepts(v, key)]


def write_wrong_feedback(problem: Problem, part: Part, value: Value) -> Prose:
    misconceptions = find_misconceptions(problem, part, value, ())
    result = PartResult(part, "", ParseResult(value), Verdict.WRONG, None, misconceptions)
    return write_feedback(problem, result)


def _write_entry_feedback(problem: Problem, part: Part, value: Value) -> Prose:
    if len(get_entries(value)) == 1:
        return write_wrong_feedback(problem, part, value)
    # One entry of a vector is weaker evidence than the whole.
    first, *_ = find_misconceptions(problem, part, value, ())
    return compose_prose(t"You would get this entry if you {first.action}. {first.rule}")


def _round_center(value: Real) -> Rational:
    exponent = compute_exponent(value) if value else 0
    return round_to_places(value, max(0, _CENTER_DIGIT_COUNT - 1 - exponent))


def _cover_range(low: Real, high: Real) -> Interval:
    """Slightly wider than the range if its midpoint has to be rounded."""
    center = _round_center((low + high) / 2)
    step = TEN ** (compute_exponent(center) - _CENTER_DIGIT_COUNT)
    return Interval(center, ceil(Rational(max(high - center, center - low)) / step) * step)


def _compute_unit(tolerance: Tolerance, target: Real) -> Rational:
    return TEN ** (compute_exponent(target) + 1 - tolerance.digit_count)


def _list_accepted_intervals(tolerance: Tolerance, target: Real) -> list[Interval]:
    """Together they hold the values that `tolerance.accepts`."""
    if not target or (not tolerance.digit_count and is_short_decimal(target)):
        return [Interval(Rational(target))]
    # An exact key such as 1/3 cannot be typed as a decimal.
    tolerance = tolerance if tolerance.digit_count else THREE_DIGITS
    unit, size, sign = _compute_unit(tolerance, target), abs(Rational(target)), compute_sign(target)
    intervals = [_cover_range(size - unit / 2, size + unit / 2)]
    offsets = (-_FOURTH_PLACE, _FOURTH_PLACE)
    if unit < 2 * _FOURTH_PLACE and any(tolerance.accepts(size + d, size) for d in offsets):
        # Four decimal places are enough, if the first digit is right.
        first_place = TEN ** compute_exponent(size)
        low = size // first_place * first_place
        high = low + first_place - unit / 100
        intervals.append(
            _cover_range(max(low, size - _FOURTH_PLACE), min(high, size + _FOURTH_PLACE))
        )
    return [Interval(sign * center, radius) for center, radius in intervals]


def _list_imprecise_intervals(tolerance: Tolerance, target: Real) -> Iterable[Interval]:
    """Together they hold the values that `tolerance.nearly_accepts`."""
    unit, exact = _compute_unit(tolerance, target), Rational(target)
    # An error of a whole unit is excluded.
    yield Interval(_round_center(target), unit - unit / 1000)
    for step in (10 * unit, 100 * unit):
        for value in (floor(exact / step) * step, ceil(exact / step) * step):
            if tolerance.nearly_accepts(value, target):
                yield Interval(value)
