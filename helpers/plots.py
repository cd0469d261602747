"""The course's one look, and the drawings that several chapters share."""

from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter, NullLocator

from helpers import metrics
from helpers.guards import Array, Function
from helpers.pictures import Picture

# Okabe and Ito's colours, which stay distinct under colour blindness.
NO, YES, INK, GREEN, PURPLE, GREY = "#0072B2", "#D55E00", "#222222", "#009E73", "#CC79A7", "#888888"
POLICE = ("quiet", "police called")

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(
            color=[INK, GREEN, PURPLE, GREY], linestyle=["-", "--", "-.", ":"]
        ),
        "lines.linewidth": 1.8,
        "legend.fontsize": 8,
        "legend.edgecolor": "none",
        "text.parse_math": False,  # a learner's "$" is a dollar sign
    }
)


def panels(count: int = 1, height: float = 3.1) -> Any:
    """Return one empty chart, or a row of them. The white ground suits both JupyterLab themes."""
    size = (6.5 if count == 1 else 9, height)
    return Figure(figsize=size, layout="constrained", facecolor="white").subplots(1, count)


def show(ax: Axes, alt: str) -> None:
    """Display the figure that holds this chart. `alt` describes it to a screen reader."""
    figure: Any = ax.figure
    drawn = Picture(figure, alt)
    display({"text/html": drawn.image_tag(), "image/png": drawn.png, "text/plain": alt}, raw=True)


def mover(ax: Axes, *shape: str, **style: Any) -> Line2D:
    """An empty line for a lab to fill. Only such lines are drawn again when a slider moves."""
    style |= {"animated": True, "in_layout": False}
    return ax.plot([], [], *shape, scalex=False, scaley=False, **style)[0]


def classes(
    ax: Axes, across: Array, up: Array, y: Array, names: Sequence[str] = POLICE, size: float = 32
) -> None:
    """Draw each row as a circle (no) or a triangle (yes)."""
    across, up, y = np.asarray(across), np.asarray(up), np.asarray(y)
    for label, marker, colour in ((0, "o", NO), (1, "^", YES)):
        rows = y == label
        ax.scatter(
            across[rows], up[rows], size, colour, marker=marker, alpha=0.7, label=names[label]
        )


def evenings(ax: Axes, reservations: Array, police: Array, title: str) -> None:
    """Draw the pizzeria's evenings, with room for a model's curve between the two rows."""
    classes(ax, reservations, police, police)
    ax.axhline(0.5, color=GREY, linewidth=0.6, linestyle=":")
    ax.set(title=title, xlabel="reservations", ylabel="probability of police")
    ax.set(ylim=(-0.1, 1.1), yticks=[0, 0.5, 1])
    ax.legend(loc="upper left", bbox_to_anchor=(0, 0.88), handletextpad=0, borderaxespad=0.1)


def legend_below(*charts: Axes) -> None:
    """Put these charts' keys under the whole figure, where no moving line can cross them."""
    entries: dict[str, Any] = {}
    for ax in charts:
        ax.legend(handles=[]).remove()
        entries |= zip(*ax.get_legend_handles_labels()[::-1])
    charts[0].figure.legend(entries.values(), entries, loc="outside lower right", ncols=7)


def rings(ax: Axes, across: Any = (), up: Any = (), **style: Any) -> Line2D:
    """Put a ring round some rows."""
    return ax.plot(across, up, "o", color=INK, fillstyle="none", markersize=12, **style)[0]


def stems(across: Array, start: Any, end: Any) -> tuple[Array, Array]:
    """Many upright strokes as one line: NaN lifts the pen between them."""
    return np.repeat(across, 3), np.ravel(np.broadcast_arrays(start, end, np.nan), "F")


def plain(number: float) -> str:
    return f"{number:,.10f}".rstrip("0").rstrip(".")


