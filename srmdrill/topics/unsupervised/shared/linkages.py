"""The four linkages, each a dissimilarity between two clusters."""

from collections.abc import Iterable, Sequence
from itertools import batched, product
from typing import Literal

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.trace import Trace
from srmdrill.numeric.scalars import Matrix, Real, Vector
from srmdrill.topics.unsupervised.shared.centroids import compute_centroid

type Linkage = Literal["complete", "single", "average", "centroid"]
# A cluster's observations, by name.
type Cluster = dict[str, Vector]

# A longer list of pairs is neither asked for nor tabulated.
MAX_SHOWN_PAIR_COUNT = 12

SWAPPED = define_misconception(
    "single-complete-swapped",
    "Swapping single and complete linkage",
    "swapped single and complete linkage",
    "Complete linkage takes the farthest pair of observations, and single linkage the closest.",
    priority=2,
)
NO_ROOT = define_misconception(
    "linkage-distance-squared",
    "Leaving distances squared in a linkage",
    "left the distances squared",
    "Euclidean distance is the square root of the sum of squared differences.",
    priority=1,
)
AVERAGE_CENTROID_CONFUSED = define_misconception(
    "average-centroid-confused",
    "Confusing average and centroid linkage",
    "confused average linkage with centroid linkage",
    "Average linkage is the mean of the distances, and centroid linkage is the distance between "
    "the means.",
    priority=2,
)
OBSERVATION_DIVISOR = define_misconception(
    "average-linkage-divisor",
    "Averaging over observations instead of pairs",
    "divided by the number of observations",
    "Average linkage divides by the number of pairs, which is the product of the clusters’ sizes.",
)
UNWEIGHTED = define_misconception(
    "average-linkage-unweighted",
    "Ignoring cluster sizes in average linkage",
    "gave the two fused clusters equal weight",
    "Average linkage counts every pair of observations once, so a larger cluster has more weight.",
    priority=3,
)

SQUARED_DISTANCE = Formula(
    "D = sum((a[j] - b[j])^2, j)",
    title="Squared Euclidean distance",
    reason=t"A linkage starts from every pair of an observation `a` in one cluster and an "
    t"observation `b` in the other.",
)
DISTANCE = Formula(
    "d[i] = sqrt(D[i])",
    title="Euclidean distance",
    reason="The linkage averages distances, not their squares, so each pair needs its root.",
    misconceptions={NO_ROOT: "D[i]"},
)
_COMPLETE_REASON = "Two clusters are only as close as their farthest pair of observations."
_SINGLE_REASON = "Two clusters are as close as their closest pair of observations."
FROM_DISTANCES = frozendict(
    complete=Formula(
        "L = d_max",
        title="Complete linkage",
        reason=_COMPLETE_REASON,
        misconceptions={SWAPPED: "d_min"},
    ),
    single=Formula(
        "L = d_min",
        title="Single linkage",
        reason=_SINGLE_REASON,
        misconceptions={SWAPPED: "d_max"},
    ),
    average=Formula(
        "L = sum(d[i], i)/(n_1*n_2)",
        title="Average linkage",
        reason=t"Clusters of `n_1` and `n_2` observations have `n_1*n_2` pairs, and each counts "
        t"equally.",
        misconceptions={OBSERVATION_DIVISOR: "sum(d[i], i)/(n_1 + n_2)"},
    ),
)
FROM_SQUARES = frozendict(
    complete=Formula(
        "L = sqrt(D_max)",
        title="Complete linkage from squared distances",
        reason=_COMPLETE_REASON,
        misconceptions={SWAPPED: "sqrt(D_min)", NO_ROOT: "D_max"},
    ),
    single=Formula(
        "L = sqrt(D_min)",
        title="Single linkage from squared distances",
        reason=_SINGLE_REASON,
        misconceptions={SWAPPED: "sqrt(D_max)", NO_ROOT: "D_min"},
    ),
)
CENTROID_LINKAGE = Formula(
    "L = sqrt(sum((a_bar[j] - b_bar[j])^2, j))",
    title="Centroid linkage",
    reason=t"Each cluster is represented by its centroid, `a_bar` or `b_bar`.",
    misconceptions={NO_ROOT: "sum((a_bar[j] - b_bar[j])^2, j)"},
)


def link_distances(
    trace: Trace, linkage: Linkage, distances: Vector, first_size: int, part: str = ""
) -> Real:
    """`distances` has an entry for each pair. `linkage` must not be centroid."""
    trace.set_variables(d=distances, d_min=min(distances), d_max=max(distances))
    second_size = len(distances) // first_size
    return trace.apply_formula(FROM_DISTANCES[linkage], part, n_1=first_size, n_2=second_size)


def tabulate_pairs(
    trace: Trace, first: Iterable[str], second: Sequence[str], values: Vector
) -> None:
    if len(values) <= MAX_SHOWN_PAIR_COUNT:
        rows = zip(first, batched(values, len(second), strict=True), strict=True)
        trace.add_table(["", *second], ([name, *row] for name, row in rows))


def compute_pair_squares(trace: Trace, first: Cluster, second: Cluster, part: str = "") -> Vector:
    """The squared distance of each pair, in row-major order."""
    with trace.hide_steps(len(first) * len(second) > MAX_SHOWN_PAIR_COUNT):
        pairs = product(first.values(), second.values())
        squares = tuple([trace.apply_formula(SQUARED_DISTANCE, a=a, b=b) for a, b in pairs])
    tabulate_pairs(trace, first, list(second), squares)
    return trace.record_part(part, squares) if part else squares


def _compute_centroids(
    trace: Trace, clusters: tuple[Cluster, Cluster], parts: Sequence[str] = ("", "")
) -> None:
    for symbol, cluster, part in zip(("a_bar", "b_bar"), clusters, parts, strict=True):
        points: Matrix = tuple(cluster.values())
        centroid = trace.variables[symbol] = compute_centroid(
            trace, points, range(len(points)), part
        )
        trace.explain(t"So cluster {symbol[0].upper()} has its centroid at {centroid}.")


def link_squares(
    trace: Trace, linkage: Linkage, first: Cluster, second: Cluster, squares: Vector, part: str = ""
) -> Real:
    """`squares` is from `compute_pair_squares`. `linkage` must not be centroid."""
    if linkage != "average":
        return trace.apply_formula(
            FROM_SQUARES[linkage], part, D_min=min(squares), D_max=max(squares)
        )
    if trace.has_misconception(AVERAGE_CENTROID_CONFUSED):
        _compute_centroids(trace, (first, second))
        return trace.apply_formula(CENTROID_LINKAGE, part)
    distances = trace.apply_elementwise(DISTANCE, len(squares), D=squares)
    return link_distances(trace, linkage, distances, len(first), part)


def link_centroids(
    trace: Trace,
    first: Cluster,
    second: Cluster,
    part: str = "",
    centroid_parts: Sequence[str] = ("", ""),
) -> Real:
    _compute_centroids(trace, (first, second), centroid_parts)
    if not trace.has_misconception(AVERAGE_CENTROID_CONFUSED):
        return trace.apply_formula(CENTROID_LINKAGE, part)
    squares = compute_pair_squares(trace, first, second)
    distances = trace.apply_elementwise(DISTANCE, len(squares), D=squares)
    return link_distances(trace, "average", distances, len(first), part)
