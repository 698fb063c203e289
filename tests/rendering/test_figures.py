"""Figures as terminal text and as SVG."""

import io
import random
import re
import subprocess
import sys
from itertools import combinations
from math import cos, inf, nan, pi, sin
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from rich.cells import cell_len

from srmdrill.document.figures import (
    Annotation,
    Arrow,
    Axis,
    Band,
    Curve,
    Dendrogram,
    HorizontalLine,
    Merge,
    Plot,
    Scatter,
    Segment,
    Stems,
    TreeDiagram,
    TreeNode,
    VerticalLine,
)
from srmdrill.rendering.pdf import render_pdf
from srmdrill.rendering.svg import render_svg
from srmdrill.rendering.terminal_figure import render_figure

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE_TEXTS = [
    "",
    " ",
    "A",
    "β̂₁",
    "[bold red]x[/]",
    '<script>&"$x$',
    "\x1b[2J\n\x00\u202e\ud800\uffff",
    "年齢と保険料",
    "word " * 30,
    "W" * 120,
]


def build_plot(*layers, x_axis=None, y_axis=None, has_equal_scales=False):
    axes = x_axis or Axis("x"), y_axis or Axis("y")
    return Plot("Title", "Description", *axes, layers, has_equal_scales)


def build_split(label, *children):
    return TreeNode(label, tuple(TreeNode(c) if isinstance(c, str) else c for c in children))


def render_lines(figure, width=80):
    return render_figure(figure, width).plain.split("\n")


def find_text(lines, text):
    """The (row, column) of the first occurrence."""
    return next((row, line.index(text)) for row, line in enumerate(lines) if text in line)


def find_elements(figure, tag):
    return list(ElementTree.fromstring(render_svg(figure)).iter(SVG + tag))


def list_svg_texts(figure):
    return ["".join(element.itertext()) for element in find_elements(figure, "text")]


def sample_figure(generator):
    scale, offset = generator.choice(
        [(1, 0), (10, 0), (1e-29, 0), (1e30, 0), (1, 1e30), (1e-6, 1), (1e300, 0), (1e-320, 0)]
    )

    def sample_value():
        if generator.random() < 0.08:
            return generator.choice([nan, inf, 0, -1e308, 1e30, 1e-29])
        return offset + scale * generator.choice([generator.uniform(-1, 1), 0, 1])

    def sample_point():
        return sample_value(), sample_value()

    def sample_text():
        return generator.choice(HOSTILE_TEXTS)

    def sample_tuple(sample_item):
        return tuple(sample_item() for _ in range(generator.choice([0, 0, 1, 2, 7])))

    def sample_axis():
        limits = sample_point() if generator.random() < 0.3 else None
        return Axis(sample_text(), limits, sample_tuple(lambda: (sample_value(), sample_text())))

    def sample_layer():
        text, points = sample_text(), sample_tuple(sample_point)
        return generator.choice(
            [
                Curve(text, points),
                Scatter(text, points, sample_tuple(sample_text)),
                Stems(text, points),
                Arrow(text, sample_point()),
                Segment(sample_point(), sample_point()),
                Annotation(text, sample_point()),
                VerticalLine(text, sample_value()),
                HorizontalLine(text, sample_value()),
                Band(text, *sample_point()),
            ]
        )

    def sample_node(depth):
        child_count = generator.choice([0, 1, 2, 2, 3]) if depth else 0
        return TreeNode(sample_text(), tuple(sample_node(depth - 1) for _ in range(child_count)))

    def sample_merge(depth):
        children = [
            sample_merge(depth - 1) if depth and generator.random() < 0.6 else sample_text()
            for _ in range(2)
        ]
        return Merge(sample_value(), *children)

    texts, draw = (sample_text(), sample_text()), generator.random()
    if draw < 0.15:
        return TreeDiagram(*texts, sample_node(3))
    if draw < 0.3:
        return Dendrogram(*texts, sample_merge(3), generator.choice([None, sample_value()]))
    axes = sample_axis(), sample_axis()
    return Plot(*texts, *axes, sample_tuple(sample_layer), generator.random() < 0.4)


def check_figure(figure, width):
    for line in render_lines(figure, width):
        assert cell_len(line) <= width
        assert not re.search("[\x00-\x1f\u202e\ud800]", line)
    for element in ElementTree.fromstring(render_svg(figure)).iter():
        assert element.tag.removeprefix(SVG) in {"svg", "title", "rect", "path", "text", "tspan"}
        assert not re.search(r"nan|inf", " ".join(element.attrib.values()))


TREE = TreeDiagram(
    "Tree", "Description", build_split("Age < 35", "High", build_split("Income < 50", "Low", "Mid"))
)
DENDROGRAM = Dendrogram(
    "Linkage",
    "Description",
    Merge(9.5, Merge(2.24, "A", "B"), Merge(4, "C", Merge(2.2, "D", "E"))),
    cut_height=4.1,
)


