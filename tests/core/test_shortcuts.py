"""The quicker routes give what the plain ones do."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import lrhelpers as lr
from lrhelpers.core import maths, status
from lrhelpers.core.curvature import Columns, Curvature
from lrhelpers.core.expit import MANY
from lrhelpers.core.objectives import LogLikelihood, Objective, SquaredError


def problem(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(rows, columns)) * rng.choice([0.2, 1, 5], columns)
    return lr.add_intercept(features), 1.0 * (rng.random(rows) < lr.sigmoid(features[:, 0]))


@pytest.mark.parametrize("shape", [(-1,), (2, -1)])
def test_many_scores_get_the_sigmoid_that_a_few_do(shape):
    edges = [-np.inf, -1e308, -1000, -700, -40, 0, 40, 1000, np.inf, np.nan]
    z = np.r_[edges, np.linspace(-30, 30, MANY)].reshape(shape)
    before = z.copy()
    with np.errstate(all="raise"):
        h = lr.sigmoid(z)
    assert_allclose(h, special.expit(z), rtol=1e-15)
    assert_allclose(z, before, rtol=0)


@pytest.mark.parametrize("l2", [0.3, 500])
def test_a_wide_hill_has_the_limits_and_top_of_its_whole_hessian(l2):
    X, y = problem(12, 60)
    hill, top = LogLikelihood(X, y, l2), lr.newton(X, y, l2=l2).theta
    assert_allclose(hill.top, top, atol=1e-8)
    for theta, limit in (0 * top, hill.safe_rate), (top, hill.rate_limit(top)):
        curvature = np.diag(np.r_[0, [l2] * 60]) - maths.hessian(theta, X)
        assert limit == pytest.approx(2 / np.linalg.eigvalsh(curvature)[-1])


@pytest.mark.parametrize("train", [lr.batch_ascent, lr.stochastic_ascent, lr.softmax_ascent])
def test_judging_a_wide_run_takes_no_matrix_of_columns_by_columns(train):
    X, y = problem(20, 3000)
    train(X[:, :3], y, learning_rate=0.01, iterations=2)  # imports what it needs
    tracemalloc.start()
    run = train(X, y, learning_rate=0.002, iterations=30, l2=200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert run.iterations == 30 and peak < 30 * X.nbytes < 8 * 3000**2 / 4


def test_a_verdict_from_the_path_alone_is_the_one_that_heights_give(monkeypatch):
    def verdicts():
        for seed in range(150):
            rng, (X, y) = np.random.default_rng(seed), problem(25, 2, seed)
            train = lr.lms if seed % 3 == 0 else lr.batch_ascent
            rate, count = 10 ** rng.uniform(-3.5, 0), int(rng.choice([1, 2, 5, 40]))
            yield repr(train(X, y, learning_rate=rate, iterations=count))

    quick = list(verdicts())
    monkeypatch.setattr(status._Diagnosis, "glides", False)
    assert quick == list(verdicts())
    assert len({verdict.split(" after")[0] for verdict in quick}) >= 3


@pytest.mark.parametrize("shape", [(40, 3), (12, 20), (12, 60), (1, 4)])
@pytest.mark.parametrize("l2", [0, 0.3, 500])
@pytest.mark.parametrize("counted", [False, True])
def test_the_bounds_allow_just_the_rates_that_the_eigenvalue_does(shape, l2, counted):
    X, _ = problem(*shape)
    weights = np.arange(1.0, len(X) + 1) if counted else 0.25
    whole = (X.T * weights) @ X + np.diag(np.r_[0, [l2] * shape[1]])
    limit = 2 / np.linalg.eigvalsh(whole)[-1]
    curvature = Curvature(Columns(X, l2), weights)
    for share in 0.01, 0.3, 0.9, 0.9999, 1.0001, 1.1, 3, 100:
        assert curvature.allows(share * limit) == (share < 1)
    assert curvature.rate_limit == pytest.approx(limit) and curvature.allows(curvature.rate_limit)


@pytest.mark.parametrize("rate", [1e-6, 4e-5])
def test_a_gentle_wide_run_is_judged_without_factorising(rate, monkeypatch):
    for name in "qr", "eigh", "eigvalsh":
        monkeypatch.delattr(np.linalg, name)
    run = lr.batch_ascent(*problem(20, 500), learning_rate=rate, iterations=3, l2=1)
    assert "larger rate" in run.remedies


@pytest.mark.parametrize("off", [0, 1e-7, 1e-3, 1, 1e3, 1e300])
@pytest.mark.parametrize("scale", [1, 1e-120, 1e120])
def test_no_guess_or_unit_changes_the_top(off, scale):
    X, y = problem(80, 2)
    top, units = lr.newton(X, y).theta, np.array([1, 1, scale])
    hill = LogLikelihood(X * units, y, guess=top / units + off)
    assert_allclose(hill.top * units, top, atol=1e-8)


@pytest.mark.parametrize(("flag", "rate", "iterations"), [(1, 1e4, 30), (1e-170, 0.3, 400)])
def test_a_run_that_stalls_on_a_hill_with_no_top_has_not_converged(flag, rate, iterations):
    X = lr.add_intercept(flag * np.array([0, 0, 0, 0, 0, 1, -1]))
    run = lr.softmax_ascent(X, [0, 0, 1, 0, 1, 0, 1], learning_rate=rate, iterations=iterations)
    assert run.status != "converged"


def test_a_verdict_from_the_last_few_heights_is_the_one_that_all_give(monkeypatch):
    def verdicts():
        for seed in range(150):
            rng, (X, y) = np.random.default_rng(seed), problem(25, 2, seed)
            train = [lr.lms, lr.batch_ascent, lr.stochastic_ascent][seed % 3]
            rate, count = 10 ** rng.uniform(-2.5, 0.5), int(rng.choice([0, 1, 2, 5, 40]))
            yield repr(train(X, y, learning_rate=rate, iterations=count))

    together = list(verdicts())
    monkeypatch.setattr(Objective, "at_once", 1)
    assert together == list(verdicts())


def test_a_wide_table_with_a_row_of_zeros_has_a_top():
    X = np.zeros((4, 13))
    X[:, 0] = X[0, [2, 8, 10]] = X[2, [4, 5]] = X[3, 7] = 1
    y = np.array([3, 0.85, -1.5, 1.1])
    assert_allclose(X @ SquaredError(X, y).top, y)


@pytest.mark.parametrize("train", [lr.batch_ascent, lr.stochastic_ascent, lr.lms])
def test_a_trainer_takes_just_the_arguments_of_its_loop(train):
    X, y = problem(10, 2)
    assert train(y=y, X=X, learning_rate=0.001, iterations=2).iterations == 2
    with pytest.raises(TypeError, match="iterations"):
        train(X, y, learning_rate=0.1)
    with pytest.raises(TypeError, match="epochs"):
        train(X, y, learning_rate=0.1, iterations=2, epochs=2)
    with pytest.raises(TypeError, match="positional"):
        train(X, y, 0.1, 2)
