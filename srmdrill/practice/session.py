"""The practice loop: ask each part, grade it at once, and explain."""

import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from srmdrill.core.kind import CUSTOM_KIND_NAME
from srmdrill.core.multiple_choice import MultipleChoiceProblem
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import BooleanType
from srmdrill.core.statement import write_prompt, write_statement
from srmdrill.document.blocks import Heading, ItemList, Paragraph, Table
from srmdrill.document.prose import format_count, format_plain, join_prose
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import ZERO, Rational, round_to_places
from srmdrill.practice.assignment import Assignment
from srmdrill.practice.attempt import Attempt, PartAttempt
from srmdrill.practice.formatting import format_duration, write_misconception_total
from srmdrill.practice.input_reader import Command, InputReader, parse_command
from srmdrill.practice.tracker import ProgressTracker
from srmdrill.rendering.terminal import print_blocks, print_line
from srmdrill.storage.progress_records import AttemptStatus
lazy from srmdrill.core.hints import list_hints
lazy from srmdrill.core.solution import list_figures, write_solution
lazy from srmdrill.generation.lessons import write_lesson
lazy from srmdrill.grading.feedback import format_parsed_value, write_feedback
lazy from srmdrill.parsing.response import parse_response

_PART_KEYS = "Enter skips · ? hint · s solution · q quits"
_PAUSE_KEYS = "Enter goes on · s solution · p plot · q quits"
_COMMAND_HELP = (
    ("Enter, skip", "skip this part"),
    ("?, hint", "get the next hint"),
    ("idk", "see this part's answer, and go on"),
    ("s, solution", "see the whole solution"),
    ("p, picture", "plot the problem just finished"),
    ("learn", "read the lesson for this kind"),
    ("q, quit", "stop, with a summary"),
)
_VERDICT_LEADS = {
    Verdict.CORRECT: ("✓ Correct.", "bold green"),
    Verdict.FOLLOW_THROUGH: ("✓ Follow-through.", "bold green"),
    Verdict.IMPRECISE: ("≈ Imprecise.", "bold yellow"),
    Verdict.UNREADABLE: ("? Unreadable.", "bold yellow"),
    Verdict.WRONG: ("✗ Wrong.", "bold red"),
}
_MAX_SUMMARY_MISCONCEPTION_COUNT = 3


