"""Splits a matplotlib figure into a stage, sent once, and a few moving artists, sent as SVG."""

from collections.abc import Callable
from itertools import count
from typing import TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from PIL import Image

from ...plots import raster, style
from . import svg
from .svg import HEIGHT, WIDTH

PINNED = "pinned"
"""The gid of a moving line that Pin should leave a copy of."""

_serial = count()

T = TypeVar("T")


class Layers:
    """A lab's figure. Artists made with `animated=True` form the moving layer.

    `stage` is all the rest, as a base64 PNG.
    """

    def __init__(self) -> None:
        self.figure = style.new_figure(WIDTH, HEIGHT)
        self.stage = ""
        self._prefix = f"lr{next(_serial)}-{id(self):x}-"
        self._moving: list[Artist] = []
        self._ghosts: list[Line2D] = []

    def clear(self) -> None:
        self.figure.clear()
        self.stage, self._moving, self._ghosts = "", [], []

    def build(self, draw: Callable[[], T]) -> T:
        """Start again with what `draw` puts on the figure, and fix the layout for good."""
        self.clear()
        figure = self.figure
        with style.course_style():
            figure.set_layout_engine("constrained")
            result = draw()
        everything = [child for axes in figure.axes for child in axes.get_children()]
        self._moving = sorted(filter(Artist.get_animated, everything), key=Artist.get_zorder)
        with raster.canvas(figure, 2) as surface:
            style.finish(figure)
            for artist in self._moving:
                artist.set_in_layout(False)
            if engine := figure.get_layout_engine():
                engine.execute(figure)
            figure.set_layout_engine(None)
            surface.draw()  # which leaves out whatever is animated
            self.stage = raster.to_png(raster.pixels(surface).convert("RGB"), effort=1)
        for artist in self._moving:
            artist.set_animated(False)
        return result

    def picture(self) -> Image.Image:
        """Both layers, as the page shows them now."""
        if not self.stage:
            return raster.paint(self.figure, 2)
        return raster.paint_over(self.stage, self.figure, [*self._ghosts, *self._moving])

    def moving(self) -> str:
        """The moving artists, as an SVG element that cannot restyle the page or another lab."""
        return svg.element([*self._ghosts, *self._moving], self._prefix)

    @property
    def artists(self) -> list[Artist]:
        """Those that move, from the back to the front."""
        return self._moving

    @property
    def can_pin(self) -> bool:
        return any(artist.get_gid() == PINNED for artist in self._moving)

    def pin(self) -> None:
        """Leave a broad, pale copy of each pinnable line where it is now, and no other."""
        self.unpin()
        for line in self._moving:
            if isinstance(line, Line2D) and line.axes and line.get_gid() == PINNED:
                ghost = Line2D(*line.get_data(), color=style.GREY, alpha=0.45, lw=5, zorder=1.5)
                ghost.set_drawstyle(line.get_drawstyle())
                line.axes.add_artist(ghost)
                self._ghosts.append(ghost)

    def unpin(self) -> None:
        while self._ghosts:
            self._ghosts.pop().remove()

    def locate(self, axes: Axes, right: float, down: float) -> tuple[float, float] | None:
        """The data coordinates of a place given in picture widths, if it is inside `axes`."""
        point = (right * WIDTH, HEIGHT - down * WIDTH)
        if not axes.bbox.contains(*point):
            return None
        x, y = axes.transData.inverted().transform(point)
        return float(x), float(y)

    def describe(self) -> str:
        """The panels in words. The readout says what they show at present."""
        return " ".join(
            f"Panel {k}, {describe_panel(axes)}"
            for k, axes in enumerate(sorted(self.figure.axes, key=lambda a: a.bbox.x0), 1)
        )


def describe_panel(axes: Axes) -> str:
    shown = axes.get_label() or f"{axes.get_ylabel()} against {axes.get_xlabel()}"
    return f"{axes.get_title('left')}: {shown}."
