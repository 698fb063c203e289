"""Figure specifications. They hold floats and plain text, and are only ever drawn."""

from collections.abc import Callable
from typing import NamedTuple

type Point = tuple[float, float]


class Curve(NamedTuple):
    """Points joined by lines. A curve with no label is a faint guide, and has no legend entry.

    If every label in a plot has at most four characters, each is written on its curve.
    """

    label: str
    points: tuple[Point, ...]


class Scatter(NamedTuple):
    """Points with one marker. A scatter with no label has no legend entry."""

    label: str
    points: tuple[Point, ...]
    # A short name to draw beside each point.
    names: tuple[str, ...] = ()


class Stems(NamedTuple):
    """A vertical bar from the x axis to each point."""

    label: str
    points: tuple[Point, ...]


class Arrow(NamedTuple):
    """From the origin to `tip`, which is named by `label`."""

    label: str
    tip: Point


class Segment(NamedTuple):
    """A solid line with no legend entry, such as a boundary between regions."""

    start: Point
    end: Point


class Annotation(NamedTuple):
    """Text centered on `point`."""

    text: str
    point: Point


class VerticalLine(NamedTuple):
    label: str
    x: float


class HorizontalLine(NamedTuple):
    label: str
    y: float


class Band(NamedTuple):
    label: str
    bottom: float
    top: float


type Layer = (
    Curve | Scatter | Stems | Arrow | Segment | Annotation | VerticalLine | HorizontalLine | Band
)


class Axis(NamedTuple):
    label: str
    # By default, the range of the data with a margin.
    limits: tuple[float, float] | None = None
    # (position, label) pairs. By default, round numbers.
    ticks: tuple[tuple[float, str], ...] = ()


class Plot(NamedTuple):
    """Layers of one type with the same label share a style and a legend entry."""

    title: str
    # The alternative text. In a statement it must not give the answer.
    description: str
    x_axis: Axis
    y_axis: Axis
    layers: tuple[Layer, ...]
    # One unit has the same length on both axes, where shapes or distances matter.
    has_equal_scales: bool = False


class TreeNode(NamedTuple):
    """A leaf, or a condition whose first child is taken when it holds."""

    label: str
    children: tuple[TreeNode, ...] = ()


class TreeDiagram(NamedTuple):
    title: str
    description: str
    root: TreeNode


class Merge(NamedTuple):
    """Two clusters, each a leaf's name or an earlier merge, joined at `height`."""

    height: float
    left: Merge | str
    right: Merge | str


class Dendrogram(NamedTuple):
    title: str
    description: str
    root: Merge
    cut_height: float | None = None


type Figure = Plot | TreeDiagram | Dendrogram
# Saves a figure, and returns the relative path by which a page refers to it.
type FigureWriter = Callable[[Figure], str]
