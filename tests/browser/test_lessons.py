"""Every shipped notebook, run in JupyterLab, with every slider moved."""

import nbformat
import pytest
from driver import run_all, show
from playwright.sync_api import expect

from lrhelpers.bundled import folder

LESSONS = sorted(folder("notebooks").glob("[0-9][0-9]_*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_lesson_runs_and_every_slider_moves_its_picture(browser, server, lesson):
    code = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    pictures = sum("image/png" in out.get("data", {}) for cell in code for out in cell.outputs)
    labs = sum("lr.labs." in cell.source for cell in code)
    with server.open(browser, lesson.name) as page:
        expect(page.locator(".jp-OutputArea img")).to_have_count(pictures, timeout=30_000)
        run_all(page)
        expect(page.locator(".lr-lab")).to_have_count(labs, timeout=30_000)
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        assert page.locator("mjx-merror").count() == 0
        for lab in page.locator(".lr-lab").all():
            show(lab)
            handles = lab.get_by_role("slider").all()
            assert handles
            # Iterations first: at zero, no learning rate could change anything.
            handles.sort(key=lambda h: "iterations" not in h.locator("../../../../..").inner_text())
            for handle in handles:
                svg = lab.locator(".lr-moving svg")
                before, pixels = svg.inner_html(), lab.locator(".lr-stage").screenshot()
                track = handle.locator("../..").bounding_box()
                handle.hover()
                page.mouse.down()
                share = (
                    0.3 if handle.bounding_box()["x"] > track["x"] + 0.4 * track["width"] else 0.6
                )
                page.mouse.move(track["x"] + share * track["width"], track["y"], steps=3)
                # Still held down: the picture must follow a drag, and not only a release.
                expect(svg).not_to_have_js_property("innerHTML", before, timeout=20_000)
                page.mouse.up()
                assert lab.locator(".lr-stage").screenshot() != pixels
            expect(lab).not_to_contain_text("The lab failed")
