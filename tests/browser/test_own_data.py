"""Lesson 09's lab, from a user's file to code that scores new rows."""

import numpy as np
import pandas as pd
import pytest
from driver import PANEL, command, run_all, show, slider
from playwright.sync_api import expect

import lrhelpers as lr


@pytest.fixture
def lab(browser, server):
    name = server.write("own.ipynb", "import lrhelpers as lr; lr.labs.own_data()")
    with server.open(browser, name) as page:
        run_all(page)
        yield show(page.locator(".lr-lab"))


def trial(rows, feature):
    rng = np.random.default_rng(rows)
    values = rng.normal(size=rows).round(3)
    ill = np.where(rng.random(rows) < lr.sigmoid(values), "yes", "no")
    return pd.DataFrame({feature: values, "ill": ill})


def upload(lab, file):
    with lab.page.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="upload").click()
    chooser.value.set_files(file)


def enter(lab, path):
    lab.get_by_label("file path").fill(path)
    lab.get_by_label("file path").press("Enter")


def printed_by(page, code):
    """Run code in a new cell at the end."""
    page.evaluate(
        f"""source => {{
            const notebook = {PANEL}.content, count = notebook.widgets.length;
            notebook.model.sharedModel.insertCell(count, {{cell_type: "code", source}});
            notebook.activeCellIndex = count;
        }}""",
        code,
    )
    command(page, "notebook:run-cell")
    return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea-output").first


def test_upload_correct_load_another_and_predict_with_the_code(lab, server, tmp_path):
    readout, file = lab.locator(".lr-readout"), tmp_path / "trial.csv"
    first, second = trial(60, "dose"), trial(900, "age")
    file.write_text(first.to_csv(index=False) + "1.5.,no\n")
    upload(lab, file)
    expect(readout).to_contain_text("line 62 of 'trial.csv'")
    first.to_csv(file, index=False)
    upload(lab, file)
    expect(readout).to_contain_text("of 60 right")
    slider(lab, "penalty").get_by_role("slider").press("ArrowRight")
    expect(readout).to_contain_text("penalty")

    first.to_csv(server.folder / "second.csv", index=False)  # an older file of the same name
    second.to_csv(tmp_path / "second.csv", index=False)
    upload(lab, tmp_path / "second.csv")
    expect(readout).to_contain_text("of 900 right")
    expect(readout).to_contain_text("whether 'ill' is 'yes', in second.csv")
    lab.page.wait_for_timeout(500)  # for any late answer from the sliders
    rate = float(slider(lab, "learning rate").locator(".widget-readout").inner_text())
    expect(readout).to_contain_text(f"α = {rate:.3g}, 100 iterations: ℓ = ")

    lab.get_by_text("Python to keep").click()
    codes = lab.locator("pre").all_text_contents()
    expected = lr.fit(second, "ill").predict_proba(pd.DataFrame({"age": [1.5]}))[0]
    score = "print(f\"{model.predict_proba(pd.DataFrame({'age': [1.5]})).flat[-1]:.5f}\")"
    assert len(codes) == 2
    for code in codes:
        output = printed_by(lab.page, f"import pandas as pd\n{code}\n{score}")
        expect(output).to_have_text(f"{expected:.5f}")


def test_a_path_is_read_again_and_its_questions_are_answered(lab, server):
    readout = lab.locator(".lr-readout")
    expect(lab.get_by_label("answer")).to_be_hidden()
    enter(lab, "book.xlsx")
    expect(readout).to_contain_text("no file 'book.xlsx'")
    with pd.ExcelWriter(server.folder / "book.xlsx") as book:
        trial(80, "dose").to_excel(book, sheet_name="Spring", index=False)
        trial(50, "age").assign(arm=["a", "b"] * 25).to_excel(book, sheet_name="Fall", index=False)
    lab.get_by_label("file path").press("Enter")
    expect(readout).to_contain_text("several sheets")
    lab.get_by_label("answer").select_option(label="1. sheet: Spring")
    expect(readout).to_contain_text("of 80 right")
    lab.get_by_label("answer").select_option(label="1. sheet: Fall")
    expect(readout).to_contain_text("Which column")
    expect(lab.get_by_label("target")).to_have_value("")
    lab.get_by_label("target").select_option(label="ill")
    expect(readout).to_contain_text("of 50 right")
    expect(lab.get_by_label("positive class")).to_have_value("yes")
    expect(lab.get_by_label("features")).to_have_values(["age", "arm"])
    enter(lab, "")
    expect(readout).to_contain_text("penguins")
    expect(lab.get_by_label("target")).to_have_value("sex")


def test_a_large_upload_drives_the_lab_and_is_not_saved(lab, server, tmp_path):
    name, file = "<b>secret</b> $a$", tmp_path / "private.csv"
    # The note makes the file larger than Tornado's usual limit on a message.
    trial(100_000, name).assign(note="x" * 120).to_csv(file, index=False)
    upload(lab, file)
    expect(lab).to_contain_text("Read 100,000 rows and 3 columns from private.csv", timeout=60_000)
    expect(lab.locator(".lr-details th").filter(has_text=name)).to_have_count(2)
    command(lab.page, "docmanager:save")
    saved = (server.folder / "own.ipynb").read_text()
    assert "held out" in saved and "secret" not in saved and "private.csv" not in saved
    assert not list(server.folder.rglob("private.csv"))


def test_a_long_run_shows_as_it_trains_and_gives_way_to_the_next_move(browser, server):
    code = """
import numpy as np, pandas as pd, lrhelpers as lr
table = pd.DataFrame(np.random.default_rng(0).normal(size=(60_000, 6))).add_prefix("x")
lr.labs.own_data(table.assign(y=table.pop("x0") + table.x1 > 0), target="y", iterations=0)"""
    with server.open(browser, server.write("long.ipynb", code)) as page:
        run_all(page)
        lab = show(page.locator(".lr-lab"))
        readout = lab.locator(".lr-readout")

        def type_in(label, value):
            box = slider(lab, label).locator(".widget-readout")
            box.fill(value)
            box.press("Enter")

        type_in("learning rate", "1e-7")
        type_in("iterations", "5000")
        expect(readout).to_contain_text("of 5,000 iterations so far")
        type_in("iterations", "4000")
        expect(readout).to_contain_text("α = 1e-07, 4,000 iterations: ℓ")
        expect(readout).to_contain_text("Still moving.")
