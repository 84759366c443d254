"""The small tables that answers are tried on."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from ..exercise import Case

FAR_SCORES = (-40, 40, -1000, 1000, -2000, 2000, -12, 12)
"""h rounds to 1 before 40, and eᶻ overflows before 1000. A clipped answer is the same at 2000."""


def case(*arguments: Any, score: float | None = None) -> Case:
    """Lists become arrays of floats. Giving a `score` makes it an edge case."""
    floats = tuple(np.array(argument, dtype=float)[()] for argument in arguments)
    return Case(floats, edge=score is not None, score=score or 0)


def with_ones(*rows: Sequence[float]) -> list[list[float]]:
    return [[1, *row] for row in rows]


def followed_by(cases: Sequence[Case], values: Sequence[float]) -> list[Case]:
    """Each case with one more argument, taken from `values` in turn."""
    return [
        Case((*each.arguments, value), each.edge, each.score)
        for each, value in zip(cases, cycle(values))
    ]


_THREE = with_ones([1], [-2], [3])
_FOUR = with_ones([2, 1], [-1, 3], [0, -2], [1, 1])
_FIVE = with_ones([1, 2], [-2, 1], [3, -1], [0.5, 0], [-1, -1.5])
_SEVEN = with_ones(
    [0.5, -1.2, 2],
    [1.5, 0.3, -0.7],
    [-2, 0.8, 0.4],
    [0.1, -0.6, -1.1],
    [2.2, 1.9, 0.9],
    [-0.9, -1.4, 1.3],
    [1.1, 2.4, -1.8],
)

# Some tables are square, because broadcasting that would otherwise raise gives numbers there.
LINEAR = [
    case([1, 2], [[1, 3]], [4]),
    case([1, 2], with_ones([1], [2]), [5, 4]),
    case([-1, 2], _THREE, [3, -1, 2]),
    case([1, -2, 3], _FOUR[:3], [2, 0, -1]),
    case([0, 0, 0], _FOUR, [1, -2, 3, 5]),
    case([2, -1, 0.5], _FIVE, [30, -12.5, 4, 0, 150]),
    case([0.7, -1.3, 0.4, 2.1], _SEVEN, [1.5, -2.2, 3.1, 0.4, 2.8, 6.3, -1.7]),
]

# In the cases with small θ every score lies between 0 and 1. A log-likelihood with the sigmoid left
# out is finite there, and so can be recognised.
LOGISTIC = [
    case([-1, 1], [[1, 3]], [1]),
    case([-1, 1], [[1, 3]], [0]),
    case([1, -1], with_ones([2], [-1]), [1, 0]),
    case([0.4, 0.1], _THREE, [1, 0, 1]),
    case([1, -1, 0.5], _FOUR[:3], [0, 1, 1]),
    case([0, 0, 0], _FOUR, [1, 0, 0, 0]),
    case([0.3, 0.2, 0.1], _FOUR, [0, 1, 1, 1]),
    case([-0.5, 1, -0.75], _FIVE, [1, 0, 0, 1, 0]),
    case([0.45, -0.11, 0.07, 0.13], _SEVEN, [1, 0, 0, 1, 1, 0, 1]),
    # The unlikely label comes first, because a failure there is the plainer one to show.
    *(case([0, z], [[1, 1]], [y], score=z) for z in FAR_SCORES for y in (z < 0, z > 0)),
    case([0, 1000], with_ones([-1], [0], [1]), [1, 1, 0], score=1000),
]
