"""Each lab draws, and reads out, what the maths says that it should."""

from itertools import pairwise

import numpy as np
import pytest
from lab_tools import drawn
from numpy.testing import assert_allclose
from sklearn.metrics import confusion_matrix

import lrhelpers as lr
from lrhelpers.core.run import Plan
from lrhelpers.core.status import Limits
from lrhelpers.labs.regression import cancer, examples
from lrhelpers.labs.regression.grids import survey
from lrhelpers.labs.regression.runs import LazyRun

BIRDS, TEN = examples.penguins(), examples.ten_points()


def has_line(lab, x, y):
    wanted = np.column_stack([x, y])
    return any(line.shape == wanted.shape and np.allclose(line, wanted) for line in drawn(lab))


def pinnable(lab, panel):
    (line,) = (line for line in lab.figure.axes[panel].lines if line.get_gid())
    return line.get_xydata()


@pytest.mark.parametrize("rate, iterations", [(1e-4, 2000), (0.01, 1), (0.02, 40), (0.3, 900)])
def test_the_main_lab_draws_the_librarys_run(rate, iterations):
    X, y = BIRDS.X.copy(), BIRDS.y.copy()
    lab = lr.labs.batch_ascent(X, y)
    X[:], y[:] = 0, 0  # the lab owns its data
    lab.controls["learning_rate"].value, lab.controls["iterations"].value = rate, iterations
    run = lr.batch_ascent(BIRDS.X, BIRDS.y, learning_rate=rate, iterations=iterations)
    heights = [lr.log_likelihood(theta, BIRDS.X, BIRDS.y) for theta in run.path]
    assert_allclose(lr.add_intercept(pinnable(lab, 0)) @ run.theta, [0, 0], atol=1e-9)
    times, shown = pinnable(lab, 2).T
    steps = np.expm1(times).round().astype(int)
    trail = pinnable(lab, 1)  # it has a gap wherever a step is drawn dotted
    assert_allclose(trail[~np.isnan(trail[:, 0])], run.path[steps, :2])
    assert_allclose(shown, np.array(heights)[steps])
    falls = np.flatnonzero(np.diff(heights) < -1e-9)
    assert {0, iterations, *falls, *(falls + 1)} <= set(steps)
    assert lab.readout.lower().startswith(run.status) and f"ℓ = {heights[-1]:.3f}" in lab.readout


def test_a_step_that_only_seems_to_go_downhill_is_marked():
    terrain = survey(BIRDS, ((-5, 5), (-2, 10)))
    top = BIRDS.best
    assert terrain.heights.max() == pytest.approx(BIRDS.objective.height_at(top), abs=0.1)
    # It leaves the top of the map, while the hidden θ₂ comes in from far away.
    path = top + np.array([[0, 0, 6], [0.5, 0, 0], [0, 0, 0]])
    assert terrain.misleading(path, BIRDS.objective.height(path)).tolist() == [True, False]


def test_the_lms_lab_draws_the_librarys_run_and_its_limit():
    houses, lab = examples.houses(), lr.labs.lms(learning_rate=0.001, iterations=20)
    run = lr.lms(houses.X, houses.y, learning_rate=0.001, iterations=20)
    assert_allclose(pinnable(lab, 1), run.path)
    assert "below the limit" in lab.readout
    lab.set(learning_rate=0.1, iterations=500)
    assert lab.readout.startswith("Diverged") and "above the limit" in lab.readout


def test_a_diverged_run_keeps_its_direction_and_reads_out_true_numbers():
    houses, lab = examples.houses(), lr.labs.lms(learning_rate=0.1, iterations=60)
    path = lr.lms(houses.X, houses.y, learning_rate=0.1, iterations=60).path[1:]
    trail = pinnable(lab, 1)[1:]
    assert_allclose(trail[:, 0] / trail[:, 1], path[:, 0] / path[:, 1])
    assert "e+" in lr.labs.cancer_training(learning_rate=3, iterations=100).readout.splitlines()[2]
    lab = lr.labs.separation(l2=2, learning_rate=3, iterations=200)
    X = lr.add_intercept([-4, -3, -2, -1, -0.5, 1, 2, 3, 4, -2.5])
    run = lr.batch_ascent(X, [0] * 5 + [1] * 5, learning_rate=3, iterations=200, l2=2)
    assert f"‖θ‖ = {np.linalg.norm(run.theta):.2e}" in lab.readout


