"""Newton's method on ℓ: safeguarded steps, and a verdict on whether there is a top to reach."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np
from scipy.linalg import lapack

from .basis import Basis, blocks, cholesky, triangle
from .maths import Array, log_sigmoid
from .separation import is_separated

Outcome = Literal["converged", "separated", "stalled"]

MAX_STEPS = 200

PATIENCE = 12
"""Overlapping classes rarely need more steps than this, so here separation is put to the test."""

TOLERANCE = 1e-10
"""Converged means that no score θᵀx is further than about this from its value at the top."""

MANY_ROWS = 5_000
"""From here on, shortcuts matter more than a path of textbook Newton steps."""


@dataclass(frozen=True, eq=False)
class Hill:
    """ℓ(φ) − ½ Σ ridge·φ², in terms of the margins sign·φᵀz, where sign = 2y − 1."""

    Z: Array
    sign: Array
    ridge: Array

    def height(self, phi: Array, margins: Array) -> float:
        return float(log_sigmoid(margins).sum() - self.ridge @ phi**2 / 2)

    def slope(self, phi: Array, errors: Array) -> Array:
        return (self.sign * errors).dot(self.Z) - self.ridge * phi

    def curvature(self, errors: Array) -> tuple[Array, bool]:
        """The triangle R with RᵀR = −Hessian, and whether the hill bends clearly every way."""
        spread = np.sqrt(errors * (1 - errors))
        gram = self._penalty_curvature
        for rows in self._blocks:
            block = self.Z[rows].T * spread[rows]
            gram = gram + block.dot(block.T)
        if (root := cholesky(gram)) is not None:
            return root, True
        # QR is slower, but it keeps the digits that forming the Hessian squares away.
        pieces = (self.Z[rows] * spread[rows, None] for rows in self._blocks)
        return triangle(chain(pieces, [np.diag(np.sqrt(self.ridge + 1e-300))])), False

    def every(self, stride: int) -> "Hill":
        """The hill of a sample of rows. A slight penalty gives it a top even if it is separated."""
        Z, sign = np.asfortranarray(self.Z[::stride]), self.sign[::stride].copy()
        return Hill(Z, sign, self.ridge / stride + 0.01)

    @cached_property
    def _penalty_curvature(self) -> Array:
        return np.diag(self.ridge)

    @cached_property
    def _blocks(self) -> list[slice]:
        return blocks(self.Z)


class Climber:
    """A position on a hill, starting from zero, and the path that led to it.

    `errors` holds each row's |y − h|, and `moved` the most that the latest step changed a score.
    """

    def __init__(self, hill: Hill) -> None:
        self.hill = hill
        self.path = [np.zeros(len(hill.ridge))]
        self.margins = np.zeros(len(hill.sign))
        self.errors = np.full(len(hill.sign), 0.5)
        self.moved = np.inf
        self.clear = True
        self._root = np.empty(0)
        self._drift = np.inf  # how far the scores have moved since the curvature was measured

    def step(self) -> Outcome | None:
        """Take one Newton step. The result is None while there is further to go."""
        # No row's weight h(1 − h) changes by a greater share than its score moves, so after short
        # steps the old curvature is still nearly exact.
        if len(self.margins) < MANY_ROWS or self._drift > 0.1:
            self._root, self.clear = self.hill.curvature(self.errors)
            self._drift = 0.0
        step = lapack.dpotrs(self._root, self.hill.slope(self.path[-1], self.errors))[0]
        if not self._move(step):
            return "stalled"
        self._drift += self.moved
        return "converged" if self.moved * self._drift <= TOLERANCE else None

    def start_from_sample(self) -> None:
        """On many rows, leap to the top for a sample of them, which saves several full steps."""
        rows, columns = self.hill.Z.shape
        stride = min(rows // (100 * columns) | 1, 17)
        if rows < MANY_ROWS or stride < 5:
            return
        scout = Climber(self.hill.every(stride))
        scout.start_from_sample()
        for _ in range(PATIENCE):
            if scout.step() or scout.moved < 0.5:
                break
        self._move(scout.path[-1])

    def _move(self, step: Array) -> bool:
        """Go by `step`, halved until it leads uphill. False if it is too long for a float."""
        shift = self.hill.Z.dot(step)
        shift *= self.hill.sign
        size = np.abs(shift)
        self.moved = reach = float(size[size.argmax()])  # on few rows, much quicker than max()
        if not reach < np.inf:
            return False
        if len(self.path) > PATIENCE:
            # Rounding alone moves the enormous score of a wild row by more than the tolerance.
            self.moved = float((size / np.maximum(1, np.abs(self.margins) / 1e4)).max())
        while True:
            margins = self.margins + shift
            errors = 1 / (1 + np.exp(margins))  # y − h itself would round small errors to zero
            if reach <= 1 or self._gains(step, shift, reach, margins, errors):
                break
            step, shift, reach = step / 2, shift / 2, reach / 2
        self.path.append(self.path[-1] + step)
        self.margins, self.errors = margins, errors
        return True

    def _gains(
        self, step: Array, shift: Array, reach: float, margins: Array, errors: Array
    ) -> bool:
        """Whether a long step ends higher. One that moves no score by more than 1 always does.

        Along the step, the curvature changes no faster than e^reach. That bounds the gain by the
        slopes at the two ends, which usually spares the logarithms.
        """
        hill, old = self.hill, self.path[-1]
        new = old + step
        first = self.errors.dot(shift) - hill.ridge.dot(old * step)
        last = errors.dot(shift) - hill.ridge.dot(new * step)
        if first + (reach + 1) * last >= 0:
            return True
        return hill.height(new, margins) >= hill.height(old, self.margins) * (1 + 1e-14)


def climb(basis: Basis, y: Array, ridge: Array) -> tuple[Climber, Outcome]:
    """Maximise ℓ less the penalty. With no penalty, the columns must be independent.

    On separated classes every Newton step moves some score by at least 1. So converging proves that
    they overlap, unless the hill is too flat for its steps to be trusted.
    """
    climber = Climber(Hill(basis.Z, 2 * y - 1, ridge))
    in_doubt = not ridge.any()
    with np.errstate(all="ignore"):
        climber.start_from_sample()
        for steps in range(1, MAX_STEPS):
            outcome = climber.step()
            if outcome == "converged" and climber.clear:
                return climber, outcome
            if in_doubt and climber.margins[climber.margins.argmin()] > 1e-3:
                return climber, "separated"
            if in_doubt and (outcome or steps == PATIENCE):
                if is_separated(basis, y, climber.margins):
                    return climber, "separated"
                in_doubt = False
            if outcome:
                return climber, outcome
    return climber, "stalled"
