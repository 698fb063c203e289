"""Figures in characters, legible without color."""

from rich.text import Text

from srmdrill.document.figures import Dendrogram, Figure, Plot, TreeDiagram
from srmdrill.rendering.drawing.labels import clean_text
from srmdrill.rendering.drawing.terminal_plot import render_plot, render_wrapped
from srmdrill.rendering.drawing.trees import convert_dendrogram
lazy from srmdrill.rendering.drawing.terminal_tree import render_tree


def render_figure(figure: Figure, width: int) -> Text:
    """No line is longer than `width`, which must be at least 20."""
    match figure:
        case Plot():
            lines = render_plot(figure, width)
        case Dendrogram():
            plot = convert_dendrogram(figure, has_height_ticks=True)
            lines = render_plot(plot, width, has_frame=False)
        case TreeDiagram(title, _, root):
            lines = render_wrapped(clean_text(title), width, "bold") + render_tree(root, width)
    return Text("\n").join(lines)
