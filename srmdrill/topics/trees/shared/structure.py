"""A binary tree whose nodes are numbered as in R: node k has the children 2k and 2k + 1."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from random import Random
from typing import Literal, NamedTuple

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.sampling import reject_unless
from srmdrill.document import figures
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import Rational, Real, Vector
from srmdrill.topics.trees.shared.settings import PREDICTORS, Predictor, RegressionForm

BRANCH_RULE = "At each split, take the left (yes) branch if the condition holds."
GRID_SIZE = 6
_MAX_SAMPLED_DEPTH = 3

# The lower and upper limits of each predictor.
type Region = tuple[tuple[float, float], ...]


class Split(NamedTuple):
    predictor_index: int
    cut_point: Real
    # Whether the condition is "at least", so that the left branch has the greater values.
    is_reversed: bool = False

    def is_satisfied(self, case: Sequence[Real]) -> bool:
        return (case[self.predictor_index] < self.cut_point) != self.is_reversed

    def format_condition(self, names: Sequence[str]) -> str:
        relation = "≥" if self.is_reversed else "<"
        return f"{names[self.predictor_index]} {relation} {format_plain(self.cut_point)}"

    def orient_to_child(self, child: int) -> Split:
        """The split whose condition holds in the node `child`."""
        return self._replace(is_reversed=self.is_reversed != child % 2)

    def divide_region(self, region: Region) -> list[Region]:
        """The regions of the left child and the right child."""
        index, cut = self.predictor_index, float(self.cut_point)
        low, high = region[index]
        halves = [(low, cut), (cut, high)][:: -1 if self.is_reversed else 1]
        return [(*region[:index], half, *region[index + 1 :]) for half in halves]


def iterate_nodes(splits: Mapping[int, Split], node: int = 1) -> Iterator[int]:
    """In preorder, which has the leaves from left to right."""
    yield node
    for child in (2 * node, 2 * node + 1) if node in splits else ():
        yield from iterate_nodes(splits, child)


def list_leaves(splits: Mapping[int, Split], root: int = 1) -> list[int]:
    return [node for node in iterate_nodes(splits, root) if node not in splits]


def require_predictors(key: str, case: Sequence[Real], split_variables: Sequence[int]) -> None:
    if max(split_variables) > len(case):
        raise InputError(f"{key} has no value for predictor {max(split_variables)}.")


class SplitListForm(RegressionForm):
    split_variables: tuple[int, ...] = declare_parameter(
        "the predictor of each split, numbered from 1", ge=1, le=50
    )
    cut_points: Vector = declare_parameter("the cut point of each split")

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("cut_points", self.cut_points, len(self.split_variables))

    def list_splits(self) -> list[Split]:
        pairs = zip(self.split_variables, self.cut_points, strict=True)
        return [Split(variable - 1, cut_point) for variable, cut_point in pairs]


class TreeForm(SplitListForm):
    nodes: tuple[int, ...] = declare_parameter(
        "the node of each split: the root is 1, and node k has the children 2k and 2k + 1", ge=1
    )
    relations: tuple[Literal["lt", "ge"], ...] | None = declare_parameter(
        "whether each split’s condition is “less than” (the default) or “at least”", default=None
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("nodes", self.nodes, len(self.split_variables))
        require_length("relations", self.relations or self.nodes, len(self.nodes))
        for node in self.nodes:
            if self.nodes.count(node) > 1:
                raise InputError(f"nodes has {node} more than once.")
            if node > 1 and node // 2 not in self.nodes:
                raise InputError(f"nodes has {node}, but not its parent, {node // 2}.")

    @cached_property
    def splits(self) -> dict[int, Split]:
        relations = self.relations or ["lt"] * len(self.nodes)
        return {
            node: split._replace(is_reversed=relation == "ge")
            for node, split, relation in zip(self.nodes, self.list_splits(), relations, strict=True)
        }

    @cached_property
    def leaves(self) -> list[int]:
        return list_leaves(self.splits)

    @property
    def predictor_names(self) -> list[str]:
        return self.list_predictor_names(max(self.split_variables))

    def draw_tree(
        self, leaf_labels: Sequence[str], prefixes: Mapping[int, str] = frozendict()
    ) -> figures.TreeDiagram:
        """`prefixes` has the text to put before a node's condition."""

        def build_node(node: int) -> figures.TreeNode:
            if node not in self.splits:
                return figures.TreeNode(leaf_labels[self.leaves.index(node)])
            condition = self.splits[node].format_condition(self.predictor_names)
            children = build_node(2 * node), build_node(2 * node + 1)
            return figures.TreeNode(prefixes.get(node, "") + condition, children)

        description = f"A binary tree with {len(self.leaves)} leaves."
        return figures.TreeDiagram("Regression tree", description, build_node(1))

    def compute_regions(self, root_region: Region) -> dict[int, Region]:
        regions = {1: root_region}
        for node, split in sorted(self.splits.items()):
            regions[2 * node], regions[2 * node + 1] = split.divide_region(regions[node])
        return regions

    def has_planar_partition(self) -> bool:
        """Whether it splits on exactly predictors 1 and 2, and no region is empty."""
        if set(self.split_variables) != {1, 2}:
            return False
        regions = self.compute_regions(((-inf, inf),) * 2).values()
        return all(low < high for region in regions for low, high in region)

    def _build_axis(self, index: int) -> tuple[figures.Axis, tuple[float, float]]:
        cuts = sorted({s.cut_point for s in self.splits.values() if s.predictor_index == index})
        span = float(cuts[-1] - cuts[0])
        margin = span / len(cuts) if span else abs(float(cuts[0])) / 2 or 1
        limits = float(cuts[0]) - margin, float(cuts[-1]) + margin
        ticks = tuple([(float(cut), format_plain(cut)) for cut in cuts])
        return figures.Axis(self.predictor_names[index], limits, ticks), limits

    def draw_partition(self, leaf_labels: Sequence[str]) -> figures.Plot:
        """Requires `has_planar_partition`."""
        (x_axis, x_limits), (y_axis, y_limits) = self._build_axis(0), self._build_axis(1)
        regions = self.compute_regions((x_limits, y_limits))
        layers: list[figures.Layer] = []
        for node, split in self.splits.items():
            ((left, right), (bottom, top)), cut = regions[node], float(split.cut_point)
            ends = ((cut, bottom), (cut, top)), ((left, cut), (right, cut))
            layers.append(figures.Segment(*ends[split.predictor_index]))
        for leaf, label in zip(self.leaves, leaf_labels, strict=True):
            x_range, y_range = regions[leaf]
            layers.append(figures.Annotation(label, (sum(x_range) / 2, sum(y_range) / 2)))
        description = f"The plane of the two predictors, divided into {len(self.leaves)} regions."
        return figures.Plot("Predictor space", description, x_axis, y_axis, tuple(layers))


