"""What every lab must do, and what the shell does for all of them."""

import gc
import re
import tracemalloc

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from lab_tools import drawn, page, press

import lrhelpers as lr
from lrhelpers.labs import controls as kinds
from lrhelpers.labs.lifetime import open_labs
from lrhelpers.labs.mouse import Mouse
from lrhelpers.labs.scene import Readout, Scene

LABS = sorted(set(lr.labs.__all__) - {"Lab", "large_type"})


@pytest.fixture(scope="module", params=LABS)
def opened(request):
    lab = getattr(lr.labs, request.param)()
    yield lab
    lab.close()


@pytest.fixture
def lab(opened):
    opened.reset()
    return opened


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return 10**control.min, 10**control.max
    if isinstance(control, widgets.Dropdown):
        return control.options[0], control.options[-1]
    return (control.min, control.max) if hasattr(control, "max") else ()


def test_each_control_at_each_end_changes_the_picture_and_the_readout(lab):
    for name, control in lab.controls.items():
        if name in ("target", "positive") or not ends(control):  # see test_own_data_lab.py
            continue
        seen = []
        for value in ends(control):
            lab.reset()
            if "iterations" in lab.controls:
                lab.controls["iterations"].value = 3
            control.value = value
            picture = re.search("<svg.*</svg>", page(lab), re.DOTALL)[0]
            assert "<path" in picture and not re.search(r"\b(nan|inf)\b", picture + lab.readout)
            seen.append((picture, lab.readout))
        assert seen[0][0] != seen[1][0] and seen[0][1] != seen[1][1], name


def test_all_sliders_at_random_ends_together(lab):
    sliders = {name: ends(c) for name, c in lab.controls.items() if hasattr(c, "max")}
    rng = np.random.default_rng(0)
    for _ in range(8):
        lab.set(**{name: both[rng.integers(2)] for name, both in sliders.items()})
        assert "<path" in page(lab) and not re.search(r"\b(nan|inf)\b|cannot be done", lab.readout)


def test_the_code_recreates_the_moment(lab):
    for name, control in lab.controls.items():
        if hasattr(control, "max"):
            low, high = ends(control)
            control.value = low + 0.137 * (high - low) / (50 if name == "learning_rate" else 1)
    again = eval(lab.code)
    assert again.readout == lab.readout
    for ours, theirs in zip(drawn(lab), drawn(again), strict=True):
        np.testing.assert_array_equal(ours, theirs)
    again.close()


def test_the_output_holds_the_widget_a_picture_and_the_readout(lab):
    data, metadata = lab._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == lab.readout and "Panel 2" in metadata["image/png"]["alt"]


@pytest.mark.parametrize(
    "name, choice",
    [
        ("first_look", {}),
        ("lms", {}),
        ("lms", {"units": "standardised"}),
        ("batch_ascent", {}),
        ("batch_ascent", {"data": "penguins"}),
        ("stochastic_ascent", {}),
        ("stochastic_ascent", {"data": "ten points"}),
        ("cancer_training", {}),
        ("newton", {}),
        ("newton", {"units": "standardised"}),
        ("separation", {}),
        ("own_data", {}),
    ],
)
def test_presets_show_what_they_say(name, choice):
    lab = getattr(lr.labs, name)(**choice)
    assert isinstance(lab.controls["learning_rate"], widgets.FloatLogSlider)
    expected = {
        "too small": "still moving",
        "about right": "converged|still moving",
        "zigzag": "oscillating",
        "too large": "diverged" if name == "lms" else "oscillating",
    }
    for preset, status in expected.items():
        press(lab, preset)
        assert re.match(f"(ascent: )?({status})", lab.readout.lower()), preset
    lab.close()


def test_the_moving_layer_cannot_touch_the_page_or_another_lab():
    first, second = (re.search("<svg.*", page(lr.labs.lms()), re.DOTALL)[0] for _ in range(2))
    ids = [set(re.findall(r'id="([^"]*)"', svg)) for svg in (first, second)]
    assert "<style" not in first and ids[0] and not ids[0] & ids[1]
    assert set(re.findall(r'[("]#([^)"]*)', first)) == ids[0]


def test_pin_step_play_and_reset():
    lab = lr.labs.batch_ascent()
    opening, before = lab.readout, lab.figure.axes[2].lines[0].get_xydata().copy()
    press(lab, "Pin")
    press(lab, "Step")
    assert "501 iterations" in lab.readout
    assert "Pinned (broad grey): α = 0.001, 500 iterations" in lab.readout
    np.testing.assert_array_equal(lab.figure.axes[2].lines[-1].get_xydata(), before)
    press(lab, "Play")
    clock = lab._player.clock
    clock.value += 50
    assert clock.playing and 501 < lab.controls["iterations"].value < 2000
    clock.value += 1000
    assert not clock.playing and lab.controls["iterations"].value == 2000
    press(lab, "Reset")
    assert lab.readout == opening and len(lab.figure.axes[2].lines) == 2


def test_a_drag_drops_moves_that_waited_but_never_the_release():
    points = []
    mouse = Mouse(widgets.HTML(), lambda right, down: points.append(right))
    hour = 3.6e6
    for x, (kind, buttons, sent) in enumerate(
        [
            ("move", 0, 0),
            ("down", 1, 0),
            ("move", 1, -hour),
            ("move", 1, hour),
            ("up", 0, 0),
            ("move", 0, 0),
        ]
    ):
        place = {"relativeX": x, "relativeY": 0, "boundingRectWidth": 1}
        mouse.handle({"type": f"mouse{kind}", "buttons": buttons, "timeStamp": sent, **place})
    assert points == [1, 3, 4]


def test_an_error_in_a_frame_shows_in_the_lab_and_is_raised():
    def stage(figure):
        figure.add_subplot()
        return Scene(lambda x: Readout("Fine.", str(1 / x)))

    lab = lr.labs.Lab("toy", {"x": kinds.slider("x", 1, 0, 2, 1)}, stage, {})
    with pytest.raises(ZeroDivisionError):
        lab.controls["x"].value = 0
    assert "ZeroDivisionError" in page(lab)
    lab.controls["x"].value = 2
    assert lab.readout == "Fine. 0.5"


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"rate": 1}, "no control called 'rate'"),
        ({"learning_rate": 0}, "from 1e-05 to 1, not 0"),
        ({"iterations": 10**6}, "from 0 to 2000"),
        ({"data": "cats"}, "one of 'ten points', 'penguins'"),
        ({"gradient": 3}, "one function"),
        ({"X": [[1, 2]]}, "both X and y"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(lr.DataError, match=message):
        lr.labs.batch_ascent(**settings)


def test_large_type_reaches_open_labs_and_keeps_their_state():
    for old in list(open_labs):
        old.close()
    lab = lr.labs.batch_ascent(start_slope=0.5)
    readout, size = lab.readout, lab.figure.axes[0].xaxis.label.get_size()
    try:
        lr.labs.large_type()
        assert lab.figure.axes[0].xaxis.label.get_size() > 1.2 * size and lab.readout == readout
    finally:
        lr.labs.large_type(False)


def test_reruns_and_moves_leave_nothing_behind():
    counts = []
    for _ in range(50):
        lab = lr.labs.sigmoid_curve()
        counts.append(len(widgets.widget._instances))
    assert counts[-1] == counts[10] and not plt.get_fignums()

    def move(slopes):
        for slope in slopes:
            lab.controls["theta_1"].value = slope
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        warm = move(np.linspace(1, 2, 20))
        assert move(np.linspace(-9, 9, 1000)) - warm < 500_000
    finally:
        tracemalloc.stop()
