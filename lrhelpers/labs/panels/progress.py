"""A score against how long a run has gone on."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from ...plots import style
from ..records import Track
from .marks import Head, move, moving_line
from .parameters import ShowTrack


class Progress:
    """The time axis is log(1 + t), so the first step and the thousandth both show.

    `sign` is −1 to show a cost, whose height is its negative.
    """

    def __init__(
        self,
        axes: Axes,
        *,
        title: str,
        ylabel: str,
        ylim: tuple[float, float],
        most: int,
        unit: str = "iteration",
        sign: float = 1,
    ) -> None:
        self._axes, self._sign = axes, sign
        digits = len(str(most))
        stride = 1 + digits // 6
        ticks = [0, *(10**power for power in range(stride * (most > 5000), digits, stride))]
        axes.set_xticks(np.log1p(ticks), [EngFormatter(sep="")(tick) for tick in ticks])
        axes.set(title=title, ylabel=ylabel, ylim=ylim, xlabel=f"{unit} (log scale)")
        axes.set_xlim(0, 1.03 * np.log1p(most))
        axes.locator_params("y", nbins=5)
        # Between two updates nothing changes, which matters when runs update at different times.
        self._drawstyle = "default" if unit == "iteration" else "steps-post"

    def mark_best(self, height: float) -> Line2D:
        return self._axes.axhline(self._sign * height, label="best possible", **style.GUIDE)

    def trail(self, pen: style.Style, label: str = "") -> ShowTrack:
        line = moving_line(self._axes, pin=pen is style.MAIN, label=label, linewidth=1.8, **pen)
        line.set(drawstyle=self._drawstyle)
        head = Head(self._axes, pen["color"])

        def show(track: Track) -> None:
            x, y = np.log1p(track.progress), self._sign * track.heights
            move(line, x, y)
            head.move(x[-1], y[-1])

        return show
