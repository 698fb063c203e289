from itertools import pairwise

import pytest

from srmdrill.practice.skill import MAX_INTERVAL_DAYS, SECONDS_PER_DAY, get_due_time, update_skill
from tests.practice.simulation import START_TIME

YEAR = 365 * SECONDS_PER_DAY


def review_skill(credits, skill=None, gap_seconds=None):
    """The skill after each review. By default, each review is made when it is due."""
    skills = []
    for credit in credits:
        now = START_TIME
        if skill:
            now = skill.reviewed_at + gap_seconds if gap_seconds else skill.due_at
        skills.append(skill := update_skill(skill, credit, "", now))
    return skills


def get_interval_days(skill):
    return (skill.due_at - skill.reviewed_at) / SECONDS_PER_DAY


def test_levels_rise_and_fall_with_results():
    skills = review_skill([1, 1, 1, 1, 0, 0.75, 0, 0])
    assert "".join(skill.level[0] for skill in skills) == "emmhhhhm"


def test_an_easier_pass_or_a_harder_failure_leaves_the_level():
    skill = review_skill([1, 1])[-1]
    for credit, level in [(1, "easy"), (1, "easy"), (0, "hard"), (0, "hard")]:
        skill = update_skill(skill, credit, level, skill.due_at)
    assert (skill.level, skill.streak) == ("medium", 0)


def test_punctual_correct_reviews_lengthen_the_interval_up_to_the_limit():
    intervals = list(map(get_interval_days, review_skill([1] * 8)))
    assert intervals[0] < intervals[1] < intervals[2] and intervals[-1] == MAX_INTERVAL_DAYS


@pytest.mark.parametrize("credit", [0, 0.5, 0.75, 0.9])
def test_partial_credit_brings_the_review_closer(credit):
    learned = review_skill([1, 1, 1])[-1]
    intervals = list(map(get_interval_days, [learned, *review_skill([credit] * 6, learned)]))
    assert intervals[1] < intervals[0] and all(a >= b for a, b in pairwise(intervals))
    assert max(map(get_interval_days, review_skill([credit] * 6))) <= 1


@pytest.mark.parametrize("hours", [8, 12, 23, 24, 25])
def test_daily_practice_lengthens_the_interval(hours):
    skills = review_skill([1] * (14 * 24 // hours), gap_seconds=3600 * hours)
    assert get_interval_days(skills[-1]) > 14


def test_repetition_within_an_hour_does_not_lengthen_the_interval():
    assert {get_interval_days(skill) for skill in review_skill([1] * 30, gap_seconds=120)} == {2}


@pytest.mark.parametrize("clock_error", [YEAR, -YEAR, 3 * SECONDS_PER_DAY])
def test_a_wrong_clock_cannot_postpone_a_skill(clock_error):
    skill = review_skill([1, 1])[-1]
    now = skill.due_at
    punctual, skewed = (update_skill(skill, 1, "", now + error) for error in (0, clock_error))
    assert get_due_time(skewed, now) <= now and skewed.stability <= punctual.stability
    assert get_due_time(update_skill(skewed, 0, "", now), now) <= now + 600
