"""Within-cluster variation, the objective of K-means."""

from itertools import combinations
from random import Random
from typing import Literal, cast

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Real
from srmdrill.topics import r_output
from srmdrill.topics.unsupervised.shared import centroids as steps
from srmdrill.topics.unsupervised.shared import observations
from srmdrill.topics.unsupervised.shared.margins import has_clear_margins
from srmdrill.topics.unsupervised.shared.observations import Labels, group_members
from srmdrill.topics.unsupervised.shared.settings import CLUSTER_SETTINGS

NO_FACTOR_OF_TWO = define_misconception(
    "within-cluster-software-version",
    "Giving the software’s within-cluster sum of squares",
    "left out the factor of 2",
    "The sum over ordered pairs counts each pair twice, so the variation is twice the "
    "sum of squares about the centroid that software reports.",
    priority=2,
)
UNSQUARED = define_misconception(
    "within-cluster-unsquared",
    "Adding distances instead of their squares",
    "added the distances without squaring them",
    "Within-cluster variation is built from squared Euclidean distances.",
    priority=1,
)
WRONG_SIZE_DIVISOR = define_misconception(
    "within-cluster-size-divisor",
    "Misplacing the division by cluster size",
    "misplaced the division by the cluster’s size",
    "A sum over pairs is divided by the cluster’s size, but a sum about the centroid is not.",
)
BETWEEN_AS_WITHIN = define_misconception(
    "between-as-within-cluster",
    "Taking the between-cluster sum of squares",
    "used the between-cluster sum of squares",
    "The within-cluster sum of squares is the part of the total that the clusters do not explain.",
)

MEMBER_DISTANCE = Formula(
    "D[i] = sum((x[i,j] - x_bar[j])^2, j)",
    misconceptions={UNSQUARED: "sqrt(sum((x[i,j] - x_bar[j])^2, j))"},
)
FROM_CENTROID = Formula(
    "W[k] = 2*sum(D[i], i in members)",
    title="Within-cluster variation",
    reason=t"The sum over ordered pairs, divided by the cluster’s size, equals twice the sum of "
    t"the members’ squared distances `D_i` to the centroid, which has fewer terms.",
    misconceptions={
        NO_FACTOR_OF_TWO: "sum(D[i], i in members)",
        WRONG_SIZE_DIVISOR: "2*sum(D[i], i in members)/n",
    },
)
FROM_PAIRS = Formula(
    "W[k] = 2*sum(d[i]^2, i in pairs)/n",
    title="Within-cluster variation from pairs",
    reason=t"Each distance `d_i` between two of the cluster’s `n` members belongs to two ordered "
    t"pairs.",
    misconceptions={
        NO_FACTOR_OF_TWO: "sum(d[i]^2, i in pairs)/n",
        UNSQUARED: "2*sum(d[i], i in pairs)/n",
        WRONG_SIZE_DIVISOR: "2*sum(d[i]^2, i in pairs)",
    },
)
TOTAL = Formula(
    "W = sum(V[k], k)",
    title="Total within-cluster variation",
    reason="K-means minimizes the sum over all the clusters.",
    notation={"V[k]": "W[k]"},
)
REDUCTION = Formula(
    "Delta = W_old - W_new",
    title="Reduction in variation",
    reason="Neither step of an iteration can raise the total, which is why K-means converges.",
)
WITHIN_SUM = Formula(
    "WSS = TSS - BSS",
    title="Within-cluster sum of squares",
    reason="The total sum of squares splits into a part between the clusters and a part within.",
    misconceptions={BETWEEN_AS_WITHIN: "BSS"},
)
FROM_WITHIN_SUM = Formula(
    "W = 2*WSS",
    title="Variation from software output",
    reason="Software adds squared distances to the centroids, which is half of the pairwise form.",
    misconceptions={NO_FACTOR_OF_TWO: "WSS"},
)

DEFINITION = Paragraph(
    "The within-cluster variation of a cluster is the sum of the squared Euclidean distances over "
    "all ordered pairs of its members, divided by the number of members."
)
VARIATION = Part(
    "variation", "Calculate the total within-cluster variation.", t"`W`", NONNEGATIVE, Role.FINAL
)


class ClusterVariationForm(observations.LabelsForm):
    def list_parts(self) -> list[Part]:
        prompt = "Calculate the within-cluster variation of cluster {}."
        parts = [
            Part(f"variation_{k}", prompt.format(k), t"`W[{k - 1}]`", NONNEGATIVE)
            for k in self.cluster_numbers
        ]
        return [*parts, VARIATION]


class FromPoints(observations.ClusteredPointsForm, ClusterVariationForm):
    def write_statement(self) -> list[Block]:
        return [*self.write_clusters("Each belongs to the cluster shown."), DEFINITION]

    def compute_solution(self, trace: Trace) -> None:
        self.compute_variation(trace, self.initial_labels, "variation", has_cluster_parts=True)

    def compute_variation(
        self, trace: Trace, labels: Labels, part: str, has_cluster_parts: bool = False
    ) -> Real:
        variations = []
        for k, members in group_members(labels).items():
            trace.explain(f"Cluster {k + 1} has {format_series(self.names[i] for i in members)}.")
            steps.compute_centroid(trace, self.points, members)
            with trace.hide_steps():
                distances = [trace.apply_formula(MEMBER_DISTANCE, i=i) for i in members]
            trace.add_table(
                ["Member", "Point", "Squared distance to centroid"],
                (
                    [self.names[i], self.points[i], d]
                    for i, d in zip(members, distances, strict=True)
                ),
            )
            name = f"variation_{k + 1}" * has_cluster_parts
            variations.append(trace.apply_formula(FROM_CENTROID, name, k=k, W=()))
        return trace.apply_formula(TOTAL, part, V=tuple(variations))


