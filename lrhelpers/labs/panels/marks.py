"""The small marks that panels are made of."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from ...core.maths import Array
from ..records import FAR
from ..shell.layers import PINNED

MOST_POINTS = 400
"""Larger tables are sampled for drawing. Training always uses every row."""


def sample(rows: int) -> NDArray[np.intp]:
    """The rows to draw."""
    if rows <= MOST_POINTS:
        return np.arange(rows)
    return np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False)


def padded(values: Array, share: float = 0.08) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = share * (high - low) or 1.0
    return low - margin, high + margin


def spanning(axis: Axis, count: int) -> Array:
    low, high = axis.get_view_interval()
    return np.linspace(float(low), float(high), count)


def moving_line(axes: Axes, *, pin: bool = False, **pen: Any) -> Line2D:
    line = Line2D([], [], animated=True, gid=PINNED if pin else None, snap=False, **pen)
    axes.add_line(line)
    return line


def moving_dots(axes: Axes, colour: str, marker: str) -> Line2D:
    """They lie over everything else, and stay whole at the panel's edge."""
    return moving_line(
        axes, color=colour, ls="", marker=marker, ms=9, mec="white", clip_on=False, zorder=4
    )


def moving_area(axes: Axes, colour: str, alpha: float, **pen: Any) -> Polygon:
    area = Polygon([(0, 0)], animated=True, facecolor=(colour, alpha), snap=False, **pen)
    axes.add_artist(area)
    return area


def move(line: Line2D, x: ArrayLike, y: ArrayLike) -> None:
    line.set_data(np.clip(x, -FAR, FAR), np.clip(y, -FAR, FAR))


def move_sticks(line: Line2D, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> None:
    """Many separate segments as one line, which costs far less to draw than many lines."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    move(line, np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel())


class Head:
    """The dot at the end of a trail. Off the chart, it waits at the edge as a cross."""

    def __init__(self, axes: Axes, colour: str) -> None:
        self._axes = axes
        self._dot = moving_dots(axes, colour, "o")

    def move(self, x: float, y: float) -> None:
        (left, right), (bottom, top) = self._axes.get_xlim(), self._axes.get_ylim()
        place = min(max(x, left), right), min(max(y, bottom), top)
        marker = "o" if place == (x, y) else "X"
        if marker != self._dot.get_marker():
            self._dot.set(marker=marker, markersize=9 if marker == "o" else 13)
        self._dot.set_data(place[:1], place[1:])


def ticks_in_units(axis: Axis, shift: float, scale: float) -> None:
    """Label an axis of (value − shift) / scale with round numbers of the value itself."""
    low, high = np.multiply(axis.get_view_interval(), scale) + shift
    values = [v for v in MaxNLocator(4).tick_values(low, high) if low <= v <= high]
    axis.set_ticks([(v - shift) / scale for v in values], [f"{v:,g}" for v in values])
