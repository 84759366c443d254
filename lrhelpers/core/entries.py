"""The public names: the functions of maths.py and training.py, with their input checked first."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import DataError
from . import maths, training
from . import softmax as several
from .maths import Array
from .objectives import LogLikelihood, Objective, SquaredError
from .run import Plan, Run, follow
from .status import diagnose
from .validation import (
    as_classes,
    as_count,
    as_data,
    as_finite,
    as_matrix,
    as_numbers,
    as_penalty,
    as_rate,
    as_vector,
)

MAX_PATH_VALUES = 50_000_000


def add_intercept(X: ArrayLike) -> Array:
    """X with a column of ones, x₀, in front. A flat X is one feature."""
    features = as_finite(X, "X")
    features = as_matrix(features[:, None] if features.ndim == 1 else features)
    return np.column_stack([np.ones(len(features)), features])


def _formula(formula: Callable[..., Array], *, labels: bool) -> Callable[..., Any]:
    @wraps(formula, assigned=("__name__", "__qualname__", "__doc__"))
    def checked(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Any:
        X, y = as_data(X, y, labels=labels)
        with np.errstate(over="ignore"):
            result = formula(as_vector(theta, "theta", X.shape[1], "columns"), X, y)
        return result if result.ndim else float(result)

    return checked


def _as_iterations(value: Any, parameters: int) -> int:
    iterations = as_count(value, "iterations", 0)
    if iterations * parameters > MAX_PATH_VALUES:
        raise DataError(
            f"A run keeps its whole path, which limits it to {MAX_PATH_VALUES // parameters:,} "
            f"iterations with {parameters} parameters. Scale the features, or use "
            "lr.newton or scikit-learn."
        )
    return iterations


def _trainer(loop: Callable[..., Iterator[Array]], kind: type[Objective]) -> Callable[..., Run]:
    defaults = loop.__kwdefaults__ or {}

    @wraps(loop, assigned=("__name__", "__qualname__", "__doc__"))
    def checked(X: ArrayLike, y: ArrayLike, *extra: Any, **options: Any) -> Run:
        loop(X, y, *extra, **options)  # takes no step, but refuses arguments that do not fit
        given = defaults | options
        X, y = as_data(X, y, labels=kind is not SquaredError)
        rate, start, size = given["learning_rate"], given["start"], given.get("batch_size")
        columns = X.shape[1]
        iterations = _as_iterations(given["iterations"], columns)
        l2 = as_penalty(given.get("l2", 0), X)
        start = None if start is None else as_vector(start, "start", columns, "columns")
        how: dict[str, Any] = {
            "start": np.zeros(columns) if start is None else start,
            "learning_rate": rate if callable(rate) else as_rate(rate),
            "batch_size": None if size is None else as_count(size, "batch_size", 1),
            "seed": as_count(given.get("seed", 0), "seed", 0),
        }
        clean = {**how, "iterations": iterations, "l2": l2}
        steps = loop(X, y, **{name: clean[name] for name in given})
        per_pass = training.steps_per_pass(len(y), how["batch_size"])
        path = follow(how["start"], steps, iterations, per_pass)
        return diagnose(Plan(kind(X, y, l2, guess=path[-1]), **how), path, iterations)

    return checked


@wraps(maths.sigmoid, assigned=("__doc__",))
def sigmoid(z: ArrayLike) -> Array:
    return maths.sigmoid(as_numbers(z, "z"))


@wraps(several.softmax, assigned=("__doc__",))
def softmax(Z: ArrayLike) -> Array:
    scores = as_finite(Z, "Z")
    if scores.ndim not in (1, 2) or not scores.shape[-1]:
        raise DataError(
            "Z must be a row with one score for each class, or a table of such rows, but its "
            f"shape is {scores.shape}."
        )
    with np.errstate(over="ignore"):
        return several.softmax(scores)


@wraps(several.softmax_ascent, assigned=("__doc__",))
def softmax_ascent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float | training.Schedule,
    iterations: int,
    l2: float = 0,
) -> Run:
    from .softmax_objective import SoftmaxLikelihood  # it alone needs scipy.sparse

    X, y = as_classes(X, y)
    shape = X.shape[1], int(y.max()) + 1
    iterations, l2 = _as_iterations(iterations, prod(shape)), as_penalty(l2, X)
    rate = learning_rate if callable(learning_rate) else as_rate(learning_rate)
    steps = several.softmax_ascent(X, y, learning_rate=rate, iterations=iterations, l2=l2)
    path = follow(np.zeros(prod(shape)), steps, iterations)
    hill = SoftmaxLikelihood(X, several.one_hot(y), l2, guess=path[-1])
    run = diagnose(Plan(hill, path[0], rate), path, iterations)
    return replace(run, path=path.reshape(-1, *shape))


cost = _formula(maths.cost, labels=False)
log_likelihood = _formula(maths.log_likelihood, labels=True)
gradient = _formula(maths.gradient, labels=True)
lms = _trainer(training.lms, SquaredError)
batch_ascent = _trainer(training.batch_ascent, LogLikelihood)
stochastic_ascent = _trainer(training.stochastic_ascent, LogLikelihood)
