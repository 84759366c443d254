"""A long run is shown as it trains. The clock here counts steps, so that nothing is timed."""

import re
import tracemalloc

import ipywidgets as widgets
import numpy as np
import pytest
from lab_tools import page, press

import lrhelpers as lr
from lrhelpers.core.objectives import LogLikelihood, Objective
from lrhelpers.core.run import Plan
from lrhelpers.core.status import Limits
from lrhelpers.labs import pacing
from lrhelpers.labs.regression import runs
from lrhelpers.labs.regression.runs import LazyRun
from lrhelpers.labs.shell.lifetime import family

TRAINING_LABS = [
    "first_look",
    "lms",
    "batch_ascent",
    "stochastic_ascent",
    "cancer_training",
    "newton",
    "separation",
    "own_data",
    "softmax",
]


@pytest.fixture
def clock(monkeypatch):
    """Each step takes `clock.step` seconds, and nothing else takes any."""

    class Clock:
        now, step = 0.0, 0.003

    direction = Objective.direction

    def slowly(*given):
        Clock.now += Clock.step
        return direction(*given)

    monkeypatch.setattr(Objective, "direction", slowly)
    monkeypatch.setattr(pacing, "QUICK", 0)
    monkeypatch.setattr(pacing, "perf_counter", lambda: Clock.now)
    return Clock


def shown(name="batch_ascent", **settings):
    lab = getattr(lr.labs, name)(**{"iterations": 140, **settings})
    lab._ipython_display_()
    return lab


def asked_for(lab):
    return next(iter(re.findall(r'data-frame="(\d+)"', page(lab))), None)


def answer(lab, frame):
    (box,) = (w for w in family(lab.widget) if "lr-receipt" in getattr(w, "_dom_classes", ()))
    box.value = frame


def so_far(lab):
    return int(re.search(r"Training…</b> (\d+) of 140 iterations so far", page(lab))[1])


def on_screen(lab):
    frames = (w.value for w in family(lab.widget) if isinstance(w, widgets.HTML))
    return re.sub(r"lr\d+-\w+-", "", next(html for html in frames if html.startswith("<svg")))


@pytest.mark.parametrize("name", TRAINING_LABS)
def test_a_long_run_ends_on_the_frame_that_it_would_have_had_at_once(name, clock):
    lab = shown(name)
    lab.controls["learning_rate"].value /= 3
    reached = []
    while frame := asked_for(lab):
        reached.append(so_far(lab))
        answer(lab, frame)
    assert len(set(reached)) > 1 and reached == sorted(reached)
    whole = shown(name, learning_rate=lab.controls["learning_rate"].value)
    assert on_screen(lab) == on_screen(whole) and "Training" not in page(lab)


def test_a_move_is_answered_within_its_allowance_and_a_short_run_is_whole(clock):
    lab = shown()
    began = clock.now
    lab.controls["learning_rate"].value = 0.002
    assert clock.now - began <= pacing.FIRST + pacing.GRACE and so_far(lab) >= 5
    clock.step = 0.0003
    lab.controls["learning_rate"].value = 0.003
    assert not asked_for(lab)


def test_a_move_is_answered_in_time_though_one_pass_takes_longer(clock):
    lab = shown("stochastic_ascent")
    began = clock.now
    lab.controls["learning_rate"].value = 0.002
    assert clock.now - began <= pacing.FIRST + pacing.GRACE < 146 * clock.step
    assert so_far(lab) == 0


def test_the_time_to_measure_a_run_counts_against_its_frame(clock, monkeypatch):
    height = Objective.height

    def slowly(hill, thetas):
        clock.now += 0.002 * len(thetas)
        return height(hill, thetas)

    lab = shown()
    monkeypatch.setattr(Objective, "height", slowly)
    clock.step, began = 0.0001, clock.now
    lab.controls["learning_rate"].value = 0.002
    assert clock.now - began <= pacing.FIRST + pacing.GRACE and asked_for(lab)


def test_a_run_is_judged_only_at_its_end(clock, monkeypatch):
    lab, judged, diagnose = shown(), [], runs.diagnose
    monkeypatch.setattr(
        runs, "diagnose", lambda *given: judged.append(given[2]) or diagnose(*given)
    )
    lab.controls["learning_rate"].value = 0.002
    while frame := asked_for(lab):
        answer(lab, frame)
    assert judged == [140]


def test_runs_that_are_never_tracked_are_not_measured(monkeypatch):
    own, first = lr.labs.own_data(), lr.labs.first_look()
    monkeypatch.delattr(LazyRun, "_measure")
    assert own.backstage.scene.presets["about right"]["iterations"] > 0
    first.set(iterations=50)
    assert "iteration 50" in first.readout


def test_only_the_latest_frame_may_ask_for_more(clock):
    lab = shown()
    lab.controls["learning_rate"].value = 0.002
    stale = asked_for(lab)
    lab.controls["learning_rate"].value = 0.003
    before = page(lab)
    answer(lab, stale)
    assert page(lab) == before and "α = 0.003" in before


@pytest.mark.parametrize(
    "finish",
    [
        lambda lab: lab.values,
        lambda lab: lab.readout,
        lambda lab: lab.figure,
        lambda lab: lab._repr_mimebundle_(),
        lambda lab: lab.set(learning_rate=0.004),
        lambda lab: press(lab, "Pin"),
    ],
)
def test_a_program_never_sees_half_a_run(finish, clock):
    lab = shown()
    lab.controls["learning_rate"].value = 0.002
    assert asked_for(lab)
    assert "Training" not in str(finish(lab)) + page(lab) and not asked_for(lab)


def test_a_lab_that_no_page_shows_does_not_wait_to_be_asked(clock):
    lab = lr.labs.batch_ascent(iterations=140)
    lab.controls["learning_rate"].value = 0.002
    assert "140 iterations: ℓ" in page(lab)


def test_a_frame_that_is_late_already_still_gets_on(clock):
    with pacing.time_limit(-1), pytest.raises(pacing.OutOfTime) as stop:
        for more in pacing.portions(7, 1000):
            clock.now += more
    assert stop.value.done == 8


def test_steps_that_are_known_to_be_quick_are_taken_at_once():
    with pacing.time_limit(pacing.FIRST):
        assert next(pacing.portions(0, 500, work=pacing.QUICK / 1000)) == 500
        assert next(pacing.portions(0, 500, work=pacing.QUICK / 10)) == 10
        assert next(pacing.portions(0, 500)) == 1


def test_a_race_on_many_rows_keeps_only_the_steps_that_it_draws():
    rng = np.random.default_rng(0)
    X, y = lr.add_intercept(rng.normal(size=(4000, 20))), 1.0 * (rng.random(4000) < 0.5)
    lazy = LazyRun(Plan(LogLikelihood(X, y), np.zeros(21), 0.01, batch_size=1))
    tracemalloc.start()
    lazy.track(3)
    run = lazy.run(12, Limits())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * X.nbytes  # θ after every step would take 12 times as much as X
    assert (run.path == lr.stochastic_ascent(X, y, learning_rate=0.01, iterations=12).path).all()
    assert (lazy.track(5).path[-1] == run.path[5]).all()
