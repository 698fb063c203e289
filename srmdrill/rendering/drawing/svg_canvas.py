"""SVG elements, on a white background so that a dark page does not hide them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import batched
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from srmdrill.document.figures import Point
from srmdrill.rendering.drawing.labels import clean_text, wrap_text
from srmdrill.rendering.drawing.scales import Box

# At the 6 cm that a PDF gives a figure, text of this size on a canvas this high is about 9 pt.
FONT_SIZE, LINE_HEIGHT, HEIGHT = 15, 17, 290
MARGIN = 8
# A PDF page is as wide as 2.7 figure heights.
_MAX_ASPECT = 2.7
# Typst bundles the first font, so a PDF is the same everywhere. Browsers use one of the others.
_FONT_FAMILY = "'Libertinus Serif', Helvetica, Arial, sans-serif"
_SUBSCRIPTS = re.compile("([₀-₉]+)")
_MEAN_CHARACTER_WIDTH = 0.6 * FONT_SIZE
_CHARACTER_WIDTHS = frozendict(
    dict.fromkeys(" .,:;'!|()[]fijlrtI", 0.38) | dict.fromkeys("mwMW@%<>=≤≥−+", 0.9)
)


def measure_text(text: str) -> float:
    """An estimate that allows for wide fonts, because the viewer chooses the font."""
    return FONT_SIZE * sum(
        [_CHARACTER_WIDTHS.get(c) or cell_len(c) * (0.74 if c.isupper() else 0.63) for c in text]
    )


def wrap_to_width(text: str, width: float) -> list[str]:
    return wrap_text(text, int(width / _MEAN_CHARACTER_WIDTH))


class SvgCanvas:
    """The view box grows to hold all text. Attribute names use `_` for `-`."""

    def __init__(self, description: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        SubElement(self._root, "title").text = clean_text(description)
        self._background = SubElement(self._root, "rect", fill="white")
        self.bounds = Box(0, 0, 0, 0)

    def add_element(self, tag: str, **attributes: str | float) -> Element:
        return SubElement(self._root, tag, _format_attributes(attributes))

    def draw_path(self, segments: Iterable[Sequence[Point]], **style: str | float) -> None:
        """Consecutive segments are joined, so that a dash pattern continues across them."""
        commands, position = [], ""
        for segment in segments:
            start, *rest = [f"{x:.1f} {y:.1f}" for x, y in segment]
            commands += [f"M{start}"] * (start != position) + [f"L{point}" for point in rest]
            position = rest[-1]
        if commands:
            defaults = {"fill": "none", "stroke": "black", "stroke_linejoin": "round"}
            self.add_element("path", d="".join(commands), **(defaults | style))

    def draw_box(self, box: Box, **style: str | float) -> None:
        left, top, right, bottom = box
        self.add_element("rect", x=left, y=top, width=right - left, height=bottom - top, **style)
        self.include_box(box)

    def draw_text(self, text: str, point: Point, anchor: str = "middle", **style: str) -> None:
        """`point` is at half the height of the text."""
        (x, y), width = point, measure_text(text) * (1.1 if "font_weight" in style else 1)
        baseline = y + 0.33 * FONT_SIZE
        _set_text(self.add_element("text", x=x, y=baseline, text_anchor=anchor, **style), text)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self.include_box(Box(left, y - LINE_HEIGHT / 2, left + width, y + LINE_HEIGHT / 2))

    def draw_lines(
        self, lines: Sequence[str], point: Point, anchor: str = "middle", **style: str
    ) -> None:
        """`point` is at the top of the first line."""
        for index, line in enumerate(lines):
            self.draw_text(
                line, (point[0], point[1] + (index + 0.5) * LINE_HEIGHT), anchor, **style
            )

    def draw_vertical_text(self, text: str, center: Point) -> None:
        (x, y), half = center, measure_text(text) / 2
        transform = f"translate({x + 0.33 * FONT_SIZE:.1f} {y:.1f}) rotate(-90)"
        _set_text(self.add_element("text", transform=transform, text_anchor="middle"), text)
        self.include_box(Box(x - LINE_HEIGHT / 2, y - half, x + LINE_HEIGHT / 2, y + half))

    def draw_title(self, title: str, x: float) -> None:
        """Centered on `x`, above everything drawn so far."""
        lines = wrap_to_width(clean_text(title), 560)
        top = min(self.bounds.top, -MARGIN) - len(lines) * LINE_HEIGHT
        self.draw_lines(lines, (x, top), font_weight="bold")

    def include_box(self, box: Box) -> None:
        left, top, right, bottom = self.bounds
        self.bounds = Box(
            min(left, box.left), min(top, box.top), max(right, box.right), max(bottom, box.bottom)
        )

    def serialize_svg(self) -> bytes:
        left, top, right, bottom = self.bounds
        width = round(right - left + 2 * MARGIN)
        # A small figure is padded, so that a PDF does not enlarge its text.
        height = round(max(bottom - top + 2 * MARGIN, width / _MAX_ASPECT, HEIGHT * 0.8))
        x, y = round(left - MARGIN), round((top + bottom - height) / 2)
        size = {"width": width, "height": height}
        font = {"font_family": _FONT_FAMILY, "font_size": FONT_SIZE}
        self._background.attrib |= _format_attributes({"x": x, "y": y, **size})
        view_box = f"{x} {y} {width} {height}"
        self._root.attrib |= _format_attributes({**size, "viewBox": view_box, **font})
        return tostring(self._root, encoding="unicode").encode() + b"\n"


def _set_text(element: Element, text: str) -> None:
    """Enlarges subscripts, which are otherwise too small in print to tell R₃ from R₅."""
    element.text, *pieces = _SUBSCRIPTS.split(text)
    for subscript, tail in batched(pieces, 2, strict=True):
        span = SubElement(element, "tspan", {"font-size": "135%"})
        span.text, span.tail = subscript, tail


def _format_attributes(attributes: Mapping[str, object]) -> dict[str, str]:
    return {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
