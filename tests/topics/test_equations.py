"""Every printed equation and comparison holds when SymPy reads it back."""

import pytest

from srmdrill.core import equations
from srmdrill.core.formula import Condition
from srmdrill.core.solution import write_solution
from srmdrill.core.statement import write_statement
from srmdrill.expression.notations import format_text
from srmdrill.generation.registry import build_problem, list_kind_names
from srmdrill.topics.shrinkage.shared import kkt
from tests.topics.equation_reader import find_false_equations
from tests.topics.samples import list_prose, sample_problems

TABLE = {"kind": "correlated", "gram": [[1, "0.6"], ["0.6", 1]], "lambda": "0.4", "alpha": "0.5"}


def list_formulas(problem):
    # The common error is a wrong result on purpose.
    blocks = [*write_statement(problem), *write_solution(problem, has_common_error=False)]
    return [
        format_text(inline)
        for prose in list_prose(blocks)
        for inline in prose
        if not isinstance(inline, str)
    ]


@pytest.mark.parametrize("kind", list_kind_names())
def test_every_printed_equation_holds(kind):
    total_count = 0
    for problem in sample_problems(kind, 8):
        false, checked_count = find_false_equations(list_formulas(problem))
        assert not false, problem.table
        total_count += checked_count
    assert total_count or kind.endswith("concept")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1.4 − 0.2", "= 1.4 + 0.2"),
        ("1.2β₁ + 0.6β₂", "1.2β₁ − 0.6β₂"),
        ("r = λ(1 − α)", "r = λ(1 + α)"),
        ("0.1 − 0.6 × 1", "0.1 + 0.6 × 1"),
        ("> t", "≤ t"),
        ("≈ 1.1667", "≈ 1.1677"),
    ],
)
def test_a_flipped_sign_is_detected(old, new):
    formulas = list_formulas(build_problem("1", TABLE | {"z": ["1.4", "0.1"]}))
    assert not find_false_equations(formulas)[0]
    assert find_false_equations([formula.replace(old, new) for formula in formulas])[0]


def test_a_flipped_printed_kkt_inequality_is_detected(monkeypatch):
    problem = build_problem(
        "1", TABLE | {"kind": "verify", "z": ["1.4", "0.1"], "proposal": [1, 0]}
    )
    monkeypatch.setitem(equations._NEGATIONS, "<=", "<")
    assert find_false_equations(list_formulas(problem))[0] == ["|c₂| = 0.5 < t = 0.2"]


def test_a_flipped_kkt_condition_certifies_no_key(monkeypatch):
    monkeypatch.setattr(kkt, "ZERO_CONDITION", Condition("abs(c[j]) >= t", if_true="", if_false=""))
    with pytest.raises(AssertionError, match="fails the KKT"):
        build_problem("1", TABLE | {"z": [1, "0.45"]})
