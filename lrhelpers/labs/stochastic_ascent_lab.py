"""Lesson 05: stochastic ascent races batch ascent."""

from functools import lru_cache
from math import floor, log10
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import look
from ..core.training import Plan, Schedule, decaying_rate
from . import controls as kinds
from . import examples
from .batch_ascent_lab import choose
from .climb import Climb
from .learner import Function, Learner
from .live import Lab
from .scene import Readout, Scene, number
from .training_scene import (
    Panels,
    Rates,
    lab_arguments,
    rate_presets,
    report,
    standing,
    start_controls,
)

MOST = 150
CONSTANT, DECAYING, CLASSIC = "constant α", "α / (1 + t)", "4 / (1 + t + k) + 0.01"
RATES = {
    "penguins": (Rates(0.0003, 0.05, 0.3, 2), (10, 20, 20, 20)),
    "ten points": (Rates(0.0001, 0.01, 0.1, 0.5), (50, MOST, 6, 7)),
}


def stochastic_ascent(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    gradient: Function | None = None,
    step: Function | None = None,
    **settings: Any,
) -> Lab:
    """Climb ℓ a few rows at a time, beside batch ascent given the same number of rows.

    `gradient(theta, X, y)` or `step(theta, X, y, learning_rate)` draws your own run as well.
    """
    own, learner = examples.from_arrays(X, y), Learner.of(gradient, step)
    first = own or examples.penguins()
    # The penguins' rates suit standardised features. Longer rows push harder, so they get less.
    scale = min(1, 3 / (first.X**2).sum(axis=1).mean()) if own else 1
    lowest = 10.0 ** floor(log10(1e-4 * scale))
    controls = kinds.training(0.05 * scale, (lowest, 10), 5, MOST) | {
        "batch_size": kinds.whole_slider("batch size", 1, 1, len(first.y)),
        "seed": kinds.whole_slider("shuffle seed", 0, 0, 99),
        **start_controls(first),
        "schedule": kinds.choice("schedule", [CONSTANT, DECAYING, CLASSIC]),
    }

    def stage(figure: Figure, data: str) -> Scene:
        example, start, window = choose(own, data)
        rows = controls["batch_size"].max = len(example.y)
        panels = Panels(figure, example, start, MOST * rows, unit="rows used", window=window)
        show_batch = panels.runner(look.RIVAL, "batch")
        show = panels.runner(look.MAIN, "stochastic")
        show_theirs = learner and panels.runner(look.LEARNER, "yours")

        @lru_cache(maxsize=1)
        def train(
            alpha: float, schedule: str, size: int, seed: int, origin: tuple[float, ...]
        ) -> tuple[Climb, Climb, Climb | None]:
            rates: dict[str, float | Schedule] = {
                CONSTANT: alpha,
                DECAYING: lambda passes_done, _: alpha / (1 + passes_done),
                CLASSIC: decaying_rate,
            }
            plan = Plan(example, np.array(origin), rates[schedule], size, seed)
            batch = Plan(example, plan.start, alpha if schedule == CLASSIC else rates[schedule])
            return Climb(plan), Climb(batch), learner.climb(plan) if learner else None

        def frame(
            learning_rate: float, iterations: int, batch_size: int, seed: int, schedule: str
        ) -> Readout:
            origin = panels.start(controls, start)
            ours, batch, theirs = train(learning_rate, schedule, batch_size, seed, origin)
            track, rival = (climb.track(iterations, in_rows=True) for climb in (ours, batch))
            show(track)
            show_batch(rival)
            alpha = f"{learning_rate:.3g}"
            rate = f"α = {alpha}" if schedule == CONSTANT else f"α = {schedule.replace('α', alpha)}"
            terms = (
                f"at α = {alpha}, so not a fair race" if schedule == CLASSIC else "at the same rate"
            )
            lines = [
                standing(example, track, f"{rate}, batch size {batch_size}", iterations),
                f"Batch ascent {terms}: ℓ = {number(rival.heights[-1])}, "
                f"{example.score(rival.path[-1])}. Steps: batch {iterations}, stochastic "
                f"{iterations * ours.plan.updates_per_pass:,}.",
            ]
            if learner and theirs and show_theirs:
                show_theirs(their_track := theirs.track(iterations, in_rows=True))
                lines.append(learner.compare(their_track, track, linear=False))
            return report(ours.run(iterations), *lines)

        rates, iterations = RATES[data or "penguins"]
        presets = rate_presets([rate * scale for rate in rates], iterations)
        presets["settling"] = {**presets["zigzag"], "iterations": 100, "schedule": DECAYING}
        presets = {
            name: {"schedule": CONSTANT, "batch_size": 1, **p} for name, p in presets.items()
        }
        return Scene(frame, presets, panels.pointer(controls, start))

    if not own:
        controls["data"] = kinds.choice("data", ["penguins", "ten points"])
    scene = (lambda figure: stage(figure, "")) if own else stage
    arguments = lab_arguments(own, learner)
    return Lab("stochastic_ascent", controls, scene, settings, arguments=lambda: arguments)
