"""The student's goal: how it selects problems, and the page that shows today's plan."""

from collections import Counter
from datetime import date, datetime, time
from itertools import islice

from srmdrill.document.blocks import Block, Heading, Paragraph, Table
from srmdrill.document.prose import format_count, format_series
from srmdrill.errors import InputError
from srmdrill.generation.mock_exam import count_exam_questions
from srmdrill.generation.planning import Selection, list_selected_kinds
from srmdrill.generation.registry import get_topic, list_topics
from srmdrill.practice import plan
from srmdrill.practice.formatting import is_narrow_terminal
from srmdrill.practice.skill import SECONDS_PER_DAY
from srmdrill.storage.progress_records import Goal
from srmdrill.storage.progress_repository import ProgressRepository

# A mock is due this close to the exam, if there has been none for a week.
_MOCK_DAY_COUNT = 28
_MOCK_INTERVAL_SECONDS = 7 * SECONDS_PER_DAY


def apply_goal(goal: Goal, selection: Selection) -> Selection:
    """The goal supplies only what `selection` leaves open."""
    if not selection.topic_names and not selection.kind_names:
        topic_names = tuple([name for name in list_topics() if name in goal.topic_names])
        selection = selection._replace(topic_names=topic_names)
    with_options = selection._replace(options=goal.options | selection.options)
    try:
        list_selected_kinds(with_options)
    except InputError:  # The command asks for problems that the goal's convention does not have.
        return selection
    return with_options


def describe_goal(goal: Goal, now: float) -> str:
    is_whole = set(goal.topic_names) >= set(list_topics())
    text = "the whole exam" if is_whole else format_series(goal.topic_names)
    text += "".join([f", with the {value} {name}" for name, value in goal.options.items()])
    if goal.exam_date is None:
        return f"{text}."
    match plan.count_days_left(goal.exam_date, now):
        case None:
            return f"{text}. The exam date, {goal.exam_date}, has passed."
        case 0:
            return f"{text}. The exam is today."
        case day_count:
            return f"{text}. The exam is on {goal.exam_date}, in {format_count(day_count, 'day')}."


def is_mock_due(repository: ProgressRepository, goal: Goal, now: float) -> bool:
    days_left = plan.count_days_left(goal.exam_date, now)
    min_count = count_exam_questions([name for name in list_topics() if name in goal.topic_names])
    mocks = [exam for exam in repository.history.list_exams() if exam.question_count >= min_count]
    latest_time = max([exam.finished_at for exam in mocks], default=0)
    is_near = days_left is not None and 0 < days_left <= _MOCK_DAY_COUNT
    return is_near and now - latest_time > _MOCK_INTERVAL_SECONDS


def write_goal_page(repository: ProgressRepository, goal: Goal, now: float) -> list[Block]:
    state = plan.load_study_state(repository, now)
    days_left = plan.count_days_left(goal.exam_date, now)
    kind_names = list_selected_kinds(apply_goal(goal, Selection()))
    daily_count = plan.count_daily_problems(state, kind_names, days_left)
    midnight = datetime.combine(date.fromtimestamp(now), time()).timestamp()
    done_count = repository.history.count_finished_since(midnight, daily_count)
    blocks: list[Block] = [Paragraph(describe_goal(goal, now), "Goal:"), Heading("Today’s plan")]
    if (count := daily_count - done_count) <= 0:
        blocks.append(Paragraph(f"You have done today’s {daily_count} problems."))
    else:
        priorities = plan.rank_kinds(state, kind_names, days_left, now)
        counts = Counter(
            islice(plan.iterate_plan(priorities, plan.list_recent_kinds(repository)), count)
        )
        rows = [
            [p.kind_name, get_topic(p.kind_name).name, str(n), str(p.purpose)]
            for p, n in counts.items()
        ]
        header, *rows = [
            row[:1] + row[2:] if is_narrow_terminal() else row
            for row in (["Kind", "Topic", "Problems", "Why"], *rows)
        ]
        done = f" You have done {done_count}." * bool(done_count)
        blocks += [
            Paragraph(
                f"{daily_count} problems, with the topics interleaved.{done} The plan adapts "
                "as you go."
            ),
            Table(header, rows, is_right_aligned=False),
            Paragraph(f"srmdrill practice --count {count}", "Run next:"),
        ]
    if is_mock_due(repository, goal, now):
        blocks.append(Paragraph("Sit a full mock this week, with: srmdrill exam"))
    return blocks
