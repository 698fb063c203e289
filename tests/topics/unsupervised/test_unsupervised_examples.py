"""Worked examples, equivalent responses, ties and invalid parameters."""

import numpy as np
import pytest
from scipy.cluster import hierarchy

from srmdrill.errors import InputError
from srmdrill.generation.registry import build_problem
from srmdrill.grading.grader import grade_problem
from srmdrill.numeric.scalars import Rational
from tests.support import load_cases
from tests.topics.samples import write_everything

K_MEANS = {"kind": "k-means", "points": [0, 1, 9, 10, 20], "labels": [1, 2, 1, 2, 3]}
CLUSTERS = {"kind": "linkage", "cluster_a": [[0, 0], [0, 8]], "cluster_b": [[3, 4], [6, 8]]}
DISTANCES = [[0, 2, 6, 12], [2, 0, 4, 9], [6, 4, 0, 6], [12, 9, 6, 0]]
DENDROGRAM = {"kind": "dendrogram", "distances": DISTANCES, "linkage": "average"}
DRAWING = {"kind": "dendrogram", "leaves": "CADB", "heights": [2, 7, 4]}
LOADINGS = {"kind": "pca-variance", "covariance": [[34, -12], [-12, 41]], "find": "loadings"}
SCORES = {"kind": "pca-scores", "x": [7, 1], "means": [3, 4], "loadings": ["0.6", "-0.8"]}


def grade_response(table, part_name, response):
    results = grade_problem(build_problem("1", table), {part_name: response})
    return next(result for result in results if result.part.name == part_name)


def test_the_published_variation_is_reproduced():
    (case,) = [c for c in load_cases("published-syllabus.json") if c["kind"] == "within-cluster"]
    key = build_problem("1", {"kind": case["kind"], **case["parameters"]}).key
    assert round(float(key["variation"]), 2) == case["parts"]["variation"]


@pytest.mark.parametrize(
    ("table", "part_name", "expected"),
    [
        ({"kind": "pca-variance", "sd": [3, 1, 0]}, "pve", (Rational("0.9"), Rational("0.1"), 0)),
        ({"kind": "pca-variance", "sd": [2]}, "pve", (1,)),
        ({"kind": "pca-variance", "sd": [3, 1], "threshold": "0.9"}, "count", 1),
        (LOADINGS | {"covariance": [[1, 0], [0, 2]]}, "loadings", (0, 1)),
        (SCORES | {"sd": [2, 3]}, "score", 2),
        (SCORES, "score", Rational("4.8")),
        (K_MEANS, "new_labels", (0, 0, 1, 1, 2)),
        (K_MEANS | {"labels": [1, 3, 1, 3, 7]}, "new_labels", (0, 0, 2, 2, 6)),
        (
            K_MEANS
            | {"points": [1, 4, 7, 9, 28], "labels": [1, 1, 2, 2, 2], "find": "final_labels"},
            "final_labels",
            (0, 0, 0, 0, 1),
        ),
        ({"kind": "within-cluster", "points": [-1, 3, 8], "labels": [1, 1, 4]}, "variation", 16),
        (CLUSTERS | {"linkage": "complete"}, "distance", 10),
        (CLUSTERS | {"linkage": "single"}, "distance", 5),
        (CLUSTERS | {"linkage": "average"}, "distance", Rational("6.5")),
        (
            {"kind": "linkage", "cluster_a": [-3, 5], "cluster_b": [2], "linkage": "centroid"},
            "distance",
            1,
        ),
        (DENDROGRAM, "heights", (2, 5, 9)),
        (DENDROGRAM | {"cluster_count": 3}, "clusters", (0, 0, 1, 2)),
        (DENDROGRAM | {"distances": [[0, 3], [3, 0]]}, "heights", (3,)),
        (DRAWING | {"cut_height": 3}, "clusters", (0, 1, 0, 2)),
        (DRAWING | {"pair": "AD"}, "height", 7),
    ],
)
def test_a_worked_example_has_the_expected_key(table, part_name, expected):
    problem = build_problem("1", table)
    assert problem.key[part_name] == expected and not problem.ambiguity
    assert write_everything(problem)


@pytest.mark.parametrize("linkage", ["complete", "single", "average", "centroid"])
def test_heights_agree_with_scipy_for_many_points(linkage):
    points = np.random.default_rng(1).integers(-9999, 9999, (28, 3))
    table = {"kind": "dendrogram", "points": points.tolist(), "linkage": linkage}
    heights = list(map(float, build_problem("1", table).key["heights"]))
    assert heights == pytest.approx(hierarchy.linkage(points, linkage)[:, 2])


