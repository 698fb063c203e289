"""Resolves a label, such as `Q2 beta`, to a problem and a part."""

import re
import unicodedata
from collections.abc import Callable, Container
from functools import lru_cache
lazy from difflib import get_close_matches

from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_plain
from srmdrill.expression.symbols import GREEK_LETTERS

_MAX_LABEL_LENGTH = 100
_PROBLEM_LABEL = re.compile(
    r"(?:[-*•] +)?[(#]?((?:question|problem|exercise|response|answer|no|q|p)\.? *#? *)?"
    r"([^\W_]+(?:[-_.][^\W_]+)*)",
    re.IGNORECASE,
)
_LAST_ID_SEGMENT = re.compile(r"[-_.][^-_.]*$")
_IGNORED_IN_PART_LABEL = re.compile(r"^the |[\W_]+|hat")
_GREEK_NAMES = str.maketrans({letter: name.lower() for name, letter in GREEK_LETTERS.items()})
_GREEK_NAME = re.compile("|".join(name for name in GREEK_LETTERS if name.islower()))
_FINAL_LABELS = ("", "answer", "ans", "final", "finalanswer", "response")


def split_problem_id(label: str, problem_ids: Container[str]) -> tuple[str, str] | None:
    """The longest of the case-folded `problem_ids` that starts `label`, and the rest of it."""
    if not (match := _PROBLEM_LABEL.match(label, 0, _MAX_LABEL_LENGTH)):
        return None
    for start in (match.start(1), match.start(2)) if match[1] else (match.start(2),):
        word = label[start : match.end()]
        while True:
            for id in (word.casefold(), str(int(word)) if word.isdecimal() else word):
                if id in problem_ids:
                    return id, label[start + len(word) :]
            if not (segment := _LAST_ID_SEGMENT.search(word)):
                break
            word = word[: segment.start()]
    return None


def starts_with_number(label: str) -> bool:
    match = _PROBLEM_LABEL.match(label, 0, _MAX_LABEL_LENGTH)
    return bool(match and match[2][0].isdigit())


@lru_cache(maxsize=1024)
def normalize_label(label: str) -> str:
    """Lowercase, with Greek letters spelled out, and without spaces, hats or punctuation."""
    text = unicodedata.normalize("NFKD", label[:_MAX_LABEL_LENGTH]).strip().lower()
    return _IGNORED_IN_PART_LABEL.sub("", text.translate(_GREEK_NAMES))


def abbreviate_label(label: str) -> str:
    """Also equal for a Greek letter and its initial, a plural, and a British spelling."""
    text = re.sub(r"(?<=\w{3})(?:e?s|e)$", "", normalize_label(label))
    text = _GREEK_NAME.sub(lambda match: match[0][0], text, count=1)
    return text.replace("is", "iz").replace("our", "or")


def get_symbol(part: Part) -> str:
    return format_plain(part.label)


def find_part_by_name(label: str, problem: Problem) -> str | None:
    """An empty `label` means the final answer."""
    if label in problem.parts:
        return label
    return _find_unique_part(label, problem, normalize_label, lambda part: part.name) or (
        problem.final_part.name if normalize_label(label) in _FINAL_LABELS else None
    )


def find_part(label: str, problem: Problem) -> str | None:
    """The name of the only part that `label` can mean: by name, by symbol, or by abbreviation."""
    return (
        find_part_by_name(label, problem)
        or _find_unique_part(label, problem, str.strip, get_symbol)
        or _find_unique_part(label, problem, normalize_label, get_symbol)
        or _find_unique_part(label, problem, abbreviate_label, lambda part: part.name)
        or _find_unique_part(label, problem, abbreviate_label, get_symbol)
    )


def is_misspelled_part(label: str, problem: Problem) -> bool:
    return bool(get_close_matches(normalize_label(label), problem.parts, 1, 0.75))


def _find_unique_part(
    label: str, problem: Problem, normalize: Callable[[str], str], get_text: Callable[[Part], str]
) -> str | None:
    key = normalize(label)
    names = [name for name, part in problem.parts.items() if normalize(get_text(part)) == key]
    return names[0] if key and len(names) == 1 else None
