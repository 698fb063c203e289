"""Nodes that are built from values, not parsed from source."""

from collections.abc import Iterable, Sequence
from typing import cast

from srmdrill.expression.nodes import (
    NODE_TYPES,
    Chain,
    Grid,
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    Row,
    VariableValue,
)
from srmdrill.numeric.formatting import format_rounded, is_short_decimal, is_short_fraction
from srmdrill.numeric.scalars import ZERO, Matrix, Rational, Real, Vector

_EQUALS: tuple[Relation, ...] = ("=",)


def build_node(value: VariableValue) -> Node:
    """A vector of one entry has no parentheses: Excel reads (0.5) as −0.5."""
    if type(value) is Rational:
        return Number(value)
    if type(value) in NODE_TYPES:
        return cast("Node", value)
    if type(value) is not tuple:
        return Number(Rational(value) if type(value) is int else cast("Real", value))
    if value and type(value[0]) is tuple:
        return Grid(tuple([tuple(map(build_node, row)) for row in cast("Matrix", value)]))
    return build_row([build_node(entry) for entry in cast("Vector", value)])


def build_row(entries: Sequence[Node]) -> Node:
    return entries[0] if len(entries) == 1 else Row(tuple(entries))


def build_equation(*members: Node) -> Chain:
    return Chain(members, _EQUALS * (len(members) - 1))


def build_result(members: Sequence[Node], value: Real | Vector) -> Chain:
    """Extends the equation `members` with `value`: exactly, rounded, or both."""
    entries = value if isinstance(value, tuple) else (value,)
    if all(map(is_short_decimal, entries)):
        return build_equation(*members, build_node(value))
    if all(is_short_fraction(entry) or is_short_decimal(entry) for entry in entries):
        members = (*members, build_node(value))
    rounded = [Number(e, "" if is_short_decimal(e) else format_rounded(e)) for e in entries]
    relations = _EQUALS * (len(members) - 1)
    return Chain((*members, build_row(rounded)), (*relations, "~=") if members else ())


def build_linear_combination(terms: Iterable[tuple[Real, Node | None]]) -> Node:
    """The sum of coefficient × node, without zero terms. A node of None is a constant term."""
    total: Node | None = None
    for coefficient, node in terms:
        if not coefficient:
            continue
        term: Node = Number(abs(coefficient))
        if node is not None:
            term = node if abs(coefficient) == 1 else Operation("*", term, node)
        if total is None:
            total = Negation(term) if coefficient < 0 else term
        else:
            total = Operation("-" if coefficient < 0 else "+", total, term)
    return Number(ZERO) if total is None else total
