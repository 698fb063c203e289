"""How the observations of a clustering problem are validated, presented and sampled."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, dist, sumprod
from random import Random
from string import ascii_uppercase
from typing import Literal

from srmdrill.core.form import ProblemForm
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.response_types import list_number_labels
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.figures import Axis, Plot, Point, Scatter
from srmdrill.document.prose import Content, Text, format_count, format_series, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Matrix, Vector
from srmdrill.topics.unsupervised.shared.settings import CLUSTER_SETTINGS

# The zero-based cluster of each observation.
type Labels = tuple[int, ...]

MAX_POINT_COUNT = 500
MAX_COORDINATE = 8


def group_members(labels: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """The indices of the observations in each nonempty cluster, in order of cluster."""
    return {
        cluster: tuple([index for index, label in enumerate(labels) if label == cluster])
        for cluster in sorted(set(labels))
    }


def list_observation_names(count: int) -> tuple[str, ...]:
    has_letters = count <= len(ascii_uppercase)
    return tuple(ascii_uppercase[:count]) if has_letters else list_number_labels(count)


def convert_point(point: Vector) -> Point:
    return float(point[0]), float(point[1])


class FeatureForm(ProblemForm):
    """Observations that are given by their coordinates."""

    settings = CLUSTER_SETTINGS

    display: Literal["table", "plot"] = declare_parameter(
        "how the statement shows the observations", default="table"
    )

    def validate_display(self, points: Matrix) -> None:
        is_legible = len(points[0]) == 2 and len(set(points)) == len(points)
        if self.display == "plot" and not (
            is_legible and all(x in range(MAX_COORDINATE + 1) for row in points for x in row)
        ):
            raise InputError(
                "display is plot, which needs distinct points with two coordinates, "
                f"each a whole number from 0 to {MAX_COORDINATE}."
            )

    def describe_features(self, points: Matrix) -> Text:
        count, names = len(points[0]), self.setting.predictors
        noun = self.setting.observations if len(points) > 1 else "observation"
        opening = f"The {self.display} shows {len(points)} {noun}"
        remark = " Every coordinate is a whole number." * (self.display == "plot")
        if count > len(names):
            return f"{opening}, with {format_count(count, 'feature')}.{remark}"
        features = join_series(t"{names[j]} (`X[{j}]`)" for j in range(count))
        return t"{opening}, scored on {features}.{remark}"

    def write_points(
        self, points: Matrix, names: Sequence[str], clusters: Sequence[str] = (), remark: Text = ""
    ) -> list[Block]:
        """`clusters` names the cluster of each point, and `remark` ends the first paragraph."""
        features = self.describe_features(points)
        introduction = Paragraph(t"{features} {remark}" if remark else features)
        if self.display == "plot":
            return [introduction, self.draw_points("The observations", points, names, clusters)]
        header: list[Content] = [t"`X[{j}]`" for j in range(len(points[0]))]
        rows: list[list[Content]] = [
            [names[i], *point, *clusters[i : i + 1]] for i, point in enumerate(points)
        ]
        return [introduction, Table(["Observation", *header, *["Cluster"] * bool(clusters)], rows)]

    def draw_points(
        self, title: str, points: Matrix, names: Sequence[str], clusters: Sequence[str]
    ) -> Plot:
        """`points` must have two columns."""
        layers = []
        for cluster in sorted(set(clusters)) or [""]:
            members = [i for i in range(len(points)) if not cluster or clusters[i] == cluster]
            coordinates = tuple([convert_point(points[i]) for i in members])
            member_names = tuple([names[i] for i in members])
            layers.append(Scatter(cluster and f"cluster {cluster}", coordinates, member_names))
        x_axis, y_axis = Axis("X₁"), Axis("X₂")
        if self.display == "plot":
            ticks = tuple([(float(tick), str(tick)) for tick in range(MAX_COORDINATE + 1)])
            limits = -0.5, MAX_COORDINATE + 0.5
            x_axis, y_axis = Axis("X₁", limits, ticks), Axis("X₂", limits, ticks)
        description = f"A scatter plot of {format_count(len(points), 'named observation')}."
        return Plot(title, description, x_axis, y_axis, tuple(layers), has_equal_scales=True)


class PointsForm(FeatureForm):
    points: Matrix = declare_parameter(
        "a row of coordinates for each observation", symbol="x", max_length=MAX_POINT_COUNT
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        self.validate_display(self.points)

    @property
    def names(self) -> tuple[str, ...]:
        return list_observation_names(len(self.points))


class LabelsForm(ProblemForm):
    labels: tuple[int, ...] = declare_parameter(
        "each observation’s cluster number, from 1",
        ge=1,
        le=MAX_POINT_COUNT,
        max_length=MAX_POINT_COUNT,
    )

    @property
    def initial_labels(self) -> Labels:
        return tuple([label - 1 for label in self.labels])

    @property
    def cluster_numbers(self) -> list[int]:
        return sorted(set(self.labels))

    def describe_clusters(self, names: Sequence[str]) -> str:
        return " ".join(
            f"Cluster {k + 1} consists of {format_series(names[i] for i in members)}."
            for k, members in group_members(self.initial_labels).items()
        )


class ClusteredPointsForm(PointsForm, LabelsForm):
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("labels", self.labels, len(self.points))

    def write_clusters(self, remark: Text = "") -> list[Block]:
        return self.write_points(self.points, self.names, list(map(str, self.labels)), remark)


class DistancesForm(ProblemForm):
    """Observations that are given by the distances between them."""

    settings = CLUSTER_SETTINGS

    distances: Matrix = declare_parameter(
        "the symmetric matrix of distances between the observations", ge=0, min_length=2
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        matrix = self.distances
        require_length("each row of distances", matrix[0], len(matrix))
        if any(row[i] for i, row in enumerate(matrix)):
            raise InputError("distances must have zeros on its diagonal.")
        for i, j in combinations(range(len(matrix)), 2):
            if matrix[i][j] != matrix[j][i]:
                raise InputError(f"distances is not symmetric in row {i + 1}, column {j + 1}.")

    @property
    def names(self) -> tuple[str, ...]:
        return list_observation_names(len(self.distances))

    def write_distances(self, noun: str) -> list[Block]:
        subjects = f"{len(self.names)} {self.setting.observations}"
        rows: list[list[Content]] = [
            [name, *row] for name, row in zip(self.names, self.distances, strict=True)
        ]
        introduction = Paragraph(f"The table gives the {noun} between {subjects}.")
        return [introduction, Table(["", *self.names], rows)]


def sample_points(rng: Random, count: int, feature_count: int = 2) -> list[list[int]]:
    """Distinct points with whole coordinates, which can be plotted if there are two features."""
    if feature_count == 1:
        return [[value] for value in rng.sample(range(1, 31), count)]
    base = MAX_COORDINATE + 1
    codes = rng.sample(range(base**feature_count), count)
    return [[code // base**j % base for j in range(feature_count)] for code in codes]


def sample_labels(rng: Random, count: int, cluster_count: int) -> list[int]:
    """One-based labels of clusters whose sizes differ by at most one."""
    clusters = rng.sample(range(1, cluster_count + 1), cluster_count)
    return rng.sample([clusters[index % cluster_count] for index in range(count)], count)


def sample_compact_labels(
    rng: Random, points: Sequence[Sequence[int]], cluster_count: int
) -> list[int]:
    """As `sample_labels`, but the clusters are consecutive along a random direction."""
    weights = [rng.uniform(-1, 1) for _ in points[0]]
    order = sorted(points, key=lambda point: sumprod(weights, point))
    labels = sorted(sample_labels(rng, len(points), cluster_count))
    return [labels[order.index(point)] for point in points]


def build_distances(points: Sequence[Sequence[int]], scale: int) -> list[list[int]]:
    """Rounding up preserves the triangle inequality."""
    return [[ceil(scale * dist(first, second)) for second in points] for first in points]