@pytest.mark.parametrize(
    ("table", "part_name", "response", "verdict"),
    [
        (K_MEANS, "new_labels", "1, 1, 2, 2, 3", "correct"),
        (K_MEANS, "new_labels", "3, 3, 1, 1, 2", "correct"),
        (K_MEANS, "new_labels", "{E}, {D, C}, {A, B}", "correct"),
        (K_MEANS, "new_labels", "1, 1, 2, 2, 2", "wrong"),
        (DRAWING | {"cut_height": 5}, "clusters", "2, 1, 2, 1", "correct"),
        (DRAWING | {"cut_height": 5}, "clusters", "{C, A}, {D, B}", "correct"),
        (DRAWING | {"cut_height": 5}, "clusters", "1, 1, 2, 2", "wrong"),
        (LOADINGS, "loadings", "0.6, -0.8", "correct"),
        (LOADINGS, "loadings", "-0.6, 0.8", "correct"),
        (LOADINGS, "loadings", "0.6, 0.8", "wrong"),
    ],
)
def test_labels_and_overall_sign_do_not_affect_the_verdict(table, part_name, response, verdict):
    assert grade_response(table, part_name, response).verdict == verdict


@pytest.mark.parametrize(
    ("table", "part_name", "response", "misconception_id"),
    [
        (
            K_MEANS | {"kind": "within-cluster"},
            "variation",
            "81",
            "within-cluster-software-version",
        ),
        (DENDROGRAM, "heights", "2, 5, 8.25", "average-linkage-unweighted"),
        (CLUSTERS | {"linkage": "centroid"}, "distance", "6.5", "average-centroid-confused"),
        (LOADINGS, "loadings", "-3/7, 4/7", "pca-loadings-sum-to-one"),
    ],
)
def test_a_misconception_is_named(table, part_name, response, misconception_id):
    assert grade_response(table, part_name, response).misconceptions[0].id == misconception_id


@pytest.mark.parametrize(
    ("table", "rule"),
    [
        (K_MEANS | {"points": [0, 2, 2, 4], "labels": [1, 1, 2, 2]}, "lowest cluster number"),
        ({"kind": "dendrogram", "points": [0, 1, 2], "linkage": "complete"}, "first one listed"),
        (
            K_MEANS
            | {"points": [0, 2, 9, 11, 3, 8], "labels": [1, 1, 2, 2, 3, 3], "find": "final_labels"},
            "empty cluster",
        ),
        ({"kind": "dendrogram", "points": [1, 1, 1], "linkage": "single"}, "first one listed"),
        (DRAWING | {"cut_height": 4}, "that fusion is kept"),
        (LOADINGS | {"covariance": [[2, 0], [0, 2]]}, "first axis"),
    ],
)
def test_a_tie_is_reported_with_its_rule(table, rule):
    assert rule in build_problem("1", table).ambiguity


@pytest.mark.parametrize(
    ("table", "key"),
    [
        ({"kind": "pca-variance", "sd": [0, 0]}, "sd"),
        ({"kind": "pca-variance", "sd": [1, 2], "component": 1}, "sd"),
        ({"kind": "pca-variance", "sd": [2, 1], "component": 3}, "component"),
        ({"kind": "pca-variance", "other_sd": [2], "component": 2}, "other_sd"),
        (LOADINGS | {"covariance": [[1, 2], [2, 1]]}, "covariance"),
        (SCORES | {"sd": [1, 0]}, "sd"),
        (SCORES | {"loadings": [1]}, "loadings"),
        (K_MEANS | {"labels": [1, 2]}, "labels"),
        (K_MEANS | {"labels": [0, 1, 1, 1, 1]}, "labels"),
        (K_MEANS | {"display": "plot"}, "display"),
        (CLUSTERS | {"linkage": "single", "cluster_b": [1]}, "cluster_b"),
        (CLUSTERS | {"linkage": "ward"}, "linkage"),
        (DENDROGRAM | {"distances": [[0, 1], [2, 0]]}, "distances"),
        (DENDROGRAM | {"cluster_count": 5}, "cluster_count"),
        (DRAWING | {"pair": "AA"}, "pair"),
    ],
)
def test_an_invalid_parameter_is_named(table, key):
    with pytest.raises(InputError, match=key):
        build_problem("1", table)
