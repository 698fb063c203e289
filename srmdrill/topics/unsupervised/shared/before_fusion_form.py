"""Average linkage asked backwards: the dissimilarity of one cluster before a fusion."""

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational
from srmdrill.topics.unsupervised.shared import linkages
from srmdrill.topics.unsupervised.shared.settings import CLUSTER_SETTINGS

PAIR_TOTAL = Formula(
    "T = (n_1 + n_2)*L",
    title="Total distance to a fused cluster",
    reason="Average linkage is a mean over all the members, so their number recovers the total.",
    misconceptions={linkages.UNWEIGHTED: "2*L"},
)
REMAINING_LINKAGE = Formula(
    "L_2 = (T - n_1*L_1)/n_2",
    title="Average linkage before a fusion",
    reason="What the members of A do not contribute to the total comes from the members of B.",
    misconceptions={linkages.UNWEIGHTED: "T - L_1"},
)


class BeforeFusion(ProblemForm):
    settings = CLUSTER_SETTINGS

    size_a: int = declare_parameter("the size of cluster A", symbol="n_1", ge=1)
    size_b: int = declare_parameter("the size of cluster B", symbol="n_2", ge=1)
    distance_a: Rational = declare_parameter(
        "the average linkage between A and an observation C", symbol="L_1", ge=0
    )
    fused_distance: Rational = declare_parameter(
        "the average linkage between C and the union of A and B", symbol="L", ge=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (self.size_a + self.size_b) * self.fused_distance < self.size_a * self.distance_a:
            raise InputError("fused_distance is too small for distance_a: B’s would be negative.")

    def list_parts(self) -> list[Part]:
        total = (
            "Calculate the sum of the dissimilarities between C and the fused cluster’s members."
        )
        final = "Calculate the dissimilarity between C and cluster B before the fusion."
        return [
            Part("total", total, t"`T`", NONNEGATIVE),
            Part("distance", final, t"`L_2`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        text = (
            t"Hierarchical clustering of the {self.setting.observations} uses average linkage. "
            t"Cluster A, of size `n_1 = {self.size_a}`, fuses with cluster B, of size "
            t"`n_2 = {self.size_b}`. A single observation C "
            t"is at dissimilarity `L_1 = {self.distance_a}` from A, and at "
            t"`L = {self.fused_distance}` from the fused cluster."
        )
        return [Paragraph(text)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(PAIR_TOTAL, "total")
        trace.apply_formula(REMAINING_LINKAGE, "distance")
