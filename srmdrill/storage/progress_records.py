"""The rows of the progress database. Times are Unix times."""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple, NotRequired, TypedDict

from srmdrill.core.kind import TopicOptions


class AttemptStatus(StrEnum):
    FINISHED = "finished"
    # Left midway, or an exam question without an answer. Its score counts toward nothing.
    UNFINISHED = "unfinished"
    # An answer in an exam that has not been handed in, so it may still be replaced.
    PENDING = "pending"


class SelectionRecord(NamedTuple):
    """What the command asked for."""

    topic_names: tuple[str, ...]
    options: TopicOptions


class ResponseRecord(TypedDict):
    response: str
    verdict: str
    misconceptions: Sequence[str]
    # Schema 1 did not store hints by part.
    hint_count: NotRequired[int]


class PartRecord(TypedDict):
    responses: list[ResponseRecord]
    hint_count: NotRequired[int]
    is_revealed: NotRequired[bool]


class AttemptRecord(NamedTuple):
    recorded_at: float
    # "practice" or "exam".
    mode: str
    status: AttemptStatus
    kind: str
    # Empty for a problem from a file.
    level: str
    has_options: bool
    # The probability that a blind guess at the final answer is correct.
    guess_probability: float
    score: float
    # The score without the parts that were answered after a hint.
    unaided_credit: float
    seconds: float
    hint_count: int
    # The ids of those that were diagnosed, and of those that the problem would have shown.
    misconceptions: tuple[str, ...]
    exposed_misconceptions: tuple[str, ...]
    # Those under which the problem was sampled.
    topic_options: TopicOptions
    # None for a problem from a file.
    selection: SelectionRecord | None
    # The table from which `generation.registry.build_problem` rebuilds it.
    problem: Mapping[str, object]
    # Each part's responses, verdicts and hints, by part name.
    parts: Mapping[str, PartRecord]
    exam_id: str | None = None
    question_number: int | None = None


class Skill(NamedTuple):
    """The state of one problem kind."""

    level: str
    # The count of consecutive good results if positive, or of poor ones if negative.
    streak: int
    # The FSRS memory state. Stability is in days.
    stability: float
    difficulty: float
    reviewed_at: float
    due_at: float
    # Elapsed time that earlier reviews rounded down to zero days.
    uncounted_days: float = 0.0


class OpenMisconception(NamedTuple):
    id: str
    # Of the problem in which it was last diagnosed.
    kind: str
    topic_options: TopicOptions


class MisconceptionTotal(NamedTuple):
    attempt_count: int
    # A kind in which it was diagnosed.
    kind: str


class KindTotal(NamedTuple):
    attempt_count: int
    seconds: float


class Evidence(NamedTuple):
    unaided_credit: float
    guess_probability: float


class Outcome(NamedTuple):
    """An attempt as the exam would count it: fully correct without hints, or not."""

    recorded_at: float
    level: str
    guess_probability: float
    is_correct: bool


class Goal(NamedTuple):
    topic_names: tuple[str, ...]
    options: TopicOptions
    exam_date: date | None


class OpenExam(NamedTuple):
    """An exam that has not been handed in."""

    id: str
    seconds_left: float
    current_index: int
    flagged_indices: Sequence[int]
    questions: Sequence[AttemptRecord]


class ExamSummary(NamedTuple):
    id: str
    finished_at: float
    correct_count: int
    question_count: int


class ReadinessRecord(NamedTuple):
    """The estimate at the end of a session."""

    attempt_count: int
    expected: float
    lower: float
    upper: float
