"""Finds the clause of a numeric response that is its answer, and checks the other clauses."""

import re
from contextlib import suppress

from srmdrill.core.part import Part
from srmdrill.core.response_types import Value
from srmdrill.parsing.clauses import (
    INEQUALITY,
    build_remark_error,
    check_remarks,
    is_neutral_remark,
    mask_arguments,
    split_clauses,
    split_trailing_remark,
    trim_clause,
)
from srmdrill.parsing.entries import Numerals
from srmdrill.parsing.names import (
    INTERVAL_LABELS,
    canonicalize_symbol,
    find_entry_index,
    refers_to_part,
)
from srmdrill.parsing.notation import reject_date, strip_wrappers
from srmdrill.parsing.number_words import NUMBER_WORD, NUMBER_WORDS
from srmdrill.parsing.numerals import Numeral
from srmdrill.parsing.operations import FUNCTION_NAMES
from srmdrill.parsing.result import ParseError, ParseResult
from srmdrill.parsing.values import get_labels, list_values, parse_value

_EQUALS = r"[=:]|\b(?:is|are|equals)\b|'s\b"
# A number that is no subscript, significance level or count of degrees of freedom.
_NUMBER_MENTION = (
    r"(?<![\w.^])(?<!\^\()\.?\d[\d.]*+(?!%? ?(?:degrees?|df|level|confidence|significance)\b)"
    r"(?<!at 5)(?<!at 1)(?<!at 10)"
)
_VALUE_WORDS = FUNCTION_NAMES | {*NUMBER_WORDS, "none", "no", "both", "all", "each", "pi", "e"}
_MAX_LABEL_LENGTH = 200
_PLAIN_ENTRY = r"(?:[^\W\d]\w* ?= ?)?[-+]?[\d.]+%?"
_CONTAINS_ZERO = r"\b(?:contain|include|cover)s (?:zero|0)\b"
_EXCLUDES_ZERO = r"(?:\bdoes(?: not|n't) (?:contain|include|cover)|\bexcludes) (?:zero|0)\b"


def parse_numbers(text: str, part: Part, key: Value | None) -> ParseResult:
    reject_date(text)
    text = _rewrite_sequence(strip_wrappers(text, part), part)
    try:
        numerals = _parse_clauses(text, part, key)
    except ParseError:
        if not (pieces := split_trailing_remark(text)):
            raise
        numerals = _parse_clauses(pieces[0], part, key)
        _check_trailing_remark(pieces[1], numerals, part)
    values = list_values(numerals)
    decimal_flags = tuple([numeral.decimal_places is not None for numeral in numerals])
    return ParseResult(values if get_labels(part) else values[0], decimal_flags)


def _rewrite_sequence(text: str, part: Part) -> str:
    """Rewrites "then" and arrows between the entries of a vector as commas."""
    if (entry_count := len(get_labels(part))) < 2:
        return text
    # After an expression or a list, an arrow introduces a result.
    entries = [entry.strip() for entry in text.split("→")]
    if len(entries) == entry_count and all(re.fullmatch(_PLAIN_ENTRY, e) for e in entries):
        return ", ".join(entries)
    return re.sub(r"[,;]? (?:and )?then ", "; " if ";" in text else ", ", text)


def _check_trailing_remark(remark: str, numerals: Numerals, part: Part) -> None:
    """Raises unless `remark` is neutral, apart from true statements about signs."""
    values = list_values(numerals)
    true_claims = ["negative"] * (max(values) < 0) + ["positive"] * (min(values) > 0)
    if get_labels(part) == INTERVAL_LABELS:
        true_claims.append(_CONTAINS_ZERO if min(values) <= 0 <= max(values) else _EXCLUDES_ZERO)
    if not is_neutral_remark(re.sub("|".join(true_claims), "", remark)):
        raise build_remark_error(remark)


