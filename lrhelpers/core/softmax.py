"""Lesson 12's formulas and loop, for K classes. Nothing here checks its input.

θ has a column for each class. So has Y, which holds the labels as 0s and 1s.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import log_softmax

from .maths import Array, penalty_gradient
from .training import Schedule, rates


def scores(theta: Array, X: Array) -> Array:
    """X @ theta, stored class by class, which makes sums across the classes far quicker."""
    return (theta.mT @ X.T).mT


def softmax(Z: Array) -> Array:
    """One row of probabilities for each row of scores."""
    powers = np.exp(Z - Z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def one_hot(y: Array) -> Array:
    """A row for each label, with a 1 in its class's column and 0 in the others."""
    return np.array([y == k for k in range(int(y.max()) + 1)], dtype=float).T


def log_likelihood(theta: Array, X: Array, Y: Array) -> Array:
    """ℓ(θ) = Σ Σ y log h, over the rows and the classes. A stack of θs gives a value for each."""
    return np.sum(Y * log_softmax(scores(theta, X), axis=-1), axis=(-2, -1))


def softmax_ascent(
    X: Array, y: Array, *, learning_rate: float | Schedule, iterations: int, l2: float = 0
) -> Iterator[Array]:
    """Climb ℓ with a column of θ for each class. The caller gets the θs as a Run."""
    Y = one_hot(y)
    theta = np.zeros((X.shape[1], Y.shape[1]))
    for alpha in rates(learning_rate, iterations):
        error = Y - softmax(scores(theta, X))
        slope = X.T @ error
        if l2:
            slope -= penalty_gradient(theta, l2)
        theta = theta + alpha * slope
        yield theta
