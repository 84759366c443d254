"""The quicker routes give what the plain ones do."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

import lrhelpers as lr
from lrhelpers.core import maths, status
from lrhelpers.core.expit import MANY
from lrhelpers.core.objectives import LogLikelihood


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
