"""Ranks the kinds by the exam marks that practicing each could add."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from srmdrill.core.kind import name_concept_kind
from srmdrill.generation.mock_exam import compute_kind_shares
from srmdrill.generation.registry import get_topic, list_kind_names, list_topics
from srmdrill.practice.readiness import OUTCOME_WINDOW, Readiness, estimate_readiness
from srmdrill.practice.skill import SECONDS_PER_DAY, get_due_time
from srmdrill.storage.progress_records import Skill
from srmdrill.storage.progress_repository import ProgressRepository

# From this many days before the exam, teaching order gives way to marks.
FINAL_DAY_COUNT = 7
# Before that, a topic's first unseen kinds, this many at a time, are open.
_OPEN_KIND_COUNT = 2
# A kind that the exam does not ask is still part of its topic.
_MIN_SHARE = 0.03
# A concept question covers three of its topic's facts, so it teaches less of its kind.
_CONCEPT_FACTOR = 1 / 3
# Each use of a kind among the latest problems multiplies its value by this.
_REPEAT_FACTOR = 0.7
RECENT_PROBLEM_COUNT = 10
# The problems that it takes to learn a kind from nothing, and the limits of a day's work.
_PROBLEMS_PER_KIND = 8
_MIN_DAILY_COUNT, _MAX_DAILY_COUNT = 10, 40


class Purpose(StrEnum):
    MISCONCEPTION = "open mistake"
    REVIEW = "review due"
    NEW = "new"
    GROWTH = "marks to gain"


_PURPOSE_FACTORS = frozendict(
    {Purpose.MISCONCEPTION: 1.5, Purpose.REVIEW: 1.3, Purpose.NEW: 1.2, Purpose.GROWTH: 1.0}
)

REASONS = frozendict(
    {
        Purpose.MISCONCEPTION: "You have an open mistake in this skill.",
        Purpose.REVIEW: "This skill is due for review.",
        Purpose.NEW: "Of the new skills, this has the most marks to gain.",
        Purpose.GROWTH: "This skill has the most marks to gain.",
    }
)


class Priority(NamedTuple):
    kind_name: str
    purpose: Purpose
    value: float


class StudyState(NamedTuple):
    readiness: Readiness
    skills: Mapping[str, Skill]
    open_misconception_kinds: frozenset[str]


def load_readiness(repository: ProgressRepository, now: float) -> Readiness:
    """A blank exam question is evidence only in a topic that has a finished attempt."""
    skills = repository.list_skills()
    groups = map(list_kind_names, list_topics())
    kind_names = [name for names in groups if not skills.keys().isdisjoint(names) for name in names]
    outcomes = {name: repository.history.list_outcomes(name, OUTCOME_WINDOW) for name in kind_names}
    return estimate_readiness(outcomes, now)


def load_study_state(repository: ProgressRepository, now: float) -> StudyState:
    kind_names = frozenset([m.kind for m in repository.list_open_misconceptions()])
    return StudyState(load_readiness(repository, now), repository.list_skills(), kind_names)


def list_recent_kinds(repository: ProgressRepository) -> list[str]:
    names = repository.history.list_recent_kinds(RECENT_PROBLEM_COUNT)
    return list(filter(set(list_kind_names()).__contains__, names))


def count_days_left(exam_date: date | None, now: float) -> int | None:
    """None if there is no date, or it has passed."""
    day_count = (exam_date - date.fromtimestamp(now)).days if exam_date else -1
    return day_count if day_count >= 0 else None


def rank_kinds(
    state: StudyState, kind_names: Sequence[str], days_left: int | None, now: float
) -> list[Priority]:
    """Most valuable first. `kind_names` is in teaching order."""
    is_final = days_left is not None and days_left <= FINAL_DAY_COUNT
    unseen_count = sum(name not in state.skills for name in kind_names)
    # New kinds gain urgency once there are more of them than days left.
    urgency = 1 if days_left is None else min(2, max(1, unseen_count / max(days_left, 1)))
    opened_counts, priorities = Counter[str](), []
    for name in kind_names:
        topic_name, skill = get_topic(name).name, state.skills.get(name)
        if skill is None and name != name_concept_kind(topic_name):
            opened_counts[topic_name] += 1
            if opened_counts[topic_name] > _OPEN_KIND_COUNT and not is_final:
                continue
        if name in state.open_misconception_kinds:
            purpose = Purpose.MISCONCEPTION
        elif skill is None:
            purpose = Purpose.NEW
        else:
            # In the final days, a review cannot wait for a date after the exam.
            is_stale = is_final and now - skill.reviewed_at > FINAL_DAY_COUNT * SECONDS_PER_DAY
            is_due = is_stale or get_due_time(skill, now) <= now
            purpose = Purpose.REVIEW if is_due else Purpose.GROWTH
        share = max(compute_kind_shares(topic_name)[name], _MIN_SHARE)
        share *= _CONCEPT_FACTOR if name == name_concept_kind(topic_name) else 1
        value = share * (1 - state.readiness.solve_probabilities[name]) * _PURPOSE_FACTORS[purpose]
        priorities.append(Priority(name, purpose, value * (urgency if skill is None else 1)))
    return sorted(priorities, key=lambda priority: -priority.value)


def choose_next_kind(priorities: Sequence[Priority], recent_kinds: Sequence[str]) -> Priority:
    """Never the topic of the last problem, if there is another. `recent_kinds` is oldest first."""
    recent = recent_kinds[-RECENT_PROBLEM_COUNT:]
    last_topic = get_topic(recent[-1]) if recent else None
    return max(
        [p for p in priorities if get_topic(p.kind_name) is not last_topic] or priorities,
        key=lambda p: p.value * _REPEAT_FACTOR ** recent.count(p.kind_name),
    )


def iterate_plan(priorities: Sequence[Priority], recent_kinds: Sequence[str]) -> Iterator[Priority]:
    """The order in which `practice` would go if no result changed the ranking."""
    kind_names = list(recent_kinds)
    while True:
        yield (priority := choose_next_kind(priorities, kind_names))
        kind_names.append(priority.kind_name)


def count_daily_problems(
    state: StudyState, kind_names: Sequence[str], days_left: int | None
) -> int:
    """Spreads the remaining work over the days left."""
    if days_left is None:
        return _MIN_DAILY_COUNT
    known = sum(state.readiness.solve_probabilities[n] for n in kind_names if n in state.skills)
    count = ceil(_PROBLEMS_PER_KIND * (len(kind_names) - known) / max(days_left, 1))
    return min(max(count, _MIN_DAILY_COUNT), _MAX_DAILY_COUNT)
