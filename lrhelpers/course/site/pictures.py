"""Makes figures readable on a phone: a lab's is cut into its panels, and a plot is redrawn."""

import io
from base64 import b64encode
from dataclasses import dataclass
from math import ceil, floor

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...labs.shell.layers import HEIGHT, WIDTH, Layers, describe_panel
from ...plots import raster, style

NARROW = 400


@dataclass
class Piece:
    """Part of a lab's stage, in points from its top left corner."""

    left: int
    top: int
    width: int
    height: int
    source: str
    alt: str
    artists: list[int]
    """The places, among the lab's moving artists, of those that are drawn over this piece."""


def cut(layers: Layers) -> tuple[list[Piece], list[Piece]]:
    """The panels, which side by side make up the stage, and the entries of its legend."""
    stage = raster.few_colours(raster.from_png(layers.stage))
    scale = stage.width / WIDTH

    def piece(left: int, top: int, right: int, bottom: int, alt: str, artists: list[int]) -> Piece:
        file = io.BytesIO()
        box = left * scale, top * scale, right * scale, bottom * scale
        stage.crop(box).save(file, "webp", lossless=True)
        source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
        return Piece(left, top, right - left, bottom - top, source, alt, artists)

    entries, bottom = [], HEIGHT
    with style.course_style():
        layers.figure.draw_without_rendering()  # or the legend would be measured as last drawn
        columns = _columns(layers.figure)
        for legend in layers.figure.legends:
            bottom = floor(HEIGHT - legend.get_window_extent().y1) - 2
            for text in legend.get_texts():
                box, size = text.get_window_extent(), float(text.get_fontsize())
                left = floor(box.x0 - size * (legend.handlelength + legend.handletextpad)) - 3
                top = floor(HEIGHT - box.y1) - 3
                end = ceil(box.x1) + 2, min(HEIGHT, top + 19)
                entries.append(piece(left, top, *end, text.get_text(), []))
    edges = [0, *list(columns)[1:], WIDTH]
    panels = []
    for left, right, axes in zip(edges, edges[1:], columns.values(), strict=False):
        artists = [k for k, artist in enumerate(layers.artists) if artist.axes in axes]
        panels.append(piece(left, 0, right, bottom, " ".join(map(describe_panel, axes)), artists))
    return panels, entries


def narrow(figure: Figure) -> str | None:
    """A plot of one panel, redrawn with the same type on less width, if its words still fit."""
    if len(figure.axes) != 1:
        return None
    with style.course_style():
        figure.set_figwidth(NARROW / figure.dpi)
        figure.legends.clear()
        style.add_legend(figure)
        picture = raster.to_png(raster.few_colours(raster.paint(figure, 2)))
        fits = figure.get_tightbbox().width <= figure.get_figwidth()
    return f"data:image/png;base64,{picture}" if fits else None


def _columns(figure: Figure) -> dict[int, list[Axes]]:
    """The axes of each panel, under its left edge. Axes that overlap stay together."""
    columns: dict[int, list[Axes]] = {}
    left, reached = 0, -1.0
    for axes in sorted(figure.axes, key=lambda axes: axes.bbox.x0):
        box = axes.get_tightbbox() or axes.bbox
        if axes.bbox.x0 > reached:
            left = floor(box.x0) - 1
        columns.setdefault(left, []).append(axes)
        reached = max(reached, axes.bbox.x1)
    return columns
