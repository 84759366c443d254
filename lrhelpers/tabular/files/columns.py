"""The rows of data as named columns of numbers or text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from ...errors import DataError
from ...wording import listed
from ..cells import BLANKS, MISSING, Cells, as_number
from ..places import checksum
from .grid import Grid, Row
from .layout import Layout

_TOTAL = re.compile(r"(grand )?(totals?|totale|totaal|sum|summe|gesamt):?", re.I)


def read_rows(
    grid: Grid, layout: Layout, decimal: str | None, notes: list[str]
) -> tuple[pd.DataFrame, Sequence[int], dict[object, str]]:
    """The table less any proved total, each row's line, and the checksums found on the way."""
    last, names = layout.last, _unique(layout.names, notes)
    rows = [row.cells for row in layout.rows if len(row.cells) == layout.width]
    numeric = [at for at in layout.numeric if at < len(names)]
    # The first rows of a text usually prove the decimal mark, and pandas can then read the numbers.
    sampled = numeric[:50] if grid.unit == "line" else []
    samples = [Cells(pd.Series([row[at] for row in rows], dtype=object)) for at in sampled]
    proved = list(_proved(cells for cells in samples if cells.plain is None))
    commas = max(proved.count(","), 1)
    # Plain numbers can prove only a point, so it is enough to outnumber the commas.
    proved += islice(_proved(cells for cells in samples if cells.plain is not None), commas + 1)
    # Where most columns have points, 18,19 is more likely a list than a number.
    points = not decimal and proved.count(".") > commas
    marks = {decimal or "."} if decimal or points else {*proved, *grid.marks}
    known = min(marks) if len(marks) == 1 else None
    checksums: dict[object, str] = {}

    def read(end: int, notes: list[str]) -> tuple[list[pd.Series], Sequence[int]]:
        checksums.clear()
        columns, lines = grid.columns(layout.rows[0], end, len(names), numeric, known)
        for column, name in zip(columns, names, strict=True):
            column.name = name
        texts = {at: Cells(each) for at, each in enumerate(columns) if each.dtype.kind not in "if"}
        around = marks if decimal or points else {*marks, *_proved(texts.values())}
        for at, cells in texts.items():
            if _is_clean(cells) and not (points and cells.proved_mark() == ","):
                mark = cells.decimal(around, decimal, lambda i: f"{grid.unit.title()} {lines[i]}")
                values = _numbers(cells, mark, notes)
            else:
                values = _labels(cells, around, notes)
            columns[at] = pd.Series(values.array.take(cells.codes), name=cells.name, copy=False)
            checksums[cells.name] = checksum(values, cells.codes)
        if "," in around:
            notes.append("Commas in numbers were read as decimal marks: 1,5 is one and a half.")
        return columns, lines

    if last.start > layout.rows[0].start and _TOTAL.fullmatch(next(iter(last.filled.values()), "")):
        said = [f"Skipped a row of totals: '{last}'."]
        columns, lines = read(last.start, said)
        if _is_total(last, columns):
            notes += said
            return _assemble(columns, layout.names, notes), lines, checksums
        notes.append(f"The last row, '{last}', is not the sum of the others, so it was kept.")
    columns, lines = read(last.end, notes)
    return _assemble(columns, layout.names, notes), lines, checksums


def _is_clean(cells: Cells) -> bool:
    return cells.holds_numbers and not cells.typos.any()


def _proved(columns: Iterable[Cells]) -> Iterator[str]:
    """The decimal marks that can speak for other columns: those of columns with no words."""
    return filter(None, map(Cells.proved_mark, filter(_is_clean, columns)))


def _numbers(cells: Cells, decimal: str, notes: list[str]) -> pd.Series:
    spelled = cells.spelled(decimal, "nan")[: None if cells.counts[-1] else -1]
    for cell, digits in zip(cells.distinct, spelled, strict=False):
        if isinstance(cell, str) and ("%" in cell or cell.replace(decimal, ".") != digits != "nan"):
            notes.append(f"In {cells.name!r}, {cell} was read as {digits}, and the rest likewise.")
            break
    try:
        return pd.Series(np.array(spelled, dtype=np.int64))
    except (ValueError, OverflowError):
        return pd.Series(np.array(spelled, dtype=float))


