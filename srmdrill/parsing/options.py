"""Parses the letter or the text of an option."""

import re
from collections.abc import Sequence

from srmdrill.core.part import Part
from srmdrill.core.response_types import OPTION_LETTERS
from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.document.prose import Prose
from srmdrill.numeric.scalars import parse_rational
from srmdrill.parsing.clauses import parse_with_remarks
from srmdrill.parsing.names import list_part_words
from srmdrill.parsing.normalization import normalize_prose
from srmdrill.parsing.predicates import strip_prompt_predicate
from srmdrill.parsing.result import ParseError, mark_excerpt

_PREFIX = r"^(?:(?:the |my )?(?:final )?(?:answer|ans|choice|option)\b(?: is| ?[:=])? ?)+"
_LETTER = r"[(\[]?([a-z])(?:[)\]]\.?|[.:,;](?= |$)| [-=](?= )|(?= )|$) ?(.*)"


def parse_option(text: str, part: Part, options: Sequence[Prose]) -> int:
    letters = OPTION_LETTERS[: len(options)].lower()
    if len(letter := text.strip("().")) == 1 and letter in letters:
        return letters.index(letter)
    texts = [normalize_prose(option).rstrip(".") for option in options]
    # The text of an option may have words that would start a remark.
    try:
        return _parse_clause(text, part, texts)
    except ParseError:
        text = re.sub(r"^([(\[]?[a-e][)\]]?)(?:[,;:.]| -) (?=[a-z']{2,} )", r"\1 since ", text)
        return parse_with_remarks(
            text,
            part,
            lambda clause: _parse_clause(clause, part, texts),
            lambda index: _build_mention(letters, index),
        )


def _build_mention(letters: str, index: int) -> str:
    """Matches another option's letter, but not the article "a"."""
    return rf"(?<![\w'])(?!a [a-z]{{3}})(?!{letters[index]})[{letters}](?![\w'])"


def _parse_clause(clause: str, part: Part, texts: list[str]) -> int:
    letters = OPTION_LETTERS[: len(texts)].lower()
    clause = clause.strip(" *'").rstrip(".!")
    if len(clause) > 1 or clause not in letters:
        matches = [index for index, text in enumerate(texts) if _is_same_text(clause, text)]
        if len(matches) == 1:
            return matches[0]
    bare = re.sub(_PREFIX, "", clause.removeprefix(f"{part.name}: "))
    if re.fullmatch(r"(?:[a-z]{3,} )?\(?[a-e]\)?", subject := strip_prompt_predicate(bare, part)):
        bare = subject
    # The noun of the question, as in "fit B", unless the options themselves use letters so.
    match = re.fullmatch(r"([a-z]{3,}) (\(?[a-e]\)?)", bare)
    if match and match[1] not in ("not", "but"):
        is_noun = {match[1], f"{match[1]}s"} & set(list_part_words(part))
        if is_noun and not any(re.search(rf"\b{match[1]} [a-e]\b", text) for text in texts):
            bare = match[2]
    if (match := re.fullmatch(_LETTER, bare)) and match[1] in letters:
        index, rest = letters.index(match[1]), match[2]
        if not rest or _is_confirmation(rest, texts[index]):
            return index
        if re.fullmatch(r"(?:and |[&+/] ?)?\(?[a-e]\b\)?(?:[,;/& ].*)?", rest) and len(rest) < 20:
            raise ParseError("It gives more than one letter. Give one.")
        raise ParseError(
            f"{mark_excerpt(rest)} is not the text of option {match[1].upper()}. "
            "Give the letter alone."
        )
    raise ParseError(
        f"Expected one letter from A to {letters[-1].upper()} but found {mark_excerpt(clause)}."
    )


def _is_same_text(typed: str, text: str) -> bool:
    if (number := parse_rational(typed)) is not None:
        return number == parse_rational(text)
    return typed.replace(", ", ",") == text.replace(", ", ",")


def _is_confirmation(typed: str, text: str) -> bool:
    """Whether the text after a letter is that option's, or its number rounded."""
    if _is_same_text(typed, text) or _is_same_text(typed, f"({text})"):
        return True
    number, expected = parse_rational(typed.strip("()")), parse_rational(text)
    return number is not None and expected is not None and THREE_DIGITS.accepts(number, expected)
