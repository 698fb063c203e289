"""Tree diagrams in SVG."""

from itertools import accumulate

from srmdrill.document.figures import TreeDiagram
from srmdrill.rendering.drawing.scales import Box
from srmdrill.rendering.drawing.svg_canvas import LINE_HEIGHT, SvgCanvas, measure_text
from srmdrill.rendering.drawing.trees import lay_out_tree, list_branch_labels

# (wrap width in characters, gap between nodes), from the most spacious.
_LAYOUT_OPTIONS = (28, 40), (28, 12), (18, 12), (14, 12)
_MAX_WIDTH, _MAX_HEIGHT = 760, 245
_MIN_NODE_WIDTH = 40
_MIN_BRANCH_HEIGHT, _MAX_BRANCH_HEIGHT = 20, 40


def draw_tree(canvas: SvgCanvas, tree: TreeDiagram) -> None:
    for wrap_width, gap in _LAYOUT_OPTIONS:
        root = lay_out_tree(tree.root, wrap_width, _measure_line, gap)
        left, right = root.extent
        if right - left <= _MAX_WIDTH:
            break
    heights = [count * LINE_HEIGHT + 2 for count in root.count_lines()]
    spare_height = (_MAX_HEIGHT - sum(heights)) / max(len(heights) - 1, 1)
    branch_height = max(_MIN_BRANCH_HEIGHT, min(spare_height, _MAX_BRANCH_HEIGHT))
    tops = [0, *accumulate(height + branch_height for height in heights)]
    for node, x, depth in root.iterate_nodes():
        top, child_top = tops[depth : depth + 2]
        bottom = top + len(node.lines) * LINE_HEIGHT + 2
        if not node.children:
            box = Box(x - node.width / 2, top, x + node.width / 2, bottom)
            canvas.draw_box(box, rx=4, fill="#f0f0f0", stroke="black", stroke_width=0.8)
        canvas.draw_lines(node.lines, (x, top + 1))
        y = child_top - branch_height * 0.8
        labels = list_branch_labels(len(node.children))
        for (offset, _), label in zip(node.children, labels, strict=True):
            canvas.draw_path([[(x, bottom), (x, y), (x + offset, y), (x + offset, child_top)]])
            anchor, shift = ("end", -4) if offset < 0 else ("start", 4)
            point = x + offset + shift, (y + child_top) / 2 - 2
            canvas.draw_text(label, point, anchor, font_style="italic", fill="#444444")
    canvas.draw_title(tree.title, (left + right) / 2)


def _measure_line(line: str) -> float:
    return max(measure_text(line) + 8, _MIN_NODE_WIDTH)
