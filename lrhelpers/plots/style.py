"""The one look of every figure in the course."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.style import context

from ..type_size import preferences

# From Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#007A5A", "#B0468A"
INK, GREY = "#1A1A1A", "#777777"

CLASS_COLOURS = (BLUE, ORANGE)
CLASS_PENS = ((BLUE, "o"), (ORANGE, "^"), (GREEN, "s"))
"""A colour and a marker for each class. Only softmax needs the third."""

Style = dict[str, Any]
MAIN: Style = {"color": INK, "linestyle": "-"}
RIVAL: Style = {"color": GREEN, "linestyle": "-."}
LEARNER: Style = {"color": PURPLE, "linestyle": "--"}
GUIDE: Style = {"color": GREY, "linestyle": ":", "linewidth": 1.5}

# matplotlib's settings are global, and a kernel may handle widgets on a thread beside its cells.
_one_at_a_time = RLock()


@cache
def _fonts() -> list[str]:
    """matplotlib's own font, then whichever installed ones can draw East Asian column names."""
    wanted = ["Noto Sans CJK JP", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Hiragino Sans"]
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in [*wanted, "Arial Unicode MS"] if name in installed)]


@contextmanager
def course_style() -> Iterator[None]:
    """Draw in the course's style, whatever the user's own matplotlib settings are."""
    size = 16 if preferences.large_type else 12.5
    settings = {
        "font.family": _fonts(),
        "font.size": size,
        "text.parse_math": False,  # a column may be called "cost $ (US$)"
        "axes.titlesize": size,
        "axes.titlelocation": "left",
        "axes.titley": 1.0,  # or every layout and drawing would measure the y axis once more
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "xtick.labelsize": size - 1,
        "ytick.labelsize": size - 1,
        "lines.linewidth": 2.2,
        "legend.frameon": False,
        "legend.fontsize": size - 0.5,
        "legend.columnspacing": 1.1,
        "legend.handletextpad": 0.4,
        "legend.handlelength": 1.8,
        "legend.borderpad": 0.1,
        "legend.borderaxespad": 0.2,
    }
    with _one_at_a_time, context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def new_figure(width: float, height: float) -> Figure:
    """A figure that pyplot knows nothing of, measured in points as the SVG renderer is."""
    return Figure((width / 72, height / 72), dpi=72, facecolor="white")


def finish(figure: Figure) -> None:
    """What every figure needs once its panels are drawn, and before it is laid out."""
    for axes in figure.axes:
        axes.yaxis.offsetText.set(x=-0.03, ha="right")  # a factor such as 1e7, clear of the title
        for spine in axes.spines.values():
            spine.set_in_layout(False)  # slow to measure, and the ticks' labels lie beyond it
    add_legend(figure)


def add_legend(figure: Figure) -> None:
    """One legend under all the panels, where it can hide no data."""
    named = {
        str(artist.get_label()): artist
        for axes in figure.axes
        for artist in (*axes.lines, *axes.patches, *axes.collections)
        if artist.get_label() and not str(artist.get_label()).startswith("_")
    }
    if not named:
        return
    for columns in range(len(named), 0, -1):
        legend = figure.legend(
            named.values(),
            [name.strip() for name in named],
            loc="outside lower center",
            ncols=columns,
        )
        if columns == 1 or legend.get_window_extent().width <= figure.bbox.width:
            return
        legend.remove()
