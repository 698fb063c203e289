"""Rewrites the words and notations around numbers into the grammar of `arithmetic`."""

import re

from srmdrill.core.part import Part
from srmdrill.parsing.names import list_part_words
from srmdrill.parsing.normalization import RewriteRule, apply_rules, normalize_prose
from srmdrill.parsing.number_words import rewrite_number_words
from srmdrill.parsing.result import ParseError, mark_excerpt

_MONTH = (
    "(?:jan(?:uary?)?|f[eé][bv](?:ruary?)?|m[aä]r(?:ch|z)?|apr(?:il)?|ma[iy]|jun[ei]?|jul[iy]?"
    "|aug(?:ust)?|sept?(?:ember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?|ene|dic|févr)"
)
_DAY = "(?:[0-2]?[0-9]|3[01])"
_DATE = (
    rf"(?:{_DAY}([-/.]){_DAY}\1(?:19|20)?[0-9]{{2}}|(?:19|20)[0-9]{{2}}([-/.]){_DAY}\2{_DAY}"
    rf"|{_DAY}\.?[-/ ]?{_MONTH}\.?(?:[-/ ][0-9]+)?|{_MONTH}\.?[-/ ][0-9]+(?:,? [0-9]+)?)"
    r"(?:[ t][0-9]+:[0-9:]+(?: [ap]m)?)?"
)
_APPROXIMATELY = r"(?:about|approx(?:imately)?|roughly|around)\b\.?"
_PRECISION = (
    r"(?:rounded )?(?:to )?(?:\d|two|three|four) ?"
    r"(?:d\.? ?p|s\.? ?f|decimals?(?: places)?|places|sig(?:nificant|\.)? (?:fig(?:ure)?|digit)s?)"
)
# These remove text that would be taken for a reason or a comparison.
_WRAPPER_RULES: tuple[RewriteRule, ...] = (
    (r"^(\*\*|')(.*)\1$", r"\2"),
    (r"^'|^\[1\] |^from ", ""),
    (r"^<(.*)>$", r"(\1)"),
    (r"(?<=\w) <- ", " = "),
    (r"\b(?:np\.|sp\.)?(?:array|matrix|float64)\(|^c\(|(?<=[=,] )c\(", "("),
    (rf",? ?(?:\(|(?<= ))(?:{_PRECISION}|rounded|approx(?:imately)?)\b\.?\)?(?=$|[,;])", ""),
    (r"(?<=[\d)]) ?(?:\(per ?cent\)|per ?cent\b|pct\b)", "%"),
    (r"\bdivided by\b", "/"),
    (r"\bmultiplied by\b", "*"),
    (r"\b((?:at|for|when|with) \w+) ?= ?(-?[\d.]+)(?= is |:)", r"\1(\2)"),
)
_WORD_RULES: tuple[RewriteRule, ...] = (
    (r"\b(?:the|respectively|exactly|dollars?|usd)\b", ""),
    (r"(?<=[)\]])(?:\^\(? ?(?:t|top|prime)\b\)?|ᵀ|')(?=$|[,;.])", ""),
    (r"\b(?:fraction|rational)\( ?(-?\d+), ?(\d+) ?\)", r"(\1/\2)"),
    (r"\b(?:np|math)\.log(?=\()|(?<![a-z])log_?e(?![a-z])", "ln"),
    (r"\b(?:np|math)\.", ""),
    (r"(?<![a-z])log(10|2)(?= ?\(| \d)", r"log_\1"),
    (r"\bs\((?=[-\d./ ]+[,;])", "soft("),
    (r"\bsgn\b", "sign"),
    (r"\bcbrt\b|\bcube root(?: of)?\b", "root_3 "),
    (r"\b(?:square )?root(?: of)?\b", "sqrt"),
    (r"\b(zero|one)s\b", r"\1"),
    (r".+", lambda match: rewrite_number_words(match[0])),
    (r"(?<=\d) per ?cent\b", "%"),
    (r"(?<=[\d)]) squared\b", "^2"),
    (r"(?<=[\d)])(?<!\b0)x(?=[\d.(])|(?<=[\d)]) x (?=[-\d.(√])|\btimes\b", "*"),
    (r"\b(?:plus or minus|plus/minus)\b", "±"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\bplus\b", "+"),
    (r"(?<=[\d)]) over\b", "/"),
    (r"(?<=\d) ?ee? ?(?=[-+]?\d++(?! ?[=:]))", "e"),
    (rf"\b(?:is|are|equals?(?: to)?)\b|(?:, )?\bi\.e\b\.?|(?<=\bit)'s|\b{_APPROXIMATELY}", "="),
)
_SYMBOL_RULES: tuple[RewriteRule, ...] = (
    (r"(?<=\d)…(?![\d.])", ""),
    (r"\*\*", "^"),
    (r"\(-\)", "-"),
    (r"(?<![\d.,])0·(?=\d++(?![.,^]\d))", "0."),
    (r"(?<![\d.,])(\d+)·(?=10\^)", r"\1*"),
)
_SYMBOL_TABLE = str.maketrans(
    {"·": "*", "√": " sqrt ", "∛": " root_3 ", "∜": " root_4 ", "π": "pi", "&": " and "}
)
# After a number, these would change its value.
_NON_UNITS = r"(?:ten|hundred|thousand|million|billion)(?:th)?s?|times?|plus|minus|less|squares?"
# The units of the topics' settings, in the singular and the plural.
_SETTING_UNIT = (
    r"(?:day|week|month|quarter|year|period|mile|claim|lapse|visit|admission|prescription|room"
    r"|member|policyholder|applicant|driver|worker|employer|insurer|household|home|building"
    r"|vehicle|fleet|hospital|plan|fund|loan|customer|accident|observation)(?=s?\b)"
    r"|(?:polic|injur|agenc|count|famil|territor)(?=(?:y|ies)\b)"
)


def reject_date(text: str) -> None:
    if re.fullmatch(_DATE, text):
        raise ParseError(
            f"{mark_excerpt(text)} is a date. A spreadsheet turns a fraction such as 2/3 into "
            "one: format the cell as text and type it again."
        )


def strip_wrappers(text: str, part: Part) -> str:
    if text.count(" ") > 3 and " " in (label := normalize_prose(part.label).removeprefix("the ")):
        # The part's own label may have a value in it: "the count when λ = 0.8".
        text = re.sub(rf"^(?:the )?{re.escape(label)}(?= ?[=:]| is )", part.name, text)
    return apply_rules(_WRAPPER_RULES, text)


def rewrite_notation(text: str, part: Part) -> str:
    if re.search("[a-zᵀ']", text):
        text = _strip_unit(" ".join(apply_rules(_WORD_RULES, text).split()), part)
    text = apply_rules(_SYMBOL_RULES, text)
    if match := re.search(r"(?<![\w.,])\d+·\d++(?![.,]\d)", text):
        raise ParseError(f"{mark_excerpt(match[0])} may be a decimal or a product. Use “.” or “*”.")
    # In a longer expression, such as `1.2 + 0.5(3)`, this is a product.
    if match := re.search(r"(?:^[(\[]?|[,;=] ?)-?(\d*\.\d+\(\d+\))(?=[,;]|[)\]]?$)", text):
        raise ParseError(
            f"{mark_excerpt(match[1])} may be a repeating decimal or a product. "
            "Use a fraction or “*”."
        )
    return " ".join(text.translate(_SYMBOL_TABLE).split())


def _strip_unit(text: str, part: Part) -> str:
    """Removes what is counted, as in "3 splits", if the part or a setting has that noun."""
    if unit := re.search(rf"(?<=[\d)\]]) ({_SETTING_UNIT})[a-z]*[)\].]?$", text):
        # Only the last unit is removed, so "2 years and 2 months" stays unreadable.
        return re.sub(rf"(?<=[\d)\]]) {unit[1]}(?:s|y|ies)?\b", "", text)
    match = re.fullmatch(
        r"(.*[\d)]|(?:there = )?no) ((?:[a-z]{4,} )?(degrees of freedom|[a-z]{2,}))", text
    )
    if not match or re.search(rf"\b(?:{_NON_UNITS})\b", match[2]):
        return text
    words, noun = list_part_words(part), match[3]
    # An adjective must precede the same noun in the part: "residual degrees of freedom".
    if match[2] != noun and f" {match[2]} " not in f" {' '.join(words)} ":
        return text
    singular = noun.removesuffix("s")
    is_unit = noun in ("df", "degrees of freedom", "units", part.name) or (
        len(singular) > 2 and (f"{singular}s" in words or (noun != singular and singular in words))
    )
    return re.sub(r"no$", "0", match[1]) if is_unit else text
