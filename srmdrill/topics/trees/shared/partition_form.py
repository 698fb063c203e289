"""Matching the leaves of a tree with the regions of its partition."""

from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import OrderType
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import format_series
from srmdrill.errors import InputError
from srmdrill.topics.trees.shared.structure import BRANCH_RULE, TreeForm
from srmdrill.topics.trees.shared.traversal import is_left_branch

# These cannot be confused with the letters of options or predictors.
_REGION_NAMES = "JKLMNPQRSTUV"


class FromPartition(TreeForm):
    regions: tuple[int, ...] = declare_parameter(
        "the number of each leaf’s region, from left to right", max_length=len(_REGION_NAMES)
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if sorted(self.regions) != list(range(1, len(self.leaves) + 1)):
            raise InputError(f"regions must have each of 1 to {len(self.leaves)} once.")
        if not self.has_planar_partition():
            raise InputError(
                "split_variables must use predictors 1 and 2 and no other, and cut_points must "
                "leave no region empty."
            )

    def list_region_names(self) -> list[str]:
        return [_REGION_NAMES[number - 1] for number in self.regions]

    def list_parts(self) -> list[Part]:
        prompt = f"Determine the regions of leaves 1 to {len(self.leaves)}, in that order."
        order = OrderType(tuple(_REGION_NAMES[: len(self.leaves)]))
        return [Part("order", prompt, "the regions", order, Role.FINAL)]

    def write_statement(self) -> list[Block]:
        introduction = (
            f"A regression tree for {self.setting.response} is shown with the regions into which "
            f"it divides the predictor space. {BRANCH_RULE}"
        )
        tree = self.draw_tree([f"leaf {index + 1}" for index in range(len(self.leaves))])
        return [Paragraph(introduction), tree, self.draw_partition(self.list_region_names())]

    def _list_regions(self, trace: Trace, node: int) -> list[int]:
        if node not in self.splits:
            return [self.regions[self.leaves.index(node)] - 1]
        first = 2 * node + (not is_left_branch(trace, self.splits[node], True))
        return self._list_regions(trace, first) + self._list_regions(trace, first ^ 1)

    def _describe_path(self, node: int) -> str:
        conditions: list[str] = []
        while split := self.splits.get(node // 2):
            conditions.insert(0, split.orient_to_child(node).format_condition(self.predictor_names))
            node //= 2
        return format_series(conditions)

    def compute_solution(self, trace: Trace) -> None:
        if trace.is_recording:
            idea = "A leaf’s region is the rectangle in which every condition on its path is met."
            trace.begin_section("Regions", idea)
            paths = list(map(self._describe_path, self.leaves))
            rows = zip(range(1, len(paths) + 1), paths, self.list_region_names(), strict=False)
            trace.add_block(Table(["Leaf", "Conditions", "Region"], rows, is_right_aligned=False))
            trace.set_hints(
                rule="The root’s split is a line across the whole plot, and each later split "
                "divides only its own node’s rectangle",
                numbers=f"Leaf 1 has {paths[0]}",
            )
        trace.record_part("order", tuple(self._list_regions(trace, 1)))
