"""Lesson 09's lab: a path, an upload or a table drives every view, and refusals show in it."""

from html import unescape

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from lab_tools import drawn, page, press, upload

import lrhelpers as lr
from lrhelpers.labs.lessons.own_data import scene
from lrhelpers.plots.marks import as_typed
from lrhelpers.tabular import uploads


def simulated(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, len(columns))), columns=columns)
    return table.assign(ill=np.where(rng.random(rows) < lr.sigmoid(table.iloc[:, 0]), "yes", "no"))


def as_csv(table):
    return table.to_csv(index=False).encode()


def enter(lab):
    lab.controls["path"]._handle_custom_msg({"event": "submit"}, [])


def answer(lab, words):
    control = lab.controls["answer"]
    (control.value,) = (option for option in control.options if words in option)


def pasted(lab, **names):
    """What each piece of code under the lab leaves behind when it is run."""
    for code in BeautifulSoup(page(lab), "html.parser").select("pre"):
        exec(code.text, left := dict(names))
        yield left


def assert_its_code_agrees(lab, **names):
    again = eval(lab.code, {"lr": lr, **names})
    assert (again.readout, again.code) == (lab.readout, lab.code)
    for name in "answer", "target", "features", "positive":
        assert again.controls[name].value == lab.controls[name].value
    again.close()
    if lab.model:
        ours, theirs = pasted(lab, **names)
        expected = lab.model.predict_proba(ours["table"])
        np.testing.assert_allclose(ours["model"].predict_proba(ours["table"]), expected)
        np.testing.assert_allclose(theirs["probabilities"], expected, atol=1e-6)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_with_no_file_it_says_what_it_predicts_in_the_example():
    lab = lr.labs.own_data()
    assert "Predicting whether 'sex' is 'male', in the penguins example." in lab.readout
    assert repr(lab.model) == repr(lr.fit(lr.datasets.penguins(), "sex"))
    assert_its_code_agrees(lab)


def test_a_path_and_an_upload_give_the_same_views(tmp_path):
    table, path = simulated(200, ["dose", "age"]), tmp_path / "trial.csv"
    table.to_csv(path, sep=";", decimal=",", index=False)
    by_path, by_upload = lr.labs.own_data(path), lr.labs.own_data()
    upload(by_upload, "trial.csv", path.read_bytes())
    assert by_path.readout == by_upload.readout
    assert not by_upload.controls["upload"].value
    assert f"{lr.fit(table, 'ill').coefficients['dose']:#.4g}" in page(by_upload)
    assert_its_code_agrees(by_path)


def test_a_dataframe_is_named_as_the_user_named_it():
    names = {"lr": lr, "patients": simulated(60, ["dose"])}
    lab = eval("lr.labs.own_data(patients, l2=2)", names)
    assert lab.code.startswith("lr.labs.own_data(patients, ") and lab.model.l2 == 2
    assert_its_code_agrees(lab, **names)


def test_code_for_an_upload_never_reads_another_file_of_that_name(tmp_path):
    lab, table = lr.labs.own_data(), simulated(80, ["dose"])
    upload(lab, "trial.csv", as_csv(table))
    assert not list(tmp_path.iterdir())
    simulated(50, ["dose"], seed=1).to_csv("trial.csv", index=False)
    assert_its_code_agrees(lab)

    uploads._kept.clear()  # as in a new kernel
    with pytest.raises(lr.DataError, match="other content"):
        eval(lab.code)
    (tmp_path / "trial.csv").write_bytes(as_csv(table))
    assert eval(lab.code).model.rows_used == 80


def test_enter_reads_a_created_corrected_or_shortened_file_again():
    lab = lr.labs.own_data("trial.csv", features=["dose"], l2=1)
    assert "no file" in lab.readout and lab.model is None
    table = simulated(400, ["dose", "age"]).astype(str)
    table.assign(dose=table["dose"].mask(table.index == 40, "1.5.")).to_csv(
        "trial.csv", index=False
    )
    enter(lab)
    assert "'1.5.' in line 42 of 'trial.csv'" in lab.readout and lab.model is None
    for rows in 400, 30:
        table.head(rows).to_csv("trial.csv", index=False)
        enter(lab)
        assert (lab.model.rows_used, lab.model.features, lab.model.l2) == (rows, ["dose"], 1)
        assert lab.readout == lr.labs.own_data("trial.csv", features=["dose"], l2=1).readout


def test_a_new_file_starts_clean_and_reset_returns_to_its_opening():
    simulated(900, ["dose", "age"]).to_csv("new.csv", index=False)
    fresh = lr.labs.own_data("new.csv")
    lab = lr.labs.own_data("gone.csv", target="y", sheet="A", l2=3, learning_rate=5, iterations=7)
    lab.set(path="new.csv")
    assert lab.code == fresh.code
    lab.set(features=["age"], positive="no", l2=2, iterations=3, pin={})
    press(lab, "Reset")
    assert (lab.code, lab.readout) == (fresh.code, fresh.readout)
    lab.set(path="")
    assert lab.code == lr.labs.own_data().code


