"""The update loops beside plain numpy loops, and the other public functions by size."""

import timeit
from functools import partial

import numpy as np

import lrhelpers as lr
from lrhelpers.core.training import decaying_rate
from lrhelpers.exercises.catalogue import EXERCISES
from tests.sample_answers import RIGHT, define

from .tables import milliseconds, sample, show, summarise

# Rows, features, iterations, and the learning rate times the rows.
BATCH_RUNS = [(150, 2, 500, 0.2), (150, 2, 500, 4), (600, 30, 2000, 0.3), (20_000, 12, 500, 0.5)]
HARD_RUNS = [(150, 2, 30, 1), (20_000, 12, 30, 0.5), (20_000, 12, 30, 6), (1000, 300, 100, 0.02)]
HARD_RUNS += [(200, 3000, 100, 0.001)]
"""Short, wide, or with too large a rate: the status is then much of the work."""
SOFTMAX_RUNS = [(300, 2, 30, 1, 3), (300, 2, 500, 2, 3), (900, 64, 300, 0.2, 10)]
SOFTMAX_RUNS += [(20_000, 12, 100, 0.3, 5)]


def plain_batch(X, y, learning_rate, iterations):
    theta = np.zeros(X.shape[1])
    for _ in range(iterations):
        theta += learning_rate * (X.T @ (y - 1 / (1 + np.exp(-(X @ theta)))))
    return theta


def plain_stochastic(X, y, learning_rate, iterations):
    theta, rng = np.zeros(X.shape[1]), np.random.default_rng(0)
    for t in range(iterations):
        order = rng.permutation(len(y))
        for k, (x, label) in enumerate(zip(X[order], y[order], strict=True)):
            theta += learning_rate(t, k) * (label - 1 / (1 + np.exp(-x.dot(theta)))) * x
    return theta


def plain_softmax(X, y, learning_rate, iterations):
    """A row for each class, which is the quicker way round, and the one that ours takes."""
    Y = np.eye(y.max() + 1)[:, y].copy()
    theta = np.zeros((len(Y), X.shape[1]))
    for _ in range(iterations):
        Z = theta @ X.T
        powers = np.exp(Z - Z.max(axis=0))
        theta += learning_rate * ((Y - powers / powers.sum(axis=0)) @ X)
    return theta.T


def standardised(rows, columns):
    features, y = sample(rows, columns)
    return lr.add_intercept((features - features.mean(axis=0)) / features.std(axis=0)), y


def race(ours, plain, X, y, learning_rate, iterations):
    """A row of the table, once both loops are seen to reach the same θ."""
    ours, plain = (
        partial(loop, X, y, learning_rate=learning_rate, iterations=iterations)
        for loop in (ours, plain)
    )
    run = ours()
    np.testing.assert_allclose(run.theta, plain(), rtol=1e-5, atol=1e-8)
    a, b = milliseconds(ours, plain)
    size = f"{len(X):,} x {X.shape[1] - 1}"
    return [ours.func.__name__, size, iterations, run.status, a, b, a / b]


def batch_row(rows, columns, iterations, rate):
    return race(lr.batch_ascent, plain_batch, *standardised(rows, columns), rate / rows, iterations)


def softmax_row(rows, columns, iterations, rate, classes):
    X, rng = standardised(rows, columns)[0], np.random.default_rng(1)
    scores = X @ rng.normal(size=(columns + 1, classes)) / np.sqrt(columns)
    y = np.argmax(scores + rng.gumbel(size=scores.shape), axis=1)
    return race(lr.softmax_ascent, plain_softmax, X, y, rate / rows, iterations)


def by_size():
    calls = [
        "add_intercept(X)",
        "sigmoid(y)",
        "cost(theta, X, y)",
        "log_likelihood(theta, X, y)",
        "gradient(theta, X, y)",
        "least_squares(X, y)",
        "newton(X, y)",
        "lms(X, y, learning_rate=rate, iterations=100)",
        "batch_ascent(X, y, learning_rate=rate, iterations=100)",
        "stochastic_ascent(X, y, learning_rate=rate, iterations=1)",
    ]
    names = [
        {"lr": lr, "X": X, "y": y, "theta": X[0] / 10, "rate": 0.1 / len(y)}
        for X, y in (standardised(100, 3), standardised(100_000, 20))
    ]
    for call in calls:
        code = compile(f"lr.{call}", "call", "eval")
        yield [f"`{call}`", *milliseconds(*(partial(eval, code, each) for each in names))]


def checks():
    right = {name: define(RIGHT[name][0]) for name in EXERCISES}

    def spoiled(f, *given):
        answer = f(*given)
        return np.asarray(answer[0] if isinstance(answer, tuple) else answer) * 1.37 + 0.2

    # An answer that fits no known mistake is the slowest, since every one of them is tried.
    unknown = {name: lambda *given, f=f: spoiled(f, *given) for name, f in right.items()}
    for kind, answers in {"right answers": right, "unknown mistakes": unknown}.items():
        times = {
            name: 1000 * timeit.timeit(partial(lr.check, name, answer), number=1)
            for name, answer in answers.items()
        }
        slowest = max(times, key=times.get)
        yield [kind, np.median(list(times.values())), times[slowest], slowest]


def main() -> None:
    usual, hard = ([batch_row(*run) for run in runs] for runs in (BATCH_RUNS, HARD_RUNS))
    softmax = [softmax_row(*run) for run in SOFTMAX_RUNS]
    stochastic = race(
        lr.stochastic_ascent, plain_stochastic, *standardised(200, 2), decaying_rate, 150
    )
    summarise(
        *(
            (f"{what}, against a plain loop", "at most 1.2", [row[-1] for row in rows])
            for what, rows in {
                "`batch_ascent`, 500 steps or more": usual,
                "`batch_ascent`, short, wide or oscillating": hard,
                "`softmax_ascent`": softmax,
            }.items()
        )
    )
    show(
        "The loops, checks and status included, in ms",
        ["function", "rows x features", "iterations", "status", "ours", "plain loop", "ratio"],
        [*usual, *hard, *softmax, stochastic],
    )
    show("Each function, in ms", ["call", "100 x 3", "100,000 x 20"], by_size())
    show("lr.check over all exercises, in ms", ["", "median", "slowest", "which"], checks())
