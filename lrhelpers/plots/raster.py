"""Turns figures into pixels, and pixels into the PNGs of labs and notebooks."""

import io
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from .style import course_style


@contextmanager
def canvas(figure: Figure, scale: float) -> Iterator[FigureCanvasAgg]:
    """`scale` pixels to the point. Laying out and drawing on one canvas measures each word once."""
    with course_style():
        figure.set_dpi(72 * scale)
        try:
            yield FigureCanvasAgg(figure)
        finally:
            figure.set_dpi(72)
            FigureCanvasBase(figure)
            for text in figure.findobj(Text):  # each would keep the megabytes of pixels alive
                vars(text)["_renderer"] = None


def pixels(drawn: FigureCanvasAgg) -> Image.Image:
    return Image.fromarray(np.asarray(drawn.buffer_rgba()))


def paint(figure: Figure, scale: float) -> Image.Image:
    with canvas(figure, scale) as surface:
        surface.draw()
        return pixels(surface)


def paint_over(background: str, figure: Figure, artists: Iterable[Artist]) -> Image.Image:
    """Some of a figure's artists, on top of a PNG of the others."""
    under = from_png(background).convert("RGBA")
    with canvas(figure, under.width / figure.bbox.width) as surface:
        renderer = surface.get_renderer()
        np.asarray(surface.buffer_rgba())[:] = under
        for artist in artists:
            artist.draw(renderer)
        return pixels(surface)


def few_colours(picture: Image.Image) -> Image.Image:
    """256 colours, for a third of the bytes. Each run of like pixels is looked at only once."""
    colours = np.asarray(picture.convert("RGBA")).view(np.uint32).ravel()
    starts = np.flatnonzero(np.r_[True, colours[1:] != colours[:-1]])
    runs = Image.fromarray(colours[starts].view(np.uint8).reshape(1, -1, 4)[..., :3])
    runs = runs.quantize(method=Image.Quantize.MEDIANCUT)  # an octree would turn white to grey
    chosen = np.repeat(np.asarray(runs), np.diff(starts, append=len(colours)))
    result = Image.fromarray(chosen.reshape(picture.height, -1))
    result.putpalette(runs.getpalette() or [])
    return result


def to_png(picture: Image.Image, effort: int = 6) -> str:
    """As base64."""
    buffer = io.BytesIO()
    picture.save(buffer, format="png", compress_level=effort)
    return b64encode(buffer.getvalue()).decode()


def from_png(text: str) -> Image.Image:
    return Image.open(io.BytesIO(b64decode(text)))


def still(
    picture: Image.Image, width: int, alt: str, text: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A notebook output, as data and metadata, that shows on first open and on GitHub."""
    png = to_png(few_colours(picture))
    # JupyterLab gives a bare PNG no alt text, whatever its metadata says.
    html = f'<img src="data:image/png;base64,{png}" width="{width}" alt="{escape(alt)}">'
    data = {"text/html": html, "image/png": png, "text/plain": text}
    return data, {"image/png": {"width": width, "alt": alt}}
