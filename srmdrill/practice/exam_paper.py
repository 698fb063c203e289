"""The state of a mock exam, which is saved after every step so that it can be resumed."""

import time
from collections.abc import Iterable, Sequence
from itertools import batched
from secrets import token_hex
from typing import Self

from srmdrill.document.blocks import Block, Paragraph, Preformatted
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.practice.assignment import Assignment
from srmdrill.practice.attempt import Attempt, restore_attempt
from srmdrill.practice.formatting import format_duration, is_narrow_terminal
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.storage.progress_records import AttemptRecord, AttemptStatus, OpenExam

_MAX_LISTED_COUNT = 10


class ExamPaper:
    def __init__(
        self, id: str, attempts: Sequence[Attempt], seconds_left: float, flagged: Iterable[int] = ()
    ) -> None:
        self.id, self.attempts, self.flagged_indices = id, attempts, set(flagged)
        # On the clock of `time.monotonic`.
        self.deadline = time.monotonic() + seconds_left
        self.current_index = 0
        self._records = [self._build_record(index) for index in range(len(attempts))]

    @classmethod
    def create_paper(cls, assignments: Iterable[Assignment], minutes: float) -> Self:
        return cls(token_hex(8), [Attempt(a, "exam") for a in assignments], 60 * minutes)

    @classmethod
    def restore_paper(cls, exam: OpenExam) -> Self:
        try:
            attempts = list(map(restore_attempt, exam.questions))
        except InputError as error:
            raise InputError(
                f"the paused exam cannot be reopened: {error} To hand it in and start another, "
                "run: srmdrill exam --new"
            ) from error
        paper = cls(exam.id, attempts, exam.seconds_left, exam.flagged_indices)
        paper.current_index = exam.current_index
        return paper

    def list_unanswered(self) -> list[int]:
        return [index for index, attempt in enumerate(self.attempts) if not attempt.parts]

    def format_time_left(self) -> str:
        return f"{format_duration(self.deadline - time.monotonic())} left"

    def save_progress(self, tracker: ProgressTracker) -> None:
        """Only the current question can have changed."""
        index = self.current_index
        self._records[index] = self._build_record(index)
        seconds_left = max(0.0, self.deadline - time.monotonic())
        exam = OpenExam(self.id, seconds_left, index, sorted(self.flagged_indices), self._records)
        tracker.save_open_exam(exam, [self._records[index]] * bool(self.attempts[index].parts))

    def submit_answers(self, tracker: ProgressTracker) -> None:
        tracker.submit_exam(self.id, list(map(self._build_record, range(len(self.attempts)))))

    def write_overview(self) -> list[Block]:
        cells = [
            f"{index + 1:>3} {_format_choice(attempt)}{' *'[index in self.flagged_indices]}"
            for index, attempt in enumerate(self.attempts)
        ]
        rows = batched(cells, 5 if is_narrow_terminal() else 7, strict=False)
        grid = Preformatted(tuple(["  ".join(row).rstrip() for row in rows]))
        return [grid, Paragraph(self.describe_state())]

    def describe_state(self) -> str:
        unanswered, flagged = (
            format_series([str(index + 1) for index in sorted(indices)])
            for indices in (self.list_unanswered(), self.flagged_indices)
        )
        state = f"Unanswered: {unanswered}." if unanswered else "Every question has an answer."
        if (count := len(self.list_unanswered())) > _MAX_LISTED_COUNT:
            state = f"{count} questions are unanswered (-)."
        return state + f" Flagged (*): {flagged}." * bool(flagged)

    def _build_record(self, index: int) -> AttemptRecord:
        record = self.attempts[index].build_record(AttemptStatus.PENDING, time.time())
        return record._replace(exam_id=self.id, question_number=index + 1)


def _format_choice(attempt: Attempt) -> str:
    for result in attempt.list_scoring_results():
        if result.parsed.value is not None:
            return str(result.part.response_type.encode_value(result.parsed.value))
    return "-"
