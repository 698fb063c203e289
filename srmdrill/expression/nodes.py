"""The AST of a formula. It keeps the author's form, which a SymPy expression would rearrange."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from srmdrill.numeric.scalars import Matrix, Real, Vector

type Operator = Literal["+", "-", "*", "/", "^"]
type Relation = Literal["=", "~=", "!=", "<", "<=", ">", ">="]
type VariableValue = Real | int | Vector | Matrix | tuple[int, ...] | range | Node
type Variables = dict[str, VariableValue]


# Every printed line builds several of the slotted nodes, which are faster than a NamedTuple.
@dataclass(slots=True, unsafe_hash=True)
class Number:
    value: Real
    # Replaces the default format of `value`.
    text: str = ""


class Index(NamedTuple):
    """A subscript such as `j` or `t - 1`. Its variable is zero-based, and is printed one-based."""

    variable: str
    offset_sign: int = 0
    offset: int | str = 0


class Symbol(NamedTuple):
    """`name` also gives the notation: `beta_hat_0` is printed as β̂₀."""

    name: str
    indices: tuple[Index | int, ...] = ()


class Negation(NamedTuple):
    operand: Node


class Operation(NamedTuple):
    operator: Operator
    left: Node
    right: Node


class Call(NamedTuple):
    function: str
    arguments: tuple[Node, ...]


class Summation(NamedTuple):
    body: Node
    # Empty in a sum that is only printed, such as Σxy.
    variable: str = ""
    # The variable that holds the one index to omit.
    excluded: str = ""
    # The variable that holds the indices to include. By default all are included.
    domain: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Chain:
    """`relations[i]` stands between `members[i]` and `members[i + 1]`."""

    members: tuple[Node, ...]
    relations: tuple[Relation, ...]


class Row(NamedTuple):
    entries: tuple[Node, ...]


class Grid(NamedTuple):
    rows: tuple[tuple[Node, ...], ...]


class Pattern:
    """An expression in which the variables `names` are to be replaced by their values."""

    __slots__ = ("names", "node")

    def __init__(self, node: Node, names: Iterable[str] = ()) -> None:
        self.node = node
        self.names = frozenset(names)


@dataclass(slots=True, unsafe_hash=True)
class Substitution:
    pattern: Pattern
    variables: Mapping[str, VariableValue]


type Node = (
    Number | Symbol | Negation | Operation | Call | Summation | Chain | Row | Grid | Substitution
)
NODE_TYPES = frozenset(
    (Number, Symbol, Negation, Operation, Call, Summation, Chain, Row, Grid, Substitution)
)


def walk_nodes(node: Node) -> Iterator[Node]:
    """Yields `node` and its descendants, in pre-order."""
    yield node
    match node:
        case Negation(child) | Summation(child):
            yield from walk_nodes(child)
        case Operation(_, left, right):
            yield from (*walk_nodes(left), *walk_nodes(right))
        case Call(_, children) | Chain(children) | Row(children):
            for child in children:
                yield from walk_nodes(child)


def list_symbols(node: Node) -> list[Symbol]:
    return [descendant for descendant in walk_nodes(node) if type(descendant) is Symbol]


def list_index_variables(node: Node) -> set[str]:
    """The variables in the subscripts of `node`, except those that a sum binds."""
    indices = [i for symbol in list_symbols(node) for i in symbol.indices if type(i) is Index]
    offsets = {index.offset for index in indices if type(index.offset) is str}
    bound = {child.variable for child in walk_nodes(node) if type(child) is Summation}
    return ({index.variable for index in indices} | offsets) - bound


def replace_nodes(node: Node, replacements: Mapping[Node, Node]) -> Node:
    if node in replacements:
        return replacements[node]

    def replace_all(children: Iterable[Node]) -> tuple[Node, ...]:
        return tuple([replace_nodes(child, replacements) for child in children])

    match node:
        case Negation(operand):
            return Negation(*replace_all([operand]))
        case Summation(body):
            return node._replace(body=replace_nodes(body, replacements))
        case Operation(operator, left, right):
            return Operation(operator, *replace_all([left, right]))
        case Call(function, arguments):
            return Call(function, replace_all(arguments))
        case Chain(members, relations):
            return Chain(replace_all(members), relations)
        case Row(entries):
            return Row(replace_all(entries))
    return node
