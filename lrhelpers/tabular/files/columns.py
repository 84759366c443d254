"""The rows of data as named columns of numbers or text."""

import io
import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...core.validation import DataError
from .layout import Layout, listed
from .spelling import MISSING, SPREADSHEET_ERRORS, Number, as_number, mostly_numbers, tidy


def read_columns(
    layout: Layout, decimal: str | None, workbook: bool, notes: list[str]
) -> pd.DataFrame:
    names = _unique(layout.names, notes)
    samples = [[row.cell(at) for row in layout.rows] for at in range(len(names))]
    numeric = [at for at, cells in enumerate(samples) if mostly_numbers(cells)]
    seen = (as_number(cell) for at in numeric for cell in samples[at])
    marks = {decimal} if decimal else _file_marks(seen, workbook)
    if not marks and layout.separator == "," and not workbook:
        marks = {"."}
    columns = _parse(layout, numeric, marks)
    texts = {at: _Text(column) for at, column in columns.items() if column.dtype == object}
    marks = marks or _file_marks((n for t in texts.values() for n in t.numbers.values()), workbook)
    for at, text in texts.items():
        evidence = {decimal} if decimal else text.marks or marks
        if text.ambiguous and len(evidence) != 1:
            raise _ambiguity(layout, at, names[at], text.ambiguous)
        columns[at] = text.column(min(evidence, default="."), names[at], notes)
    if "," in marks:
        notes.append("Commas in numbers were read as decimal marks: 1,5 is one and a half.")
    return _assemble(columns, names, layout.names, notes)


def _file_marks(numbers: Iterable[Number | None], workbook: bool) -> set[str]:
    """The decimal marks that can speak for other columns."""
    # A workbook's stored numbers come with a point, whichever mark its author types.
    return {number.decimal for number in numbers if number} - {"", "." if workbook else ""}


def _parse(layout: Layout, numeric: list[int], marks: set[str]) -> dict[int, pd.Series]:
    """Plain numbers at pandas' speed, and every other column as the text that was typed."""
    every = range(len(layout.names))
    decimal = "," if marks == {","} else "."

    def read(wanted: Iterable[int], numbers: list[int]) -> dict[int, pd.Series]:
        options: dict[str, Any] = {
            "sep": r"\s+" if layout.separator == " " else layout.separator,
            "names": every,
            "usecols": wanted,
            "dtype": dict.fromkeys(set(wanted) - set(numbers), object),
            "na_values": dict.fromkeys(numbers, MISSING),
            "decimal": decimal,
        }
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(layout.body),
                index_col=False,
                keep_default_na=False,
                skipinitialspace=True,
                **options,
            )
        return {at: frame[at] for at in wanted}

    try:
        columns = read(every, numeric)
    except pd.errors.ParserError:
        raise DataError('A quotation mark (") is never closed. Find it and remove it.') from None
    # Unless the mark is known, a column that pandas read as decimals may have meant thousands.
    doubtful = len(marks) != 1 and re.search(rb"[%b]\d{3}(?!\d)" % decimal.encode(), layout.body)
    trusted = "i" if doubtful else "if"
    if again := [at for at in numeric if columns[at].dtype.kind not in trusted]:
        columns |= read(again, [])
    return columns


