"""From a row of a table back to its line in the file, or its row in the sheet."""

import zlib
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_MOST_GAPS = 100  # pandas copies attrs in most operations, so the record must stay small


def remember_places(
    table: pd.DataFrame, source: str, unit: str, lines: Sequence[int], known: Mapping[Any, str] = {}
) -> None:
    """Records that row i of a table just read is `unit` ("line" or "row") number `lines[i]`.

    `known` has the `checksum` of any column, by name, that need not be looked at again.
    """
    table.attrs["source"] = source
    unbroken = lines[-1] - lines[0] == len(lines) - 1
    gaps = [] if unbroken else (np.flatnonzero(np.diff(lines) > 1) + 1).tolist()
    if len(gaps) <= _MOST_GAPS:
        # Not items(): pandas 2 would cache the columns that it gives, without these attrs.
        sums = [known.get(name) or checksum(table.iloc[:, j]) for j, name in enumerate(table)]
        table.attrs["places"] = {
            "unit": unit,
            "runs": [[row, int(lines[row])] for row in [0, *gaps]],
            "checksums": " ".join(sums),
        }


def place_of(column: pd.Series, label: Hashable) -> str | None:
    """Where the cell with this index label is, such as "line 42 of 'marks.csv'", or None.

    Pass a whole column of the table. It may be sorted. Once it has been filtered, renumbered or
    edited, its labels prove nothing, and the answer is None. This takes a pass over the column.
    """
    record = column.attrs.get("places")
    if not record or column.index.dtype.kind != "i" or not isinstance(label, int | np.integer):
        return None
    column = column.sort_index()
    numbered = column.index.equals(pd.RangeIndex(len(column))) and 0 <= label < len(column)
    if not numbered or checksum(column) not in record["checksums"].split():
        return None
    row, line = max(run for run in record["runs"] if run[0] <= label)
    return f"{record['unit']} {line + label - row} of {column.attrs.get('source')!r}"


def checksum(column: pd.Series, rows: NDArray[np.intp] | slice = slice(None)) -> str:
    """That of `column.iloc[rows]`, if `rows` first reaches the values in the order they have."""
    is_text = isinstance(column.dtype, pd.StringDtype)  # slow to turn into an array
    cells: Any = column if is_text else np.ascontiguousarray(column)
    if cells.dtype.kind in "ifb":
        return f"{zlib.crc32(cells[rows]):x}"
    codes, distinct = pd.factorize(cells)
    labels = "\n".join(map(str, distinct.tolist()))
    return f"{zlib.crc32(codes[rows].tobytes() + labels.encode()):x}"
