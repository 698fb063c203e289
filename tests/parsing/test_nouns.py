"""Units after numbers, and nouns before labels."""

import pytest

from srmdrill.core.part import Part
from srmdrill.core.response_types import LabelType, VectorType, list_number_labels
from srmdrill.numeric.scalars import Rational
from srmdrill.parsing.response import parse_response

NUMBER = Part("prediction", "Calculate the prediction.")


@pytest.mark.parametrize("unit", ["weeks", "day", "years.", "dollars", "claims", "policies"])
def test_setting_unit_is_ignored(unit):
    assert parse_response(f"20.3 {unit}", NUMBER).value == Rational(203, 10)


@pytest.mark.parametrize(
    "text", ["5 thousand", "5 thousand claims", "2 years and 2 months", "2 weeks + 3 days"]
)
def test_unit_that_changes_the_value_is_unreadable(text):
    assert parse_response(text, NUMBER).value is None


@pytest.mark.parametrize("noun", ["leaf", "node", "split", "subtree", "cluster", "curve"])
def test_label_accepts_the_noun_of_its_prompt(noun):
    part = Part("answer", f"Determine the {noun}.", "", LabelType(list_number_labels(6)))
    assert parse_response(f"{noun} 5", part).value == 4
    assert parse_response("fold 5", part).value is None


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        ("ABC", "A = 24, B = 23, C = 25"),
        ("BDE", "E = 25, B = 24, D = 23"),
        ("ABC", "24 weeks, 23 weeks, 25 weeks"),
        (("A1–B1", "A2–B1", "A3–B1"), "A2-B1 = 23, A1-B1 = 24, A3-B1 = 25"),
        (("braking", "speed", "focus"), "speed = 23, braking = 24, focus = 25"),
    ],
)
def test_vector_entries_accept_names_and_units(labels, text):
    part = Part("values", "Calculate the values.", "", VectorType(tuple(labels)))
    assert parse_response(text, part).value == (24, 23, 25)
