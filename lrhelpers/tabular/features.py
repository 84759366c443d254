"""Decides which columns are features, and turns each into the numbers that the model weighs."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..core.validation import DataError
from .columns import (
    NO_NUMBER,
    Cells,
    Level,
    Mask,
    as_table,
    column_named,
    counted,
    holds_numbers,
    key_of,
    listed,
    merged_spellings,
    quoted,
    read_numbers,
    to_numbers,
)

MAX_TERMS = 500
"""The most encoded columns that one model may have."""

MAX_DEFAULT_LEVELS = 60
"""A column with more labels than this is used only if `features` names it."""

_ID_ENDINGS = {"id", "uid", "uuid", "guid", "zip", "zipcode", "postcode", "phone"}
_COUNTER_WORDS = {
    *("", "unnamed", "index", "idx", "row", "rownames", "rownum", "no", "nr", "num", "number"),
    *("key", "code", "serial", "record", "case", "obs", "observation", "sample", "entry"),
    *("patient", "subject", "participant", "respondent", "student", "customer", "employee"),
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    rf"|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ t]\d\d?:.*)?"
)
_DRESSED_NUMBER = re.compile(r"[-+]?[$€£¥]? ?\d[\d,. ]*(%|[$€£¥]|[a-z]{1,3})?")


@dataclass(frozen=True)
class Feature:
    """A column as the model knows it: numbers, or `levels` of which the first is the baseline."""

    name: Hashable
    levels: list[Level] | None = None

    def read(self, table: pd.DataFrame) -> "Reading":
        """This feature in a table to predict for. A label that training never saw is refused."""
        column = column_named(table, self.name)
        if self.levels is None:
            return Reading(self, *read_numbers(column))
        cells = Cells(column)
        known = {"": -1} | {level.key: place for place, level in enumerate(self.levels)}
        places = np.array([known.get(key_of(cell), -2) for cell in cells.distinct], dtype=np.intp)
        if (places == -2).any():
            raise DataError(
                f"Column {quoted(self.name)} has {cells.first_of(places == -2)}, a label that the "
                f"model never saw. It knows {listed([level.value for level in self.levels], 12)}. "
                "Correct or empty that cell, or fit again with rows that have this label."
            )
        codes = cells.per_row(places, -1)
        return Reading(self, codes, codes < 0)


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
    return [column.name for column in others if not _Survey(column).objection()]


def read_features(
    table: pd.DataFrame, target: Hashable, features: Iterable[Hashable] | None
) -> tuple[list[Reading], list[str]]:
    """The chosen columns, or else all that suit, with a note on each that was left out."""
    if features is not None:
        return [_Survey(column).reading() for column in _chosen(table, target, features)], []
    readings, notes = [], []
    for column in _others(table, target):
        survey = _Survey(column)
        if objection := survey.objection():
            notes.append(f"Left out {quoted(column.name)}: {objection}.")
        else:
            readings.append(survey.reading())
            if len(readings) > MAX_TERMS:
                raise too_many_terms(f"The table has {table.shape[1]:,} columns")
            if survey.counts_rows():
                notes.append(
                    f"{quoted(column.name)} goes up by 1 in every row. If it is only a row number, "
                    "leave it out of features."
                )
    if not readings:
        raise DataError(
            " ".join([f"The table has no column to predict {quoted(target)} from.", *notes[:8]])
            + (" To use one anyway, name it in features." if notes else "")
        )
    return readings, notes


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


class _Survey:
    """What one column seems to hold."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        self.cells: Cells | None = None
        self.notes: list[str] = []
        if holds_numbers(column):
            self.kind = "numbers"
        elif column.dtype.kind in "mM" or isinstance(column.dtype, pd.PeriodDtype):
            self.kind = "dates"
        elif column.dtype.kind == "c":
            self.kind = "complex numbers"
        else:
            self.cells = Cells(column)
            declared = isinstance(column.dtype, pd.CategoricalDtype)
            self.kind = "labels" if declared else self._kind_of_text(self.cells)

    def _kind_of_text(self, cells: Cells) -> str:
        if _mostly(_DATE, cells):
            return "dates"
        # Parsing a million names is slow, and the first few thousand tell as much.
        sample = cells if len(cells.distinct) <= 5000 else Cells(self.column.dropna().iloc[:5000])
        numbers, unread = sample.numbers()
        good, bad = sample.counts[~np.isnan(numbers)].sum(), sample.counts[unread]
        if not good or good < bad.sum() or len(bad) > max(5, good / 10):
            return "labels"
        if len(bad) and len(numbers) <= 12 and bad.min() >= 3 and not _has_typo(sample, unread):
            self.notes.append(
                f"{quoted(self.column.name)} mixes numbers with "
                f"{listed(sample.distinct[unread].tolist())}, so it is read as categories."
            )
            return "labels"
        return "numbers"

    def objection(self) -> str | None:
        """Why the column should not be a feature unless it is asked for."""
        if self.kind not in ("numbers", "labels"):
            return f"it holds {self.kind}"
        rows, cells = len(self.column), self.cells
        filled = rows - self._blanks()
        if not filled:
            return "it is empty"
        if filled < rows / 2:
            return f"it is blank in {rows - filled:,} of {rows:,} rows, and those would be lost"
        if self.kind == "numbers":
            return "it looks like an identifier" if self._is_identifier() else None
        assert cells is not None
        count = len(cells.distinct)
        if count <= 10 * MAX_DEFAULT_LEVELS:
            count = len({key_of(cell) for cell in cells.distinct} - {""})
        if count <= min(MAX_DEFAULT_LEVELS, max(2, filled / 2)):
            return None
        if _mostly(_DRESSED_NUMBER, cells):
            return f"it holds text such as {quoted(cells.distinct[0])}, not plain numbers"
        return f"it has {count:,} different values in {counted(rows, 'row')}, like a name or an id"

    def counts_rows(self) -> bool:
        """Whether the column is 0, 1, 2, … or 1, 2, 3, … for too long to be chance."""
        if self.column.dtype.kind not in "iu" or len(self.column) < 30:
            return False
        values = to_numbers(self.column)
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())

    def reading(self) -> Reading:
        name = self.column.name
        if self.kind == "numbers":
            return Reading(Feature(name), *read_numbers(self.column, self.cells))
        if self.kind != "labels":
            raise DataError(
                f"Column {quoted(name)} holds {self.kind}, which a model cannot weigh. Turn them "
                "into plain numbers first, such as a year or a count of days."
            )
        assert self.cells is not None
        if len(self.cells.distinct) > 10 * MAX_TERMS:
            raise too_many_terms(f"{quoted(name)} has {len(self.cells.distinct):,} labels")
        codes, levels = self.cells.levels()
        notes = self.notes + merged_spellings(name, levels)
        return Reading(Feature(name, levels), codes, codes < 0, notes)

    def _blanks(self) -> int:
        if self.cells is None:
            return int(pd.isna(self.column.array).sum())
        blanks = len(self.column) - self.cells.counts.sum()
        words = NO_NUMBER if self.kind == "numbers" else {""}
        # Distinct cells are in order of first appearance, and common blanks appear early.
        for cell, count in zip(self.cells.distinct[:1000], self.cells.counts, strict=False):
            blanks += count * (str(cell).strip().casefold() in words)
        return int(blanks)

    def _is_identifier(self) -> bool:
        """Whole numbers under a name like `PassengerId`. Values alone cannot tell: x may be 1..n."""
        name = self.column.name
        if not isinstance(name, str):
            return False
        words = re.findall(r"[^\W\d_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).lower())
        named_id = bool(_ID_ENDINGS.intersection(words[:1] + words[-1:]))
        joined = "".join(words[-1:])
        named_id |= joined.endswith("id") and joined[:-2] in (
            _COUNTER_WORDS | {"user", "passenger"}
        )
        counter = _COUNTER_WORDS.issuperset(words) and (bool(words) or name.strip() in ("", "#"))
        if not (named_id or counter):
            return False
        values = pd.to_numeric(self.column, errors="coerce").dropna().astype(float)
        distinct = values.nunique()
        return bool((values % 1 == 0).all()) and distinct > (2 if named_id else 0.95 * len(values))


def _mostly(pattern: re.Pattern[str], cells: Cells) -> bool:
    keys = [key for cell in cells.distinct[:20].tolist() if (key := key_of(cell)) not in NO_NUMBER]
    return sum(bool(pattern.fullmatch(key)) for key in keys) > len(keys) / 2


def _has_typo(cells: Cells, unread: Mask) -> bool:
    """Whether a cell is a botched number, like `1.5.` or `1,5`, and not a label like `3+`."""
    return any(re.fullmatch(r"-?[\d.,]+", key_of(cell)) for cell in cells.distinct[unread])
