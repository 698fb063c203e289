"""Inline content: text and formula nodes, composed from t-strings.

In the literal part of a t-string, backticks enclose formula source: t"so `beta[{j}] = {value}`".
A `str`, alone or interpolated, is always text, so users' text is never parsed.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from string.templatelib import Template
from typing import cast

from srmdrill.expression.builders import build_node
from srmdrill.expression.nodes import Chain, Grid, Node, Pattern, Substitution, VariableValue
from srmdrill.expression.notations import format_text
from srmdrill.expression.parser import parse_expression

type Inline = str | Node


class Prose(tuple[Inline, ...]):
    __slots__ = ()


type Text = str | Template | Prose
# What a t-string may interpolate, and a table cell may hold.
type Content = Text | VariableValue

EMPTY = Prose()
# The variables that stand for a t-string's interpolations inside formula source.
_PLACEHOLDERS = [f"_{index}" for index in range(64)]
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def compose_prose(content: Content) -> Prose:
    if type(content) is str:
        return Prose((content,)) if content else EMPTY
    if type(content) is Prose:
        return content
    if type(content) is not Template:
        is_count = type(content) is int and content >= 0
        return Prose((str(content) if is_count else build_node(content),))  # type: ignore[arg-type]
    segments = _parse_template(content.strings)
    if type(segments) is Prose:
        return segments
    inlines: list[Inline] = []
    values = content.values
    variables = None
    for segment in segments:
        if type(segment) is int:
            inlines += compose_prose(values[segment])
        elif type(segment) is Pattern:
            variables = variables or dict(zip(_PLACEHOLDERS, values, strict=False))
            inlines.append(Substitution(segment, variables))
        else:
            inlines.append(segment)  # type: ignore[arg-type]
    return Prose(inlines)


@cache
def _parse_template(strings: tuple[str, ...]) -> Sequence[Inline | int | Pattern]:
    """Returns text, formulas and the index of each other interpolation. With none, it is Prose."""
    segments: list[Inline | int | Pattern] = []
    names = _PLACEHOLDERS[: len(strings) - 1]
    source: str | None = None
    for index, string in enumerate(strings):
        for position, piece in enumerate(string.split("`")):
            if position and source is None:
                source = ""
            elif position and source is not None:
                pattern = Pattern(parse_expression(source), names)
                is_fixed = not any(name in source for name in names)
                segments.append(Substitution(pattern, frozendict()) if is_fixed else pattern)
                source = None
            if source is not None:
                source += piece
            elif piece:
                segments.append(piece)
        if index < len(names) and source is None:
            segments.append(index)
        elif index < len(names) and source is not None:
            source += names[index]
    if source is not None:
        raise ValueError(f"a backtick is not closed in {strings}")
    return segments if names else Prose(cast("list[Inline]", segments))


def join_prose(items: Iterable[Content], separator: str = " ") -> Prose:
    """Omits empty items."""
    inlines: list[Inline] = []
    for item in items:
        if prose := compose_prose(item):
            if inlines and separator:
                inlines.append(separator)
            inlines += prose
    return Prose(inlines)


def join_series(items: Iterable[Content], conjunction: str = "and") -> Prose:
    """Such as "a, b and c"."""
    *leading, last = [*items] or [EMPTY]
    return join_prose([join_prose(leading, ", "), last], f" {conjunction} ")


def format_series(words: Iterable[str], conjunction: str = "and") -> str:
    return format_plain(join_series(words, conjunction))


def format_count(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def complete_sentence(content: Content) -> Prose:
    """Capitalizes the first word, and ends the last with a period unless it has punctuation."""
    first, *rest = compose_prose(content)
    inlines = (first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest)
    last = inlines[-1]
    if not isinstance(last, str):
        # The ellipsis of a truncated number also ends the sentence.
        return Prose(inlines if format_text(last).endswith("…") else (*inlines, "."))
    return Prose((*inlines[:-1], last if last.endswith((".", "?")) else f"{last.rstrip(' :')}."))


def split_matrix_equation(line: Prose) -> tuple[Node, Grid] | None:
    """The left side and the matrix, if `line` is one equation that ends in a matrix."""
    chain = line[0]
    if len(line) == 1 and type(chain) is Chain and type(grid := chain.members[-1]) is Grid:
        return Chain(chain.members[:-1], chain.relations[:-1]), grid
    return None


def sanitize_text(text: str) -> str:
    """Puts `text` on one line, without the control characters that a terminal would interpret."""
    return _CONTROL_CHARACTERS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def format_plain(content: Content) -> str:
    """One line of Unicode text."""
    inlines = compose_prose(content)
    return "".join([sanitize_text(i) if isinstance(i, str) else format_text(i) for i in inlines])
