"""Finds a clause that asserts the opposite of a yes or a no, whatever its other words are."""

import re
from collections.abc import Collection

from srmdrill.parsing.normalization import RewriteRule, apply_rules
from srmdrill.parsing.result import ParseError, mark_excerpt

NEGATION_RULES: tuple[RewriteRule, ...] = (
    (r"\b(?:can't|cannot|won't)|n't\b|\bfail(?:s|ed)? to\b|\bnon(?!e\b)-?|\bin(?=signif)", " not "),
    (r"\b(?:accept|retain)(?:s|ed)?\b", "not reject"),
    (r"\b(?:do|does|is|ca)nt\b", "not"),
)

_CLAUSE_BOUNDARY = (
    r"[,.:](?!\d)|[;!()⇒→]| - |\b(?:since|because|as|so|therefore|thus|hence|and|which|we)\b"
)
_NEGATION = r"\b(?:not|no|never|neither|without|insufficient|unable|outside)\b"
_ZERO = r"(?:zero\b|0(?:\.0+)?(?![\w/]|[.,]\d))"
_NONZERO = r"(?:-?(?=[0.,]*[1-9])[\d.,/]+|positive|negative)"
# For the stem of a conclusion, the rules that rewrite its synonyms and antonyms.
_SYNONYM_RULES: frozendict[str, tuple[RewriteRule, ...]] = frozendict(
    reject=((r"\bsignificant", "reject"),),
    significant=((r"\breject", "significant"),),
    minimis=(
        (r"\b(?:minimiz|minimum|optim(?:al|um))", "minimis"),
        (r"\bsub-?optim", "not minimis"),
    ),
    zero=(
        (rf"(?<![\w.]){_ZERO}|\b(?:drop(?:s|ped)|removed|excluded|vanishes)\b", " zero"),
        (r"(?:[≠<>]|\b(?:than|from|above|below|exceeds)) +zero", " not zero"),
        (rf"^(?:it|(?:b|β|beta)[\w ]{{0,8}}?)(?:'s| is| ?=) ?{_NONZERO}$", "not zero"),
    ),
)
# A clause about a hypothesis or a model can state a test's decision without the word "reject".
_HYPOTHESIS = (
    r"(?<!under )(?<!under the )\b(?:null|h_?[0o]|(?<!null )hypothesis|model|full|reduced)\b"
)
_ALTERNATIVE = r"\b(?:alternative|h_?[1a]|(?:full|larger|bigger) model)\b"


def check_contradictions(text: str, stems: Collection[str], value: bool) -> None:
    """Raises unless each clause that has one of `stems` is negated exactly if `value` is false."""
    for clause in dict.fromkeys(map(str.strip, re.split(_CLAUSE_BOUNDARY, text))):
        rewritten = apply_rules(NEGATION_RULES, clause)
        if not all(_is_consistent(rewritten, stem, value) for stem in stems):
            raise ParseError(
                f"{mark_excerpt(clause)} may contradict the answer. Give yes or no alone."
            )


def _is_consistent(clause: str, stem: str, value: bool) -> bool:
    clause = apply_rules(_SYNONYM_RULES.get(stem, ()), clause)
    before, *after = re.split(rf"\b{re.escape(stem)}", clause)
    if stem == "reject":
        clause = re.sub(rf"in favou?r of (?:the )?{_ALTERNATIVE}" if value else "^$", "", clause)
        if re.search(_ALTERNATIVE, clause) or (not after and re.search(_HYPOTHESIS, clause)):
            return False
    if not after:
        return True
    # The scope of a second negation, or of one after the stem, is unknown.
    negation_count = len(re.findall(_NEGATION, before))
    return negation_count == (not value) and not re.search(_NEGATION, " ".join(after))
