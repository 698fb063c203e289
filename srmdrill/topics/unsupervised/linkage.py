"""The dissimilarity between two clusters under each linkage."""

from itertools import combinations
from random import Random
from typing import Literal, cast

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import NONNEGATIVE, VectorType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import (
    ONE,
    Matrix,
    Rational,
    Real,
    Vector,
    compare_reals,
    round_to_places,
)
from srmdrill.topics.unsupervised.shared import linkages, observations
from srmdrill.topics.unsupervised.shared.agglomeration import cut_fusions, fuse_clusters
from srmdrill.topics.unsupervised.shared.before_fusion_form import BeforeFusion
from srmdrill.topics.unsupervised.shared.centroids import build_centroid_part
from srmdrill.topics.unsupervised.shared.linkages import Cluster, Linkage

_MAX_CLUSTER_SIZE = 300
_LINKAGES: tuple[Linkage, ...] = "complete", "single", "average", "centroid"
DIFFERENCE = Formula(
    "Delta = abs(L_1 - L_2)",
    title="Difference between linkages",
    reason="The same two clusters are at different dissimilarities under different linkages.",
)


def _write_prompt(linkage: str) -> str:
    return f"Calculate the dissimilarity between the two clusters under {linkage} linkage."


class FromPoints(observations.FeatureForm):
    cluster_a: Matrix = declare_parameter("the points of cluster A", max_length=_MAX_CLUSTER_SIZE)
    cluster_b: Matrix = declare_parameter("the points of cluster B", max_length=_MAX_CLUSTER_SIZE)
    linkage: Linkage = declare_parameter("the linkage")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("each row of cluster_b", self.cluster_b[0], len(self.cluster_a[0]))
        self.validate_display(self.cluster_a + self.cluster_b)

    @property
    def clusters(self) -> list[Cluster]:
        return [
            {f"{letter}{number}": point for number, point in enumerate(points, 1)}
            for letter, points in (("A", self.cluster_a), ("B", self.cluster_b))
        ]

    @property
    def asks_squares(self) -> bool:
        return 1 < len(self.cluster_a) * len(self.cluster_b) <= linkages.MAX_SHOWN_PAIR_COUNT

    def list_working_parts(self) -> list[Part]:
        if self.linkage == "centroid":
            return [build_centroid_part(letter, len(self.cluster_a[0])) for letter in "AB"]
        if not self.asks_squares:
            return []
        first, second = self.clusters
        pairs = [f"{a}–{b}" for a in first for b in second]
        prompt = f"Calculate the squared Euclidean distances {format_series(pairs)}, in that order."
        response_type = VectorType(tuple(pairs), bounds=(0, None))
        return [Part("squared_distances", prompt, "the squared distances", response_type)]

    def list_parts(self) -> list[Part]:
        final = Part("distance", _write_prompt(self.linkage), t"`L`", NONNEGATIVE, Role.FINAL)
        return [*self.list_working_parts(), final]

    def write_statement(self) -> list[Block]:
        names = [name for cluster in self.clusters for name in cluster]
        remark = "They form two clusters, A and B, and distance is Euclidean."
        points = self.cluster_a + self.cluster_b
        return self.write_points(points, names, [name[0] for name in names], remark)

    def compute_linkages(self, trace: Trace, parts: dict[str, Linkage]) -> list[Real]:
        """`parts` maps each part's name to its linkage, starting with `self.linkage`."""
        (first, second), results = self.clusters, list[Real]()
        squares: Vector = ()
        for part, linkage in parts.items():
            if linkage == "centroid":
                working = ("", "") if results else ("centroid_a", "centroid_b")
                results.append(linkages.link_centroids(trace, first, second, part, working))
                continue
            name = "squared_distances" * (self.asks_squares and not results)
            squares = squares or linkages.compute_pair_squares(trace, first, second, name)
            results.append(linkages.link_squares(trace, linkage, first, second, squares, part))
        return results

    def compute_solution(self, trace: Trace) -> None:
        self.compute_linkages(trace, {"distance": self.linkage})


class TwoLinkages(FromPoints):
    other_linkage: Linkage = declare_parameter("the linkage to compare it with")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.other_linkage == self.linkage:
            raise InputError("other_linkage must differ from linkage.")

    def list_parts(self) -> list[Part]:
        prompt = (
            "Calculate the absolute difference between the clusters’ dissimilarities under "
            f"{self.linkage} linkage and under {self.other_linkage} linkage."
        )
        return [
            *self.list_working_parts(),
            Part("distance", _write_prompt(self.linkage), t"`L_1`", NONNEGATIVE),
            Part("other_distance", _write_prompt(self.other_linkage), t"`L_2`", NONNEGATIVE),
            Part("difference", prompt, t"`Delta`", NONNEGATIVE, Role.FINAL),
        ]

    def compute_solution(self, trace: Trace) -> None:
        parts = {"distance": self.linkage, "other_distance": self.other_linkage}
        first, second = self.compute_linkages(trace, parts)
        trace.apply_formula(DIFFERENCE, "difference", L_1=first, L_2=second)


