"""Panels that show θ itself."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from ...core.maths import Array
from ...plots import style
from ...plots.marks import as_typed
from ..records import Grid, Track
from .marks import Head, move, move_sticks, moving_dots, moving_line

ShowTrack = Callable[[Track], None]
SUBSCRIPTS = "₀₁₂"
SAND = LinearSegmentedColormap.from_list("sand", ["#D9D5C8", "#FFFFFF"])
BEST: style.Style = dict(ls="", marker="*", color="#F0C020", mec=style.INK, mew=0.8, label="best θ")


class Contours:
    """A contour map of the fit over two parameters, paler where it is better, with paths on it."""

    def __init__(self, axes: Axes, grid: Grid, symbol: str) -> None:
        self.axes, self.grid = axes, grid
        top, low = grid.heights.max(), grid.heights.min()
        levels = top - max(top - low, 1e-9) * np.r_[np.geomspace(1.001, 0.002, 10), -0.01]
        heights = (grid.across, grid.up, grid.heights.T)
        axes.contourf(*heights, levels, colors=SAND(np.linspace(0, 1, len(levels) - 1)))
        axes.contour(*heights, levels[1:-1], colors="#A39E8C", linewidths=0.7, linestyles="-")
        j, hidden = grid.slope, grid.hidden
        title = f"{symbol} at the best θ{SUBSCRIPTS[hidden]}" if hidden else f"Contours of {symbol}"
        if grid.best is not None:
            # It is drawn with the paths, and over them, since a tangle would hide it.
            star = moving_line(axes, ms=19, zorder=3, **BEST)
            star.set_data([grid.best[0]], [grid.best[j]])
        axes.set(title=title, xlabel="θ₀", ylabel=f"θ{SUBSCRIPTS[j]}")
        axes.set(xlim=grid.across[[0, -1]], ylim=grid.up[[0, -1]])
        axes.locator_params(nbins=4)

    def trail(self, pen: style.Style) -> ShowTrack:
        axes, j = self.axes, self.grid.slope
        line = moving_line(axes, pin=pen is style.MAIN, linewidth=1.3, **pen)
        unseen = moving_line(axes, color=pen["color"], linestyle=":", linewidth=1.5)
        first = moving_line(axes, linestyle="", marker="o", markersize=4, color=pen["color"])
        head = Head(axes, pen["color"])

        def show(track: Track) -> None:
            x, y = track.path[:, 0], track.path[:, j]
            first.set_data(x[:8].clip(-1e9, 1e9), y[:8].clip(-1e9, 1e9))
            head.move(x[-1], y[-1])
            unseen.set_visible(False)
            if track.dotted is not None and track.dotted.any():
                unseen.set_visible(True)
                move(unseen, *_steps(x, y, track.dotted))
                x, y = _steps(x, y, ~track.dotted)
            move(line, x, y)

        return show


def _steps(x: Array, y: Array, wanted: np.ndarray) -> tuple[Array, Array]:
    """A path with a gap in place of every step that is not wanted."""
    gaps = np.flatnonzero(~wanted) + 1
    return np.insert(x, gaps, np.nan), np.insert(y, gaps, np.nan)


class Weights:
    """Any number of features: a bar for each θⱼ, and a star where the best fit has it.

    Up to `NUMBERED` features all get a bar, numbered by column if there is no room for names.
    Of more than that, or if they must be `named`, only the largest are shown. A bar that runs off
    the chart ends in a cross.
    """

    NAMED, NUMBERED = 10, 30

    def __init__(
        self, axes: Axes, names: Sequence[str], reach: Array, *, named: bool = False
    ) -> None:
        self.axes = axes
        most = self.NAMED if named or len(names) > self.NUMBERED else self.NUMBERED
        # The intercept comes first, then the largest others in their own order.
        largest = np.sort(np.argsort(-np.abs(reach[1:]), kind="stable")[:most] + 1)
        self._shown = np.r_[0, largest]
        self._rows = np.arange(len(self._shown))
        limit = 1.35 * max(np.abs(reach).max(), 1e-9)
        title = "θ" if len(names) <= most else f"θ: {most} largest of {len(names)}"
        axes.axvline(0, color=style.GREY, linewidth=0.8)
        axes.set(title=title, xlim=(-limit, limit), ylim=(len(self._rows) - 0.4, -0.8), xlabel="θⱼ")
        axes.set_label("a bar for each parameter, and a star at its best value")
        few = len(largest) <= self.NAMED
        self._stars = moving_line(axes, ms=15 if few else 9, zorder=1.8, **BEST)
        if few:
            labels = as_typed(["intercept", *(names[j - 1] for j in largest)], 19)
            axes.set_yticks(self._rows, labels)
        else:
            axes.set(ylabel="feature j")
            axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.locator_params("x", nbins=4)

    def aim(self, best: Array | None) -> None:
        self._stars.set_data(([], []) if best is None else (best[self._shown], self._rows))

    def trail(self, pen: style.Style) -> ShowTrack:
        main = pen is style.MAIN
        look_of = pen | {"linewidth": 3 if main else 1.5, "solid_capstyle": "butt"}
        bars = moving_line(self.axes, pin=main, **look_of)
        rows = self._rows + (0 if main else 0.3)
        cut = moving_dots(self.axes, pen["color"], "X")
        limit = self.axes.get_xlim()[1]

        def show(track: Track) -> None:
            theta = track.path[-1, self._shown]
            move_sticks(bars, 0, rows, theta, rows)
            beyond = np.abs(theta) > limit
            cut.set_data(np.copysign(limit, theta[beyond]), rows[beyond])

        return show
