"""The three hints for each part, derived from the steps that lead to it."""

from collections.abc import Iterator

from srmdrill.core import steps
from srmdrill.core.equations import (
    build_calculation,
    build_general_rule,
    build_unevaluated,
    write_open_comparison,
)
from srmdrill.core.formula import Condition, Notation, Rule
from srmdrill.core.multiple_choice import MultipleChoiceProblem
from srmdrill.core.problem import Problem
from srmdrill.core.steps import Hints
from srmdrill.document.prose import (
    Content,
    Prose,
    complete_sentence,
    compose_prose,
    format_plain,
    join_prose,
)

# Each title, and the one for a hint that has no mathematics in it.
_HINT_TITLES = (("Idea", "Idea"), ("Formula", "Rule"), ("With numbers", "In this problem"))
_MAX_LINE_COUNT = 6


def list_hints(problem: Problem, part_name: str) -> list[tuple[str, Prose]]:
    """Titled hints, from the gentlest. A question with no arithmetic may have fewer than three."""
    if isinstance(problem, MultipleChoiceProblem):
        part_name = problem.source_part.name
    leading_steps = _list_leading_steps(problem.record_trace().steps, part_name)
    hints = list(_derive_hints(leading_steps, problem.form.get_notation()))
    for step in leading_steps:
        if isinstance(step, steps.TitledHints):
            return [(title, compose_prose(hint)) for title, hint in step.hints.items()]
        if isinstance(step, Hints):
            hints = [explicit or derived for explicit, derived in zip(step, hints, strict=True)]
    titled = []
    for hint, (title, wordy_title) in zip(hints, _HINT_TITLES, strict=True):
        if prose := compose_prose(hint):
            has_mathematics = not all(isinstance(inline, str) for inline in prose)
            titled.append((title if has_mathematics else wordy_title, complete_sentence(prose)))
    return titled


def _list_leading_steps(recorded: list[steps.Step], part_name: str) -> list[steps.Step]:
    """The steps since the previous part or the start of the section, whichever is later."""
    leading: list[steps.Step] = []
    for step in recorded:
        if isinstance(step, steps.PartResultStep):
            if step.part_name == part_name:
                break
            leading = []
        elif isinstance(step, steps.Section):
            leading = [*(earlier for earlier in leading if isinstance(earlier, Hints)), step]
        else:
            leading.append(step)
    return leading


def _derive_hints(leading_steps: list[steps.Step], notation: Notation) -> Hints:
    rules = dict.fromkeys(
        s[0] for s in leading_steps if isinstance(s, steps.Calculation | steps.Comparison)
    )
    ideas = [step.text for step in leading_steps if isinstance(step, steps.Section)]
    general_rules = [_write_rule(rule, notation) for rule in rules]
    general_rules += {
        format_plain(text := t"choose the {step.superlative} {step.noun}"): text
        for step in leading_steps
        if isinstance(step, steps.Selection)
    }.values()
    lines = list(_list_numeric_lines(leading_steps, notation))[:_MAX_LINE_COUNT]
    return Hints(
        join_prose([*ideas, *(rule.reason for rule in rules)]),
        join_prose(general_rules, "; "),
        join_prose(lines, "; "),
    )


def _write_rule(rule: Rule, notation: Notation) -> Content:
    general = build_general_rule(rule, notation)
    return (
        t"if {general}, then {rule.conclusions[True]}" if isinstance(rule, Condition) else general
    )


def _list_numeric_lines(leading_steps: list[steps.Step], notation: Notation) -> Iterator[Content]:
    """Intermediate results are given, but not those of the last formula."""
    rules = [
        s[0]
        for s in leading_steps
        if isinstance(s, steps.Calculation | steps.Comparison | steps.Selection)
    ]
    for step in leading_steps:
        match step:
            case steps.Calculation(formula, applications) if formula is rules[-1]:
                yield from (
                    build_unevaluated(formula, notation, scope) for scope, _ in applications
                )
            case steps.Calculation(formula, applications):
                for scope, result in applications[:3]:
                    yield build_calculation(formula, notation, scope, result, False)
            case steps.Comparison():
                yield write_open_comparison(step, notation)
            case steps.Selection():
                yield t"compare {join_prose(step.values, ', ')}"
