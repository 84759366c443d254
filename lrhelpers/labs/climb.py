"""A run that is trained only as far as a slider has asked, and kept."""

from collections.abc import Iterator

import numpy as np

from ..core.diagnosis import diagnose
from ..core.maths import Array
from ..core.run import Run
from ..core.training import Plan, extend, updates
from .panels.marks import Track

TOO_BIG = 1e100
"""A diverging θ is drawn no further than this, so that drawing it cannot overflow."""


class Climb:
    """`steps` stands in for the plan's own updates, to follow a learner's function."""

    def __init__(self, plan: Plan, steps: Iterator[Array] | None = None) -> None:
        self.plan = plan
        self._steps = steps or updates(plan.start, plan.batches(), plan.problem.direction)
        self._path = plan.start[None]
        self._heights = np.full(1, np.nan)
        self._asked = 0

    def _through(self, iterations: int) -> Array:
        """θ after every update of this many passes, or as long as it stays finite."""
        wanted = iterations * self.plan.updates_per_pass
        if wanted > self._asked == len(self._path) - 1:
            self._path = extend(self._path, self._steps, wanted - self._asked)
            self._heights = np.r_[
                self._heights, np.full(len(self._path) - len(self._heights), np.nan)
            ]
            self._asked = wanted
        return self._path[: wanted + 1]

    def run(self, iterations: int) -> Run:
        path = self._through(iterations)[:: self.plan.updates_per_pass]
        return diagnose(self.plan, path, iterations)

    def track(self, iterations: int, *, in_rows: bool = False) -> Track:
        path, plan = self._through(iterations), self.plan
        shown = self._worth_drawing(len(path))
        new = shown[np.isnan(self._heights[shown])]
        if len(new):
            self._heights[new] = plan.problem.height(path[new])
        passes, position = np.divmod(shown, plan.updates_per_pass)
        rows = passes * len(plan.problem.y) + position * plan.rows_per_update
        return Track(
            path[shown].clip(-TOO_BIG, TOO_BIG), self._heights[shown], rows if in_rows else passes
        )

    def _worth_drawing(self, count: int) -> np.ndarray:
        """Every batch step. Of thousands of stochastic ones, the first 100 and then ever fewer."""
        if self.plan.updates_per_pass == 1 or count <= 100:
            return np.arange(count)
        later = (100 * 1.015 ** np.arange(np.log(count / 100) / np.log(1.015))).astype(int)
        return np.r_[np.arange(100), later[later < count - 1], count - 1]