def test_reset_returns_to_the_keywords_that_it_opened_with():
    lab = lr.labs.own_data(features=["year"], positive="female", l2=1, learning_rate=0.002)
    opening = lab.code, lab.readout
    lab.set(target="island", positive="Dream", features=["sex"], l2=0, iterations=9)
    assert (lab.model.positive, lab.model.features) == ("Dream", ["sex"])
    lab.reset()
    assert (lab.code, lab.readout) == opening


@pytest.mark.parametrize("last", [["a", "b"], [0, 1, 2, 3, 4]])
def test_it_never_guesses_the_target_or_the_class(last):
    table = simulated(200, ["dose"]).assign(grade=np.resize(last, 200))
    lab = lr.labs.own_data(table)
    assert lab.model is None and "'ill' and 'grade'" in lab.readout
    assert_its_code_agrees(lab, table=table)
    lab.controls["target"].value = "grade"
    if len(last) > 2:
        assert lab.model is None and "'positive class'" in lab.readout
        lab.controls["positive"].value = 4
    assert f"whether 'grade' is {last[-1]!r}" in lab.readout and lab.model.positive == last[-1]


def test_every_target_and_class_gives_a_fit_or_a_cure():
    lab = lr.labs.own_data()
    for target in lab.controls["target"].options:
        lab.controls["target"].value = target
        assert target not in lab.controls["features"].options
        if not lab.controls["positive"].options:
            assert "choose a column that holds classes" in lab.readout
        for label in lab.controls["positive"].options[:3]:
            lab.controls["positive"].value = label
            assert ("held out" if lab.model else "penalty slider") in lab.readout
            assert f"whether {target!r} is {label!r}" in lab.readout


def test_questions_are_answered_in_the_lab_and_answers_can_be_changed():
    coded = simulated(120, ["dose"])
    coded.loc[:5, "dose"] = -999
    with pd.ExcelWriter("book.xlsx") as book:
        coded.to_excel(book, sheet_name="Spring", index=False)
        simulated(70, ["age"]).to_excel(book, sheet_name="Autumn", index=False)
    lab = lr.labs.own_data("book.xlsx")
    for words, rows in [("Spring", None), ("means missing", 114), ("real", 120), ("Autumn", 70)]:
        assert lab.model or "'answer'" in lab.readout
        answer(lab, words)
        assert (lab.model and lab.model.rows_used) == rows
        assert_its_code_agrees(lab)
    assert "sheet='Autumn'" in lab.code and "missing" not in lab.code
    lab.reset()
    assert lab.model.rows_used == 70

    given = lr.labs.own_data("book.xlsx", sheet="Autumn")
    answer(given, "Spring")
    assert "-999" in given.readout


def test_an_answer_does_not_outlive_its_question(tmp_path):
    rows = "red,small,keep\nblue,large,drop\nred,large,keep\nblue,small,keep\n" * 6
    (tmp_path / "t.csv").write_text(rows)
    lab = lr.labs.own_data("t.csv")
    answer(lab, "no names")
    assert "header=0" in lab.code
    (tmp_path / "t.csv").write_text("colour,size,fate\n" + rows)
    enter(lab)
    assert lab.controls["target"].options == ("colour", "size", "fate")


def test_a_keyword_that_nothing_asks_for_is_obeyed():
    table = simulated(60, ["年齢"])
    table.loc[:3, "年齢"] = 0
    table.to_csv("t.csv", index=False, encoding="shift_jis")
    lab = lr.labs.own_data("t.csv", encoding="shift_jis", missing=[0])
    assert (lab.model.features, lab.model.rows_used) == (["年齢"], 56)
    assert_its_code_agrees(lab)


@pytest.mark.parametrize("l2", [0, 5])
def test_a_frequency_table_climbs_as_its_rows_would(l2):
    birds = lr.datasets.penguins().dropna()[["species", "year", "island"]]
    birds = birds.assign(island=birds["island"] == "Dream", year=birds["year"] > 2007)
    listing = birds.value_counts().reset_index(name="n")
    counted = lr.labs.own_data(listing, target="year", l2=l2)
    answer(counted, "counts the rows")
    spelled_out = lr.labs.own_data(birds, target="year", l2=l2)
    for lab in counted, spelled_out:
        lab.choose("about right")
    assert counted.values["status"] == "converged" and "of 333 right" in counted.readout
    np.testing.assert_allclose(counted.values["theta"], counted.model.theta, atol=1e-4)
    for key in "theta", "fit", "right":
        assert counted.values[key] == pytest.approx(spelled_out.values[key])
    assert_its_code_agrees(counted, listing=listing)


