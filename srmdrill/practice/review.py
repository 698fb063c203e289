"""Past exams and missed problems, one at a time."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from random import Random

from srmdrill.core.kind import LEVELS
from srmdrill.document.blocks import Block, Heading, Paragraph, Table
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection, list_variant_specs
from srmdrill.practice.assignment import Assignment
from srmdrill.practice.attempt import Attempt, restore_attempt
from srmdrill.practice.exam_results import write_explanation, write_result_tables
from srmdrill.practice.formatting import format_duration
from srmdrill.practice.input_reader import Command, InputReader, parse_command
from srmdrill.practice.session import PracticeSession
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.rendering.terminal import print_blocks, print_line
from srmdrill.storage.progress_records import AttemptRecord, ExamSummary

_MAX_MISS_COUNT = 100
_MAX_LISTED_EXAM_COUNT = 5
_MAX_SAMPLE_COUNT = 25
_KEYS = "Enter goes on · b back · v variant · q quits"
_INSTRUCTIONS = (
    "Press Enter for the next, or type b to go back, a number to jump, v for a fresh variant, or "
    "q to quit."
)


class ReviewSession:
    def __init__(self, reader: InputReader, tracker: ProgressTracker) -> None:
        self._reader, self._tracker, self._repository = reader, tracker, tracker.repository

    def review_misses(self, kind_names: Sequence[str]) -> None:
        if exams := self._repository.history.list_exams():
            print_blocks(_write_exam_list(exams))
            print_line()
        if records := self._repository.history.list_misses(kind_names, _MAX_MISS_COUNT):
            print_line(f"{format_count(len(records), 'missed problem')}, latest first.")
            self._browse_records(records, "Miss", waits_first=bool(exams))
        else:
            print_line("You have no missed problems to review. Go on with: srmdrill practice")

    def review_exam(self, number: int) -> None:
        exams = self._repository.history.list_exams()
        if number > len(exams):
            raise InputError(
                f"--exam is {number}, but you have handed in {format_count(len(exams), 'exam')}."
            )
        records = self._repository.history.list_exam_questions(exams[number - 1].id)
        print_blocks(write_result_tables(list(map(restore_attempt, records))))
        print_line()
        self._browse_records(records, "Question", waits_first=True)

    def _browse_records(
        self, records: Sequence[AttemptRecord], noun: str, waits_first: bool
    ) -> None:
        print_line(_INSTRUCTIONS)
        with suppress(EOFError, KeyboardInterrupt):
            is_waiting = waits_first and self._reader.is_interactive
            index = self._read_next_index(None, -1, len(records)) if is_waiting else 0
            while index < len(records):
                attempt = _print_record(records[index], f"{noun} {index + 1} of {len(records)}")
                index = self._read_next_index(attempt, index, len(records))

    def _read_next_index(self, attempt: Attempt | None, index: int, count: int) -> int:
        while True:
            print_line()
            line = self._reader.read_line("review> ", lambda _: _KEYS)
            command = parse_command(line)
            if command is Command.SKIP:
                return index + 1
            if line.lower() in ("b", "back"):
                return max(index - 1, 0)
            if line in map(str, range(1, count + 1)):
                return int(line) - 1
            if attempt and line.lower() in ("v", "variant"):
                self._run_variant(attempt)
            else:
                print_line(_INSTRUCTIONS, indent=2)

    def _run_variant(self, attempt: Attempt) -> None:
        if variant := sample_variant(Random(), attempt):
            PracticeSession(self._reader, self._tracker).run_problem(variant, waits_at_end=False)
            self._tracker.save_readiness()
        else:
            print_line("This problem has no variants.", indent=2)


def sample_variant(rng: Random, attempt: Attempt) -> Assignment | None:
    """Prefers the same form, and then a problem that would show the same mistake."""
    original, assignment = attempt.problem, attempt.assignment
    selection = Selection((original.kind.name,), has_options=original.has_options)
    generator = ProblemGenerator(rng, selection)
    generator.exclude_problem(original)
    levels = dict.fromkeys([assignment.level or LEVELS[1], *LEVELS])
    specs = [
        s
        for v in levels
        for s in list_variant_specs(original.kind.name, v, assignment.topic_options)
    ]
    specs = sorted(rng.sample(specs, len(specs)), key=lambda spec: spec.level != assignment.level)
    fallback = None
    for target in (*attempt.list_misconceptions()[:1], None):
        for spec in specs:
            if problem := generator.sample_problem("variant", spec, target, _MAX_SAMPLE_COUNT):
                variant = Assignment(problem, spec.options, spec.level)
                if type(problem.form) is type(original.form):
                    return variant
                fallback = fallback or variant
    return fallback


def _print_record(record: AttemptRecord, title: str) -> Attempt | None:
    source = f"an exam (question {record.question_number})" if record.exam_id else record.mode
    when = (
        f"From {source} on {date.fromtimestamp(record.recorded_at)}, in "
        f"{format_duration(record.seconds)}."
    )
    print_line()
    print_blocks(
        [Heading(" · ".join(filter(None, (title, record.kind, record.level)))), Paragraph(when)]
    )
    print_line()
    try:
        attempt = restore_attempt(record)
    except InputError as error:
        print_line(f"This problem cannot be reopened: {error}")
        return None
    print_blocks(write_explanation(attempt))
    return attempt


def _write_exam_list(exams: Sequence[ExamSummary]) -> list[Block]:
    rows = [
        (
            number,
            str(date.fromtimestamp(exam.finished_at)),
            f"{exam.correct_count} of {exam.question_count}",
        )
        for number, exam in enumerate(exams, 1)
    ]
    return [
        Heading("Past exams"),
        Table(("Exam", "Date", "Score"), rows[-_MAX_LISTED_EXAM_COUNT:], is_right_aligned=False),
        Paragraph(f"To reopen a whole exam, run: srmdrill review --exam {len(exams)}"),
    ]
