"""Separates an answer from the remarks around it, and checks that no remark changes it."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from srmdrill.core.part import Part
from srmdrill.core.response_types import BooleanType
from srmdrill.parsing.number_words import NUMBER_WORD, ORDINAL
from srmdrill.parsing.result import ParseError, mark_excerpt

# Whether a clause gives the same answer (True), another answer (False) or no answer (None).
type ClauseComparator = Callable[[str], bool | None]

HEDGE = r"\b(?:or(?! equal)|maybe|perhaps|possibly|probably|either|alternatively)\b"
INEQUALITY = "[≤≥<>]"

_CONCLUSION = r"\b(?:so|therefore|thus|hence|giving)\b,?|[⇒→]"
_REASON = (
    r"\b(?:since|because)\b|∵|(?P<weak>\b(?:as|by|from|which|where|using|given)\b"
    r"|(?<=[,;.] )(?=(?:it|this|that)\b)| \((?=[a-z']{3,} |[a-z]{5,}\))| - (?=[a-z']{2,} [a-z]{2})"
    r"|(?<=[\d)%]) \((?=[^\W\d]\w* ?=))"
)
_CORRECTION = (
    r"\b(?:actually|wait|sorry|oops|correction|i meant?|instead|rather|wrong|incorrect|mistake"
    r"|typo|ignore|scratch|kidding|guess|unsure|but|however|also|as well|except|unless|otherwise"
    r"|could|might|may|should|really|opposite|reversed?|vice versa|other way)\b|\btoo$|[?±]"
)
_PRONOUN = r"(?:it|this|that|which|(?:the |my )?(?:final |correct |real )?(?:answer|result))"
_SUBJECT = rf"^(?:{_PRONOUN}(?:'s| is| equals| ?[=:])|is|equals) ?"
_NEGATION = r"(?:\bnot|n't|\bnever|\bcannot)"
_NEGATED_OBJECT = "right|correct|true|sure|certain|it|that|this|so|answer|value|result|case"
# A remark that would change the sign or the unit of a number.
_MODIFIER = (
    r"(?:in |an? )?(?:negative|negated|minus|per ?cent(?:age)?|%|squared|halved|doubled"
    r"|(?:hundred|thousand|million|billion)(?:th)?s?)"
)
_RELATION = (
    r"[=≠≤≥<>]|[^\W\d](?:[-+*/^·]| [-+*/·] )[\w(]"
    r"|\b(?:is|are|has|have|than|exceeds?|above|below|within"
    r"|equals?|times|minus|plus|over|fails?|holds?)\b"
)
_ENDORSEMENT = r"\b(?:right|correct|fine|ok|okay|good|possible|answer|better|best)\b"
_TRAILING_REMARK = r"(?:[,;] | \()((?=[a-z'-]+,? [a-z])[a-z0 ,;'()-]{1,120})[.!]?$"
# With no "because" before it, a remark with one of these may continue or qualify the answer.
_QUALIFIER = (
    rf"\d|\b(?:{NUMBER_WORD}s?|{ORDINAL}|{_MODIFIER}|{_CORRECTION}|positive|pi|e|half|halves"
    r"|thirds|quarters?|twice|double|triple|dozen|times|plus|add(?:ed)?|subtract(?:ed)?|divided?"
    r"|multipl\w+|over|under|per|root|square|cubed?|log\w*|ln|exp\w*|inver\w+|reciprocal|sign"
    r"|absolute|scale\w*|units?|least|most|more|less|max\w*|min\w*|bound|up|down|above|below"
    r"|give|take|then|next|last|before|after|others?|another|rest|if|no|not|none|never|nope|false"
    r"|without|doubt\w*|uncertain|unlikely|possible|forget|disregard|worst|worse|fine|ok|okay"
    r"|holds?|satisfied|i|my|backwards?|swapped|flipped)\b|n't|^(?:and|in)\b"
)


class Clauses(NamedTuple):
    # The text before the first reason or "so". It is empty if the response starts with either.
    lead: str
    # The text after the last "so", without its reason.
    conclusion: str
    remarks: list[str]


def trim_clause(text: str) -> str:
    return text.rstrip(" ,;:.(").lstrip(" ,;")


def mask_arguments(text: str) -> str:
    """Overwrites the argument in a name such as `P(Y > 0)`, and keeps every offset."""
    return re.sub(
        r"(?<=[^\W\d])[(\[][^()\[\]]*[)\]](?= ?[=:]| is )", lambda match: "_" * len(match[0]), text
    )


def split_clauses(text: str, is_label: Callable[[str], bool] = lambda _: False) -> Clauses:
    """`is_label` says whether a prefix of `text` ends inside a label, where "by" is no reason."""
    text = re.sub(r"^(?:since|because|as) ([^,]*), (?:so )?", r"\1 so ", text)
    answers, remarks = [], []
    for piece in re.split(_CONCLUSION, text):
        for match in re.finditer(_REASON, mask_arguments(piece)):
            if not (match["weak"] and is_label(piece[: match.start()])):
                answers.append(trim_clause(piece[: match.start()].rstrip(" -")))
                remarks.append(piece[match.start() :])
                break
        else:
            answers.append(trim_clause(piece))
    return Clauses(answers[0], answers[-1] if len(answers) > 1 else "", remarks + answers[1:-1])


def split_trailing_remark(text: str) -> tuple[str, str] | None:
    """The text before a final remark that follows a comma or is in brackets, and that remark."""
    match = re.search(_TRAILING_REMARK, text)
    return (text[: match.start()], match[1].removesuffix(")")) if match else None


def is_neutral_remark(remark: str) -> bool:
    """Whether `remark` has no number, hedge, negation, bound or operation."""
    return not re.search(f"{HEDGE}|{_QUALIFIER}", remark)


def check_remarks(
    remarks: Iterable[str], part: Part, compare: ClauseComparator, mention: str = ""
) -> None:
    """Raises if a remark hedges, negates or corrects the answer, or gives another.

    The pattern `mention` matches a possible answer, which must be part of a relation.
    """
    for remark in dict.fromkeys(filter(None, remarks)):
        _reject_hedge(remark)
        if correction := re.search(_CORRECTION, remark.rstrip(" .)")):
            raise build_remark_error(correction[0])
        for reason in dict.fromkeys(re.split(_REASON.replace("?P<weak>", "?:"), remark)):
            if not _compare_clause(reason := _strip_clause(reason), compare):
                for clause in dict.fromkeys(
                    re.split(r"[,.:](?: |$)|[;!]| - (?=[a-z]{2})| \(|\band\b", reason)
                ):
                    _check_clause(_strip_clause(clause), part, compare, mention)


def _strip_clause(text: str) -> str:
    text = text.rstrip(" ,;:.!").lstrip(" ,;:")
    excess = text.count("(") - text.count(")")
    return text.removeprefix("(") if excess > 0 else text.removesuffix(")") if excess else text


def _compare_clause(clause: str, compare: ClauseComparator) -> bool:
    """Whether `clause` repeats the answer. Raises if it gives another."""
    for text in dict.fromkeys((clause, re.sub(_SUBJECT, "", clause))):
        try:
            is_same = compare(text) if text else None
        except ParseError:
            continue
        if is_same is False:
            raise _build_second_answer_error(clause)
        if is_same:
            return True
    return False


def _check_clause(clause: str, part: Part, compare: ClauseComparator, mention: str) -> None:
    if not clause or _compare_clause(clause, compare):
        return
    predicate = re.sub(_SUBJECT, "", clause)
    # "Not zero" agrees with a no, so `contradictions` checks a Boolean part's name.
    name = "" if isinstance(part.response_type, BooleanType) else f"|{re.escape(part.name)}"
    negated_object = rf"(?:the |my )?(?:{_NEGATED_OBJECT}{name})\b"
    if re.search(rf"{_NEGATION}(?:$| {negated_object})", clause) or re.fullmatch(
        rf"no|nope|false|(?:not|≠|{_PRONOUN} (?:isn't|≠)) ?[-\d.(].*|{_MODIFIER}", predicate
    ):
        raise build_remark_error(clause)
    is_mentioned = mention and re.search(mention, clause)
    if is_mentioned and (not re.search(_RELATION, predicate) or re.search(_ENDORSEMENT, clause)):
        raise _build_second_answer_error(clause)


def _reject_hedge(text: str) -> None:
    if hedge := re.search(HEDGE, text):
        raise ParseError(f"{mark_excerpt(hedge[0])} offers a second answer. Give one.")


def build_remark_error(remark: str) -> ParseError:
    return ParseError(f"{mark_excerpt(remark)} may change the answer. Give the answer alone.")


def _build_second_answer_error(clause: str) -> ParseError:
    return ParseError(f"{mark_excerpt(clause)} may be a second answer. Give one.")


def parse_with_remarks[T](
    text: str,
    part: Part,
    parse_clause: Callable[[str], T],
    mention: Callable[[T], str] = lambda _: "",
    agrees: Callable[[T, T], bool] = lambda other, value: other == value,
) -> T:
    """Parses the conclusion of `text`, or else its lead. Every other clause is a remark."""
    _reject_hedge(text)
    lead, conclusion, remarks = split_clauses(text)
    try:
        value = parse_clause(conclusion or lead)
        remarks.append(conclusion and lead)
    except ParseError:
        if not (conclusion and lead):
            raise
        value = parse_clause(lead)
        remarks.append(conclusion)
    check_remarks(remarks, part, lambda other: agrees(parse_clause(other), value), mention(value))
    return value


def validate_label(label: str) -> None:
    """Raises if the text before an equals sign hedges or negates the value after it."""
    words = mask_arguments(f"{label}=")[:-1].strip()
    # "OR" alone is an odds ratio.
    if words != "or":
        _reject_hedge(words)
    is_corrected = re.search(r"(?<![\w^])\d", words) and re.search(_CORRECTION, words)
    # In `answer 0.4 t = 0.2` the decimal is a value of its own.
    has_value = re.search(r"(?:^| )\d*\.\d+ [^\W\d]\d*$", words)
    if (
        is_corrected
        or has_value
        or re.search(rf"^not\b|(?:{_NEGATION}|\b(?:than|at least|at most|but|except)|[!≠])$", words)
    ):
        raise ParseError(f"{mark_excerpt(label)} does not give a value. Give the answer alone.")
