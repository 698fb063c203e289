import html
import re

import pytest

from srmdrill.document.blocks import Equations, Heading, ItemList, Paragraph, Preformatted, Table
from srmdrill.rendering.html import HtmlRenderer

MARKUP = r"""<script>&amp; "' \(x\) \[y\] $$z$$ `a` \begin{b} {1:NM:=1} @@PLUGINFILE@@ [tex] ]]>"""


@pytest.mark.parametrize("text_class", ["", "nolink"])
@pytest.mark.parametrize(
    "block",
    [
        Paragraph(MARKUP),
        Heading(MARKUP),
        ItemList([MARKUP]),
        Equations([MARKUP]),
        Table([MARKUP], []),
        Preformatted((MARKUP,)),
    ],
    ids=lambda block: type(block).__name__,
)
def test_text_stays_text(block, text_class):
    rendered = HtmlRenderer(repr, text_class).render_blocks([block])
    text_nodes = [html.unescape(node) for node in re.split("<[^>]*>", rendered)]
    assert "".join(text_nodes) == MARKUP
    assert not re.search("[{}]|]]>", rendered)
    assert not any(re.search(r"[\\$`@\[].", node) for node in text_nodes)


def test_mathematics_is_escaped_latex():
    rendered = HtmlRenderer(repr).render_blocks([Paragraph(t"so `a/b < 1`", "Check.")])
    assert rendered == r"<p><strong>Check.</strong> so \(\frac{a}{b} &lt; 1\)</p>"


def test_backslash_before_mathematics_is_in_its_own_element():
    rendered = HtmlRenderer(repr).render_prose(t"{'\\'}`x`")
    assert rendered == r"<span>\</span>\(x\)"
