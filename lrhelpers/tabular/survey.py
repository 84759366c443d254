"""Judges what a column holds, and whether it suits being a feature when nobody has said so."""

import re
from collections.abc import Hashable
from typing import Literal

import numpy as np
import pandas as pd

from .columns import NO_NUMBER, Cells, counted, holds_numbers, key_of, listed, quoted, to_numbers

Kind = Literal["numbers", "labels", "dressed numbers", "dates", "durations", "complex numbers"]
"""Dressed numbers are text like `$1,200` or `12 kg`."""

MAX_DEFAULT_LEVELS = 60
"""A column with more labels than this is used only if `features` names it."""

_FEW_LEVELS = 12
_ID_WORDS = {"id", "uid", "uuid", "guid", "zip", "zipcode", "postcode", "phone"}
_COUNTER_WORDS = {
    *("unnamed", "index", "idx", "row", "rownames", "rownum", "no", "nr", "num", "number"),
    *("key", "code", "serial", "record", "case", "obs", "observation", "sample", "entry"),
    *("patient", "subject", "participant", "respondent", "student", "customer", "employee"),
    *("user", "passenger", "person", "client", "member", "order"),
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    rf"|\d\d?[- ]{_MONTH}[- ]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ t]\d\d?:.*)?"
)
_DRESSED_NUMBER = re.compile(r"[-+]?[$€£¥]? ?\d[\d,. ]*(%|[$€£¥]|[a-z]{1,3})?")


class Survey:
    """One column's `kind`. `cells` is set unless its type alone settles that."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        self.cells: Cells | None = None
        self.notes: list[str] = []
        self.kind = self._kind()

    def _kind(self) -> Kind:
        dtype = self.column.dtype
        if holds_numbers(self.column):
            return "numbers"
        if dtype.kind == "M" or isinstance(dtype, pd.PeriodDtype):
            return "dates"
        if dtype.kind in "mc":
            return "durations" if dtype.kind == "m" else "complex numbers"
        self.cells = cells = Cells(self.column)
        if isinstance(dtype, pd.CategoricalDtype):
            return "labels"
        if _mostly(_DATE, cells):
            return "dates"
        # Parsing a million names is slow, and the first few thousand tell as much.
        return self._kind_of_text(
            cells if len(cells.distinct) <= 5000 else Cells(self.column.dropna().iloc[:5000])
        )

    def _kind_of_text(self, cells: Cells) -> Kind:
        """Numbers with a few typos are still numbers, so that reading them points to the typo."""
        numbers, unread = cells.numbers()
        good, bad = cells.counts[~np.isnan(numbers)].sum(), cells.counts[unread]
        few = len(numbers) <= _FEW_LEVELS
        if not good or good < bad.sum() or len(bad) > max(5, good / 10):
            varied = not few or len(numbers) > max(2, cells.counts.sum() / 2)
            dressed = len(bad) and varied and _mostly(_DRESSED_NUMBER, cells)
            return "dressed numbers" if dressed else "labels"
        words = cells.distinct[unread].tolist()
        botched = any(re.fullmatch(r"-?[\d.,]+", key_of(word)) for word in words)
        if words and few and bad.min() >= 3 and not botched:  # 0, 1, 2 and 3+, say
            self.notes.append(
                f"{quoted(self.column.name)} mixes numbers with {listed(words)}, "
                "so it is read as categories."
            )
            return "labels"
        return "numbers"

    def lacks_variety(self) -> str | None:
        """Why the column can tell no rows apart. Its blanks should then cost no rows."""
        if self.cells is not None:
            count = self._count_labels()
        elif self.kind == "numbers":
            values = to_numbers(self.column)
            if values[0] < values[-1] or values[0] > values[-1]:
                return None
            low, high = np.fmin.reduce(values), np.fmax.reduce(values)
            count = int(low <= high) + int(low < high)
        else:
            return None
        return {0: "it is empty", 1: "it is constant, with only one value"}.get(count)

    def objection(self) -> str | None:
        """Why the column should not be a feature unless it is asked for."""
        if reason := self.lacks_variety():
            return reason
        if self.cells and self.kind == "dressed numbers":
            example = self.cells.distinct[self.cells.numbers()[1].argmax()]
            return f"it holds text such as {quoted(example)}, not plain numbers"
        if self.kind not in ("numbers", "labels"):
            return f"it holds {self.kind}"
        rows, blanks = len(self.column), self._count_blanks()
        if blanks > rows / 2:
            return f"it is blank in {blanks:,} of {rows:,} rows, and those would be lost"
        if self.kind == "numbers":
            return "it looks like an identifier" if self._is_identifier() else None
        most = _FEW_LEVELS if _names_an_id(_words(self.column.name)) else MAX_DEFAULT_LEVELS
        if (count := self._count_labels()) > min(most, max(2, (rows - blanks) / 2)):
            return f"it has {count:,} different values in {counted(rows, 'row')}, like a name or id"
        return None

    def counts_rows(self) -> bool:
        """Whether the column is 0, 1, 2, … or 1, 2, 3, … for too long to be chance."""
        if self.column.dtype.kind not in "iu" or len(self.column) < 30:
            return False
        values = to_numbers(self.column)
        return values[0] in (0, 1) and bool((np.diff(values) == 1).all())

    def _count_labels(self) -> int:
        assert self.cells
        distinct = self.cells.distinct
        if len(distinct) > 10 * MAX_DEFAULT_LEVELS:
            return len(distinct)
        return len({key_of(cell) for cell in distinct.tolist()} - self._blank_words())

    def _count_blanks(self) -> int:
        if self.cells is None:
            return int(pd.isna(self.column.array).sum())
        counts, words = self.cells.counts, self._blank_words()
        # Distinct cells are in order of first appearance, and a common blank appears early.
        is_blank = [key_of(cell) in words for cell in self.cells.distinct[:1000].tolist()]
        return int(len(self.column) - counts.sum() + counts[:1000][is_blank].sum())

    def _blank_words(self) -> frozenset[str]:
        return NO_NUMBER if self.kind == "numbers" else frozenset({""})

    def _is_identifier(self) -> bool:
        """Whole numbers under a name like `PassengerId`. Values alone cannot tell: x may be 1-6."""
        name = self.column.name
        words = _words(name)
        named_id = _names_an_id(words)
        counter = _COUNTER_WORDS.issuperset(words) if words else name in ("", "#")
        if not (named_id or counter):
            return False
        values = to_numbers(self.column)
        values = values[np.isfinite(values)]
        enough = 2 if named_id else 0.95 * len(values)
        return bool((values % 1 == 0).all()) and len(pd.unique(values)) > enough


def _words(name: Hashable) -> list[str]:
    """The words in `patient_no` or `PassengerId`."""
    return re.findall(r"[^\W\d_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", str(name)).lower())


def _names_an_id(words: list[str]) -> bool:
    return any(
        word in _ID_WORDS or (word.endswith("id") and word[:-2] in _COUNTER_WORDS)
        for word in words[:1] + words[-1:]
    )


def _mostly(pattern: re.Pattern[str], cells: Cells) -> bool:
    keys = [key for cell in cells.distinct[:20].tolist() if (key := key_of(cell)) not in NO_NUMBER]
    return sum(bool(pattern.fullmatch(key)) for key in keys) > len(keys) / 2
