"""The printed lines of a recorded calculation or comparison."""

from functools import cache
from typing import NamedTuple

from srmdrill.core.formula import (
    Condition,
    Formula,
    Notation,
    Rule,
    SideView,
    apply_notation,
    build_side_views,
    typeset_expression,
)
from srmdrill.core.steps import Comparison
from srmdrill.document.prose import Prose, compose_prose
from srmdrill.expression.builders import build_equation, build_result
from srmdrill.expression.evaluator import Evaluator, Scope, compile_expression
from srmdrill.expression.nodes import (
    Chain,
    Node,
    Number,
    Operation,
    Pattern,
    Relation,
    Substitution,
    Symbol,
)
from srmdrill.numeric.formatting import format_rounded, is_short_decimal, is_short_fraction
from srmdrill.numeric.scalars import ONE, ZERO, Rational, Real

_NEGATIONS: dict[Relation, Relation] = {
    "=": "!=",
    "!=": "=",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
}


@cache
def build_general_rule(rule: Rule, notation: Notation) -> Node:
    """The rule in symbols alone."""
    return typeset_expression(rule.source, rule.notation | notation)


def build_unevaluated(formula: Formula, notation: Notation, scope: Scope) -> Node:
    """The formula with its numbers, but without its result."""
    target, expression = build_side_views(formula, notation)
    return build_equation(
        Substitution(target.instantiated, scope), Substitution(expression.substituted, scope)
    )


def build_calculation(
    formula: Formula, notation: Notation, scope: Scope, result: Real, has_symbols: bool
) -> Node:
    target, expression = build_side_views(formula, notation)
    members: list[Node] = [Substitution(target.instantiated, scope)]
    if has_symbols:
        members.append(Substitution(expression.instantiated, scope))
    if quotient := _compile_quotient(formula):
        members += _list_quotient_forms(
            quotient, Substitution(expression.substituted, scope), result
        )
    else:
        members.append(Substitution(expression.substituted, scope))
    return build_result(members, result)


class _Quotient(NamedTuple):
    evaluate_numerator: Evaluator
    evaluate_denominator: Evaluator
    # Whether each operand is one number or symbol.
    is_plain: bool


@cache
def _compile_quotient(formula: Formula) -> _Quotient | None:
    node = formula.chain.members[1]
    if type(node) is not Operation or node.operator != "/":
        return None
    is_plain = type(node.left) in (Number, Symbol) and type(node.right) in (Number, Symbol)
    return _Quotient(compile_expression(node.left), compile_expression(node.right), is_plain)


def _list_quotient_forms(
    quotient: _Quotient, substituted: Substitution, result: Real
) -> list[Node]:
    """`substituted` and, where they help, its evaluated numerator and denominator."""
    evaluate_numerator, evaluate_denominator, is_plain = quotient
    denominator = evaluate_denominator(substituted.variables) + ZERO
    if _is_printed_as_fraction(result) and denominator == Rational(result).denominator:
        return [] if is_plain else [substituted]  # The result is this very fraction.
    if is_plain or denominator == ONE or _is_printed_as_fraction(denominator):
        return [substituted]
    numerator = evaluate_numerator(substituted.variables) + ZERO
    if not numerator or _is_printed_as_fraction(numerator):
        return [substituted]
    return [substituted, Operation("/", Number(numerator), Number(denominator))]


def _is_printed_as_fraction(value: Real) -> bool:
    return not is_short_decimal(value) and is_short_fraction(value)


def _list_side_forms(view: SideView, scope: Scope) -> tuple[list[Node], Real]:
    forms: list[Node] = [Substitution(view.instantiated, scope)]
    if type(view.substituted.node) is Operation:
        forms.append(Substitution(view.substituted, scope))
    return forms, _compile_side(view.substituted)(scope) + ZERO


@cache
def _compile_side(pattern: Pattern) -> Evaluator:
    return compile_expression(pattern.node)


def write_comparison(comparison: Comparison, notation: Notation) -> Prose:
    """Both sides, the relation that holds between them, and the conclusion."""
    condition, scope, holds = comparison
    left_view, right_view = build_side_views(condition, notation)
    left, left_value = _list_side_forms(left_view, scope)
    right, right_value = _list_side_forms(right_view, scope)
    relation = condition.chain.relations[0]
    conclusion = [
        Substitution(inline, scope) if isinstance(inline, Pattern) else inline
        for inline in _compile_conclusion(condition, holds, notation)
    ]
    is_equality = relation in ("=", "!=")
    # Decimals are easier to compare than fractions, unless rounding hides the difference.
    if not is_equality and format_rounded(left_value) != format_rounded(right_value):
        first, second = build_result(left, left_value), build_result(right, right_value)
    else:
        first = build_equation(*left, Number(left_value))
        second = build_equation(*right, Number(right_value))
    if is_equality:
        return Prose((first, " and ", second, ", so ", *conclusion, "."))
    relation = relation if holds else _NEGATIONS[relation]
    chain = Chain(
        (*first.members, *second.members), (*first.relations, relation, *second.relations)
    )
    return Prose((chain, ", so ", *conclusion, "."))


@cache
def _compile_conclusion(
    condition: Condition, holds: bool, notation: Notation
) -> list[str | Pattern]:
    """Makes the conclusion's subscripts follow those of the condition."""
    return [
        Pattern(
            apply_notation(inline.pattern.node, condition.notation | notation),
            condition.index_variables,
        )
        if type(inline) is Substitution
        else str(inline)
        for inline in compose_prose(condition.conclusions[holds])
    ]


def write_open_comparison(comparison: Comparison, notation: Notation) -> Prose:
    """The two sides as numbers, without the relation."""
    left, right = (
        build_equation(forms[0], Number(value))
        for forms, value in (
            _list_side_forms(view, comparison.scope)
            for view in build_side_views(comparison.condition, notation)
        )
    )
    return compose_prose(t"compare {left} with {right}")