@pytest.mark.parametrize("noise, l2", [(1, 0), (1, 20), (0.3, 0), (0.02, 0)])
def test_about_right_asks_for_no_other_rate(noise, l2):
    table = simulated(40, ["a", "b", "c"])
    lab = lr.labs.own_data(table.assign(b=table["a"] + noise * table["b"]), l2=l2)
    lab.choose("about right")
    assert lab.values["status"] == ("converged" if noise > 0.1 else "still moving")
    assert lab.values["remedies"] == ()


def test_separation_leads_to_the_penalty_slider():
    lab = lr.labs.own_data(pd.DataFrame({"hours": range(1, 9), "passed": [0] * 4 + [1] * 4}))
    assert "'hours'" in lab.readout and "penalty slider" in lab.readout and lab.model is None
    press(lab, "add a penalty")
    assert "held out" in lab.readout and lab.model.l2 == 1


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "empty"),
        (b"a,ill\n1,yes\n2,yes\n3,yes\n", "Which column"),
        (b"a,ill\n1,yes\n1.5.,no\n3,yes\n4,no\n5,no\n6,yes\n", "1.5."),
        (b"ill\nyes\nno\nyes\n", "no column to predict"),
    ],
)
def test_a_refusal_shows_in_the_lab_which_then_recovers(content, message):
    lab = lr.labs.own_data()
    upload(lab, "bad.csv", content)
    assert message in lab.readout and "<img" not in page(lab) and lab.model is None
    assert_its_code_agrees(lab)
    press(lab, "Reset")
    upload(lab, "good.csv", as_csv(simulated(50, ["a"])))
    assert "good.csv" in lab.readout and "<img" in page(lab)


def test_every_column_left_out_has_its_reason():
    table = simulated(60, ["dose", "age"]).assign(**{f"note {k}": "same" for k in range(25)})
    shown = unescape(page(lr.labs.own_data(table, features=["dose"])))
    assert shown.count("it is constant") == 25 and "'age': it is not selected" in shown


def test_names_stay_text():
    names = ["<b>x</b>", "cost $ (US$)", "_x", 'a"b', "年齢"]
    table = simulated(100, names)
    lab = lr.labs.own_data(table)
    press(lab, "Code")
    ticks = [tick.get_text().strip() for tick in lab.figure.axes[1].get_yticklabels()]
    assert ticks[1:] == names and "<b>x</b>" not in page(lab) and "<b>x</b>" in unescape(page(lab))
    assert lab._repr_mimebundle_()[0]["image/png"]
    assert_its_code_agrees(lab, table=table)


@pytest.mark.parametrize("form", ["{long}{k}", "{k}{long}", "{long}{k}{long}", "{long}"])
def test_long_names_stay_short_and_different(form):
    long = "How satisfied were you with the service, "
    shown = as_typed([form.format(long=long, k=k) for k in range(12)])
    assert len(set(shown)) == 12 and max(map(len, shown)) < 32


@pytest.mark.parametrize("count", [2, 14])
def test_every_bar_and_class_has_a_name_of_its_own(count):
    long = "answer to the question numbered "
    table = simulated(300, [f"{long}{k} in the survey of patients" for k in range(count)])
    figure = lr.labs.own_data(table.assign(ill=long + table["ill"] + long)).figure
    ticks = {tick.get_text() for tick in figure.axes[1].get_yticklabels()}
    assert len(ticks) == 1 + min(count, 10) and not any(map(str.isdigit, ticks))
    assert figure.axes[0].get_xlabel() != figure.axes[0].get_ylabel()
    legend = [text.get_text() for text in figure.legends[0].texts]
    assert "no" in legend[0] and "yes" in legend[1]


def test_a_large_table_is_fitted_whole_and_sampled_for_drawing():
    lab = lr.labs.own_data(simulated(20_000, ["a", "b"]), iterations=5)
    assert "of 20,000 right" in lab.readout and lab.model.rows_used == 20_000
    assert max(map(len, drawn(lab))) <= 400


def test_a_frequency_table_gets_the_rates_and_verdicts_of_its_rows():
    listing = pd.DataFrame({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": [500, 300, 200, 900]})
    rows = listing.loc[listing.index.repeat(listing.n), ["x", "y"]]
    labs = lr.labs.own_data(listing, target="y", counts="n"), lr.labs.own_data(rows, target="y")
    for preset in labs[0].presets:
        for lab in labs:
            lab.choose(preset)
        counted, repeated = (lab.readout.splitlines()[:2] for lab in labs)
        assert counted == repeated


def test_a_preset_says_that_it_is_working_while_it_tries_rates(monkeypatch):
    lab, seen = lr.labs.own_data(), []
    monkeypatch.setattr(scene, "arriving", lambda *_: seen.append(page(lab)) or {"iterations": 7})
    press(lab, "about right")
    assert "Working…" in seen[0] and "Working…" not in page(lab) and "7 iterations" in lab.readout
