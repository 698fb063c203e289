"""Parses yes or no, and statements in the words of the part, such as "do not reject"."""

import re
from functools import partial
from typing import NamedTuple

from srmdrill.core.part import Part
from srmdrill.parsing.clauses import parse_with_remarks
from srmdrill.parsing.contradictions import NEGATION_RULES, check_contradictions
from srmdrill.parsing.names import canonicalize_symbol, split_index
from srmdrill.parsing.normalization import RewriteRule, apply_rules, normalize_prose
from srmdrill.parsing.result import ParseError, mark_excerpt

_YES_WORDS = "y yes yeah yep t true ja oui si sí wahr vrai verdadero ✓ ✔ ✅"
_NO_WORDS = "n no nope f false nein non falsch faux falso ✗ ✘ ❌"
_LITERALS = dict.fromkeys(_YES_WORDS.split(), True) | dict.fromkeys(_NO_WORDS.split(), False)
_STATEMENT_RULES: tuple[RewriteRule, ...] = (
    (r" at (?:the )?(?:α ?= ?)?[\d.]+%?(?: significance)?(?: level)?", ""),
    *NEGATION_RULES,
    (r"'s\b|=", " is "),
    (r"≠", " is not "),
    (r"(?<= )0$", "zero"),
    (r"\bh_?[0o]\b|\bnull(?: hypothesis)?\b|[_ ]hat\b", ""),
)
_AUXILIARIES = frozenset(
    {"is", "are", "was", "be", "been", "has", "have", "do", "does", "did", "can", "should", "will"}
)
_FUNCTION_WORDS = _AUXILIARIES | {"it", "we", "i", "they", "this", "that", "the", "an", "yet"}


class _Statement(NamedTuple):
    # The stems of the words before the first auxiliary verb or negation.
    subject: frozenset[str]
    predicate: tuple[str, ...]
    is_negated: bool


def parse_boolean(text: str, part: Part) -> bool:
    if text in _LITERALS:
        return _LITERALS[text]
    # After a literal, punctuation starts a remark: "no, it fails", but not "no idea".
    match = re.fullmatch(r"[*'(]*(\w+|[✓-❌])[*')]*(?: ?[,;:!(]|\. | - | (?=it\b|we\b))(.*)", text)
    if match and match[1] in _LITERALS:
        text = f"{match[1]} since {match[2]}"
    else:
        text = re.sub(r"(?:[,;] | \()(?!so\b)", " since ", text, count=1)
    value = parse_with_remarks(text, part, partial(_parse_clause, part=part))
    # In "reject: no" the part's name is a label, not an assertion.
    text = re.sub(rf"^{re.escape(part.name)} ?[:=]", "", text)
    check_contradictions(text, _list_conclusion_stems(part), value)
    return value


def _list_conclusion_stems(part: Part) -> set[str]:
    """The stems of the words that assert yes: "converged" and "minimizer", for example."""
    statements = [_parse_statement(normalize_prose(text)) for text in part.conclusions]
    stems = set(_list_stems(part.name.lower().split("_")[-1:]))
    if statements and statements[0].is_negated:
        stems.update(statements[1].predicate[:1])
    if match := re.search(r"\bthe (\w+)\?$", normalize_prose(part.prompt)):
        stems.update(_list_stems([match[1]]))
    return stems


def _parse_clause(clause: str, part: Part) -> bool:
    clause = re.sub(r"^(?:the )?answer(?: is|:| ?=) ?", "", clause).strip(" *'.!()")
    if clause in _LITERALS:
        return _LITERALS[clause]
    name, _, literal = clause.replace(":", "=").rpartition("=")
    if name.strip() == part.name and literal.strip() in _LITERALS:
        return _LITERALS[literal.strip()]
    if match := re.fullmatch(r"it (?:is|does|has)( not|n't)?", clause):
        return not match[1]
    conclusions = [normalize_prose(text).rstrip(".") for text in part.conclusions]
    if clause in conclusions:
        return bool(conclusions.index(clause))
    if (value := _match_statement(_parse_statement(clause), conclusions, part)) is None:
        raise ParseError(f"Expected yes or no but found {mark_excerpt(clause)}.")
    return value


def _match_statement(typed: _Statement, conclusions: list[str], part: Part) -> bool | None:
    """The value of `typed`, if all the part's statements with its predicate give the same."""
    statements = [(_parse_statement(text), bool(i)) for i, text in enumerate(conclusions)]
    named = _parse_statement(part.name.lower().replace("_", " ").replace("-", " "))
    # The question's words before the part's name are its subject: "Is the series stationary?"
    words = _list_stems(_split_words(normalize_prose(part.prompt).rpartition(". ")[2]))
    subject = (
        words[: words.index(named.predicate[0])] if set(named.predicate[:1]) & {*words} else ()
    )
    statements.append((named._replace(subject=named.subject.union(subject)), True))
    values = set()
    for statement, value in statements:
        length = len(statement.predicate)
        typed_subject = typed.subject.union(typed.predicate[:-length])
        allowed = statement.subject | {split_index(word)[0] for word in statement.subject}
        is_match = typed.predicate[-length:] == statement.predicate and typed_subject <= allowed
        # The active voice: "reject the reduced model".
        is_active = (
            not typed.subject
            and typed.predicate[:length] == statement.predicate
            and set(typed.predicate[length:]) == statement.subject
        )
        if length and (is_match or is_active):
            values.add(value == (typed.is_negated == statement.is_negated))
    return values.pop() if len(values) == 1 else None


def _split_words(text: str) -> list[str]:
    return re.findall(r"\w+|\S", apply_rules(_STATEMENT_RULES, text))


def _parse_statement(text: str) -> _Statement:
    words = _split_words(text)
    verb_index = next((i for i, w in enumerate(words) if w in _AUXILIARIES or w == "not"), 0)
    # "A" can name a model in a subject, and is an article in a predicate.
    subject = words[:verb_index]
    predicate = [word for word in words[verb_index:] if word != "a"]
    if is_negated := "not" in predicate:
        predicate.remove("not")
    return _Statement(frozenset(_list_stems(subject)), _list_stems(predicate), is_negated)


def _list_stems(words: list[str]) -> tuple[str, ...]:
    """Equal for "converged" and "converges", and for "minimiser" and "minimizer"."""
    return tuple(
        [
            re.sub(r"(?<=...)(?:e[sdr]?|s)$", "", (canonicalize_symbol(w) or w)).replace("iz", "is")
            for w in words
            if w not in _FUNCTION_WORDS
        ]
    )
