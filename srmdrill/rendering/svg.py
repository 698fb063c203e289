"""Figures as SVG that prints well in black and white."""

from srmdrill.document.figures import Dendrogram, Figure, Plot, TreeDiagram
from srmdrill.rendering.drawing.svg_canvas import SvgCanvas
from srmdrill.rendering.drawing.svg_plot import draw_plot
from srmdrill.rendering.drawing.svg_tree import draw_tree
from srmdrill.rendering.drawing.trees import convert_dendrogram


def render_svg(figure: Figure) -> bytes:
    canvas = SvgCanvas(figure.description)
    match figure:
        case Plot():
            draw_plot(canvas, figure)
        case Dendrogram():
            draw_plot(canvas, convert_dendrogram(figure, has_height_ticks=False), has_frame=False)
        case TreeDiagram():
            draw_tree(canvas, figure)
    return canvas.serialize_svg()
