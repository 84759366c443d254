"""What text files and sheets have in common: rows of cells, and limits on their size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import pandas as pd

from ...errors import DataError
from ..cells import tidy_all

MAX_BYTES, MAX_COLUMNS, MAX_SHEET_CELLS = 200_000_000, 2_000, 10_000_000
TOP_ROWS, TOP_CELLS = 200, 40_000


class Row(NamedTuple):
    line: int  # from 1, as a spreadsheet would number it
    start: int  # where the grid keeps it
    end: int
    cells: list[str]

    @property
    def filled(self) -> dict[int, str]:
        return {at: cell for at, cell in enumerate(self.cells) if cell}

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(("# ", "```")) or self.cells[0] == "#"

    def __str__(self) -> str:
        shown = " | ".join(self.filled.values())
        return shown[:60] + "…" * (len(shown) > 60)


class Grid(Protocol):
    """The layout is judged from a few rows at each end. The rest is read by the column."""

    unit: str  # what its user calls a row
    marks: frozenset[str]  # the decimal mark that the format itself suggests
    top: list[Row]

    def upwards(self) -> Iterator[Row]: ...

    def columns(
        self, first: Row, end: int, width: int, numeric: list[int], decimal: str | None
    ) -> tuple[list[pd.Series], Sequence[int]]:
        """The columns from the row `first` to `end`, without blank rows, and each row's line."""


def first_rows(rows: Iterable[Row]) -> list[Row]:
    """The first rows that are not blank, tidied."""
    top: list[Row] = []
    for row in rows:
        if any(cells := tidy_all(row.cells)):
            top.append(row._replace(cells=cells))
            if len(cells) > MAX_COLUMNS:
                raise DataError(
                    f"The table has {len(cells):,} columns, and the limit is {MAX_COLUMNS:,}. "
                    "Save a copy with only the columns you need, and one row for each sample."
                )
            if len(top) == TOP_ROWS or len(top) * len(cells) > TOP_CELLS:
                break
    return top


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is too large: {size / 1e6:,.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB. "
            "Save a copy with fewer rows or columns."
        )
