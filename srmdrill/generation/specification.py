"""An exam specification, and the papers that it describes."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from srmdrill.core.conversion import ParameterTable, convert_word
from srmdrill.core.kind import CUSTOM_KIND_NAME, LEVELS, VariantSpec
from srmdrill.core.parameters import Parameters, declare_parameter
from srmdrill.core.problem import MAX_POINTS, Problem
from srmdrill.errors import InputError
from srmdrill.generation.custom.question import locate_errors
from srmdrill.generation.custom.variants import QuestionVariants
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.mock_exam import apply_exam_options, plan_mock_exam
from srmdrill.generation.planning import (
    Selection,
    cycle_shuffled,
    list_selected_kinds,
    sample_variant_spec,
)
from srmdrill.generation.registry import build_problem, list_kind_names, list_topics
from srmdrill.numeric.scalars import ONE, Rational

MAX_QUESTION_COUNT = 500


class Entry(Parameters):
    """One [[question]] table."""

    kinds: tuple[str, ...] = declare_parameter(
        "a kind, or a list of them", key="kind", default=(), max_length=100
    )
    topics: tuple[str, ...] = declare_parameter(
        "a topic, a list of them, or all", key="topic", default=()
    )
    file: str = declare_parameter("a question of your own", default="")
    # The contents of `file`, which is read once, so that an export does not depend on it.
    document: ParameterTable | None = declare_parameter("that file’s keys", default=None)
    count: int = declare_parameter("how many", default=1, ge=1, le=MAX_QUESTION_COUNT)
    points: Rational = declare_parameter("the points of each", default=ONE, gt=0, le=MAX_POINTS)
    level: Literal["easy", "medium", "hard"] | None = declare_parameter("the level", default=None)
    has_options: bool = declare_parameter(
        "whether it has five options", key="choices", default=False
    )
    convention: Literal["mean", "sum", "islr"] | None = declare_parameter(
        "for shrinkage", default=None
    )
    penalty: Literal["ridge", "lasso", "elastic-net"] | None = declare_parameter(
        "for shrinkage", default=None
    )

    def validate_parameters(self) -> None:
        if bool(self.file) == bool(self.kinds or self.topics):
            raise InputError("give either a kind or a topic, or else a file.")
        kinds = tuple([convert_word(name, "kind", list_kind_names()) for name in self.kinds])
        topics = tuple(
            [convert_word(name, "topic", [*list_topics(), "all"]) for name in self.topics]
        )
        topics = tuple(list_topics()) if "all" in topics else tuple(dict.fromkeys(topics))
        options: dict[str, str] = {
            name: str(self.table[name]) for name in ("convention", "penalty") if name in self.table
        }
        self.selection = Selection(
            kinds, topics, self.level or "", self.has_options, frozendict(options)
        )
        self.variants: QuestionVariants | None = None
        if self.file:
            with locate_errors(self.file):
                self.variants = QuestionVariants(self.document or {})
        else:
            list_selected_kinds(self.selection)

    def plan_questions(self, rng: Random) -> list[VariantSpec]:
        selection, level = self.selection, self.level or LEVELS[1]
        if self.variants:
            return [
                VariantSpec(CUSTOM_KIND_NAME, level, self.variants.scenario, 1, frozendict())
            ] * self.count
        if len(selection.topic_names) > 1 and not selection.kind_names:
            return plan_mock_exam(rng, apply_exam_options(selection), self.count)
        names = cycle_shuffled(rng, list_selected_kinds(selection), keeps_first=False)
        return [
            sample_variant_spec(rng, next(names), level, selection.options)
            for _ in range(self.count)
        ]


class PlannedQuestion(NamedTuple):
    entry: Entry
    spec: VariantSpec


class Specification(Parameters):
    title: str = declare_parameter("the paper’s heading", default="")
    instructions: str = declare_parameter("what to tell students first", default="")
    minutes: Rational | None = declare_parameter(
        "the time limit of `exam`", default=None, gt=0, le=10_000
    )
    tables: tuple[ParameterTable, ...] = declare_parameter(
        "a [[question]] table for each entry", key="question", max_length=MAX_QUESTION_COUNT
    )

    def validate_parameters(self) -> None:
        self.entries = []
        for number, table in enumerate(self.tables, 1):
            with locate_errors(f"question {number}"):
                self.entries.append(Entry(table))
        self.question_count = sum(entry.count for entry in self.entries)
        if self.question_count > MAX_QUESTION_COUNT:
            raise InputError(
                f"count adds up to {self.question_count}, past the limit of {MAX_QUESTION_COUNT}."
            )

    def plan_paper(self, seed: int) -> list[PlannedQuestion]:
        """A class shares one plan, so that its papers differ only in their numbers."""
        rng = Random(str(seed))
        return [PlannedQuestion(e, spec) for e in self.entries for spec in e.plan_questions(rng)]


@cache
def parse_specification(text: str) -> Specification:
    """`text` is JSON, as an export stores it."""
    return Specification(json.loads(text))


def generate_questions(
    rng: Random, plan: Sequence[PlannedQuestion], forces_options: bool = False
) -> Iterator[Problem]:
    generator = ProblemGenerator(rng, Selection())
    for number, (entry, spec) in enumerate(plan, 1):
        has_options = entry.has_options or forces_options
        generator.selection = entry.selection._replace(has_options=has_options)
        if not entry.variants:
            problem = generator.generate_problem(str(number), spec)
        elif (sampled := generator.sample_problem(str(number), spec)) is not None:
            problem = sampled
        else:
            raise InputError(
                f"{entry.file}: it has too few distinct "
                f"variants{' with five options' * has_options} "
                "for this paper. Add values to its parameters, or lower count."
            )
        yield (
            problem
            if entry.points == 1
            else build_problem(problem.id, problem.table | {"max_score": entry.points})
        )
