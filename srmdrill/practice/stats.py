"""A student's progress, as `stats --json` prints it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TypedDict

from srmdrill.core.kind import DEFAULT_TOPIC_NAME, LEVELS
from srmdrill.generation.planning import Selection, list_selected_kinds
from srmdrill.generation.registry import get_topic, list_kind_names, list_topics
from srmdrill.practice import plan
from srmdrill.practice.goal import apply_goal, is_mock_due
from srmdrill.practice.mastery import EVIDENCE_WINDOW, compute_mastery
from srmdrill.practice.readiness import Estimate
from srmdrill.practice.skill import get_due_time
from srmdrill.storage.progress_records import OpenMisconception, SelectionRecord
from srmdrill.storage.progress_repository import ProgressRepository

_TREND_BLOCK_SIZE = 5
_TREND_BLOCK_COUNT = 12
# An exam is recommended once each topic of the latest session has this mastery.
_EXAM_MASTERY = 0.5


class SkillStats(TypedDict):
    topic: str
    attempts: int
    level: str
    mastery: float
    seconds_a_problem: float
    due: str
    due_now: bool


class TopicStats(TypedDict):
    skills: int
    skills_tried: int
    skills_due: int
    attempts: int
    mastery: float


class EstimateStats(TypedDict):
    expected: float
    lower: float
    upper: float
    questions: int


class ReadinessStats(EstimateStats):
    topics: dict[str, EstimateStats]
    # The kind whose practice could add the most marks.
    most_valuable: str


class Stats(TypedDict):
    readiness: ReadinessStats
    attempts: int
    unfinished: int
    seconds_a_problem: float
    trend: list[float]
    topics: dict[str, TopicStats]
    skills: dict[str, SkillStats]
    mistakes: dict[str, int]
    open_mistakes: list[str]
    next: str


def compute_mean(values: Sequence[float]) -> float:
    return round(sum(values) / len(values), 4)


def compute_stats(repository: ProgressRepository, now: float) -> Stats:
    totals, skills = repository.history.compute_kind_totals(), repository.list_skills()
    skill_stats: dict[str, SkillStats] = {}
    for name in filter(totals.__contains__, list_kind_names()):
        skill, (attempt_count, seconds) = skills.get(name), totals[name]
        due_time = get_due_time(skill, now) if skill else now
        skill_stats[name] = SkillStats(
            topic=get_topic(name).name,
            attempts=attempt_count,
            level=skill.level if skill else LEVELS[0],
            mastery=round(
                compute_mastery(repository.history.list_evidence(name, EVIDENCE_WINDOW)), 4
            ),
            seconds_a_problem=round(seconds / attempt_count, 1),
            due=datetime.fromtimestamp(due_time, UTC).isoformat(timespec="seconds"),
            due_now=due_time <= now,
        )
    attempt_count = sum(total.attempt_count for total in totals.values())
    seconds = sum(total.seconds for total in totals.values())
    credits = repository.history.list_recent_credits(_TREND_BLOCK_SIZE * _TREND_BLOCK_COUNT)
    block_ends = reversed(range(len(credits), 0, -_TREND_BLOCK_SIZE))
    topics = {name: _compute_topic_stats(name, skill_stats) for name in list_topics()}
    misconception_totals = repository.history.compute_misconception_totals()
    open_misconceptions = repository.list_open_misconceptions()
    goal, state = repository.find_goal(), plan.load_study_state(repository, now)
    selection = apply_goal(goal, Selection()) if goal else Selection(topic_names=tuple(topics))
    days_left = plan.count_days_left(goal.exam_date if goal else None, now)
    priorities = plan.rank_kinds(state, list_selected_kinds(selection), days_left, now)
    if repository.list_open_exams():
        command = "srmdrill exam"
    elif goal:
        command = f"srmdrill {'exam' if is_mock_due(repository, goal, now) else 'practice'}"
    else:
        command = _recommend_command(
            repository.history.find_latest_selection(), topics, open_misconceptions
        )
    return Stats(
        readiness=ReadinessStats(
            **_encode_estimate(state.readiness.total),
            topics={name: _encode_estimate(e) for name, e in state.readiness.topics.items()},
            most_valuable=priorities[0].kind_name,
        ),
        attempts=attempt_count,
        unfinished=repository.history.count_unfinished(),
        seconds_a_problem=round(seconds / max(attempt_count, 1), 1),
        trend=[compute_mean(credits[max(0, end - _TREND_BLOCK_SIZE) : end]) for end in block_ends],
        topics=topics,
        skills=skill_stats,
        mistakes={id: total.attempt_count for id, total in misconception_totals.items()},
        open_mistakes=[misconception.id for misconception in open_misconceptions],
        next=command,
    )


def _encode_estimate(estimate: Estimate) -> EstimateStats:
    expected, lower, upper = (round(score, 2) for score in estimate[:3])
    return EstimateStats(
        expected=expected, lower=lower, upper=upper, questions=estimate.question_count
    )


def _compute_topic_stats(topic_name: str, skills: dict[str, SkillStats]) -> TopicStats:
    """A skill that has not been tried has a mastery of 0."""
    skill_count = len(list_kind_names(topic_name))
    tried = [skill for skill in skills.values() if skill["topic"] == topic_name]
    return TopicStats(
        skills=skill_count,
        skills_tried=len(tried),
        skills_due=sum(skill["due_now"] for skill in tried),
        attempts=sum(skill["attempts"] for skill in tried),
        mastery=round(sum(skill["mastery"] for skill in tried) / skill_count, 4),
    )


def _recommend_command(
    selection: SelectionRecord | None,
    topics: dict[str, TopicStats],
    open_misconceptions: Sequence[OpenMisconception],
) -> str:
    """Keeps the topics and topic options of the latest session."""
    requested_names, options = selection or ((), {})
    names = [name for name in topics if name in requested_names] or [DEFAULT_TOPIC_NAME]
    kind_names = {kind_name for name in names for kind_name in list_kind_names(name)}
    is_ready = all(m.kind not in kind_names for m in open_misconceptions) and all(
        topic["skills_tried"] == topic["skills"]
        and not topic["skills_due"]
        and topic["mastery"] >= _EXAM_MASTERY
        for topic in map(topics.__getitem__, names)
    )
    words = ["srmdrill", "exam" if is_ready else "practice"]
    if is_ready or names != [DEFAULT_TOPIC_NAME]:
        words += ["--topic", "all" if len(names) == len(topics) else ",".join(names)]
    valid_options = {
        item
        for name in names
        for option_set in list_topics()[name].option_sets
        for item in option_set.items()
    }
    words += [
        f"--{name} {value}" for name, value in options.items() if (name, value) in valid_options
    ]
    return " ".join(words)
