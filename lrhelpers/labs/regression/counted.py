"""A frequency table as something to climb: each row weighs as much as its count."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...core.maths import Array, log_sigmoid, penalty_gradient
from ...core.objectives import LogLikelihood, Objective
from .examples import Example


@dataclass(frozen=True, eq=False)
class CountedLikelihood(LogLikelihood):
    """ℓ of the table with its rows repeated. It is for batch steps, which take every row."""

    counts: Array = field(kw_only=True)

    @property
    def greatest_weight(self) -> Array:  # type: ignore[override]
        return self.counts * LogLikelihood.greatest_weight

    def weights(self, z: Array) -> Array:  # type: ignore[override]
        return self.counts * LogLikelihood.weights(z)

    def fit(self, thetas: Array) -> Array:
        return log_sigmoid((2 * self.y - 1) * (thetas @ self.X.T)) @ self.counts

    def direction(self, theta: Array, X: Array, y: Array) -> Array:
        return X.T @ (self.counts * (y - self.h(X @ theta))) - penalty_gradient(theta, self.l2)


class CountedExample(Example):
    @cached_property
    def objective(self) -> Objective:
        assert self.counts is not None
        return CountedLikelihood(
            self.X, self.y, self.l2, counts=self.counts, known_top=self.known_top
        )

    @cached_property
    def best(self) -> Array | None:
        return self.objective.top

    def right(self, theta: Array) -> int:
        with np.errstate(all="ignore"):
            return int(((self.X @ theta >= 0) == self.y) @ self.counts)
