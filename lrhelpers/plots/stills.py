"""The lessons' still pictures. Each takes `alt`, which says in words what the picture shows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, LogitFormatter
from numpy.typing import ArrayLike

from . import raster, style
from .marks import draw_classes

Curves = Mapping[str, tuple[ArrayLike, ArrayLike]]


@dataclass(frozen=True)
class Picture:
    figure: Figure
    alt: str

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        width = round(self.figure.bbox.width)
        return raster.still(raster.paint(self.figure, 1.6), width, self.alt, self.alt)


def curves(lines: Curves, *, alt: str, points: Curves | None = None, **axes: Any) -> Picture:
    """Named lines, over named points. Other keywords, such as `xlabel`, go to matplotlib's axes."""
    with _picture(alt, axes) as (picture, panel):
        for name, (x, y) in (points or {}).items():
            size = 5 if np.size(x) > 40 else 10
            panel.plot(x, y, "o", color=style.BLUE, markersize=size, alpha=0.6, label=name)
        _draw_lines(panel, lines)
    return picture


def classes(
    x1: ArrayLike,
    x2: ArrayLike,
    y: ArrayLike,
    *,
    alt: str,
    names: Sequence[str] = ("y = 0", "y = 1"),
    lines: Curves | None = None,
    **axes: Any,
) -> Picture:
    """Points with a colour and a shape for each class, under any named lines."""
    with _picture(alt, axes) as (picture, panel):
        draw_classes(panel, np.asarray(x1), np.asarray(x2), np.asarray(y), names)
        _draw_lines(panel, lines or {})
    return picture


def bars(heights: Mapping[str, ArrayLike], *, alt: str, **axes: Any) -> Picture:
    """One or two named series of bars, side by side at 0, 1, 2 and so on."""
    with _picture(alt, axes) as (picture, panel):
        width = 0.8 / len(heights)
        for k, (name, values) in enumerate(heights.items()):
            places = np.arange(np.size(values))
            first, *_ = panel.bar(
                places - 0.4 + (k + 0.5) * width,
                values,
                width,
                color=style.CLASS_COLOURS[k],
                edgecolor="white",
                hatch="//" * k,
            )
            first.set_label(name)
            panel.set_xticks(places)
    return picture


def images(pictures: Mapping[str, ArrayLike], *, alt: str, scale: str) -> Picture:
    """A row of named grids of numbers, on one colour scale that is white at 0."""
    with style.course_style():
        figure = style.new_figure(760, 150)
        figure.set_layout_engine("constrained")
        panels = figure.subplots(1, len(pictures), squeeze=False)[0]
        most = max(np.abs(grid).max() for grid in pictures.values())
        signed = any(np.min(grid) < 0 for grid in pictures.values())
        colours, least = ("RdBu_r", -most) if signed else ("Greys", 0)
        for panel, (name, grid) in zip(panels, pictures.items(), strict=True):
            image = panel.imshow(grid, cmap=colours, vmin=least, vmax=most)
            panel.set(xticks=[], yticks=[])
            panel.set_title(name, loc="center")
            panel.spines[:].set(visible=True, color=style.GREY)
        figure.colorbar(image, ax=panels, label=scale, location="bottom", shrink=0.4, aspect=30)
    return Picture(figure, alt)


@contextmanager
def _picture(alt: str, settings: dict[str, Any]) -> Iterator[tuple[Picture, Axes]]:
    with style.course_style():
        figure = style.new_figure(600, 320)
        figure.set_layout_engine("constrained")
        panel = figure.add_subplot()
        yield Picture(figure, alt), panel
        panel.set(**settings)
        _plain_ticks(panel)
        style.finish(figure)


def _plain_ticks(panel: Axes) -> None:
    """matplotlib labels its log and logit scales in mathtext, which our style turns off."""
    for axis in (panel.xaxis, panel.yaxis):
        if isinstance(axis.get_major_formatter(), LogFormatter | LogitFormatter):
            axis.set_major_formatter("{x:g}")
        if isinstance(axis.get_minor_formatter(), LogFormatter | LogitFormatter):
            axis.set_minor_formatter(LogFormatter())  # labels them only on a short axis


def _draw_lines(panel: Axes, lines: Curves) -> None:
    styles = cycle([style.MAIN, style.RIVAL, style.GUIDE | {"linewidth": 2.2}])
    for (name, (x, y)), pen in zip(lines.items(), styles, strict=False):
        panel.plot(x, y, label=name, **pen)
