import re
from datetime import date, timedelta
from itertools import pairwise

import pytest

from srmdrill.generation.registry import get_topic, list_kind_names
from srmdrill.practice import plan
from srmdrill.practice.readiness import estimate_readiness
from srmdrill.storage.progress_records import Skill
from tests.support import run_srmdrill

NOW = 1_800_000_000.0
DAY = 86_400


def format_date(day_count):
    return (date.today() + timedelta(days=day_count)).isoformat()


def list_practiced_kinds(*arguments, count=6):
    result = run_srmdrill("practice", "--count", count, *arguments, input_lines=["s"] * count)
    return re.findall(r"Problem \d+ · ([\w-]+)", result.stdout)


def rank_kinds(skills, days_left, misconception_kinds=()):
    state = plan.StudyState(estimate_readiness({}, NOW), skills, frozenset(misconception_kinds))
    return {p.kind_name: p for p in plan.rank_kinds(state, list_kind_names(), days_left, NOW)}


def test_a_goal_is_remembered_and_changed_one_field_at_a_time():
    assert "You have no goal" in run_srmdrill("goal").text
    run_srmdrill("goal", "--topic", "glm,trees", "--convention", "islr")
    text = run_srmdrill("goal", "--date", format_date(42)).text
    assert "glm and trees, with the islr convention" in text
    assert "in 42 days" in text
    assert "in 42 days" in run_srmdrill("stats").text
    assert "You have no goal" in run_srmdrill("goal", "--clear").text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("May", "YYYY-MM-DD"), ("2027-02-30", "YYYY-MM-DD"), ("2020-01-01", "passed")],
)
def test_a_bad_date_is_refused_and_changes_nothing(text, cause):
    result = run_srmdrill("goal", "--topic", "glm", "--date", text)
    assert result.status == 2
    assert cause in result.text
    assert "You have no goal" in run_srmdrill("goal").text


def test_practice_follows_the_goal_and_interleaves_its_topics():
    run_srmdrill("goal", "--topic", "glm,regression")
    topics = [get_topic(name).name for name in list_practiced_kinds()]
    assert set(topics) == {"glm", "regression"}
    assert all(first != second for first, second in pairwise(topics))
    assert list_practiced_kinds("--kind", "orthogonal", count=1) == ["orthogonal"]
    assert run_srmdrill("stats", "--json").json["next"] == "srmdrill practice"
    assert "You have done 7." in run_srmdrill("goal").text


def test_the_plan_starts_with_what_practice_asks_first():
    page = run_srmdrill("goal", "--date", format_date(42)).stdout
    first_row = page.partition("──\n")[2].split()[0]
    assert list_practiced_kinds(count=1) == [first_row]


def test_a_command_overrides_a_convention_that_it_contradicts():
    run_srmdrill("goal", "--topic", "shrinkage", "--convention", "islr")
    assert run_srmdrill("practice", "--penalty", "elastic-net", input_lines=["q"]).status == 0


def test_a_first_practice_says_how_to_widen():
    assert "srmdrill goal --topic all" in run_srmdrill("practice", input_lines=["s", "q"]).text
    assert "srmdrill goal" not in run_srmdrill("practice", input_lines=["q"]).text


def test_a_nearer_exam_means_more_work_and_a_mock():
    far, near = (run_srmdrill("goal", "--date", format_date(days)).text for days in (200, 14))
    assert "--count 10" in far
    assert "mock" not in far
    assert int(re.search(r"--count (\d+)", near)[1]) > 20
    assert "Sit a full mock" in near
    run_srmdrill("exam", "--count", 1, input_lines=["A"])
    assert "Sit a full mock" in run_srmdrill("goal").text
    run_srmdrill("exam", input_lines=["A", "q"])
    assert "Sit a full mock" not in run_srmdrill("goal").text


def test_reviews_and_open_mistakes_raise_a_kind():
    fresh, due = (Skill("easy", 0, 2, 5, NOW - DAY, NOW + offset) for offset in (DAY, -1))
    values = [
        rank_kinds({"anova": skill}, None, kind_names)["anova"].value
        for skill, kind_names in ((fresh, ()), (due, ()), (due, ["anova"]))
    ]
    assert values == sorted(set(values))


def test_the_final_week_opens_every_kind_and_advances_reviews():
    skills = {"anova": Skill("hard", 0, 60, 5, NOW - 10 * DAY, NOW + 50 * DAY)}
    early, late = rank_kinds(skills, 60), rank_kinds(skills, 3)
    assert "partial-f" not in early
    assert set(late) == set(list_kind_names())
    assert (early["anova"].purpose, late["anova"].purpose) == (
        plan.Purpose.GROWTH,
        plan.Purpose.REVIEW,
    )