def _parse_clauses(text: str, part: Part, key: Value | None) -> Numerals:
    if get_labels(part) == INTERVAL_LABELS:
        text = re.sub(r"(?<=[=:] )from |(?<=\bis )from ", "", text)
        text = re.sub(r"[<≤] ?[^\W\d][^<>≤≥,;=]{0,30}[<≤]", " to ", text)
    lead, conclusion, remarks = split_clauses(text, _ends_inside_label)
    is_lead_chosen = not conclusion or (bool(lead) and _prefers_lead(lead, conclusion, part))
    answer, other = (lead, conclusion) if is_lead_chosen else (conclusion, lead)
    numerals, comparison = _parse_compared_value(answer, part, key)
    answer_name = canonicalize_symbol(_extract_name(answer))

    def compare_clause(clause: str) -> bool | None:
        name = _extract_name(clause)
        is_other_quantity = re.search(_EQUALS, clause) and not (
            name and (refers_to_part(name, part) or canonicalize_symbol(name) == answer_name)
        )
        if is_other_quantity or re.search(rf"{INEQUALITY}| (?:df|degrees of freedom)$", clause):
            return None
        if name[-1:].isdigit() and (index := find_entry_index(name, get_labels(part))) is not None:
            (entry,) = parse_value(clause, Part(part.name, ""), None)
            return None if entry.agrees_with(numerals[index]) else False
        others = parse_value(clause, part, key)
        # After a comparison, "so it is zero" is a decision about another quantity.
        if comparison and not any(list_values(others)):
            return None
        return all(map(Numeral.agrees_with, others, numerals, strict=True))

    check_remarks([*remarks, other, comparison], part, compare_clause, _NUMBER_MENTION)
    return numerals


def _ends_inside_label(prefix: str) -> bool:
    """Whether `prefix` ends in words that are not yet a value, such as "variance explained"."""
    if len(prefix) > _MAX_LABEL_LENGTH:
        return False
    segment = re.split(_EQUALS, mask_arguments(prefix))[-1].strip(" ,;.")
    first_word = re.match(r"[^\W\d_]+", segment)
    ends_in_value = re.search(rf"(?:^|[ /-])(?:[\d.]+%?|{NUMBER_WORD})$", segment)
    return first_word is not None and first_word[0] not in _VALUE_WORDS and not ends_in_value


def _extract_name(clause: str) -> str:
    """The label that `clause` starts with, if it has one."""
    match = re.search(_EQUALS, mask_arguments(clause))
    name = clause[: match.start()].strip().removeprefix("the ") if match else ""
    return name if re.search(r"[^\W\d_]", name) else ""


def _prefers_lead(lead: str, conclusion: str, part: Part) -> bool:
    """Whether the answer in "`lead`, so `conclusion`" is `lead`."""
    name = _extract_name(conclusion)
    if name and refers_to_part(name, part):
        return False
    if refers_to_part(_extract_name(lead), part):
        return True
    if not re.search(rf"{_NUMBER_MENTION}|\b(?:{NUMBER_WORD}|none|pi)\b", conclusion):
        return True
    if not re.search(INEQUALITY, mask_arguments(lead)) or len(get_labels(part)) > 1:
        return False
    if name[-1:].isdigit():
        return True
    if name.endswith("answer"):
        return False
    raise ParseError("Either clause could be the answer. Give the answer alone.")


def _parse_compared_value(clause: str, part: Part, key: Value | None) -> tuple[Numerals, str]:
    """The value in `clause`, and the comparison that follows it, if there is one."""
    signs = list(re.finditer(INEQUALITY, mask_arguments(clause)))
    if not signs:
        return parse_value(clause, part, key), ""
    left, right = clause[: signs[0].start()], clause[signs[0].end() :]
    if len(signs) > 1 and not re.search("[,;]|and", clause[signs[0].end() : signs[1].start()]):
        raise ParseError("It gives a range. Give one value.")
    if not refers_to_part(right, part):
        for end in (len(left), max(left.rfind(", "), left.rfind("; ")), left.rfind(" (")):
            with suppress(ParseError):
                return parse_value(trim_clause(left[: max(end, 0)]), part, key), clause[end:]
    raise ParseError("It gives a bound. Give the value itself.")
