"""Cost-complexity pruning: the best subtree for a penalty, and the weakest link."""

from itertools import accumulate
from random import Random
from typing import Literal

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NONNEGATIVE, LabelType, VectorType, list_number_labels
from srmdrill.core.sampling import reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import compute_sum
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.trees.shared.settings import (
    MAX_ROW_COUNT,
    RegressionForm,
    write_numbered_table,
)
from srmdrill.topics.trees.shared.structure import TreeForm, list_leaves, sample_tree

SPLITS_FOR_LEAVES = define_misconception(
    "pruning-splits-for-leaves",
    "Penalizing splits instead of leaves",
    "multiplied the penalty by the number of splits",
    "The penalty is charged for each leaf, and a tree has one more leaf than it has splits.",
    affects_final_answer=False,
)
TRAINING_ERROR = define_misconception(
    "pruning-by-training-error",
    "Pruning by training error alone",
    "compared the residual sums of squares without the penalty",
    "Training error always favors the largest tree, so each leaf must be charged for.",
    priority=1,
)
RSS_AVERAGED = define_misconception(
    "pruning-rss-over-n",
    "Giving the software’s cost, with the RSS divided by the sample size",
    "divided the residual sum of squares by the sample size",
    "Some software does that, but the exam adds the penalty to the sum of squares itself.",
)
ALL_LEAVES_REMOVED = define_misconception(
    "pruning-all-leaves-removed",
    "Counting all of a branch’s leaves as removed",
    "divided by all of the branch’s leaves",
    "A pruned branch becomes one leaf, so the tree loses one leaf fewer than the branch has.",
    priority=1,
)
LEAVES_IGNORED = define_misconception(
    "pruning-increase-undivided",
    "Not dividing the increase in RSS by the leaves removed",
    "did not divide the increase in the residual sum of squares by the number of leaves removed",
    "The penalty is saved once for every leaf that is removed.",
    affects_final_answer=False,
)
COST = Formula(
    "C[j] = RSS[j] + alpha*T[j]",
    title="Cost-complexity criterion",
    reason=t"A larger subtree always fits the training data better, so each of its `T[j]` leaves "
    t"is charged `alpha`.",
    misconceptions={
        SPLITS_FOR_LEAVES: "RSS[j] + alpha*(T[j] - 1)",
        TRAINING_ERROR: "RSS[j]",
        RSS_AVERAGED: "RSS[j]/n + alpha*T[j] if n > 1",
    },
)
THRESHOLD = Formula(
    "alpha[j] = (RSS[j] - B[j])/(T[j] - 1)",
    title="Penalty at which a branch is pruned",
    reason=t"Collapsing a branch of `T[j]` leaves raises the RSS from their total `B[j]` to "
    t"`RSS[j]`, and saves the penalty on all but one leaf. The costs are equal at `alpha[j]`.",
    misconceptions={ALL_LEAVES_REMOVED: "(RSS[j] - B[j])/T[j]", LEAVES_IGNORED: "RSS[j] - B[j]"},
)
CRITERION = t"Pruning minimizes the RSS plus `alpha` times the number of leaves."


