"""A mock exam: five options, a time limit, and no feedback until the end."""

import time
from contextlib import suppress

from srmdrill.core.response_types import OPTION_LETTERS
from srmdrill.core.statement import write_statement
from srmdrill.document.blocks import Heading, Paragraph
from srmdrill.document.prose import format_count, format_series
from srmdrill.practice.attempt import Attempt, Response
from srmdrill.practice.exam_paper import ExamPaper
from srmdrill.practice.input_reader import (
    Command,
    InputReader,
    InputTimeoutError,
    QuitRequestedError,
    parse_command,
)
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.rendering.terminal import print_blocks, print_line
lazy from srmdrill.core.statistical_tables import TABLE_WRITERS
lazy from srmdrill.grading.feedback import format_parsed_value, write_feedback
lazy from srmdrill.grading.grader import grade_part
lazy from srmdrill.practice.exam_results import write_exam_results

MINUTES_PER_QUESTION = 6

_KEYS = "f flag · o overview · q hands in"
_INSTRUCTIONS = (
    f"Type {OPTION_LETTERS[0]} to {OPTION_LETTERS[-1]} to answer, Enter to skip, a number to go "
    "to that question, f to flag it, o for an overview, t for the tables, pause to stop the "
    "clock, or q to hand in."
)


class ExamSession:
    def __init__(self, reader: InputReader, tracker: ProgressTracker, paper: ExamPaper) -> None:
        self._reader, self._tracker, self._paper = reader, tracker, paper

    def run_exam(self) -> None:
        paper = self._paper
        self._tracker.lock_exam()
        questions = format_count(len(paper.attempts), "question")
        print_line(f"{questions}, with {paper.format_time_left()}. Any that you skip come back.")
        print_line(_INSTRUCTIONS)
        try:
            self._ask_questions()
        except InputTimeoutError:
            print_line()
            print_line("", "Time is up.", "bold yellow")
        except (EOFError, KeyboardInterrupt) as error:
            # The end of piped input hands in. On a terminal, it may be the terminal closing.
            is_piped_end = isinstance(error, EOFError) and not self._reader.is_interactive
            if not (is_piped_end or isinstance(error, QuitRequestedError)):
                paper.save_progress(self._tracker)
                if self._tracker.is_persistent:
                    with suppress(OSError):
                        print_line()
                        time_left = paper.format_time_left()
                        print_line(f"Paused, with {time_left}. To resume, run: srmdrill exam")
                    return
                print_line("This exam cannot be saved, so it is handed in instead of paused.")
        paper.submit_answers(self._tracker)
        print_line()
        print_blocks(write_exam_results(paper.attempts, self._tracker.is_persistent))

    def _ask_questions(self) -> None:
        index: int | None = self._paper.current_index
        # Since the last new answer.
        skipped_indices: list[int] = []
        while index is not None:
            previously_unanswered = self._paper.list_unanswered()
            requested_index = self._ask_question(index)
            unanswered = self._paper.list_unanswered()
            is_skipped = unanswered == previously_unanswered
            skipped_indices = [*skipped_indices, index] if is_skipped else []
            next_index = next((i for i in unanswered if i > index), min(unanswered, default=None))
            # Skipping every remaining question twice is a way of finishing.
            if next_index is not None and skipped_indices.count(next_index) > 1:
                next_index = None
            index = next_index if requested_index is None else requested_index
            if index is None:
                index = self._confirm_submission()

    def _ask_question(self, index: int) -> int | None:
        """Returns the index of the question to go to, if the student names one."""
        paper, start_time = self._paper, time.monotonic()
        attempt, paper.current_index = paper.attempts[index], index
        paper.save_progress(self._tracker)
        title = f"Question {index + 1} of {len(paper.attempts)} · {paper.format_time_left()}"
        print_line()
        heading = Heading(title + " · flagged" * (index in paper.flagged_indices))
        points = (
            [] if attempt.problem.points == 1 else [Paragraph(t"({attempt.problem.points} points)")]
        )
        print_blocks([heading, *points, *write_statement(attempt.problem)])
        print_line()
        for result in attempt.list_scoring_results():
            print_line(t"You chose {format_parsed_value(result)}. Enter keeps it.")
        try:
            return self._read_answer(attempt)
        finally:
            attempt.seconds += time.monotonic() - start_time
            paper.save_progress(self._tracker)

    def _read_answer(self, attempt: Attempt) -> int | None:
        problem, part = attempt.problem, attempt.problem.final_part
        while True:
            line = self._read_line("answer> ")
            command = parse_command(line)
            if command in (Command.SKIP, Command.REVEAL):
                return None
            if (index := self._parse_question_index(line)) is not None:
                return index
            if line.lower() in ("f", "flag"):
                self._toggle_flag()
            elif command:
                refusal = "Hints and solutions are not available. " * (command is not Command.HELP)
                print_line(refusal + _INSTRUCTIONS, indent=2)
            elif (result := grade_part(problem, part, line)).parsed.value is None:
                print_line(write_feedback(problem, result), indent=2)
            else:
                attempt.start_part(part).responses.append(Response(result))
                return None

    def _toggle_flag(self) -> None:
        paper = self._paper
        paper.flagged_indices ^= {paper.current_index}
        paper.save_progress(self._tracker)
        print_line(
            "Flagged." if paper.current_index in paper.flagged_indices else "Flag removed.",
            indent=2,
        )

    def _confirm_submission(self) -> int | None:
        """Returns the index of the question to go back to, or None to hand in."""
        if not self._reader.is_interactive:
            return None
        print_line()
        print_blocks(self._paper.write_overview())
        print_line("Give a number to look again, or press Enter to hand in.")
        while line := self._read_line("finish> ", "Enter hands in"):
            if (index := self._parse_question_index(line)) is not None:
                return index
            count = len(self._paper.attempts)
            print_line(f"Give a number from 1 to {count}, or press Enter.", indent=2)
        return None

    def _read_line(self, prompt: str, keys: str = _KEYS) -> str:
        """Runs the commands that work at every prompt."""
        paper = self._paper
        while True:
            line = self._reader.read_line(
                prompt, lambda _: f"{paper.format_time_left()} · {keys}", paper.deadline
            )
            match line.lower().split():
                case ["pause"]:
                    raise KeyboardInterrupt
                case ["o" | "overview"]:
                    print_blocks(paper.write_overview())
                case ["t" | "table" | "tables", *words]:
                    _print_table(" ".join(words))
                case _:
                    return line

    def _parse_question_index(self, line: str) -> int | None:
        return next((i for i in range(len(self._paper.attempts)) if line == str(i + 1)), None)


def _print_table(prefix: str) -> None:
    if names := [name for name in TABLE_WRITERS if prefix and name.startswith(prefix)]:
        print_blocks(TABLE_WRITERS[names[0]]())
    else:
        print_line(
            f"Type {format_series([f't {name}' for name in TABLE_WRITERS], 'or')}.", indent=2
        )
