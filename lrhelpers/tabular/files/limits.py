"""How large a file may be."""

from ...core.validation import DataError

MAX_BYTES = 200_000_000
MAX_COLUMNS = 2_000
MAX_LINE_BYTES = 2_000_000
MAX_SHEET_CELLS = 10_000_000


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is too large: {size / 1e6:,.1f} MB, and the limit is {MAX_BYTES / 1e6:g} MB. "
            "Save a copy with fewer rows or columns."
        )


def check_width(columns: int, name: str) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            f"{name!r} has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save a copy with only the columns you need, and one row for each sample."
        )