class _Text:
    """A column that pandas left as text. Each distinct value is looked at once."""

    def __init__(self, column: pd.Series) -> None:
        self.codes, distinct = pd.factorize(column.to_numpy(), use_na_sentinel=False)
        self.cells = [tidy(cell) if isinstance(cell, str) else "" for cell in distinct]
        spread = self.codes[:: max(len(self.codes) // 1000, 1)]
        probe = [self.cells[code] for code in spread]
        self.numbers: dict[str, Number] = {}
        if mostly_numbers(probe if set(probe) - MISSING else self.cells):
            self.numbers = {cell: number for cell in self.cells if (number := as_number(cell))}
        units = {number.unit for number in self.numbers.values()}
        # $5 beside €5, or 5% beside 5, are not on one scale. As text, they are pointed out.
        if len(units - {""}) > 1 or {"%", ""} <= units:
            self.numbers = {cell: n for cell, n in self.numbers.items() if not n.unit}
        self.marks = {number.decimal for number in self.numbers.values()} - {""}
        self.ambiguous = next((cell for cell, n in self.numbers.items() if n.ambiguous), None)

    def column(self, decimal: str, name: str, notes: list[str]) -> pd.Series:
        blanks = MISSING if self.numbers else SPREADSHEET_ERRORS | {""}
        values = pd.Series(
            [
                self.numbers[cell].spelled(decimal)
                if cell in self.numbers
                else (None if cell in blanks else cell)
                for cell in self.cells
            ],
            dtype=object,
        )
        words = [cell for cell in self.cells if cell not in self.numbers and cell not in blanks]
        if self.ambiguous:
            number = self.numbers[self.ambiguous].spelled(decimal)
            if "." not in number:
                notes.append(f"In {name!r}, {self.ambiguous} was read as {number}.")
        if self.numbers and not words:
            values = pd.to_numeric(values)
            if values.dtype == object:
                values = values.astype(float)
            if any(number.unit == "%" for number in self.numbers.values()):
                values /= 100
                notes.append(f"Percentages in {name!r} were read as fractions: 50% is 0.5.")
        elif all(cell.lower() in ("true", "false") for cell in self.cells):
            values = values.str.lower() == "true"
        else:
            values = values.astype("str")
            if self.numbers:
                notes.append(f"{name!r} was left as text, because {words[0]!r} is not a number.")
            elif mark := next((word for word in words if word in MISSING), None):
                notes.append(
                    f"{name!r} holds words, so {mark!r} was kept as a category. If it means "
                    "'missing', empty those cells."
                )
        return pd.Series(values.array.take(self.codes), copy=False)


def _ambiguity(layout: Layout, column: int, name: str, cell: str) -> DataError:
    number = as_number(cell)
    assert number
    return DataError(
        f"Line {layout.line_of(column, cell)} has {cell} in column {name!r}, and the file does not "
        f"show its decimal mark. Pass decimal='.' to read it as {number.spelled('.')}, or "
        f"decimal=',' to read it as {number.spelled(',')}. Or store that column as numbers, not "
        "text, in an xlsx file."
    )


def _unique(typed: list[str], notes: list[str]) -> list[str]:
    names: list[str] = []
    taken = set(typed)
    for at, given in enumerate(typed):
        name = stem = given or f"column_{at + 1}"
        copy = 1
        while name in taken and (name != given or name in names):
            copy += 1
            name = f"{stem}_{copy}"
        if given and name != given:
            notes.append(f"Another column is also called {given!r}, so it was named {name!r}.")
        taken.add(name)
        names.append(name)
    return names


def _assemble(
    columns: dict[int, pd.Series], names: list[str], typed: list[str], notes: list[str]
) -> pd.DataFrame:
    counts = {at: column.count() for at, column in columns.items()}
    kept = [at for at in columns if counts[at]]
    if not kept:
        raise DataError("Every cell below the column names is empty. Export the table again.")
    if empty := [names[at] for at in columns if typed[at] and at not in kept]:
        notes.append(f"Empty columns were left out: {listed(empty)}.")
    if any(typed) and kept[1:] and not typed[kept[0]] and _counts_rows(columns[kept[0]]):
        notes.append("The first column has no name and only numbers the rows, so it was left out.")
        del kept[0]
    if unnamed := [names[at] for at in kept if not typed[at]]:
        notes.append(f"Columns with no name in the file were named {listed(unnamed)}.")
    if gaps := [names[at] for at in kept if counts[at] < len(columns[at])]:
        notes.append(f"There are missing values in {listed(gaps)}.")
    return pd.DataFrame({names[at]: columns[at] for at in kept}, copy=False)


def _counts_rows(column: pd.Series) -> bool:
    return column.dtype.kind == "i" and column[0] in (0, 1) and bool((np.diff(column) == 1).all())
