"""Agglomerative clustering of a matrix of dissimilarities."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.trace import Trace
from srmdrill.document.figures import Dendrogram, Merge
from srmdrill.document.prose import format_series
from srmdrill.numeric.scalars import Matrix, Real
from srmdrill.topics.unsupervised.shared.linkages import SWAPPED, UNWEIGHTED, Linkage
from srmdrill.topics.unsupervised.shared.margins import track_margin
from srmdrill.topics.unsupervised.shared.observations import Labels

_MAX_SHOWN_CLUSTER_COUNT = 8

STALE_DISTANCES = define_misconception(
    "dendrogram-stale-distances",
    "Not updating the dissimilarities after a fusion",
    "kept one member’s old dissimilarities for a fused cluster",
    "After each fusion, the linkage gives the new cluster its own dissimilarity from every other.",
    priority=1,
)
_OLD_VALUES = t"The two fused clusters were at `L_1` and `L_2` from another cluster."
UPDATES = frozendict(
    complete=Formula(
        "L = max(L_1, L_2)",
        title="Complete linkage after a fusion",
        reason=t"{_OLD_VALUES} The farthest pair of observations gives the greater of the two.",
        misconceptions={SWAPPED: "min(L_1, L_2)", STALE_DISTANCES: "L_1"},
    ),
    single=Formula(
        "L = min(L_1, L_2)",
        title="Single linkage after a fusion",
        reason=t"{_OLD_VALUES} The closest pair of observations gives the lesser of the two.",
        misconceptions={SWAPPED: "max(L_1, L_2)", STALE_DISTANCES: "L_1"},
    ),
    average=Formula(
        "L = (n_1*L_1 + n_2*L_2)/(n_1 + n_2)",
        title="Average linkage after a fusion",
        reason=t"{_OLD_VALUES} Weighting by their sizes, `n_1` and `n_2`, counts every pair once.",
        misconceptions={UNWEIGHTED: "(L_1 + L_2)/2 if n_1 != n_2", STALE_DISTANCES: "L_1"},
    ),
    centroid=Formula(
        "L = sqrt((n_1*L_1^2 + n_2*L_2^2)/(n_1 + n_2) - n_1*n_2*h^2/(n_1 + n_2)^2)",
        title="Centroid linkage after a fusion",
        reason=t"{_OLD_VALUES} Their centroids are `h` apart, and the new one divides that segment "
        t"according to their sizes, `n_1` and `n_2`.",
        misconceptions={STALE_DISTANCES: "L_1"},
    ),
)


class Fusion(NamedTuple):
    height: Real
    # Each cluster is identified by one of its observations, and the fused one by `kept`.
    kept: int
    absorbed: int


def fuse_clusters(
    trace: Trace, matrix: Matrix, names: Sequence[str], linkage: Linkage, part: str = ""
) -> list[Fusion]:
    """`part` names the dissimilarities from the first fused cluster to the other observations."""
    rows, fusions = list(map(list, matrix)), list[Fusion]()
    clusters = {index: [name] for index, name in enumerate(names)}
    separator = "+" * names[0].isdigit()
    while len(clusters) > 1:
        pairs = list(combinations(clusters, 2))
        values = [rows[i][j] for i, j in pairs]
        titles = {index: separator.join(members) for index, members in clusters.items()}
        is_shown = trace.is_recording and len(clusters) <= _MAX_SHOWN_CLUSTER_COUNT
        if is_shown and fusions:
            trace.add_table(
                ["", *list(titles.values())[:-1]],
                (
                    [titles[i], *[rows[i][j] if j < i else "" for j in list(titles)[:-1]]]
                    for i in list(titles)[1:]
                ),
            )
        labels = [f"{titles[i]} and {titles[j]}" for i, j in pairs] if trace.is_recording else []
        index = trace.select_minimum(values, "dissimilarity", labels)
        track_margin(trace, values)
        kept, absorbed = pairs[index]
        fusions.append(Fusion(values[index], kept, absorbed))
        trace.set_variables(n_1=len(clusters[kept]), n_2=len(clusters[absorbed]), h=values[index])
        clusters[kept] = sorted(clusters[kept] + clusters.pop(absorbed), key=names.index)
        others = [other for other in clusters if other != kept]
        if is_shown and others:
            targets = format_series(titles[other] for other in others)
            fused = separator.join(clusters[kept])
            trace.explain(f"They fuse at that height. Compare {fused} with {targets}.")
        with trace.hide_steps(not is_shown):
            updated = tuple(
                [
                    trace.apply_formula(UPDATES[linkage], L_1=rows[kept][i], L_2=rows[absorbed][i])
                    for i in others
                ]
            )
        if part and len(fusions) == 1:
            updated = trace.record_part(part, updated)
        for other, value in zip(others, updated, strict=True):
            rows[kept][other] = rows[other][kept] = value
    return fusions


def cut_fusions(fusions: Sequence[Fusion], cluster_count: int) -> Labels:
    """The clusters before the last `cluster_count` − 1 fusions, numbered by first appearance."""
    cluster_ids = list(range(len(fusions) + 1))
    for _, kept, absorbed in fusions[: max(0, len(cluster_ids) - cluster_count)]:
        cluster_ids = [kept if cluster_id == absorbed else cluster_id for cluster_id in cluster_ids]
    return tuple(map(list(dict.fromkeys(cluster_ids)).index, cluster_ids))


def draw_dendrogram(
    fusions: Sequence[Fusion], names: Sequence[str], cut_height: Real | None = None
) -> Dendrogram:
    trees: list[Merge | str] = list(names)
    for height, kept, absorbed in fusions:
        root = trees[kept] = Merge(float(height), trees[kept], trees[absorbed])
    description = f"A dendrogram of {len(names)} observations, with the height of each fusion."
    return Dendrogram(
        "Dendrogram", description, root, None if cut_height is None else float(cut_height)
    )
