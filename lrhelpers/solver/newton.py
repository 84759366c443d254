"""Newton's method on ℓ: safeguarded steps, and a verdict on whether there is a maximum to reach."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.linalg import lapack, solve_triangular

from ..core.maths import Array
from . import separation
from .conditioning import Basis
from .likelihood import Likelihood

Status = Literal["converged", "separated", "stalled"]
"""A stalled search has neither found the maximum nor proved that there is none."""

MAX_STEPS = 200

USUAL_STEPS = 12
"""Overlapping classes rarely need more steps than this."""

TOLERANCE = 1e-10
"""Converged means that no score θᵀx is further than about this from its value at the maximum."""

MANY_ROWS = 5_000
COSTLY = 1_000_000
"""From this many rows, or rows × columns², shortcuts matter more than textbook Newton steps."""

SHORT = 0.1
"""Scores that move this far change the weights h(1 − h), and so the curvature, by 11% at most."""


@dataclass(frozen=True, eq=False)
class Solution:
    """Where Newton's method ended. θ is for the matrix X that the basis was made from.

    On separated classes, `direction` holds weights on the basis that split them.
    """

    status: Status
    _basis: Basis
    _search: "_Search"
    direction: Array | None = None

    @property
    def path(self) -> Array:
        """Zeros, and then θ after each step."""
        return self._basis.theta(np.array(self._search.path))

    @property
    def theta(self) -> Array:
        return self._basis.theta(self._search.path[-1])

    @property
    def log_likelihood(self) -> float:
        """ℓ without the penalty."""
        return self._search.likelihood.unpenalised(self._search.margins)

    @property
    def standard_errors(self) -> Array:
        """The roots of the diagonal of (−Hessian)⁻¹, found without squares that could overflow."""
        root, _ = self._search.likelihood.curvature(self._search.errors)
        covariance_root = self._basis.theta(solve_triangular(root, np.eye(len(root))).T)
        return np.abs(np.hypot.reduce(covariance_root))

    def scores(self, X: Array) -> Array:
        """θᵀx for each row. Centring first keeps the digits that a large offset would cancel."""
        return (X - self._basis.centre) @ (self._search.path[-1] / self._basis.scale)


def maximise(basis: Basis, y: Array, ridge: Array, counts: Array | None = None) -> Solution:
    """Maximise ℓ − ½ Σ ridge·φ², where row i occurred `counts[i]` times.

    With no penalty, the columns must be independent. On separated classes every Newton step moves
    some score by at least 1. So converging proves that they overlap, unless ℓ is too flat for the
    steps to be trusted.
    """
    search = _Search(Likelihood(basis.Z, 2.0 * y - 1.0, ridge, counts))
    with np.errstate(all="ignore"):
        search.approach()
        in_doubt, cuts_tried = not search.likelihood.penalised, False
        status: Status | None = None
        while not status:
            status = search.step() if len(search.path) < MAX_STEPS else "stalled"
            if status == "converged" and search.clear:
                in_doubt = False
            elif in_doubt and search.moved > 0.9 and len(search.path) > 5:
                direction = search.runaway_direction()
                if direction is None and not cuts_tried:
                    direction, cuts_tried = separation.by_one_cut(basis, y), True
                if direction is not None:
                    return Solution("separated", basis, search, direction)
        if in_doubt and not (status == "converged" and separation.ruled_out(basis, search.errors)):
            try:
                direction = separation.decide(basis, y, search.margins)
            except separation.Undecided:
                return Solution("stalled", basis, search)
            if direction is not None:
                return Solution("separated", basis, search, direction)
    return Solution(status, basis, search)


class _Search:
    """The weights φ, starting from zero, and the path that led to them.

    `errors` holds each row's |y − h|, and `moved` the most that the latest step changed a score.
    """

    def __init__(self, likelihood: Likelihood) -> None:
        self.likelihood = likelihood
        self.path = [np.zeros(len(likelihood.ridge))]
        self.margins = np.zeros(len(likelihood.sign))
        self.errors = np.full(len(likelihood.sign), 0.5)
        self.moved = np.inf
        self.clear = True
        self._root = self._errors_at_root = self._shift = np.empty(0)
        self._drift = np.inf  # how far the scores have moved since the curvature was measured
        self._costly = likelihood.Z.size * len(likelihood.ridge) >= COSTLY

    def step(self) -> Status | None:
        """Take one Newton step. The result is None while there is further to go."""
        large = self._costly or len(self.margins) >= MANY_ROWS
        if not (large and self.clear and self._drift <= SHORT):
            self._root, self.clear = self.likelihood.curvature(self.errors)
            self._errors_at_root, self._drift = self.errors, 0.0
        step = lapack.dpotrs(self._root, self.likelihood.gradient(self.path[-1], self.errors))[0]
        if not self._move(step):
            return "stalled"
        self._drift += self.moved
        return "converged" if self.moved * self._drift <= TOLERANCE else None

    def approach(self) -> None:
        """Get near the top cheaply. On many rows, first leap to the top for a sample of them."""
        rows, columns = self.likelihood.Z.shape
        stride = min(rows // (100 * columns) | 1, 17)
        if rows >= MANY_ROWS and stride >= 5:
            sample = _Search(self.likelihood.every(stride))
            sample.approach()
            for _ in range(USUAL_STEPS):
                if sample.step() or sample.moved < 0.5:
                    break
            self._move(sample.path[-1])
            if self._costly:
                self._steer(sample._root * stride**0.5)
        elif self._costly:
            self._steer(self.likelihood.curvature(self.errors)[0])

    def _steer(self, root: Array) -> None:
        """Take steps on one rough curvature, corrected by how the last step changed the slope."""
        slope = self.likelihood.gradient(self.path[-1], self.errors)
        step = lapack.dpotrs(root, slope)[0]
        # Very long steps point to wild rows, and many steps to separation. Both need true steps.
        while self._move(step, limit=30) and self.moved > SHORT and len(self.path) <= 8:
            before, slope = slope, self.likelihood.gradient(self.path[-1], self.errors)
            last, change = self.path[-1] - self.path[-2], before - slope
            dual = last / last.dot(change)  # the BFGS update, with a memory of one step
            step = lapack.dpotrs(root, slope - dual.dot(slope) * change)[0]
            step += dual * (last.dot(slope) - change.dot(step))

    def runaway_direction(self) -> Array | None:
        """Weights that prove separation, if the search has all but found them.

        Under complete separation φ itself soon does. Under partial separation the overlapping rows
        settle, while each step carries the others further off. Taking out of the step what still
        moves the settled rows leaves a direction that can be checked.
        """
        if self.margins[self.margins.argmin()] > 1e-3:
            return self.path[-1]
        shift, likelihood = self._shift, self.likelihood
        if (worst := shift[shift.argmin()]) < -0.05:
            return None
        direction = self.path[-1] - self.path[-2]
        weights = likelihood.row_weights(self._errors_at_root) * likelihood.sign
        settled = shift < 0.1
        while not separation.proves(likelihood.Z, direction, shift):
            correction = (weights * settled * shift) @ likelihood.Z
            direction = direction - lapack.dpotrs(self._root, correction)[0]
            shift = likelihood.Z @ direction * likelihood.sign
            worst, before = shift.min(), worst
            if not before / 4 < min(worst, 0):  # this is not closing in on a direction
                return direction if separation.proves(likelihood.Z, direction, shift) else None
        return direction

    def _move(self, step: Array, limit: float = np.inf) -> bool:
        """Go by `step`, halved until it leads uphill. False if that fails or it exceeds `limit`."""
        shift = self.likelihood.Z.dot(step)
        shift *= self.likelihood.sign
        self.moved = reach = abs(float(shift[np.abs(shift).argmax()]))  # quicker than max()
        if not reach < limit:
            return False
        if len(self.path) > USUAL_STEPS:
            # Rounding alone moves the enormous score of a wild row by more than the tolerance.
            self.moved = float(np.abs(shift / np.maximum(1, np.abs(self.margins) / 1e4)).max())
        is_newton = self._drift <= SHORT
        while True:
            margins = self.margins + shift
            errors = 1.0 / (1.0 + np.exp(margins))  # y − h itself would round small errors to zero
            if (is_newton and reach <= 1) or self._pays(step, shift, reach, margins, errors):
                self.path.append(self.path[-1] + step)
                self.margins, self.errors, self._shift = margins, errors, shift
                return True
            if reach <= 1:
                return False
            step, shift, reach = step / 2, shift / 2, reach / 2

    def _pays(self, step: Array, shift: Array, reach: float, margins: Array, errors: Array) -> bool:
        """Whether a step ends higher. A Newton step that moves no score by over 1 always does.

        Along the step, the curvature changes no faster than e^reach. That bounds the gain by the
        slopes at the two ends, which usually spares the logarithms.
        """
        likelihood, old = self.likelihood, self.path[-1]
        new, shift = old + step, likelihood.counted(shift)
        first = self.errors.dot(shift) - likelihood.ridge.dot(old * step)
        last = errors.dot(shift) - likelihood.ridge.dot(new * step)
        if first + (reach + 1) * last >= 0:
            return True
        return likelihood.value(new, margins) >= likelihood.value(old, self.margins) * (1 + 1e-14)
