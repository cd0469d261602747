"""The one mechanism behind every lab: controls on top, then a picture, then a few lines of text."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from html import escape
from inspect import signature
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from traitlets import Int

from helpers import pictures
from helpers.labs.handed import handed
from helpers.progress import show_bar

STILL_NOTE = "A still picture of the lab. Run the cell in JupyterLab to get its controls."
_open_labs: dict[tuple[str, str], "Lab"] = {}


@dataclass
class Scene:
    """A lab's description. `update` takes the sliders' values, moves artists, and returns HTML."""

    ax: Any  # any one of the figure's charts
    alt: str
    sliders: Sequence[widgets.ValueWidget]
    update: Callable[..., str]
    buttons: dict[str, Callable[[], object]] = field(default_factory=dict)


class Slider(widgets.SelectionSlider):
    index = Int(allow_none=True).tag(sync=True, echo_update=False)  # one message fewer a move


def slider(
    label: str, values: Any, start: Any, shown: Callable[..., str] = "{:,.10g}".format
) -> widgets.SelectionSlider:
    """A slider that stops at each of the values."""
    options = [(shown(value), value) for value in np.asarray(values).tolist()]
    size = {"flex": "1 1 300px", "max_width": "46%", "margin": "2px 24px 2px 2px"}
    style = {"description_width": "initial"}
    return Slider(description=label, options=options, value=start, layout=size, style=style)


def mover(ax: Axes, *shape: str, **style: Any) -> Line2D:
    """An empty line for `update` to fill. Only such lines are drawn again when a slider moves."""
    return ax.plot([], [], *shape, animated=True, scalex=False, scaley=False, **style)[0]


class Lab:
    """A live panel. `controls` finds a control by its label, and `readout` is the text shown."""

    def __init__(self) -> None:
        stacked = {"grid_area": "1 / 1", "margin": "0", "width": "100%"}
        self._background, self._front = widgets.HTML(layout=stacked), widgets.HTML(layout=stacked)
        self.header = widgets.HBox(layout={"flex_flow": "row wrap"})
        self._bar = widgets.HBox(layout={"flex_flow": "row wrap"})
        self._stage = widgets.GridBox([self._background, self._front])
        self.widget = widgets.VBox([self.header, self._bar, self._stage])
        self.scene: Scene | None = None
        self.readout = self._drawing = ""

    @property
    def controls(self) -> dict[str, Any]:
        return {each.description: each for each in self.header.children + self._bar.children}

    def load(self, describe: Callable[[], Scene], on_screen: bool = False) -> None:
        """Replace the sliders and the picture."""
        self.scene, self._drawing, self._background.value = None, "", ""
        _close(*self._bar.children)
        self._bar.children = ()
        with self.reporting(on_screen):
            scene = describe()
            self._figure: Any = scene.ax.figure
            self._canvas = pictures.paint(self._figure)
            self._blank = self._canvas.copy_from_bbox(self._figure.bbox)
            self._parts = pictures.moving_parts(self._figure)
            background = pictures.png(self._canvas)
            self._background.value = pictures.image_tag(self._figure, background, scene.alt)
            self._stage.layout.max_width = f"{self._figure.get_figwidth():g}in"
            for control in scene.sliders:
                control.observe(lambda _: self.refresh(), "value")
            self._bar.children = (
                *scene.sliders,
                *(self._button(*b) for b in scene.buttons.items()),
            )
            self.scene = scene
            self.refresh(on_screen=on_screen)

    def refresh(self, action: Callable[[], object] = lambda: None, on_screen: bool = True) -> None:
        # The browser sends no more moves until this returns, so no backlog can build up.
        with self.reporting(on_screen):
            if self.scene:
                action()
                text = self.scene.update(*(control.value for control in self.scene.sliders))
                self._drawing = pictures.svg_tag(self._figure, self._parts)
                self._say(text)

    @contextmanager
    def reporting(self, on_screen: bool = True) -> Iterator[None]:
        """Show progress and errors in the panel: a widget would swallow them."""
        token = show_bar.set(self._say if on_screen else None)
        try:
            with np.errstate(all="ignore"):
                yield
        except (Exception, KeyboardInterrupt) as error:
            self._drawing = pictures.svg_tag(self._figure, []) if self.scene else ""
            self._say(f"<b>The lab cannot draw this.</b> {escape(str(error) or 'Interrupted.')}")
        finally:
            show_bar.reset(token)

    def _say(self, text: str) -> None:
        self.readout = text
        style = "height:6.2em;line-height:1.5;padding-top:4px;overflow:auto"  # fixed: nothing jumps
        self._front.value = f'{self._drawing}<div role="status" style="{style}">{text}</div>'

    def _button(self, label: str, action: Callable[[], object]) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self.refresh(action))
        return button

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The live widget, and a still for readers with no kernel."""
        bundle = {**self.widget._repr_mimebundle_(), "text/plain": "A lab"}
        bundle["text/html"] = text = f'<div class="mathjax_ignore">{self.readout}</div>'
        if self.scene:
            self._figure.set_dpi(pictures.PIXELS_PER_INCH * pictures.SHARPNESS)
            self._canvas.restore_region(self._blank)
            for part in self._parts:
                self._figure.draw_artist(part)
            bundle["image/png"] = still = pictures.png(self._canvas)
            image = pictures.image_tag(self._figure, still, self.scene.alt)
            bundle["text/html"] = f"{image}{text}<p><i>{STILL_NOTE}</i></p>"
        return bundle

    def close(self) -> None:
        _close(self.widget)
        vars(self).clear()  # IPython's output history keeps this object, so empty it


def _close(*owned: widgets.Widget) -> None:
    for widget in owned:
        _close(*getattr(widget, "children", ()))
        for piece in (widget.layout, getattr(widget, "style", widget), widget):
            piece.close()


def new_lab(name: str) -> Lab:
    """Make an empty lab, closing the one that this cell made last time."""
    request = getattr(get_ipython(), "parent_header", {})
    key = (request.get("metadata", {}).get("cellId", ""), name)
    if key in _open_labs:
        _open_labs.pop(key).close()
    return _open_labs.setdefault(key, Lab())


def lab(describe: Callable[..., Scene]) -> Callable[..., Lab]:
    """Turn a function that returns a Scene into one that opens it as a lab."""

    @wraps(describe)
    def open_lab(*args: Any, **kwargs: Any) -> Lab:
        given = signature(describe).bind(*args, **kwargs).arguments
        panel = new_lab(describe.__name__)
        panel.load(lambda: describe(**{name: handed(name, each) for name, each in given.items()}))
        return panel

    return open_lab
