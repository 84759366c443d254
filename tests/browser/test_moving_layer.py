"""The moving layer, written from coordinates, looks as matplotlib's own SVG does."""

import io
from pathlib import Path

import numpy as np
import pytest
from lab_tools import LABS
from matplotlib.patches import Polygon
from PIL import Image

import lrhelpers as lr
from lrhelpers.labs.records import FAR
from lrhelpers.labs.shell import svg
from lrhelpers.labs.shell.controls import ends
from lrhelpers.plots.style import new_figure

CSS = Path(svg.__file__).with_name("lab.css").read_text()
FEW = 20
"""Pixels, of 279,000, which rounded coordinates may shade differently."""


@pytest.fixture(scope="module")
def differing(browser):
    """Gives the function that counts the pixels that differ visibly between the two drawings."""
    page = browser.new_page(viewport={"width": svg.WIDTH, "height": svg.HEIGHT})

    def pixels(drawing):
        """Both go in one place, since a browser shades a tangle's crossings by where it lies."""
        page.set_content(
            f"<style>{CSS}.lr-lab{{max-width:none}}body,.lr-lab .lr-layers{{margin:0}}</style>"
            f'<div class="lr-lab"><div class="lr-layers">{drawing}</div></div>'
        )
        return np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), dtype=int)

    def count(artists):
        theirs = "".join(svg.in_full(artist, f"b{k}-") for k, artist in enumerate(artists))
        ours = pixels(svg.element(artists, "a"))
        right = pixels(f'<svg viewBox="0 0 {svg.WIDTH} {svg.HEIGHT}">{theirs}</svg>')
        assert (right < 200).sum() > 100
        gap = np.abs(ours - right).max(axis=2)
        # Rounding shades a line's edge a little differently. A wrong tint is faint, but broad.
        return (gap > 64).sum() + (gap > 8).sum() // 500

    yield count
    page.close()


@pytest.mark.parametrize("name", LABS)
def test_every_lab_at_its_opening_its_presets_and_its_sliders_ends(differing, name):
    lab = getattr(lr.labs, name)()
    layers = lab._layers

    def compare():
        assert differing([*layers._ghosts, *layers._moving]) <= FEW, lab.code

    compare()
    lab.set(pin={})
    for preset in lab.presets[-2:]:
        lab.choose(preset)
        compare()
    for end in 0, 1:
        lab.set(**{key: ends(c)[end] for key, c in lab.controls.items() if hasattr(c, "max")})
        compare()
    lab.close()


def test_lines_far_off_their_axes_changed_looks_and_unusual_artists(differing):
    axes, log = new_figure(svg.WIDTH, svg.HEIGHT).subplots(1, 2)
    axes.set(xlim=(0, 1), ylim=(0, 1))
    log.set(xlim=(1, 100), ylim=(0, 1), xscale="log")
    x = [0.1, FAR, 0.5, -FAR, 0.7, np.nan, 0.2, 0.9, np.inf, 0.4]
    y = [0.1, FAR, 0.2, FAR, 0.8, np.nan, 0.9, 0.6, 0.5, 0.5]
    artists = [
        *axes.plot(x, y, "o--", snap=False),
        *axes.plot(y, x, ":", clip_on=False, drawstyle="steps-post"),
        *axes.plot([0.1, 0.2, 0.3], [0.3, 0.5, 0.4], "^-", drawstyle="steps-post"),
        *axes.plot([0.3, 0.6], [0.4, 0.4], "s", ms=20, fillstyle="left"),
        *axes.plot([0.3, 0.6], [0.7, 0.7], "D", ms=20, markevery=2),
        axes.add_artist(Polygon([(-3, 0), (2, 0.3), (0.5, 0.6)], alpha=0.2, edgecolor="black")),
        *log.plot([1, 10, 50], [0.1, 0.9, 0.3], "o-"),
    ]
    assert differing(artists) <= FEW
    artists[0].set(color="red", linewidth=4, marker="X", markersize=15)
    artists[5].set_facecolor("green")
    assert differing(artists) <= FEW
