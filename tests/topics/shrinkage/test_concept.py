import re

import pytest

from srmdrill.core.statement import write_statement
from srmdrill.document.prose import format_plain
from srmdrill.generation.registry import build_problem
from srmdrill.grading.grader import grade_problem
from srmdrill.topics.shared.concept_bank import load_concept_bank
from srmdrill.topics.shared.concept_kind import list_fact_triples
from tests.support import generate_paper
from tests.topics.samples import list_prose, read_stored_table, sample_problems

BANK = load_concept_bank("shrinkage")
BEYOND_TEXTBOOK_PATTERN = re.compile(r"elastic net|KKT|α|λ[₁₂]|\b[Gz]\b")


def list_facts(convention):
    return [fact for fact in BANK.facts if not fact.conventions or convention in fact.conventions]


def read_statement(problem):
    return " ".join(map(format_plain, list_prose(write_statement(problem)))).strip()


def build_statements(first_text, convention="mean", **first_keys):
    """As the release exports them, with no topic, theme or fact."""
    statements = [{"text": text, "true": True, "reason": "R."} for text in (first_text, "B.", "C.")]
    statements[0] |= first_keys
    table = {"kind": "concept", "convention": convention, "statements": statements}
    return build_problem("1", table)


@pytest.mark.parametrize("convention", ["mean", "sum", "islr"])
def test_every_fact_is_in_several_triples(convention):
    triple_counts = list(map(len, list_fact_triples("shrinkage", convention).values()))
    assert len(triple_counts) == len(list_facts(convention)) >= 20
    assert min(triple_counts) >= 3


def test_the_islr_convention_keeps_to_the_textbook():
    records = [*list_facts("islr"), *BANK.situations, *BANK.rankings]
    assert not [record.id for record in records if BEYOND_TEXTBOOK_PATTERN.search(repr(record))]


@pytest.mark.parametrize(("pattern", "convention"), [("α", "mean"), ("λ[₁₂]", "sum")])
def test_a_weight_symbol_appears_only_under_its_convention(pattern, convention):
    assert {f.conventions for f in BANK.facts if re.search(pattern, repr(f))} == {(convention,)}


@pytest.mark.parametrize(
    ("text", "convention", "expected_opening"),
    [
        ("A.", "mean", "Consider these statements about shrinkage methods."),
        ("Let α = 1.", "mean", "The elastic net minimizes RSS/(2n)"),
        ("Let λ = 1.", "islr", "The lasso minimizes RSS + λ"),
        ("Let G = I.", "sum", "The elastic net minimizes RSS + λ₁"),
    ],
)
def test_only_the_symbols_in_use_are_defined(text, convention, expected_opening):
    statement = read_statement(build_statements(text, convention))
    assert statement.startswith(expected_opening)
    assert ("XᵀX" in statement) == ("G" in text)


def test_a_statement_without_a_fact_names_its_stored_misconception():
    problem = build_statements("A.", mistake="penalised-intercept")
    (result,) = grade_problem(problem, {"true": "II, III"})
    assert (result.verdict, result.misconception_ids) == ("wrong", ["penalised-intercept"])


def test_the_topic_key_is_optional_in_every_form():
    for problem in sample_problems("concept", 60):
        table = read_stored_table(problem)
        assert table.pop("topic") == "shrinkage"
        assert build_problem("1", table).key == problem.key


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_penalty_option_selects_the_trends(penalty):
    tables = [problem.table for problem in generate_paper("concept", 45, penalty=penalty)]
    assert {table["penalty"] for table in tables if table.get("question") == "trend"} == {penalty}
