"""Labs in the classic Notebook with ipywidgets 7, which are Colab's. `make oldest` runs this."""

import ipywidgets
import pytest
from driver import chromium, jupyter, slider
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif(ipywidgets.__version__ >= "8", reason="needs `make oldest`")
expect.set_options(timeout=60_000)
LONG_RUN = """import numpy as np
X = np.random.default_rng(0).normal(size=(200_000, 5))
lr.labs.batch_ascent(X[:, 1:], X[:, 0] > X[:, 1], learning_rate=1e-7, iterations=0)"""


@pytest.fixture(scope="module")
def page():
    cells = "import lrhelpers as lr", "lr.labs.batch_ascent()", LONG_RUN, "lr.labs.own_data()"
    with chromium() as browser, jupyter(stock="notebook") as server:
        name, page = server.write("labs.ipynb", *cells), browser.new_page()
        page.goto(f"http://127.0.0.1:{server.port}/notebooks/{name}?token={server.token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.wait_for_function("Jupyter.notebook.kernel.is_connected()")
        # The page first asks the kernel for old widgets, and would lose any made in the meantime.
        for _ in range(3):
            page.evaluate("new Promise(done => Jupyter.notebook.kernel.kernel_info(() => done()))")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".lr-readout")).to_have_count(3)
        yield page


def test_sliders_menus_buttons_and_the_pointer(page):
    lab = page.locator(".lr-lab").first
    readout, iterations = lab.locator(".lr-readout"), slider(lab, "iterations")
    expect(page.locator(".lr-still").first).to_be_hidden()
    opening = readout.inner_text()

    for _ in range(2):
        before = readout.inner_text()
        lab.get_by_role("button", name="Play").click()
        expect(readout).not_to_have_text(before, use_inner_text=True)
        lab.get_by_role("button", name="Pause").click()
        expect(lab.get_by_role("button", name="Play")).to_be_visible()
    iterations.locator(".widget-readout").fill("1,483")
    iterations.locator(".widget-readout").press("Enter")
    expect(readout).to_contain_text("1,483 iterations")
    iterations.locator(".ui-slider-handle").press("ArrowRight")
    expect(readout).to_contain_text("1,484 iterations")

    lab.locator("select").select_option("penguins")
    lab.get_by_role("button", name="about right").click()
    expect(readout).to_contain_text("Converged")
    start = slider(lab, "start θ₀").locator(".widget-readout")
    before = start.inner_text()
    lab.locator(".lr-stage img").click()
    expect(start).not_to_have_text(before)
    lab.get_by_role("button", name="Reset").click()
    expect(readout).to_have_text(opening, use_inner_text=True)


def test_a_long_run_is_carried_on_to_its_end(page):
    lab = page.locator(".lr-lab").nth(1)
    box = slider(lab, "iterations").locator(".widget-readout")
    box.fill("2000")
    box.press("Enter")
    expect(lab.locator(".lr-readout")).to_contain_text("of 2,000 iterations so far")
    expect(lab.locator(".lr-readout")).to_contain_text("2,000 iterations: ℓ")


def test_uploads(page):
    lab = page.locator(".lr-lab").last
    for name in ("first.csv", "second.csv"):
        content = b"dose,ill\n" + b"1,no\n2,yes\n3,no\n4,no\n5,yes\n6,yes\n" * 5
        with page.expect_file_chooser() as chooser:
            lab.get_by_role("button", name="upload").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        expect(lab.locator(".lr-readout")).to_contain_text(name)