class FromSubtrees(RegressionForm):
    rss: Vector = declare_parameter(
        "each subtree’s residual sum of squares", symbol="RSS", ge=0, max_length=MAX_ROW_COUNT
    )
    leaf_counts: tuple[int, ...] = declare_parameter(
        "each subtree’s number of leaves", symbol="T", ge=1, max_length=MAX_ROW_COUNT
    )
    alpha: Rational = declare_parameter("the penalty for each leaf", ge=0)
    n: int | None = declare_parameter("the number of observations", ge=1, default=None)
    show: Literal["leaves", "splits"] = declare_parameter(
        "what the statement’s table counts", default="leaves"
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("leaf_counts", self.leaf_counts, len(self.rss))

    def list_parts(self) -> list[Part]:
        labels = list_number_labels(len(self.rss))
        prompt = "Calculate the cost-complexity criterion of each subtree."
        choice = "Determine which subtree cost-complexity pruning selects."
        return [
            Part("costs", prompt, t"`C`", VectorType(labels, bounds=(0, None))),
            Part("best_subtree", choice, "the best subtree", LabelType(labels), Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        data = f", fitted to {self.n} {self.setting.observations}," if self.n else ""
        introduction = (
            t"A regression tree for {self.setting.response}{data} is pruned with the tuning "
            t"parameter `alpha = {self.alpha}`, which is on the scale of the residual sum of "
            t"squares (RSS). These are the candidate subtrees:"
        )
        counts = [count - (self.show == "splits") for count in self.leaf_counts]
        table = write_numbered_table("Subtree", {self.show.title(): counts}, {"RSS": self.rss})
        return [Paragraph(introduction), table]

    def compute_solution(self, trace: Trace) -> None:
        if self.show == "splits":
            trace.explain("A binary tree has one more leaf than it has splits.")
        costs = trace.apply_elementwise(COST, len(self.rss), "costs", n=self.n or 1)
        trace.begin_section("Choice", "The least cost is the best balance between fit and size.")
        labels = [f"subtree {number}" for number in range(1, len(costs) + 1)]
        trace.record_part("best_subtree", trace.select_minimum(costs, "cost", labels))


class FromBranches(TreeForm):
    node_rss: Vector = declare_parameter(
        "the RSS of each split’s node before it is split", symbol="RSS", ge=0
    )
    leaf_rss: Vector = declare_parameter("the RSS of each leaf, from left to right", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("node_rss", self.node_rss, len(self.nodes))
        require_length("leaf_rss", self.leaf_rss, len(self.leaves))
        rss = self.map_rss()
        for node in self.nodes:
            if rss[node] < rss[2 * node] + rss[2 * node + 1]:
                raise InputError(f"node_rss for node {node} is less than its children’s total.")

    def map_rss(self) -> dict[int, Real]:
        return dict(zip([*self.nodes, *self.leaves], self.node_rss + self.leaf_rss, strict=True))

    def list_parts(self) -> list[Part]:
        thresholds = (
            t"For each numbered node, starting from node 1, calculate the `alpha` at which "
            t"collapsing its whole branch into one leaf leaves the cost of the full tree "
            t"unchanged."
        )
        prompt = t"Calculate the value of `alpha` above which the full tree is no longer optimal."
        response_type = VectorType(list_number_labels(len(self.nodes)), bounds=(0, None))
        return [
            Part("thresholds", thresholds, "the thresholds", response_type),
            Part("alpha", prompt, t"`alpha`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        introduction = (
            t"This regression tree for {self.setting.response} shows the residual sum of squares "
            t"(RSS) of each leaf. {CRITERION}"
        )
        prefixes = {node: f"({number}) " for number, node in enumerate(self.nodes, 1)}
        return [
            Paragraph(introduction),
            self.draw_tree([f"RSS {format_plain(rss)}" for rss in self.leaf_rss], prefixes),
            Paragraph("If a numbered node were a leaf, it would have this RSS:"),
            write_numbered_table("Node", {"RSS": self.node_rss}),
        ]

    def compute_solution(self, trace: Trace) -> None:
        rss, branches = self.map_rss(), [list_leaves(self.splits, node) for node in self.nodes]
        totals = tuple([compute_sum([rss[leaf] for leaf in branch]) for branch in branches])
        counts = tuple(map(len, branches))
        if trace.is_recording:
            trace.begin_section("Branches", "A node’s branch has every leaf below it.")
            columns = {t"Leaves `T[j]`": counts}, {t"Their RSS `B[j]`": totals}
            trace.add_block(write_numbered_table(t"Node `j`", *columns))
        thresholds = trace.apply_elementwise(
            THRESHOLD, len(counts), "thresholds", B=totals, T=counts
        )
        least = min(thresholds)
        idea = t"As `alpha` rises from 0, the branch with the least threshold is pruned first."
        trace.begin_section("Weakest link", idea)
        trace.explain(t"The least threshold is {least}, at node {thresholds.index(least) + 1}.")
        trace.set_hints(rule="Choose the least threshold", numbers=t"Compare {thresholds}")
        trace.record_part("alpha", least)


def sample_subtrees(rng: Random, spec: VariantSpec) -> ParameterTable:
    """The RSS is convex in the number of leaves, as in a weakest-link sequence."""
    gaps = [1 if spec.level == "easy" else rng.randint(1, 3) for _ in range(4)]
    scale = rng.choice((1, 2, 5))
    slopes = [scale * slope for slope in sorted(rng.sample(range(4, 60, 4), 4), reverse=True)]
    decreases = [
        gap * slope + rng.randrange(scale + 1) for gap, slope in zip(gaps, slopes, strict=True)
    ]
    smallest_rss = scale * rng.randint(60, 200)
    rss = [*accumulate(reversed(decreases), initial=smallest_rss)][::-1]
    leaf_counts = [*accumulate(gaps, initial=rng.randint(1, 3))]
    limits, best_index = [slopes[0] + 12 * scale, *slopes], rng.randrange(4)
    alpha = scale * rng.randrange(
        limits[best_index + 1] // scale + 2, limits[best_index] // scale - 1
    )
    costs = sorted([value + alpha * count for value, count in zip(rss, leaf_counts, strict=True)])
    reject_unless(100 * costs[1] > 101 * costs[0])
    order = rng.sample(range(5), 5) if spec.level == "hard" else range(5)[:: sample_sign(rng)]
    return {
        "rss": [rss[j] for j in order],
        "leaf_counts": [leaf_counts[j] for j in order],
        "alpha": alpha,
        "n": rng.randrange(60, 260, 10),
        "show": "leaves" if spec.level == "easy" else rng.choice(("leaves", "splits")),
    }


def sample_branches(rng: Random, spec: VariantSpec) -> ParameterTable:
    tree = sample_tree(rng, spec.size + 2, spec.size)
    leaves = list_leaves(tree.splits)
    rss = {leaf: rng.randint(15, 95) for leaf in leaves}
    for node in sorted(tree.splits, reverse=True):
        decrease = rng.randint(60, 180) if node == 1 else rng.randint(8, 70)
        rss[node] = rss[2 * node] + rss[2 * node + 1] + decrease
    node_rss = [rss[node] for node in tree.splits]
    return {**tree.table, "node_rss": node_rss, "leaf_rss": [rss[leaf] for leaf in leaves]}


KIND = ProblemKind(
    name="pruning",
    summary="Choose a subtree by cost complexity, and find when a branch is pruned.",
    reference="ISLR 8.1.1",
    forms=(FromSubtrees, FromBranches),
    scenarios=(
        Scenario("subtrees", sample_subtrees, (SPLITS_FOR_LEAVES, TRAINING_ERROR)),
        Scenario("weakest link", sample_branches, (ALL_LEAVES_REMOVED, LEAVES_IGNORED), LEVELS[1:]),
    ),
)