def test_the_race_draws_both_runs_against_rows_used():
    lab = lr.labs.stochastic_ascent(
        TEN.X, TEN.y, learning_rate=0.01, iterations=7, batch_size=4, seed=3
    )
    common = {"learning_rate": 0.01, "iterations": 7}
    ours = lr.stochastic_ascent(TEN.X, TEN.y, batch_size=4, seed=3, **common)
    rows, heights = pinnable(lab, 2).T
    assert_allclose(np.expm1(rows[:5]), [0, 4, 8, 10, 14])
    assert_allclose(heights[::3], TEN.objective.height(ours.path))
    batch = lr.batch_ascent(TEN.X, TEN.y, **common)
    assert has_line(lab, np.log1p(10 * np.arange(8)), TEN.objective.height(batch.path))


def lms_gradient(theta, X, y):
    return X.T @ (X @ theta - y)


@pytest.mark.parametrize(
    "name, gradient",
    [("lms", lms_gradient), ("batch_ascent", lr.gradient), ("stochastic_ascent", lr.gradient)],
)
def test_the_learners_function_drives_a_second_path(name, gradient):
    open_lab, sign = getattr(lr.labs, name), -1 if name == "lms" else 1

    def step(theta, X, y, rate):
        theta += sign * rate * gradient(theta, X, y)
        X[:] = 0
        return theta

    assert "follows the course's path exactly" in open_lab(gradient=gradient).readout
    assert "follows the course's path exactly" in open_lab(step=step).readout
    lab = open_lab(gradient=lambda *given: -gradient(*given), iterations=5)
    assert ("uphill" if name == "lms" else "downhill") in lab.readout
    (theirs,) = (line for line in lab.figure.axes[2].lines if line.get_label() == "yours")
    assert (np.diff(sign * theirs.get_ydata()[[0, -1]]) < 0).all()


def test_rounding_in_a_chaotic_run_is_not_blamed_on_the_learner():
    def gradient(theta, X, y):
        return lr.gradient(theta, X, y) * (1 + 1e-15)

    lab = lr.labs.batch_ascent(
        gradient=gradient, data="penguins", learning_rate=0.7, iterations=2000
    )
    assert "rounding alone" in lab.readout


def stub(theta, X, y): ...