def _labels(cells: Cells, marks: set[str], notes: list[str]) -> pd.Series:
    blanks = MISSING if cells.holds_numbers else BLANKS
    labels = [None if cell in blanks else str(cell) for cell in cells.distinct]
    if cells.holds_numbers:
        # With no typo, the trouble is a decimal comma, as in 18,19 or 1.234.567, among points.
        commas = (x for x in labels if (number := as_number(x)) and number.decimal == ",")
        odd = cells.codes[cells.typos][:1]
        typo = cells.distinct[odd[0]] if len(odd) else next(commas)
        notes.append(f"{cells.name!r} was left as text, because {typo!r} is not a number.")
        # Once the typo is corrected, nothing else may show which mark the file had.
        if min(marks, default=cells.proved_mark()) == "," and "." not in marks:
            labels = [a or b for a, b in zip(cells.spelled(",", None), labels, strict=True)]
    elif mark := next((label for label in labels if label in MISSING), None):
        notes.append(
            f"{cells.name!r} holds words, so {mark!r} was kept as a category. If it means "
            "'missing', empty those cells."
        )
    if all(label[0] == label[-1] == "'" for label in labels if label):
        labels = [label and label[1:-1] for label in labels]
    if not cells.counts[-1] and all(str(x).lower() in ("true", "false") for x in labels[:-1]):
        return pd.Series([str(label).lower() == "true" for label in labels])
    return pd.Series([np.nan if label is None else label for label in labels])


def _is_total(row: Row, columns: list[pd.Series]) -> bool:
    """Its label proves nothing (a total mastectomy), but numbers that add up do."""
    at, label = min(row.filled.items())
    if at >= len(columns) or (columns[at].dtype.kind in "if" and columns[at].count()):
        return True
    fitting, summed, large = [], [], []
    for column, cell in zip(columns, row.cells, strict=False):
        if column.dtype.kind in "if" and (number := as_number(cell)):
            values = np.array([number.spelled(mark) for mark in ".,"], dtype=float)
            is_sum, is_mean = (
                np.isclose(values, x, 0.005).any() for x in (column.sum(), column.mean())
            )
            fitting.append(is_sum or is_mean)
            summed.append(is_sum and (column.abs() > 0).sum() > 1)
            large.append(values.min() > 2 * column.abs().max())
    if (columns[at] == label).any() or not (any(summed) or 2 * sum(large) > len(large)):
        return False
    if any(summed) and 2 * sum(fitting) > len(fitting):
        return True
    raise DataError(
        f"The last row, '{row}', looks like a total, but is not the sum of the rows above it. "
        f"Delete it if it is a total, or change the label {label!r} if it is a sample."
    )


def _unique(typed: list[str], notes: list[str]) -> list[str]:
    names: list[str] = []
    for at, given in enumerate(typed):
        name = stem = given or f"column_{at + 1}"
        copy = 1
        while name in names or (name != given and name in typed):
            name = f"{stem}_{(copy := copy + 1)}"
        if given and name != given:
            notes.append(f"Another column is also called {given!r}, so it was named {name!r}.")
        names.append(name)
    return names


def _assemble(columns: list[pd.Series], typed: list[str], notes: list[str]) -> pd.DataFrame:
    kept = [at for at, column in enumerate(columns) if pd.notna(column.iat[0]) or column.count()]
    if not kept:
        raise DataError("Every cell below the column names is empty. Export the table again.")
    if empty := [name for at, name in enumerate(typed) if name and at not in kept]:
        notes.append(f"Empty columns were left out: {listed(empty)}.")
    first = columns[kept[0]]
    counts = first.dtype.kind == "i" and first[0] in (0, 1) and (np.diff(first) == 1).all()
    if counts and any(typed) and kept[1:] and not typed[kept[0]]:
        notes.append("The first column has no name and only numbers the rows, so it was left out.")
        del kept[0]
    if unnamed := [columns[at].name for at in kept if not typed[at]]:
        notes.append(f"Columns with no name in the file were named {listed(unnamed)}.")
    return pd.DataFrame({columns[at].name: columns[at] for at in kept}, copy=False)
