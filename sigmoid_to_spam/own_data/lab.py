"""The own-data lab: choose a file and a target, then move one row's inputs."""

from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from helpers import plots, sigmoid
from helpers.lab import Lab, Scene, new_lab, slider
from sigmoid_to_spam.own_data.columns import two_valued, usual_spellings
from sigmoid_to_spam.own_data.fitting import TableModel, fit_table
from sigmoid_to_spam.own_data.reading import read_table

UPLOADS = Path("..", "my_data")
MOST_SLIDERS, MOST_MB = 6, 50
TOO_LARGE = "That file is too large to upload here. Type its path in the file box."
OPTIONS_GO_ABOVE = "To give read_table an option, use this path at the top of the chapter."


def choices(column: pd.Series, kind: str, own: Any) -> pd.Series:
    """Values for one input's slider, from across the column, with the row's own among them."""
    if kind == "category":
        values = column.value_counts().index[:20].to_series()
    else:
        values = column.dropna().sort_values()
        values = values.iloc[np.linspace(0, len(values) - 1, 41).astype(int)]
    values = pd.concat([values, own], ignore_index=True).drop_duplicates()
    return values if kind == "category" else values.sort_values()


def label(value: Any) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return "(empty)" if pd.isna(value) else text[:24]


def one_row(model: TableModel, position: int) -> Scene:
    row, sample = model.table.iloc[[position]], model.table.iloc[:: len(model.y) // 2000 + 1]
    names = model.pushes(sample).std().nlargest(MOST_SLIDERS).index
    rest = model.pushes(row).drop(columns=names).to_numpy().sum()
    sliders, pushes = [], []
    for name in names:
        values = choices(model.table[name], model.kinds[name], row[name]).reset_index(drop=True)
        variants = row.iloc[[0] * len(values)].reset_index(drop=True)
        variants[name] = values
        pushes.append(model.pushes(variants)[name].to_numpy())
        own = values.isna() if row[name].isna().item() else values == row[name].item()
        # Each $ gets its own element, or a pair of them would be taken for a formula.
        title = escape(label(name)).replace("$", "<span>&#36;</span>")
        sliders.append(slider(title, values.index, own.argmax(), values.map(label).get))
        sliders[-1].description_allow_html = True

    ax = plots.panels(height=2.4)
    shown = [*map(str, names), *["(all other inputs)"] * (len(names) < len(model.inputs))]
    plots.bars(ax, shown, np.zeros(len(shown)))
    reach = 1.05 * max(np.abs(np.concatenate(pushes)).max(), abs(rest), 0.1)
    ax.set(title="Each input's push on this row", xlim=(-reach, reach))
    ax.set_xlabel("← towards no        change in log-odds        towards yes →")
    bars = [
        plots.mover(ax, "-", color=c, linewidth=12, solid_capstyle="butt")
        for c in (plots.NO, plots.YES)
    ]

    def update(*chosen: int) -> str:
        each = np.array([*(push[i] for push, i in zip(pushes, chosen)), rest])
        for bar, part in zip(bars, (np.minimum(each, 0), np.maximum(each, 0))):
            bar.set_data(*plots.stems(np.arange(len(shown)), 0, part[: len(shown)])[::-1])
        average, z = model.weights[0], model.weights[0] + each.sum()
        return (
            f"<b>Probability that {escape(f'{model.target} is {model.positive}')}: "
            f"{sigmoid(z):.2f}</b><br>Log-odds {z:.2f} = {average:.2f} for the average row "
            f"{each.sum():+.2f} from the pushes.<br>{escape(repr(model))}."
        )

    return Scene(ax, "One bar for each input, showing its push towards yes or no.", sliders, update)


def store(upload: Any) -> Path:
    """Keep an upload in the folder that git ignores, beside any other file of that name."""
    content, name = bytes(upload["content"]), Path(upload["name"])
    if len(content) != upload["size"] or len(content) > MOST_MB * 1e6:
        raise ValueError(TOO_LARGE)
    UPLOADS.mkdir(exist_ok=True)
    paths = (UPLOADS / f"{name.stem}{f' ({n})' * (n > 1)}{name.suffix}" for n in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
    if not path.exists():
        path.write_bytes(content)
    return path


class Chooser:
    """The controls above the sliders. A change to one resets those to its right."""

    def __init__(self, panel: Lab, table: pd.DataFrame, model: TableModel) -> None:
        self.panel, self.table, self.resetting = panel, table, False
        self.model: Any = model

        def look(width: str) -> dict[str, Any]:
            return {"layout": {"width": width}, "style": {"description_width": "initial"}}

        self.upload = widgets.FileUpload(
            description=f"upload, up to {MOST_MB} MB", layout={"width": "25%"}
        )
        self.file = widgets.Text(
            description="or file",
            placeholder="../my_data/…",
            continuous_update=False,
            **look("68%"),
        )
        self.target = widgets.Dropdown(description="predict", **look("37%"))
        self.positive = widgets.Dropdown(description="positive", **look("37%"))
        self.row = widgets.BoundedIntText(
            1, min=1, max=len(model.y), description="row", **look("18%")
        )
        self.offer_targets(model.target)
        self.offer_labels()
        panel.header.children = (self.upload, self.file, self.target, self.positive, self.row)
        for control in panel.header.children:
            control.observe(self.changed, "value")
        panel.load(lambda: one_row(model, 0))

    def offer_targets(self, chosen: Any) -> None:
        self.target.options = [(str(name), name) for name in self.table]
        self.target.value = chosen

    def offer_labels(self) -> None:
        commonest = list(usual_spellings(self.table[self.target.value]).values())[::-1][:20]
        self.positive.options = [("(automatic)", None), *((str(each), each) for each in commonest)]
        self.positive.index = 0

    def changed(self, change: Any) -> None:
        if not self.resetting:
            self.resetting, self.panel.settings = True, {}  # the sliders belong to the last row
            self.panel.load(lambda: self.rebuild(change.owner), on_screen=True)
            self.resetting = False

    def rebuild(self, control: widgets.Widget) -> Scene:
        if control is self.upload:
            if not self.upload.value:
                raise ValueError(TOO_LARGE)
            self.file.value = str(store(self.upload.value[-1]))
        if control in (self.upload, self.file):
            try:
                self.table = read_table(self.file.value.strip("\"' "))
            except ValueError as error:
                raise ValueError(f"{error} {OPTIONS_GO_ABOVE}") from None
            self.offer_targets([self.table.columns[-1], *two_valued(self.table)][-1])
        if control in (self.upload, self.file, self.target):
            self.offer_labels()
        if control is not self.row or self.model is None:
            self.model = None  # a failed fit must not leave the last model behind
            self.model = fit_table(self.table, self.target.value, self.positive.value)
            self.row.max = len(self.model.y)
        return one_row(self.model, self.row.value - 1)


def your_table(table: pd.DataFrame, model: TableModel) -> Lab:
    panel = new_lab("your_table")
    Chooser(panel, table.copy(), model)
    return panel
