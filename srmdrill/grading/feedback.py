"""What a student is told about a verdict."""

from srmdrill.core.equations import build_calculation, write_comparison
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import IndexSetType, Value, VectorType, get_entries
from srmdrill.core.steps import Calculation
from srmdrill.document.prose import (
    EMPTY,
    Content,
    Prose,
    compose_prose,
    format_plain,
    format_series,
    join_prose,
    join_series,
)
from srmdrill.grading.diagnosis import find_misjudged_members
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.scalars import Rational, Real
lazy from srmdrill.parsing.number_words import NUMBER_WORDS

_NEARLY_ZERO = Rational(1, 200)


def format_part_value(part: Part, value: Value) -> Prose:
    """For use in a sentence, so a number is rounded, not truncated with an ellipsis."""
    prose = part.response_type.format_value(value)
    is_truncated = part.response_type.is_numeric and "…" in format_plain(prose)
    return part.response_type.format_answer(value) if is_truncated else prose


def format_parsed_value(result: PartResult) -> Prose:
    """How the response was read. Empty if it was blank or unreadable."""
    value = result.parsed.value
    return EMPTY if value is None else format_part_value(result.part, value)


def write_feedback(problem: Problem, result: PartResult, reveals_answer: bool = True) -> Prose:
    """Pass `reveals_answer=False` while the student may still try again."""
    if result.verdict is Verdict.WRONG and (value := result.parsed.value) is not None:
        if members := _write_member_feedback(problem, result.part, value, reveals_answer):
            return members
        sentences = [_write_diagnosis(problem, result), _locate_error(problem, result, value)]
        return join_prose(sentences) or compose_prose("That is not the answer.")
    if result.verdict is Verdict.CORRECT and result.matched_value != problem.key[result.part.name]:
        return compose_prose("This follows from rounding on the way.")
    if result.verdict is Verdict.FOLLOW_THROUGH:
        return compose_prose(
            "This follows from your earlier answers, so the earlier error is charged only once."
        )
    if result.verdict is Verdict.IMPRECISE:
        advice = _describe_precision(result.part.tolerance.digit_count)
        return compose_prose(f"That is close, but not precise enough. {advice}")
    return compose_prose(result.parsed.error)


def _describe_precision(digit_count: int) -> str:
    if not digit_count:
        return "Give the exact value."
    words = {number: word for word, number in NUMBER_WORDS.items()}
    return f"Give at least {words.get(digit_count, digit_count)} correct significant digits."


def _write_member_feedback(
    problem: Problem, part: Part, value: Value, reveals_answer: bool
) -> Prose:
    if not (found := find_misjudged_members(problem, part, value)):
        return EMPTY
    _, part, members = found
    misjudged = sorted(members)
    assert isinstance(part.response_type, IndexSetType)
    if reveals_answer:
        return join_prose([part.member_reasons[index] for index in misjudged])
    # Naming them would give the answer away, since each is either in the set or out of it.
    return compose_prose(f"You have misjudged {'one' if len(misjudged) == 1 else 'more than one'}.")


def _write_diagnosis(problem: Problem, result: PartResult) -> Content:
    if not result.misconceptions:
        return ""
    first = result.misconceptions[0]
    others = {other.id: other for other in result.misconceptions if other.id != first.id}.values()
    evidence: Content = "."
    if divergence := problem.compute_outcome(first).divergence:
        notation = problem.form.get_notation()
        if isinstance(divergence, Calculation):
            scope, value = divergence.applications[0]
            evidence = t": {build_calculation(divergence.formula, notation, scope, value, True)}."
        else:
            evidence = t": {write_comparison(divergence, notation)}"
    sentences: list[Content] = [t"It looks as if you {first.action}{evidence}", first.rule]
    if actions := [other.action for other in others if other.is_error]:
        sentences.append(t"You would get the same answer if you {join_series(actions, 'or')}.")
    return join_prose(sentences)


def _locate_error(problem: Problem, result: PartResult, value: Value) -> str:
    part = result.part
    if not part.response_type.is_numeric:
        return ""
    targets = min(
        map(get_entries, part.response_type.list_equivalents(problem.key[part.name])),
        key=lambda entries: (
            -sum(map(part.tolerance.accepts, get_entries(value), entries, strict=True))
        ),
    )
    pairs = list(zip(get_entries(value), targets, strict=True))
    wrong = [index for index, pair in enumerate(pairs) if not part.tolerance.accepts(*pair)]
    remark = (
        _describe_error(part, *pairs[wrong[0]])
        if len(wrong) == 1 and not result.misconceptions
        else ""
    )
    if len(pairs) == 1 or not isinstance(part.response_type, VectorType):
        return remark
    labels = [part.response_type.labels[index] for index in wrong]
    names = format_series([label.upper() if len(label) == 1 else label for label in labels])
    return (
        f"Entries {names} are off." if len(wrong) > 1 else f"Entry {names} is off. {remark}".strip()
    )


def _describe_error(part: Part, value: Real, target: Real) -> str:
    if part.tolerance.accepts(-value, target):
        return "Check the sign."
    if not (value and target) and abs(value - target) <= _NEARLY_ZERO:
        return "Small is not zero: a zero must be exact."
    return ""
