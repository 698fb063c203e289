"""Tries a specification, and each of its own questions, on many seeds."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.generation.custom.variants import (
    QuestionVariants,
    describe_failure,
    describe_values,
)
from srmdrill.generation.specification import Specification, generate_questions

_MAX_VARIANT_COUNT = 500
# A class of this size is the measure of whether variants repeat.
CLASS_SIZE = 30


class Finding(NamedTuple):
    # A fault fails the check. Anything else is a warning.
    is_fault: bool
    text: str


def check_question(variants: QuestionVariants) -> Iterator[Finding]:
    tried, problems, failures = variants.variants[:_MAX_VARIANT_COUNT], [], []
    for values in tried:
        try:
            problems.append((values, variants.solve_variant(values)))
        except InputError as error:
            failures.append(describe_failure(values, error))
    if failures:
        yield Finding(
            True,
            f"Undefined values in {len(failures)} of {len(tried)} variants. {failures[0]} Add "
            "a constraint.",
        )
    if len(problems) < CLASS_SIZE:
        quantity = format_count(len(problems), "variant")
        yield Finding(
            False,
            f"Repeated variants: with only {quantity}, a class of {CLASS_SIZE} will share some.",
        )
    answer_counts = Counter(problem.key[problem.final_part.name] for _, problem in problems)
    if (count := max(answer_counts.values())) > max(1, len(problems) / 3):
        yield Finding(
            False,
            f"Repeated answers: {count} of {len(problems)} variants have the same final answer.",
        )
    for id, misconception in variants.question.misconceptions.items():
        hidden = [values for values, p in problems if not p.find_diagnostic_part(misconception)]
        if not any(
            misconception in step.formula.misconceptions for step in variants.question.steps
        ):
            yield Finding(
                True, f"The misconception {id} is in no step, so it cannot be told from the key."
            )
        elif hidden:
            yield Finding(
                len(hidden) == len(problems),
                f"The misconception {id} cannot be told from the key in {len(hidden)} of "
                f"{len(problems)} variants, such as {describe_values(hidden[0])}.",
            )


def check_specification(specification: Specification) -> Iterator[Finding]:
    """Generates a class's worth of papers, each from its own seed."""
    for entry in {entry.file: entry for entry in specification.entries}.values():
        for is_fault, text in check_question(entry.variants) if entry.variants else ():
            yield Finding(is_fault, f"{entry.file}: {text}")
    for seed in range(CLASS_SIZE):
        try:
            for _ in generate_questions(Random(seed), specification.plan_paper(seed)):
                pass
        except InputError as error:
            yield Finding(True, f"A paper cannot be made: {error}")
            return
