"""The three panels, presets and readout that the training labs share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import floor, log10
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import look
from ..core import maths
from ..core.maths import Array
from ..core.run import Run
from ..core.training import Plan
from . import controls as kinds
from .climb import Climb
from .controls import Controls
from .examples import Example
from .learner import Learner
from .panels.data import data_panel
from .panels.marks import Track
from .panels.parameters import SUBSCRIPTS, Contours, ShowTrack, Weights
from .panels.progress import Progress
from .scene import Pointer, Readout, Scene, Settings, number, vector
from .terrain import Window, can_map, survey, window_around

START = ("start_intercept", "start_slope")
PRESETS = ("too small", "about right", "zigzag", "too large")


class Rates(NamedTuple):
    too_small: float
    about_right: float
    zigzag: float
    too_large: float


class Panels:
    """Left to right: the model on its data, θ, and the fit over time."""

    def __init__(
        self,
        figure: Figure,
        example: Example,
        start: Array,
        most: int,
        *,
        unit: str = "iteration",
        window: Window | None = None,
    ) -> None:
        left, middle, right = figure.subplots(1, 3)
        self._data = data_panel(left, example)
        self.parameters: Contours | Weights
        if can_map(example):
            terrain = survey(example, window or window_around(example, start))
            self.parameters = Contours(middle, terrain, symbol(example))
        else:
            self.parameters = Weights(middle, example.features, example.goal)
            self.parameters.aim(example.best)
        self._progress = fit_over_time(right, example, start, most, unit)
        if example.best is not None:
            self._progress.mark_best(example.height_at(example.best))

    def runner(self, style: look.Style, label: str = "") -> ShowTrack:
        """Adds one run to all three panels, and gives the function that moves it."""
        model, trail = self._data.model(style), self.parameters.trail(style)
        progress = self._progress.trail(style, label)

        def show(track: Track) -> None:
            model(track.path[-1])
            trail(track)
            progress(track)

        return show

    def pointer(self, controls: Controls, start: Array) -> Pointer | None:
        """Fits any start sliders to the contour map, and puts them at `start`."""
        if not isinstance(self.parameters, Contours):
            return None
        axes, slope = self.parameters.axes, self.parameters.terrain.slope
        for name, j, limits in zip(
            START, (0, slope), (axes.get_xlim(), axes.get_ylim()), strict=True
        ):
            step = 10.0 ** floor(log10((limits[1] - limits[0]) / 60))
            kinds.set_range(controls[name], *(round(limit / step) * step for limit in limits))
            kinds.set_step(controls[name], step)
            controls[name].value, controls[name].description = start[j], f"start θ{SUBSCRIPTS[j]}"
        return Pointer(axes, *START)

    def start(self, controls: Controls, start: Array) -> tuple[float, ...]:
        """`start`, moved to where the start sliders say."""
        moved = start.copy()
        if isinstance(self.parameters, Contours):
            moved[[0, self.parameters.terrain.slope]] = [
                kinds.read(controls[name]) for name in START
            ]
        return tuple(moved)


def fit_over_time(axes: Axes, example: Example, start: Array, most: int, unit: str) -> Progress:
    """With room for a run to get somewhat worse than it began."""
    worst = 1.5 * min(example.height_at(start), example.height_at(0 * start), -1e-9)
    if not example.linear:
        ylim = worst, -0.04 * worst
        return Progress(
            axes, title="The climb", ylabel=symbol(example), ylim=ylim, most=most, unit=unit
        )
    sign, ylabel = (-1e-6, "J (millions)") if worst < -1e7 else (-1, "J")
    return Progress(
        axes, title="The cost", ylabel=ylabel, ylim=(0, sign * worst), most=most, sign=sign
    )


def symbol(example: Example) -> str:
    return "J" if example.linear else "ℓ − penalty" if example.l2 else "ℓ"


def start_controls(example: Example) -> Controls:
    """Sliders for the two parameters on the contour map. The scene sets their ranges and labels."""
    return {name: kinds.slider("start", 0, -1, 1, 0.1) for name in START if can_map(example)}


def preset_rates(example: Example, goal: Array | None = None) -> Rates:
    """Rates placed about 2 / curvature, past which batch steps cannot settle at the optimum."""
    if example.linear:
        limit = maths.rate_limit(example.X)
        shares = (0.002, 0.5, 0.92, 1.02)
    else:
        hessian = maths.hessian(example.goal if goal is None else goal, example.X)
        limit = 2 / (np.linalg.norm(hessian, 2) + example.l2)
        # The hill curves more sharply at θ = 0 than at its top, so a smooth run needs less.
        safe = 1.5 / (1 / (2 * maths.rate_limit(example.X)) + example.l2) / limit
        shares = (0.003 * safe, min(safe, 0.6), 1.08, 1.8)
    return Rates(*(float(share * limit) for share in shares))


def rate_presets(rates: Sequence[float], iterations: Sequence[int]) -> dict[str, Settings]:
    return {
        name: {"learning_rate": rate, "iterations": count}
        for name, rate, count in zip(PRESETS, rates, iterations, strict=False)
    }


def rate_range(rates: Rates) -> tuple[float, float]:
    """Whole powers of ten that hold the presets, with room on both sides."""
    low, high = floor(log10(rates.too_small)), floor(log10(rates.too_large)) + 2
    return 10.0**low, 10.0**high


def report(run: Run, *lines: str) -> Readout:
    return Readout(f"{run.status.capitalize()}.", run.advice, lines)


def standing(example: Example, track: Track, rate: str, iterations: int) -> str:
    """Such as "α = 0.001, 500 iterations: ℓ = -4.276, 7 of 10 right."."""
    height, count = track.heights[-1], f"{iterations:,} iteration{'s' * (iterations != 1)}"
    if example.linear:
        return f"{rate}, {count}: J = {number(-height, 0 if height < -1e4 else 3)}."
    return (
        f"{rate}, {count}: {symbol(example)} = {number(height)}, {example.score(track.path[-1])}."
    )


def next_step(example: Example, theta: Array, rate: float) -> str:
    """The update rule with this moment's numbers in it."""
    with np.errstate(all="ignore"):
        slope = example.direction(theta, example.X, example.y)
        after = theta + rate * slope
    if not np.isfinite(after).all():
        return "θ has grown past the largest number that a computer can hold."
    power = floor(log10(np.abs(after).max() or 1))
    decimals = min(max(4 - power, 1), 4) if power > -3 else min(3 - power, 15)
    return (
        f"Next step: θ = {vector(theta, decimals)} + {rate:.3g} × {vector(slope, 2)} "
        f"= {vector(after, decimals)}"
    )


