"""Lesson 00: a model learns, with no symbols in sight."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...core.run import Plan
from ...plots import style
from ..panels.data import Plane
from ..panels.progress import Progress
from ..records import Track
from ..regression import examples
from ..regression.presets import Rates, rate_presets
from ..regression.runs import LazyRun
from ..shell import controls as make
from ..shell.lab import Lab
from ..shell.scene import Readout, Scene
from ..training import limits, report

MOST = 1000
START = np.array([0.5, -2.0, 1.0])
RATES = Rates(too_small=0.00005, about_right=0.02, zigzag=0.18, too_large=0.28)
IN_PLAIN_WORDS = {
    "converged": "The model has settled. More iterations would change almost nothing.",
    "still moving": "The model has not settled yet.",
    "oscillating": "Each correction overshoots, so the line swings.",
    "diverged": "The corrections grow without end.",
}


def first_look(**settings: Any) -> Lab:
    """Watch a boundary learn to tell male penguins from female ones."""
    controls = make.training(0.01, (1e-5, 1), 0, MOST)
    controls["learning_rate"].description = "learning rate"

    def stage(figure: Figure) -> Scene:
        birds = examples.penguins(real_units=True)
        left, right = figure.subplots(1, 2)
        show_model = Plane(left, birds).model(style.MAIN)
        show_score = Progress(
            right,
            title="How many it gets right",
            ylabel="penguins right",
            ylim=(0, len(birds.y)),
            most=MOST,
        ).trail(style.MAIN)
        train = lru_cache(maxsize=1)(
            lambda rate: LazyRun(Plan(birds.objective, START, rate), tracked=False)
        )

        def frame(learning_rate: float, iterations: int) -> Readout:
            run = train(learning_rate).run(iterations, limits(controls, iterations))
            scores = ((run.path @ birds.X.T >= 0) == birds.y).sum(axis=1)
            show_model(run.theta)
            show_score(Track(run.path, scores, np.arange(len(scores))))
            line = (
                f"Learning rate {learning_rate:.3g}, iteration {iterations:,}: "
                f"{birds.score(run.theta)}. It calls the "
                f"{'heavier' if run.theta[1] > 0 else 'lighter'} birds male."
            )
            words = f"{IN_PLAIN_WORDS[run.status]} {run.instructions}".strip()
            return replace(report(birds, run, "", iterations), explanation=words, lines=[line])

        return Scene(frame, rate_presets(RATES, (300, 500, 150, 150)), still={"iterations": 3})

    return Lab("first_look", controls, stage, settings)
