"""Recognizes the labels of a set, an order, a partition or a label response in typed text."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from srmdrill.core.part import Part
from srmdrill.core.response_types import LabelAliases, list_number_labels
from srmdrill.expression.symbols import GREEK_LETTERS
from srmdrill.parsing.names import canonicalize_name, list_part_words, split_index
from srmdrill.parsing.normalization import normalize_text
from srmdrill.parsing.number_words import NUMBER_WORDS, ORDINAL, ORDINALS, rewrite_number_words
from srmdrill.parsing.result import ParseError, mark_excerpt

_ROMAN_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
# Words that can precede any member.
_NOUNS = frozenset(
    {"the", "coefficient", "predictor", "variable", "statement", "observation", "obs", "point"}
    | {"model", "class", "number", "item", "hat", *GREEK_LETTERS}
)
# Words that can precede a member if the part's name, label or prompt has them.
_PART_NOUNS = frozenset(
    {"leaf", "node", "split", "subtree", "tree", "cluster", "centroid", "component", "curve"}
    | {"line", "plot", "panel", "fold", "category", "case", "step", "lag", "method", "candidate"}
)
_NEGATIONS = frozenset({"no", "not", "non", "nor", "or", "but", "except", "less", "unless"})
# A label that is not one word is replaced by a private-use character, which no response has.
_FIRST_PLACEHOLDER = 0xF0000
_TOKEN = r"\d+(?:\.\d+)+|\w+|\S"


class Lexicon:
    def __init__(
        self, labels: tuple[str, ...], accepts_positions: bool, label_aliases: LabelAliases
    ) -> None:
        """With `accepts_positions`, labels that have no numbers may be given by position."""
        self.labels = labels
        self._names = names = [normalize_text(label) for label in labels]
        phrases = {name: names.index(name) for name in names if not re.fullmatch(r"\w*", name)}
        for label, alias_texts in label_aliases.items():
            phrases |= dict.fromkeys(map(normalize_text, alias_texts), labels.index(label))
        self._phrases = sorted(phrases.items(), key=lambda item: len(item[0]), reverse=True)
        subscripts = [split_index(canonicalize_name(name))[1] for name in names]
        self.is_numbered = all(subscripts) and not any("." in name for name in names)
        aliases = [*enumerate(subscripts)] if self.is_numbered else []
        positions = list_number_labels(len(labels))
        is_roman = tuple(names) == _ROMAN_NUMERALS[: len(names)]
        if (
            tuple(subscripts) == positions
            or is_roman
            or (accepts_positions and not any(subscripts))
        ):
            aliases += [*enumerate(positions), *enumerate(ORDINALS[: len(labels)])]
        if labels == positions:
            aliases += enumerate(_ROMAN_NUMERALS[: min(len(labels), 4)])
        aliases += self._list_abbreviations()
        self._indices = _index_unique(aliases)
        self._indices |= _index_unique(enumerate(map(canonicalize_name, names)))
        self._indices |= _index_unique(enumerate(names))
        self._indices |= {chr(_FIRST_PLACEHOLDER + index): index for index in range(len(names))}
        self._indices.pop("", None)
        self._label_words = {word for name in names for word in name.split()}

    def _list_abbreviations(self) -> Iterable[tuple[int, str]]:
        """Such as "B" for "model B", "ridge" for "ridge regression", and "y" for "yes"."""
        word_lists = [name.removeprefix("the ").split() for name in self._names]
        counts = Counter(word for words in word_lists for word in set(words))
        for index, words in enumerate(word_lists):
            distinctive = [word for word in words if counts[word] < len(word_lists)]
            if len(distinctive) == 1 and counts[distinctive[0]] == 1:
                yield index, distinctive[0]
            if words and counts[words[0]] == 1 and len(words[0]) > 4:
                yield index, words[0]
            if words in (["yes"], ["no"]):
                yield index, words[0][0]

    def mask_phrases(self, text: str) -> str:
        """Keeps the words and punctuation inside a label from being read as syntax."""
        for phrase, index in self._phrases:
            placeholder = chr(_FIRST_PLACEHOLDER + index)
            pattern = re.escape(phrase).replace(r"\-", "[- ]?" if phrase[0].isalpha() else "-")
            text = re.sub(rf"(?<![\w.]){pattern}(?!\w|\.\d)", placeholder, text)
        return text

    def find_index(self, token: str) -> int | None:
        if (index := self._indices.get(token)) is not None or not re.fullmatch(r"\w+", token):
            return index
        canonical = canonicalize_name(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", token))
        stem, subscript = split_index(canonical)
        is_symbol = (len(stem) <= 2 and stem not in _NEGATIONS) or stem in _NOUNS
        if self.is_numbered and subscript and is_symbol:
            return self._indices.get(canonical, self._indices.get(subscript))
        return self._indices.get(canonical)

    def find_listed_indices(self, text: str) -> list[int]:
        """The fast path: distinct labels between commas. Empty for any other text."""
        items = text.replace(", ", ",").split(",")
        indices = [self._indices[item] for item in items if item in self._indices]
        return indices if len(set(indices)) == len(items) else []

    def build_mention(self, excluded: Iterable[int] = ()) -> str:
        """A pattern for the labels whose indices are not in `excluded`."""
        indices = set(range(len(self.labels))).difference(excluded)
        names = [re.escape(self.mask_phrases(self._names[index])) for index in sorted(indices)]
        names += [chr(_FIRST_PLACEHOLDER + index) for index in sorted(indices)]
        # Without a noun before it, a number word is more often a count or a pronoun.
        words = [word for word, number in NUMBER_WORDS.items() if str(number) in names]
        names += [f"(?:{'|'.join(sorted(_NOUNS - {'the'}))}) (?:{'|'.join(words)})"] * bool(words)
        return rf"(?<![\w.])(?!a [a-z]{{3}})(?:{'|'.join(names)})(?!\w|\.\d)" if names else ""

    def has_label_word(self, text: str, excluded_index: int) -> bool:
        """Whether `text` has a label, or a word of one, other than that at `excluded_index`."""
        word_sets = [set(re.findall(r"\w+", name)) for name in self._names]
        words = set[str]().union(*word_sets) - word_sets[excluded_index]
        return any(
            token in words or self.find_index(token) not in (None, excluded_index)
            for token in re.findall(_TOKEN, text)
        )

    def parse_indices(
        self, text: str, part: Part, separators: Iterable[str], expected: str, noun: str = ""
    ) -> list[int]:
        """Every token of `text` must be a member, a noun or one of `separators`."""
        ignored = {*separators, *noun.lower().split()}
        indices = []
        if self.is_numbered:
            # In "the first one", "one" is a pronoun.
            text = rewrite_number_words(re.sub(rf"\b({ORDINAL}|the) one\b", r"\1", text))
        tokens = re.findall(_TOKEN, re.sub(r"(?<=[^\W\d])\[(\d+)\]", r"\1", text))
        for position, token in enumerate(tokens):
            if (index := self.find_index(token)) is not None:
                indices.append(index)
            elif token not in ignored and token.removesuffix("s") not in ignored:
                is_prefix = self.is_numbered and "".join(tokens[position + 1 :][:1]).isdigit()
                if not self._is_noun(token, part, is_prefix):
                    raise ParseError(f"Expected {expected}, but found {mark_excerpt(token)}.")
        if not indices:
            raise ParseError(f"Expected {expected}.")
        return indices

    def _is_noun(self, token: str, part: Part, is_prefix: bool) -> bool:
        if not token.isalpha() or token in _NEGATIONS:
            return False
        singular = token.removesuffix("s")
        if token in _NOUNS or singular in _NOUNS or (is_prefix and len(token) == 1):
            return True
        if all(token in name.split() for name in self._names):
            return True
        # The noun of the question: "Which tree …?" or "Order the trees …".
        words = list_part_words(part)
        nouns = {b for a, b in pairwise(words) if a == "which"} | _PART_NOUNS.intersection(words)
        nouns |= {word for word in words if word.endswith("s") and len(word) > 4}
        return token not in self._label_words and not nouns.isdisjoint((token, f"{singular}s"))


def _index_unique(pairs: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Omits a name that several indices have."""
    unique_pairs = set(pairs)
    counts = Counter(name for _, name in unique_pairs)
    return {name: index for index, name in unique_pairs if counts[name] == 1}


@lru_cache(maxsize=256)
def build_lexicon(
    labels: tuple[str, ...], accepts_positions: bool = True, aliases: LabelAliases = frozendict()
) -> Lexicon:
    return Lexicon(labels, accepts_positions, aliases)