@dataclass
class BatchScene:
    """Batch steps on one example, beside the learner's own if there is one.

    `lines(θ, α)` gives the readout's lines after the first; by default, the next update.
    """

    example: Example
    controls: Controls
    start: Array
    presets: dict[str, Settings]
    learner: Learner | None = None
    window: Window | None = None
    lines: Callable[[Array, float], list[str]] | None = None

    def draw(self, figure: Figure) -> Scene:
        example, learner, controls = self.example, self.learner, self.controls
        most = controls["iterations"].max
        panels = Panels(figure, example, self.start, most, window=self.window)
        show = panels.runner(look.MAIN, "the course's" if learner else "")
        show_theirs = learner and panels.runner(look.LEARNER, "yours")

        @lru_cache(maxsize=1)
        def train(rate: float, start: tuple[float, ...]) -> tuple[Climb, Climb | None]:
            plan = Plan(example, np.array(start), rate)
            return Climb(plan), learner.climb(plan) if learner else None

        def frame(learning_rate: float, iterations: int) -> Readout:
            ours, theirs = train(learning_rate, panels.start(controls, self.start))
            run, track = ours.run(iterations), ours.track(iterations)
            show(track)
            lines = [standing(example, track, f"α = {learning_rate:.3g}", iterations)]
            if self.lines:
                lines += self.lines(run.theta, learning_rate)
            else:
                lines.append(next_step(example, run.theta, learning_rate))
            if learner and theirs and show_theirs:
                show_theirs(their_track := theirs.track(iterations))
                lines.append(learner.compare(their_track, track, example.linear))
            return report(run, *lines)

        pointer = panels.pointer(controls, self.start)
        home = {name: controls[name].value for name in START if pointer}
        presets = {name: {**home, **settings} for name, settings in self.presets.items()}
        return Scene(frame, presets, pointer)


def lab_arguments(own: Example | None, learner: Learner | None) -> list[str]:
    """What a training lab's line of code needs besides its controls."""
    return (["X", "y"] if own else []) + ([learner.argument] if learner else [])
