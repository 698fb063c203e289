"""The naming convention that gives an identifier its notation."""

from typing import NamedTuple

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi chi psi "
    "omega Delta Lambda Sigma Phi"
)
GREEK_LETTERS = dict(zip(_GREEK_NAMES.split(), "αβγδεηθκλμνπρστφχψωΔΛΣΦ", strict=True))
_ACCENTS = ("hat", "bar", "tilde")
# `pi` is left free for a probability.
_ALIASES = {"PI": "pi"}


class SymbolName(NamedTuple):
    base: str
    accent: str
    subscripts: tuple[str, ...]

    @property
    def is_word(self) -> bool:
        """A word, such as RSS, is set upright and is never multiplied by juxtaposition."""
        return len(self.base) > 1 and self.base not in GREEK_LETTERS


def split_symbol_name(name: str) -> SymbolName:
    """`beta_hat_0` has the base `beta`, the accent `hat` and the subscript `0`."""
    base, *pieces = _ALIASES.get(name, name).split("_")
    accent = pieces.pop(0) if pieces and pieces[0] in _ACCENTS else ""
    return SymbolName(base, accent, tuple(pieces))
