from random import Random

import pytest

from srmdrill.generation.registry import list_kind_names
from srmdrill.practice.readiness import estimate_readiness
from srmdrill.practice.skill import SECONDS_PER_DAY
from srmdrill.storage.progress_records import Outcome
from tests.practice import readiness_simulation as simulation
from tests.support import run_srmdrill

NOW = simulation.START_TIME


def estimate_score(count=3, topic="", age_days=0, level="medium", guess=0, is_correct=True):
    outcomes = [Outcome(NOW - age_days * SECONDS_PER_DAY, level, guess, is_correct)] * count
    return estimate_readiness(dict.fromkeys(list_kind_names(topic), outcomes), NOW).total


def test_the_interval_covers_the_true_score_nine_times_in_ten():
    coverage, error = simulation.measure_coverage(range(200))
    assert 0.85 <= coverage <= 0.95
    assert error < 2


def test_a_guesser_is_told_about_seven():
    assert 7 <= simulation.measure_guesser(range(20), mock_count=3) < 8


def test_the_plan_reaches_a_score_in_fewer_problems_than_a_uniform_mix():
    planned, uniform = (
        simulation.count_problems_to_target(1, follows_plan, refresh_interval=10)
        for follows_plan in (True, False)
    )
    assert planned < 0.65 * uniform


def test_unseen_topics_count_as_guesses():
    assert estimate_score(count=0).expected == pytest.approx(7)
    one_topic = estimate_score(count=20, topic="shrinkage")
    assert 7.7 < one_topic.expected < 7.8
    assert one_topic.upper > 30


def test_stronger_evidence_raises_the_estimate():
    baseline = estimate_score(count=1).expected
    assert estimate_score(count=1, level="hard").expected > baseline
    assert estimate_score(count=1, level="easy").expected < baseline
    assert estimate_score(count=1, guess=0.2).expected < baseline
    assert estimate_score(count=1, age_days=180).expected < baseline


@pytest.mark.parametrize("is_correct", [True, False])
def test_extreme_histories_stay_between_chance_and_full_marks(is_correct):
    expected, lower, upper, count = estimate_score(count=20, is_correct=is_correct)
    assert 7 <= lower <= expected <= upper <= count == 35
    assert expected == pytest.approx(35 if is_correct else 7, abs=0.3)


def test_contradictory_topics_do_not_underflow():
    outcomes = {
        name: [Outcome(NOW, "hard", 0, index % 2 == 0)] * 20
        for index, name in enumerate(list_kind_names())
    }
    assert 12 < estimate_readiness(outcomes, NOW).total.expected < 30


def test_stats_opens_with_readiness_after_guessed_mocks():
    for seed in range(3):
        run_srmdrill("exam", "--seed", seed, input_lines=Random(seed).choices("ABCDE", k=35))
    readiness = run_srmdrill("stats", "--json").json["readiness"]
    assert 7 <= readiness["lower"] <= readiness["expected"] < 9.5
    assert sum(topic["questions"] for topic in readiness["topics"].values()) == 35
    total = sum(topic["expected"] for topic in readiness["topics"].values())
    assert total == pytest.approx(readiness["expected"], abs=0.05)
    page = run_srmdrill("stats")
    assert "Readiness" in page.stdout.splitlines()[0]
    assert "no claim about the real pass mark" in page.text
    assert "Readiness after each session" in page.text


def test_questions_that_were_seen_and_left_blank_count_as_misses():
    run_srmdrill("exam", "--seed", 1, input_lines=["A", *[""] * 34, "q"])
    assert run_srmdrill("stats", "--json").json["readiness"]["expected"] < 9
