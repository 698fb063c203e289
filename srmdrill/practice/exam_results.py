"""What is shown after a mock exam."""

from collections.abc import Iterator, Sequence

from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_questions, write_statement
from srmdrill.document.blocks import Block, Heading, ItemList, Paragraph, Table
from srmdrill.document.prose import Content, join_prose
from srmdrill.generation.registry import get_topic, list_topics
from srmdrill.grading.feedback import format_parsed_value, write_feedback
from srmdrill.grading.verdicts import Verdict
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import ZERO
from srmdrill.practice.attempt import Attempt
from srmdrill.practice.formatting import format_duration, is_narrow_terminal

# If it is saved, a longer exam's solutions are left to `review`, one to a screen.
_MAX_EXPLAINED_COUNT = 10
_VERDICT_SYMBOLS = {Verdict.CORRECT: "✓", Verdict.WRONG: "✗"}


def write_exam_results(attempts: Sequence[Attempt], is_saved: bool) -> Iterator[Block]:
    """The tables come after the solutions, so that they are still on screen at the end."""
    missed = [(n, attempt) for n, attempt in enumerate(attempts, 1) if attempt.compute_score() < 1]
    has_solutions = len(attempts) <= _MAX_EXPLAINED_COUNT or not is_saved
    for number, attempt in missed if has_solutions else ():
        yield Heading(f"Solution to question {number}")
        yield from write_explanation(attempt)
    yield from write_result_tables(attempts)
    if missed and has_solutions:
        yield Paragraph("The solutions to those you missed are above.")
    elif missed and any(attempt.parts for attempt in attempts):
        yield Paragraph("For the solutions to those you missed, run: srmdrill review")


def write_result_tables(attempts: Sequence[Attempt]) -> Iterator[Block]:
    is_narrow = is_narrow_terminal()
    number_header, verdict_header = ("#", "") if is_narrow else ("Question", "Verdict")
    header = (number_header, "Kind", "Yours", "Key", verdict_header, "Time")
    rows = [_write_row(number, attempt, is_narrow) for number, attempt in enumerate(attempts, 1)]
    yield Heading("Results")
    yield Table(header, rows, is_right_aligned=False)
    groups = {
        name: group
        for name, topic in list_topics().items()
        if (group := [a for a in attempts if get_topic(a.problem.kind.name) is topic])
    }
    if len(groups) > 1:
        topic_rows = [(name, *_summarize_attempts(group)) for name, group in groups.items()]
        yield Table(("Topic", "Correct", "Time each"), topic_rows, is_right_aligned=False)
    score, pace = _summarize_attempts(attempts)
    text = f"{score}, at {pace} a question."
    if any(attempt.problem.points != 1 for attempt in attempts):
        earned = sum([a.problem.points * a.compute_score() for a in attempts], ZERO)
        total = sum([attempt.problem.points for attempt in attempts], ZERO)
        text += f" That is {format_number(earned)} of {format_number(total)} points."
    yield Paragraph(text, "Score:")


def _summarize_attempts(attempts: Sequence[Attempt]) -> tuple[str, str]:
    correct_count = sum(attempt.compute_score() == 1 for attempt in attempts)
    pace = format_duration(sum(attempt.seconds for attempt in attempts) / len(attempts))
    return f"{correct_count} out of {len(attempts)}", pace


def write_explanation(attempt: Attempt) -> Iterator[Block]:
    """The problem, each response with its feedback, and the solution."""
    problem = attempt.problem
    yield from write_statement(problem)
    yield from write_questions(problem)
    items = []
    for name, part_attempt in attempt.parts.items():
        for result, _ in part_attempt.responses:
            # The solution follows, so the feedback need not repeat its reasons.
            feedback = write_feedback(problem, result, reveals_answer=False)
            typed: Content = f"For {name}, you typed “{result.response}”."
            if problem.has_options and result.parsed.value is not None:
                typed = t"You chose {format_parsed_value(result)}."
            items.append(join_prose([typed, f"{result.verdict.capitalize()}.", feedback]))
    if items:
        yield Heading("Your answer" + "s" * (len(items) > 1), 3)
        yield ItemList(items) if len(items) > 1 else Paragraph(items[0])
    else:
        yield Paragraph("You gave no answer.")
    yield Heading("Solution", 3)
    yield from write_solution(problem, has_common_error=not attempt.list_misconceptions())


def _write_row(number: int, attempt: Attempt, is_narrow: bool) -> list[Content]:
    problem, part = attempt.problem, attempt.problem.final_part
    result = next(iter(attempt.list_scoring_results()), None)
    verdict = result.verdict if result else Verdict.BLANK
    return [
        number,
        problem.kind.stored_name if is_narrow else problem.kind.name,
        format_parsed_value(result) if result else "",
        part.response_type.format_value(problem.key[part.name]),
        _VERDICT_SYMBOLS.get(verdict, "") if is_narrow else verdict.value,
        format_duration(attempt.seconds),
    ]
