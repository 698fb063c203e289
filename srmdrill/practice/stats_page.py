"""The page that `stats` prints."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from math import ceil

from srmdrill.document.blocks import Block, Heading, ItemList, Paragraph, Table
from srmdrill.document.prose import Text, format_count, format_series
from srmdrill.generation.registry import find_misconception, list_kind_names
from srmdrill.practice.formatting import (
    format_duration,
    is_narrow_terminal,
    write_misconception_total,
)
from srmdrill.practice.goal import describe_goal
from srmdrill.practice.readiness_page import write_readiness
from srmdrill.practice.stats import SkillStats, Stats, TopicStats, compute_mean, compute_stats
from srmdrill.storage.progress_records import MisconceptionTotal
from srmdrill.storage.progress_repository import ProgressRepository

_MAX_SKILL_ROW_COUNT = 12
_MAX_MISCONCEPTION_COUNT = 5
_SPARKLINE_CHARACTERS = "▁▂▃▄▅▆▇█"
_BAR_WIDTH = 10
_HEADER = ("Skill", "Level", "Tried", "Mastery", "Time", "Due")
_NARROW_HEADER = ("Skill", "Level", "Mastery", "Due")

# Cells, by their column's header.
type Row = dict[str, str]


def write_stats_page(
    repository: ProgressRepository, topic_names: Sequence[str], now: float
) -> list[Block]:
    """Every skill of `topic_names` is listed. If there are none, the most urgent skills are."""
    stats, goal = compute_stats(repository, now), repository.find_goal()
    notes: list[Block] = [Paragraph(describe_goal(goal, now), "Goal:")] if goal else []
    if repository.list_open_exams():
        notes.append(Paragraph("An exam is paused. Its answers count once it is handed in."))
    if not stats["attempts"]:
        state = "finished" if stats["unfinished"] else "attempted"
        return [*notes, Paragraph(f"Nothing {state} yet. Start with: {stats['next']}")]
    blocks = [*write_readiness(stats, repository.list_readiness_history()), Heading("Progress")]
    blocks += [*notes, Paragraph(_describe_totals(stats))]
    followed_names = topic_names or (goal.topic_names if goal else list(stats["topics"]))
    blocks += _write_skill_table(stats, followed_names, bool(topic_names), now)
    kind_names = {name for topic in followed_names for name in list_kind_names(topic)}
    misconception_totals = repository.history.compute_misconception_totals()
    totals = {id: total for id, total in misconception_totals.items() if total.kind in kind_names}
    if items := list(islice(_write_misconceptions(stats, totals), _MAX_MISCONCEPTION_COUNT)):
        blocks += [Heading("Commonest mistakes"), ItemList(items)]
    return [*blocks, Paragraph(stats["next"], "Run next:")]


def _describe_totals(stats: Stats) -> str:
    count, pace = format_count(stats["attempts"], "problem"), stats["seconds_a_problem"]
    unfinished = f", and {stats['unfinished']} left unfinished" * bool(stats["unfinished"])
    text = f"{count} attempted, at {format_duration(pace)} a problem{unfinished}."
    if len(trend := stats["trend"]) < 2:
        return f"{text} It is too early for a trend."
    top = len(_SPARKLINE_CHARACTERS) - 1
    sparkline = "".join([_SPARKLINE_CHARACTERS[round(mean * top)] for mean in trend])
    first, second = compute_mean(trend[: len(trend) // 2]), compute_mean(trend[len(trend) // 2 :])
    return f"{text} Trend: {sparkline} from {first:.0%} to {second:.0%}."


def _write_skill_table(
    stats: Stats, topic_names: Sequence[str], lists_all: bool, now: float
) -> Iterator[Block]:
    skills = {
        name: skill for name, skill in stats["skills"].items() if skill["topic"] in topic_names
    }
    topics = {name: topic for name, topic in stats["topics"].items() if name in topic_names}
    by_urgency = sorted(
        skills, key=lambda name: (not skills[name]["due_now"], skills[name]["mastery"])
    )
    listed_names = list_kind_names() if lists_all else by_urgency[:_MAX_SKILL_ROW_COUNT]
    rows = []
    for topic_name, topic in topics.items():
        if lists_all or topic["attempts"]:
            rows.append(_format_topic_row(topic_name, topic))
            names = filter(listed_names.__contains__, list_kind_names(topic_name))
            rows += [_format_skill_row(name, skills.get(name), now) for name in names]
    header = _NARROW_HEADER if is_narrow_terminal() else _HEADER
    cells = [[row.get(column, "") for column in header] for row in rows]
    sentences = []
    if cells:
        yield Table(header, cells, is_right_aligned=False)
        sentences.append("Each topic shows how many of its skills you have tried.")
    if not lists_all and len(skills) > _MAX_SKILL_ROW_COUNT:
        sentences.append(
            f"The {_MAX_SKILL_ROW_COUNT} that most need work are listed. Add --topic for the rest."
        )
    if not lists_all and (unseen := [name for name in topics if not topics[name]["attempts"]]):
        sentences.append(f"You have not started {format_series(unseen, 'or')}.")
    yield Paragraph(" ".join(sentences))


def _format_topic_row(name: str, topic: TopicStats) -> Row:
    return {
        "Skill": f"{name} ({topic['skills_tried']}/{topic['skills']})",
        "Tried": str(topic["attempts"]),
        "Mastery": _format_mastery(topic["mastery"]),
        "Due": f"{topic['skills_due']} now" if topic["skills_due"] else "",
    }


def _format_skill_row(name: str, skill: SkillStats | None, now: float) -> Row:
    if skill is None:
        return {"Skill": f"  {name}", "Due": "new"}
    wait = _format_wait(datetime.fromisoformat(skill["due"]).timestamp() - now)
    return {
        "Skill": f"  {name}",
        "Level": skill["level"],
        "Tried": str(skill["attempts"]),
        "Mastery": _format_mastery(skill["mastery"]),
        "Time": format_duration(skill["seconds_a_problem"]),
        "Due": "now" if skill["due_now"] else wait,
    }


def _format_mastery(mastery: float) -> str:
    bar = ("█" * round(_BAR_WIDTH * mastery)).ljust(_BAR_WIDTH, "░")
    return f"{mastery:4.0%}" if is_narrow_terminal() else f"{bar} {mastery:4.0%}"


def _format_wait(seconds: float) -> str:
    minutes = max(1, ceil(seconds / 60))
    if minutes < 60:
        return f"{minutes} min"
    hours = round(minutes / 60)
    return f"{hours} h" if hours < 24 else format_count(round(hours / 24), "day")


def _write_misconceptions(stats: Stats, totals: Mapping[str, MisconceptionTotal]) -> Iterator[Text]:
    """Those that are still open come first."""
    for id in sorted(totals, key=lambda id: id not in stats["open_mistakes"]):
        if misconception := find_misconception(id, totals[id].kind):
            remark = "" if id in stats["open_mistakes"] else ", not lately"
            yield write_misconception_total(misconception, totals[id].attempt_count, remark)
