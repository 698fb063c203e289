"""The papers of one set, which share a plan and differ in their numbers."""

from functools import cache
from random import Random

from srmdrill.classroom.export.export_options import ExportOptions
from srmdrill.core.kind import VariantSpec
from srmdrill.core.problem import Problem
from srmdrill.generation.generator import ProblemGenerator, plan_seeded_paper
from srmdrill.generation.planning import Selection
lazy from srmdrill.generation.specification import (
    PlannedQuestion,
    generate_questions,
    parse_specification,
)


def generate_paper(options: ExportOptions, paper_key: str) -> list[Problem]:
    """Question i has the same kind, level and scenario for every `paper_key`."""
    seed, rng = options.seed or 0, Random(f"{options.seed} {paper_key}")
    if options.specification:
        plan = _plan_specified_paper(options.specification, seed)
        return list(generate_questions(rng, plan, options.selection.has_options))
    specs = _plan_paper(seed, options.selection, options.problem_count)
    return list(ProblemGenerator(rng, options.selection).generate_paper(specs))


@cache
def _plan_paper(seed: int, selection: Selection, problem_count: int) -> list[VariantSpec]:
    return plan_seeded_paper(seed, selection, problem_count)[0]


@cache
def _plan_specified_paper(specification: str, seed: int) -> list[PlannedQuestion]:
    return parse_specification(specification).plan_paper(seed)
