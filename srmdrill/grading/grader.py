"""Gives each part the first verdict that fits, and each problem its score."""

from collections.abc import Mapping, Sequence

from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import Value, get_entries
from srmdrill.grading.diagnosis import find_misconceptions, narrow_diagnoses
from srmdrill.grading.follow_through import find_carried_result, iterate_rounded_results
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.scalars import ZERO, Rational
from srmdrill.parsing.response import parse_response
from srmdrill.parsing.result import ParseResult

_NOTHING = ParseResult()
# Rounding on the way can explain an error of at most one part in this many.
_ROUNDING_ERROR_RATIO = 25


def grade_problem(
    problem: Problem, responses: Mapping[str, str], errors: Mapping[str, str] = frozendict()
) -> list[PartResult]:
    """A result for every part. `errors` says why a part's response is unreadable as submitted."""
    results: list[PartResult] = []
    for name, part in problem.parts.items():
        response = responses.get(name, "")
        if name in errors:
            results.append(
                PartResult(part, response, ParseResult(error=errors[name]), Verdict.UNREADABLE)
            )
        else:
            results.append(grade_part(problem, part, response, results))
    return narrow_diagnoses(problem, results)


def grade_part(
    problem: Problem, part: Part, response: str, earlier: Sequence[PartResult] = ()
) -> PartResult:
    if not response or response.isspace():
        return PartResult(part, "", _NOTHING, Verdict.BLANK)
    key = problem.key[part.name]
    parsed = parse_response(response, part, key)
    if (value := parsed.value) is None:
        return PartResult(part, response, parsed, Verdict.UNREADABLE)
    if value == key or part.accepts(value, key):
        return PartResult(part, response, parsed, Verdict.CORRECT, key)
    if carried := find_carried_result(problem, part, value, earlier):
        route, matched = carried
        verdict = Verdict.CORRECT if route.is_only_rounded else Verdict.FOLLOW_THROUGH
        return PartResult(part, response, parsed, verdict, matched)
    if misconceptions := find_misconceptions(problem, part, value, earlier):
        result_value = problem.compute_value(misconceptions[0], part)
        charged = {
            m
            for result in earlier
            if _is_substantial(result.part, result.parsed.value)
            for m in result.misconceptions
        }
        if charged.intersection(misconceptions):
            return PartResult(part, response, parsed, Verdict.FOLLOW_THROUGH, result_value)
        return PartResult(part, response, parsed, Verdict.WRONG, result_value, misconceptions)
    if part.response_type.is_numeric and part.tolerance.digit_count:
        for rounded in iterate_rounded_results(problem, part) if _is_near(part, value, key) else ():
            if part.accepts(value, rounded):
                return PartResult(part, response, parsed, Verdict.CORRECT, rounded)
        if _is_imprecise(part, parsed, value, key):
            return PartResult(part, response, parsed, Verdict.IMPRECISE, key)
    return PartResult(part, response, parsed, Verdict.WRONG)


def _is_substantial(part: Part, value: Value | None) -> bool:
    """Whether a response is unlikely to have matched a misconception by guessing."""
    return value is not None and part.response_type.is_numeric and any(get_entries(value))


def _is_near(part: Part, value: Value, key: Value) -> bool:
    return any(
        all(
            _ROUNDING_ERROR_RATIO * abs(a - b) <= abs(b)
            for a, b in zip(get_entries(value), get_entries(target), strict=True)
        )
        for target in part.response_type.list_equivalents(key)
    )


def _is_imprecise(part: Part, parsed: ParseResult, value: Value, key: Value) -> bool:
    """A fraction claims to be exact, so only a decimal can be a rounded key."""
    tolerance = part.tolerance
    return any(
        all(
            (tolerance.nearly_accepts if is_decimal else tolerance.accepts)(entry, target)
            for entry, target, is_decimal in zip(
                get_entries(value), get_entries(equivalent), parsed.decimal_flags, strict=True
            )
        )
        for equivalent in part.response_type.list_equivalents(key)
    )


def compute_score(
    problem: Problem, results: Sequence[PartResult], requires_working: bool = False
) -> Rational:
    """The mean credit of the parts, out of 1. A part that has no result is blank.

    Unless `requires_working`, a correct or imprecise final answer lends its credit to the working,
    except to a part that was answered wrongly.
    """
    verdicts = {result.part.name: result.verdict for result in results}
    final_verdict = verdicts.get(problem.final_part.name, Verdict.BLANK)
    lent_credit = (
        ZERO
        if requires_working or final_verdict is Verdict.FOLLOW_THROUGH
        else final_verdict.credit
    )
    credits = []
    for name, part in problem.parts.items():
        verdict = verdicts.get(name, Verdict.BLANK)
        if part.role is Role.UNASKED and verdict is Verdict.BLANK:
            continue
        is_covered = part.role is not Role.RESULT and verdict is not Verdict.WRONG
        credits.append(max(verdict.credit, lent_credit) if is_covered else verdict.credit)
    return sum(credits, ZERO) / len(credits)
