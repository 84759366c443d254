"""The height of the fit over a grid of two parameters, for contour maps."""

from functools import cached_property

import numpy as np
import scipy  # which loads ndimage, a slow import, only if a map needs it
from numpy.typing import NDArray

from ...core.maths import Array, sigmoid
from ..records import Grid
from .examples import Example

Window = tuple[tuple[float, float], tuple[float, float]]
SIDE = 45


class Terrain(Grid):
    @cached_property
    def _spline(self) -> Array:
        return scipy.ndimage.spline_filter(self.heights)

    def misleading(self, path: Array, heights: Array) -> NDArray[np.bool_]:
        """The steps that go down on the map while the fit improves through the hidden parameter."""
        if self.hidden is None:
            return np.zeros(len(path) - 1, bool)
        corner = np.array([self.across[0], self.up[0]])
        cell = np.array([self.across[1], self.up[1]]) - corner
        places = ((path[:, [0, self.slope]] - corner) / cell).clip(0, SIDE - 1).T
        seen = scipy.ndimage.map_coordinates(self._spline, places, prefilter=False, mode="mirror")
        return (seen[1:] < seen[:-1] - 1e-7 * np.abs(seen[1:])) & (heights[1:] >= heights[:-1])


def can_map(example: Example) -> bool:
    """Two or three parameters, and few enough rows to work out the whole grid in a moment."""
    rows, parameters = example.X.shape
    return (parameters == 2 and rows <= 10_000) or (parameters == 3 and rows <= 1000)


def strongest(example: Example) -> int:
    """The feature that does most to the score. Hiding a weaker one distorts the map least."""
    return 1 + int(np.argmax(np.abs(example.goal * example.X.std(axis=0))[1:]))


def window_around(example: Example, start: Array) -> Window:
    """Centred on the goal, with room for the start and for overshooting it."""
    shown = [0, strongest(example)]
    goal, start = example.goal[shown], start[shown]
    size = _typical(example.X[:, shown])
    reach = (2 if example.classes else np.abs(example.y).mean() / 2 or 1) / size
    half = np.maximum(1.3 * np.abs(goal - start), reach)
    if size.max() < 4 * size.min():  # equal spans keep the valley's true shape
        half[:] = max(half.max(), 1.3 * np.linalg.norm(goal - start))
    low, high = goal - half, goal + half
    return (low[0], high[0]), (low[1], high[1])


def survey(example: Example, window: Window) -> Terrain:
    across, up = (np.linspace(low, high, SIDE) for low, high in window)
    slope, parameters = strongest(example), example.X.shape[1]
    hidden = 3 - slope if parameters == 3 else None
    thetas = np.zeros((SIDE * SIDE, parameters))
    thetas[:, 0], thetas[:, slope] = across.repeat(SIDE), np.tile(up, SIDE)
    if hidden:
        thetas[:, hidden] = best_weights(thetas @ example.X.T, example.X[:, hidden], example.y)
    heights = example.objective.height(thetas).reshape(SIDE, SIDE)
    return Terrain(slope, hidden, across, up, heights, example.best)


def best_weights(scores: Array, x: Array, y: Array) -> Array:
    """For each row of scores, the best weight for one more column: where its pulls cancel."""
    high = 2 * (np.abs(scores).max(axis=1) + 5) / _typical(x)
    low = -high
    for _ in range(17):
        middle = (low + high) / 2
        over = sigmoid(scores + middle[:, None] * x) @ x > y @ x
        low, high = np.where(over, low, middle), np.where(over, middle, high)
    return (low + high) / 2


def _typical(columns: Array) -> Array:
    size = np.sqrt((columns**2).mean(axis=0))
    return np.where(size > 0, size, 1)