@pytest.mark.parametrize(
    "function, message",
    [
        (stub, "not written yet"),
        (lambda theta, X, y: print(theta), "returned nothing"),
        (lambda theta, X, y: y, "gave 10 numbers, where θ has 3"),
        (lambda theta, X, y: theta * np.nan, "NaN"),
        (lambda theta, X, y: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_broken_function_is_explained_and_the_right_run_still_shows(function, message, capsys):
    readout = lr.labs.batch_ascent(gradient=function).readout
    assert message in readout and "7 of 10 right" in readout and not capsys.readouterr().out


def test_the_labs_worked_by_hand():
    houses = examples.houses()
    readout = lr.labs.line_by_hand(theta_0=-25, theta_1=275).readout
    assert "Very close" in readout and f"{lr.cost([-25, 275], houses.X, houses.y):,.0f}" in readout

    lab = lr.labs.sigmoid_curve(theta_0=1, theta_1=-2)
    x, h = pinnable(lab, 1).T
    assert_allclose(h, lr.sigmoid(1 - 2 * x))
    assert "x₁ = 0.50. Lighter" in lab.readout
    lab.set(theta_1=0)
    assert lab.readout.startswith("Flat")

    lab = lr.labs.boundary(theta_0=1, theta_1=3, theta_2=2)
    assert_allclose(pinnable(lab, 0) @ [3, 2], [-1, -1])
    assert "x₂ = -0.50 - 1.50 x₁" in lab.readout
    lab.set(theta_1=0, theta_2=0)
    assert lab.readout.startswith("No boundary") and not pinnable(lab, 0).size

    lab = lr.labs.likelihood_by_hand()
    assert f"ℓ = {12 * np.log(0.5):.3f}" in lab.readout
    lab.choose("the top")
    assert lab.readout.startswith("At the top")


def test_the_coin_underflows_at_the_least_float():
    lab = lr.labs.underflow(rows=1074)
    assert "L = 4.94e-324" in lab.readout and lab.readout.startswith("Both work")
    lab.set(rows=1075)
    assert "L = 0.0, ℓ = -745.1" in lab.readout and lab.readout.startswith("Underflow")


def test_the_threshold_lab_counts_training_rows_only():
    train, _, y, _ = cancer.cancer_split(0)
    counts = confusion_matrix(y, cancer.unseen_probabilities(train, y) >= 0.2)
    lab = lr.labs.threshold(threshold=0.2, miss_cost=5)
    shown = [int(t.get_text()) for t in lab.figure.axes[0].texts if t.get_text().isdigit()]
    assert shown == counts.ravel().tolist() and sum(shown) == 284
    assert f"= {5 * counts[1, 0] + counts[0, 1]}." in lab.readout


def test_separation_removes_the_top_and_a_penalty_restores_it():
    lab = lr.labs.separation(position=-0.55)
    assert "The top is at" in lab.readout
    for position in (-0.5, 2):  # a tie with the last circle, and a clear gap
        lab.set(position=position)
        assert "no finite θ is best" in lab.readout and not lab.readout.startswith("Converged")
    assert (np.diff(pinnable(lab, 1)[:, 1]) > -1e-6).all()
    lab.choose("penalised")
    assert lab.readout.startswith("Converged") and "The top is at" in lab.readout


def test_the_polynomial_lab_names_each_kind_of_fit():
    lab = lr.labs.polynomial()
    for preset, verdict in zip(
        lab.presets, ("Overfitting", "About right", "Underfitting"), strict=True
    ):
        lab.choose(preset)
        assert lab.readout.startswith(verdict)


def test_bootstrap_spread_shrinks_with_the_sample():
    lab = lr.labs.bootstrap(rows=20)
    assert "Left out" in lab.readout
    lab.set(rows=600)
    assert drawn(lab)[-1][:, 1].std() == pytest.approx(0.30, rel=0.35)


@pytest.mark.parametrize("rate, repeats", [(0.0001, False), (0.05, True), (0.22, True)])
def test_a_run_that_repeats_itself_is_replayed_exactly(rate, repeats):
    plan, taken = Plan(BIRDS.objective, np.zeros(3), rate), []
    right = plan.path(2000)

    class Counting(Plan):
        def steps(self):
            return (taken.append(theta) or theta for theta in super().steps())

    lazy = LazyRun(Counting(**vars(plan)))
    np.testing.assert_array_equal(lazy.run(2000, Limits()).path, right)
    track = lazy.track(2000)
    assert_allclose(track.heights, plan.objective.height(right[track.progress]), rtol=1e-12)
    assert (len(taken) < 2000) == repeats


def test_a_bar_that_runs_off_the_chart_ends_in_a_cross():
    lab = lr.labs.cancer_training()
    axes = lab.figure.axes[1]
    (crosses,) = (line for line in axes.lines if line.get_marker() == "X")
    assert len(crosses.get_xydata()) == 0
    lab.set(learning_rate=0.3, iterations=3)
    theta, limit = lab.values["theta"], axes.get_xlim()[1]
    cut = np.flatnonzero(np.abs(theta) > limit)
    assert 0 < len(cut) < len(theta)
    assert_allclose(crosses.get_xydata(), np.column_stack([limit * np.sign(theta[cut]), cut]))


@pytest.mark.parametrize("rows", [10, 600, 6000, 70_000])
def test_the_time_axis_has_room_for_its_labels(rows):
    X, y = np.random.default_rng(0).normal(size=(rows, 2)), np.arange(rows) % 2
    figure = lr.labs.stochastic_ascent(X, y, iterations=0).figure
    figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in figure.axes[2].get_xticklabels()]
    assert len(boxes) >= 3 and all(a.x1 + 2 < b.x0 for a, b in pairwise(boxes))
