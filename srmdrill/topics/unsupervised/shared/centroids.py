"""Centroids, and the reassignment step of K-means."""

from collections.abc import Mapping, Sequence

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.part import Part
from srmdrill.core.response_types import get_vector_type
from srmdrill.core.trace import Trace
from srmdrill.document.prose import Content, format_series
from srmdrill.numeric.scalars import Matrix, Vector
from srmdrill.topics.unsupervised.shared.margins import track_margin
from srmdrill.topics.unsupervised.shared.observations import Labels, group_members

# By zero-based cluster.
type Centroids = Mapping[int, Vector]

CITY_BLOCK = define_misconception(
    "k-means-city-block",
    "Using city-block distance in K-means",
    "added absolute differences to measure the distance to a centroid",
    "K-means uses Euclidean distance, which adds the squares of the differences.",
)
MID_PASS_UPDATE = define_misconception(
    "k-means-mid-pass-update",
    "Moving the centroids in the middle of an iteration",
    "recomputed the centroids as soon as each observation moved",
    "The centroids stay fixed until every observation has been reassigned.",
    priority=1,
)

CENTROID = Formula(
    "x_bar[j] = sum(x[i,j], i in members)/n",
    title="Centroid",
    reason=t"The point with the least total squared distance to a cluster’s `n` members is their "
    t"mean, taken one feature at a time.",
)
SQUARED_DISTANCE = Formula(
    "D[k] = sum((x[i,j] - x_bar[j])^2, j)",
    title="Squared distance to a centroid",
    reason=t"Compare an observation with the centroid of each cluster `k`. The nearest centroid "
    t"also has the least squared distance, so the comparison needs no square roots.",
    misconceptions={CITY_BLOCK: "sum(abs(x[i,j] - x_bar[j]), j)"},
)


def build_centroid_part(cluster: str, feature_count: int, adjective: str = "") -> Part:
    label = f"the {adjective}{' ' * bool(adjective)}centroid of cluster {cluster}"
    name = f"centroid_{cluster.lower()}"
    return Part(name, f"Calculate {label}.", label, get_vector_type(feature_count))


def compute_centroid(
    trace: Trace, points: Matrix, members: Sequence[int], part: str = ""
) -> Vector:
    return trace.apply_elementwise(
        CENTROID, len(points[0]), part, x=points, members=tuple(members), n=len(members)
    )


def compute_centroids(
    trace: Trace, points: Matrix, names: Sequence[str], labels: Labels, are_parts: bool = False
) -> Centroids:
    """The arithmetic is shown if the centroids `are_parts`, and a table of them otherwise."""
    centroids: dict[int, Vector] = {}
    rows: list[list[Content]] = []
    for k, members in group_members(labels).items():
        with trace.hide_steps(not are_parts):
            centroids[k] = compute_centroid(trace, points, members, f"centroid_{k + 1}" * are_parts)
        if trace.is_recording:
            series = format_series(names[i] for i in members)
            rows.append([k + 1, series, centroids[k]])
            if are_parts:
                trace.explain(
                    t"So cluster {k + 1}, with {series}, has its centroid at {centroids[k]}."
                )
    if not are_parts:
        trace.add_table(["Cluster", "Members", "Centroid"], rows)
    return centroids


def compute_squared_distances(
    trace: Trace, points: Matrix, index: int, centroids: Centroids
) -> Vector:
    trace.set_variables(x=points, i=index)
    return tuple(
        [trace.apply_formula(SQUARED_DISTANCE, k=k, x_bar=c) for k, c in centroids.items()]
    )


def assign_clusters(
    trace: Trace,
    points: Matrix,
    names: Sequence[str],
    centroids: Centroids,
    labels: Labels = (),
    shows_example: bool = True,
) -> Labels:
    """Moves each point to its nearest centroid. `labels` are the clusters before that, if any."""
    updates_mid_pass = bool(labels) and trace.has_misconception(MID_PASS_UPDATE)
    assigned: list[int] = []
    rows: list[list[Content]] = []
    for index, name in enumerate(names):
        with trace.hide_steps(index > 0 or not shows_example):
            distances = compute_squared_distances(trace, points, index, centroids)
        if distances.count(least := min(distances)) > 1:
            trace.report_ambiguity(
                f"There is a tie for the centroid nearest to observation {name}, "
                "and the lowest cluster number is taken."
            )
        track_margin(trace, distances)
        assigned.append(list(centroids)[distances.index(least)])
        if trace.is_recording:
            rows.append([name, *distances, assigned[-1] + 1])
        if updates_mid_pass and assigned[-1] != labels[index]:
            centroids = compute_centroids(trace, points, names, (*assigned, *labels[index + 1 :]))
    trace.explain(
        f"Those are for {names[0]}. In the same way, each observation joins its nearest centroid."
        if shows_example
        else t"Each observation joins the centroid `k` with the least squared distance `D_k`."
    )
    if trace.is_recording:
        trace.add_table(["Observation", *[t"`D[{k}]`" for k in centroids], "Nearest"], rows)
    return tuple(assigned)