def log_scale(ax: Axes, which: str, **options: Any) -> None:
    """Make an axis logarithmic, with plain numbers on it. With `linthresh` it includes zero."""
    getattr(ax, f"set_{which}scale")("symlog" if options else "log", **options)
    axis = getattr(ax, f"{which}axis")
    axis.set_major_formatter(FuncFormatter(lambda n, _: plain(n)))
    axis.set_minor_locator(NullLocator())


def loss_axes(ax: Axes, iterations: int, title: str) -> None:
    """Set up a chart of loss against iterations."""
    log_scale(ax, "x", linthresh=1, linscale=0.4)
    ax.set(title=title, xlabel="iterations", ylabel="loss", xlim=(0, iterations * 1.2))


def loss_map(
    ax: Axes, X: Array, y: Array, loss: Function, across: Any, up: Any, palest: float = 0
) -> None:
    """Draw contours of the loss over X's last two weights. Any before them are held at zero."""
    grid = np.meshgrid(*(np.linspace(low, high, 60) for low, high in (across, up)))
    weights = np.zeros((grid[0].size, X.shape[1]))
    weights[:, -2:] = np.reshape(grid, (2, -1)).T
    heights = np.reshape([loss(X, y, w) for w in weights], grid[0].shape)
    if not np.isfinite(heights).any():
        raise ValueError("Your loss returned NaN or infinity. Look for a log of 0 or less.")
    heights[~np.isfinite(heights)] = heights[np.isfinite(heights)].max()  # too sure, and far up
    levels = heights.min() + (np.ptp(heights) + 1e-9) * np.append(0, np.geomspace(0.002, 1, 11))
    ax.contourf(
        *grid, heights, levels, colors=matplotlib.colormaps["Blues"](np.linspace(palest, 0.6, 11))
    )
    ax.set(xlabel="bias", ylabel="weight of reservations", xlim=across, ylim=up)


def matrix(ax: Axes, counts: Array, names: Sequence[str]) -> None:
    """Draw a confusion matrix."""
    ax.imshow(np.eye(2), cmap="Greens", vmin=0, vmax=4, aspect="auto")
    for (truth, said), count in np.ndenumerate(counts):
        ax.text(said, truth, f"{count:,}", ha="center", va="center", size=14)
    ax.set(xticks=[0, 1], xticklabels=names, yticks=[0, 1], yticklabels=names)
    ax.set(xlabel="the model says", ylabel="the truth")


def curves(left: Axes, right: Axes, roc: Any, precision_recall: Any, base_rate: float) -> None:
    """Draw the ROC and precision-recall curves, each beside what guessing would get."""
    left.plot(*roc)
    left.plot([0, 1], [0, 1], ":", color=GREY, label="guessing")
    left.set(xlabel="false alarm rate", ylabel="recall")
    left.legend(loc="lower right")
    right.plot(*precision_recall, drawstyle="steps-pre")
    right.axhline(base_rate, linestyle=":", color=GREY)
    right.set(xlabel="recall", ylabel="precision", xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))


def report(y: Array, held_out: Array) -> None:
    """Show the confusion matrix and both curves for held-out probabilities."""
    counts, left, right = panels(3, height=2.8)
    matrix(counts, metrics.confusion_matrix(y, held_out > 0.5), ["no", "yes"])
    lines = metrics.roc_curve(y, held_out), metrics.precision_recall_curve(y, held_out)
    curves(left, right, *lines, y.mean())
    for ax, title in zip(
        (counts, left, right), ("Cut at 0.5", "ROC curve", "Precision and recall")
    ):
        ax.set_title(title)
    show(
        left,
        "The confusion matrix, the ROC curve and the precision-recall curve, on held-out rows.",
    )


def bars(ax: Axes, names: Sequence[str], values: Any) -> None:
    """Draw one bar for each name, to the right of zero or to its left."""
    values = np.asarray(values, dtype=float)
    colours = np.where(values > 0, YES, NO).tolist()
    ax.barh(range(len(values)), values, color=colours)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set_yticks(
        range(len(values)), [name if len(name) < 36 else name[:34] + "…" for name in names]
    )
    ax.invert_yaxis()
