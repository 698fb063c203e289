"""Problems that cover every scenario of a kind, and everything that is printed about them."""

import tomllib
from functools import cache
from random import Random

from srmdrill.core.hints import list_hints
from srmdrill.core.kind import LEVELS
from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_questions, write_statement
from srmdrill.document.blocks import Equations, ItemList, Paragraph, Table
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection, list_variant_specs
from srmdrill.generation.registry import get_topic
from srmdrill.storage.problem_writer import format_problem_table


def list_specs(kind):
    specs = [
        spec
        for options in get_topic(kind).option_sets
        for level in LEVELS
        for spec in list_variant_specs(kind, level, options)
    ]
    return list(dict.fromkeys(specs))


@cache
def sample_problems(kind, count):
    """At least `count` problems, and one of each scenario under each set of topic options."""
    rng = Random(kind)
    specs = rng.sample(all_specs := list_specs(kind), len(all_specs))
    chosen = list({(spec.scenario, spec.options): spec for spec in specs}.values())
    chosen += [specs[index % len(specs)] for index in range(count - len(chosen))]
    problems = [ProblemGenerator(rng, Selection()).sample_problem("1", spec) for spec in chosen]
    assert None not in problems, f"cannot sample {chosen[problems.index(None)]}"
    return problems


def read_stored_table(problem):
    """The problem's table after a round trip through TOML."""
    table = tomllib.loads(format_problem_table("1", problem.table), parse_float=str)["problem"][0]
    del table["id"]
    return table


@cache
def write_everything(problem):
    hints = [
        Paragraph(hint, title)
        for part in problem.asked_parts
        for title, hint in list_hints(problem, part.name)
    ]
    solution = [*write_solution(problem), *problem.form.write_supplement()]
    return [*write_statement(problem), *write_questions(problem), *hints, *solution]


def list_prose(blocks):
    for block in blocks:
        match block:
            case Paragraph(text, lead):
                yield from (lead, text)
            case Equations(lines):
                yield from lines
            case ItemList(items):
                yield from list_prose(items)
            case Table(header, rows):
                yield from (cell for row in (header, *rows) for cell in row)
