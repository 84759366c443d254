"""Explains, in the table's own names, why a design has no best fit."""

import numpy as np

from ..core.climbing import Outcome
from ..core.separation import separating_columns, separation_error
from ..core.validation import DataError, SeparationError
from .columns import listed, quoted
from .design import Design
from .features import Feature


def check_width(design: Design) -> None:
    """Refuses more terms than the rows can settle, rather than keep whichever came first."""
    rows, terms = design.basis.Z.shape
    if terms > rows and terms - len(design.redundant) == rows:
        raise SeparationError(
            f"There are more columns ({terms}, with the intercept) than rows ({rows}), so any "
            "labels could be separated and there is no finite best fit. "
            "Add a penalty, such as l2=1, or choose fewer features."
        )


def no_top(design: Design, outcome: Outcome, l2: float) -> DataError:
    if outcome != "separated":
        return SeparationError(
            "The classes are so nearly separated that rounding hides the best fit. "
            f"Use a {'larger ' if l2 else ''}penalty, such as l2={max(1, 10 * l2):g}."
        )
    culprits = [design.encoded[j - 1] for j in separating_columns(design.basis, design.y)]
    causes = [f"One cut in {quoted(t.feature.name)} splits them." for t in culprits if not t.level]
    for feature in design.features:
        if feature.levels and (pure := _pure_levels(design, feature)):
            causes.append(f"In {quoted(feature.name)}, only one class occurs with {listed(pure)}.")
    return separation_error(causes)


def _pure_levels(design: Design, feature: Feature) -> list[object]:
    """The labels of `feature`, its baseline included, that occur with only one class."""
    assert feature.levels
    basis = design.basis
    places = np.zeros(len(design.y), dtype=np.intp)
    columns = [(j, t.level) for j, t in enumerate(design.encoded, 1) if t.feature is feature]
    for j, level in columns:
        places[basis.Z[:, j] * basis.scale[j] + basis.centre[j] > 0.5] = level or 0
    rows, ones = np.bincount(places), np.bincount(places, design.y)
    pure = (rows > 0) & ((ones == 0) | (ones == rows))
    return [feature.levels[place].value for place in np.flatnonzero(pure)]
