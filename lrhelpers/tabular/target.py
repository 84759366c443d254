"""Turns the target column into 0s and 1s, and decides which class the 1s are."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.maths import Array
from ..core.validation import DataError
from .columns import (
    NO_NUMBER,
    Cells,
    Codes,
    Level,
    as_table,
    column_named,
    key_of,
    listed,
    merged_spellings,
    quoted,
)

MAX_LABELS = 1000

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f"}
_NEGATIONS = ("no ", "not ", "non", "no-", "not-", "no_", "not_", "un")


@dataclass(frozen=True)
class Target:
    """The column to predict, the label that counts as 1, and those that count as 0."""

    name: Hashable
    positive: Level
    rest: list[Level]

    @property
    def negative(self) -> Any:
        return self.rest[0].value if len(self.rest) == 1 else f"not {self.positive.text}"


def target_labels(table: pd.DataFrame, target: Hashable) -> list[Any]:
    """The target's labels, cleaned and sorted. Of two, `fit` predicts the last by default."""
    return [level.value for level in _labels(column_named(as_table(table), target))[1].values()]


def read_target(column: pd.Series, positive: Any) -> tuple[Target, Array, list[str]]:
    """The target, y with NaN for its blanks, and notes on how it was read."""
    codes, levels = _labels(column)
    labels = [level.value for level in levels.values()]
    name = quoted(column.name)
    if len(labels) < 2:
        found = f"only one label, {listed(labels)}" if labels else "no labels"
        raise DataError(
            f"The target {name} has {found}. A classifier needs rows of two classes to learn from."
        )
    if positive is None and len(labels) > 2:
        raise DataError(
            f"The target {name} has {len(labels):,} labels: {listed(labels, 12)}. Logistic "
            f"regression needs two classes. Choose one to predict against the rest, as in "
            f"positive={labels[-1]!r}, or choose another target."
        )
    chosen = list(levels)[-1] if positive is None else _place_of(positive, levels, name)
    y = np.full(max(codes.max(), chosen) + 2, np.nan)  # the spare last entry is for code −1
    y[list(levels)] = 0
    y[chosen] = 1
    rest = [level for place, level in levels.items() if place != chosen]
    notes = merged_spellings(column.name, levels.values())
    if len(rest) > 1:
        notes.append(f"In {name}, {listed([level.value for level in rest])} count as one class.")
    return Target(column.name, levels[chosen], rest), y[codes], notes


def _labels(column: pd.Series) -> tuple[Codes, dict[int, Level]]:
    """Each row's code, and the label for each code that does not stand for a blank."""
    cells = Cells(column)
    if len(cells.distinct) > MAX_LABELS:
        raise DataError(
            f"The target {quoted(column.name)} has {len(cells.distinct):,} different values, such "
            f"as {listed(cells.distinct[:3].tolist())}. Logistic regression needs two classes. "
            "Choose another target, or make a yes-or-no column from this one."
        )
    codes, found = cells.levels()
    levels = dict(enumerate(found))
    sure = {place: level for place, level in levels.items() if level.key not in NO_NUMBER}
    if len(sure) >= 2:
        # Beside regions or garages, NA and None are labels. Beside answers or numbers, blanks.
        answers = all(
            level.key in _YES_OR_NO or level.key.lstrip("+-").isdigit() for level in sure.values()
        )
        words = () if answers else ("na", "none")
        levels = {i: level for i, level in levels.items() if i in sure or level.key in words}
    if len(levels) == 2:
        first, last = (level.key for level in levels.values())
        if (first, last) == ("+", "-") or last in (word + first for word in _NEGATIONS):
            levels = dict(reversed(levels.items()))  # predict "churn", not "no churn"
    return codes, levels


def _place_of(positive: Any, levels: dict[int, Level], name: str) -> int:
    key = key_of(positive)
    for wanted in key, {"true": "1", "false": "0", "1": "true", "0": "false"}.get(key):
        for place, level in levels.items():
            if level.key == wanted:
                return place
    raise DataError(
        f"positive={positive!r} is not a label of {name}. "
        f"Choose one of {listed([level.value for level in levels.values()], 12)}."
    )
