"""Lessons and formula sheets. Only the idea is written by hand, in problems/lessons/TOPIC.toml.

The formulas and traps are collected from sampled problems, so they are the ones that make the keys.
"""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random
from string.templatelib import Template
from typing import NamedTuple

from srmdrill.core import steps
from srmdrill.core.equations import build_general_rule
from srmdrill.core.formula import Notation, Rule, typeset_expression
from srmdrill.core.kind import (
    CUSTOM_KIND_NAME,
    LEVELS,
    Scenario,
    TopicOptions,
    VariantSpec,
    name_concept_kind,
)
from srmdrill.core.misconception import Misconception
from srmdrill.core.problem import Problem
from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_prompt, write_statement
from srmdrill.document.blocks import Block, Heading, ItemList, Paragraph
from srmdrill.document.prose import format_plain, format_series
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection, list_selected_kinds, list_variant_specs
from srmdrill.generation.registry import get_topic, list_kind_names, list_topics, load_kind
from srmdrill.resources import PROBLEMS_DIRECTORY

_MAX_TRAP_COUNT = 5


class LessonText(NamedTuple):
    # Paragraphs, in which backticks enclose formula source.
    idea: Sequence[str] = ()
    # The captions of the formulas to show. By default, those of the worked example.
    formulas: Sequence[str] = ()
    reading: str = ""


@cache
def load_lesson_texts(topic_name: str) -> dict[str, LessonText]:
    """By the name of the topic, or of one of its kinds."""
    path = PROBLEMS_DIRECTORY / "lessons" / f"{topic_name}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: LessonText(**table) for name, table in tables.items()}


@cache
def sample_examples(kind_name: str, options: TopicOptions) -> list[Problem]:
    """One problem of each scenario, gentlest first. They are the same in every run."""
    specs: dict[Scenario, VariantSpec] = {}
    for level in LEVELS:
        for spec in list_variant_specs(kind_name, level, options):
            specs.setdefault(spec.scenario, spec)
    generator = ProblemGenerator(Random("lesson"), Selection((kind_name,), options=options))
    return list(generator.generate_paper(specs.values()))


def _iterate_examples(kind_names: Sequence[str], options: TopicOptions) -> Iterator[Problem]:
    """The examples under `options`, and then under each option set that completes `options`."""
    topic = get_topic(kind_names[0])
    requested = (topic.default_options | options).items()
    option_sets = [
        option_set
        for option_set in topic.option_sets
        if all(option_set.get(name, value) == value for name, value in requested)
    ]
    for option_set in (options, *option_sets[1:]):
        for kind_name in kind_names:
            yield from sample_examples(kind_name, option_set)


def list_formulas(
    kind_names: Sequence[str], options: TopicOptions, captions: Sequence[str]
) -> list[Paragraph]:
    """The first formula with each caption. With no `captions`, those of the first example.

    A caption that no example has under `options`, such as another convention's, is omitted.
    """
    examples = _iterate_examples(kind_names, options)
    by_caption: dict[str, tuple[Rule, Notation]] = {}
    for problem in examples if captions else islice(examples, 1):
        notation = problem.form.get_notation()
        for step in problem.record_trace().steps:
            if isinstance(step, steps.Calculation | steps.Comparison) and (rule := step[0]).caption:
                first_rule, first_notation = by_caption.setdefault(rule.caption, (rule, notation))
                # A longer notation is for a special case, such as a single predictor.
                if rule is first_rule and len(notation) < len(first_notation):
                    by_caption[rule.caption] = rule, notation
    return [_write_formula(*by_caption[c]) for c in captions or by_caption if c in by_caption]


def _write_formula(rule: Rule, notation: Notation) -> Paragraph:
    source = rule.general_source
    formula = typeset_expression(source) if source else build_general_rule(rule, notation)
    return Paragraph(formula, f"{rule.caption}:")


def _write_traps(groups: Sequence[Sequence[Problem]]) -> list[Block]:
    """Takes the commonest misconception of each group in turn."""
    ranks: dict[Misconception, int] = {}
    for problems in groups:
        counts = Counter(m for p in problems for m in p.misconceptions if m.is_error)
        for rank, (misconception, _) in enumerate(counts.most_common()):
            ranks.setdefault(misconception, rank)
    traps = {m.id: m for m in sorted(ranks, key=ranks.__getitem__)}.values()
    items = [t"{m.name}. {m.rule}" for m in list(traps)[:_MAX_TRAP_COUNT]]
    return [Heading("Traps", 3), ItemList(items)] if items else []


def write_lesson(name: str, options: TopicOptions = frozendict()) -> list[Block]:
    """`name` is a topic or a kind. A topic's lesson serves its concept questions."""
    if name == CUSTOM_KIND_NAME:
        return [Paragraph("A tutor’s own question has no lesson.")]
    topic = list_topics().get(name) or get_topic(name)
    is_topic = name in (topic.name, name_concept_kind(topic.name))
    selection = Selection(() if is_topic else (name,), (topic.name,), options=options)
    kind_names = [n for n in list_selected_kinds(selection) if n != name_concept_kind(topic.name)]
    text = load_lesson_texts(topic.name).get(topic.name if is_topic else name, LessonText())
    groups = [sample_examples(kind_name, options) for kind_name in kind_names]
    example, kind = groups[0][0], load_kind(kind_names[0])
    prompts = [] if example.has_options else [Paragraph(write_prompt(example.final_part))]
    formulas = list_formulas(kind_names, options, text.formulas)
    formula_section: list[Block] = [Heading("Formulas", 3), ItemList(formulas)] if formulas else []
    return [
        Heading(f"Lesson: {topic.title if is_topic else name}"),
        *[Paragraph(Template(paragraph)) for paragraph in text.idea or [kind.summary]],
        *formula_section,
        Heading("Worked example", 3),
        *write_statement(example),
        *prompts,
        *write_solution(example, has_common_error=False),
        *_write_traps(groups),
        Heading("Read more", 3),
        Paragraph(f"{text.reading or kind.reference}."),
        *[Paragraph(f"These have lessons too: {format_series(kind_names)}.")] * is_topic,
    ]


def write_formula_sheet(problems: Iterable[Problem]) -> list[Block]:
    """The formulas of the kinds in `problems`, by topic.

    They are those of each kind's lesson, so that the sheet does not show which a problem needs.
    """
    by_topic: dict[str, dict[str, Paragraph]] = {name: {} for name in list_topics()}
    kinds = {(p.kind.name, get_topic(p.kind.name).read_options(p.table)) for p in problems}
    for name in list_kind_names():
        topic_name = get_topic(name).name
        captions = load_lesson_texts(topic_name).get(name, LessonText()).formulas
        for options in sorted([options for kind, options in kinds if kind == name], key=repr):
            formulas = list_formulas([name], options, captions)
            by_topic[topic_name] |= {format_plain(formula.text): formula for formula in formulas}
    blocks: list[Block] = [
        block
        for name, formulas_by_text in by_topic.items()
        if formulas_by_text
        for block in (Heading(list_topics()[name].title), ItemList(formulas_by_text.values()))
    ]
    return blocks or [Paragraph("These problems need no formulas.")]
