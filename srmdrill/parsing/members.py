"""Parses a set of labels, an order of them, or one label."""

import re
from contextlib import suppress
from functools import partial

from srmdrill.core.part import Part
from srmdrill.core.response_types import LabelAliases
from srmdrill.document.prose import format_series
from srmdrill.numeric.scalars import parse_rational
from srmdrill.parsing.clauses import (
    build_remark_error,
    is_neutral_remark,
    parse_with_remarks,
    split_trailing_remark,
    validate_label,
)
from srmdrill.parsing.lexicon import Lexicon, build_lexicon
from srmdrill.parsing.names import list_part_words
from srmdrill.parsing.normalization import normalize_prose
from srmdrill.parsing.number_words import NUMBER_WORD, ORDINAL, ORDINALS, rewrite_number_words
from srmdrill.parsing.predicates import strip_prompt_predicate
from srmdrill.parsing.result import ParseError, mark_excerpt

LIST_SEPARATORS = frozenset([*",;.&#(){}[]'", "and"])

_EMPTY_SET = r"none|neither|nil|nothing|no|empty(?: set)?|the empty set|[∅ø]|[({\[] ?[)}\]]"
_COUNTS = ("one", "two", "three", "four", "five", "six")
_ASCENDING = r"\b(?:smallest|lowest|least)\b[^.]*\b(?:to|first)\b|\b(?:increasing|ascending) order"
_OPPOSITE_HEADING = r"\b(?:no|none|neither|worst|worse|wrong)\b"
_POSITION = rf"({ORDINAL}|last(?:ly)?)"
_POSITION_PREFIX = (
    rf"(?:{_POSITION}(?: ?[:=]| is\b| )|(leaf |step |position )?(\d{{1,3}}) ?[:=]) ?(.+)"
)
_POSITION_SUFFIX = rf"(.+?) (?:(?:enters|comes|is) )?{_POSITION}"


def strip_heading(clause: str, part: Part) -> str:
    """Removes a heading in the part's own words, such as "zeros:" or "the order is"."""
    clause = re.sub(r"\bc(?=\()", "", clause.strip(" *").rstrip(".!"))
    if not (match := re.fullmatch(r"([a-z_ ]+?)(?: ?[:=]| is\b| are\b) ?(.+)", clause)):
        return clause
    known = {"the", "my", "final", "answer", "ans", "set", "order", "cluster", "assignment"}
    known |= {word.removesuffix("s") for word in list_part_words(part) if len(word) > 2} - {"not"}
    words = {word.removesuffix("s") for word in re.split("[ _]", match[1])}
    return match[2] if words <= known | {"an", "of", "entry"} else clause


def parse_index_set(text: str, part: Part, labels: tuple[str, ...], noun: str) -> frozenset[int]:
    lexicon = build_lexicon(labels)
    if (indices := lexicon.find_listed_indices(text)) or text == "none":
        return frozenset(indices)
    return parse_with_remarks(
        lexicon.mask_phrases(text).replace(" as well as ", " and "),
        part,
        lambda clause: _parse_set_clause(clause, part, lexicon, noun),
        lexicon.build_mention,
        lambda other, value: other <= value and bool(other) == bool(value),
    )


def _parse_set_clause(clause: str, part: Part, lexicon: Lexicon, noun: str) -> frozenset[int]:
    clause = _strip_predicate(strip_prompt_predicate(clause.strip(" *").rstrip(".!"), part), part)
    if noun and lexicon.is_numbered:
        # Except for a lag, `k` is a count of predictors or neighbors, not an index.
        clause = re.sub(rf"\b[ij{'hk' * (noun == 'lag')}] ?= ?(?=\d)", "", clause)
    with suppress(ParseError):
        # "Income is significant" has the form of a heading, so members are tried first.
        return _parse_set_members(clause, part, lexicon, noun)
    return _parse_set_members(strip_heading(clause, part), part, lexicon, noun)


