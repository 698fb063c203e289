"""Parses a clustering: each label's cluster in order, or the members of each cluster."""

import re
from collections.abc import Sequence

from srmdrill.core.part import Part
from srmdrill.document.prose import format_series
from srmdrill.parsing.clauses import parse_with_remarks
from srmdrill.parsing.lexicon import Lexicon, build_lexicon
from srmdrill.parsing.members import LIST_SEPARATORS, strip_heading
from srmdrill.parsing.result import ParseError, mark_excerpt

_CLUSTER = r"(?:cluster ?|group ?|c_?(?=\d))?(\d{1,3}|[a-z])"
_GROUP_HEADING = r"\b(?:(?:cluster|group) ?(?:\d+|[a-z])|c_?\d+) ?[:=]"
_GROUP_BOUNDARY = r"[)\]}](?:[ ,;&]|and)*[(\[{]|[|/;]"


def parse_partition(text: str, part: Part, labels: tuple[str, ...]) -> tuple[int, ...]:
    lexicon = build_lexicon(labels)
    normalize_value = part.response_type.normalize_value
    return parse_with_remarks(
        lexicon.mask_phrases(text),
        part,
        lambda clause: _parse_clause(strip_heading(clause, part), part, lexicon),
        agrees=lambda other, value: normalize_value(other) == normalize_value(value),
    )


def _parse_clause(clause: str, part: Part, lexicon: Lexicon) -> tuple[int, ...]:
    size = len(lexicon.labels)
    if re.match(_GROUP_HEADING, clause):
        return _parse_groups(re.split(_GROUP_HEADING, clause)[1:], part, lexicon)
    if "=" in clause or ":" in clause:
        return _parse_assignments(clause, part, lexicon)
    groups = re.split(_GROUP_BOUNDARY, clause)
    # `1; 1; 2` is a list of clusters.
    if len(groups) > 1 and (len(groups) != size or re.search(r"[|/]|[)\]}].", clause)):
        return _parse_groups(groups, part, lexicon)
    items = re.split(r"(?<!cluster)(?<!group)(?:[ ,;]|\band\b)+", clause.strip("()[]{} "))
    if len(items) == 1 and len(items[0]) == size and items[0].isdigit():
        items = list(items[0])
    if len(items) != size:
        raise ParseError(
            f"Expected a cluster for each of the {size} observations but found {len(items)}. "
            "Groups such as {1, 2}, {3, 4} are also read."
        )
    if clause[0] == "{" and len(set(items)) == size:
        raise ParseError("It may be one cluster or a list of clusters. Give each cluster number.")
    return _number_clusters(items)


def _number_clusters(items: Sequence[str]) -> tuple[int, ...]:
    names = []
    for item in items:
        if not (match := re.fullmatch(_CLUSTER, item.strip())):
            raise ParseError(f"Expected a cluster number but found {mark_excerpt(item)}.")
        names.append(match[1].zfill(3))
    if len({name.isdigit() for name in names}) > 1:
        raise ParseError("It names clusters by both numbers and letters. Use one or the other.")
    return tuple(map(sorted(set(names)).index, names))


def _parse_groups(groups: Sequence[str], part: Part, lexicon: Lexicon) -> tuple[int, ...]:
    pairs = [
        (index, cluster)
        for cluster, group in enumerate(groups)
        for index in _parse_members(group, part, lexicon)
    ]
    return _order_by_label(pairs, lexicon)


def _parse_assignments(clause: str, part: Part, lexicon: Lexicon) -> tuple[int, ...]:
    """Reads `A: 1, B: 2`."""
    assignments = [re.split("[=:]", item) for item in re.split("[,;]", clause.strip("()[]{}"))]
    if any(len(assignment) != 2 for assignment in assignments):
        raise ParseError("Expected each observation with its cluster, such as “3: 1”.")
    clusters = _number_clusters([cluster for _, cluster in assignments])
    pairs = [
        (index, cluster)
        for (member, _), cluster in zip(assignments, clusters, strict=True)
        for index in _parse_members(member, part, lexicon)
    ]
    return _order_by_label(pairs, lexicon)


def _parse_members(text: str, part: Part, lexicon: Lexicon) -> list[int]:
    return lexicon.parse_indices(text, part, LIST_SEPARATORS, format_series(lexicon.labels, "or"))


def _order_by_label(pairs: list[tuple[int, int]], lexicon: Lexicon) -> tuple[int, ...]:
    pairs.sort()
    if [index for index, _ in pairs] != list(range(len(lexicon.labels))):
        raise ParseError(
            f"Expected each of {format_series(lexicon.labels)} in exactly one cluster."
        )
    return tuple([cluster for _, cluster in pairs])
