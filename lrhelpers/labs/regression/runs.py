"""A run that is trained only as far as a slider has asked, and kept."""

from collections.abc import Iterator
from itertools import compress, cycle
from math import inf

import numpy as np
from numpy.typing import NDArray

from ...core.maths import Array
from ...core.run import Plan, Run, extend
from ...core.status import Limits, diagnose, turning_back
from ..pacing import is_interim, portions
from ..records import FAR, Track

LONGEST_CYCLE = 32
LANDMARKS = np.r_[:80, 80 * 1.02 ** np.arange(1000)].astype(np.int64)
"""The steps to draw: the first 80, then about two to a pixel of the logarithmic time axis."""


class LazyRun:
    """`steps` stands in for the plan's own updates, to follow a learner's function.

    If it is `tracked`, its heights are worked out as it trains, so that a time limit counts them.
    """

    def __init__(
        self, plan: Plan, steps: Iterator[Array] | None = None, *, tracked: bool = True
    ) -> None:
        self.plan, self._tracked = plan, tracked
        self._steps = steps or (_replayed(plan.steps()) if plan.steady else plan.steps())
        # To draw a step is to read every row, and numpy's calls are worth a thousand numbers more.
        self._work = inf if steps else plan.objective.X.size + 1000
        self._path = plan.start[None]
        self._heights = np.full(1, np.nan)
        self._numbers = np.zeros(1, np.intp)  # of the steps that the path holds, or was to hold
        self._shown = np.full(1, -1)

    def _through(self, iterations: int) -> tuple[Array, NDArray[np.intp]]:
        """The θs that are kept from this many passes, while finite, and their steps' numbers."""
        steps = self.plan.steps_per_pass
        for more in portions(int(self._numbers[-1]), iterations * steps, steps, self._work):
            if len(self._path) < len(self._numbers):
                break
            self._take(more)
            if self._tracked:
                self._measure(self._path, self._numbers)
        path = self._path[: self._numbers.searchsorted(iterations * steps, "right")]
        return path, self._numbers[: len(path)]

    def _take(self, count: int) -> None:
        """Of the steps within a pass, only those that will be drawn are kept, and the latest."""
        first, steps = int(self._numbers[-1]) + 1, self.plan.steps_per_pass
        kept = _spread_out(first, first + count)
        kept[-first % steps :: steps] = kept[-1] = True
        numbers = first + np.flatnonzero(kept)
        self._path = extend(self._path, compress(self._steps, kept.tobytes()), len(numbers))
        self._numbers = np.concatenate([self._numbers, numbers])
        self._heights = np.concatenate([self._heights, np.full(len(numbers), np.nan)])

    def run(self, iterations: int, limits: Limits) -> Run:
        path, numbers = self._through(iterations)
        ends = path[numbers % self.plan.steps_per_pass == 0]
        if is_interim.get():
            return Run(ends, "still moving", "")
        return diagnose(self.plan, ends, iterations, limits)

    def track(self, iterations: int, *, in_rows: bool = False) -> Track:
        (path, numbers), plan = self._through(iterations), self.plan
        shown = self._measure(path, numbers)
        passes, position = np.divmod(numbers[shown], plan.steps_per_pass)
        rows = passes * len(plan.objective.y) + position * (plan.batch_size or 0)
        # A diverging θ is shortened for drawing. Clipping each entry would turn it.
        thetas = path[shown]
        thetas /= np.maximum(1, np.abs(thetas).max(axis=1, keepdims=True) / FAR)
        return Track(thetas, self._heights[shown], rows if in_rows else passes)

    def _measure(self, path: Array, numbers: NDArray[np.intp]) -> NDArray[np.intp]:
        """Work out the heights of the points that are worth drawing, and give those points."""
        if self._shown[-1] == len(path) - 1:
            return self._shown
        shown = self._shown = self._worth_drawing(path, numbers[: len(path)])
        new = shown[np.isnan(self._heights[shown])]
        if len(new):
            # A run that has settled, or that swings, visits the same few θs over and over.
            as_bytes = path[new].view(f"V{path[0].nbytes}").ravel()
            _, distinct, which = np.unique(as_bytes, return_index=True, return_inverse=True)
            self._heights[new] = self.plan.objective.height(path[new[distinct]])[which]
        return shown

    def _worth_drawing(self, path: Array, numbers: NDArray[np.intp]) -> NDArray[np.intp]:
        """A batch step can lower the fit only if the next one turns back against it, so keeping the
        points round every such turn hides nothing. Stochastic steps turn all the time.
        """
        wanted = _spread_out(0, int(numbers[-1]) + 1)[numbers]
        wanted[-1] = True
        if self.plan.steps_per_pass == 1:
            wanted[-2:] = True
            turns = turning_back(path)
            wanted[:-2] |= turns
            wanted[1:-1] |= turns
        return np.flatnonzero(wanted)


def _spread_out(first: int, stop: int) -> NDArray[np.bool_]:
    """For each step in that range, whether it is one of `LANDMARKS`."""
    low, high = LANDMARKS.searchsorted([first, stop])
    marked = np.zeros(stop - first, bool)
    marked[LANDMARKS[low:high] - first] = True
    return marked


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
