"""Removes a predicate that repeats the question, as in "model 3 is best"."""

import re

from srmdrill.core.part import Part
from srmdrill.parsing.normalization import RewriteRule, apply_rules, normalize_prose

_VERB = r"\b(?:is|are|has|have|fails?)\b"
_SYNONYM_RULES: tuple[RewriteRule, ...] = (
    (r"\b(?:highest|largest|biggest|maximum)\b", "greatest"),
    (r"\b(?:lowest|smallest|minimum)\b", "least"),
    (r"[- ]squared\b", "2"),
    (r"\b(?:the|an?)\b", ""),
    (r"\bare\b", "is"),
    (r"\bhave\b", "has"),
    (r"\bfails\b", "fail"),
)
_SELECTION = r"\b(?:best(?! describes| subset)|selects|chooses)\b"
# The extreme of each criterion that makes a candidate the best.
_OPTIMUM = r"has(?:greatest((?:adjusted)?r2)|least([ab]ic|cp|r?mse|map?e|gini(?:index)?|entropy))"


def strip_prompt_predicate(clause: str, part: Part) -> str:
    """The subject of `clause` if its predicate is that of `part.prompt`, or else `clause`."""
    if not (match := re.fullmatch(rf"(.+?) ({_VERB} .+)", clause)):
        return clause
    prompt = normalize_prose(part.prompt)
    typed = _list_words(match[2])
    asked = _list_words("".join(re.split(f"({_VERB})", prompt, maxsplit=1)[1:]))
    is_repeated = len(typed) > 1 and typed == asked[: len(typed)] and typed[-1] != "not"
    if not is_repeated and re.search(_SELECTION, prompt):
        optimum = re.fullmatch(_OPTIMUM, "".join(typed))
        is_repeated = typed[:2] == ["is", "best"] and typed[2:] in ([], ["model"], ["one"])
        is_repeated |= bool(optimum and (optimum[1] or optimum[2]) in "".join(_list_words(prompt)))
    return match[1] if is_repeated else clause


def _list_words(text: str) -> list[str]:
    """Omits the punctuation that spellings such as "R^2", "R²" and "C_p" differ in."""
    text = re.sub(r"[\^()_'.?,]", "", text.replace("ₚ", "p"))
    return apply_rules(_SYNONYM_RULES, text).split()
