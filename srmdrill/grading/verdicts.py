"""The verdicts, and the result of grading one part."""

from enum import StrEnum
from typing import NamedTuple

from srmdrill.core.misconception import Misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import Value
from srmdrill.numeric.scalars import HALF, ONE, ZERO, Rational
from srmdrill.parsing.result import ParseResult


class Verdict(StrEnum):
    BLANK = "blank"
    UNREADABLE = "unreadable"
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    IMPRECISE = "imprecise"
    WRONG = "wrong"

    @property
    def credit(self) -> Rational:
        return _CREDITS.get(self, ZERO)


_CREDITS = {Verdict.CORRECT: ONE, Verdict.FOLLOW_THROUGH: ONE, Verdict.IMPRECISE: HALF}


class PartResult(NamedTuple):
    part: Part
    response: str
    parsed: ParseResult
    verdict: Verdict
    # The exact value that the response matched, if any.
    matched_value: Value | None = None
    # Those that give the response, likeliest first.
    misconceptions: tuple[Misconception, ...] = ()

    @property
    def misconception_ids(self) -> list[str]:
        return list(dict.fromkeys([m.id for m in self.misconceptions if m.is_error]))
