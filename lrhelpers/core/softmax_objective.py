"""Softmax's log-likelihood as a hill over θ laid out flat, so that status.py can judge its runs."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg, eigsh

from . import softmax
from .maths import Array
from .objectives import LogLikelihood


class SoftmaxLikelihood(LogLikelihood):
    """`y` is one-hot.

    Adding one column to every column of θ changes no probability. Steps from zeros never do so:
    each row of θ keeps a sum of 0, and `top` is the top that has such rows. The Hessian would have
    ((n + 1) K)² entries, so it is only ever multiplied by, and never formed.
    """

    greatest_weight = 1 / 2  # where two classes share a row equally

    @staticmethod
    def h(z: Array) -> Array:
        return softmax.softmax(np.asfortranarray(z))  # for speed, as in softmax.scores

    @staticmethod
    def weights(z: Array) -> Array:
        """With the ties between the classes left out, the curvature is at most this."""
        h = softmax.softmax(z)
        return 2 * h * (1 - h)

    def table(self, theta: Array) -> Array:
        """A flat θ, or each of a stack, with a column for each class."""
        return theta.reshape(*theta.shape[:-1], self.X.shape[1], self.y.shape[1])

    def scores(self, theta: Array) -> Array:
        return softmax.scores(self.table(theta), self.X)

    def fit(self, thetas: Array) -> Array:
        return softmax.log_likelihood(self.table(thetas), self.X, self.y)

    def penalty(self, thetas: Array) -> Array:
        return super().penalty(self.table(thetas).mT).sum(axis=-1)

    def direction(self, theta: Array, X: Array, y: Array) -> Array:
        return super().direction(self.table(theta), X, y).ravel()

    def margins(self, scores: Array) -> Array:
        return (np.einsum("ik,ik->i", self.y, scores) - scores.T).take(self._rivals)

    @cached_property
    def _rivals(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.y.T == 0)

    @cached_property
    def ridge(self) -> Array:
        return np.repeat(self.columns.spring, self.y.shape[1])

    def rate_limit(self, theta: Array) -> float:
        curvature = self._curvature(self.scores(theta))
        start = np.sin(np.arange(len(theta)) ** 2 + 1)
        if not 1e-100 < np.abs(curvature @ start).max() < 1e100:
            return np.inf
        (sharpest,), _ = eigsh(curvature, 1, v0=start, ncv=min(len(theta), 8), tol=1e-3)
        return 2 / float(sharpest)

    def can_settle(self, rate: float, theta: Array) -> bool:
        """Finding the top can outlast the run, so it waits until the rate nears the limit at θ."""
        if self.is_safe(rate) or rate <= 0.9 * self.rate_limit(theta):
            return True
        return super().can_settle(rate, theta)

    def newton_step(self, scores: Array, slope: Array) -> Array | None:
        _, to_theta = self.columns.orthonormal

        def unstretch(slope: Array) -> Array:
            step = to_theta @ (to_theta.T @ self.table(slope))
            return (step - step.mean(axis=1, keepdims=True)).ravel()

        slope = self.table(slope)
        slope = (slope - slope.mean(axis=1, keepdims=True)).ravel()
        step, _ = cg(self._curvature(scores), slope, rtol=0.03, maxiter=200, M=self._map(unstretch))
        is_flat = not step @ slope >= 1e-8 * self.reach(step) ** 2
        return None if is_flat else step

    def _curvature(self, scores: Array) -> LinearOperator:
        """Minus the Hessian."""
        h, ridge = self.h(scores), self.ridge

        def times(step: Array) -> Array:
            change = h * self.scores(step)
            change -= h * change.sum(axis=1, keepdims=True)
            return (self.X.T @ change).ravel() + ridge * step

        return self._map(times)

    def _map(self, function: Callable[[Array], Array]) -> LinearOperator:
        return LinearOperator((len(self.ridge),) * 2, function, dtype=float)