class AfterIteration(FromPoints):
    find: Literal["reduction"] = declare_parameter("the part to find")

    def list_parts(self) -> list[Part]:
        total = "the total within-cluster variation"
        reduction = f"Calculate the amount by which the iteration reduces {total}."
        return [
            Part("variation", f"Calculate {total} before the iteration.", t"`W_old`", NONNEGATIVE),
            Part(
                "new_variation", f"Calculate {total} after the iteration.", t"`W_new`", NONNEGATIVE
            ),
            Part("reduction", reduction, t"`Delta`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        iteration = Paragraph(
            "One iteration of K-means computes the centroids of these clusters, and then "
            "reassigns all the observations at once, by Euclidean distance."
        )
        return [*self.write_clusters("Each starts in the cluster shown."), iteration, DEFINITION]

    def compute_solution(self, trace: Trace) -> None:
        points, names, labels = self.points, self.names, self.initial_labels
        before = self.compute_variation(trace, labels, "variation")
        trace.begin_section("Reassignment", "Find the new clusters, and then their variation.")
        with trace.hide_steps():
            centroids = steps.compute_centroids(trace, points, names, labels)
        labels = steps.assign_clusters(trace, points, names, centroids, labels, shows_example=False)
        after = self.compute_variation(trace, labels, "new_variation")
        trace.apply_formula(REDUCTION, "reduction", W_old=before, W_new=after)


class FromDistances(observations.DistancesForm, ClusterVariationForm):
    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("labels", self.labels, len(self.distances))

    def write_statement(self) -> list[Block]:
        table = self.write_distances("Euclidean distances")
        return [*table, Paragraph(self.describe_clusters(self.names)), DEFINITION]

    def compute_solution(self, trace: Trace) -> None:
        variations = []
        for k, members in group_members(self.initial_labels).items():
            d = tuple([self.distances[i][j] for i, j in combinations(members, 2)])
            trace.set_variables(d=d, pairs=range(len(d)), n=len(members))
            variations.append(trace.apply_formula(FROM_PAIRS, f"variation_{k + 1}", k=k))
        trace.apply_formula(TOTAL, "variation", V=tuple(variations))


class FromOutput(ProblemForm):
    settings = CLUSTER_SETTINGS

    totss: Rational = declare_parameter("the total sum of squares", symbol="TSS", ge=0)
    betweenss: Rational = declare_parameter(
        "the between-cluster sum of squares", symbol="BSS", ge=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if self.betweenss > self.totss:
            raise InputError("betweenss exceeds totss, of which it is a part.")

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the sum of the squared distances from each observation to its centroid."
        return [Part("within_ss", prompt, t"`WSS`", NONNEGATIVE), VARIATION]

    def write_statement(self) -> list[Block]:
        output = r_output.write_r_output(
            ["> fit$totss", f"[1] {r_output.format_cell(self.totss)}"],
            ["> fit$betweenss", f"[1] {r_output.format_cell(self.betweenss)}"],
        )
        introduction = (
            f"R’s kmeans function clusters the {self.setting.observations}, and reports the total "
            "and between-cluster sums of squares:"
        )
        return [Paragraph(introduction), output, DEFINITION]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(WITHIN_SUM, "within_ss")
        trace.apply_formula(FROM_WITHIN_SUM, "variation")


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, count = spec.scenario.name, spec.size
    if name == "R output":
        tenths = rng.randint(800, 9000)
        between = rng.randint(tenths * 55 // 100, tenths * 9 // 10)
        return {"totss": Rational(tenths, 10), "betweenss": Rational(between, 10)}
    if name == "one iteration":
        points = observations.sample_points(rng, 5, 1)
        labels = observations.sample_labels(rng, 5, 2)
        return {"points": points, "labels": labels, "find": "reduction"}
    points = observations.sample_points(rng, count)
    labels = observations.sample_compact_labels(rng, points, 3 if count > 6 else 2)
    if name == "distances":
        return {"distances": observations.build_distances(points, 2), "labels": labels}
    display = {"display": "plot"} if name == "plot" else {}
    return {"points": points, "labels": labels, **display}


def has_clear_reduction(problem: Problem) -> bool:
    reduction, variation = (cast("Real", problem.key[name]) for name in ("reduction", "variation"))
    return 5 * reduction > variation and has_clear_margins(problem)


_TARGETS = NO_FACTOR_OF_TWO, UNSQUARED, BETWEEN_AS_WITHIN
KIND = ProblemKind(
    name="within-cluster",
    summary="Calculate the within-cluster variation that K-means minimizes.",
    reference="ISLR 12.4.1",
    forms=(FromPoints, AfterIteration, FromDistances, FromOutput),
    scenarios=(
        Scenario("points", sample_parameters, _TARGETS, weight=2),
        Scenario("plot", sample_parameters, _TARGETS, LEVELS[1:]),
        Scenario("distances", sample_parameters, _TARGETS, LEVELS[:2]),
        Scenario("R output", sample_parameters, _TARGETS, LEVELS[:1]),
        Scenario(
            "one iteration",
            sample_parameters,
            _TARGETS[:1],
            LEVELS[2:],
            is_acceptable=has_clear_reduction,
            weight=2,
        ),
    ),
    sizes=((4, 5), (5, 6), (7,)),
)
