"""What a run climbs: the squared error turned upside down, or the log-likelihood."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np

from . import maths
from .curvature import Curvature, greatest_rate
from .maths import Array

TOLERANCE = 1e-4
"""A run has arrived when no score θᵀx is further than this from its value at the top.

For the squared error, the unit is the standard deviation of y.
"""


@dataclass(frozen=True, eq=False)
class Objective(ABC):
    """A hill over θ. `sign` times its height is the number that the lessons call `symbol`."""

    X: Array
    y: Array
    l2: float = 0.0
    known_top: Array | None = field(default=None, kw_only=True)
    """Spares the search, where a solver has been at work already."""

    sign: ClassVar[int]
    greatest_weight: ClassVar[float]

    @property
    @abstractmethod
    def symbol(self) -> str: ...

    @property
    @abstractmethod
    def tolerance(self) -> float: ...

    @staticmethod
    @abstractmethod
    def h(z: Array) -> Array:
        """The prediction for a score."""

    @staticmethod
    @abstractmethod
    def weights(z: Array) -> Array:
        """The slope of h at each score, which is that row's share in the hill's curvature."""

    @abstractmethod
    def fit(self, thetas: Array) -> Array:
        """The height before any penalty."""

    def scores(self, theta: Array) -> Array:
        return self.X @ theta

    def height(self, thetas: Array) -> Array:
        """The height at each of a stack of θs, in pieces too small to need fresh memory pages."""
        size = max(1, 15_000 // self.y.size)
        with np.errstate(all="ignore"):
            fits = [self.fit(thetas[i : i + size]) for i in range(0, len(thetas), size)]
            heights = np.concatenate(fits) - (self.l2 and thetas**2 @ self.ridge / 2)
        return np.where(np.isnan(heights), -np.inf, heights)

    def height_at(self, theta: Array) -> float:
        return float(self.height(theta[None])[0])

    def direction(self, theta: Array, X: Array, y: Array) -> Array:
        """Uphill for a batch of rows. Each row carries an equal share of the penalty."""
        slope = maths.pull(theta, X, y, self.h)
        if self.l2:
            return slope - maths.penalty_gradient(theta, self.l2 / self.y.size * y.size)
        return slope

    def gradient(self, theta: Array) -> Array:
        return self.direction(theta, self.X, self.y)

    @cached_property
    def curvature(self) -> Curvature:
        return Curvature(self.X, self.spring)

    def rate_limit(self, theta: Array) -> float:
        """2 / the sharpest curvature at θ. Near θ, steps at any greater rate swing ever wider."""
        return greatest_rate(self.curvature.matrix(self.weights(self.X @ theta)))

    @cached_property
    def _sharpest(self) -> Array:
        """Nowhere does the hill curve more than this."""
        return self.curvature.matrix(self.greatest_weight)

    @cached_property
    def safe_rate(self) -> float:
        """Below this, every batch step goes up."""
        return greatest_rate(self._sharpest)

    def is_safe(self, rate: float) -> bool:
        """No eigenvalue exceeds the norm, which spares small rates the search for the greatest."""
        return bool(rate * np.linalg.norm(self._sharpest) < 2) or rate <= self.safe_rate

    @cached_property
    def settling_rate(self) -> float:
        """Above this, batch steps cannot stay at the top."""
        return np.inf if self.top is None else self.rate_limit(self.top)

    def can_settle(self, rate: float, theta: Array) -> bool:
        """False only if batch steps, which have got as far as θ, could not stay at the top."""
        return self.is_safe(rate) or rate <= self.settling_rate

    @cached_property
    def ridge(self) -> Array:
        """The penalty's curvature along each parameter."""
        return self.spring

    @cached_property
    def spring(self) -> Array:
        """The penalty's curvature for each column of X."""
        return maths.penalty_gradient(np.ones(self.X.shape[1]), self.l2)

    def is_top(self, theta: Array, slope: Array) -> bool:
        """A short step would prove nothing: a tiny rate takes one, and so does a flat ridge."""
        # The gain along the gradient alone is cheap, and spares most runs the search for the top.
        weights = self.weights(self.scores(theta))
        bend = np.vdot(weights, self.scores(slope) ** 2) + self.ridge @ slope**2
        slack = self.tolerance**2 * (weights.sum() + self.ridge.sum())
        if not (slope @ slope) ** 2 <= bend * slack:
            return False
        return self.top is not None and self.reach(theta - self.top) <= self.tolerance

    def reach(self, step: Array) -> float:
        """The most that a step changes any score."""
        return float(np.abs(self.scores(step)).max())

    @cached_property
    def top(self) -> Array | None:
        """A highest θ, by Newton's method, or None if it finds none."""
        if self.known_top is not None:
            return self.known_top
        theta = np.zeros(len(self.ridge))
        height = self.height_at(theta)
        for _ in range(50):
            if self.splits(theta) or (step := self.newton_step(theta)) is None:
                break
            if self.reach(step) <= self.tolerance / 10:
                return theta + step
            floor = height * (1 + 1e-12)
            while (height := self.height_at(theta + step)) < floor:
                step /= 2
            theta = theta + step
        return None

    def newton_step(self, theta: Array) -> Array | None:
        """None where the hill has gone flat."""
        return self.curvature.solve(self.weights(self.X @ theta), self.gradient(theta))

    def splits(self, theta: Array) -> bool:
        """Whether θ itself proves that the hill has no top."""
        return False

    def runaway_rate(self) -> float:
        """Above this, batch steps carry θ off to infinity."""
        return self.safe_rate


class SquaredError(Objective):
    sign = -1
    greatest_weight = 1
    symbol = "J"
    h = staticmethod(maths.identity)

    @staticmethod
    def weights(z: Array) -> Array:
        return np.ones_like(z)

    @cached_property
    def tolerance(self) -> float:
        return float(TOLERANCE * self.y.std() + 1e-9 * np.abs(self.y).max())

    def fit(self, thetas: Array) -> Array:
        return -maths.cost(thetas, self.X, self.y)


class LogLikelihood(Objective):
    sign = 1
    greatest_weight = 1 / 4
    tolerance = TOLERANCE
    h = staticmethod(maths.sigmoid)

    @property
    def symbol(self) -> str:
        return "ℓ − penalty" if self.l2 else "ℓ"

    @staticmethod
    def weights(z: Array) -> Array:
        lesser = maths.sigmoid(-np.abs(z))  # of h and 1 − h, the one that keeps its digits
        return lesser * (1 - lesser)

    def fit(self, thetas: Array) -> Array:
        return maths.log_likelihood(thetas, self.X, self.y)

    def margins(self, theta: Array) -> Array:
        """How far each row's own class is ahead in score."""
        return (2 * self.y - 1) * (self.X @ theta)

    def splits(self, theta: Array) -> bool:
        return not self.l2 and bool((self.margins(theta) > 0).all())

    def runaway_rate(self) -> float:
        """No error is larger than 1, so only the penalty's pull can grow without end."""
        return 2 / self.l2 if self.l2 and self.X.shape[1] > 1 else np.inf