@pytest.mark.parametrize("seed", range(4))
def test_degenerate_figures_fit_the_width_and_are_valid_svg(seed):
    generator = random.Random(seed)
    for _ in range(50):
        check_figure(sample_figure(generator), generator.choice([20, 50, 80]))


def test_markup_is_drawn_as_text():
    text = "[bold]<b>&amp;$x$"
    plot = build_plot(Curve(text, ((0, 0), (1, 1))))
    assert text in render_lines(plot)[-1]
    assert text in list_svg_texts(plot)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.013, 0.97, "0.6"), (-37, 41, "−20"), (1e-29, 9e-29, "4e−29"), (1e30, 9e30, "4e30")],
)
def test_ticks_are_round(low, high, expected):
    plot = build_plot(Scatter("", ((0, low), (1, high))))
    assert expected in [line.split()[0] for line in render_lines(plot)]
    assert expected in list_svg_texts(plot)


@pytest.mark.parametrize("width", [50, 80])
def test_point_is_level_with_its_ticks(width):
    plot = build_plot(Scatter("", ((0, 0), (10, 100))), Scatter("marked", ((6, 40),)))
    lines = render_lines(plot, width)
    row, column = find_text(lines, "○")
    assert lines[row].split()[0] == "40"
    assert lines[find_text(lines, "└")[0] + 1][column] == "6"


@pytest.mark.parametrize(("y", "expected_offset"), [(0, 0), (0.001, -1), (-0.001, 1)])
def test_point_is_on_the_axis_only_if_it_is_zero(y, expected_offset):
    plot = build_plot(
        Curve("", ((-1, -1), (1, 1))), Scatter("", ((0.7, y),)), has_equal_scales=True
    )
    lines = render_lines(plot)
    assert find_text(lines, "●")[0] - find_text(lines, "┼─")[0] == expected_offset


@pytest.mark.parametrize(("y", "expected_offset"), [(0.201, -1), (0.199, 1)])
def test_stem_ends_on_the_correct_side_of_a_limit(y, expected_offset):
    lines = render_lines(build_plot(Stems("", ((1, y), (2, -0.9))), HorizontalLine("limit", 0.2)))
    assert find_text(lines, "╻")[0] - find_text(lines, "╌")[0] == expected_offset


@pytest.mark.parametrize(("exponent", "expected"), [(1, 1.0), (2, 1.41)])
def test_diamond_differs_from_circle(exponent, expected):
    directions = [(cos(pi * index / 60), sin(pi * index / 60)) for index in range(121)]
    norms = [(abs(u) ** exponent + abs(v) ** exponent) ** (1 / exponent) for u, v in directions]
    points = tuple((u / n, v / n) for (u, v), n in zip(directions, norms, strict=True))
    lines = render_lines(build_plot(Curve("", points), has_equal_scales=True))
    cells = [
        (match.start(), row * 2)
        for row, line in enumerate(lines)
        for match in re.finditer("[⠁-⣿]", line)
    ]
    xs, ys, sums = zip(*[(x, y, x + y) for x, y in cells], strict=True)
    assert max(ys) - min(ys) == pytest.approx(max(xs) - min(xs), abs=2)
    assert (max(sums) - min(sums)) / (max(xs) - min(xs)) == pytest.approx(expected, abs=0.15)


def test_curves_differ_without_color():
    curves = [Curve(f"curve {index}", ((0, index), (1, 2 * index))) for index in range(5)]
    text = "\n".join(render_lines(build_plot(*curves)))
    symbols = re.findall("⠒(.)⠒ curve", text)
    assert len(set(symbols)) == 5
    assert all(symbol in text[text.index("┌") : text.index("└")] for symbol in symbols)
    paths = find_elements(build_plot(*curves), "path")
    assert len({path.get("stroke-dasharray") for path in paths} - {None}) == 5


def test_short_labels_are_written_on_their_curves():
    plot = build_plot(Curve("β₁", ((0, 3), (1, 1))), Curve("β₂", ((0, -3), (1, -1))))
    lines = render_lines(plot)
    assert find_text(lines, "β₁")[0] < find_text(lines, "┼─")[0] < find_text(lines, "β₂")[0]
    assert list_svg_texts(plot).count("β₁") == 2  # On the curve and in the legend.


def test_legend_has_one_entry_for_each_label():
    points = (0, 0), (1, 1)
    assert render_lines(build_plot(Curve("", points), Scatter("", points)))[-1].strip() == "x"
    plot = build_plot(Scatter("", points), HorizontalLine("limits", 2), HorizontalLine("limits", 3))
    assert render_lines(plot)[-1] == "╌╌╌ limits"
    assert list_svg_texts(plot).count("limits") == 1


