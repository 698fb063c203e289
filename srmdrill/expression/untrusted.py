"""Checks on formulas that users write, which built-in formulas need only pass in tests."""

from collections.abc import Mapping
from functools import cache

from srmdrill.expression.evaluator import Scope, compile_expression, compile_summation_indices
from srmdrill.expression.nodes import (
    Call,
    Index,
    Negation,
    Node,
    Number,
    Operation,
    Summation,
    Symbol,
)
from srmdrill.expression.parser import FormulaError
from srmdrill.numeric.functions import DomainError
from srmdrill.numeric.scalars import TEN, Rational

_MAX_EXPONENT = 30
_MAX_DENOMINATOR_BITS = 2000
_TYPESET_OPERATORS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "\xa0": " "}
)


def normalize_operators(source: str) -> str:
    """For a formula that was pasted from a document."""
    return source.translate(_TYPESET_OPERATORS)


@cache
def _list_operands(node: Node) -> tuple[Node, ...]:
    match node:
        case Negation(operand):
            return (operand,)
        case Operation(_, left, right):
            return left, right
        case Call(_, arguments):
            return arguments
    return ()


def check_names(
    node: Node, is_list: Mapping[str, bool], index: str = "", in_sum: bool = False
) -> None:
    """`is_list` has every defined name. `index` is the one subscript that may be used."""
    match node:
        case Symbol("PI", ()) | Number():
            pass
        case Symbol(name) if name not in is_list:
            raise FormulaError(f"{name} is not a parameter or an earlier step")
        case Symbol(name, indices) if indices and not is_list[name]:
            raise FormulaError(f"{name} is one number, so it takes no subscript")
        case Symbol(name, indices) if is_list[name] and indices != (Index(index),):
            raise FormulaError(f"{name} is a list, so write it as in sum({name}[i], i)")
        case Summation(body, variable, excluded, domain):
            if in_sum or excluded or domain or variable in is_list:
                raise FormulaError(
                    "a sum has the form sum(x[i], i), with a new index and no sum inside"
                )
            check_names(body, is_list, variable, in_sum=True)
    for operand in _list_operands(node):
        check_names(operand, is_list, index, in_sum)


def check_magnitudes(node: Node, scope: Scope) -> None:
    """Operands are checked before they are used, so no operation on a huge number is started."""
    for operand in _list_operands(node):
        check_magnitudes(operand, scope)
    if type(node) is Summation:
        for index in compile_summation_indices(node)(scope):
            check_magnitudes(node.body, {**scope, node.variable: index})
    value = compile_expression(node)(scope)
    if value and not (TEN**-_MAX_EXPONENT < abs(value) < TEN**_MAX_EXPONENT):
        raise DomainError(
            f"a value is not between 1e-{_MAX_EXPONENT} and 1e{_MAX_EXPONENT} in size"
        )
    if type(value) is Rational and value.denominator.bit_length() > _MAX_DENOMINATOR_BITS:
        raise DomainError(f"a fraction has more than {_MAX_DENOMINATOR_BITS} bits")
