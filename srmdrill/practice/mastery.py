"""Mastery of a skill: recent unaided credit, corrected for guessing and for scarce evidence."""

from collections.abc import Sequence

from srmdrill.storage.progress_records import Evidence

EVIDENCE_WINDOW = 10
# Until there is as much evidence as this many free-response problems, the rest counts as zero.
_MIN_EVIDENCE = 5
# The exam gives nothing for a partly correct problem, so mastery discounts one.
_PARTIAL_CREDIT_WEIGHT = 0.5


def compute_mastery(evidence: Sequence[Evidence]) -> float:
    """From 0 to 1. Blind guesses earn 0 on average."""
    earned = sum(1 if credit == 1 else credit * _PARTIAL_CREDIT_WEIGHT for credit, _ in evidence)
    expected_by_chance = sum(probability for _, probability in evidence)
    available = max(len(evidence) - expected_by_chance, _MIN_EVIDENCE)
    return max(0.0, (earned - expected_by_chance) / available)
