"""Tree diagrams in characters: top down if that fits the width, and as an outline if not."""

from collections.abc import Iterator
from itertools import accumulate

from rich.cells import cell_len
from rich.text import Text

from srmdrill.document.figures import TreeNode
from srmdrill.rendering.drawing.labels import clean_text, wrap_text
from srmdrill.rendering.drawing.terminal_canvas import NORTH, TerminalCanvas
from srmdrill.rendering.drawing.trees import NodeLayout, lay_out_tree, list_branch_labels

# (wrap width, gap between nodes), from the most spacious.
_LAYOUT_OPTIONS = (28, 6), (28, 4), (28, 2), (16, 2)
_MIN_OUTLINE_TEXT_WIDTH = 12


def render_tree(root: TreeNode, width: int) -> list[Text]:
    longest_word = _measure_longest_word(root)
    for wrap_width, gap in _LAYOUT_OPTIONS:
        layout = lay_out_tree(root, max(wrap_width, longest_word), _measure_line, gap)
        left, right = layout.extent
        if right - left + 1 <= width:
            return _draw_tree(layout)
    return list(_render_outline(root, "", "", "", width))


def _measure_longest_word(node: TreeNode) -> int:
    words = clean_text(node.label).split()
    return max([0, *map(cell_len, words), *map(_measure_longest_word, node.children)])


def _measure_line(line: str) -> int:
    return max(cell_len(line), len("yes"))


def _draw_tree(root: NodeLayout) -> list[Text]:
    canvas = TerminalCanvas()
    # Below the labels of each depth are a row of branches, a row of their labels and a stem.
    tops = [0, *accumulate(count + 2 for count in root.count_lines())]
    for node, x, depth in root.iterate_nodes():
        for row, line in enumerate(node.lines, tops[depth]):
            canvas.draw_centered_text(line, (x, row), "" if node.children else "bold cyan")
        branch_row = tops[depth + 1] - 2
        labels = list_branch_labels(len(node.children))
        for (offset, _), label in zip(node.children, labels, strict=True):
            canvas.draw_junction((x, tops[depth] + len(node.lines)), NORTH, "dim")
            canvas.draw_rule((x, tops[depth] + len(node.lines)), (x, branch_row), "dim")
            canvas.draw_rule((x, branch_row), (x + offset, branch_row), "dim")
            canvas.draw_rule((x + offset, branch_row), (x + offset, branch_row + 1), "dim")
            canvas.draw_centered_text(label, (x + offset, branch_row + 1), "dim")
    return canvas.render_lines()


def _render_outline(
    node: TreeNode, branch_label: str, first_prefix: str, prefix: str, width: int
) -> Iterator[Text]:
    text = f"{branch_label}: {node.label}" if branch_label else node.label
    # The prefix of a very deep node is cut from the left.
    prefix_width = max(min(len(prefix), width - _MIN_OUTLINE_TEXT_WIDTH), 0)
    for index, line in enumerate(wrap_text(clean_text(text), width - prefix_width) or [""]):
        guide = (prefix if index else first_prefix)[len(prefix) - prefix_width :]
        yield Text.assemble((guide, "dim"), (line, "" if node.children else "bold cyan"))
    labels = list_branch_labels(len(node.children))
    for index, (child, label) in enumerate(zip(node.children, labels, strict=True), 1):
        first, rest = ("└─ ", "   ") if index == len(labels) else ("├─ ", "│  ")
        yield from _render_outline(child, label, prefix + first, prefix + rest, width)
