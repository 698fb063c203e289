"""Worked examples, ties and invalid parameters of the kinds in the topic `selection`."""

import pytest

from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.grading.grader import grade_part

MODELS = {"kind": "criteria", "rss": [260, 200, 175], "predictor_counts": [0, 1, 2], "n": 20}
OUTPUT = {"kind": "criteria", "s": 3, "d": 1, "s_full": 2, "p": 3, "df": 18}
# The best single predictor, 3, is not in the best pair.
SUBSETS = {"kind": "subsets", "rss": [100, 70, 60, 50, 20, 45, 40, 18]}
CV_ERRORS = [11, 9, 8, 7, 3, 6, 5, "5.5"]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (MODELS | {"variance": 10}, {"cp": ["13", "11", "43/4"], "best_model": "3"}),
        (MODELS | {"variance": 10, "criterion": "bic"}, {"best_model": "2"}),
        (MODELS | {"criterion": "cp"}, {"variance": "175/17", "best_model": "3"}),
        (MODELS | {"tss": 260}, {"adjusted_r2": ["0", "22/117", "219/884"], "best_model": "3"}),
        (MODELS | {"rss": [8], "predictor_counts": [1], "variance": 1}, {"cp": ["1/2"]}),
        (OUTPUT, {"rss": "162", "variance": "4", "cp": "17/2"}),
        (OUTPUT | {"criterion": "frees_cp"}, {"cp": "49/2"}),
        ({"kind": "subsets", "p": 20}, {"best_subset_count": "1048576", "forward_count": "211"}),
        ({"kind": "subsets", "p": 0}, {"best_subset_count": "1", "forward_count": "1"}),
        ({"kind": "subsets", "forward_count": 56}, {"p": "10", "best_subset_count": "1024"}),
        (SUBSETS | {"method": "forward", "size": 2}, {"model_1": ["3"], "model_2": ["2", "3"]}),
        (SUBSETS | {"method": "backward", "size": 1}, {"model_2": ["1", "2"], "model_1": ["2"]}),
        (
            SUBSETS | {"method": "forward", "size": 2, "find": "rss_difference"},
            {"rss_difference": "20"},
        ),
        (SUBSETS | {"method": "best", "cv_errors": CV_ERRORS}, {"final_model": ["1", "2"]}),
        (SUBSETS | {"method": "forward", "cv_errors": CV_ERRORS}, {"final_model": ["2", "3"]}),
    ],
)
def test_a_worked_example_has_its_key(table, expected):
    problem = build_problem("1", table)
    parts = {n: problem.parts[n].response_type.encode_value(problem.key[n]) for n in expected}
    assert parts == expected


@pytest.mark.parametrize(
    "table",
    [
        MODELS | {"variance": "12.5"},
        SUBSETS | {"rss": [9, 5, 5, 2], "method": "forward", "size": 1},
    ],
)
def test_a_tie_is_reported(table):
    assert "the first one listed is taken" in build_problem("1", table).ambiguity


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (MODELS | {"variance": 1, "predictor_counts": [1, 2]}, "predictor_counts has 2 values"),
        (MODELS, "variance is missing"),
        (MODELS | {"criterion": "cp", "n": 3}, "n is 3"),
        (MODELS | {"criterion": "cp", "predictor_counts": [1, 2, 2]}, "no single full model"),
        (MODELS | {"criterion": "aic", "rss": [2, 1, 0]}, "rss has 0"),
        (MODELS | {"tss": 250}, "rss exceeds tss"),
        (OUTPUT | {"s": 1}, "s and s_full"),
        ({"kind": "subsets", "p": -1}, "p has -1"),
        ({"kind": "subsets", "forward_count": 55}, "forward_count must"),
        (SUBSETS | {"method": "best", "size": 3}, "size is 3"),
        (SUBSETS | {"rss": [9, 5, 4, 6], "method": "best", "size": 1}, "rss rises"),
        (SUBSETS | {"rss": [9, 5, 4, 3, 2], "method": "best", "size": 1}, "rss has 5 values"),
    ],
)
def test_an_invalid_parameter_is_named(table, message):
    with pytest.raises(InputError, match=message):
        build_problem("1", table)


@pytest.mark.parametrize("response", ["2, 3", "X2, X3", "x3 and x2", "X₂, X₃"])
def test_a_model_may_be_given_as_the_table_prints_it(response):
    problem = build_problem("1", SUBSETS | {"method": "forward", "size": 2})
    assert grade_part(problem, problem.final_part, response).verdict == "correct"
