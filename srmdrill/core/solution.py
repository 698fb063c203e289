"""The worked solution, derived from the trace."""

from collections.abc import Sequence
from functools import cache

from srmdrill.core import steps
from srmdrill.core.equations import build_calculation, build_general_rule, write_comparison
from srmdrill.core.formula import Notation, Rule
from srmdrill.core.misconception import Misconception
from srmdrill.core.multiple_choice import MultipleChoiceProblem
from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import Value, get_entries
from srmdrill.document.blocks import Block, Equations, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Content, Prose, compose_prose, join_prose
from srmdrill.expression.builders import build_result
from srmdrill.expression.nodes import Node
from srmdrill.numeric.scalars import ZERO


def write_solution(problem: Problem, has_common_error: bool = True) -> list[Block]:
    """Omit the common error where the student's own has just been explained."""
    blocks = _write_steps(problem.record_trace().steps, problem.form.get_notation())
    blocks.append(Paragraph(write_answer(problem), "Answer:"))
    # Where each statement has its own reason, a common error would only repeat one.
    has_common_error &= not problem.form.list_content_ids()
    for misconception in problem.misconceptions if has_common_error else ():
        if misconception.is_error and (part := problem.find_diagnostic_part(misconception)):
            return [*blocks, _write_common_error(problem, misconception, part)]
    return blocks


def list_figures(problem: Problem) -> list[Figure]:
    return problem.form.list_figures(problem.record_trace())


def write_answer(problem: Problem) -> Prose:
    part, value = problem.final_part, problem.key[problem.final_part.name]
    if isinstance(problem, MultipleChoiceProblem) and problem.source_part.response_type.is_numeric:
        exact = _write_value(problem.source_part, problem.source.key[problem.source_part.name])
        return join_prose([part.response_type.format_value(value), exact])
    return _write_value(part, value)


def write_key(problem: Problem) -> Prose:
    """Every asked part's name and value, on one line."""
    values = [
        Prose((f"{part.name} ", *part.response_type.format_value(problem.key[part.name])))
        for part in problem.asked_parts
    ]
    return join_prose(values, "; ")


def _get_symbol(part: Part) -> Node | None:
    label = compose_prose(part.label)
    is_symbol = part.response_type.is_numeric and len(label) == 1
    return label[0] if is_symbol and not isinstance(label[0], str) else None


def _write_value(part: Part, value: Value) -> Prose:
    if part.conclusions:
        return compose_prose(
            t"{part.response_type.format_value(value)}, {part.conclusions[bool(value)]}"
        )
    if symbol := _get_symbol(part):
        return Prose((build_result([symbol], get_entries(value)),))
    return part.response_type.format_answer(value)


def _write_common_error(problem: Problem, misconception: Misconception, part: Part) -> Paragraph:
    value = problem.compute_outcome(misconception).values[part.name]
    if part.conclusions:
        result = t"conclude that {part.conclusions[bool(value)]}"
    elif problem.has_options:
        result = t"choose {part.response_type.format_value(value)}"
    elif symbol := _get_symbol(part):
        result = t"get {build_result([symbol], get_entries(value))}"
    elif part.label:
        result = t"get {part.response_type.format_answer(value)} for {part.label}"
    else:
        result = t"answer {part.response_type.format_answer(value)}"
    text = t"A candidate who {misconception.action} would {result}. {misconception.rule}"
    return Paragraph(text, "Common error.")


def _write_steps(recorded: Sequence[steps.Step], notation: Notation) -> list[Block]:
    """Consecutive lines of mathematics share one block."""
    blocks: list[Block] = []
    introduced: set[Rule] = set()
    lines: list[Content] = []

    def add_block(block: Block) -> None:
        blocks.extend((Equations(lines), block) if lines else (block,))
        lines.clear()

    for step in recorded:
        if type(step) is steps.Calculation or type(step) is steps.Comparison:
            if is_first_use := (rule := step[0]) not in introduced:
                introduced.add(rule)
                if introduction := _introduce_rule(rule):
                    add_block(introduction)
            lines += _write_lines(step, notation, is_first_use)
        elif type(step) is steps.Section and step.title:
            add_block(Paragraph(step.text, f"{step.title}."))
        elif type(step) is steps.Remark and isinstance(step.block, Equations):
            lines += step.block.lines
        elif type(step) is steps.Remark:
            add_block(step.block)
        elif type(step) is steps.Selection:
            superlative, noun, values, labels, index = step
            best = build_result((), values[index] + ZERO)
            add_block(Paragraph(t"The {superlative} {noun} is {best}, for {labels[index]}."))
    return [*blocks, Equations(lines)] if lines else blocks


@cache
def _introduce_rule(rule: Rule) -> Paragraph | None:
    title = rule.title and f"{rule.title}."
    return Paragraph(rule.reason, title) if title or rule.reason else None


def _write_lines(
    step: steps.Calculation | steps.Comparison, notation: Notation, is_first_use: bool
) -> list[Content]:
    if isinstance(step, steps.Comparison):
        return [write_comparison(step, notation)]
    formula, applications, is_elementwise = step
    lines: list[Content] = (
        [build_general_rule(formula, notation)] if is_first_use and is_elementwise else []
    )
    has_symbols = is_first_use and not is_elementwise
    return lines + [
        build_calculation(formula, notation, scope, result, has_symbols)
        for scope, result in applications
    ]
