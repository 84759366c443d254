"""The plan of a training run, and the record of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from .maths import Array
from .objectives import Objective
from .training import Batch, Schedule, batches, steps_per_pass, updates

Status = Literal["converged", "still moving", "oscillating", "diverged"]
Remedy = Literal[
    "more iterations",
    "larger rate",
    "smaller rate",
    "standardise",
    "stop",
    "penalty",
]
INSTRUCTIONS: dict[Remedy, str] = {
    "more iterations": "add iterations",
    "larger rate": "try a larger rate",
    "smaller rate": "use a smaller learning rate",
    "standardise": "standardise the features, whose scales make learning slow",
    "stop": "stop here",
    "penalty": "add a penalty",
}


@dataclass(frozen=True, eq=False)
class Plan:
    """What a run climbs, and how. `batch_size=None` takes every row at once."""

    objective: Objective
    start: Array
    learning_rate: float | Schedule
    batch_size: int | None = None
    seed: int = 0

    @property
    def steps_per_pass(self) -> int:
        return steps_per_pass(len(self.objective.y), self.batch_size)

    @property
    def steady(self) -> bool:
        """Whether every step takes the same rows at the same rate."""
        return self.steps_per_pass == 1 and not callable(self.learning_rate)

    def batches(self) -> Iterator[Batch]:
        """More than anyone will ask for."""
        X, y = self.objective.X, self.objective.y
        return batches(X, y, self.learning_rate, 10**9, self.batch_size, self.seed)

    def steps(self) -> Iterator[Array]:
        return updates(self.start, self.batches(), self.objective.direction)

    def path(self, passes: int) -> Array:
        return follow(self.start, self.steps(), passes, self.steps_per_pass)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Where θ went and how it ended.

    `path` holds the start and then θ after each pass over the data, for as long as θ was finite.
    `finding` explains the status. Any one of the `remedies` would help, and `suggested_rate` goes
    with one that changes the rate.
    """

    path: Array
    status: Status
    finding: str
    remedies: tuple[Remedy, ...] = ()
    suggested_rate: float | None = None

    @property
    def theta(self) -> Array:
        return self.path[-1]

    @property
    def iterations(self) -> int:
        return len(self.path) - 1

    @property
    def instructions(self) -> str:
        """The remedies as a sentence."""
        rate = f", such as {self.suggested_rate:g}" if self.suggested_rate else ""
        ways = ", or ".join(INSTRUCTIONS[name] + rate * ("rate" in name) for name in self.remedies)
        return ways and f"{ways.capitalize()}."

    @property
    def advice(self) -> str:
        return f"{self.finding} {self.instructions}".strip()

    def __repr__(self) -> str:
        shown = [f"{value:.4g}" for value in self.theta.flat[:6]] + ["…"] * (self.theta.size > 6)
        count = f"{self.iterations:,} iteration{'s' * (self.iterations != 1)}"
        return f"Run: {self.status} after {count}, at θ = ({', '.join(shown)}).\n{self.advice}"


def follow(start: Array, steps: Iterator[Array], passes: int, per_pass: int = 1) -> Array:
    """The start, and θ at the end of each pass."""
    return extend(start[None], islice(steps, per_pass - 1, None, per_pass), passes)


def extend(path: Array, thetas: Iterator[Array], more: int) -> Array:
    """`path` and up to `more` further θs from `thetas`, ending where θ stops being finite."""
    pieces = [path]
    for done in range(0, more, 1000):
        with np.errstate(all="ignore"):
            piece = np.array(list(islice(thetas, min(1000, more - done))))
        piece = piece.reshape(-1, path.shape[1])
        finite = np.isfinite(piece)
        if np.count_nonzero(finite) < finite.size:
            return np.concatenate([*pieces, piece[: finite.all(axis=1).argmin()]])
        pieces.append(piece)
    return np.concatenate(pieces)
