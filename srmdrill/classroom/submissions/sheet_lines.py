"""Resolves one line of a text sheet to a response."""

import re
from typing import NamedTuple

from srmdrill.classroom.submissions.labels import (
    abbreviate_label,
    find_part,
    find_part_by_name,
    get_symbol,
    normalize_label,
    split_problem_id,
    starts_with_number,
)
from srmdrill.classroom.submissions.submission import (
    MAX_QUOTE_LENGTH,
    Paper,
    Response,
    UnmatchedEntryError,
)
from srmdrill.core.problem import Problem

# After an id: a point or a dash that might belong to the response instead.
_AMBIGUOUS_SEPARATOR = re.compile(r"[.,]\d|[-–—][\d.]|\s+[-–—]\s+[\d.]|/")
_SEPARATOR = re.compile(
    r"(?:[.):\]：]|\s+[.):](?!\d))*\s*(?:[=:]|[-–—_,](?=\s*[^\W\d]|\s+[-(\[]))?\s*"
)
_PART_LABEL = re.compile(r"\(?([^\W\d][\w\u0300-\u036f^ -]{0,40}?)\)?\s*([:=：≈])\s*")
# Under a problem's heading, `2` alone is a response, and `2: 0.5` or `2. 0.5` is for problem 2.
_EXPLICIT_ID = re.compile(r"[^:=：]{0,40}[:=：]|[.)]\s+\S")
# What precedes the equals sign in `1: b2 = 0, b1 = 2/3` is part of the response, and no label.
_VARIABLE = re.compile(r"[a-z]\d*")
_JUSTIFIED_ANSWER = re.compile(r"(?:yes|no|none|all|[a-e])(?:since|because|as).*")


class SheetLine(NamedTuple):
    number: int
    text: str
    # The nearest line above that names a problem and nothing else, if any.
    heading: str = ""

    @property
    def location(self) -> str:
        return f"line {self.number}"

    def resolve_response(self, paper: Paper) -> Response:
        id, _, rest = self.text.partition(" ")
        part_name, colon, text = rest.partition(":")
        if colon and id in paper and part_name in paper[id].parts:
            return Response(id, part_name, text.strip())
        split = split_problem_id(self.text, paper)
        if self.heading and not (
            split and _EXPLICIT_ID.match(split[1]) and not _AMBIGUOUS_SEPARATOR.match(split[1])
        ):
            id = resolve_heading(self.heading, paper)
            labeled = _split_part_label(self.text.removeprefix("- "), paper[id])
            if labeled:
                return Response(id, *labeled)
            return Response(id, paper[id].final_part.name, self.text, is_inferred=True)
        quoted = self.text[:MAX_QUOTE_LENGTH]
        if not split:
            if starts_with_number(self.text):
                raise UnmatchedEntryError.from_unknown_problem(quoted)
            raise UnmatchedEntryError(f"“{quoted}” does not start with a problem's number")
        id, rest = split
        if _AMBIGUOUS_SEPARATOR.match(rest):
            raise UnmatchedEntryError(
                f"“{quoted}” is ambiguous: put a colon after the problem's number"
            )
        return Response(id, *_split_response(rest, paper[id]))


def resolve_heading(heading: str, paper: Paper) -> str:
    if not (split := split_problem_id(heading, paper)):
        raise UnmatchedEntryError.from_unknown_problem(heading)
    return split[0]


def _split_response(rest: str, problem: Problem) -> tuple[str, str]:
    """The part's name and the response, from what follows the problem's id."""
    separator = _SEPARATOR.match(rest)
    assert separator
    text = rest[separator.end() :]
    if labeled := _split_part_label(text, problem):
        return labeled
    word, _, after = text.partition(" ")
    if word.lower() in problem.parts and ":" not in separator[0]:
        return word.lower(), after
    return problem.final_part.name, text


def _split_part_label(text: str, problem: Problem) -> tuple[str, str] | None:
    """None if `text` has no part label."""
    if not (match := _PART_LABEL.match(text)):
        return None
    label, response = match[1], text[match.end() :]
    if name := find_part_by_name(label, problem):
        return name, response
    variable, final_part = abbreviate_label(label), problem.final_part
    is_final_entry = variable[-1:].isdigit() and (
        variable.rstrip("0123456789") == abbreviate_label(get_symbol(final_part))
    )
    if not is_final_entry and (name := find_part(label, problem)):
        return name, response
    if (
        is_final_entry
        or (_VARIABLE.fullmatch(variable) and (variable[1:] or "=" in response))
        or _JUSTIFIED_ANSWER.fullmatch(normalize_label(label))
    ):
        return final_part.name, text
    raise UnmatchedEntryError.from_unknown_part(label, problem)
