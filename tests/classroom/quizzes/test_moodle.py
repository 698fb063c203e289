import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from srmdrill.classroom.quizzes.moodle import render_moodle_quiz
from srmdrill.classroom.quizzes.numeric_rules import list_misconception_values
from srmdrill.core.response_types import LoadingsType, get_entries
from srmdrill.document.prose import format_plain
from srmdrill.grading.grader import grade_part
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.scalars import TEN, Rational, compute_exponent, round_to_digits
from tests.classroom.quizzes.quiz_support import (
    GAP,
    build_custom_problem,
    build_quiz,
    extract_text,
    list_moodle_questions,
    mark_numeric_gap,
    read_gaps,
    sample_every_kind,
)
from tests.support import generate_paper

MARKUP = r"<b>&amp; ]]> \(x\) $$y$$ a~b #1 {1:SHORTANSWER:=x} {#1} @@PLUGINFILE@@/f " + "\\"


def render_questions(*problems):
    return list_moodle_questions(render_moodle_quiz(build_quiz(problems)))


def check_numeric_part(problem, part, gaps):
    def list_percents(value, digit_count):
        entries = [round_to_digits(entry, digit_count) for entry in get_entries(value)]
        return {mark_numeric_gap(*pair)[0] for pair in zip(gaps, entries, strict=True)}

    key = problem.key[part.name]
    assert list_percents(key, part.tolerance.digit_count or 10) == {100}
    for value in list_misconception_values(problem, part):
        assert 0 in list_percents(value, 12)
    if isinstance(part.response_type, LoadingsType):
        assert 0 in list_percents(tuple(-entry for entry in key), 6)


def test_every_kind_credits_its_key_and_no_misconception():
    problems = sample_every_kind()
    for problem, question in zip(problems, render_questions(*problems), strict=True):
        assert "Answer:" in question.findtext("generalfeedback/text")
        for field in question.find("questiontext"), question.find("generalfeedback"):
            files = {file.get("name"): b64decode(file.text) for file in field.iter("file")}
            assert files.keys() == set(re.findall('@@/([^"]+)', field.findtext("text")))
            assert all(b"<svg" in svg for svg in files.values())
        if problem.has_options:
            fractions = [answer.get("fraction") for answer in question.iter("answer")]
            assert fractions == ["100" if i == problem.key["choice"] else "0" for i in range(5)]
            continue
        gaps = [alternatives for _, alternatives in read_gaps(question)]
        for part in problem.asked_parts:
            response_type, key = part.response_type, problem.key[part.name]
            if response_type.is_numeric:
                check_numeric_part(problem, part, [gaps.pop(0) for _ in get_entries(key)])
            else:
                (label,) = [text for percent, text, _ in gaps.pop(0) if percent]
                expected = response_type.format_answer(response_type.normalize_value(key))
                assert label == format_plain(expected) or r"\(" in label
        assert not gaps


@pytest.mark.parametrize(
    "key", ["5/6", "-0.8335", "0.5", "1", "0.9996", "1/30", "0.00996", "-0.002", "1/7000", "12345"]
)
def test_marks_agree_with_the_grader_near_the_key(key):
    problem = build_custom_problem(key)
    ((_, alternatives),) = read_gaps(*render_questions(problem))
    step = TEN ** (compute_exponent(Rational(key)) - 3)
    offsets = [*range(-12, 13), *range(-110, 111, 10)]
    for value in {(Rational(key) // step + offset) * step for offset in offsets} | {
        round_to_digits(Rational(key), digit_count) for digit_count in (1, 2, 3)
    }:
        verdict = grade_part(problem, problem.final_part, format_fixed(value, 8)).verdict
        assert mark_numeric_gap(alternatives, value)[0] == 100 * verdict.credit, value


def test_zero_is_exact():
    ((_, alternatives),) = read_gaps(*render_questions(build_custom_problem(0)))
    assert [mark_numeric_gap(alternatives, v)[0] for v in ("0", "0.00001")] == [100, 0]


def test_misconception_gets_no_credit_for_resembling_a_rounded_key():
    ((_, alternatives),) = read_gaps(*render_questions(build_custom_problem("5/6", "0.83")))
    percent, feedback = mark_numeric_gap(alternatives, "0.83")
    assert percent == 0
    assert "Copy it." in feedback


def test_user_text_stays_text():
    stem = MARKUP.replace("{", "{{").replace("}", "}}")
    problem = build_custom_problem(7, stem=stem, rule=MARKUP)
    content = render_moodle_quiz(build_quiz([problem], "/A/B <i>\uffff", MARKUP))
    category, description, _, question = ElementTree.fromstring(content)
    assert category.findtext("category/text") == "top/ //A//B &lt;i&gt;\ufffd (set k1)"
    assert extract_text(description.findtext("questiontext/text")) == MARKUP
    text = question.findtext("questiontext/text")
    assert extract_text(text).startswith(MARKUP)
    assert "{" not in GAP.sub("", text)
    ((_, alternatives),) = read_gaps(question)
    assert mark_numeric_gap(alternatives, 1007)[1].endswith(MARKUP)


def test_spaces_between_tags_are_in_cdata():
    content = render_moodle_quiz(build_quiz([build_custom_problem(7)]))
    assert b"</strong> <span" in content


@pytest.mark.parametrize(
    ("points", "expected"),
    [((5, 2), [5, 2]), (("2.5", 1), [5, 2]), (("1/3", 1), [33, 100]), (("0.001", 1), [1, 100])],
)
def test_weights_are_proportional_to_points(points, expected):
    questions = render_questions(*[build_custom_problem(7, max_score=value) for value in points])
    assert [weight for question in questions for weight, _ in read_gaps(question)] == expected


def test_questions_of_equal_points_have_equal_default_marks():
    cloze, choice = render_questions(
        *generate_paper("correlated", 1), *generate_paper("orthogonal", 1, has_options=True)
    )
    weights = [weight for weight, _ in read_gaps(cloze)]
    assert len(weights) > 2
    assert sum(weights) == int(choice.findtext("defaultgrade"))
