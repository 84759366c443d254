"""Lesson 01: gradient descent on the squared error."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..core.maths import Array, rate_limit
from . import controls as kinds
from . import examples
from .learner import Function, Learner
from .live import Lab
from .scene import Scene, vector
from .training_scene import (
    BatchScene,
    lab_arguments,
    next_step,
    preset_rates,
    rate_presets,
    rate_range,
    start_controls,
)

MOST = 1000


def lms(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    gradient: Function | None = None,
    step: Function | None = None,
    **settings: Any,
) -> Lab:
    """Descend J by the batch LMS rule, on your one feature or on house prices.

    `step(theta, X, y, learning_rate)`, or `gradient(theta, X, y)` giving the gradient of J, draws
    your own run as well.
    """
    own, learner = examples.from_arrays(X, y, linear=True), Learner.of(gradient, step)
    start = np.zeros(2)
    if own:
        rates = preset_rates(own)
        controls = kinds.training(rates.about_right, rate_range(rates), 30, MOST)
    else:
        controls = kinds.training(0.0003, (1e-6, 0.1), 30, MOST)
    controls |= start_controls(own or examples.houses())

    def stage(figure: Figure, units: str) -> Scene:
        example = own or examples.houses(standardise=units == "standardised")
        limit = rate_limit(example.X)

        def lines(theta: Array, rate: float) -> list[str]:
            side = "below" if rate < limit else "above"
            return [
                next_step(example, theta, rate),
                f"α is {side} the limit 2/λmax = {limit:.3g}. "
                f"Least squares gives θ = {vector(example.goal, 2)}.",
            ]

        presets = rate_presets(preset_rates(example), (100, MOST, 12, 12))
        return BatchScene(example, controls, start, presets, learner, lines=lines).draw(figure)

    if not own:
        controls["units"] = kinds.choice("area in", ["thousands of sq ft", "standardised"])
    arguments = lab_arguments(own, learner)
    scene = (lambda figure: stage(figure, "")) if own else stage
    return Lab("lms", controls, scene, settings, arguments=lambda: arguments)