class SampledTree(NamedTuple):
    table: ParameterTable
    predictors: Sequence[Predictor]
    splits: dict[int, Split]
    # The region of each leaf from left to right, in units of each predictor's step.
    regions: list[Region]

    def sample_case(self, rng: Random, leaf_index: int) -> list[Rational]:
        """A case in the leaf, and on no cut point."""
        return [
            Rational(start + step * rng.randrange(int(low), int(high)) + rng.randrange(1, step))
            for (_, start, step), (low, high) in zip(
                self.predictors, self.regions[leaf_index], strict=True
            )
        ]

    def sample_means(self, rng: Random) -> list[Rational]:
        """Distinct leaf means in tenths, which tend to increase with every predictor."""
        base, slope = rng.randint(15, 60), rng.randint(7, 14)
        tenths = [base + slope * int(sum(map(sum, r))) + rng.randint(-9, 9) for r in self.regions]
        reject_unless(len(set(tenths)) == len(tenths))
        return [Rational(value, 10) for value in tenths]


def sample_tree(
    rng: Random, leaf_count: int, predictor_count: int, has_reversed_splits: bool = False
) -> SampledTree:
    setting_name = rng.choice(list(PREDICTORS))
    predictors = PREDICTORS[setting_name][:predictor_count]
    regions: dict[int, Region] = {1: ((0, GRID_SIZE),) * predictor_count}
    splits: dict[int, Split] = {}
    # The first splits use every predictor once.
    unused_indices = rng.sample(range(predictor_count), predictor_count)
    while len(regions) < leaf_count:
        node = rng.choice([leaf for leaf in regions if leaf < 2**_MAX_SAMPLED_DEPTH])
        index = unused_indices.pop() if unused_indices else rng.randrange(predictor_count)
        low, high = map(int, regions[node][index])
        reject_unless(high - low > 1)
        margin = 2 if high - low > 4 else 1
        grid_index = Rational(rng.randint(low + margin, high - margin))
        split = Split(index, grid_index, has_reversed_splits and rng.random() < 0.4)
        regions[2 * node], regions[2 * node + 1] = split.divide_region(regions.pop(node))
        _, start, step = predictors[index]
        splits[node] = split._replace(cut_point=start + step * grid_index)
    splits = dict(sorted(splits.items()))
    table: ParameterTable = {
        "setting": setting_name,
        "nodes": list(splits),
        "split_variables": [split.predictor_index + 1 for split in splits.values()],
        "cut_points": [split.cut_point for split in splits.values()],
    }
    if has_reversed_splits:
        table["relations"] = ["ge" if split.is_reversed else "lt" for split in splits.values()]
    return SampledTree(table, predictors, splits, [regions[leaf] for leaf in list_leaves(splits)])
