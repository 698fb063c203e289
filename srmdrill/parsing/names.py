"""Compares the names that a student writes with those of a part and of its entries."""

import re
from collections.abc import Sequence

from srmdrill.core.part import Part
from srmdrill.expression.symbols import GREEK_LETTERS
from srmdrill.parsing.normalization import normalize_prose, normalize_text

INTERVAL_LABELS = ("lower", "upper")

_GREEK_TABLE = str.maketrans({letter: name.lower() for name, letter in GREEK_LETTERS.items()})
_INTERVAL_ALIASES = dict.fromkeys(("lb", "lcl", "ll", "left", "min"), "lower") | dict.fromkeys(
    ("ub", "ucl", "ul", "right", "max", "high", "hi"), "upper"
)


def canonicalize_name(name: str) -> str:
    """The same string for `β̂₁`, `beta_hat_1` and `beta[1]`. `name` is normalized."""
    return re.sub(r"(?:(?<![a-z]{2})|(?<=beta))hat(?![a-z])|[\W_]", "", spell_greek(name))


def spell_greek(text: str) -> str:
    return text.translate(_GREEK_TABLE)


def canonicalize_symbol(name: str) -> str:
    """As `canonicalize_name`, with `b` for beta."""
    return re.sub(r"^b(?=\d*$)", "beta", canonicalize_name(name))


def split_index(name: str) -> tuple[str, str]:
    """The stem of a canonical name, and its trailing integer if it has one."""
    stem = name.rstrip("0123456789")
    digits = name[len(stem) :]
    return stem, digits.lstrip("0") or digits[:1]


def list_part_names(part: Part) -> set[str]:
    label = normalize_prose(part.label).removeprefix("the ")
    return {canonicalize_symbol(name) for name in (part.name.lower(), label) if name}


def refers_to_part(name: str, part: Part) -> bool:
    """Whether `name` is the name or symbol of `part`, or of one of its entries."""
    symbol = canonicalize_symbol(name)
    return not list_part_names(part).isdisjoint((symbol, split_index(symbol)[0]))


def list_part_words(part: Part) -> list[str]:
    """The words of the name, label and prompt of `part`."""
    text = f"{part.name.lower()} {normalize_prose(part.label)} {normalize_prose(part.prompt)}"
    return re.findall(r"[^\W\d_]+", text)


def find_entry_index(name: str, labels: Sequence[str]) -> int | None:
    """The index of the only label that `name` equals, contains, subscripts or abbreviates."""
    canonical_labels = [canonicalize_name(normalize_text(label)) for label in labels]
    # An exponent is not a subscript.
    name = re.sub(r"\^\(?\d+\)?", "", name)
    canonical = canonicalize_name(name)
    stem, subscript = split_index(canonical)
    words = re.findall(r"[^\W_]+", spell_greek(name))
    if tuple(labels) == INTERVAL_LABELS:
        words = [_INTERVAL_ALIASES.get(word, word) for word in words]
    label_parts = list(map(split_index, canonical_labels))
    for matches in (
        [label == canonical for label in canonical_labels],
        [label in words and not label.isdigit() for label in canonical_labels],
        [bool(stem) and s.startswith(stem) and i == subscript for s, i in label_parts],
        [bool(subscript) and i == subscript for _, i in label_parts],
    ):
        if matches.count(True) == 1:
            return matches.index(True)
    return None
