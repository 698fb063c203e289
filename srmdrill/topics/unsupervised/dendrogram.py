"""Building a dendrogram by agglomerative clustering, and reading one."""

from abc import abstractmethod
from itertools import combinations
from random import Random
from string import ascii_uppercase

from srmdrill.core.conversion import DEFAULT_MAX_LENGTH, ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import VectorType, list_number_labels
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import format_count
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import HALF, ZERO, Matrix, Real
from srmdrill.topics.unsupervised.shared import agglomeration, linkages, observations
from srmdrill.topics.unsupervised.shared import drawn_dendrogram as drawn
from srmdrill.topics.unsupervised.shared.margins import has_clear_margins

DISTANCE = Formula("d = sqrt(sum((a[j] - b[j])^2, j))")


class AgglomerationForm(ProblemForm):
    linkage: linkages.Linkage = declare_parameter("the linkage")
    cluster_count: int | None = declare_parameter(
        "the number of clusters to cut the dendrogram into", ge=1, default=None
    )

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def compute_distances(self, trace: Trace) -> Matrix: ...

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.cluster_count or 0) > len(self.names):
            raise InputError(f"cluster_count must be at most {len(self.names)}.")

    def list_remaining_names(self) -> tuple[str, ...]:
        """The observations that are not in the first fusion."""
        distances, indices = self.compute_distances(Trace({})), range(len(self.names))
        fused = min(combinations(indices, 2), key=lambda pair: distances[pair[0]][pair[1]])
        return tuple([self.names[index] for index in indices if index not in fused])

    def list_parts(self) -> list[Part]:
        count, parts = len(self.names), []
        if count > 2:
            order = "alphabetical" if self.names[0].isalpha() else "numerical"
            prompt = (
                "Calculate the dissimilarity between the first fused cluster and each remaining "
                f"observation, in {order} order."
            )
            response_type = VectorType(self.list_remaining_names(), bounds=(0, None))
            parts.append(Part("updated", prompt, "the updated dissimilarities", response_type))
        prompt = "Calculate the height of each fusion, from first to last."
        response_type = VectorType(list_number_labels(count - 1), bounds=(0, None))
        role = Role.WORKING if self.cluster_count else Role.FINAL
        parts.append(Part("heights", prompt, "the heights", response_type, role))
        if self.cluster_count:
            cut = f"the dendrogram is cut into {format_count(self.cluster_count, 'cluster')}"
            parts.append(drawn.build_clusters_part(self.names, cut))
        return parts

    def compute_fusions(self, trace: Trace) -> list[agglomeration.Fusion]:
        distances, part = self.compute_distances(trace), "updated" * (len(self.names) > 2)
        trace.begin_section(
            "Agglomeration",
            "Each observation starts as a cluster. The least dissimilar two clusters fuse at each "
            "step, and their dissimilarity is the height of the fusion.",
        )
        return agglomeration.fuse_clusters(trace, distances, self.names, self.linkage, part)

    def compute_solution(self, trace: Trace) -> None:
        fusions = self.compute_fusions(trace)
        trace.set_hints(
            "Fuse the least dissimilar two clusters, update the table, and repeat.",
            "each height is the least dissimilarity in the updated table",
        )
        trace.record_part("heights", tuple([fusion.height for fusion in fusions]))
        if self.cluster_count:
            drawn.record_clusters(trace, fusions, self.names, self.cluster_count)

    def list_figures(self, trace: Trace) -> list[Figure]:
        return [agglomeration.draw_dendrogram(self.compute_fusions(Trace({})), self.names)]


class FromDistances(observations.DistancesForm, AgglomerationForm):
    def write_statement(self) -> list[Block]:
        method = Paragraph(f"They are clustered hierarchically, with {self.linkage} linkage.")
        return [*self.write_distances("dissimilarities"), method]

    def compute_distances(self, trace: Trace) -> Matrix:
        return self.distances


class FromPoints(observations.PointsForm, AgglomerationForm):
    def validate_parameters(self) -> None:
        super().validate_parameters()
        if not 2 <= len(self.points) <= DEFAULT_MAX_LENGTH:
            raise InputError(f"points must have between 2 and {DEFAULT_MAX_LENGTH} rows.")

    def write_statement(self) -> list[Block]:
        method = f"Hierarchical clustering uses Euclidean distance and {self.linkage} linkage."
        return [*self.write_points(self.points, self.names), Paragraph(method)]

    def compute_distances(self, trace: Trace) -> Matrix:
        rows: list[list[Real]] = [[ZERO] * len(self.points) for _ in self.points]
        with trace.hide_steps():
            for (i, a), (j, b) in combinations(enumerate(self.points), 2):
                rows[i][j] = rows[j][i] = trace.apply_formula(DISTANCE, a=a, b=b)
        trace.explain("Start from the Euclidean distance between each pair of observations.")
        trace.add_table(
            ["", *self.names], ([n, *row] for n, row in zip(self.names, rows, strict=True))
        )
        return tuple(map(tuple, rows))


def sample_clustering(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, count = spec.scenario.name, spec.size
    linkage = rng.choice(["complete", "single", "average"][: 2 if spec.level == "easy" else 3])
    table: ParameterTable = {"linkage": linkage}
    if name == "points":
        return {"points": observations.sample_points(rng, count, 1), **table}
    if name == "build and cut":
        table["cluster_count"] = rng.choice((2, 2, 3))
    points = observations.sample_points(rng, count, 3)
    return {"distances": observations.build_distances(points, rng.randint(3, 6)), **table}


def sample_drawing(rng: Random, spec: VariantSpec) -> ParameterTable:
    count = spec.size + 3
    leaves = "".join(rng.sample(ascii_uppercase[:count], count))
    # At most 12 evenly spaced heights, so that each has its own row in a terminal.
    step = rng.choice((1, 2, 5, 10))
    heights = [step * multiple for multiple in rng.sample(range(2, 14), count - 1)]
    table: ParameterTable = {"leaves": leaves, "heights": heights}
    if spec.scenario.name == "cut":
        return table | {"cut_height": sorted(heights)[-rng.randint(2, count - 3)] - step * HALF}
    return table | {"pair": "".join(rng.sample(leaves, 2))}


_TARGETS = linkages.SWAPPED, linkages.UNWEIGHTED, agglomeration.STALE_DISTANCES
KIND = ProblemKind(
    name="dendrogram",
    summary="Build a dendrogram fusion by fusion, and cut one into clusters.",
    reference="ISLR 12.4.2",
    forms=(FromDistances, FromPoints, drawn.CutAtHeight, drawn.FusionOfPair),
    scenarios=(
        Scenario(
            "distances", sample_clustering, _TARGETS, is_acceptable=has_clear_margins, weight=2
        ),
        Scenario(
            "points", sample_clustering, _TARGETS[:2], LEVELS[1:], is_acceptable=has_clear_margins
        ),
        Scenario(
            "build and cut",
            sample_clustering,
            _TARGETS[:1],
            LEVELS[2:],
            is_acceptable=has_clear_margins,
        ),
        Scenario("cut", sample_drawing, (drawn.FUSIONS_AS_CLUSTERS,), LEVELS[:2]),
        Scenario("pair", sample_drawing, (drawn.FIRST_FUSION,), LEVELS[:2]),
    ),
    sizes=((4,), (5,), (5, 6)),
)