class PracticeSession:
    def __init__(
        self, reader: InputReader, tracker: ProgressTracker, asks_final_first: bool = False
    ) -> None:
        self._reader, self._tracker, self._asks_final_first = reader, tracker, asks_final_first
        self._finished: list[Attempt] = []
        self._unfinished: list[Attempt] = []

    def run_problems(self, assignments: Iterable[Assignment]) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            print_line("Type fractions, decimals or arithmetic, with commas between entries.")
            print_line("Enter skips a part, ? gives a hint, q quits, and help lists the rest.")
            for assignment in assignments:
                self.run_problem(assignment)
        if self._finished:
            self._tracker.save_readiness()
        self._print_summary()

    def run_problem(self, assignment: Assignment, waits_at_end: bool = True) -> None:
        problem = assignment.problem
        title = filter(None, (f"Problem {problem.id}", problem.kind.name, assignment.level))
        reason = [Paragraph(assignment.reason, "Why this one:")] if assignment.reason else []
        is_new = problem.kind.name not in (*self._tracker.list_skills(), CUSTOM_KIND_NAME)
        offer = [Paragraph("This kind is new to you. Type learn for a one-page lesson.")] * is_new
        print_line()
        print_blocks([Heading(" · ".join(title)), *reason, *offer, *write_statement(problem)])
        ask_problem = self._ask_final_first if self._asks_final_first else self._ask_parts
        attempt, start_time, is_finished = Attempt(assignment, "practice"), time.monotonic(), False
        try:
            is_answered = ask_problem(attempt)
            is_finished = True
        finally:
            attempt.seconds = time.monotonic() - start_time
            last_part = problem.final_part if self._asks_final_first else problem.asked_parts[-1]
            self._save_attempt(attempt, is_finished or attempt.has_first_try(last_part))
        if not is_answered or attempt.compute_score() < 1:
            _print_solution(attempt)
        _print_score(attempt)
        if self._reader.is_interactive and waits_at_end:
            self._wait_for_next(attempt)

    def _save_attempt(self, attempt: Attempt, is_finished: bool) -> None:
        if is_finished or attempt.is_started():
            status = AttemptStatus.FINISHED if is_finished else AttemptStatus.UNFINISHED
            self._tracker.save_attempts(attempt.build_record(status, time.time()))
            (self._finished if is_finished else self._unfinished).append(attempt)

    def _ask_parts(self, attempt: Attempt) -> bool:
        return all(self._ask_part(attempt, part) for part in attempt.problem.asked_parts)

    def _ask_final_first(self, attempt: Attempt) -> bool:
        problem, part = attempt.problem, attempt.problem.final_part
        source = problem.source if isinstance(problem, MultipleChoiceProblem) else problem
        if len(source.asked_parts) == 1:
            return self._ask_parts(attempt)
        if not self._ask_part(attempt, part, has_second_try=False):
            return False
        if attempt.parts[part.name].find_scoring_response().result.verdict.credit == 1:
            attempt.is_final_only = True
            return True
        print_line()
        print_line("Now take it step by step.")
        # The steps of a question with options are not parts of it, so they are not scored.
        steps = Attempt(attempt.assignment._replace(problem=source), attempt.mode)
        return self._ask_parts(attempt if source is problem else steps)

    def _ask_part(self, attempt: Attempt, part: Part, has_second_try: bool = True) -> bool:
        """False if the student asks for the solution."""
        problem = attempt.problem
        part_attempt = attempt.parts.get(part.name) or attempt.start_part(part)
        if part_attempt.is_revealed:  # A final answer that was shown before the steps.
            return True
        print_line()
        if not problem.has_options:
            print_line(write_prompt(part))
        while True:
            line = self._reader.read_line(f"{part.name}> ", partial(_format_status, problem, part))
            match parse_command(line):
                case Command.SKIP:
                    return True
                case Command.SOLUTION:
                    return False
                case Command.REVEAL:
                    _reveal_answer(problem, part_attempt)
                    return True
                case Command.HINT:
                    _print_hint(problem, part_attempt)
                case Command.FIGURE:
                    self._print_figures()
                case Command.LESSON:
                    _print_lesson(attempt)
                    # After the first meeting, looking the method up is help like any other.
                    part_attempt.is_aided |= problem.kind.name in self._tracker.list_skills()
                    print_line()
                    print_blocks([Heading("Your problem"), *write_statement(problem)])
                    return self._ask_part(attempt, part, has_second_try)
                case Command.HELP:
                    _print_help()
                case _:
                    result = attempt.submit_response(part, line)
                    if not _report_result(problem, part_attempt, result, has_second_try):
                        return True

    def _wait_for_next(self, attempt: Attempt) -> None:
        while True:
            match parse_command(self._reader.read_line("next> ", lambda _: _PAUSE_KEYS)):
                case Command.SKIP:
                    return
                case Command.SOLUTION:
                    _print_solution(attempt)
                case Command.LESSON:
                    _print_lesson(attempt)
                case Command.FIGURE:
                    self._print_figures()
                case Command.HELP:
                    _print_help()
                case _:
                    print_line("This problem is finished. Press Enter to go on.", indent=2)

    def _print_figures(self) -> None:
        """Of the last finished problem, because a figure would give away the current one."""
        figures = list_figures(self._finished[-1].problem) if self._finished else []
        if not self._finished:
            print_line("Plots come after a problem is finished.", indent=2)
        elif not figures:
            print_line("The problem just finished has no plot.", indent=2)
        for index, figure in enumerate(figures):
            # Each one fills a small terminal.
            if index and self._reader.is_interactive:
                self._reader.read_line("more> ", lambda _: "Enter shows the next plot")
            print_blocks([figure])

    def _print_summary(self) -> None:
        finished, sentences = self._finished, []
        if finished:
            total = _format_score(sum([attempt.compute_score() for attempt in finished], ZERO))
            duration = format_duration(sum(attempt.seconds for attempt in finished))
            sentences.append(f"{format_count(len(finished), 'problem')} in {duration}.")
            sentences.append(f"Score: {total} out of {len(finished)}.")
        if self._unfinished:
            sentences.append("The problem that you left is unfinished, and is not scored.")
        print_line()
        print_blocks(
            [Heading("Summary"), Paragraph(" ".join(sentences) or "No problems attempted.")]
        )
        diagnosed = [m for a in (*finished, *self._unfinished) for m in a.list_misconceptions()]
        by_id = {misconception.id: misconception for misconception in diagnosed}
        if counts := Counter(m.id for m in diagnosed).most_common(_MAX_SUMMARY_MISCONCEPTION_COUNT):
            items = [write_misconception_total(by_id[id], count) for id, count in counts]
            print_line()
            print_blocks([Paragraph("", "To work on"), ItemList(items)])
        if finished:
            print_line()
            print_line("See your progress with: srmdrill stats")


