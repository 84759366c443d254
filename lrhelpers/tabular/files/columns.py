"""The rows of data as named columns of numbers or text."""

import io
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...core.validation import DataError
from .layout import Layout
from .spelling import MISSING, SPREADSHEET_ERRORS, Number, as_number, mostly_numbers, tidy


def read_columns(
    layout: Layout, decimal: str | None, workbook: bool, notes: list[str]
) -> pd.DataFrame:
    names = _unique(layout.names, notes)
    samples = [[row.cell(at) for row in layout.rows] for at in range(len(names))]
    numeric = [at for at, cells in enumerate(samples) if mostly_numbers(cells)]
    # A workbook stores its numbers in one way, whichever way its author types them.
    marks = {
        number.decimal
        for at in numeric
        for number in map(as_number, samples[at])
        if number and number.decimal and not workbook
    }
    if decimal:
        marks = {decimal}
    elif not marks and layout.separator == "," and not workbook:
        marks = {"."}

    sure = next(iter(marks)) if len(marks) == 1 else "." if workbook else None
    columns = _parse(layout, numeric, sure)
    texts = {at: _Text(column) for at, column in columns.items() if column.dtype == object}
    marks = marks or {mark for text in texts.values() for mark in text.marks}
    for at, text in texts.items():
        evidence = {decimal} if decimal else text.marks or marks
        if text.ambiguous and len(evidence) != 1:
            raise _ambiguity(layout, at, names[at], text.ambiguous)
        columns[at] = text.column(min(evidence, default="."), names[at], notes)
    if "," in marks:
        notes.append("Commas in numbers were read as decimal marks: 1,5 is one and a half.")
    return _assemble(columns, names, layout.names, notes)


def _parse(layout: Layout, numeric: list[int], decimal: str | None) -> dict[int, pd.Series]:
    """Plain numbers at pandas' speed, and every other column as the text that was typed."""
    every = range(len(layout.names))

    def read(wanted: Iterable[int], numbers: list[int]) -> dict[int, pd.Series]:
        options: dict[str, Any] = {
            "sep": r"\s+" if layout.separator == " " else layout.separator,
            "names": every,
            "usecols": wanted,
            "dtype": dict.fromkeys(set(wanted) - set(numbers), object),
            "na_values": dict.fromkeys(numbers, MISSING),
            "decimal": decimal or ".",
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

    columns = read(every, numeric)
    # Until the decimal mark is known, only whole numbers can be trusted.
    trusted = "if" if decimal else "i"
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
        f"show which is meant. Pass decimal='.' to read it as {number.spelled('.')}, or "
        f"decimal=',' to read it as {number.spelled(',')}. Or save the numbers in an xlsx file."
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
    kept = [at for at, column in columns.items() if column.notna().any()]
    if empty := [names[at] for at in columns if typed[at] and at not in kept]:
        notes.append(f"Empty columns were left out: {_listed(empty)}.")
    if any(typed) and kept[1:] and not typed[kept[0]] and _counts_rows(columns[kept[0]]):
        notes.append("The first column has no name and only numbers the rows, so it was left out.")
        del kept[0]
    if unnamed := [names[at] for at in kept if not typed[at]]:
        notes.append(f"Columns with no name in the file were named {_listed(unnamed)}.")
    if gaps := [names[at] for at in kept if columns[at].hasnans]:
        notes.append(f"There are missing values in {_listed(gaps)}.")
    return pd.DataFrame({names[at]: columns[at] for at in kept}, copy=False)


def _counts_rows(column: pd.Series) -> bool:
    return column.dtype.kind == "i" and column[0] in (0, 1) and bool((np.diff(column) == 1).all())


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:8])) + (f" and {len(names) - 8} more" if names[8:] else "")
