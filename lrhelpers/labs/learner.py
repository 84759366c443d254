"""Trains with a learner's own function, so that a lab can draw its path beside the right one."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from ..core.diagnosis import turning_back
from ..core.maths import Array
from ..core.training import Plan
from ..core.validation import DataError
from ..exercises.attempt import describe_error, is_stub
from .climb import Climb
from .panels.marks import Track
from .scene import number

Function = Callable[..., Any]
OVERFLOWING = 1e100
"""Past this size of θ, a NaN is the diverging run's doing and not the learner's."""


class Learner:
    """Either `gradient(theta, X, y)`, of ℓ or of the cost J, or `step(theta, X, y, rate)`."""

    def __init__(self, gradient: Function | None, step: Function | None) -> None:
        self._keyword, function = ("step", step) if gradient is None else ("gradient", gradient)
        if not callable(function) or (gradient is not None and step is not None):
            raise DataError(
                "Give the lab one function, by its name with no brackets: "
                "gradient=my_gradient or step=my_step."
            )
        self._function: Function = function
        self._trouble = ""

    @classmethod
    def of(cls, gradient: Function | None, step: Function | None) -> "Learner | None":
        return None if gradient is None and step is None else cls(gradient, step)

    @property
    def argument(self) -> str:
        name = getattr(self._function, "__name__", "")
        return f"{self._keyword}={name if name.isidentifier() else f'my_{self._keyword}'}"

    def climb(self, plan: Plan) -> Climb:
        self._trouble = ""
        return Climb(plan, self._steps(plan))

    def compare(self, theirs: Track, right: Track, linear: bool) -> str:
        """A line for the readout."""
        if is_stub(self._function):
            return "Your function is not written yet, so only the course's run moves."
        if self._trouble:
            return f"Your function stopped the run. {self._trouble}"
        if _agree(theirs.path[:6], right.path[:6]):
            if _agree(theirs.path[-1], right.path[-1]):
                return "Your function (dashed) follows the course's path exactly."
            if turning_back(right.path).any():
                return (
                    "Your function (dashed) starts on the course's path. "
                    "In a run that swings like this, rounding alone can part them later."
                )
        first, last = theirs.heights[[0, -1]]
        score = f"J = {number(-last, 0)}" if linear else f"ℓ = {number(last)}"
        if last < first < right.heights[-1]:
            way = "uphill, to a higher cost" if linear else "downhill"
            return f"Your function (dashed) walks {way}: {score}, worse than at the start."
        return f"Your function (dashed) takes another path, to {score}."

    def _steps(self, plan: Plan) -> Iterator[Array]:
        theta = plan.start
        for X, y, rate in plan.batches():
            # Copies, so that a function which changes its inputs cannot spoil the lab.
            given = theta.copy(), np.array(X, ndmin=2), np.array(y, ndmin=1)
            if self._keyword == "step":
                answer = self._call(*given, rate)
            elif (answer := self._call(*given)) is not None:
                answer = theta + (-rate if plan.problem.linear else rate) * answer
            if answer is None:
                return
            yield (theta := answer)

    def _call(self, theta: Array, *rest: Any) -> Array | None:
        try:
            with redirect_stdout(io.StringIO()):
                result = self._function(theta, *rest)
            if result is None:
                self._trouble = "It returned nothing: end it with a return statement."
            elif (answer := np.array(result, dtype=float).ravel()).size != theta.size:
                self._trouble = f"It gave {answer.size} numbers, where θ has {theta.size}."
            elif np.isnan(answer).any() and np.abs(theta).max() < OVERFLOWING:
                self._trouble = "It gave NaN, which means that some step was not a number."
            else:
                return answer
        except Exception as error:
            self._trouble = describe_error(error)
        return None


def _agree(theirs: Array, right: Array) -> bool:
    return theirs.shape == right.shape and np.allclose(theirs, right, atol=1e-8)
