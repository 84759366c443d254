"""True things to say about a wrong answer whose mistake is not recognised."""

from collections.abc import Sequence

import numpy as np

from ..core.maths import Array
from .exercise import Exercise, Result
from .model import agree, is_finite
from .report import should_return


def hint(exercise: Exercise, pairs: Sequence[tuple[Result, Result]]) -> str:
    """`pairs` holds what came back and what should have, for each input that gave numbers."""
    for got, want in pairs:
        for one, other in zip(got, want, strict=True):
            if one.squeeze().shape != other.squeeze().shape:
                return _wrong_shape(exercise, one, other)
    unknown = "This is not a mistake that the checker recognises."
    if not all(is_finite(got) for got, _ in pairs):
        return (
            f"{unknown} It gives nan or inf on ordinary numbers: look for a division by 0, or the "
            "log of a number that is not positive."
        )
    returned, right = (
        np.concatenate([part.ravel() for result in side for part in result])
        for side in zip(*pairs, strict=True)
    )
    if (returned == returned[0]).all():
        return f"Every number that your function returned was {returned[0]:g}, whatever the input."
    if agree((returned,), (right,), 5e-3):
        return (
            "Your values are close, but not exact. Look for rounding, a constant typed with too "
            "few digits, or a small number added for safety."
        )
    factor = returned @ right / (right @ right)
    if agree((returned,), (factor * right,), 1e-6):
        return f"{unknown} On every input, your result is {factor:.4g} times the right one."
    if agree(*pairs[0], 1e-6):
        return f"{unknown} It is right on a simpler input, so look at what is new in the one below."
    return f"{unknown} Work through the input below by hand, then compare each step with your code."


def _wrong_shape(exercise: Exercise, got: Array, want: Array) -> str:
    def words(array: Array) -> str:
        return f"an array of shape {array.shape}" if array.ndim else "a single number"

    text = f"Your function gave {words(got)} where {words(want)} was due. {should_return(exercise)}"
    if got.squeeze().ndim == 2 > want.ndim:
        text += " An unexpected grid often comes from a column, shape (m, 1), meeting shape (m,)."
    return text
