"""Decides which columns are features, and turns each into the numbers that the model weighs."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..core.validation import DataError
from .columns import (
    Cells,
    Level,
    Mask,
    as_table,
    column_named,
    first_cell,
    key_of,
    listed,
    merged_spellings,
    quoted,
    read_numbers,
)
from .survey import Survey

MAX_TERMS = 500
"""The most encoded columns that one model may have."""

_UNSEEN = -2


@dataclass(frozen=True)
class Feature:
    """A column as the model knows it: numbers, or `levels` of which the first is the baseline."""

    name: Hashable
    levels: list[Level] | None = None

    def read(self, table: pd.DataFrame) -> "Reading":
        """This feature in a table to predict for."""
        column = column_named(table, self.name)
        if self.levels is None:
            return Reading(self, *read_numbers(column))
        cells = Cells(column)
        known = {"": -1} | {level.key: place for place, level in enumerate(self.levels)}
        places = [known.get(key_of(cell), _UNSEEN) for cell in cells.distinct]
        codes = cells.per_row(np.array(places, dtype=np.intp), -1)
        return Reading(self, codes, codes == -1)


@dataclass(frozen=True, eq=False)
class Reading:
    """A feature's cells in one table: numbers, or places among its levels."""

    feature: Feature
    values: Any
    blank: Mask | None
    notes: list[str] = field(default_factory=list)

    def on_rows(self, rows: Mask | slice) -> "Reading":
        """Only these rows, none of them blank, and only the levels that occur in them."""
        values, levels = self.values[rows], self.feature.levels
        if levels is None:
            return Reading(self.feature, values, None, self.notes)
        occurs = np.bincount(values, minlength=len(levels)) > 0
        feature = Feature(self.feature.name, [levels[place] for place in np.flatnonzero(occurs)])
        return Reading(feature, (occurs.cumsum() - 1)[values], None, self.notes)


def default_features(table: pd.DataFrame, target: Hashable) -> list[Hashable]:
    """The columns that `fit` reads when `features` is not given.

    A number column with a typo is among them, so that `fit` can point to the typo.
    """
    others = _others(as_table(table), target)
    return [column.name for column in others if not Survey(column).objection()]


def read_features(
    table: pd.DataFrame, target: Hashable, features: Iterable[Hashable] | None
) -> tuple[list[Reading], list[str]]:
    """The chosen columns, or else all that suit, with a note on each that was left out."""
    columns = _others(table, target) if features is None else _chosen(table, target, features)
    readings, notes = [], []
    for column in columns:
        survey = Survey(column)
        if objection := survey.objection() if features is None else survey.lacks_variety():
            notes.append(f"Left out {quoted(column.name)}: {objection}.")
            continue
        readings.append(_reading(survey))
        if len(readings) > MAX_TERMS:
            raise too_many_terms(f"The table has {table.shape[1]:,} columns")
        if features is None and survey.counts_rows():
            notes.append(
                f"{quoted(column.name)} goes up by 1 in every row. If it is only a row number, "
                "leave it out of features."
            )
    if not readings and (notes or features is None):
        raise DataError(
            " ".join([f"There is no column to predict {quoted(target)} from.", *notes[:8]])
            + " Name columns of numbers or categories in features."
        )
    return readings, notes


def read_again(table: pd.DataFrame, features: list[Feature]) -> tuple[list[Reading], Mask]:
    """A model's features in a table to predict for, and the rows in which one is blank.

    A label that training never saw is refused, unless its row cannot be predicted anyway.
    """
    readings = [feature.read(table) for feature in features]
    blank = np.zeros(len(table), dtype=bool)
    for reading in readings:
        if reading.blank is not None:
            blank |= reading.blank
    for feature, reading in zip(features, readings, strict=True):
        if feature.levels and (unseen := (reading.values == _UNSEEN) & ~blank).any():
            cell = first_cell(column_named(table, feature.name), unseen)
            raise DataError(
                f"Column {quoted(feature.name)} has {cell}, a label that the model never saw. "
                f"It knows {listed([level.value for level in feature.levels], 12)}. "
                "Correct or empty that cell, or fit again with rows that have this label."
            )
    return readings, blank


def too_many_terms(cause: str) -> DataError:
    return DataError(
        f"{cause}, and a model is limited to {MAX_TERMS} encoded columns. "
        "Choose fewer features, or merge rare labels."
    )


def _others(table: pd.DataFrame, target: Hashable) -> Iterable[pd.Series]:
    column_named(table, target)
    names = [str(name) for name in table.columns.tolist()]
    unique = len(set(names)) == len(names)
    for name, (_, column) in zip(names, table.items(), strict=True):
        if name != str(target):
            yield column if unique else column_named(table, name)


def _chosen(table: pd.DataFrame, target: Hashable, features: Any) -> list[pd.Series]:
    one_name = isinstance(features, str) or not isinstance(features, Iterable)
    names = {str(name): name for name in ([features] if one_name else features)}
    if str(target) in names:
        raise DataError(
            f"{quoted(target)} is the target, so it cannot be a feature too. "
            "Take it out of features."
        )
    if len(names) > MAX_TERMS:
        raise too_many_terms(f"There are {len(names):,} features")
    return [column_named(table, name) for name in names.values()]


def _reading(survey: Survey) -> Reading:
    column, cells, name = survey.column, survey.cells, survey.column.name
    if survey.kind == "numbers" or survey.kind == "dressed numbers":  # the latter are refused
        return Reading(Feature(name), *read_numbers(column, cells))
    if cells is None or survey.kind != "labels":
        raise DataError(
            f"Column {quoted(name)} holds {survey.kind}, which a model cannot weigh. Turn them "
            "into plain numbers first, such as a year or a count of days."
        )
    if len(cells.distinct) > 10 * MAX_TERMS:
        raise too_many_terms(f"{quoted(name)} has {len(cells.distinct):,} labels")
    codes, levels = cells.levels()
    notes = survey.notes + merged_spellings(name, levels)
    return Reading(Feature(name, levels), codes, codes < 0, notes)