def _strip_predicate(clause: str, part: Part) -> str:
    """Removes what the part's name asserts of each member: "are true", "fails" or "= 0"."""
    stem = re.sub(r"(?<=...)(?:ing|ed|s)$", "", part.name.lower())
    predicate = re.sub(r"\\?[-_]", "[- ]?", re.escape(stem)) + "(?:s|ing|ed|ures?)?"
    if stem == "true":
        predicate += "|correct"
    if stem == "zero":
        zero = r"(?:=|\bis|\bare) ?(?:0(?:\.0+)?|zero)(?= ?(?:$|,(?!\d)|[;&)}]|and\b|only\b))"
        clause = re.sub(rf"=(?= ?[^\W\d][^,;]{{0,60}}{zero})", ",", clause)
        clause = re.sub(rf"(?<=.){zero}", "", clause)
    return re.sub(
        rf"(?<=\S) (?:(?:is|are) )?(?:{predicate})(?=$|[,;]| and | only)", "", clause
    ).strip()


def _parse_set_members(clause: str, part: Part, lexicon: Lexicon, noun: str) -> frozenset[int]:
    size = len(lexicon.labels)
    everything = frozenset(range(size))
    if (index := lexicon.find_index(clause)) is not None:
        return frozenset({index})
    count = f"(?: (?:{size}|{'|'.join(_COUNTS[size - 1 : size]) or size}))?"
    nouns = (
        rf"(?: of)?(?: the)?{count}(?: (?:them|these|above|{re.escape(noun or 'statement')}s?))?"
    )
    if re.fullmatch(rf"0|(?:{_EMPTY_SET}){nouns}|there are (?:no|none)|none of the \w+s", clause):
        return frozenset()
    if re.fullmatch(rf"(?:all{'|both' * (size == 2)}){nouns}", clause):
        return everything
    flags = re.split(r"[ ,;]+", clause.strip("()[]"))
    is_flag_list = len(flags) == size and set(flags) <= {"t", "f", "true", "false"}
    if is_flag_list and all(lexicon.find_index(flag) is None for flag in flags):
        return frozenset(index for index, flag in enumerate(flags) if flag[0] == "t")
    if re.match(r"none\b(?! of )", clause):
        raise ParseError("It has other text after “none”. Give “none” alone, or the members.")
    expected = f"any of {', '.join(lexicon.labels)}, or “none”"
    is_negated = bool(negation := re.match("none of |neither ", clause))
    members = clause[negation.end() :].replace(" nor ", ", ") if negation else clause
    members = re.sub(r"^(?:only|just|both|all of) | (?:only|alone)$", "", members)
    indices = lexicon.parse_indices(members, part, LIST_SEPARATORS | {"+"}, expected, noun)
    if len(indices) == 1 and re.match(rf"(?:the )?{NUMBER_WORD}\b", members):
        raise ParseError(f"{mark_excerpt(members)} may be a count. Give each member in digits.")
    if len(set(indices)) < len(indices):
        raise ParseError("It gives a member twice. Give each once.")
    if is_negated and len(indices) < size:
        raise ParseError("It says which members are excluded. Give those that are included.")
    return frozenset(() if is_negated else indices)


def parse_order(text: str, part: Part, labels: tuple[str, ...]) -> tuple[int, ...]:
    lexicon = build_lexicon(labels)
    if len(listed := lexicon.find_listed_indices(text)) == len(labels):
        return tuple(listed)
    expected = f"each of {format_series(labels)} once, in order"

    def parse_clause(clause: str) -> tuple[int, ...]:
        clause = re.sub(r",? respectively$", "", strip_heading(clause, part))
        clause = _sort_by_position(clause, lexicon)
        if re.fullmatch(rf"[^\W_]{{{len(labels)}}}", clause) and max(map(len, labels)) == 1:
            clause = " ".join(clause)
        separators = LIST_SEPARATORS | {"-", "then", "before", "finally"}
        if "<" in clause or ">" in clause:
            # The other sign would state the reverse of the order in which the labels are written.
            separators |= {"<" if re.search(_ASCENDING, normalize_prose(part.prompt)) else ">"}
        indices = lexicon.parse_indices(clause, part, separators, expected)
        if sorted(indices) != list(range(len(labels))):
            raise ParseError(f"Expected {expected}, but found a label missing or repeated.")
        return tuple(indices)

    text = re.sub(r"[→⇒]|\bfollowed by\b", ",", lexicon.mask_phrases(text))
    return parse_with_remarks(text, part, parse_clause, lambda _: lexicon.build_mention())


