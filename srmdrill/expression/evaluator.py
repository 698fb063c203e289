"""Compiles an AST, once, to a closure that evaluates it."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import ceil, floor
from typing import Any, cast

from srmdrill.expression.nodes import (
    Call,
    Chain,
    Index,
    Negation,
    Node,
    Number,
    Operation,
    Operator,
    Relation,
    Summation,
    Symbol,
    VariableValue,
    list_symbols,
)
from srmdrill.expression.parser import FormulaError
from srmdrill.numeric import functions, tables
from srmdrill.numeric.scalars import (
    ZERO,
    Matrix,
    Rational,
    Real,
    Vector,
    compare_reals,
    compute_sign,
)

type Scope = Mapping[str, VariableValue]
type Evaluator = Callable[[Scope], Real]

_UNARY_FUNCTIONS: dict[str, Callable[[Real], Real]] = {
    "abs": abs,
    "sign": lambda value: Rational(compute_sign(value)),
    "floor": lambda value: Rational(floor(value)),
    "ceil": lambda value: Rational(ceil(value)),
    "sqrt": lambda value: functions.compute_square_root(value + ZERO),
    "ln": functions.compute_logarithm,
    "exp": functions.compute_exponential,
    "sin": functions.compute_sine,
    "cos": functions.compute_cosine,
    "Phi": tables.look_up_normal_probability,
}
_BINARY_FUNCTIONS: dict[str, Callable[[Real, Real], Real]] = {
    "max": max,
    "min": min,
    "soft": functions.soft_threshold,
}
_COMPARISONS: dict[Relation, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@cache
def compile_expression(node: Node) -> Evaluator:
    match node:
        case Number(value):
            return lambda scope: value
        case Symbol("PI"):
            return lambda scope: functions.PI
        case Symbol():
            return cast("Evaluator", compile_lookup(node))
        case Negation(operand):
            evaluate_operand = compile_expression(operand)
            return lambda scope: -evaluate_operand(scope)
        case Operation("^", base, Number(exponent)) if exponent == 2:
            # Squares are most powers, and need none of the checks of a general one.
            evaluate_base = compile_expression(base)
            return lambda scope: (root := evaluate_base(scope)) * root or ZERO
        case Operation(symbol, left, right):
            return _compile_operation(symbol, compile_expression(left), compile_expression(right))
        case Call(name, (left, right)) if name in _BINARY_FUNCTIONS:
            combine = _BINARY_FUNCTIONS[name]
            evaluate_left, evaluate_right = compile_expression(left), compile_expression(right)
            return lambda scope: combine(evaluate_left(scope), evaluate_right(scope))
        case Call(name, (argument,)) if name in _UNARY_FUNCTIONS:
            function, evaluate_argument = _UNARY_FUNCTIONS[name], compile_expression(argument)
            return lambda scope: function(evaluate_argument(scope))
        case Call(name, arguments):
            raise FormulaError(f"there is no function {name} of {len(arguments)} arguments")
        case Summation():
            return _compile_summation(node)
    raise FormulaError("a comparison or a vector stands where a number is required")


def compile_condition(node: Node) -> Callable[[Scope], bool]:
    if type(node) is not Chain or len(node.members) != 2 or "~=" in node.relations:
        raise FormulaError("a condition must be one comparison, such as abs(t) > 2")
    left, right = map(compile_expression, node.members)
    compare = _COMPARISONS[node.relations[0]]
    return lambda scope: compare(compare_reals(left(scope), right(scope)), 0)


def _compile_summation(summation: Summation) -> Evaluator:
    list_indices, variable = compile_summation_indices(summation), summation.variable
    evaluate_term = compile_expression(summation.body)

    def evaluate_sum(scope: Scope) -> Real:
        total: Real = ZERO
        term_scope = dict(scope)
        for index in list_indices(scope):
            term_scope[variable] = index
            total += evaluate_term(term_scope)
        return total

    return evaluate_sum


def _compile_operation(symbol: Operator, left: Evaluator, right: Evaluator) -> Evaluator:
    # `or ZERO` makes a zero exact, even if an operand is irrational. Adding ZERO converts an int,
    # whose own division and negative power give a float.
    evaluators: dict[Operator, Evaluator] = {
        "+": lambda scope: left(scope) + right(scope),
        "-": lambda scope: left(scope) - right(scope),
        "*": lambda scope: left(scope) * right(scope) or ZERO,
        "/": lambda scope: (left(scope) + ZERO) / right(scope) or ZERO,
        "^": lambda scope: functions.compute_power(left(scope) + ZERO, right(scope) + ZERO),
    }
    return evaluators[symbol]


@cache
def compile_index(index: Index | int) -> Callable[[Scope], int]:
    if isinstance(index, int):
        return lambda scope: index
    variable, sign, offset = index
    if not sign:
        return cast("Callable[[Scope], int]", operator.itemgetter(variable))

    def evaluate_index(scope: Scope) -> int:
        distance = scope[offset] if isinstance(offset, str) else offset
        return cast("int", scope[variable]) + sign * int(cast("int", distance))

    return evaluate_index


def compile_lookup(symbol: Symbol) -> Callable[[Scope], VariableValue]:
    name = symbol.name
    # The plain subscripts are most of all evaluation, so they avoid a call for each index.
    match symbol.indices:
        case (Index(i, 0),):
            return lambda scope: scope[name][scope[i]]  # type: ignore[index, return-value]
        case (Index(i, 0), Index(j, 0)):
            return lambda scope: scope[name][scope[i]][scope[j]]  # type: ignore[index, return-value]
    match tuple(map(compile_index, symbol.indices)):
        case ():
            return operator.itemgetter(name)
        case (get_index,):
            return lambda scope: cast("Vector", scope[name])[get_index(scope)]
        case (get_row, get_column):
            return lambda scope: cast("Matrix", scope[name])[get_row(scope)][get_column(scope)]
    raise FormulaError(f"{name} has more than two subscripts")


@cache
def compile_summation_indices(summation: Summation) -> Callable[[Scope], Sequence[int]]:
    body, variable, excluded, domain = summation
    axes = [
        (symbol.name, axis)
        for symbol in list_symbols(body)
        for axis, index in enumerate(symbol.indices)
        if index == Index(variable)
    ]
    if not domain and not axes:
        raise FormulaError("sum needs an index that subscripts a vector, as in sum(x[i], i)")

    name, axis = axes[0] if axes else ("", 0)

    def list_indices(scope: Mapping[str, Any]) -> Sequence[int]:
        indices = scope[domain] if domain else range(len(scope[name][0] if axis else scope[name]))
        return [index for index in indices if index != scope[excluded]] if excluded else indices

    return list_indices
