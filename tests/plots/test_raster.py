"""Stills are made by short cuts, and must look as matplotlib's own pictures do."""

import io

import numpy as np
import pytest
from PIL import Image

import lrhelpers as lr
from lrhelpers.plots import raster, style


@pytest.mark.parametrize("name", ["batch_ascent", "sigmoid_curve", "threshold", "polynomial"])
def test_a_labs_still_is_its_whole_figure(name):
    lab, file = getattr(lr.labs, name)(), io.BytesIO()
    still = raster.from_png(lab._repr_mimebundle_()[0]["image/png"])
    with style.course_style():
        lab.figure.savefig(file, format="png", dpi=144)
    ours, whole = (np.asarray(each.convert("RGB"), int) for each in (still, Image.open(file)))
    stage = np.asarray(raster.from_png(lab.backstage.layers.stage), int)
    # The moving layer lies over the rows, where the figure has its shading under them.
    wrong, moving = (np.mean(np.abs(each - whole).max(axis=2) > 40) for each in (ours, stage))
    assert wrong < moving / 5 and lab.figure.dpi == 72


def test_up_to_256_colours_are_kept_exactly():
    rng = np.random.default_rng(0)
    colours = rng.integers(256, size=(200, 3), dtype=np.uint8)
    picture = colours[rng.integers(200, size=(30, 20)).repeat(3, axis=1)]
    assert (
        np.asarray(raster.few_colours(Image.fromarray(picture)).convert("RGB")) == picture
    ).all()


def test_a_still_of_many_colours_keeps_its_white_background():
    still = raster.from_png(lr.labs.batch_ascent()._repr_mimebundle_()[0]["image/png"])
    assert still.convert("RGB").getpixel((0, still.height - 1)) == (255, 255, 255)


def test_an_axis_factor_stays_clear_of_the_title():
    figure = lr.plots.curves({"a": ([0, 1], [1e7, 9e7])}, alt="A line.", title="Large").figure
    with raster.canvas(figure, 1) as surface:
        surface.draw()
        (axes,) = figure.axes
        factor, title = axes.yaxis.offsetText, axes._left_title
        assert factor.get_text() == "1e7" and title.get_text() == "Large"
        assert factor.get_window_extent().x0 >= 0
        assert not factor.get_window_extent().overlaps(title.get_window_extent())
