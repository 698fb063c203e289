"""The reports for a student and for a tutor, as blocks."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from srmdrill.classroom.reports.results import (
    GradedPaper,
    GradedProblem,
    PaperSummary,
    format_points,
    quote_response,
)
from srmdrill.core.problem import Problem
from srmdrill.core.statement import write_statement
from srmdrill.document.blocks import Block, Heading, ItemList, Paragraph, Table
from srmdrill.document.prose import Content, format_count, join_prose
from srmdrill.grading.feedback import format_parsed_value, format_part_value, write_feedback
from srmdrill.grading.verdicts import PartResult, Verdict
from srmdrill.numeric.formatting import format_fixed
from srmdrill.numeric.linear_algebra import compute_mean
from srmdrill.numeric.scalars import Real
lazy from srmdrill.core.solution import write_solution

_MAX_MISCONCEPTION_COUNT = 8
_MAX_UNMATCHED_COUNT = 100
_MAX_UNREADABLE_COUNT = 200


def write_score_table(paper: GradedPaper) -> list[Block]:
    """Every response as it was read, and then the remarks on them."""
    rows: list[list[Content]] = []
    remarks = []
    for graded in paper.problems:
        problem = graded.problem
        leading = [problem.id, format_points(graded.score)]
        answered = [result for result in graded.results if result.verdict is not Verdict.BLANK]
        for result in answered:
            rows.append(
                [*leading, result.part.name, format_parsed_value(result), str(result.verdict)]
            )
            leading = ["", ""]
            if feedback := write_feedback(problem, result):
                quote = quote_response(result) if result.parsed.value is None else ""
                lead = f"{problem.id} {result.part.name}:"
                remarks.append(Paragraph(join_prose([quote, feedback]), lead))
        if not answered:
            rows.append([*leading, "", "", str(Verdict.BLANK)])
        if graded.comment:
            remarks.append(Paragraph(graded.comment, f"{problem.id}:"))
    blocks = [_write_title(paper, 2), *_write_notes(paper)]
    if rows:
        blocks.append(Table(["Problem", "Score", "Part", "Read as", "Verdict"], rows, False))
    return [*blocks, Paragraph("", "Remarks"), ItemList(remarks)] if remarks else blocks


def write_explanation(paper: GradedPaper) -> list[Block]:
    """Each problem's verdicts, with its solution. An absentee may yet submit, so gets none."""
    blocks = [_write_title(paper, 1), *_write_notes(paper)]
    if paper.unmatched:
        blocks.append(Paragraph("These belong to no part of the paper, so they were not graded:"))
        blocks.append(ItemList(list_unmatched_entries(paper)))
    if not paper.has_responses:
        return [*blocks, Paragraph("No answers were received, so there is nothing to explain.")]
    for graded in paper.problems:
        blocks += _explain_problem(graded)
    return blocks


def write_class_summary(summaries: Sequence[PaperSummary], missing: list[str]) -> list[Block]:
    scored = [(s, s.score) for s in summaries if s.score is not None]
    blocks: list[Block] = [Heading(format_count(len(scored), "student"))]
    if scored:
        shares = [score / summary.max_score for summary, score in scored]
        rows = [
            [
                s.label,
                f"{format_points(score)} / {format_points(s.max_score)}",
                _format_percent(share),
            ]
            for (s, score), share in zip(scored, shares, strict=True)
        ]
        blocks.append(Table(["Student", "Score", "Percent"], rows, False))
        blocks.append(Paragraph(f"The mean is {_format_percent(compute_mean(shares))}."))
    problem_shares = defaultdict(list)
    for summary in summaries:
        for id, kind_name, score, max_score in summary.problem_scores:
            problem_shares[id, kind_name].append(score / max_score)
    if rows := [[*key, _format_percent(compute_mean(s))] for key, s in problem_shares.items()]:
        blocks += [Heading("Success rates"), Table(["Problem", "Kind", "Success"], rows, False)]
    counts = Counter(found for summary in summaries for found in summary.misconceptions)
    if rows := [[str(n), *found] for found, n in counts.most_common(_MAX_MISCONCEPTION_COUNT)]:
        blocks += [Heading("Most common mistakes"), Table(["Count", "Id", "Mistake"], rows, False)]
    unreadable = [
        f"{summary.label}, {id} {part_name}: {quote} {error}"
        for summary in summaries
        for id, part_name, quote, error in summary.unreadable
    ]
    sections = {
        "Resubmissions and adjustments": list_student_notes(summaries),
        "Unreadable answers to look at": truncate_lines(unreadable, _MAX_UNREADABLE_COUNT),
        "Handed in nothing": missing,
    }
    for title, lines in sections.items():
        blocks += [Heading(title), ItemList(lines)] if lines else []
    return blocks


def list_unmatched_entries(paper: GradedPaper) -> list[str]:
    lines = [f"{entry.location}: {entry.reason}" for entry in paper.unmatched]
    return truncate_lines(lines, _MAX_UNMATCHED_COUNT)


def list_student_notes(summaries: Sequence[PaperSummary]) -> list[str]:
    return [f"{summary.label}: {note}" for summary in summaries for note in summary.notes]


def truncate_lines(lines: Sequence[str], max_count: int) -> list[str]:
    hidden_count = len(lines) - max_count
    return [*lines[:max_count], *[f"And {hidden_count:,} more like these."] * (hidden_count > 0)]


def _format_percent(share: Real) -> str:
    return f"{format_fixed(100 * share, 0)}%"


def _write_title(paper: GradedPaper, level: int) -> Block:
    if paper.score is None:
        return Heading(f"{paper.record.label}: no answers", level)
    score, max_score = format_points(paper.score), format_points(paper.max_score)
    return Heading(f"{paper.record.label}: {score} out of {max_score}", level)


def _write_notes(paper: GradedPaper) -> list[Block]:
    return [Paragraph(text) for text in (*paper.notes, paper.comment) if text]


def _explain_problem(graded: GradedProblem) -> list[Block]:
    problem, results = graded.problem, graded.list_shown_results()
    score = f"{format_points(graded.score)} out of {format_points(graded.max_score)}"
    is_adjusted = graded.unadjusted_score is not None
    comment = " ".join(["The score is adjusted."] * is_adjusted + [graded.comment]).strip()
    is_diagnosed = any(result.misconceptions for result in results)
    return [
        Heading(f"Problem {problem.id}: {score}"),
        *write_statement(problem),
        Paragraph("", "Your answers"),
        ItemList([_explain_part(problem, result) for result in results]),
        *[Paragraph(comment, "From your tutor:")] * bool(comment),
        Heading("Solution", 3),
        *write_solution(problem, has_common_error=not is_diagnosed),
    ]


def _explain_part(problem: Problem, result: PartResult) -> Paragraph:
    part = result.part
    sentences: list[Content] = [f"{result.verdict.capitalize()}."]
    if result.verdict is not Verdict.BLANK:
        value = format_parsed_value(result)
        reading: Content = t", read as {value}" if value else ""
        sentences += [
            t"You typed {quote_response(result)}{reading}.",
            write_feedback(problem, result),
        ]
    if result.verdict is not Verdict.CORRECT:
        sentences.append(t"The answer is {format_part_value(part, problem.key[part.name])}.")
    return Paragraph(join_prose(sentences), f"{part.name}:")
