"""What the two XML formats share."""

import re
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from srmdrill.document.figures import Figure
from srmdrill.rendering.svg import render_svg

# `sanitize_text` removes the other characters that XML forbids.
_NONCHARACTERS = re.compile("[\ufffe\uffff]")


class FigureFiles(dict[str, bytes]):
    """SVG files by name."""

    def __init__(self, url_prefix: str) -> None:
        self._url_prefix = url_prefix

    def add_figure(self, figure: Figure) -> str:
        """Returns its URL. It is named by its content, so two quizzes in a course cannot clash."""
        svg = render_svg(figure)
        self[name := f"figure-{sha256(svg).hexdigest()[:16]}.svg"] = svg
        return self._url_prefix + name


def add_element(parent: Element, path: str, text: str = "", /, **attributes: str) -> Element:
    """Adds the nested elements of `path`, such as "name/text", and returns the innermost."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text, parent.attrib = text, attributes
    return parent


def serialize_xml(root: Element) -> bytes:
    indent(root)
    body = _NONCHARACTERS.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
