"""What cells say: a number in any common spelling, a blank, or words. For files and DataFrames."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, compress, filterfalse
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import DataError
from .questions import Question

Mask = NDArray[np.bool_]

BLANKS = {"", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#ERROR!"}
BLANKS |= {"#SPILL!", "#CALC!", "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!"}
"""Blank in any column: nothing, or a spreadsheet's error."""

MISSING = BLANKS | {"?", ".", "..", "-", "--", "–", "—"}
"""Blank among numbers. Among words, None and NA (North America) may well be labels."""
MISSING |= {
    spell(mark)
    for mark in ("NA", "N/A", "N.A.", "<NA>", "NaN", "None", "Null", "Missing", r"\N")
    for spell in (str, str.lower, str.upper, str.capitalize)
}

_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_SLIP = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d+(?![\d.,])")  # ambiguous, but for a digit or two
_PLAIN = re.compile(
    r"[+-]?(?:(?:\d{1,300}(?:([.,])\d*)?|([.,])\d+)(?:e[+-]?\d+)?|inf(?:inity)?)", re.A | re.I
)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])(?:\d{2,3}\1)*\d{3}(?:(?!\1)([.,])\d*)?", re.A)
_UNIT = re.compile(r"^([+-]?) ?((?:US|R)?[$€£¥₹₩]) ?| ?([$€£¥₹₩%])$")
# A bare 2- is more likely a school grade than minus two.
_ACCOUNTS = re.compile(r"\((.+)\)|(.*[.,]\d+)-")
_NUMPY = np.number, np.bool_, np.str_
_INVISIBLE = str.maketrans("\xa0\u202f\v\f", "    ", "\ufeff\u200b\u200e\u200f")
_TYPOGRAPHY = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    digits: str  # as Python spells it; with its own mark still in it if `ambiguous`
    decimal: str = ""  # the decimal mark that this spelling shows, if any
    ambiguous: bool = False  # as 1,234 and 1.234 are
    unit: str = ""

    def spelled(self, decimal: str) -> str:
        """As Python spells it, given the decimal mark."""
        digits = self.digits
        if self.ambiguous:
            digits = digits.replace("," if decimal == "." else ".", "").replace(",", ".")
        return str(float(Decimal(digits).scaleb(-2))) if self.unit == "%" else digits


def tidy(cell: str) -> str:
    """Without the differences that nobody can see."""
    if not _is_ordinary(cell):
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return cell.strip()


def tidy_all(cells: list[str]) -> list[str]:
    """Far quicker than one by one."""
    return list(map(str.strip if _is_ordinary("".join(cells)) else tidy, cells))


def _is_ordinary(text: str) -> bool:
    return text.isprintable() and unicodedata.is_normalized("NFC", text)


def as_number(cell: Any) -> Number | None:
    """Reads 1,5 and 1.5, 1 234,5 and $1,234.50, 12%, '1' and the accountant's (2.50) and 2.50-."""
    if not isinstance(cell, str):
        return Number(str(cell + 0)) if isinstance(cell, Real | Decimal | np.bool_) else None
    if number := _bare_number(cell):
        return number
    # NFKC folds full-width digits and thin spaces, but would also make 10² into 102.
    if not "".join(filter(str.isdigit, cell)).isdecimal():
        return None
    cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    cell = cell.strip("'") if cell[0] == "'" else cell
    if found := _ACCOUNTS.fullmatch(cell):
        cell = f"-{found[1] or found[2]}"
    if found := _UNIT.search(cell):
        bare = cell[: found.start()] + (found[1] or "") + cell[found.end() :]
        return _bare_number(bare, found[2] or found[3])
    return _bare_number(cell)


def _bare_number(cell: str, unit: str = "") -> Number | None:
    plain = _PLAIN.fullmatch(cell)
    if plain and _AMBIGUOUS.fullmatch(cell):
        return Number(cell, "", True, unit)
    if plain:
        return Number(cell.replace(",", "."), plain[1] or plain[2] or "", False, unit)
    if grouped := _GROUPED.fullmatch(cell):
        decimal = grouped[2] or {",": ".", ".": ","}.get(grouped[1], "")
        return Number(cell.replace(grouped[1], "").replace(",", "."), decimal, False, unit)
    return None


def is_word(cell: str) -> bool:
    """Whether it could be a name or a label, unlike a number, a date or a slip such as 1.5."""
    return any(map(str.isalpha, cell)) and cell not in MISSING and not as_number(cell)


def mostly_numbers(cells: Iterable[Any]) -> bool:
    """Whether at least half of the tidied cells that are not missing are numbers."""
    present = Counter(filterfalse(MISSING.__contains__, cells))
    half = present.total() / 2
    so_far = accumulate(rows for cell, rows in present.items() if as_number(cell))
    return any(numbers >= half for numbers in so_far)


