"""A run that is trained only as far as a slider has asked, and kept."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from ...core.maths import Array
from ...core.run import Plan, Run, extend
from ...core.status import Limits, diagnose, turning_back
from ..pacing import portions
from ..records import FAR, Track

LONGEST_CYCLE = 32


class LazyRun:
    """`steps` stands in for the plan's own updates, to follow a learner's function."""

    def __init__(self, plan: Plan, steps: Iterator[Array] | None = None) -> None:
        self.plan = plan
        self._steps = steps or (_replayed(plan.steps()) if plan.steady else plan.steps())
        self._path = plan.start[None]
        self._heights = np.full(1, np.nan)
        self._passes = 0

    def _through(self, iterations: int) -> Array:
        """θ after every update of this many passes, or as long as it stays finite."""
        steps = self.plan.steps_per_pass
        for more in portions(self._passes, iterations):
            if len(self._path) > self._passes * steps:
                self._path = extend(self._path, self._steps, more * steps)
            self._passes += more
        return self._path[: iterations * steps + 1]

    def run(self, iterations: int, limits: Limits) -> Run:
        path = self._through(iterations)[:: self.plan.steps_per_pass]
        return diagnose(self.plan, path, iterations, limits)

    def track(self, iterations: int, *, in_rows: bool = False) -> Track:
        path, plan = self._through(iterations), self.plan
        shown = self._worth_drawing(path)
        if (missing := len(path) - len(self._heights)) > 0:
            self._heights = np.concatenate([self._heights, np.full(missing, np.nan)])
        new = shown[np.isnan(self._heights[shown])]
        if len(new):
            # A run that has settled, or that swings, visits the same few θs over and over.
            as_bytes = path[new].view(f"V{path[0].nbytes}").ravel()
            _, distinct, which = np.unique(as_bytes, return_index=True, return_inverse=True)
            self._heights[new] = plan.objective.height(path[new[distinct]])[which]
        passes, position = np.divmod(shown, plan.steps_per_pass)
        rows = passes * len(plan.objective.y) + position * (plan.batch_size or 0)
        # A diverging θ is shortened for drawing. Clipping each entry would turn it.
        thetas = path[shown]
        thetas /= np.maximum(1, np.abs(thetas).max(axis=1, keepdims=True) / FAR)
        return Track(thetas, self._heights[shown], rows if in_rows else passes)

    def _worth_drawing(self, path: Array) -> NDArray[np.intp]:
        """The first 80 points, then about two to a pixel of the logarithmic time axis.

        A batch step can lower the fit only if the next one turns back against it, so keeping the
        points round every such turn hides nothing. Stochastic steps turn all the time.
        """
        count = len(path)
        wanted = np.arange(count) < 80
        later = 80 * 1.02 ** np.arange(np.log(count / 80) / np.log(1.02))
        wanted[later.astype(int) % count] = True
        wanted[-2:] = True
        if self.plan.steps_per_pass == 1:
            turns = turning_back(path)
            wanted[:-2] |= turns
            wanted[1:-1] |= turns
        return np.flatnonzero(wanted)


def _replayed(steps: Iterator[Array]) -> Iterator[Array]:
    """The same θs, for less work: once steady steps return to the very same θ, they must repeat."""
    mark, since = b"", []
    for theta in steps:
        yield theta
        since.append(theta)
        if theta.tobytes() == mark:
            yield from cycle(since)
        if len(since) == LONGEST_CYCLE:
            mark, since = theta.tobytes(), []
