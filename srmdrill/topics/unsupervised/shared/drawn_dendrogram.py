"""The forms that read a drawn dendrogram."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import COUNT, NONNEGATIVE, PartitionType
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import NoResultError, Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.document.prose import format_series, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.unsupervised.shared.agglomeration import Fusion, cut_fusions, draw_dendrogram
from srmdrill.topics.unsupervised.shared.observations import group_members
from srmdrill.topics.unsupervised.shared.settings import CLUSTER_SETTINGS

FUSIONS_AS_CLUSTERS = define_misconception(
    "dendrogram-fusions-as-clusters",
    "Counting fusions instead of branches",
    "counted the fusions above the cut as the clusters",
    "Each branch that the cut crosses is a cluster, so there is one more cluster than there are "
    "fusions above the cut.",
)
FIRST_FUSION = define_misconception(
    "dendrogram-first-fusion",
    "Reading a leaf’s own first fusion",
    "stopped where the first of the two observations joins any cluster",
    "Two observations fuse where their branches meet, however close their leaves are drawn.",
)
CLUSTER_COUNT = Formula(
    "K = f + 1",
    title="Clusters from a cut",
    reason=t"The cut undoes the `f` fusions above it, and each of those splits one cluster in two.",
    misconceptions={FUSIONS_AS_CLUSTERS: "f if f > 0"},
)


def build_clusters_part(names: tuple[str, ...], cut: str) -> Part:
    order = ", in alphabetical order," * names[0].isalpha()
    prompt = (
        f"Determine the clusters of observations {names[0]} to {names[-1]}{order} when {cut}. "
        "The clusters may be numbered in any way."
    )
    return Part("clusters", prompt, "the clusters", PartitionType(names), Role.FINAL)


def record_clusters(
    trace: Trace, fusions: Sequence[Fusion], names: Sequence[str], cluster_count: int
) -> None:
    labels = cut_fusions(fusions, cluster_count)
    trace.set_hints(
        "Observations share a cluster if their branches join below the cut.",
        t"for `K` clusters, undo the last `K - 1` fusions",
    )
    trace.explain("Undoing the fusions above the cut leaves these clusters.")
    trace.add_table(
        ["Cluster", "Members"],
        (
            [k + 1, format_series(names[i] for i in group)]
            for k, group in group_members(labels).items()
        ),
    )
    trace.record_part("clusters", labels)


class DrawnForm(ProblemForm):
    settings = CLUSTER_SETTINGS

    leaves: str = declare_parameter("the leaves from left to right, as letters such as CABD")
    heights: Vector = declare_parameter(
        "the height at which each leaf joins the next, from left to right", gt=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.leaves) < 2 or sorted(self.leaves) != list(ascii_uppercase[: len(self.leaves)]):
            raise InputError("leaves must rearrange the first 2 to 26 capital letters, as in CABD.")
        require_length("heights", self.heights, len(self.leaves) - 1)
        if len(set(self.heights)) < len(self.heights):
            raise InputError(
                "heights has a repeated value, so the order of fusions is not defined."
            )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(self.leaves))

    @cached_property
    def fusions(self) -> list[Fusion]:
        cluster_ids, fusions = list(map(self.names.index, self.leaves)), []
        for height, index in sorted(zip(self.heights, range(len(self.heights)), strict=True)):
            kept, absorbed = cluster_ids[index : index + 2]
            fusions.append(Fusion(height, kept, absorbed))
            cluster_ids = [
                kept if cluster_id == absorbed else cluster_id for cluster_id in cluster_ids
            ]
        return fusions

    def write_statement(self) -> list[Block]:
        subjects = f"{len(self.leaves)} {self.setting.observations}"
        introduction = Paragraph(f"Hierarchical clustering of {subjects} gives this dendrogram.")
        return [introduction, draw_dendrogram(self.fusions, self.names)]


class CutAtHeight(DrawnForm):
    cut_height: Rational = declare_parameter("the height of the cut", ge=0)

    def list_parts(self) -> list[Part]:
        cut = f"the dendrogram is cut at height {format_number(self.cut_height)}"
        prompt = f"Determine the number of clusters when {cut}."
        count = Part("cluster_count", prompt, t"`K`", COUNT, tolerance=EXACT)
        return [count, build_clusters_part(self.names, cut)]

    def compute_solution(self, trace: Trace) -> None:
        if self.cut_height in self.heights:
            trace.report_ambiguity("The cut is at the height of a fusion, and that fusion is kept.")
        above = sorted(height for height in self.heights if height > self.cut_height)
        if above and trace.is_recording:
            trace.explain(t"Above the cut, clusters fuse at {join_series(above)}.")
        cluster_count = trace.apply_formula(CLUSTER_COUNT, "cluster_count", f=len(above))
        if cluster_count != int(cluster_count) or not 1 <= cluster_count <= len(self.leaves):
            raise NoResultError("the number of clusters is impossible")
        record_clusters(trace, self.fusions, self.names, int(cluster_count))

    def list_figures(self, trace: Trace) -> list[Figure]:
        return [draw_dendrogram(self.fusions, self.names, self.cut_height)]


class FusionOfPair(DrawnForm):
    pair: str = declare_parameter("two of the leaves, such as AD")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if len(self.pair) != 2 or len(set(self.pair) & set(self.leaves)) != 2:
            raise InputError("pair must be two different letters of leaves, such as AD.")

    def list_parts(self) -> list[Part]:
        pair = format_series(self.pair)
        size = f"Determine the size of the smallest cluster that contains both {pair}."
        height = f"Determine the height at which {pair} are first in the same cluster."
        return [
            Part("size", size, "the cluster’s size", COUNT, tolerance=EXACT),
            Part("height", height, "the height", NONNEGATIVE, Role.FINAL),
        ]

    def compute_solution(self, trace: Trace) -> None:
        first, second = map(self.names.index, self.pair)
        required = {first} if trace.has_misconception(FIRST_FUSION) else {first, second}
        clusters = [{index} for index in range(len(self.names))]
        path: list[tuple[Real, set[int]]] = []
        for height, kept, absorbed in self.fusions:
            members = clusters[kept] = clusters[kept] | clusters[absorbed]
            if first in members:
                path.append((height, members))
            if required <= members:
                break
        start, end = self.names[first], self.names[second]
        trace.begin_section(
            "Following the branches",
            f"Only height measures dissimilarity, so follow the branch of {start} upward until its "
            f"cluster includes {end}.",
        )
        trace.add_table(
            ["Height", f"Cluster of {start}"],
            ([h, format_series(self.names[i] for i in sorted(group))] for h, group in path),
        )
        first_step = t"{start} first joins a cluster at height {path[0][0]}"
        trace.set_hints(
            rule="count the leaves below the point where the two branches meet", numbers=first_step
        )
        trace.record_part("size", Rational(len(members)))
        trace.set_hints(
            "The left-to-right order of the leaves says nothing about their dissimilarity.",
            "read the height of the lowest horizontal bar that has both observations below it",
            first_step,
        )
        trace.record_part("height", height)