class NextFusion(observations.DistancesForm, observations.LabelsForm):
    linkage: Literal["complete", "single", "average"] = declare_parameter("the linkage")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("labels", self.labels, len(self.distances))
        if not 3 <= len(self.cluster_numbers) <= 9:
            raise InputError("labels must have between 3 and 9 different clusters.")

    def list_parts(self) -> list[Part]:
        parts = []
        for first, second in combinations(self.cluster_numbers, 2):
            label = f"the dissimilarity between clusters {first} and {second}"
            parts.append(
                Part(f"distance_{first}_{second}", f"Calculate {label}.", label, NONNEGATIVE)
            )
        prompt = "Calculate the height at which the next fusion occurs."
        return [*parts, Part("height", prompt, "the height", NONNEGATIVE, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        clusters = self.describe_clusters(self.names)
        method = (
            f"Hierarchical clustering continues from these clusters, with {self.linkage} linkage."
        )
        return [*self.write_distances("dissimilarities"), Paragraph(f"{clusters} {method}")]

    def compute_solution(self, trace: Trace) -> None:
        groups, names, results = observations.group_members(self.initial_labels), self.names, []
        for (j, first), (k, second) in combinations(groups.items(), 2):
            distances = tuple([self.distances[a][b] for a in first for b in second])
            trace.explain(f"Between clusters {j + 1} and {k + 1}, the dissimilarities are:")
            trace.add_table(
                ["", *[names[b] for b in second]],
                ([names[a], *[self.distances[a][b] for b in second]] for a in first),
            )
            if trace.is_recording and self.linkage != "average":
                trace.set_hints(numbers=t"the pairs have the dissimilarities {distances}")
            part = f"distance_{j + 1}_{k + 1}"
            results.append(
                linkages.link_distances(trace, self.linkage, distances, len(first), part)
            )
        trace.set_hints(
            "The two least dissimilar clusters fuse next.",
            "the height of a fusion is the dissimilarity between the clusters that it joins",
            t"compare {tuple(results)}",
        )
        trace.explain(t"The least dissimilar clusters fuse next, at the height {min(results)}.")
        trace.record_part("height", min(results))


def sample_next_fusion(rng: Random, points: list[list[int]], linkage: Linkage) -> ParameterTable:
    """The three clusters are those that `linkage` itself reaches."""
    rows = observations.build_distances(points, rng.randint(2, 5))
    distances = tuple([tuple(map(Rational, row)) for row in rows])
    fusions = fuse_clusters(Trace({}), distances, list_number_labels(len(points)), linkage)
    labels = [label + 1 for label in cut_fusions(fusions, 3)]
    return {"distances": distances, "labels": labels, "linkage": linkage}


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, count = spec.scenario.name, spec.size
    if name == "backwards":
        size_a, size_b = rng.sample(range(2, 9), 2)
        tenths = rng.sample([rng.randint(40, 65), rng.randint(80, 120)], 2)
        fused = Rational(size_a * tenths[0] + size_b * tenths[1], 10 * (size_a + size_b))
        sizes: ParameterTable = {"size_a": size_a, "size_b": size_b}
        distance_a = Rational(tenths[0], 10)
        return {**sizes, "distance_a": distance_a, "fused_distance": round_to_places(fused, 1)}
    points = observations.sample_points(rng, count + (name == "next fusion"))
    first, second = rng.sample(_LINKAGES, 2)
    if name == "next fusion":
        return sample_next_fusion(rng, points, first if first != "centroid" else second)
    scale = 1 if name == "plot" else rng.randint(1, 3)
    points = [[scale * entry + rng.randrange(scale) for entry in point] for point in points]
    labels = observations.sample_compact_labels(rng, points, 2)
    table: ParameterTable = {
        key: [point for point, label in zip(points, labels, strict=True) if label == number]
        for number, key in enumerate(("cluster_a", "cluster_b"), 1)
    }
    table["linkage"] = first
    if name == "two linkages":
        table["other_linkage"] = second
    return table | ({"display": "plot"} if name == "plot" else {})


def has_clear_difference(problem: Problem) -> bool:
    """A difference of nearly equal values would lose its significant digits."""
    return compare_reals(cast("Real", problem.key["difference"]), ONE) >= 0


_TARGETS = (
    linkages.SWAPPED,
    linkages.NO_ROOT,
    linkages.AVERAGE_CENTROID_CONFUSED,
    linkages.UNWEIGHTED,
)
KIND = ProblemKind(
    name="linkage",
    summary="Measure the dissimilarity between clusters under each linkage.",
    reference="ISLR 12.4.2",
    forms=(FromPoints, TwoLinkages, NextFusion, BeforeFusion),
    scenarios=(
        Scenario("points", sample_parameters, _TARGETS, weight=2),
        Scenario("plot", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario("next fusion", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario(
            "two linkages",
            sample_parameters,
            (linkages.NO_ROOT,),
            LEVELS[1:],
            is_acceptable=has_clear_difference,
        ),
        Scenario("backwards", sample_parameters, _TARGETS, LEVELS[2:]),
    ),
    sizes=((4,), (5,), (5, 6)),
    weight=2,
)
