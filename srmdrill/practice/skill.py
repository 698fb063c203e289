"""How a result changes a skill: its level, and when its next review is due."""

from datetime import UTC, datetime, timedelta

lazy from fsrs import Card, Rating, Scheduler, State

from srmdrill.core.kind import LEVELS
from srmdrill.storage.progress_records import Skill

SECONDS_PER_DAY = 86_400
MAX_INTERVAL_DAYS = 180
_RELEARNING_SECONDS = 600
# This many consecutive good or poor results change the level.
_STREAK_LENGTH = 2
_HALF_CREDIT = 0.5


def get_due_time(skill: Skill, now: float) -> float:
    """A review that is dated after `now` was stored under a wrong clock, so its skill is due."""
    if skill.reviewed_at > now:
        return now
    return min(skill.due_at, skill.reviewed_at + MAX_INTERVAL_DAYS * SECONDS_PER_DAY)


def update_skill(skill: Skill | None, credit: float, problem_level: str, now: float) -> Skill:
    """`credit` is the unaided credit. `problem_level` is empty if it is unknown."""
    level, streak = (skill.level, skill.streak) if skill else (LEVELS[0], 0)
    level, streak = _update_level(level, streak, credit, problem_level or level)
    # FSRS floors elapsed time to whole days. Round it instead, and carry what rounds to zero.
    elapsed_days = 0.0
    if skill and now >= skill.reviewed_at:
        elapsed_days = skill.uncounted_days + (now - skill.reviewed_at) / SECONDS_PER_DAY
    card = _review_card(skill, credit, round(elapsed_days), datetime.fromtimestamp(now, UTC))
    assert card.stability is not None and card.difficulty is not None
    return Skill(
        level,
        streak,
        min(card.stability, MAX_INTERVAL_DAYS),
        card.difficulty,
        reviewed_at=now,
        due_at=card.due.timestamp() if credit > _HALF_CREDIT else now + _RELEARNING_SECONDS,
        uncounted_days=0.0 if round(elapsed_days) else elapsed_days,
    )


def _update_level(level: str, streak: int, credit: float, problem_level: str) -> tuple[str, int]:
    index = LEVELS.index(level)
    # Passing an easier problem, or failing a harder one, says nothing about this level.
    difference = LEVELS.index(problem_level) - index
    if credit == 1 and difference >= 0:
        streak = max(streak, 0) + 1
    elif credit < _HALF_CREDIT and difference <= 0:
        streak = min(streak, 0) - 1
    elif not difference:
        streak = 0
    new_index = index + (streak >= _STREAK_LENGTH) - (streak <= -_STREAK_LENGTH)
    if new_index != index and 0 <= new_index < len(LEVELS):
        return LEVELS[new_index], 0
    return level, streak


def _review_card(skill: Skill | None, credit: float, day_count: int, now: datetime) -> Card:
    rating = Rating.Good if credit == 1 else Rating.Hard if credit > _HALF_CREDIT else Rating.Again
    card = Card(card_id=0)
    if skill:
        stability = min(skill.stability, MAX_INTERVAL_DAYS)
        # A late review earns no more than a punctual one, so a fast clock gains nothing.
        day_count = min(day_count, max(1, round(stability)))
        if rating is Rating.Hard:
            # FSRS counts Hard as a pass, but only full credit may lengthen an interval.
            stability, day_count = stability * credit, 0
        card = Card(
            card_id=0,
            state=State.Review,
            stability=stability,
            difficulty=skill.difficulty,
            last_review=now - timedelta(days=day_count),
        )
    scheduler = Scheduler(
        learning_steps=(),
        relearning_steps=(),
        maximum_interval=MAX_INTERVAL_DAYS,
        enable_fuzzing=False,
    )
    return scheduler.review_card(card, rating, now)[0]
