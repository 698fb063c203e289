"""Prints an AST. This class decides structure and parentheses; subclasses supply the syntax."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import ClassVar

from srmdrill.expression import nodes
from srmdrill.expression.builders import build_node
from srmdrill.expression.evaluator import (
    Scope,
    compile_expression,
    compile_index,
    compile_lookup,
    compile_summation_indices,
)
from srmdrill.expression.nodes import (
    Call,
    Chain,
    Index,
    Node,
    Number,
    Operation,
    Pattern,
    Row,
    Substitution,
    Summation,
    Symbol,
)
from srmdrill.expression.symbols import SymbolName, split_symbol_name
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Rational, Real

# Precedences. An operand below the precedence that its position requires is parenthesized.
LOWEST, SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(6)
_MAX_EXPANDED_TERMS = 10
# Stands for a slot while a pattern is compiled.
_SLOT_MARKER = "\0"

type _Slot = Callable[[Scope], str]


class Printer(ABC):
    # The syntax of operators, relations and the ellipsis.
    tokens: ClassVar[Mapping[str, str]]
    # Format strings for the functions that have a notation of their own.
    functions: ClassVar[Mapping[str, str]]

    def __init__(self, names: frozenset[str] = frozenset()) -> None:
        """A printer with `names` compiles a pattern: it leaves a slot for each of their uses."""
        self._names = names
        self._slots: list[_Slot] = []
        self._value_formatters = _build_value_formatters(type(self))

    @abstractmethod
    def format_symbol(self, name: SymbolName) -> str: ...

    @abstractmethod
    def format_exponent(self, text: str, is_symbol: bool) -> str:
        """Returns what follows the base of a power."""

    @abstractmethod
    def format_summation(self, limits: str) -> str: ...

    @abstractmethod
    def format_grid(self, rows: Sequence[Sequence[str]]) -> str: ...

    @abstractmethod
    def format_numeral(self, text: str) -> str: ...

    @abstractmethod
    def format_fraction(
        self, numerator: Node, denominator: Node, is_leading: bool
    ) -> tuple[str, int]:
        """Returns the text and its precedence."""

    def format_parentheses(self, text: str) -> str:
        return f"({text})"

    def format_call(self, function: str, arguments: Sequence[Node]) -> str:
        text = ", ".join([self.format_node(argument) for argument in arguments])
        if function in self.functions:
            return self.functions[function].format(text)
        return self.format_symbol(split_symbol_name(function)) + self.format_parentheses(text)

    def format_node(self, node: Node, precedence: int = LOWEST, is_leading: bool = True) -> str:
        """`is_leading` is false after an operator, where a minus sign needs parentheses."""
        if self._names and (slot := self._compile_slot(node, precedence, is_leading)):
            self._slots.append(slot)
            return _SLOT_MARKER
        if type(node) is Substitution:
            return _compile_pattern(type(self), node.pattern, precedence, is_leading)(
                node.variables
            )
        if type(node) is Number:
            if node.text:
                return self._format_number_text(node.text, precedence, is_leading)
            return self._value_formatters[precedence][is_leading](node.value)
        if type(node) is Chain:
            return self._format_chain(node)
        if type(node) is Row:
            return self.format_parentheses(", ".join([self.format_node(e) for e in node.entries]))
        slot_count = len(self._slots)
        text, own_precedence = self._format_compound(node, is_leading)
        if own_precedence >= precedence:
            return text
        if not is_leading:  # Inside parentheses, the first operand leads.
            del self._slots[slot_count:]
            text, _ = self._format_compound(node, True)
        return self.format_parentheses(text)

    def _format_number_text(self, text: str, precedence: int, is_leading: bool) -> str:
        needs_parentheses = ("/" in text and precedence > QUOTIENT) or (
            text[0] == "-" and (not is_leading or precedence > PRODUCT)
        )
        numeral = self.format_numeral(text)
        return f"({numeral})" if needs_parentheses else numeral

    def _format_compound(self, node: Node, is_leading: bool) -> tuple[str, int]:
        match node:
            case Symbol():
                return self._format_subscripted(node, {}), ATOM
            case Operation("+" | "-" as operator, left, right) | Call(
                "pm" as operator, (left, right)
            ):
                left_text = self.format_node(left, SUM, is_leading)
                right_text = self.format_node(right, QUOTIENT, False)
                return f"{left_text} {self.tokens[operator]} {right_text}", SUM
            case Operation("*", left, right):
                left_text = self.format_node(left, PRODUCT, is_leading)
                token = self.tokens[self._choose_product_token(left, right)]
                required = QUOTIENT if type(right) is Summation else PRODUCT
                return left_text + token + self.format_node(right, required, False), PRODUCT
            case Operation("/", left, right):
                return self.format_fraction(left, right, is_leading)
            case Operation(_, left, right):
                return self.format_node(left, ATOM, False) + self._format_power(right), POWER
            case nodes.Negation(operand):
                text = self.tokens["-"] + self.format_node(operand, QUOTIENT, False)
                return text, PRODUCT if is_leading else LOWEST
            case Call(function, arguments):
                return self.format_call(function, arguments), POWER if function == "sqrt" else ATOM
            case Summation(body, variable, excluded):
                limits = variable if nodes.list_index_variables(body) - {variable} else ""
                if excluded:
                    index_text = self.format_node(Symbol("", (Index(excluded),)))
                    limits = f"{variable}{self.tokens['!=']}{index_text}"
                body_text = self.format_node(body, QUOTIENT, False)
                return self.format_summation(limits) + body_text, QUOTIENT
            case nodes.Grid(rows):
                return self.format_grid([list(map(self.format_node, row)) for row in rows]), ATOM
        raise AssertionError(node)

    def _format_power(self, exponent: Node) -> str:
        """The notation depends on the exponent's text, so a substituted one is a single slot."""
        is_symbol = type(exponent) is Symbol and exponent.name not in self._names
        slot_count, text = len(self._slots), self.format_node(exponent)
        if _SLOT_MARKER not in text:
            return self.format_exponent(text, is_symbol)
        fill_slots = _compile_template(text, self._slots[slot_count:])
        self._slots[slot_count:] = [
            lambda scope: self.format_exponent(fill_slots(scope), is_symbol)
        ]
        return _SLOT_MARKER

    def _format_chain(self, chain: Chain) -> str:
        """Omits a member that would repeat an earlier one across equals signs."""
        members, tokens = chain.members, self.tokens
        line = self.format_node(members[0])
        equal_texts = [line]
        for index, relation in enumerate(chain.relations, 1):
            text = self.format_node(members[index])
            if relation != "=":
                equal_texts = []
            elif text in equal_texts and not self._names:
                continue
            equal_texts.append(text)
            line = f"{line} {tokens[relation]} {text}"
        return line

    def _format_subscripted(self, symbol: Symbol, scope: Scope) -> str:
        subscripts = tuple([_format_index(index, scope) for index in symbol.indices])
        return _format_symbol(type(self), symbol.name, subscripts)

    def _choose_product_token(self, left: Node, right: Node) -> str:
        factors = [left.right if type(left) is Operation and left.operator == "*" else left, right]
        while type(factors[1]) is Operation and factors[1].operator in "*^":
            factors[1] = factors[1].left
        symbols = nodes.list_symbols(factors[1])
        if all(symbol.name in self._names or symbol.name == "" for symbol in symbols):
            return "times"
        for factor in factors:
            if type(factor) is Symbol and factor.name not in self._names:
                if split_symbol_name(factor.name).is_word:
                    return "dot"
            elif type(factor) is Call and factor.function not in ("abs", "norm", "norm1", "sqrt"):
                return "dot"
        return "juxtaposition"

    def _compile_slot(self, node: Node, precedence: int, is_leading: bool) -> _Slot | None:
        syntax = type(self)
        printer, format_value = syntax(), self._value_formatters[precedence][is_leading]
        if type(node) is Symbol and node.name in self._names:
            get_value = compile_lookup(node)

            def format_variable(scope: Scope) -> str:
                if type(value := get_value(scope)) is Rational:
                    return format_value(value)
                return printer.format_node(build_node(value), precedence, is_leading)

            return format_variable
        if type(node) is Symbol and (bound := nodes.list_index_variables(node) & self._names):
            get_indices = itemgetter(*bound)
            texts: dict[object, str] = {}

            def format_instance(scope: Scope) -> str:
                if (text := texts.get(key := get_indices(scope))) is None:
                    indices = {name: scope[name] for name in bound}
                    text = texts[key] = printer._format_subscripted(node, indices)
                return text

            return format_instance
        symbols = nodes.list_symbols(node)
        if not symbols or any(symbol.name not in self._names for symbol in symbols):
            return None
        if type(node) is Call and node.function == "sign":
            evaluate = compile_expression(node)
            return lambda scope: format_value(evaluate(scope))
        if type(node) is Summation:
            return self._compile_expansion(node, precedence, is_leading)
        return None

    def _compile_expansion(self, node: Summation, precedence: int, is_leading: bool) -> _Slot:
        """Writes a sum out term by term, or as its total if it is long."""
        syntax, body = type(self), node.body
        pattern = Pattern(body, self._names | {node.variable})
        list_indices, evaluate_term = compile_summation_indices(node), compile_expression(body)
        # In a sum of products of plain values, a zero term says nothing.
        omits_zeros = (
            type(body) is Operation and body.operator == "*" and {*map(type, body[1:])} == {Symbol}
        )

        def format_expansion(scope: Scope) -> str:
            scopes = [{**scope, node.variable: index} for index in list_indices(scope)]
            if omits_zeros:
                scopes = [term_scope for term_scope in scopes if evaluate_term(term_scope)]
            if not 0 < len(scopes) <= _MAX_EXPANDED_TERMS:
                return self._value_formatters[precedence][is_leading](
                    compile_expression(node)(scope)
                )
            if len(scopes) == 1:
                return _compile_pattern(syntax, pattern, precedence, is_leading)(scopes[0])
            leads = is_leading or precedence > SUM
            text = " + ".join(
                [
                    _compile_pattern(syntax, pattern, QUOTIENT, leads and not i)(s)
                    for i, s in enumerate(scopes)
                ]
            )
            return self.format_parentheses(text) if precedence > SUM else text

        return format_expansion


