import re

import pytest

from srmdrill.core.solution import write_solution
from srmdrill.document.prose import format_plain
from srmdrill.generation.registry import list_kind_names, list_misconceptions
from srmdrill.storage.problem_file import ProblemFile, locate_problem_file
from srmdrill.topics.shrinkage.shared import misconceptions
from tests.support import generate_paper
from tests.topics.samples import list_prose, sample_problems, write_everything

EVERY_FIT = {
    "negative z": lambda form, key: min(form.z) < 0,
    "all zero": lambda form, key: not any(key["beta"]),
    "lasso": lambda form, key: not form.penalty.ridge_weight,
    "ridge": lambda form, key: form.is_ridge,
}
SITUATIONS = {
    "orthogonal": EVERY_FIT | {"boundary": lambda form, key: key["threshold"] in map(abs, form.z)},
    "correlated": EVERY_FIT
    | {
        "holds, large z": lambda form, key: (
            key["zero"] and abs(form.z[form.tested_index]) > key["threshold"]
        ),
        "fails, small z": lambda form, key: (
            not key["zero"] and abs(form.z[form.tested_index]) <= key["threshold"]
        ),
        "equality": lambda form, key: abs(key["residual"]) == key["threshold"],
        "negative correlation": lambda form, key: form.gram[0][-1] < 0,
        "opposite sign": lambda form, key: any(
            b * z < 0 for b, z in zip(key["beta"], form.z, strict=True)
        ),
    },
}


def read_text(blocks):
    return " ".join(map(format_plain, list_prose(blocks)))


@pytest.mark.parametrize("convention", ["mean", "sum", "islr"])
@pytest.mark.parametrize("kind", SITUATIONS)
def test_a_short_paper_covers_every_situation(kind, convention):
    problems = generate_paper(kind, 51, convention=convention)
    assert not [
        name
        for name, test in SITUATIONS[kind].items()
        if not any(test(p.form, p.key) for p in problems)
    ]


@pytest.mark.parametrize("kind", SITUATIONS)
def test_problems_are_distinct(kind):
    assert (
        len({(p.form.gram, p.form.z, p.form.penalty) for p in generate_paper(kind, 3000)}) == 3000
    )


@pytest.mark.parametrize("kind", SITUATIONS)
def test_few_keys_are_all_zero(kind):
    assert 0 < sum(not any(p.key["beta"]) for p in generate_paper(kind, 300)) / 300 < 0.08


def test_a_proposal_with_three_coefficients_is_seldom_the_minimizer():
    keys = [p.key for p in generate_paper("verify", 300) if p.form.size == 3]
    assert 0.1 < sum(not key["failing"] for key in keys) / len(keys) < 0.2


def test_rounding_a_boundary_candidate_cannot_flip_the_test():
    keys = [
        p.key
        for p in generate_paper("correlated", 300)
        if abs(p.key["residual"]) == p.key["threshold"]
    ]
    assert keys and all(10**4 % beta.denominator == 0 for key in keys for beta in key["candidate"])


def test_the_textbook_convention_is_about_half_ridge():
    assert (
        0.35
        < sum(p.form.is_ridge for p in generate_paper("orthogonal", 110, convention="islr")) / 110
        < 0.6
    )


@pytest.mark.parametrize("penalty", ["ridge", "lasso", "elastic-net"])
def test_one_penalty_can_be_selected(penalty):
    assert {p.form.penalty.penalty_type for p in generate_paper("correlated", penalty=penalty)} == {
        penalty
    }


@pytest.mark.parametrize("kind", ["orthogonal", "correlated", "data"])
def test_ridge_is_solved_as_ridge_and_the_others_cite_the_three_steps(kind):
    for problem in sample_problems(kind, 8):
        text = read_text(write_solution(problem, has_common_error=False))
        assert "Denominator." in text
        assert {word in text for word in ("Threshold.", "KKT check.")} == {
            not problem.form.is_ridge
        }
        assert ("threshold" in [part.name for part in problem.asked_parts]) != problem.form.is_ridge
        if problem.form.convention == "islr":
            assert not re.search(r"\b[Gz][ⱼ₁₂]|‖", read_text(write_everything(problem)))


def test_a_mix_has_every_kind_and_starts_gently():
    problems = generate_paper(count=14)
    assert {problem.kind.name for problem in problems} == set(list_kind_names("shrinkage"))
    assert problems[0].kind.name == "orthogonal"


def test_the_traps_set_shows_each_misconception_once():
    path = locate_problem_file("traps")
    ids = re.findall(r"\[\[problem\]\]  # (.*)", path.read_text(encoding="utf-8"))
    assert sorted(ids) == sorted(
        m.id for m in vars(misconceptions).values() if getattr(m, "is_error", False)
    )
    for id, problem in zip(ids, ProblemFile(path).build_shared_paper(), strict=True):
        assert problem.find_diagnostic_part(list_misconceptions()[id]), id


def test_the_islr_set_keeps_to_its_convention():
    assert {
        p.form.convention for p in ProblemFile(locate_problem_file("islr")).build_shared_paper()
    } == {"islr"}


def test_path_prompt_does_not_print_an_earlier_key():
    for problem in sample_problems("path", 100):
        penalty = problem.form.penalty
        weight = penalty.get_weight(penalty.tuning_key)
        assert weight not in (problem.key["lambda_max"], problem.key["entry"])
