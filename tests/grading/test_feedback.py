from types import SimpleNamespace

import pytest

from srmdrill.core.part import Part
from srmdrill.core.tolerance import Tolerance
from srmdrill.document.prose import format_plain
from srmdrill.grading.feedback import write_feedback
from srmdrill.grading.verdicts import Verdict


@pytest.mark.parametrize(("digit_count", "word"), [(3, "three"), (5, "five")])
def test_imprecise_feedback_states_the_digit_count(digit_count, word):
    part = Part("aic", "Calculate the AIC.", tolerance=Tolerance(digit_count))
    result = SimpleNamespace(verdict=Verdict.IMPRECISE, part=part)
    assert f"at least {word} correct" in format_plain(write_feedback(None, result))
