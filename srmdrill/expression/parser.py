"""Parses formula source with `ast` and an allowlist. The source is never executed."""

import ast
import re
from functools import cache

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
    Row,
    Summation,
    Symbol,
)
from srmdrill.numeric.scalars import parse_rational

MAX_SOURCE_LENGTH = 400

_PYTHON_SPELLINGS = {"^": "**", "=": "==", "~=": " is ", "lambda": "lambda_"}
_REWRITTEN_TOKEN = re.compile(r"\^|~=|(?<![<>!=])=(?!=)|\blambda\b")
_OPERATORS: dict[type[ast.operator], Operator] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
}
_RELATIONS: dict[type[ast.cmpop], Relation] = {
    ast.Eq: "=",
    ast.Is: "~=",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


class FormulaError(ValueError):
    """Formula source is invalid."""


@cache
def parse_expression(source: str) -> Node:
    if len(source) > MAX_SOURCE_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_SOURCE_LENGTH} characters")
    if not source.isascii():
        raise FormulaError(f"{source!r} is not ASCII. Write Greek letters by name, as in beta_1")
    text = _REWRITTEN_TOKEN.sub(lambda match: _PYTHON_SPELLINGS[match[0]], " ".join(source.split()))
    try:
        return _convert_node(ast.parse(text, mode="eval").body, text)
    except SyntaxError as error:
        raise FormulaError(f"{source!r} is not a formula: {error.msg}") from error


def _convert_node(node: ast.expr, text: str) -> Node:
    def convert_all(children: list[ast.expr]) -> tuple[Node, ...]:
        return tuple([_convert_node(child, text) for child in children])

    segment = text[node.col_offset : node.end_col_offset]
    match node:
        case ast.Constant() if segment == "...":
            return Symbol("ellipsis")
        # The source segment is exact, and the float that Python parsed is not.
        case ast.Constant() if (value := parse_rational(segment)) is not None:
            return Number(value)
        case ast.Name(name):
            return Symbol(name.removesuffix("_"))
        case ast.Subscript(ast.Name(name), subscript):
            indices = subscript.elts if isinstance(subscript, ast.Tuple) else [subscript]
            return Symbol(name.removesuffix("_"), tuple(map(_convert_index, indices)))
        case ast.UnaryOp(ast.USub(), operand):
            return Negation(_convert_node(operand, text))
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return Operation(_OPERATORS[type(operator)], *convert_all([left, right]))
        case ast.Compare(left, relations, others) if {*map(type, relations)} <= _RELATIONS.keys():
            return Chain(
                convert_all([left, *others]), tuple(_RELATIONS[type(r)] for r in relations)
            )
        case ast.Tuple(entries):
            return Row(convert_all(entries))
        case ast.Call(ast.Name("sum"), [body, *limits], []):
            return _convert_summation(_convert_node(body, text), limits)
        case ast.Call(ast.Name(function), arguments, []):
            return Call(function, convert_all(arguments))
    raise FormulaError(f"{segment!r} is not allowed in a formula")


def _convert_index(node: ast.expr) -> Index:
    match node:
        case ast.Name(variable):
            return Index(variable)
        case ast.BinOp(
            ast.Name(variable),
            ast.Add() | ast.Sub() as operator,
            ast.Constant(int(offset)) | ast.Name(offset),
        ):
            return Index(variable, 1 if isinstance(operator, ast.Add) else -1, offset)
    raise FormulaError(f"the subscript {ast.unparse(node)!r} is not of the form j, t - 1 or t - k")


def _convert_summation(body: Node, limits: list[ast.expr]) -> Summation:
    match limits:
        case []:
            return Summation(body)
        case [ast.Name(variable)]:
            return Summation(body, variable)
        case [ast.Compare(ast.Name(variable), [ast.NotEq()], [ast.Name(excluded)])]:
            return Summation(body, variable, excluded=excluded)
        case [ast.Compare(ast.Name(variable), [ast.In()], [ast.Name(domain)])]:
            return Summation(body, variable, domain=domain)
    raise FormulaError("the second argument of sum is not of the form k, k != j or k in indices")