class Cells:
    """One column of text or mixed cells. Each distinct value is looked at once.

        cells = Cells(column)
        cells.holds_numbers    at least half of the cells that are not blank are numbers
        cells.blank            the rows with no value; NA, ? and the like count only among numbers
        cells.typos            the rows that hold neither a number nor a mark for a missing one
        cells.numbers()        a float for each row, and NaN for blanks and typos

    `typos` and `numbers` work whatever `holds_numbers` says, for a column that must be numbers.
    Look at `typos` first: `numbers` can raise. For labels, `stored` has the different values, and
    `distinct` has them tidied, and then "" for None and NaN. `codes` has each row's place among
    those, and `counts` their rows.
    """

    def __init__(self, column: pd.Series) -> None:
        self.name = column.name
        try:
            self.codes, values = pd.factorize(column)
        except TypeError:  # lists and the like cannot be hashed
            self.codes, values = pd.factorize(column.map(str, na_action="ignore"))
        self.stored = values.tolist()
        if set(map(type, self.stored)) == {str}:
            self.distinct: list[Any] = [*tidy_all(self.stored), ""]
        else:
            self.stored = [v.item() if isinstance(v, _NUMPY) else v for v in self.stored]
            self.distinct = [tidy(v) if isinstance(v, str) else v for v in self.stored] + [""]
        self.counts = np.roll(np.bincount(self.codes + 1, minlength=len(self.distinct)), -1)

    @cached_property
    def holds_numbers(self) -> bool:
        filled = self.codes[~self._missing[self.codes]]
        # Up to 2,000 rows, evenly spread, spare a long column of names from being parsed.
        probe = filled[:: len(filled) // 2000 * 2 + 1].tolist()
        return mostly_numbers(map(self.distinct.__getitem__, probe))

    @property
    def blank(self) -> Mask:
        return (self._missing if self.holds_numbers else self.among(BLANKS))[self.codes]

    @cached_property
    def typos(self) -> Mask:
        if self.plain is not None:
            return np.zeros(len(self.codes), dtype=bool)
        unread = ~self._missing
        unread[list(self._numbers)] = False
        return unread[self.codes]

    def numbers(self, usual: str = "") -> NDArray[np.float64]:
        """Raises a DataError if 1,234 could be either number, and no `usual` mark settles it.

        Alone, 1.234 is as in Python.
        """
        if self.plain is not None and usual != ",":
            return self.plain[self.codes]
        points = not any("," in number.digits for number in self._numbers.values())
        try:
            decimal = self.decimal(set(usual or "." * points))
        except Question as question:
            raise DataError(
                f"{question} That is an option of lr.read_table. In a DataFrame, convert the "
                "column to numbers."
            ) from None
        return np.array(self.spelled(decimal, "nan"), dtype=float)[self.codes]

    @cached_property
    def plain(self) -> NDArray[np.float64] | None:
        """The distinct values, found quickly, if all but the missing are spelled as in Python."""
        filled = list(compress(self.distinct, ~self._missing))
        values = np.full(len(self.distinct), np.nan)
        try:
            # Python also takes 1_000, -nan and hundreds of digits, which are typos here.
            if re.search(r"[^0-9.eE+-]", "".join(filled)) or max(map(len, filled), default=0) > 300:
                return None
            values[~self._missing] = list(map(float, filled))
        except (TypeError, ValueError):
            return None
        return values

    def among(self, marks: set[str]) -> Mask:
        """Which of the distinct values are these."""
        return np.fromiter(map(marks.__contains__, self.distinct), dtype=bool)

    def spelled(self, decimal: str, other: Any) -> list[Any]:
        """Each distinct value as Python spells the number, or `other` if it is none."""
        found = map(self._numbers.get, range(len(self.distinct)))
        return [number.spelled(decimal) if number else other for number in found]

    def proved_mark(self) -> str | None:
        """The decimal mark, if the column shows one. A 61,25 among many 52,500 may be a typo."""
        doubtful, shown = self._doubtful, self._shown
        if len(marks := {self._numbers[at].decimal for at in shown}) != 1:
            return None
        # Zeros at the end mean a fixed number of decimals, which every cell would then have.
        padded = any(self._numbers[at].digits.endswith("0") for at in doubtful)
        proved = (
            self.counts[shown].sum() > self.counts[doubtful].sum()
            or (not padded and (len(shown) > 2 or marks == {"."}))
            or not all(_SLIP.search(self.distinct[at]) for at in shown)
        )
        return marks.pop() if proved else None

    def decimal(
        self,
        around: set[str],
        given: str | None = None,
        place: Callable[[int], str] = lambda row: "The table",
    ) -> str:
        """The mark that settles 1,234 and 1.234, with the help of the marks in use `around`."""
        if not self._doubtful:
            return given or self.proved_mark() or "."
        marks = {self._numbers[at].decimal for at in self._shown}
        if len(around) == 1 and marks <= around:
            return min(around)
        if not given and (mark := self.proved_mark()):
            return mark
        at = self._doubtful[0]
        cell = self.distinct[at]
        readings = {mark: f"{float(self._numbers[at].spelled(mark)):g}" for mark in ".,"}
        message = f"{place(self._row(at))} has {cell} in column {self.name!r}, which could be "
        message += " or ".join(readings.values())
        for odd in [at for at in self._shown if self._numbers[at].decimal not in around][:1]:
            message += f". {place(self._row(odd))} has {self.distinct[odd]}: correct any typo"
        choices = {f"it means {readings[m]}": m for m in ".," if marks <= {m} and not given}
        if not choices:
            raise DataError(f"{message}, so that the column has one decimal mark.")
        cures = (f"decimal={mark!r} if {label}" for label, mark in choices.items())
        raise Question(f"{message}. Pass {', or '.join(cures)}.", "decimal", choices)

    @cached_property
    def _doubtful(self) -> list[int]:
        return [at for at, number in self._numbers.items() if number.ambiguous]

    @cached_property
    def _shown(self) -> list[int]:
        return [at for at, number in self._numbers.items() if number.decimal]

    @cached_property
    def _numbers(self) -> dict[int, Number]:
        found = {at: n for at, cell in enumerate(self.distinct) if (n := as_number(cell))}
        units = {number.unit for number in found.values()}
        # $5 beside €5, or 5% beside 5, are not on one scale, so they count as typos.
        if len(units - {""}) > 1 or {"%", ""} <= units:
            return {at: number for at, number in found.items() if not number.unit}
        return found

    def _row(self, at: int) -> int:
        return int((self.codes == at).argmax())

    @cached_property
    def _missing(self) -> Mask:
        return self.among(MISSING)