def _sort_by_position(clause: str, lexicon: Lexicon) -> str:
    """Rewrites items that state a position, such as "1st: x2" or "3 last", as a plain list."""
    items = [item.strip() for item in re.split(r"[,;]|\b(?:and|then|finally)\b", clause)]
    pairs = [_split_position(item, lexicon) for item in items if item]
    if all(position is None for position, _ in pairs):
        return clause
    members = {
        index if position is None else position: member
        for index, (position, member) in enumerate(pairs)
    }
    if len(members) < len(pairs) or sorted(members) != list(range(len(lexicon.labels))):
        raise ParseError("A position is missing or repeated. Give the labels alone, in order.")
    return ", ".join([members[index] for index in sorted(members)])


def _split_position(item: str, lexicon: Lexicon) -> tuple[int | None, str]:
    """The index that `item` states for its member, if it states one, and that member."""
    if match := re.fullmatch(_POSITION_PREFIX, item):
        # With numbered labels, `1: 3` may give the third position to label 1.
        if match[3] and not match[2] and lexicon.is_numbered:
            return None, item
        position, member = match[1] or match[3], match[4]
    elif match := re.fullmatch(_POSITION_SUFFIX, item):
        member, position = match.groups()
    else:
        return None, item
    # In "the second predictor" the ordinal is the member.
    tokens = re.findall(
        r"\w+|\S", rewrite_number_words(re.sub(rf"\b{ORDINAL}\b|^one$", "", member))
    )
    if all(lexicon.find_index(token) is None for token in tokens):
        return None, item
    if position.startswith("last"):
        return len(lexicon.labels) - 1, member
    number = ORDINALS.index(position) + 1 if position.isalpha() else int(position.rstrip("stndrh"))
    return number - 1, member


def parse_label(text: str, part: Part, labels: tuple[str, ...], aliases: LabelAliases) -> int:
    lexicon = build_lexicon(labels, accepts_positions=False, aliases=aliases)
    text = lexicon.mask_phrases(text)
    if (index := lexicon.find_index(text)) is not None:
        return index
    parse_clause = partial(_parse_label_clause, part=part, lexicon=lexicon)
    try:
        return parse_with_remarks(text, part, parse_clause, lambda i: lexicon.build_mention([i]))
    except ParseError:
        if match := re.fullmatch(r"(.+?),? (?:and )?not (.+)", text):
            with suppress(ParseError):
                if (index := parse_clause(match[1])) != parse_clause(match[2]):
                    return index
        if not (pieces := split_trailing_remark(text)):
            raise
    lead, remark = pieces
    index = parse_clause(lead)
    # A leading "a" is an article, not a label.
    if not is_neutral_remark(remark) or lexicon.has_label_word(remark.removeprefix("a "), index):
        raise build_remark_error(remark)
    return index


def _parse_label_clause(clause: str, part: Part, lexicon: Lexicon) -> int:
    clause = strip_prompt_predicate(clause.strip(" *").rstrip(".!"), part)
    heading = re.fullmatch(r"([^\d=:]+?)(?: ?[:=]| is\b| are\b) ?(.+)", clause)
    if heading and not re.search(rf"{lexicon.build_mention()}|{_OPPOSITE_HEADING}", heading[1]):
        validate_label(heading[1])
        clause = heading[2]
    numbers = list(map(parse_rational, lexicon.labels))
    if (number := parse_rational(clause)) is not None and number in numbers:
        return numbers.index(number)
    expected = format_series(lexicon.labels, "or")
    indices = lexicon.parse_indices(clause, part, [*"()[]'#"], expected)
    if len(indices) > 1:
        raise ParseError(f"Expected {expected} but found more than one.")
    return indices[0]