def _format_status(problem: Problem, part: Part, text: str) -> str:
    """How the text typed so far is being parsed."""
    if parse_command(text):
        return _PART_KEYS
    parsed = parse_response(text, part, problem.key[part.name])
    if parsed.value is None:
        return format_plain(parsed.error)
    return format_plain(t"reads as {part.response_type.format_answer(parsed.value)}")


def _report_result(
    problem: Problem, part_attempt: PartAttempt, result: PartResult, has_second_try: bool
) -> bool:
    """Prints the verdict, and returns whether the part is asked again."""
    is_wrong = result.verdict is Verdict.WRONG
    wrong_count = sum(r.verdict is Verdict.WRONG for r, _ in part_attempt.responses)
    # After a wrong yes or no, only one answer is left.
    is_last_try = wrong_count > 1 or isinstance(result.part.response_type, BooleanType)
    is_last_try &= has_second_try
    value = format_parsed_value(result)
    feedback = write_feedback(problem, result, reveals_answer=is_last_try)
    lead, style = _VERDICT_LEADS[result.verdict]
    print_line(join_prose([t"Read as {value}." if value else "", feedback]), lead, style, indent=2)
    if is_wrong and is_last_try:
        _reveal_answer(problem, part_attempt)
        return False
    if is_wrong and not has_second_try:
        return False
    if is_wrong:
        print_line("Have one more try, or press Enter to go on.", indent=2)
    return result.verdict.credit < 1


def _reveal_answer(problem: Problem, part_attempt: PartAttempt) -> None:
    part_attempt.is_revealed = True
    part = part_attempt.part
    answer = part.response_type.format_answer(problem.key[part.name])
    print_line(t"The answer is {answer}.", indent=2)


def _print_hint(problem: Problem, part_attempt: PartAttempt) -> None:
    hints = list_hints(problem, part_attempt.part.name)
    if part_attempt.hint_count < len(hints):
        title, text = hints[part_attempt.hint_count]
        part_attempt.hint_count += 1
        print_line(text, f"{title}:", "bold cyan", indent=2)
    else:
        quantifier = "no more" if hints else "no"
        print_line(f"This part has {quantifier} hints. Type idk to see its answer.", indent=2)


def _print_lesson(attempt: Attempt) -> None:
    print_line()
    print_blocks(write_lesson(attempt.problem.kind.name, attempt.assignment.topic_options))


def _print_help() -> None:
    print_blocks([Table(("Type", "To"), _COMMAND_HELP, is_right_aligned=False)])


def _print_solution(attempt: Attempt) -> None:
    solution = write_solution(attempt.problem, has_common_error=not attempt.list_misconceptions())
    print_line()
    print_blocks([Heading("Solution", 3), *solution])


def _print_score(attempt: Attempt) -> None:
    score, credit = attempt.compute_score(), attempt.compute_unaided_credit()
    text = f"{_format_score(score)} out of 1, in {format_duration(attempt.seconds)}."
    if credit < score:
        text += f" You earned {_format_score(credit)} of that without hints."
    print_line()
    print_line(text, "Score:")


def _format_score(score: Rational) -> str:
    return format_number(round_to_places(score, 2))
