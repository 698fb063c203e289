"""Reads printed Unicode mathematics back with SymPy, using no code from srmdrill.

Numeric members of a chain must satisfy its relations. A symbolic member must equal the numeric
ones for some of the values that the same problem prints for its symbols.
"""

import operator
import re
from collections import defaultdict
from functools import cache
from itertools import islice, product

import sympy

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
RELATIONS = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "≠": operator.ne,
}
TOKEN = re.compile(
    r"(?P<number>[0-9]+(?:\.[0-9]+)?…?)|(?P<power>[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)"
    r"|(?P<function>(?:soft|sign|max|min|ln|exp|sin|cos|Φ)(?=\())"
    r"|(?P<symbol>(?:[A-Za-z]+|(?![Σ×÷])[Α-ωÀ-ȳḀ-ỿ])[\u0300-\u036f]*(?:[₀-ₜᵢ-ᵥⱼ]+|_\w+)?)|(?P<other>\S)"
)
FUNCTIONS = {
    "soft": lambda u, t: sympy.sign(u) * sympy.Max(abs(u) - t, 0),
    "Φ": lambda z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
    "max": sympy.Max,
    "min": sympy.Min,
    "ln": sympy.log,
}
OPERATORS = {
    "−": "-",
    "×": "*",
    "·": "*",
    "^": "**",
    "⌊": "floor(",
    "⌈": "ceiling(",
    "⌋": ")",
    "⌉": ")",
}


@cache
def read_member(text):
    """The SymPy value and its truncated numbers' uncertainty, or None if it has no value."""
    if re.search(r"[Σ‖ᵀ±\[]|(?<![0-9])…", text):
        return None
    pieces, names, truncated = [], dict(FUNCTIONS), {}
    ends_operand, bar_depth, is_root = False, 0, False
    for token in TOKEN.finditer(text):
        kind, piece = token.lastgroup, token[0]
        if kind == "number":
            number = sympy.Rational(piece.rstrip("…"))
            names[piece := f"n{len(names)}"] = number
            if token[0].endswith("…"):
                truncated[piece] = sympy.Rational(1, 10 ** (len(token[0].partition(".")[2]) - 1))
        elif kind == "symbol":
            names[piece := f"s{len(names)}"] = sympy.Symbol(token[0])
        elif kind == "power":
            piece = f"**({piece.translate(SUPERSCRIPTS)})"
        elif piece == "|":
            piece = ")" if ends_operand and bar_depth else "Abs("
            bar_depth += -1 if piece == ")" else 1
        elif piece == "√":
            piece = "sqrt"
        piece = OPERATORS.get(piece, piece)
        starts_operand = piece[0].isalpha() or piece == "("
        pieces.append(
            "*" * (ends_operand and starts_operand)
            + (f"({piece})" if is_root and piece != "(" else piece)
        )
        is_root = piece == "sqrt"
        ends_operand = kind in ("number", "symbol", "power") or piece == ")"

    def evaluate(shifts):
        return sympy.parse_expr(
            "".join(pieces), names | {n: names[n] + shift for n, shift in shifts.items()}, ()
        )

    try:
        value = evaluate({})
    except SyntaxError, TypeError:
        return None
    entries = list(value) if isinstance(value, tuple) else [value]
    error = sympy.Rational(1, 1000) if "Φ" in text else 0  # The table rounds its argument.
    for name, unit in truncated.items() if not sympy.Tuple(*entries).free_symbols else ():
        shifted = evaluate({name: unit})
        pairs = zip(entries, shifted if isinstance(shifted, tuple) else [shifted], strict=True)
        error += 2 * max(abs(sympy.N(a - b)) for a, b in pairs)
    return sympy.Tuple(*entries), error * (3 if "Φ" in text else 1)


def split_chain(text):
    """Groups of members that are equal, and the inequalities between the groups."""
    pieces = re.split(r" ([=≈≠<≤>≥]) ", text)
    groups, relations = [[]], []
    if any(piece.count("(") != piece.count(")") for piece in pieces):
        # A relation inside parentheses, as in P(Y = 0), belongs to a name.
        pieces = re.split(r" ([=≈≠<≤>≥]) ", re.sub(r"\w+\([^()]*[=≠<≤>≥][^()]*\)", "[name]", text))
    for relation, member in zip(["=", *pieces[1::2]], pieces[::2], strict=True):
        if relation in RELATIONS:
            groups.append([])
            relations.append(relation)
        if read := read_member(member):
            places = min(map(len, re.findall(r"\.([0-9]{2,})", member)), default=0)
            rounding = sympy.Rational(1, 2 * 10**places) if relation == "≈" else 0
            groups[-1].append((read[0], read[1] + rounding))
    return groups, relations


def are_close(left, right, tolerance):
    if len(left) != len(right):
        return False
    differences = [a - b for a, b in zip(left, right, strict=True)]
    return all(
        d == 0 or (d.is_finite and abs(sympy.N(d, 30)) <= tolerance + 1e-20) for d in differences
    )


def list_numeric(group):
    return [member for member in group if not member[0].free_symbols]


def collect_assignments(chains):
    assignments = defaultdict(list)
    for groups, _ in chains:
        for group in groups:
            for (value, error), (names, _) in product(list_numeric(group)[:1], group):
                if len(names) == 1 and names[0].is_Symbol and len(value) > 1:
                    names = [
                        sympy.Symbol(f"{names[0]}{SUBSCRIPTS[(j + 1) % 10]}")
                        for j in range(len(value))
                    ]
                if len(names) == len(value) and all(name.is_Symbol for name in names):
                    for name, entry in zip(names, value, strict=True):
                        if (entry, error) not in assignments[name]:
                            assignments[name].append((entry, error))
    return dict(assignments)


def holds_for_some_assignment(member, expected, error, assignments):
    symbols = list(member.free_symbols)
    for choice in islice(product(*[assignments[symbol] for symbol in symbols]), 2000):
        value = member.xreplace(
            {symbol: entry for symbol, (entry, _) in zip(symbols, choice, strict=True)}
        )
        is_inexact = any(own_error for _, own_error in choice)
        if are_close(
            value, expected, error + (max(map(abs, expected)) + 1) / 100 * int(is_inexact)
        ):
            return True
    return False


def find_false_equations(texts):
    """Returns those of one problem's formulas that are false, and the number that were checked."""
    texts = list(dict.fromkeys(texts))
    chains = list(map(split_chain, texts))
    assignments, false, checked_count = collect_assignments(chains), [], 0
    for text, (groups, relations) in zip(texts, chains, strict=True):
        results = []
        values = [next(iter(list_numeric(group)), None) for group in groups]
        for group, first in zip(groups, values, strict=True):
            for member, error in group if first else ():
                if not member.free_symbols:
                    results += [are_close(member, first[0], error + first[1])] * (
                        member is not first[0]
                    )
                elif (
                    not all(entry.is_Symbol for entry in member)
                    and member.free_symbols <= assignments.keys()
                ):
                    results.append(holds_for_some_assignment(member, *first, assignments))
        for left, relation, right in zip(values, relations, values[1:], strict=False):
            if left and right:
                results.append(bool(RELATIONS[relation](left[0][0], right[0][0])))
        checked_count += bool(results)
        false += [text] * (not all(results))
    return false, checked_count
