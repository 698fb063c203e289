"""The three output syntaxes: Unicode text, LaTeX and Typst."""

import unicodedata
from collections.abc import Sequence

from srmdrill.expression.nodes import Node
from srmdrill.expression.printer import ATOM, POWER, PRODUCT, QUOTIENT, Printer
from srmdrill.expression.symbols import GREEK_LETTERS, SymbolName

_SUBSCRIPTS = dict(
    zip("0123456789+-,aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_SUPERSCRIPTS = dict(zip("0123456789−T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ", strict=True))
_COMBINING_ACCENTS = {"": "", "hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
_TRANSPOSE = "T"


def _join_subscripts(subscripts: Sequence[str]) -> str:
    return ("" if all(len(subscript) == 1 for subscript in subscripts) else ",").join(subscripts)


class TextPrinter(Printer):
    tokens = frozendict(
        {"+": "+", "-": "−", "times": " × ", "dot": "·", "juxtaposition": "", "pm": "±"}
        | {"=": "=", "~=": "≈", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
        | {"ellipsis": "…"}
    )
    functions = frozendict(abs="|{}|", norm="‖{}‖", norm1="‖{}‖₁", floor="⌊{}⌋", ceil="⌈{}⌉")

    def format_numeral(self, text: str) -> str:
        return text.replace("-", "−")

    def format_symbol(self, name: SymbolName) -> str:
        base = GREEK_LETTERS.get(name.base, name.base) + _COMBINING_ACCENTS[name.accent]
        subscript = _join_subscripts([GREEK_LETTERS.get(s, s) for s in name.subscripts])
        return unicodedata.normalize("NFC", base) + self._format_subscript(subscript)

    def _format_subscript(self, text: str) -> str:
        if _SUBSCRIPTS.keys() >= set(text):
            return "".join([_SUBSCRIPTS[character] for character in text])
        return f"_{text}" if text.isalnum() else f"_({self.format_numeral(text)})"

    def format_call(self, function: str, arguments: Sequence[Node]) -> str:
        if function == "sqrt":
            return f"√{self.format_node(arguments[0], ATOM, False)}"
        return super().format_call(function, arguments)

    def format_fraction(
        self, numerator: Node, denominator: Node, is_leading: bool
    ) -> tuple[str, int]:
        top = self.format_node(numerator, PRODUCT, is_leading)
        return f"{top}/{self.format_node(denominator, POWER, False)}", QUOTIENT

    def format_exponent(self, text: str, is_symbol: bool) -> str:
        if _SUPERSCRIPTS.keys() >= set(text):
            return "".join([_SUPERSCRIPTS[character] for character in text])
        is_plain = text.isalnum() if is_symbol else text.replace(".", "").isdecimal()
        return f"^{text}" if is_plain else f"^({text})"

    def format_summation(self, limits: str) -> str:
        return f"Σ{self._format_subscript(limits)} " if limits else "Σ"

    def format_grid(self, rows: Sequence[Sequence[str]]) -> str:
        return f"[{'; '.join([', '.join(row) for row in rows])}]"


class LatexPrinter(Printer):
    r"""LaTeX that a Markdown parser leaves unchanged.

    It has no `|` or `*`, no backslash before punctuation, and a letter or digit before every
    `_`, so no underscore can open emphasis: hence `\hat\beta_1`. A matrix is the exception, and
    needs a display block.
    """

    tokens = frozendict(
        {"+": "+", "-": "-", "times": r" \times ", "dot": r" \cdot ", "juxtaposition": " "}
        | {"=": "=", "~=": r"\approx", "!=": r"\ne ", "<": "<", "<=": r"\le", ">": ">"}
        | {">=": r"\ge", "pm": r"\pm", "ellipsis": r"\ldots"}
    )
    functions = frozendict(
        abs=r"\lvert {}\rvert",
        norm=r"\lVert {}\rVert",
        norm1=r"\lVert {}\rVert_1",
        floor=r"\lfloor {}\rfloor",
        ceil=r"\lceil {}\rceil",
        sqrt=r"\sqrt{{{}}}",
    )

    def format_numeral(self, text: str) -> str:
        return text.replace("…", r"{\ldots}")

    def format_parentheses(self, text: str) -> str:
        return rf"\left({text}\right)" if r"\frac" in text else f"({text})"

    def _format_word(self, word: str) -> str:
        if word in GREEK_LETTERS:
            return r"\varepsilon" if word == "epsilon" else f"\\{word}"
        return rf"\mathrm{{{word}}}" if len(word) > 2 and word.isalpha() else word

    def format_symbol(self, name: SymbolName) -> str:
        subscript = _join_subscripts([self._format_word(text) for text in name.subscripts])
        subscript = subscript and (f"_{subscript}" if len(subscript) == 1 else f"_{{{subscript}}}")
        if name.is_word:
            word = rf"\mathrm{{{name.base}{subscript}}}"
            return (
                rf"\{'overline' if name.accent == 'bar' else f'wide{name.accent}'}{{{word}}}"
                if name.accent
                else word
            )
        return (
            (f"\\{name.accent} " if name.accent else "") + self._format_word(name.base) + subscript
        )

    def format_fraction(
        self, numerator: Node, denominator: Node, is_leading: bool
    ) -> tuple[str, int]:
        return (
            rf"\frac{{{self.format_node(numerator)}}}{{{self.format_node(denominator)}}}",
            PRODUCT,
        )

    def format_exponent(self, text: str, is_symbol: bool) -> str:
        return r"^\top" if text == _TRANSPOSE else f"^{{{text}}}"

    def format_summation(self, limits: str) -> str:
        return rf"\sum_{{{limits}}} " if limits else r"\sum "

    def format_grid(self, rows: Sequence[Sequence[str]]) -> str:
        body = " \\\\\n".join([" & ".join(row) for row in rows])
        return f"\\begin{{bmatrix}}\n{body}\n\\end{{bmatrix}}"


class TypstPrinter(Printer):
    tokens = frozendict(
        {"+": "+", "-": "-", "times": " times ", "dot": " dot ", "juxtaposition": " "}
        | {"=": "=", "~=": "approx", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
        | {"pm": "plus.minus", "ellipsis": "dots.h"}
    )
    functions = frozendict(
        {name: f"{name}({{}})" for name in ("abs", "norm", "floor", "ceil", "sqrt")},
        norm1="norm({})_1",
    )

    def format_numeral(self, text: str) -> str:
        return text.replace("/", r"\/")

    def format_parentheses(self, text: str) -> str:
        # Without the space, Typst parses `beta(…)` as a function call.
        return f" ({text})"

    def _format_word(self, word: str) -> str:
        if word in GREEK_LETTERS or word.isdigit():
            return word
        return f'"{word}"' if len(word) > 2 and word.isalpha() else " ".join(word)

    def format_symbol(self, name: SymbolName) -> str:
        base = f'op("{name.base}")' if name.is_word else name.base
        if name.accent:
            base = f"{'macron' if name.accent == 'bar' else name.accent}({base})"
        separator = " " if all(len(text) == 1 for text in name.subscripts) else ", "
        subscript = separator.join(map(self._format_word, name.subscripts))
        return f"{base}_({subscript})" if subscript else base

    def format_fraction(
        self, numerator: Node, denominator: Node, is_leading: bool
    ) -> tuple[str, int]:
        return f"frac({self.format_node(numerator)}, {self.format_node(denominator)})", PRODUCT

    def format_exponent(self, text: str, is_symbol: bool) -> str:
        return "^top" if text == _TRANSPOSE else f"^({text})"

    def format_summation(self, limits: str) -> str:
        return f"sum_({limits}) " if limits else "sum "

    def format_grid(self, rows: Sequence[Sequence[str]]) -> str:
        return f"mat({'; '.join([', '.join(row) for row in rows])})"


format_text = TextPrinter().format_node
format_latex = LatexPrinter().format_node
format_typst = TypstPrinter().format_node
