"""The layout of tree diagrams and dendrograms."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

from srmdrill.document.figures import (
    Annotation,
    Axis,
    Dendrogram,
    HorizontalLine,
    Layer,
    Merge,
    Plot,
    Point,
    Segment,
    TreeNode,
)
from srmdrill.rendering.drawing.labels import clean_text, wrap_text
from srmdrill.rendering.drawing.plots import is_drawable
from srmdrill.rendering.drawing.scales import format_values


class NodeLayout(NamedTuple):
    lines: list[str]
    width: float
    # Each child with the horizontal offset of its center from this node's.
    children: list[tuple[int, NodeLayout]]
    # The left and right extents of the subtree at each depth, relative to this node's center.
    contour: list[tuple[float, float]]

    @property
    def extent(self) -> tuple[float, float]:
        return min(left for left, _ in self.contour), max(right for _, right in self.contour)

    def iterate_nodes(self, x: int = 0, depth: int = 0) -> Iterator[tuple[NodeLayout, int, int]]:
        """Yields each node with its center and depth, in preorder."""
        yield self, x, depth
        for offset, child in self.children:
            yield from child.iterate_nodes(x + offset, depth + 1)

    def count_lines(self) -> list[int]:
        """The most lines that a label has at each depth."""
        counts = [1] * len(self.contour)
        for node, _, depth in self.iterate_nodes():
            counts[depth] = max(counts[depth], len(node.lines))
        return counts


def list_branch_labels(child_count: int) -> list[str]:
    return ["yes", "no"] if child_count == 2 else [""] * child_count


def lay_out_tree(
    node: TreeNode, wrap_width: int, measure_line: Callable[[str], float], gap: float
) -> NodeLayout:
    """Packs subtrees as closely as `gap` allows, and centers each parent over its children."""
    lines = wrap_text(clean_text(node.label), wrap_width) or [""]
    width = max(map(measure_line, lines))
    children = [lay_out_tree(child, wrap_width, measure_line, gap) for child in node.children]
    offsets: list[int] = []
    contour: list[tuple[float, float]] = []
    for child in children:
        pairs = list(zip(contour, child.contour, strict=False))
        distance = max([right + gap - left for (_, right), (left, _) in pairs], default=0)
        # An even offset puts the parent on a whole terminal column.
        offset = 2 * ceil(max(distance, width / 2) / 2) if offsets else 0
        offsets.append(offset)
        contour = [
            *[(left, right + offset) for (left, _), (_, right) in pairs],
            *contour[len(pairs) :],
            *[(left + offset, right + offset) for left, right in child.contour[len(pairs) :]],
        ]
    center = max(offsets, default=0) // 2
    return NodeLayout(
        lines,
        width,
        [(offset - center, child) for offset, child in zip(offsets, children, strict=True)],
        [(-width / 2, width / 2), *[(left - center, right - center) for left, right in contour]],
    )


def convert_dendrogram(dendrogram: Dendrogram, has_height_ticks: bool) -> Plot:
    """With `has_height_ticks`, the y axis has a tick at each merge height, not at round numbers."""
    names: list[str] = []
    joints: list[Point] = []
    layers: list[Layer] = []

    def add_cluster(cluster: Merge | str) -> Point:
        if isinstance(cluster, str):
            names.append(cluster)
            return len(names), 0
        left, right, y = add_cluster(cluster.left), add_cluster(cluster.right), cluster.height
        corners = (left[0], y), (right[0], y)
        layers.extend([Segment(left, corners[0]), Segment(*corners), Segment(right, corners[1])])
        joints.append(((left[0] + right[0]) / 2, y))
        return joints[-1]

    add_cluster(dendrogram.root)
    cuts = [] if dendrogram.cut_height is None else [dendrogram.cut_height]
    heights = list(filter(is_drawable, [0, *cuts, *[y for _, y in joints]]))
    labels = dict(zip(heights, format_values(heights), strict=True))
    layers += [HorizontalLine(f"cut at height {labels.get(y)}", y) for y in cuts]
    layers += [Annotation(labels.get(y, ""), (x, y)) for x, y in joints]
    top = max(heights) * (1 if has_height_ticks else 1.12) or 1
    return Plot(
        dendrogram.title,
        dendrogram.description,
        Axis("", (0.4, len(names) + 0.6), tuple(enumerate(names, 1))),
        Axis("height", (min(heights), top), tuple(labels.items()) if has_height_ticks else ()),
        tuple(layers),
    )
