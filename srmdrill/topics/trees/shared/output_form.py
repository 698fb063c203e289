"""Predicting from R's listing of a regression tree, in which some leaf means are missing."""

from functools import cached_property

from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.numeric.linear_algebra import compute_dot_product, compute_sum
from srmdrill.numeric.scalars import Rational, Real, Vector, round_to_digits
from srmdrill.topics import r_output
from srmdrill.topics.trees.shared.structure import iterate_nodes
from srmdrill.topics.trees.shared.traversal import CaseForm, describe_case

CHILDREN_UNWEIGHTED = define_misconception(
    "tree-children-unweighted",
    "Taking a node’s mean as the simple average of its children’s",
    "treated the parent’s mean as the simple average of its children’s means",
    "A node’s mean weights each child’s mean by that child’s number of observations.",
)
MISSING_MEAN = Formula(
    "y_hat = (n_P*y_bar_P - n_S*y_bar_S)/n",
    title="Leaf mean from its parent and sibling",
    reason=t"The responses in the parent `P` are those in the leaf and its sibling `S`, so the "
    t"leaf’s total is the difference between their totals.",
    misconceptions={CHILDREN_UNWEIGHTED: "2*y_bar_P - y_bar_S"},
)
PREDICTION_PART = Part(
    "prediction", "Calculate the tree’s prediction for the new case.", t"`y_hat`", role=Role.FINAL
)


class FromOutput(CaseForm):
    leaf_values: Vector = declare_parameter("the leaf means, from left to right")
    leaf_sizes: tuple[int, ...] = declare_parameter("the observations in each leaf", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("leaf_values", self.leaf_values, len(self.leaves))
        require_length("leaf_sizes", self.leaf_sizes, len(self.leaves))

    @cached_property
    def summaries(self) -> dict[int, tuple[Real, Real]]:
        """Each node's size and mean. An internal node's mean is rounded as it is printed."""
        pairs = zip(map(Rational, self.leaf_sizes), self.leaf_values, strict=True)
        exact: dict[int, tuple[Real, Real]] = dict(zip(self.leaves, pairs, strict=True))
        for node in sorted(self.splits, reverse=True):
            sizes, means = zip(exact[2 * node], exact[2 * node + 1], strict=True)
            size = compute_sum(sizes)
            exact[node] = size, compute_dot_product(sizes, means) / size
        return exact | {n: (exact[n][0], round_to_digits(exact[n][1], 5)) for n in self.splits}

    def is_hidden(self, node: int) -> bool:
        """True of every leaf except the right one of two sibling leaves."""
        return node not in self.splits and (node % 2 == 0 or node - 1 in self.splits)

    def list_parts(self) -> list[Part]:
        prompt = "Determine the number of the terminal node that the new case reaches."
        labels = LabelType(tuple(map(str, self.leaves)))
        return [Part("node", prompt, "the terminal node", labels), PREDICTION_PART]

    def write_statement(self) -> list[Block]:
        lines = ["node), split, n, yval", "      * denotes terminal node"]
        names = self.predictor_names
        for node in iterate_nodes(self.splits):
            condition, (size, mean) = "root", self.summaries[node]
            if split := self.splits.get(node // 2):
                condition = split.orient_to_child(node).format_condition(names).replace("≥", ">=")
            cell = r_output.format_cell(None if self.is_hidden(node) else mean)
            number = str(node).rjust(2 * node.bit_length())
            lines.append(f"{number}) {condition}  {size}  {cell}{' *' * (node in self.leaves)}")
        introduction = (
            f"R lists a regression tree for {self.setting.response}, with the number of "
            f"{self.setting.observations} (n) and their mean response (yval) in each node. Some "
            "means are missing."
        )
        case = Paragraph(f"A new case has {describe_case(names, self.case)}.")
        return [Paragraph(introduction), r_output.write_r_output(lines), case]

    def compute_solution(self, trace: Trace) -> None:
        index = self.find_leaf_index(trace, self.case)
        trace.explain(t"The case reaches node {self.leaves[index]}.")
        node = self.leaves[trace.record_part("node", index)]
        size, mean = self.summaries[node]
        if not self.is_hidden(node):
            trace.begin_section("Prediction", "A leaf predicts its mean response, which is listed.")
            trace.record_part("prediction", mean)
            return
        trace.explain(t"Its parent is node {node // 2}, and its sibling is node {node ^ 1}.")
        (n_p, mean_p), (n_s, mean_s) = self.summaries[node // 2], self.summaries[node ^ 1]
        trace.apply_formula(
            MISSING_MEAN, "prediction", n=size, n_P=n_p, y_bar_P=mean_p, n_S=n_s, y_bar_S=mean_s
        )