def _format_index(index: Index | int, scope: Scope) -> str:
    if isinstance(index, int) or index.variable in scope:
        return str(compile_index(index)(scope) + 1)
    variable, sign, offset = index
    return (
        f"{variable}{'+' if sign > 0 else '-'}{scope.get(str(offset), offset)}"
        if sign
        else variable
    )


@cache
def _format_symbol(syntax: type[Printer], name: str, subscripts: tuple[str, ...]) -> str:
    if not name or name == "ellipsis":
        return syntax.tokens[name] if name else subscripts[0]
    parts = split_symbol_name(name)
    return syntax().format_symbol(parts._replace(subscripts=parts.subscripts + subscripts))


@cache
def _build_value_formatters(syntax: type[Printer]) -> list[list[Callable[[Real], str]]]:
    """By precedence and `is_leading`. Each has its own cache, whose key is then only the value."""

    def build_formatter(precedence: int, is_leading: bool) -> Callable[[Real], str]:
        return lru_cache(maxsize=8192, typed=True)(
            lambda value: syntax()._format_number_text(format_number(value), precedence, is_leading)
        )

    return [[build_formatter(p, False), build_formatter(p, True)] for p in range(ATOM + 1)]


@cache
def _compile_pattern(
    syntax: type[Printer], pattern: Pattern, precedence: int, is_leading: bool
) -> _Slot:
    """Prints the fixed text of `pattern` once, so that each use only fills its slots."""
    compiler = syntax(pattern.names)
    text = compiler.format_node(pattern.node, precedence, is_leading)
    return _compile_template(text, compiler._slots)


def _compile_template(text: str, slots: Sequence[_Slot]) -> _Slot:
    if not slots:
        return lambda scope: text
    if text == _SLOT_MARKER:
        return slots[0]
    opening, *pieces = text.split(_SLOT_MARKER)
    continuations = list(zip(slots, pieces, strict=True))

    def fill_slots(scope: Scope) -> str:
        filled = opening
        for slot, piece in continuations:
            filled = f"{filled}{slot(scope)}{piece}"
        return filled

    return fill_slots
