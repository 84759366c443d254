"""Fit, alignment, themes, pointer, keyboard and access, for every lab."""

import io
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from driver import command, jupyter, run_all, show, slider
from PIL import Image
from playwright.sync_api import expect

import lrhelpers as lr

LABS = sorted(set(lr.labs.__all__) - {"Lab", "large_type"})
TRAINING = [
    "batch_ascent", "cancer_training", "first_look", "lms",
    "newton", "own_data", "separation", "stochastic_ascent",
]  # fmt: skip
POINTED = {  # a place in the picture, as shares of its size, and the sliders that it sets
    "batch_ascent": ((0.5, 0.3), ["start θ₀", "start θ₂"]),
    "stochastic_ascent": ((0.5, 0.3), ["start θ₀", "start θ₁"]),
    "lms": ((0.5, 0.3), ["start θ₀", "start θ₁"]),
    "line_by_hand": ((0.7, 0.3), ["intercept", "slope"]),
    "separation": ((0.2, 0.15), ["ringed point"]),
}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module", params=["lab", "lab, large type", "notebook"])
def gallery(request, browser, server):
    """Every lab on one page: in JupyterLab, in large type, and in Notebook 7."""
    first = "import lrhelpers as lr" + "; lr.labs.large_type()" * ("large" in request.param)
    cells = [f"lr.labs.{name}()" for name in LABS]
    name = server.write(f"gallery{request.param_index}.ipynb", first, *cells)
    with server.open(browser, name, app=request.param.split(",")[0]) as page:
        run_all(page)
        yield lambda name: show(page.locator(".lr-lab").nth(LABS.index(name)))


in_jupyterlab = pytest.mark.parametrize("gallery", ["lab"], indirect=True)


def press(lab, name):
    lab.get_by_role("button", name=name).click()


def value_of(lab, label):
    return slider(lab, label).locator(".widget-readout")


def assert_aligned(lab):
    stage = lab.locator(".lr-stage img").bounding_box()
    assert lab.locator(".lr-moving svg").bounding_box() == pytest.approx(stage, abs=0.6)
    return stage


@pytest.mark.parametrize("name", LABS)
def test_controls_picture_and_readout_fit_the_window(gallery, name):
    lab = gallery(name)
    window = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    top, readout = lab.bounding_box()["y"], lab.locator(".lr-readout").bounding_box()
    assert readout["y"] + readout["height"] - top <= window["height"]
    assert assert_aligned(lab)["width"] > 700
    clipped = lab.locator(".widget-label, .widget-readout, button").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
    )
    assert clipped == []
    for control in lab.locator(".lr-controls > :visible, .lr-buttons > :visible").all():
        assert re.search(r"[A-Za-z]{2}", control.inner_text())


@in_jupyterlab
@pytest.mark.parametrize("name", LABS)
def test_layers_shrink_together_in_a_narrow_window(gallery, name):
    lab = gallery(name)
    lab.page.set_viewport_size({"width": 800, "height": 720})
    try:
        assert assert_aligned(show(lab))["width"] < 520
        assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 4")
    finally:
        lab.page.set_viewport_size({"width": 1280, "height": 720})


@in_jupyterlab
@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_axe_finds_nothing_of_ours(gallery, theme):
    page = gallery(LABS[0]).page
    command(page, "apputils:change-theme", theme=theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    for name in LABS:
        lab = gallery(name)
        lab.evaluate("lab => lab.id = 'under-test'")
        found = Axe().run(page, context="#under-test").response
        lab.evaluate("lab => lab.removeAttribute('id')")
        faults = [
            (name, rule["id"], node["html"][:100])
            for rule in found["violations"]
            for node in rule["nodes"]
        ]
        assert faults == []
        assert "Panel 2" in lab.locator(".lr-stage img").get_attribute("alt")


@in_jupyterlab
@pytest.mark.parametrize("name", LABS)
def test_tab_reaches_every_control_and_keys_work_them(gallery, name):
    lab = gallery(name)
    keyboard = lab.page.keyboard
    controls = lab.locator("[role=slider], select, input[type=text], button").filter(visible=True)
    controls.first.focus()
    reached = set()
    for _ in range(3 * controls.count()):
        reached.add(controls.evaluate_all("all => all.indexOf(document.activeElement)"))
        keyboard.press("Tab")
        if not lab.evaluate("lab => lab.contains(document.activeElement)"):
            break
    assert reached >= set(range(controls.count()))

    lab.get_by_role("button", name="Code").press("Space")
    code = lab.locator(".lr-readout code")
    opening = code.inner_text()
    for handle in lab.get_by_role("slider").all():
        before = code.inner_text()
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_end else "ArrowRight")
        expect(code).not_to_have_text(before)
    lab.get_by_role("button", name="Reset").press("Space")
    expect(code).to_have_text(opening)
    lab.get_by_role("button", name="Code").press("Space")
    expect(code).to_have_count(0)


@in_jupyterlab
@pytest.mark.parametrize("name", TRAINING)
def test_play_step_pin_and_presets(gallery, name):
    lab = gallery(name)
    iterations = value_of(lab, "iterations")
    start = int(iterations.inner_text())
    press(lab, "Step")
    expect(iterations).to_have_text(str(start + 1))
    press(lab, "Play")
    expect(iterations).not_to_have_text(re.compile(rf"^({start + 1}|{start + 2})$"))
    press(lab, "Pause")
    press(lab, "Pin")
    expect(lab).to_contain_text("Pinned")
    press(lab, "zigzag")
    expect(lab.locator(".lr-readout b")).to_contain_text("scillating")
    press(lab, "Reset")
    expect(iterations).to_have_text(str(start))
    expect(lab).not_to_contain_text("Pinned")


@in_jupyterlab
@pytest.mark.parametrize("name", POINTED)
def test_the_mark_goes_where_the_pointer_is_dragged(gallery, name):
    lab, ((across, down), labels) = gallery(name), POINTED[name]
    box, mouse = lab.locator(".lr-stage img").bounding_box(), lab.page.mouse
    x, y = box["x"] + across * box["width"], box["y"] + down * box["height"]
    values = [value_of(lab, label) for label in labels]

    def and_wait(action):
        before = [value.inner_text() for value in values]
        action()
        for value, text in zip(values, before, strict=True):
            expect(value).not_to_have_text(text)

    mouse.move(x - 25, y + 12)
    and_wait(mouse.down)
    and_wait(lambda: mouse.move(x, y))
    mouse.up()
    lab.page.wait_for_timeout(500)
    if name == "separation":  # it slides along y = 1, and its ring is the only black up there
        y = box["y"] + 0.075 * box["height"] + 5
    patch = lab.page.screenshot(clip={"x": x - 5, "y": y - 5, "width": 10, "height": 10})
    assert np.array(Image.open(io.BytesIO(patch)).convert("L")).min() < 70
    press(lab, "Reset")


def test_on_a_stock_server_a_rerun_cell_replaces_its_lab(browser):
    count = "import ipywidgets; len(ipywidgets.widgets.widget._instances)"
    with jupyter(stock="jupyterlab") as stock:
        name = stock.write("a.ipynb", "import lrhelpers as lr; lr.labs.batch_ascent()", count)
        with stock.open(browser, name) as page:
            counts = set()
            for run in range(1, 4):
                run_all(page)
                expect(page.locator(".jp-OutputPrompt").last).to_contain_text(f"[{2 * run}]")
                counts.add(page.locator(".jp-OutputArea-output").last.inner_text())
            assert len(counts) == 1
            lab = show(page.locator(".lr-lab"))
            press(lab, "about right")
            expect(lab).to_contain_text("10 of 10 right")
