"""Turn a matplotlib figure into what a browser shows."""

from base64 import b64encode
from html import escape
from io import BytesIO, StringIO

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 96
SHARPNESS = 2  # picture pixels to each screen pixel, for high-density screens
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def png(canvas: FigureCanvasAgg) -> str:
    """Return what is on the canvas, in base 64. A palette makes it a third of the size."""
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba().tobytes())
    file = BytesIO()
    pixels.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
    return b64encode(file.getvalue()).decode()


def paint(figure: Figure) -> FigureCanvasAgg:
    """Draw everything that does not move."""
    figure.set_dpi(PIXELS_PER_INCH * SHARPNESS)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    figure.set_layout_engine("none")
    return canvas


def image_tag(figure: Figure, picture: str, alt: str) -> str:
    """JupyterLab gives a plain PNG output no alt text, so pictures go out as HTML too."""
    width = round(figure.get_figwidth() * PIXELS_PER_INCH)
    style = f"display:block;width:100%;max-width:{width}px"
    return f'<img alt="{escape(alt)}" style="{style}" src="data:image/png;base64,{picture}">'


def moving_parts(figure: Figure) -> list[Artist]:
    """The artists made with animated=True, which `paint` leaves out."""
    parts = (part for ax in figure.axes for part in ax.get_children() if part.get_animated())
    return sorted(parts, key=Artist.get_zorder)


def svg_tag(figure: Figure, parts: list[Artist]) -> str:
    """Draw only these artists, as SVG: a few kilobytes, and no pixels to compress."""
    if figure.dpi != 72:
        figure.set_dpi(72)  # SVG measures in points
    width, height = figure.bbox.size
    file = StringIO()
    renderer = RendererSVG(width, height, file, metadata=NO_METADATA)
    for part in parts:
        part.draw(renderer)
    renderer.finalize()
    _, shapes = file.getvalue().split("</defs>", 1)  # the header's style would leak into the page
    box = f'viewBox="0 0 {width:g} {height:g}"'
    return f'<svg {box} aria-hidden="true" stroke-linejoin="round" style="display:block">{shapes}'
