"""Published results, hand-worked examples, ties and invalid parameters for the tree kinds."""

from math import exp, log

import pytest

from srmdrill.core.response_types import get_entries
from srmdrill.core.solution import list_figures, write_answer
from srmdrill.document.figures import Annotation, Segment
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem, list_kind_names
from tests.support import load_cases
from tests.topics.samples import write_everything

PUBLISHED_CASES = [
    case
    for case in load_cases("published-syllabus.json")
    if case["kind"] in list_kind_names("trees")
]
TREE = "nodes=1,3 split_variables=1,2 cut_points=4,10"


def parse_value(text):
    """Semicolons end the rows of a matrix."""
    if ";" in text:
        return [row.split(",") for row in text.split(";") if row]
    return text.split(",") if "," in text else text


def solve_arguments(arguments):
    kind, *pairs = arguments.split()
    table = {key: parse_value(value) for key, value in (pair.split("=") for pair in pairs)}
    problem = build_problem("1", {"kind": kind, **table})
    assert write_everything(problem)
    return problem


@pytest.mark.parametrize("case", PUBLISHED_CASES, ids=lambda case: case["source"])
def test_a_published_result_is_reproduced(case):
    problem = build_problem("1", {"kind": case["kind"], **case["parameters"]})
    for name, expected in case["parts"].items():
        assert round(float(problem.key[name]), case["decimals"][name]) == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (f"tree-predict {TREE} leaf_values=1,2,3 case=4,10", {"prediction": [3]}),
        (f"tree-predict {TREE} leaf_values=1,2,3 case=5,11 relations=lt,ge", {"prediction": [2]}),
        (f"tree-predict {TREE} leaf_values=1,2,3 case=5,9 leaf_sizes=2,1,3", {"prediction": [2]}),
        (f"tree-predict {TREE} x=1,1;5,1;6,2 y=9,-1,4 case=7,3", {"prediction": [1.5]}),
        (
            "impurity counts=4,0;1,1",
            {"error_rate": [1 / 6], "gini": [1 / 6], "entropy": [log(2) / 3]},
        ),
        ("impurity counts=0,5,0;", {"error_rate": [0], "gini": [0], "entropy": [0]}),
        ("impurity gini=0.32 find=error_rate", {"error_rate": [0.2]}),
        ("best-split x=3,-1,3,-2 y=5,-1,7,1", {"split_point": [1], "rss": [4]}),
        ("best-split x=1,2 y=5,9", {"split_point": [1.5], "rss": [0]}),
        ("pruning rss=10 leaf_counts=3 alpha=0", {"costs": [10]}),
        (f"pruning {TREE} node_rss=20,19 leaf_rss=1,2,3", {"thresholds": [7, 14], "alpha": [7]}),
        ("bagging samples=1,1;2,2 y=3,5 tree_predictions=3,3;5,5", {"oob_mse": [4]}),
        ("forest n=1", {"oob_probability": [0]}),
        ("forest n=2", {"oob_probability": [0.25]}),
        ("forest n=1000", {"oob_probability": [0.999**1000]}),
        ("forest n=1001", {"oob_probability": [(1000 / 1001) ** 1001]}),
        ("forest n=1000000000", {"oob_probability": [exp(-1)]}),
        ("forest p=13", {"m": [4], "exclusion_probability": [9 / 13]}),
        (
            "boosting y=10 tree_predictions=10,9 shrinkage=0.1",
            {"fitted": [1.9], "residuals": [8.1]},
        ),
        (
            "boosting x=1,2 y=4,-8 x_new=3 shrinkage=0.5",
            {"leaf_values": [2, -4], "prediction": [-6]},
        ),
        ("tree-deviance counts=4,0;1,1", {"deviance": [4 * log(2)], "mean_deviance": [log(2)]}),
    ],
)
def test_a_hand_worked_example_is_reproduced(arguments, expected):
    problem = solve_arguments(arguments)
    for name, values in expected.items():
        assert list(map(float, get_entries(problem.key[name]))) == pytest.approx(values)


@pytest.mark.parametrize(
    "arguments",
    [
        "best-split x=1,2,3 y=0,5,0",
        "pruning rss=10,6 leaf_counts=1,3 alpha=2",
        "impurity parent=4,4 left_counts=1,3;3,1 measure=entropy",
        "bagging probabilities=0.6,0.4;0.1,0.9",
        "bagging probabilities=0.5,0.5;",
    ],
)
def test_a_tie_is_reported_with_its_rule(arguments):
    assert "first" in solve_arguments(arguments).ambiguity


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tree-predict nodes=1,4 split_variables=1,2 cut_points=1,2 regions=1,2,3", "parent"),
        (f"tree-predict {TREE} leaf_values=1,2 case=1,1", "leaf_values"),
        (f"tree-predict {TREE} leaf_values=1,2,3 case=1", "case has no value for predictor 2"),
        (f"tree-predict {TREE} x=1,1;2,2 y=1,2 case=5,5", "no row of x"),
        (f"tree-predict {TREE} regions=1,1,2", "regions"),
        ("impurity counts=12,8", "counts needs a row for each node"),
        ("impurity counts=1,2;0,0", "row 2 of counts"),
        ("impurity parent=2,2 left=3,0 measure=gini", "left"),
        ("best-split x=2,2 y=1,3", "x needs at least two distinct"),
        (f"pruning {TREE} node_rss=5,19 leaf_rss=1,2,3", "node_rss"),
        ("bagging samples=1,2;1,1 observation=1 outputs=3,4", "every row of samples"),
        ("boosting y=1,2 tree_predictions=1,2,3; shrinkage=0.1", "tree_predictions"),
        ("tree-deviance counts=1,0;0,1", "degrees of freedom"),
    ],
)
def test_an_invalid_parameter_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        solve_arguments(arguments)


@pytest.mark.parametrize("arguments", ["x_new=2", "x_new=0 cut_points=2,3"])
def test_a_value_at_a_boosting_cut_point_is_reported_as_ambiguous(arguments):
    problem = solve_arguments(f"boosting x=1,3 y=4,-8 shrinkage=0.5 {arguments}")
    assert "the right leaf is taken" in problem.ambiguity


def test_the_answer_has_the_subscript_of_the_out_of_bag_observation():
    problem = solve_arguments("bagging samples=1,1;1,2 observation=2 outputs=3,4")
    assert format_plain(write_answer(problem)) == "ŷ₂ = 3"


def test_the_partition_has_each_leaf_value_in_its_region():
    problem = solve_arguments(f"tree-predict {TREE} relations=lt,ge leaf_values=1,2,3 case=1,1")
    (plot,) = list_figures(problem)
    sides = {
        layer.text: (layer.point[0] > 4, layer.point[1] > 10)
        for layer in plot.layers
        if isinstance(layer, Annotation)
    }
    assert sides == {"1": (False, False), "2": (True, True), "3": (True, False)}
    assert Segment((4, 10), (plot.x_axis.limits[1], 10)) in plot.layers
