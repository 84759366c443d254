"""Lesson 05: stochastic ascent races batch ascent."""

from functools import lru_cache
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
from .training_scene import Panels, lab_arguments, report, standing, start_controls

MOST = 150
CONSTANT, DECAYING, CLASSIC = "constant α", "α / (1 + t)", "4 / (1 + t + k) + 0.01"
PRESETS = {
    "too small": (0.0003, 10, CONSTANT),
    "about right": (0.05, 20, CONSTANT),
    "zigzag": (0.3, 20, CONSTANT),
    "too large": (2, 20, CONSTANT),
    "settling": (0.3, 100, DECAYING),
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
    controls = kinds.training(0.05, (1e-5, 10), 5, MOST) | {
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
                f"{example.score(rival.path[-1])}. Updates: {iterations} against "
                f"{iterations * ours.plan.updates_per_pass:,}.",
            ]
            if learner and theirs and show_theirs:
                show_theirs(their_track := theirs.track(iterations, in_rows=True))
                lines.append(learner.compare(their_track, track, linear=False))
            return report(ours.run(iterations), *lines)

        # The presets suit standardised features. Longer rows push harder, so they get less.
        scale = min(1, 3 / (example.X**2).sum(axis=1).mean())
        presets = {
            name: {
                "learning_rate": rate * scale,
                "iterations": iterations,
                "schedule": schedule,
                "batch_size": 1,
            }
            for name, (rate, iterations, schedule) in PRESETS.items()
        }
        return Scene(frame, presets, panels.pointer(controls, start))

    if not own:
        controls["data"] = kinds.choice("data", ["penguins", "ten points"])
    scene = (lambda figure: stage(figure, "")) if own else stage
    arguments = lab_arguments(own, learner)
    return Lab("stochastic_ascent", controls, scene, settings, arguments=lambda: arguments)
