"""What must hold of every kind. Select one with: pytest tests/topics -k "[KIND]" """

from random import Random

import pytest

from srmdrill.core.hints import list_hints
from srmdrill.core.kind import LEVELS
from srmdrill.core.response_types import get_entries
from srmdrill.core.solution import list_figures, write_solution
from srmdrill.core.statement import write_statement
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection
from srmdrill.generation.registry import build_problem, list_kind_names, load_kind
from srmdrill.grading.feedback import write_feedback
from srmdrill.grading.grader import compute_score, grade_part, grade_problem
from srmdrill.numeric.formatting import format_rounded
from srmdrill.numeric.scalars import Irrational, Rational, round_to_digits
from tests.support import format_response, format_responses
from tests.topics.samples import list_specs, read_stored_table, sample_problems, write_everything

pytestmark = pytest.mark.parametrize("kind", list_kind_names())
ODD_VALUES = [
    0,
    1,
    -1,
    2,
    "0.5",
    "1e-20",
    10**12,
    "",
    "x",
    True,
    {},
    [],
    [0],
    [1, 1],
    [0, 0, 0],
    [[1]],
    [[0, 0], [0, 0]],
]


def test_the_declaration_is_complete(kind):
    declared, problems = load_kind(kind), sample_problems(kind, 60)
    assert declared.name == kind and declared.summary.endswith(".") and declared.reference
    assert {spec.level for spec in list_specs(kind)} == set(LEVELS)
    assert {type(problem.form) for problem in problems} == set(declared.forms)
    shown = {m.id for p in problems for m in p.misconceptions if p.find_diagnostic_part(m)}
    assert len(shown) >= 2


def test_every_scenario_can_be_sampled_at_every_level(kind):
    for spec in list_specs(kind):
        assert ProblemGenerator(Random(1), Selection()).sample_problem("1", spec), spec


def test_the_key_has_every_part_and_no_float(kind):
    for problem in sample_problems(kind, 60):
        assert [name for name in problem.key if name in problem.parts] == list(problem.parts)
        for name, part in problem.parts.items():
            if part.response_type.is_numeric:
                assert {*map(type, get_entries(problem.key[name]))} <= {Rational, Irrational}, name


def test_a_stored_problem_reads_back_the_same(kind):
    for problem in sample_problems(kind, 8):
        rebuilt = build_problem("1", read_stored_table(problem))
        assert (type(rebuilt.form), rebuilt.key) == (type(problem.form), problem.key)


def test_the_key_is_correct_however_it_is_printed(kind):
    def format_four_places(part, value):
        return ", ".join(map(format_rounded, get_entries(value)))

    def format_three_digits(part, value):
        digit_count = part.tolerance.digit_count or 30
        return ", ".join(
            f"{float(round_to_digits(entry, digit_count))!r}" for entry in get_entries(value)
        )

    printers = [
        lambda part, value: format_plain(part.response_type.format_value(value)),
        lambda part, value: format_plain(part.response_type.format_answer(value)),
        lambda part, value: format_response(part.response_type.encode_value(value)),
    ]
    for problem in sample_problems(kind, 8):
        for part in problem.parts.values():
            is_rounded = part.response_type.is_numeric and part.tolerance.digit_count
            for printer in printers + [format_four_places, format_three_digits] * bool(is_rounded):
                response = printer(part, problem.key[part.name])
                assert grade_part(problem, part, response).verdict == "correct", (
                    part.name,
                    response,
                )
        assert (
            compute_score(
                problem, grade_problem(problem, format_responses(problem, problem.key)), True
            )
            == 1
        )


def test_a_part_in_percent_accepts_a_percent_sign(kind):
    for problem in sample_problems(kind, 60):
        for part in problem.parts.values():
            if part.response_type.is_numeric and "percent" in format_plain(part.prompt):
                assert getattr(part.response_type, "is_percent", False), (part.name, problem.table)
                response = f"{format_rounded(problem.key[part.name])}%"
                assert grade_part(problem, part, response).verdict == "correct", response


def test_every_misconception_is_named_and_charged_once(kind):
    for problem in sample_problems(kind, 8):
        for misconception in problem.misconceptions:
            shown = [
                part for part in problem.asked_parts if problem.is_shown_by(misconception, part)
            ]
            if not shown:
                continue
            responses = format_responses(problem, problem.compute_outcome(misconception).values)
            results = {result.part.name: result for result in grade_problem(problem, responses)}
            first = results.pop(shown[0].name)
            assert first.verdict == "wrong" and misconception in first.misconceptions, (
                misconception.id,
                problem.table,
            )
            assert format_plain(write_feedback(problem, first)).endswith(".")
            if first.part.response_type.is_numeric and any(get_entries(first.parsed.value)):
                assert all(result.verdict != "wrong" for result in results.values()), (
                    misconception.id,
                    problem.table,
                )


def test_any_response_gets_a_verdict(kind):
    rng = Random(kind)
    for problem in sample_problems(kind, 8):
        for _ in range(4):
            responses = {}
            for part in problem.asked_parts:
                value, factor = (
                    problem.key[part.name],
                    Rational(rng.choice((0, -1, 1, 1, 2, "1/2", "11/10", 1000))),
                )
                if part.response_type.is_numeric:
                    responses[part.name] = ", ".join(
                        str(Rational(entry) * factor) for entry in get_entries(value)
                    )
            results = grade_problem(problem, responses)
            assert 0 <= compute_score(problem, results) <= 1
            assert all(
                format_plain(write_feedback(problem, r)) for r in results if r.verdict == "wrong"
            )


def test_every_part_has_a_prompt_and_hints(kind):
    for problem in sample_problems(kind, 8):
        for part in problem.asked_parts:
            prompt = format_plain(part.prompt)
            assert prompt[0].isupper() and prompt.endswith((".", "?")), prompt
            hints = dict(list_hints(problem, part.name))
            if problem.form.list_content_ids():
                assert hints
                continue
            assert "Idea" in hints and len(set(map(format_plain, hints.values()))) >= (
                3 if part.response_type.is_numeric else 2
            ), (part.name, list(hints), problem.table)


def test_any_damaged_table_is_solved_or_refused(kind):
    rng = Random(kind)
    for problem in sample_problems(kind, 8):
        for _ in range(6):
            table = read_stored_table(problem)
            key = rng.choice([key for key in table if key != "kind"])
            if rng.random() < 0.1:
                del table[key]
            elif isinstance(table[key], list) and rng.random() < 0.6:
                table[key] = rng.choice(
                    [
                        table[key][1:],
                        table[key][:1] * len(table[key]),
                        [rng.choice(ODD_VALUES), *table[key][1:]],
                    ]
                )
            else:
                table[key] = rng.choice(ODD_VALUES)
            try:
                damaged = build_problem("1", table)
            except InputError as error:
                assert str(error).endswith("."), table
                continue
            assert damaged.parts.keys() <= damaged.key.keys(), table
            assert (
                write_statement(damaged) and write_solution(damaged) and write_everything(damaged)
            )
            assert isinstance(list_figures(damaged), list)
