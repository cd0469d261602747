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


class Picture:
    """A figure painted once, as a PNG, without the artists that have animated=True."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt
        figure.set_dpi(PIXELS_PER_INCH * SHARPNESS)
        self._canvas = FigureCanvasAgg(figure)
        self._canvas.draw()
        figure.set_layout_engine("none")
        self._blank, self.png = self._canvas.copy_from_bbox(figure.bbox), self._encode()
        parts = (part for ax in figure.axes for part in ax.get_children() if part.get_animated())
        self._moving = sorted(parts, key=Artist.get_zorder)

    def add_moving_parts(self) -> None:
        self.figure.set_dpi(PIXELS_PER_INCH * SHARPNESS)
        self._canvas.restore_region(self._blank)
        for part in self._moving:
            self.figure.draw_artist(part)
        self.png = self._encode()

    def image_tag(self, onload: str = "") -> str:
        """JupyterLab gives a plain PNG output no alt text, so pictures go out as HTML too."""
        width = round(self.figure.get_figwidth() * PIXELS_PER_INCH)
        look = f'style="display:block;width:100%;max-width:{width}px"'
        look += f' onload="{onload}"' * bool(onload)
        return f'<img alt="{escape(self.alt)}" {look} src="data:image/png;base64,{self.png}">'

    def svg_tag(self, empty: bool = False) -> str:
        """Only the moving parts, to lay over the PNG: a few kilobytes, and nothing to compress."""
        if self.figure.dpi != 72:
            self.figure.set_dpi(72)  # SVG measures in points
        (width, height), file = self.figure.bbox.size, StringIO()
        renderer = RendererSVG(width, height, file, metadata=NO_METADATA)
        for part in [] if empty else self._moving:
            part.draw(renderer)
        renderer.finalize()
        _, shapes = file.getvalue().split("</defs>", 1)  # its style would leak into the page
        box = f'viewBox="0 0 {width:g} {height:g}" aria-hidden="true"'
        return f'<svg {box} stroke-linejoin="round" style="display:block">{shapes}'

    def _encode(self) -> str:
        """What is on the canvas, in base 64. A palette makes it a third of the size."""
        size, file = self._canvas.get_width_height(), BytesIO()
        pixels = Image.frombuffer("RGBA", size, self._canvas.buffer_rgba().tobytes())
        pixels.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
        return b64encode(file.getvalue()).decode()
