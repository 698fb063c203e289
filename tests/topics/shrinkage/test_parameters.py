import shlex

import pytest

from tests.support import run_srmdrill

WEIGHTS = "lambda=0.4 alpha=0.5"
IDENTITY = ";".join(",".join("01"[j == k] for k in range(20)) for j in range(20))
LONG_FRACTIONS = ",".join(f"1/{10**9 + j}" for j in range(20))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (f"correlated gram=1,0.5;0.4,1 z=1,1 {WEIGHTS}", "not symmetric"),
        (f"correlated gram=1,2;2,1 z=1,1 {WEIGHTS}", "not positive semidefinite"),
        (f"correlated gram=1,1;1,1 z=1,2 {WEIGHTS}", "outside the range"),
        (f"correlated gram=1,0;0,1 z=1,2,3 {WEIGHTS}", "sizes disagree"),
        (f"correlated gram=1,0;0 z=1,2 {WEIGHTS}", "row 2 of gram"),
        (f"correlated gram=1,0;0,1 z=1,2 test=3 {WEIGHTS}", "from 1 to 2"),
        ("orthogonal z=1 lambda=1 alpha=1.5", "between 0 and 1"),
        ("orthogonal z=1 lambda=-1 alpha=1", "0 or more"),
        ("orthogonal z=1 lamda=1 alpha=1", "'lamda'"),
        ("orthogonal z=1 lambda=1", "alpha is missing"),
        (f"orthogonal z=1 {WEIGHTS} rescale=true", "rescale does not apply"),
        (f"orthogonal z=1 {WEIGHTS} convention=islr penalty=ridge", "alpha does not apply"),
        (f"orthogonal z=nan {WEIGHTS}", "a number is needed"),
        (f"orthogonal z=1e999999999 {WEIGHTS}", "a number is needed"),
        (f"orthogonal z=1/0,true {WEIGHTS}", "a number is needed"),
        (f"orthogonal z={','.join('1' * 51)} {WEIGHTS}", "limit of 50"),
        (f"orthogonal z=1 {WEIGHTS} setting=moon", "Use auto"),
        (f"inverse unknown=z estimate=0 {WEIGHTS}", "not determined"),
        ("inverse unknown=alpha z=2 estimate=1 lambda=1", "not determined"),
        ("inverse unknown=lambda z=1 estimate=2 alpha=1", "no value of"),
        (f"path z=1,-1 {WEIGHTS}", "enter together"),
        ("path gram=1,0.5;0.5,1 z=2,1.4 lambda=0 alpha=0.5", "not rational"),
        (f"correlated gram={IDENTITY} z={LONG_FRACTIONS} {WEIGHTS}", "100 digits for 20"),
        (f"inverse unknown=z gram={IDENTITY} estimate={LONG_FRACTIONS} {WEIGHTS}", "100 digits"),
        (f"data x={IDENTITY} y={LONG_FRACTIONS} {WEIGHTS}", "50 digits for 20"),
    ],
    ids=lambda text: text[:60],
)
def test_an_ill_posed_problem_is_refused_with_its_cause(arguments, cause):
    result = run_srmdrill("solve", *shlex.split(arguments))
    assert (result.status, result.stdout) == (1, "") and cause in result.text


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ("correlated gram=1,1;1,1 z=1,1 lambda=0.4 alpha=1", "there may be others"),
        ("validate candidates=1,2 errors=5,5 alpha=1", "tie"),
    ],
)
def test_an_ambiguous_problem_is_solved_with_a_note(arguments, note):
    assert note in run_srmdrill("solve", *arguments.split(), "--json").json["problems"][0]["note"]


def test_a_ridge_weight_of_zero_is_not_described_as_the_lasso():
    result = run_srmdrill("solve", "orthogonal", "z=2", "lambda=0", "penalty=ridge")
    assert "The ridge weight is 0" in result.stdout and "lasso" not in result.stdout


def test_a_z_outside_a_singular_design_has_no_path_to_plot():
    arguments = "inverse unknown=z gram=1,1;1,1 estimate=-2,1 lambda=1 alpha=0.5 --plot"
    assert run_srmdrill("solve", *arguments.split()).status == 0
