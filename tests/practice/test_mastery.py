from statistics import mean

import pytest

from srmdrill.generation.planning import Selection
from srmdrill.practice.mastery import compute_mastery
from srmdrill.storage.progress_records import Evidence
from tests.practice.simulation import measure_mastery, type_guesses, type_key, type_key_after_hints
from tests.support import run_srmdrill


@pytest.mark.parametrize("has_options", [False, True])
@pytest.mark.parametrize(
    ("student", "lower", "upper"),
    [(type_guesses, 0, 0.2), (type_key_after_hints, 0, 0), (type_key, 0.9, 1)],
)
def test_only_a_student_who_knows_the_material_ends_with_mastery(
    student, lower, upper, has_options
):
    kind_names = ("orthogonal", "concept", "compare", "verify")
    masteries = [
        mastery
        for name in kind_names
        for mastery in measure_mastery(student, 1, Selection((name,), has_options=has_options), 10)
    ]
    assert len(masteries) == len(kind_names) and lower <= mean(masteries) <= upper


@pytest.mark.parametrize(
    ("credits", "guess_probability", "expected"),
    [
        ([], 0, 0),
        ([1], 0, 0.2),
        ([1], 0.2, 0.16),
        ([1] * 5, 0, 1),
        ([1] * 7, 0.2, 1),
        ([1] * 2 + [0] * 8, 0.2, 0),
        ([0] * 10, 0.2, 0),
        ([0.25] * 10, 0, 0.125),
        ([1] * 8 + [0] * 2, 0, 0.8),
    ],
)
def test_mastery_allows_for_guessing_and_scarce_evidence(credits, guess_probability, expected):
    evidence = [Evidence(credit, guess_probability) for credit in credits]
    assert compute_mastery(evidence) == pytest.approx(expected)


def test_repeating_one_problem_is_no_further_evidence():
    for _ in range(6):
        run_srmdrill("practice", "--problems", "tutorial", input_lines=["", "", "", "5/6, 1/12"])
    skill = run_srmdrill("stats", "--json").json["skills"]["orthogonal"]
    assert (skill["attempts"], skill["mastery"]) == (6, 0.2)
