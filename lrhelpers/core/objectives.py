"""What a run climbs: the squared error turned upside down, or the log-likelihood."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np

from . import maths
from .curvature import Columns, Curvature
from .maths import Array
from .top import find_top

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
    guess: Array | None = field(default=None, kw_only=True)
    """Shortens the search, if it is near the top."""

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
        return self.X.dot(theta)

    def penalty(self, thetas: Array) -> Array:
        return maths.penalty(thetas, self.l2)

    @property
    def at_once(self) -> int:
        """How many θs have scores that together are too small to need fresh memory pages."""
        return max(1, 15_000 // self.y.size)

    def height(self, thetas: Array) -> Array:
        """The height at each of a stack of θs."""
        size = self.at_once
        with np.errstate(all="ignore"):
            fits = [self.fit(thetas[i : i + size]) for i in range(0, len(thetas), size)]
            heights = np.concatenate(fits) - (self.l2 and self.penalty(thetas))
        return np.fmax(heights, -np.inf)  # in place of NaN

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
    def columns(self) -> Columns:
        return Columns(self.X, self.l2)

    @property
    def ridge(self) -> Array:
        """The penalty's curvature along each parameter."""
        return self.columns.spring

    def rate_limit(self, theta: Array) -> float:
        """2 / the sharpest curvature at θ. Near θ, steps at any greater rate swing ever wider."""
        return Curvature(self.columns, self.weights(self.scores(theta))).rate_limit

    @cached_property
    def sharpest(self) -> Curvature:
        """Nowhere does the hill curve more than this."""
        return Curvature(self.columns, self.greatest_weight)

    @property
    def safe_rate(self) -> float:
        """Below this, every batch step goes up."""
        return self.sharpest.rate_limit

    def is_safe(self, rate: float) -> bool:
        return self.sharpest.allows(rate)

    @cached_property
    def settling_rate(self) -> float:
        """Above this, batch steps cannot stay at the top."""
        return np.inf if self.top is None else self.rate_limit(self.top)

    def can_settle(self, rate: float, theta: Array) -> bool:
        """False only if batch steps, which have got as far as θ, could not stay at the top."""
        return self.is_safe(rate) or rate <= self.settling_rate

    def reach(self, step: Array) -> float:
        """The most that a step changes any score."""
        return float(np.abs(self.scores(step)).max())

    @cached_property
    def top(self) -> Array | None:
        """A highest θ, by Newton's method, or None if it finds none."""
        return find_top(self) if self.known_top is None else self.known_top

    def newton_step(self, scores: Array, slope: Array) -> Array | None:
        """None where the hill has gone flat."""
        return self.columns.solve(self.weights(scores), slope)

    def splits(self, scores: Array) -> bool:
        """Whether these scores prove that the hill has no top."""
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

    def margins(self, scores: Array) -> Array:
        """How far each row's own class is ahead."""
        return self._signs * scores

    @cached_property
    def _signs(self) -> Array:
        return 2.0 * self.y - 1.0

    def splits(self, scores: Array) -> bool:
        return not self.l2 and bool(self.margins(scores).min() > 0)

    def runaway_rate(self) -> float:
        """No error is larger than 1, so only the penalty's pull can grow without end."""
        return 2 / self.l2 if self.l2 and self.X.shape[1] > 1 else np.inf
