"""The search for the top of a hill, by Newton's method, and whether a run has got there."""

from typing import TYPE_CHECKING

import numpy as np

from .maths import Array

if TYPE_CHECKING:
    from .objectives import Objective

NEAR = 0.1
"""A guess is near the top if no Newton step from it moves a score by more than this."""


def is_top(hill: "Objective", theta: Array, slope: Array) -> bool:
    """A short step would prove nothing: a tiny rate takes one, and so does a flat ridge."""
    return (
        _is_level(hill, theta, slope)
        and hill.top is not None
        and hill.reach(theta - hill.top) <= hill.tolerance
    )


def _is_level(hill: "Objective", theta: Array, slope: Array) -> bool:
    """Whether there is next to nothing to gain along the gradient. It spares most runs a search."""
    steepness, most, leeway = slope.dot(slope), hill.sharpest, hill.tolerance**2
    # On a steep slope, even the greatest weights that there could be leave too much to gain.
    if steepness > most.ceiling * leeway * (most.heaviest * hill.y.size + hill.l2 * len(theta)):
        return False
    weights = hill.weights(hill.scores(theta))
    bend = np.vdot(weights, hill.scores(slope) ** 2) + hill.ridge @ slope**2
    return bool(steepness**2 <= bend * leeway * (weights.sum() + hill.ridge.sum()))


def find_top(hill: "Objective") -> Array | None:
    """A highest θ, or None if none is found. A guess is followed only while it proves near."""
    with np.errstate(all="ignore"):
        if (guess := hill.guess) is not None:
            if hill.splits(scores := hill.scores(guess)):
                return None
            # Rows with no weight left, or columns too small to square, could hide an endless slope.
            felt = hill.weights(scores).min() > 1e-7 * scores.size and hill.columns.squares.all()
            near = felt and _is_level(hill, guess, hill.gradient(guess))
            if near and (top := _climb(hill, guess, 5, NEAR)) is not None:
                return top
        return _climb(hill, np.zeros(len(hill.ridge)), 50, np.inf)


def _climb(hill: "Objective", theta: Array, steps: int, longest: float) -> Array | None:
    """It gives up where the hill is flat or topless, or at a step that is not below `longest`."""
    height = None
    for _ in range(steps):
        scores = hill.scores(theta)
        if hill.splits(scores) or (step := hill.newton_step(scores, hill.gradient(theta))) is None:
            break
        if (reach := hill.reach(step)) <= hill.tolerance / 10:
            return theta + step
        if not reach < longest:
            break
        floor = (height or hill.height_at(theta)) * (1 + 1e-12)
        while (height := hill.height_at(theta + step)) < floor:
            step /= 2
        theta = theta + step
    return None
