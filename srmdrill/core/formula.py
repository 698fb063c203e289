"""A formula or a condition, declared once with its explanation and its wrong variants."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import NamedTuple, Self, override

from srmdrill.core.misconception import Misconception
from srmdrill.document.prose import Prose, Text, compose_prose
from srmdrill.expression.evaluator import Evaluator, Scope, compile_condition, compile_expression
from srmdrill.expression.nodes import (
    Chain,
    Node,
    Pattern,
    Substitution,
    Symbol,
    list_index_variables,
    list_symbols,
    replace_nodes,
)
from srmdrill.expression.parser import FormulaError, parse_expression

# Maps the source of a subexpression to the source that is printed for it: {"R2": "R^2"}.
type Notation = frozendict[str, str]
type Predicate = Callable[[Scope], bool]

NO_NOTATION: Notation = frozendict()


class Rule(ABC):
    """Two sides and a relation."""

    def __init__(
        self,
        source: str,
        *,
        title: str = "",
        caption: str = "",
        general_source: str = "",
        reason: Text = "",
        notation: Mapping[str, str] = NO_NOTATION,
        misconceptions: Mapping[Misconception, str] = frozendict(),
    ) -> None:
        """`reason` says why the step is taken. It is the first hint, and is in the solution.

        Lessons and formula sheets select and name the rule by `caption`, which defaults to `title`.
        They print `general_source`, if given, for a rule that is incomplete outside a solution.

        The source of a misconception's variant may end in " if " and a guard, which says when
        there is an opportunity for it.
        """
        self.source = source
        self.title = title
        self.caption = caption or title
        self.general_source = general_source
        self._reason = reason
        self.notation: Notation = frozendict(notation)
        self.misconceptions = misconceptions

    @cached_property
    def reason(self) -> Prose:
        return compose_prose(self._reason)

    @cached_property
    def chain(self) -> Chain:
        node = parse_expression(self.source)
        if type(node) is not Chain or len(node.members) != 2:
            raise FormulaError(f"{self.source!r} must have two sides")
        return node

    @cached_property
    def index_variables(self) -> frozenset[str]:
        return frozenset(list_index_variables(self.chain))

    @cached_property
    def variants(self) -> dict[Misconception, tuple[Self, Predicate | None]]:
        """Each misconception's rule, and the guard under which it replaces this one."""
        variants = {}
        for misconception, text in self.misconceptions.items():
            source, _, guard = text.partition(" if ")
            predicate = compile_condition(parse_expression(guard)) if guard else None
            variants[misconception] = self._build_variant(source), predicate
        return variants

    @abstractmethod
    def _build_variant(self, source: str) -> Self: ...


class Formula(Rule):
    """An assignment, such as "e[i] = y[i] - y_hat[i]". A variant's source is a right side."""

    @cached_property
    def target(self) -> Symbol:
        target = self.chain.members[0]
        if type(target) is not Symbol or self.chain.relations != ("=",) or target.indices[1:]:
            raise FormulaError(f"{self.source!r} must start with a name and an equals sign")
        return target

    @cached_property
    def evaluate(self) -> Evaluator:
        return compile_expression(self.chain.members[1])

    @override
    def _build_variant(self, source: str) -> Self:
        return type(self)(f"{self.source.partition('=')[0]}= {source}", notation=self.notation)


class Condition(Rule):
    """A comparison, such as "abs(z[j]) <= t". The relation that holds is the one printed."""

    def __init__(
        self,
        source: str,
        *,
        if_true: Text,
        if_false: Text,
        title: str = "",
        caption: str = "",
        general_source: str = "",
        reason: Text = "",
        notation: Mapping[str, str] = NO_NOTATION,
        misconceptions: Mapping[Misconception, str] = frozendict(),
    ) -> None:
        """`if_true` and `if_false` are clauses to follow "so". They may use the rule's indices."""
        super().__init__(
            source,
            title=title,
            caption=caption,
            general_source=general_source,
            reason=reason,
            notation=notation,
            misconceptions=misconceptions,
        )
        self.conclusions = {True: if_true, False: if_false}

    @cached_property
    def evaluate(self) -> Predicate:
        return compile_condition(self.chain)

    @override
    def _build_variant(self, source: str) -> Self:
        if_true, if_false = self.conclusions.values()
        return type(self)(source, if_true=if_true, if_false=if_false, notation=self.notation)


class SideView(NamedTuple):
    """Two ways to print one side of a rule."""

    instantiated: Pattern  # z₁ − t
    substituted: Pattern  # 1.2 − 0.2


def apply_notation(node: Node, notation: Notation) -> Node:
    replacements = {parse_expression(old): parse_expression(new) for old, new in notation.items()}
    return replace_nodes(node, replacements)


@cache
def typeset_expression(source: str, notation: Notation = NO_NOTATION) -> Node:
    """For prose whose symbols depend on a problem's notation."""
    return Substitution(Pattern(apply_notation(parse_expression(source), notation)), {})


@cache
def build_side_views(rule: Rule, notation: Notation) -> tuple[SideView, SideView]:
    def build_view(side: Node) -> SideView:
        printed = apply_notation(side, rule.notation | notation)
        names = {symbol.name for symbol in list_symbols(side)} - {"PI"}
        return SideView(
            Pattern(printed, rule.index_variables), Pattern(side, names | rule.index_variables)
        )

    return build_view(rule.chain.members[0]), build_view(rule.chain.members[1])
