"""A user's file as a DataFrame. docs/files.md states the rules."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pandas as pd

from ..core.validation import as_count
from ..errors import DataError
from .files.columns import read_rows
from .files.decoding import as_utf8
from .files.grid import Grid, check_size
from .files.layout import Layout
from .files.separator import SEPARATORS
from .files.text import Text
from .files.workbook import SIGNATURES, Sheet
from .places import remember_places


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, whitespace-separated or xlsx file on this computer.

    `table.attrs["notes"]` lists, in sentences, what was decided. Where the file could be read in
    two ways, a `DataError` asks for one of these:

    sheet: the name of the sheet, in a workbook.
    header: the line that holds the column names, counting from 1; 0 if there is none.
    separator: ",", ";", "\\t", "|", or " " for spaces and tabs.
    decimal: "." or ",", which settles what 1.234 and 1,234 mean.
    encoding: such as "shift_jis", for text in neither Unicode nor Windows-1252.
    """
    try:
        file = _find(path)
        check_size(file.stat().st_size, repr(file.name))
        return read_bytes(
            file.read_bytes(),
            file.name,
            sheet=sheet,
            header=header,
            separator=separator,
            decimal=decimal,
            encoding=encoding,
        )
    except OSError as error:
        raise DataError(
            f"'{path}' cannot be opened: {error.strerror}. Check the path, and close the file "
            "if another program has it open."
        ) from None


def read_bytes(
    content: bytes | memoryview,
    name: str,
    *,
    sheet: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """`read_table` for an upload. The content decides the format; `name` is for messages."""
    if header is not None:
        header = as_count(header, "header", 0)
    if separator not in (None, *SEPARATORS):
        raise DataError(f"separator must be one of {list(SEPARATORS)}, not {separator!r}.")
    if decimal not in (None, ".", ","):
        raise DataError(f"decimal must be '.' or ',', not {decimal!r}.")
    check_size(len(content), repr(name))
    content = bytes(content)
    notes: list[str] = []
    grid: Grid
    if content.startswith(SIGNATURES):
        grid = Sheet(content, name, sheet, notes)
    elif sheet is not None:
        raise DataError(f"{name!r} is not a workbook, so it has no sheets. Leave out sheet=.")
    else:
        grid = Text(as_utf8(content, name, encoding, notes), separator, header)
    del content  # A second copy of a large file, while pandas needs the memory most.
    if not grid.top:
        raise DataError(f"{name!r} is empty. Save or export the table again.")
    layout = Layout(grid, header, notes)
    if isinstance(grid, Text) and len(layout.names) > 1:
        notes.insert(0, f"The columns are separated by {SEPARATORS[grid.separator]}.")
    table, lines, checksums = read_rows(grid, layout, decimal, notes)
    remember_places(table, name, grid.unit, lines, checksums)
    table.attrs["notes"] = notes
    return table


def _find(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise DataError(
            f"read_table needs a file's path, such as 'data.csv', not a {type(path).__name__}."
        )
    typed = os.fsdecode(path)
    # File managers copy a path in quotes or as a file: address; terminals escape its spaces.
    pasted = typed.strip().strip("\"'“”‘’")
    if pasted.startswith("file://"):
        pasted = url2pathname(urlsplit(pasted).path)
    elif re.match(r"\w{2,}://|https?:|www\.", pasted) and not os.path.exists(typed):
        raise DataError(f"'{pasted}' is a web address. Download the file, then give its path.")
    if not pasted:
        raise DataError("The path is empty. Give a file's path, such as 'data.csv'.")
    for spelling in (typed, pasted, pasted.replace("\\ ", " ")):
        file = Path(os.path.expanduser(spelling))
        if file.is_file():
            return file
        if file.exists():
            what = "a folder" if file.is_dir() else "not an ordinary file"
            raise DataError(f"'{file}' is {what}. Give the path of a CSV or xlsx file.")
    if not pasted.isprintable():
        raise DataError(
            f"There is no file {pasted!r}. If the path has backslashes, put an r before its "
            r"opening quote: r'C:\tables\new.csv'."
        )
    raise DataError(
        f"There is no file '{file.name}' in the folder '{file.absolute().parent}'. "
        "Check the spelling and the ending, such as .csv, or give the full path."
    )
