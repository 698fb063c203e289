"""One spelling for the symbols that phones, word processors, calculators and LaTeX produce.

Patterns are strings, so `re` compiles only those that a response needs.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from srmdrill.document.prose import Text, format_plain

type RewriteRule = tuple[str, str | Callable[[re.Match[str]], str]]

MAX_NESTING_DEPTH = 30

_VARIANTS = {
    "-": "−–—‐‑‒―﹣˗➖",
    "*": "×∗✕✖",
    "·": "⋅∙•",
    "/": "÷⁄∕➗",
    "=": "≈≃≅∼~≐≡",
    ".": "٫。",
    ",": "、،‚",
    "(": "⟨〈",
    ")": "⟩〉",
    "'": "‘’′`´",
    '"': "“”„",
    "$": "€£¥₹",
    "%": "٪",
    "e": "ᴇ",
    "β": "ßϐ𝛽𝜷𝛃",
    "λ": "𝜆",
    "α": "𝛼",
    "π": "𝜋",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "⇒": "⟹∴",
    "": "\u0302\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u202a\u202c\ufe0f\ufeff\u00ad",
}
_CHARACTER_TABLE = str.maketrans(
    {chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)}
    | {variant: symbol for symbol, variants in _VARIANTS.items() for variant in variants}
)
_SCRIPT_TABLE = str.maketrans("₀₁₂₃₄₅₆₇₈₉ⱼₖₑ⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789jke0123456789-+")
_DIGRAPHS = {"=/=": "≠", "!=": "≠", "<=": "≤", ">=": "≥", "=>": "⇒", "-->": "→", "->": "→"}
_DIGRAPHS |= {"+/-": "±", "+-": "±", "...": "…"}

_COMMAND_GROUPS = {
    "cdot times ast": "*",
    "div": "/",
    "approx simeq sim": "=",
    "le leq leqslant": "≤",
    "ge geq geqslant": "≥",
    "ne neq": "≠",
    "lt": "<",
    "gt": ">",
    "pm": "±",
    "lvert rvert vert mid": "|",
    "langle": "(",
    "rangle": ")",
    "emptyset varnothing": "∅",
    "rightarrow to": "→",
    "implies therefore": "⇒",
    "ldots dots cdots": "…",
    "left right big bigl bigr bigg displaystyle hat widehat": "",
    "quad qquad": " ",
}
_COMMANDS = {name: symbol for names, symbol in _COMMAND_GROUPS.items() for name in names.split()}
_FONT_COMMANDS = "boxed|text[a-z]*|math[a-z]+|operatorname|boldsymbol|bm|(?:wide)?hat|mbox|vec"


def _rewrite_fraction(match: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/")
    return f"{match[1]} {fraction}" if match[1] else f"({fraction})"


def _rewrite_repeating_decimal(match: re.Match[str]) -> str:
    integer, fixed, period = match[1], match[2], re.sub(r"\D", "", match[3])
    return f"(({integer}{fixed}{period}-{integer}{fixed})/{'9' * len(period)}{'0' * len(fixed)})"


# NFKC on the whole text would turn 1½ into 11/2, and 0.5² into 0.52.
_UNICODE_RULES: tuple[RewriteRule, ...] = (
    (r"(?:(\d) ?)?([¼-¾⅐-⅞]|(?<![⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+/[₀-₉]+)", _rewrite_fraction),
    (r"(?<![\w)])([²³⁴-⁹])√", lambda match: f"root_{match[1].translate(_SCRIPT_TABLE)} "),
    (r"[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda match: f"^({match[0].translate(_SCRIPT_TABLE)})"),
    (r"(?<![\d)])[⁻¯](?=[\d.])", "-"),
    (r"(?<=log)[₀-₉ₑ]+", lambda match: f"_{match[0].translate(_SCRIPT_TABLE)} "),
    (r"(?<=[^\W\d₀-₉])[₀-₉ⱼₖ]+", lambda match: match[0].translate(_SCRIPT_TABLE)),
    (r"(?![0-9])\d", lambda match: str(int(match[0]))),
    (r"(?<!\d)(\d+)[.,](\d*?)((?:\d[\u0304\u0305\u0307])+)", _rewrite_repeating_decimal),
)
_LATEX_RULES: tuple[RewriteRule, ...] = (
    (r"\{,\}", ","),
    (r"\\begin\{[a-z]*matrix\}", "("),
    (r"(?:\\\\ ?)?\\end\{[a-z]*matrix\}", ")"),
    (r"\\\\|\\cr\b|&", "; "),
    (r"\\[()\[\]!]", ""),
    (r"\\[,;: ]", " "),
    (r"\\([%{}|])", r"\1"),
    (r"\{\\ldots\}", "…"),
    (r"(?<!\d)(\d+)\.(\d*)\\(?:overline|bar|dot) ?(\{\d+\}|\d)", _rewrite_repeating_decimal),
    (r"\\[dtc]?frac ?(\d|\{[^{}]*\}) ?(\d)", r"\\frac{\1}{\2}"),
    (r"\\[dtc]?frac ?(\d) ?\{", r"\\frac{\1}{"),
    (r"(?<![\d.])(\d+) ?\\[dtc]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3"),
    (r"\\sqrt ?\[(\d)\]", r"\\root_\1 "),
)
# Applied repeatedly, from the innermost braces outward.
_BRACE_RULES: tuple[RewriteRule, ...] = (
    (rf"\\(?:{_FONT_COMMANDS}) ?\{{([^{{}}]*)\}}", r"\1"),
    (r"_\{([^{}]*)\}", r"_\1 "),
    (r"(\^|\\sqrt|\\root_\d) ?\{([^{}]*)\}", r"\1(\2)"),
    (r"\{\{([^{}]*)\}\}", r"{\1}"),
    (r"\{((?>[^{}]*?(?=\\over\b)))\\over\b([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\(?:[dtcs]|nice)?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"((\1)/(\2))"),
)


def apply_rules(rules: Iterable[RewriteRule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def normalize_text(text: str) -> str:
    """Lowercase, on one line, with single spaces and one character for each symbol."""
    text = text.translate(_CHARACTER_TABLE).lower()
    # `($200)` is negative in accounting notation, so it stays unreadable.
    if ("$" in text or '"' in text) and not re.fullmatch(r" *\(\$[\d,.]+\) *", text):
        # Between digits, deleting the character would join two numbers.
        text = re.sub(r'(?<![\d$"])\\?[$"]+|\\?[$"]++(?!\d)', "", text)
    lines = [" ".join(line.split()).rstrip(",;") for line in text.splitlines()]
    text = ", ".join(filter(None, lines))
    for digraph, symbol in _DIGRAPHS.items():
        text = text.replace(digraph, symbol)
    if not text.isascii():
        text = apply_rules(_UNICODE_RULES, text)
    if "\\" in text or "^{" in text or "_{" in text or "{,}" in text:
        text = _rewrite_latex(text)
    return " ".join(text.split())


def normalize_prose(prose: Text) -> str:
    return normalize_text(format_plain(prose))


def _rewrite_latex(text: str) -> str:
    text = apply_rules(_LATEX_RULES, text)
    for _ in range(MAX_NESTING_DEPTH):
        text, previous = apply_rules(_BRACE_RULES, text), text
        if text == previous:
            break
    return re.sub(r"\\([a-z]+)", lambda match: _COMMANDS.get(match[1], f" {match[1]}"), text)
