"""K-means clustering: centroids, reassignment and convergence."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import Literal, cast

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import NONNEGATIVE, PartitionType, get_vector_type
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import Text, format_series, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Matrix, Vector
from srmdrill.topics.unsupervised.shared import centroids as steps
from srmdrill.topics.unsupervised.shared import observations
from srmdrill.topics.unsupervised.shared.margins import has_clear_margins
from srmdrill.topics.unsupervised.shared.observations import ClusteredPointsForm, Labels

STOPPED_EARLY = define_misconception(
    "k-means-stopped-early",
    "Stopping K-means after one iteration",
    "stopped after the first reassignment",
    "K-means repeats until an iteration moves no observation.",
    priority=2,
)
OLD_CENTROID_AVERAGED = define_misconception(
    "k-means-old-centroid-averaged",
    "Counting the old centroid as a member",
    "included the old centroid in the new mean",
    "A new centroid is the mean of the cluster’s observations alone.",
)
NO_ROOT = define_misconception(
    "k-means-distance-squared",
    "Giving the squared distance to a centroid",
    "left the distance squared",
    "Euclidean distance is the square root of the sum of squared differences.",
)
NEAREST_DISTANCE = Formula(
    "d = sqrt(D_min)",
    title="Distance to the nearest centroid",
    reason="Only the least squared distance needs its root.",
    misconceptions={NO_ROOT: "D_min", steps.CITY_BLOCK: "D_min"},
)
ITERATION = (
    "An iteration computes the centroids, and then reassigns all the observations at once, by "
    "Euclidean distance."
)


def _build_labels_part(name: str, names: tuple[str, ...], stage: str, role: Role) -> Part:
    prompt = f"Determine the clusters of observations {names[0]} to {names[-1]} {stage}."
    return Part(name, prompt, f"the clusters {stage}", PartitionType(names), role)


class OneIteration(ClusteredPointsForm):
    def list_parts(self) -> list[Part]:
        feature_count = len(self.points[0])
        return [
            *[
                steps.build_centroid_part(str(number), feature_count, "initial")
                for number in self.cluster_numbers
            ],
            _build_labels_part("new_labels", self.names, "after one iteration", Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        start = t"K-means with `K = {len(self.cluster_numbers)}` starts from the clusters shown."
        return [*self.write_clusters(), Paragraph(t"{start} {ITERATION}")]

    def compute_solution(self, trace: Trace) -> None:
        points, names, labels = self.points, self.names, self.initial_labels
        centroids = steps.compute_centroids(trace, points, names, labels, are_parts=True)
        labels = steps.assign_clusters(trace, points, names, centroids, labels)
        trace.set_variables(assigned=trace.record_part("new_labels", labels))

    def list_figures(self, trace: Trace) -> list[Figure]:
        if len(self.points[0]) != 2:
            return []
        clusters = [str(label + 1) for label in cast("Labels", trace.variables["assigned"])]
        return [self.draw_points("The resulting clusters", self.points, self.names, clusters)]


class Convergence(OneIteration):
    find: Literal["final_labels"] = declare_parameter("the part to find")

    def list_parts(self) -> list[Part]:
        return [
            *[part._replace(role=Role.WORKING) for part in super().list_parts()],
            _build_labels_part("final_labels", self.names, "when K-means stops", Role.FINAL),
        ]

    def compute_solution(self, trace: Trace) -> None:
        super().compute_solution(trace)
        labels, visited = cast("Labels", trace.variables["assigned"]), {self.initial_labels}
        stops_early = trace.has_misconception(STOPPED_EARLY)
        trace.set_hints(
            "Moving observations moves the centroids, which can make other observations move.",
            "recompute the centroids and reassign every observation, until none moves",
        )
        # A misconception can cycle, so any repeated clustering ends the loop.
        while labels not in visited and not stops_early:
            visited.add(labels)
            trace.begin_section(f"Iteration {len(visited)}", "The clusters have changed.")
            if trace.is_key and len(set(labels)) < len(self.cluster_numbers):
                trace.report_ambiguity("An empty cluster has no centroid, and it is dropped.")
            centroids = steps.compute_centroids(trace, self.points, self.names, labels)
            labels = steps.assign_clusters(
                trace, self.points, self.names, centroids, labels, shows_example=False
            )
        trace.explain("No observation has moved, so the algorithm stops.")
        trace.set_variables(assigned=trace.record_part("final_labels", labels))


class FromCentroids(observations.PointsForm):
    centroids: Matrix = declare_parameter("a row of coordinates for each initial centroid")
    observation: int = declare_parameter(
        "the observation whose cluster’s new centroid is asked for", ge=1, default=1
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("each row of centroids", self.centroids[0], len(self.points[0]))
        if self.observation > len(self.points):
            raise InputError(f"observation must be at most {len(self.points)}.")

    def list_parts(self) -> list[Part]:
        cluster = f"the cluster to which observation {self.names[self.observation - 1]} is assigned"
        prompt = f"Calculate the first updated centroid of {cluster}."
        response_type = get_vector_type(len(self.points[0]))
        return [
            _build_labels_part("new_labels", self.names, "at the first assignment", Role.WORKING),
            Part("centroid", prompt, "the updated centroid", response_type, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        centroids = join_series(t"{c} for cluster {k}" for k, c in enumerate(self.centroids, 1))
        method = (
            "It assigns the observations by Euclidean distance, and then updates the centroids."
        )
        start = Paragraph(t"K-means starts from the centroids {centroids}. {method}")
        return [*self.write_points(self.points, self.names), start]

    def compute_solution(self, trace: Trace) -> None:
        points, index = self.points, self.observation - 1
        nearest = steps.assign_clusters(trace, points, self.names, dict(enumerate(self.centroids)))
        labels = trace.record_part("new_labels", nearest)
        members = observations.group_members(labels)[labels[index]]
        names = format_series(self.names[i] for i in members) if trace.is_recording else ""
        trace.explain(f"The cluster of observation {self.names[index]} consists of {names}.")
        if trace.has_misconception(OLD_CENTROID_AVERAGED):
            points, members = (*points, self.centroids[nearest[index]]), (*members, len(points))
        steps.compute_centroid(trace, points, members, "centroid")


class NewObservation(ClusteredPointsForm):
    x_new: Vector = declare_parameter("the coordinates of a new observation")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("x_new", self.x_new, len(self.points[0]))

    def list_parts(self) -> list[Part]:
        prompt = (
            "Calculate the Euclidean distance from the new observation to the nearest centroid."
        )
        return [
            *[steps.build_centroid_part(str(k), len(self.x_new)) for k in self.cluster_numbers],
            Part("distance", prompt, t"`d`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        new: Text = t"A new observation, which is in no cluster yet, is at {self.x_new}."
        return [*self.write_clusters("Each belongs to the cluster shown."), Paragraph(new)]

    def compute_solution(self, trace: Trace) -> None:
        centroids = steps.compute_centroids(
            trace, self.points, self.names, self.initial_labels, are_parts=True
        )
        distances = steps.compute_squared_distances(trace, (self.x_new,), 0, centroids)
        trace.apply_formula(NEAREST_DISTANCE, "distance", D_min=min(distances))


def _preview_iteration(points: Sequence[Sequence[int]], labels: Sequence[int]) -> list[int]:
    """A fast approximation, which only screens samples. Rejects one that empties a cluster."""
    centroids = {
        label: [
            sum(column) / len(members) for column in zip(*[points[i] for i in members], strict=True)
        ]
        for label, members in observations.group_members(labels).items()
    }
    assigned = [min(centroids, key=lambda label: dist(point, centroids[label])) for point in points]
    reject_unless(len(set(assigned)) == len(centroids))
    return assigned


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, count = spec.scenario.name, spec.size
    cluster_count = 3 if spec.level == "hard" and name != "plot" else 2
    points = observations.sample_points(
        rng, count + cluster_count, 1 if name == "convergence" else 2
    )
    points, others = points[:count], points[count:]
    if name == "given centroids":
        return {"points": points, "centroids": others, "observation": rng.randint(1, count)}
    if name == "new observation":
        labels = observations.sample_compact_labels(rng, points, cluster_count)
        return {"points": points, "labels": labels, "x_new": others[0]}
    labels = observations.sample_labels(rng, count, cluster_count)
    table: ParameterTable = {"points": points, "labels": labels}
    first = _preview_iteration(points, labels)
    reject_unless(first != labels)
    if name == "convergence":
        # The second iteration is the last to move an observation.
        second = _preview_iteration(points, first)
        reject_unless(second != first and second == _preview_iteration(points, second))
        return table | {"find": "final_labels"}
    return table | {"display": "plot"} if name == "plot" else table


def has_nontrivial_centroid(problem: Problem) -> bool:
    """No cluster is empty, and the updated centroid is not just one of the observations."""
    form, labels = cast("FromCentroids", problem.form), cast("Labels", problem.key["new_labels"])
    return len(set(labels)) == len(form.centroids) and problem.key["centroid"] not in form.points


KIND = ProblemKind(
    name="k-means",
    summary="Compute centroids and reassign observations, until K-means stops.",
    reference="ISLR 12.4.1",
    forms=(OneIteration, Convergence, FromCentroids, NewObservation),
    scenarios=(
        Scenario("one iteration", sample_parameters, (steps.MID_PASS_UPDATE,), weight=2),
        Scenario("plot", sample_parameters, (steps.CITY_BLOCK,), LEVELS[1:]),
        Scenario(
            "given centroids",
            sample_parameters,
            (OLD_CENTROID_AVERAGED,),
            is_acceptable=has_nontrivial_centroid,
        ),
        Scenario("new observation", sample_parameters, (NO_ROOT, steps.CITY_BLOCK), LEVELS[:2]),
        Scenario("convergence", sample_parameters, (STOPPED_EARLY,), LEVELS[1:]),
    ),
    sizes=((4, 5), (5, 6), (6,)),
    is_acceptable=has_clear_margins,
    weight=2,
)
