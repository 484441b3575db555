"""Draws the records of checks/harness/figure.hpp, all in one style."""

import hashlib
import itertools
import json
import math
from collections.abc import Iterator
from pathlib import Path

import matplotlib.figure
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.quiver import Quiver

from .results import Figure, Panel, Series

STYLE = Path(__file__).with_name("figures.mplstyle")

# Colours differ in lightness too, and each has its own dashes and marker, for greyscale.
COLOURS = ("#17548c", "#d9661a", "#2a9074", "#8c3a7c", "#c29a12", "#55606b")
DASHES = ((), (2.8, 1.1), (1, 1.3), (5, 1.3, 1, 1.3), (7, 1.5), (5, 1.3, 1, 1.3, 1, 1.3))
MARKERS = "os^Dvx"
INK = "#1c1f23"
GREY = "#8d949c"


# A 16:9 Beamer slide is 6.3 inches wide, so these sizes are near those of its own text.
ON_A_SLIDE = {
    "font.size": 11,
    "axes.titlesize": 11,
    "legend.borderaxespad": 0.1,
    "legend.fontsize": 10,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.1,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "lines.linewidth": 1.7,
}


def drawn(
    figure: Figure, suffix: str, cache: Path, *, half: bool = False, slide: bool = False
) -> Path:
    """The figure as a file, drawn only if its data or this style is new."""
    recipe = json.dumps([figure, half, slide]).encode()
    recipe += STYLE.read_bytes() + Path(__file__).read_bytes()
    path = cache / f"{hashlib.sha256(recipe).hexdigest()[:24]}.{suffix}"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_stem(f"{path.stem}-unfinished")
        with matplotlib.style.context([STYLE, ON_A_SLIDE if slide else {}]):
            draw(figure, half=half, slide=slide).savefig(unfinished)
        unfinished.replace(path)
    return path


def draw(figure: Figure, *, half: bool, slide: bool) -> matplotlib.figure.Figure:
    """`half` draws a lone panel at the size it has beside another."""
    panels = figure["panels"]
    if not panels:
        raise ValueError("it has no panel")
    columns, rows = min(len(panels), 2), math.ceil(len(panels) / 2)
    width, height = (3.0, 2.35) if half or columns == 2 else (4.7, 2.5)
    if slide:
        width, height = (2.8, 2.25) if half else (3.5, 2.6)
    elif all(panel["equal_aspect"] for panel in panels):
        height += 0.55
    canvas = matplotlib.figure.Figure(figsize=(width * columns, height * rows))
    for index, panel in enumerate(panels, start=1):
        axes = canvas.add_subplot(rows, columns, index)
        draw_panel(axes, panel)
        if slide:
            for line in axes.lines:  # A projector loses hairlines.
                line.set_linewidth(max(line.get_linewidth(), 0.9))
            if not panel["title"]:
                lift_legend(axes, canvas)
    if not slide:
        canvas.draw_without_rendering()
        for axes in filter(hides_data, canvas.axes):
            lift_legend(axes, canvas)
    return canvas


def hides_data(axes: Axes) -> bool:
    """Whether the legend lies on a curve or on arrows, even in the best place that it found."""
    if not (legend := axes.get_legend()):
        return False
    frame = legend.get_window_extent()
    curves = (line.get_transform().transform_path(line.get_path()) for line in axes.lines)
    has_arrows = any(isinstance(artist, Quiver) for artist in axes.collections)
    return has_arrows or any(curve.intersects_bbox(frame, filled=False) for curve in curves)


def lift_legend(axes: Axes, canvas: matplotlib.figure.Figure) -> None:
    """Moves the legend between the plot and its title, in as few rows as will fit."""
    if not (legend := axes.get_legend()):
        return
    handles = [handle for handle in legend.legend_handles if handle]
    labels = [text.get_text() for text in legend.texts]
    room = 0.9 * canvas.bbox.width / min(len(canvas.axes), 2)
    for columns in range(len(labels), 0, -1):
        legend = axes.legend(
            handles,
            labels,
            loc="lower right",
            bbox_to_anchor=(1, 1),
            ncols=columns,
            borderaxespad=0,
        )
        if legend.get_window_extent().width < room:
            break
    if title := axes.get_title("left"):
        axes.set_title(title, pad=legend.get_window_extent().height * 72 / canvas.dpi + 3)


def draw_panel(axes: Axes, panel: Panel) -> None:
    axes.set(xlabel=tight(panel["x"]), ylabel=tight(panel["y"]), title=tight(panel["title"]))
    if panel["log_x"]:
        axes.set_xscale("log", nonpositive="mask")
    if panel["log_y"]:
        axes.set_yscale("log")
    for series, pen in zip(panel["series"], pens(panel["series"]), strict=True):
        if series["rows"]:
            draw_series(axes, series, pen)
    if panel["x_range"]:
        axes.set_xlim(panel["x_range"][0], panel["x_range"][1])
    if panel["y_range"]:
        axes.set_ylim(panel["y_range"][0], panel["y_range"][1])
    if panel["equal_aspect"]:
        axes.set_aspect("equal")
    handles, labels = axes.get_legend_handles_labels()
    if entries := dict(zip(labels, handles, strict=True)):
        axes.legend(entries.values(), entries.keys())


def tight(label: str) -> str:
    """Matplotlib spaces the star of Q^* as if it were a product."""
    return label.replace("^*", r"^{\!*\!}")


def pens(all_series: list[Series]) -> Iterator[int]:
    """Each line and set of points takes the next pen, and a band that of the line before it."""
    coloured = itertools.count()
    pen = 0
    for series in all_series:
        if series["style"] in ("line", "points"):
            pen = next(coloured) % len(COLOURS)
        yield pen


def draw_series(axes: Axes, series: Series, pen: int) -> None:
    x, y, *more = np.array(series["rows"], dtype=float).T
    label, colour = tight(series["label"]), COLOURS[pen]
    match series["style"]:
        case "line":
            axes.plot(x, y, label=label, color=colour, dashes=DASHES[pen], zorder=3)
        case "path":
            axes.plot(x, y, label=label, color=GREY, linewidth=0.55, alpha=0.8)
        case "bound":
            axes.plot(x, y, label=label, color=INK, linewidth=0.8, dashes=(10, 3.5), zorder=4)
        case "points":
            size = 4 if len(x) < 60 else 2
            axes.plot(x, y, MARKERS[pen], label=label, color=colour, markersize=size, zorder=5)
        case "band":
            axes.fill_between(x, y, more[0], label=label, color=colour, alpha=0.17, linewidth=0)
        case "arrows":
            axes.quiver(x, y, *more, label=label, color=GREY, angles="xy", pivot="mid", width=0.004)
        case "text":
            axes.annotate(label, (x[0], y[0]), (3, 3), textcoords="offset points", zorder=6)
        case style:
            raise ValueError(f"no series has the style {style}")
