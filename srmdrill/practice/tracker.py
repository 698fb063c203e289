"""Saves attempts, and applies each exactly once to its skill and to the open misconceptions."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from srmdrill.core.kind import CUSTOM_KIND_NAME
from srmdrill.storage.progress_database import (
    ProgressError,
    acquire_exam_lock,
    try_excluding_exams,
)
from srmdrill.storage.progress_records import (
    AttemptRecord,
    AttemptStatus,
    Goal,
    OpenExam,
    OpenMisconception,
    ReadinessRecord,
    Skill,
)
from srmdrill.storage.progress_repository import ProgressRepository
lazy from srmdrill.practice.plan import (
    StudyState,
    list_recent_kinds,
    load_readiness,
    load_study_state,
)
lazy from srmdrill.practice.skill import update_skill
lazy from srmdrill.rendering.terminal import print_warning

# A misconception is closed after this many fully correct, unaided problems that would show it.
_MIN_AVOIDED_COUNT = 2


class ProgressTracker:
    """Progress as a session uses it. A failure is reported once, and the session continues."""

    def __init__(self, path: Path | None) -> None:
        self._resources = ExitStack()
        try:
            self._open_repository(path)
            settle_abandoned_exams(self.repository)
        except ProgressError as error:
            self._continue_in_memory(error)

    @property
    def is_persistent(self) -> bool:
        """False once progress is only kept in memory."""
        return self.repository.path is not None

    def close(self) -> None:
        self._resources.close()

    def list_skills(self) -> dict[str, Skill]:
        return self._run_action(ProgressRepository.list_skills)

    def list_open_misconceptions(self) -> list[OpenMisconception]:
        return self._run_action(ProgressRepository.list_open_misconceptions)

    def save_attempts(self, *records: AttemptRecord) -> None:
        """In one transaction. A pending attempt is stored, but not yet applied."""
        self._run_transaction(lambda repository: _save_attempts(repository, records))

    def find_goal(self) -> Goal | None:
        return self._run_action(ProgressRepository.find_goal)

    def load_study_state(self, now: float) -> StudyState:
        return self._run_action(lambda repository: load_study_state(repository, now))

    def list_recent_kinds(self) -> list[str]:
        return self._run_action(list_recent_kinds)

    def save_readiness(self) -> None:
        """Adds a point to the trend that `stats` plots."""
        self._run_transaction(_save_readiness)

    def list_paused_exams(self) -> list[OpenExam]:
        """Empty while an exam is running, since it cannot be told from a paused one."""

        def list_exams(repository: ProgressRepository) -> list[OpenExam]:
            if not repository.path or not repository.list_open_exams():
                return []
            with try_excluding_exams(repository.path) as is_excluded:
                return repository.list_open_exams() if is_excluded else []

        return self._run_action(list_exams)

    def save_open_exam(self, exam: OpenExam, pending: Iterable[AttemptRecord]) -> None:
        def save_exam(repository: ProgressRepository) -> None:
            repository.save_open_exam(exam)
            _save_attempts(repository, pending)

        self._run_transaction(save_exam)

    def submit_exam(self, exam_id: str, questions: Sequence[AttemptRecord]) -> None:
        """Unless all are unanswered, every question is stored, so the paper can be reviewed."""
        records = [
            question._replace(
                status=AttemptStatus.FINISHED if question.parts else AttemptStatus.UNFINISHED,
                recorded_at=time.time(),
            )
            for question in questions
        ]

        def save_exam(repository: ProgressRepository) -> None:
            repository.delete_open_exam(exam_id)
            if any(record.parts for record in records):
                _save_attempts(repository, records)
            _save_readiness(repository)

        self._run_transaction(save_exam)

    def lock_exam(self) -> None:
        """Until `close`, no other process takes the running exam for a paused one."""

        def acquire_lock(repository: ProgressRepository) -> None:
            if repository.path:
                self._resources.enter_context(closing(acquire_exam_lock(repository.path)))

        self._run_action(acquire_lock)

    def _open_repository(self, path: Path | None) -> None:
        self.repository = self._resources.enter_context(closing(ProgressRepository(path)))

    def _run_action[T](self, action: Callable[[ProgressRepository], T]) -> T:
        try:
            return action(self.repository)
        except ProgressError as error:
            self._continue_in_memory(error)
            return action(self.repository)

    def _run_transaction(self, action: Callable[[ProgressRepository], None]) -> None:
        def run_action(repository: ProgressRepository) -> None:
            with repository.hold_transaction():
                action(repository)

        self._run_action(run_action)

    def _continue_in_memory(self, error: ProgressError) -> None:
        print_warning(f"{error} You can go on, but this session will not be saved.", "Warning:")
        self._open_repository(None)


def settle_abandoned_exams(repository: ProgressRepository) -> None:
    """Counts an interrupted exam from schema 1, which stored too little to resume it."""

    def list_abandoned() -> list[tuple[int, AttemptRecord]]:
        pending = repository.history.list_attempts(AttemptStatus.PENDING).items()
        return [(attempt_id, record) for attempt_id, record in pending if not record.exam_id]

    if list_abandoned():
        with repository.hold_transaction():
            for attempt_id, record in list_abandoned():
                repository.finish_attempt(attempt_id)
                _apply_attempt(
                    repository, attempt_id, record._replace(status=AttemptStatus.FINISHED)
                )


def _save_attempts(repository: ProgressRepository, records: Iterable[AttemptRecord]) -> None:
    for record in records:
        attempt_id = repository.save_attempt(record)
        if record.status is not AttemptStatus.PENDING:
            _apply_attempt(repository, attempt_id, record)


def _save_readiness(repository: ProgressRepository) -> None:
    if repository.list_skills():
        count = sum(
            total.attempt_count for total in repository.history.compute_kind_totals().values()
        )
        estimate = load_readiness(repository, time.time()).total
        repository.save_readiness(ReadinessRecord(count, *estimate[:3]))


def _apply_attempt(repository: ProgressRepository, attempt_id: int, record: AttemptRecord) -> None:
    """An unfinished attempt changes no skill, but it still opens its misconceptions."""
    if record.kind == CUSTOM_KIND_NAME:  # Practice cannot sample it, and its ids are the tutor's.
        return
    if record.status is AttemptStatus.FINISHED:
        credit, skill = record.unaided_credit, repository.list_skills().get(record.kind)
        skill = update_skill(skill, credit, record.level, record.recorded_at)
        repository.save_skill(record.kind, skill)
        repository.record_exposures(record.exposed_misconceptions, credit == 1, attempt_id)
    for id in record.misconceptions:
        misconception = OpenMisconception(id, record.kind, record.topic_options)
        repository.open_misconception(misconception, attempt_id)
    repository.close_misconceptions(_MIN_AVOIDED_COUNT)
