"""The record of one training run."""

from dataclasses import dataclass
from typing import Literal

from .maths import Array

Status = Literal["converged", "still moving", "oscillating", "diverged"]


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Where θ went and how it ended.

    `path` holds the start and then θ after each pass over the data, for as long as θ was finite.
    `advice` says what the status means and what to try.
    """

    path: Array
    status: Status
    advice: str

    @property
    def theta(self) -> Array:
        return self.path[-1]

    @property
    def iterations(self) -> int:
        return len(self.path) - 1

    def __repr__(self) -> str:
        shown = [f"{value:.4g}" for value in self.theta[:6]] + ["…"] * (len(self.theta) > 6)
        count = f"{self.iterations:,} iteration{'s' * (self.iterations != 1)}"
        return f"Run: {self.status} after {count}, at θ = ({', '.join(shown)}).\n{self.advice}"
