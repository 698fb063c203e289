import re
from xml.etree import ElementTree

import pytest

from srmdrill.classroom.quizzes.canvas import pose_variants, render_canvas_quiz
from srmdrill.classroom.quizzes.numeric_rules import list_misconception_values
from srmdrill.classroom.quizzes.quiz import Pool
from srmdrill.core.response_types import get_entries
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import round_to_digits
from tests.classroom.quizzes.quiz_support import (
    build_custom_problem,
    build_quiz,
    extract_text,
    is_credited_by_canvas,
    read_canvas_package,
    sample_every_kind,
)


def render_item(problem):
    return read_canvas_package(render_canvas_quiz(build_quiz([problem])))[1].find(".//{*}item")


def test_every_kind_credits_its_key_and_no_misconception():
    quiz = build_quiz(sample_every_kind())
    files, assessment = read_canvas_package(render_canvas_quiz(quiz))
    figure_paths = re.findall('FILEBASE%24/([^"]+)', "".join(assessment.itertext()))
    assert figure_paths
    assert set(figure_paths) <= files.keys()
    for pool, item in zip(quiz.pools, assessment.findall(".//{*}item"), strict=True):
        (problem,) = pose_variants(pool)
        part, key = problem.final_part, problem.key[problem.final_part.name]
        assert "Answer:" in item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
        if part.response_type.is_numeric:
            rounded = round_to_digits(*get_entries(key), part.tolerance.digit_count or 10)
            assert is_credited_by_canvas(item, rounded)
            for value in list_misconception_values(problem, part):
                assert not is_credited_by_canvas(item, round_to_digits(*get_entries(value), 12))
        else:
            (credited,) = item.findall(".//{*}respcondition[@continue='No']//{*}varequal")
            assert not problem.has_options or int(credited.text) == key + 1


@pytest.mark.parametrize(
    ("key", "expected"),
    [("0", "multiple_choice"), ("0.00123", "multiple_choice"), ("0.0123", "numerical")],
)
def test_key_that_needs_over_four_places_or_is_zero_gets_options(key, expected):
    item = render_item(build_custom_problem(key, "a + 0.004"))
    assert item.findtext(".//{*}fieldentry") == f"{expected}_question"


def test_one_variant_with_options_gives_options_to_its_pool():
    pool = Pool("Question 1", [build_custom_problem(key, "a + 1", max_score=3) for key in (2, 0)])
    assert [(p.has_options, p.points) for p in pose_variants(pool)] == [(True, 3)] * 2


def test_distractor_has_its_misconception_as_feedback():
    item = render_item(build_custom_problem(2, "a + 1", choices=[1, 2, 3, 4, 5]))
    assert "Copy it." in item.findtext("{*}itemfeedback[@ident='3_fb']//{*}mattext")
    assert "(A)" not in item.findtext("{*}presentation/{*}material/{*}mattext")


def test_title_instructions_and_points_carry_through():
    markup = r"<b>&amp; \(x\) $CANVAS_OBJECT_REFERENCE$"
    quiz = build_quiz([build_custom_problem(7, stem=markup, max_score="2.5")], markup, markup)
    files, assessment = read_canvas_package(render_canvas_quiz(quiz))
    (settings,) = [ElementTree.fromstring(v) for name, v in files.items() if "meta" in name]
    assert settings.findtext("{*}title") == assessment[0].get("title") == markup
    assert extract_text(settings.findtext("{*}description")) == markup
    assert extract_text(assessment.findtext(".//{*}mattext")).startswith(markup)
    assert assessment.findtext(".//{*}points_per_item") == "2.5"
    assert settings.findtext("{*}points_possible") == "2.5"


def test_statement_past_the_length_limit_is_refused():
    with pytest.raises(InputError, match="past Canvas’s limit of 16,000"):
        render_item(build_custom_problem(7, stem="$" * 1500))