@pytest.mark.parametrize("seed", range(5))
def test_crowded_names_cover_no_name_or_marker(seed):
    generator = random.Random(seed)
    points = tuple((generator.randint(0, 6), generator.randint(0, 4)) for _ in range(14))
    names = tuple(f"P{letter}" for letter in "abcdefghijklmn")
    plot = build_plot(Scatter("", points, names), has_equal_scales=True)
    text = "\n".join(render_lines(plot, 50))
    assert text.count("●") == len(set(points))
    assert sorted(re.findall("P[a-n]", text)) == list(names)
    labels = [element for element in find_elements(plot, "text") if "P" in element.text]
    assert sorted(re.findall("P[a-n]", " ".join(label.text for label in labels))) == list(names)
    for first, second in combinations(labels, 2):
        dx, dy = (abs(float(first.get(key)) - float(second.get(key))) for key in "xy")
        assert dy >= 15 or dx >= 15


def test_overlapping_markers_are_reported():
    plot = build_plot(Scatter("data", ((0, 0), (2, 3))), Scatter("centroid", ((2, 3),)))
    assert render_lines(plot)[-1] == "◉ at (2, 3) is ● and ○ overlapping."


def test_close_boundaries_stay_apart_and_a_label_that_does_not_fit_becomes_a_note():
    plot = build_plot(
        Segment((50, 0), (50, 1)),
        Segment((50.5, 0), (50.5, 1)),
        Annotation("Left", (25, 0.5)),
        Annotation("Narrow", (50.25, 0.5)),
        x_axis=Axis("x", (0, 100), ((50, "50"), (50.5, "50.5"))),
        y_axis=Axis("y", (0, 1)),
    )
    lines = render_lines(plot)
    assert re.search("Left +││ ", lines[find_text(lines, "Left")[0]])
    assert {"50", "50.5"} <= {line.strip() for line in lines}
    assert lines[-1] == "At (50.25, 0.5): Narrow"
    assert "At (50.25, 0.5): Narrow" in list_svg_texts(plot)


def test_tree_labels_its_branches():
    assert render_lines(TREE) == [
        "Tree",
        "     Age < 35",
        " ┌──────┴──────┐",
        "yes            no",
        "High      Income < 50",
        "          ┌────┴────┐",
        "         yes        no",
        "         Low       Mid",
    ]
    xs = {element.text: float(element.get("x")) for element in find_elements(TREE, "text")}
    assert xs["yes"] < xs["Low"] < xs["Income < 50"] < xs["Mid"] < xs["no"]


def test_tree_that_is_too_wide_is_an_outline():
    tree = TreeDiagram("", "", build_split("Age < 35", "Nonstandard", "Preferred"))
    assert render_lines(tree, 20) == ["Age < 35", "├─ yes: Nonstandard", "└─ no: Preferred"]


@pytest.mark.parametrize("width", [50, 80])
def test_dendrogram_gives_each_height_its_own_row(width):
    lines = render_lines(DENDROGRAM, width)
    assert [line.split()[0] for line in lines if "┌" in line] == ["9.5", "4", "2.24", "2.2"]
    cut_line = lines[find_text(lines, "╌")[0]]
    assert (cut_line.split()[0], cut_line.count("│")) == ("4.1", 2)
    assert lines[-2].split() == list("ABCDE")


def test_svg_dendrogram_labels_heights_and_leaves():
    assert {"9.5", "2.24", "2.2", "cut at height 4.1", *"ABCDE"} <= set(list_svg_texts(DENDROGRAM))


def test_svg_has_a_white_background_and_a_description():
    root = ElementTree.fromstring(render_svg(TREE))
    title, background = root[:2]
    assert (title.text, background.get("fill")) == ("Description", "white")
    box = [background.get(key) for key in ("x", "y", "width", "height")]
    assert box == root.get("viewBox").split()


def test_text_survives_in_a_pdf():
    text = PdfReader(io.BytesIO(render_pdf([TREE, DENDROGRAM]))).pages[0].extract_text()
    assert "Income < 50" in text
    assert "2.24" in text


def test_another_process_gives_the_same_output():
    names = "ABCD"
    plot = build_plot(
        Scatter("data", ((0, 0), (1, 2), (1, 2), (3, 1)), tuple(names)), Arrow("v", (1, 1))
    )
    script = (
        "import sys; from srmdrill.document.figures import *;"
        "from srmdrill.rendering.svg import render_svg;"
        f"sys.stdout.buffer.write(render_svg({plot!r}))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert result.stdout == render_svg(plot)


def test_terminal_dendrogram_has_heights_on_the_axis_only():
    rows = [line for line in render_lines(DENDROGRAM, 80) if "│" in line]
    assert rows
    assert not [row for row in rows if re.search(r"[│┤┐┘].*\d", row)]


@pytest.mark.parametrize("x", [2.5, 3, 3.5, 4, 4.5])
def test_point_name_does_not_continue_an_arrow_label(x):
    layers = Scatter("", ((x, 0), (-6, -4), (6, 4)), ("F", "A", "B")), Arrow("focus", (2, 0))
    text = "\n".join(render_lines(build_plot(*layers), 60))
    assert "focus" in text
    assert "F" in text
    assert not re.search("focus {0,3}F|F {0,3}focus", text)
