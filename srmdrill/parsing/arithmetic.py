"""The grammar of numeric responses, evaluated as it is parsed.

    list    = chain { ["," | ";" | "and"] chain }
    chain   = { label ("=" | ":") } range { ("=" | "or") (range | label) }
    range   = sum [ "to" sum | "±" product ]
    sum     = product { ("+" | "-") product }
    product = signed { ["*" | "/"] signed }
    signed  = { "+" | "-" } atom ["%"] ["^" signed]
    atom    = numeral | "pi" | "e" | function atom | "(" list ")" | "|" sum "|"

Each rule returns one numeral for a number, and several for a vector. A label is any text that
has a word outside this grammar. A separator may be omitted only before a label.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.functions import PI, compute_exponential
from srmdrill.numeric.scalars import ONE, compute_exponent
from srmdrill.parsing.clauses import validate_label
from srmdrill.parsing.normalization import MAX_NESTING_DEPTH
from srmdrill.parsing.numerals import Numeral, parse_numeral
from srmdrill.parsing.operations import FUNCTION_NAMES, apply_operation
from srmdrill.parsing.result import ParseError, mark_excerpt

_TOKEN = re.compile(
    r"(?<![/^\w])[0-9]+ [0-9]+ ?/ ?[0-9]+(?![0-9.^])|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
    r"|(?:log|root)_[0-9]+|[^\W\d_]+|\S"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_EQUATION_RESULT = re.compile(r"[^a-z,;=]{0,200}= ?-?[\d.]")
_MAX_LABEL_TOKENS = 60
_SEPARATORS = frozenset({",", ";", "and"})
_OPERATOR_WORDS = frozenset({"and", "or", "to"})
_CONSTANTS = {"pi": PI, "e": compute_exponential(ONE)}
# A label may start with a number that one of these follows, as in "5 fold error".
_COUNTED_WORDS = frozenset({"step", "steps", "fold", "year", "month", "day", "period", "se", "nn"})


class Entry(NamedTuple):
    numeral: Numeral
    names: tuple[str, ...] = ()


def parse_entries(text: str, range_operators: Sequence[str] = ()) -> list[Entry]:
    """`range_operators` has those of "to" and "±" that may join the two entries of a vector."""
    parser = _Parser(text, range_operators)
    entries = parser.parse_list()
    if parser.token:
        parser.raise_syntax_error("an operator or the end of the answer")
    return entries


def _is_numeral(token: str) -> bool:
    return "0" <= token[:1] <= "9" or (token[:1] == "." and len(token) > 1)


class _Parser:
    def __init__(self, text: str, range_operators: Sequence[str]) -> None:
        matches = list(_TOKEN.finditer(text))
        self._text = text
        self._range_operators = range_operators
        # The padding makes lookahead and lookbehind by two tokens safe.
        self._tokens = [match[0] for match in matches] + [""] * 3
        self._offsets = [match.start() for match in matches] + [len(text)]
        self._index = 0
        self._depths = {"brackets": 0, "operands": 0}
        self.token = self._tokens[0]

    def _consume_token(self, count: int = 1) -> str:
        token = self.token
        self._index += count
        self.token = self._tokens[self._index]
        return token

    def _peek_token(self, distance: int) -> str:
        return self._tokens[self._index + distance]

    def _follows_space(self, index: int) -> bool:
        return self._text[self._offsets[index] - 1] == " "

    def raise_syntax_error(self, expected: str) -> NoReturn:
        if self.token in ("±", "to") and self.token not in self._range_operators:
            raise ParseError(f"{mark_excerpt(self.token)} gives a range. Give the value itself.")
        actual = mark_excerpt(self.token) if self.token else "nothing more"
        parsed_prefix = self._text[: self._offsets[self._index]].strip()
        raise ParseError(f"Expected {expected} but found {actual}.", parsed_prefix)

    def _parse_nested(self, construct: str, parse_rule: Callable[[], list[Entry]]) -> list[Entry]:
        self._depths[construct] += 1
        if self._depths[construct] > MAX_NESTING_DEPTH:
            raise ParseError(f"It nests deeper than the limit of {MAX_NESTING_DEPTH}.")
        result = parse_rule()
        self._depths[construct] -= 1
        return result

    def _is_label_word(self, index: int) -> bool:
        token, following = self._tokens[index : index + 2]
        if token in FUNCTION_NAMES or token in _OPERATOR_WORDS:
            return following in ("=", ":") and (token != "or" or not index)
        return token.isalpha() and (token, following) != ("e", "^")

    def _find_label_end(self) -> int | None:
        """The index of the "=" or ":" that ends a label at the current token."""
        depth, has_word = 0, False
        for index in range(self._index, self._index + _MAX_LABEL_TOKENS):
            token, previous = self._tokens[index], self._tokens[index - 1]
            depth += (token in _CLOSERS) - (token in (")", "]", "}"))
            if not token or depth < 0 or (not depth and token in (",", ";")):
                break
            if not depth and token in ("=", ":"):
                return index if has_word else None
            if has_word:
                continue
            has_word = self._is_label_word(index)
            if depth or index == self._index:
                continue
            # In `b1 = 2 b2 = 3` a value ends before the word.
            ends_value = _is_numeral(previous) or previous in (")", "]", ".")
            ends_value |= previous == "%" and self._peek_token(-1) in ("=", ":")
            is_counted = token in _COUNTED_WORDS and not self._index
            if has_word and ends_value and self._follows_space(index) and not is_counted:
                break
            if token in _OPERATOR_WORDS:
                break
        return None

    def _parse_label(self) -> str | None:
        if (end := self._find_label_end()) is None:
            # A trailing symbol, as in `0.2 = t`.
            if self._peek_token(-1) != "=" or not (self.token.isalpha() and len(self.token) == 1):
                return None
            end = self._index + 1 + self._peek_token(1).isdigit()
            if self._tokens[end] not in ("", ",", ";", ")"):
                return None
        label = self._text[self._offsets[self._index] : self._offsets[end]].strip()
        validate_label(label)
        self._consume_token(end - self._index)
        return label

    def parse_list(self) -> list[Entry]:
        entries = self._parse_chain()
        while True:
            if self.token in _SEPARATORS:
                self._consume_token(2 if self._peek_token(1) == "and" else 1)
            elif not (self.token.isalpha() and self._find_label_end()):
                return entries
            entries += self._parse_chain()

    def _parse_chain(self) -> list[Entry]:
        labels, members, is_hedged = [], [], False
        while self.token == "=":
            self._consume_token()
        while True:
            if label := self._parse_label():
                labels.append(label)
            else:
                members.append(self._parse_range())
            if self.token not in ("=", "or") and not (label and self.token == ":"):
                break
            is_hedged |= self._consume_token() == "or"
            while self.token == "=":
                self._consume_token()
        if not members:
            raise ParseError("Expected a number, but found only symbols. Put the values in.")
        return _attach_labels(_merge_members(members, is_hedged), labels)

    def _parse_range(self) -> list[Entry]:
        left = self._parse_sum()
        if self.token not in self._range_operators:
            return left
        if self._consume_token() == "to":
            return left + self._parse_sum()
        center, margin = _get_scalar(left), _get_scalar(self._parse_product())
        if margin.has_percent_sign and not center.has_percent_sign:
            raise ParseError("A margin in percent is ambiguous. Give the two limits.")
        places = [n.decimal_places for n in (center, margin) if n.decimal_places is not None]
        limits = [apply_operation(sign, (center, margin)) for sign in "-+"]
        decimal_places = min(places) if len(places) == 2 else None
        return [Entry(limit._replace(decimal_places=decimal_places)) for limit in limits]

    def _parse_sum(self) -> list[Entry]:
        left = self._parse_product()
        while self.token in ("+", "-"):
            left = _combine_operands(left, self._consume_token(), self._parse_product())
        return left

    def _parse_product(self) -> list[Entry]:
        left, operation = self._parse_signed(), ""
        while True:
            if self.token in ("*", "/"):
                operation = self._consume_token()
                is_scientific = (operation, self.token, self._peek_token(1)) == ("*", "10", "^")
                right = self._parse_signed()
                is_percent_divisor = operation == "/" and self._peek_token(-1) == "%"
                if is_percent_divisor and not left[0].numeral.has_percent_sign:
                    raise ParseError("A percent sign after a fraction is ambiguous. Use brackets.")
                left = _combine_operands(left, operation, right, is_scientific)
            elif self._is_implicit_factor():
                left = self._parse_implicit_factor(left, follows_division=operation == "/")
            else:
                return left

    def _parse_implicit_factor(self, left: list[Entry], follows_division: bool) -> list[Entry]:
        """Brackets after a space or a percent sign may hold a restatement, not a factor."""
        start, previous = self._offsets[self._index], self._peek_token(-1)
        is_bracket = self.token in _CLOSERS
        is_aside = is_bracket and (previous == "%" or self._follows_space(self._index))
        is_equation = is_bracket and self._peek_token(1) == "="
        # `0.5 (1 - 0.5)` has the form p(1 - p).
        is_complement = (self._peek_token(1), self._peek_token(2)) == ("1", "-")
        right = self._parse_signed()
        if is_equation or (is_aside and not is_complement and _is_restatement(left, right)):
            return _merge_members([left, right], False)
        if follows_division:
            raise ParseError(
                "A product after a division is ambiguous. Put the denominator in brackets."
            )
        end = self._offsets[self._index]
        is_between_groups = previous == ")" and right[0].numeral.decimal_places is None
        # The other side of an equation confirms that the product was meant.
        if is_aside and not (is_between_groups or _EQUATION_RESULT.match(self._text, end)):
            raise ParseError(
                f"{mark_excerpt(self._text[start:end].strip())} may be a factor or a second "
                "value. Use “*”, or give one value."
            )
        return _combine_operands(left, "*", right)

    def _is_implicit_factor(self) -> bool:
        if self.token in _CLOSERS:
            return True
        if self.token in FUNCTION_NAMES or self.token in _CONSTANTS:
            return not (self._follows_space(self._index) and self._find_label_end())
        # With a space, `(1/2) 0.3` is two entries.
        follows_bracket = self._peek_token(-1) == ")" and _is_numeral(self.token)
        return follows_bracket and not self._follows_space(self._index)

    def _parse_signed(self) -> list[Entry]:
        is_negative = False
        while self.token in ("+", "-"):
            is_negative ^= self._consume_token() == "-"
        entries = self._parse_atom()
        if self.token == "%":
            self._consume_token()
            numerals = [numeral.scale_by_power_of_ten(-2) for numeral, _ in entries]
            entries = [Entry(numeral._replace(has_percent_sign=True)) for numeral in numerals]
        if self.token == "^":
            self._consume_token()
            exponent = self._parse_nested("operands", self._parse_signed)
            entries = _combine_operands(entries, "^", exponent)
        if is_negative:
            return [Entry(n._replace(value=-n.value), names) for n, names in entries]
        return entries

    def _parse_atom(self) -> list[Entry]:
        token = self.token
        if _is_numeral(token):
            return [Entry(parse_numeral(self._consume_token()))]
        if token in _CLOSERS:
            return self._parse_enclosed(self.parse_list, _CLOSERS[token])
        if token == "|":
            return _call_function("abs", self._parse_enclosed(self._parse_sum, "|"))
        if token in FUNCTION_NAMES:
            return self._parse_call()
        # Elsewhere, "e" is more likely an option letter or an unfinished exponent.
        is_operand = self._peek_token(-1) in ("+", "-", "*", "/") or self._peek_token(-2) == "ln"
        if token != "pi" and not (token == "e" and (is_operand or self._peek_token(1) == "^")):
            self.raise_syntax_error("a number")
        return [Entry(Numeral(_CONSTANTS[self._consume_token()]))]

    def _parse_call(self) -> list[Entry]:
        name = self._consume_token()
        has_brackets = self.token in _CLOSERS
        arguments = self._parse_nested("operands", self._parse_atom)
        # By convention `√2/3` is (√2)/3, but `ln 2/3` may be ln(2/3).
        is_root = name == "sqrt" or name.startswith("root")
        is_continued = self.token in ("/", "^") and self._peek_token(1) not in FUNCTION_NAMES
        if not has_brackets and (self.token == "%" or (is_continued and not is_root)):
            raise ParseError("The argument of a function is ambiguous. Put it in brackets.")
        return _call_function(name, arguments)

    def _parse_enclosed(self, parse_rule: Callable[[], list[Entry]], closer: str) -> list[Entry]:
        self._consume_token()
        entries = self._parse_nested("brackets", parse_rule)
        if self.token != closer:
            self.raise_syntax_error(f"“{closer}”")
        self._consume_token()
        return entries


def _get_scalar(entries: list[Entry]) -> Numeral:
    if len(entries) > 1:
        raise ParseError("It does arithmetic on a list. Give each entry its own value.")
    return entries[0].numeral


def _call_function(name: str, arguments: list[Entry]) -> list[Entry]:
    return [Entry(apply_operation(name, [numeral for numeral, _ in arguments]))]


def _combine_operands(
    left: list[Entry], operation: str, right: list[Entry], is_scientific: bool = False
) -> list[Entry]:
    """A number may multiply or divide a vector. No other arithmetic on vectors is read."""
    if any(names for _, names in right) and len(right) == 1:
        raise ParseError("It does arithmetic on an equation. Give the answer alone.")
    if operation == "*" and len(right) > 1:
        left, right = right, left
    if operation not in "*/":
        _get_scalar(left)
    operand = _get_scalar(right)
    results = []
    for numeral, names in left:
        result = apply_operation(operation, (numeral, operand))
        if is_scientific and operand.value:
            scaled = numeral.scale_by_power_of_ten(compute_exponent(operand.value))
            result = scaled if scaled.value == result.value else result
        results.append(Entry(result, names))
    return results


def _is_restatement(left: list[Entry], right: list[Entry]) -> bool:
    """Whether brackets hold the same value in another notation or precision, as in `5/6 (0.83)`."""
    if len(left) != 1 or len(right) != 1:
        return False
    first, second = left[0].numeral, right[0].numeral
    notations = {(n.decimal_places is None, n.has_percent_sign) for n in (first, second)}
    if len(notations) == 2:
        return first.agrees_with(second)
    is_rounded = first.decimal_places != second.decimal_places and first.value != second.value
    return is_rounded and first.is_close_to(second)


def _merge_members(members: list[list[Entry]], is_hedged: bool) -> list[Entry]:
    """The members of an equation must agree. Each entry takes its most precise value."""
    if len(members) == 1:
        return members[0]
    if len(set(map(len, members))) > 1:
        raise ParseError("It gives two answers with different numbers of entries. Give one.")
    merged = []
    for column in zip(*members, strict=True):
        numerals = [numeral for numeral, _ in column]
        best, last = max(numerals, key=Numeral.rank_precision), numerals[-1]
        for other in numerals:
            if not (other.is_close_to(best) if is_hedged else other.agrees_with(best)):
                values = " and ".join([format_number(n.value)[:40] for n in (best, other)])
                raise ParseError(f"It gives two different values, {values}. Give one.")
        # The operands shown were rounded, and the result was computed from the unrounded ones.
        if best.has_point and best.decimal_places is None and not last.is_rounding_of(best.value):
            best = last
        best = best._replace(has_percent_sign=any(n.has_percent_sign for n in numerals))
        merged.append(Entry(best, tuple([name for entry in column for name in entry.names])))
    return merged


def _attach_labels(entries: list[Entry], labels: list[str]) -> list[Entry]:
    """A label names a number, and `(b2, b1)` names the entries of a vector."""
    for label in reversed(labels):
        if len(entries) == 1:
            entries = [Entry(entries[0].numeral, (*label.split(" and "), *entries[0].names))]
        elif label[0] in _CLOSERS and len(names := re.split("[,;]", label[1:-1])) == len(entries):
            entries = [
                Entry(numeral, (name.strip(), *other_names))
                for (numeral, other_names), name in zip(entries, names, strict=True)
            ]
    return entries
