"""Newton's method on ℓ: safeguarded steps, and a verdict on whether there is a top to reach."""

from dataclasses import dataclass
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

MANY_ROWS = 20_000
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
        return (self.sign * errors) @ self.Z - self.ridge * phi

    def curvature(self, margins: Array) -> tuple[Array, bool]:
        """The triangle R with RᵀR = −Hessian, and whether the hill bends clearly every way."""
        spread = 0.5 / np.cosh(np.minimum(np.abs(margins), 700) / 2)[:, None]  # √(h(1 − h))
        gram = np.diag(self.ridge)
        for rows in blocks(self.Z):
            block = self.Z[rows] * spread[rows]
            gram += block.T @ block
        if (root := cholesky(gram)) is not None:
            return root, True
        # QR is slower, but it keeps the digits that forming the Hessian squares away.
        pieces = (self.Z[rows] * spread[rows] for rows in blocks(self.Z))
        return triangle(chain(pieces, [np.diag(np.sqrt(self.ridge))])), False


def errors_at(margins: Array) -> Array:
    """|y − h| = σ(−margin). Subtracting h from y would round the small ones to zero."""
    return 1 / (1 + np.exp(margins))


class Climber:
    """A position on a hill, starting from zero, and the path that led to it."""

    def __init__(self, hill: Hill) -> None:
        self.hill = hill
        self.path = [np.zeros(len(hill.ridge))]
        self.margins = np.zeros(len(hill.sign))
        self.errors = np.full(len(hill.sign), 0.5)
        self.clear = True
        self._root = np.empty(0)
        self._drift = np.inf  # how far the scores have moved since the curvature was measured

    def step(self) -> Outcome | None:
        """Take one Newton step. The result is None while there is further to go."""
        # No row's weight h(1 − h) changes by a greater share than its score moves, so after short
        # steps the old curvature is still nearly exact.
        if len(self.margins) < MANY_ROWS or self._drift > 0.05:
            self._root, self.clear = self.hill.curvature(self.margins)
            self._drift = 0.0
        step = lapack.dpotrs(self._root, self.hill.slope(self.path[-1], self.errors))[0]
        moved = self.move(step)
        if moved is None:
            return "stalled"
        self._drift += moved
        return "converged" if moved * self._drift <= TOLERANCE else None

    def move(self, step: Array) -> float | None:
        """Go by `step`, halved until it leads uphill. Gives the most that all of it moves a score.

        Gives None, and stays put, if no part of the step leads uphill.
        """
        hill, phi = self.hill, self.path[-1]
        shift = hill.sign * (hill.Z @ step)
        reach = moved = float(np.abs(shift).max())
        if not reach < np.inf:
            return None
        while True:
            new, margins = phi + step, self.margins + shift
            errors = errors_at(margins)
            # Two cheap proofs spare most steps the logarithms: a Newton step that moves no score
            # by more than 1 always gains, and so does any step that is still rising at its end.
            if (
                reach <= 1
                or errors @ shift >= hill.ridge @ (new * step)
                or hill.height(new, margins) >= hill.height(phi, self.margins) * (1 + 1e-14)
            ):
                break
            step, shift, reach = step / 2, shift / 2, reach / 2
        if moved > 1e-5 and np.abs(margins).max() > 1e4:
            # Rounding alone moves an enormous score by more than the tolerance.
            moved = (
                float((np.abs(shift) / np.maximum(1, np.abs(margins) / 1e4)).max()) * moved / reach
            )
        self.path.append(new)
        self.margins, self.errors = margins, errors
        return moved

    def start_from_sample(self) -> None:
        """On many rows, leap to the top for a sample of them, which saves several full steps."""
        hill = self.hill
        rows, columns = hill.Z.shape
        stride = min(rows // (100 * columns), 17)
        if rows < MANY_ROWS or stride < 4:
            return
        # A slight penalty gives the sample a top even where it happens to be separated.
        ridge = hill.ridge / stride + 0.01
        scout = Climber(
            Hill(np.asfortranarray(hill.Z[::stride]), hill.sign[::stride].copy(), ridge)
        )
        scout.start_from_sample()
        for _ in range(PATIENCE):
            if scout.step():
                break
        self.move(scout.path[-1])


def climb(basis: Basis, y: Array, ridge: Array) -> tuple[Climber, Outcome]:
    """Maximise ℓ less the penalty. With no penalty, the columns must be independent.

    On separated classes every Newton step moves some score by at least 1. So converging proves that
    they overlap, unless the hill is too flat for its steps to be trusted.
    """
    climber = Climber(Hill(basis.Z, 2 * y - 1, ridge))
    top_exists = bool(ridge.any())
    with np.errstate(all="ignore"):
        climber.start_from_sample()
        for steps in range(1, MAX_STEPS):
            outcome = climber.step()
            if not top_exists:
                if climber.margins.min() > 1e-3:
                    return climber, "separated"
                if outcome != "converged" or not climber.clear:
                    if outcome or steps == PATIENCE:
                        if is_separated(basis, y, climber.margins):
                            return climber, "separated"
                        top_exists = True
            if outcome:
                return climber, outcome
    return climber, "stalled"
