"""Text as rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bs4 import UnicodeDammit

from ...core.validation import DataError
from .limits import MAX_COLUMNS
from .spelling import as_number, tidy

# In order of preference: a comma or a space is often part of a value, and a tab seldom is.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_SAMPLE_ROWS, _SAMPLE_CELLS = 200, 20 * MAX_COLUMNS
_DOCUMENT = re.compile(r'\s*(%PDF|<(!doctype|html|\?xml|table)|\[?\s*\{\s*"|\{\\rtf)', re.I)


class Record(NamedTuple):
    line: int  # from 1, as a spreadsheet would number it
    start: int
    end: int
    cells: list[str]

    @property
    def span(self) -> int:
        """How many cells there are up to the last filled one."""
        span = len(self.cells)
        while span and not self.cells[span - 1].strip():
            span -= 1
        return span

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def __str__(self) -> str:
        shown = " | ".join(self.cells[: self.span])
        return f"{self.line} ({shown[:60] + '…' * (len(shown) > 60)!r})"


def as_utf8(content: bytes, name: str, notes: list[str]) -> bytes:
    """The text in UTF-8, with Unix line ends."""
    if content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return b""
    # A byte-order mark wins, then the first of these that fits. Latin-1 fits any bytes.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup or ""
    head = text[:4096]
    controls = len(re.findall("[\x01-\x08\x0e-\x19]", head))
    if "\0" in head[:4] or controls > len(head) / 100 or _DOCUMENT.match(head):
        raise DataError(
            f"{name!r} is not a table: it holds binary data, another kind of document, or text "
            "in a rare encoding. Open it in the program that made it, and save it as xlsx or "
            "'CSV UTF-8'."
        )
    if decoded.original_encoding in ("windows-1252", "latin-1"):
        notes.append(
            "The text was read as Windows-1252 (Western European). If letters look wrong, "
            "save the file as 'CSV UTF-8'."
        )
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Old exports pad with NUL, where pandas would cut the cell short, end with Ctrl-Z, and break
    # lines inside a cell with a vertical tab.
    return (
        text.removesuffix("\x1a").replace("\0", "").replace("\v", " ").replace("\f", " ").encode()
    )


def records(
    text: bytes, separator: str, start: int = 0, line: int = 1, strict: bool = False
) -> Iterator[Record]:
    stream = io.BytesIO(text)
    stream.seek(start)
    lines: Iterator[str] = map(bytes.decode, stream)
    if separator == " ":
        lines = (each.replace("\t", " ").strip(" \n") + "\n" for each in lines)
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield Record(line, start, start := stream.tell(), cells)
            line += 1
    except csv.Error:
        raise DataError(
            f'Line {line} has a quotation mark (") that is never closed, or a cell too long to '
            "read. Remove the mark, or add its partner."
        ) from None


def sample(text: bytes, separator: str) -> list[Record]:
    """The first rows that are not blank, tidied."""
    rows: list[Record] = []
    cells = 0
    for record in records(text, separator):
        record = record._replace(cells=[tidy(cell) for cell in record.cells])
        if record.span:
            rows.append(record)
            cells += len(record.cells)
            if len(rows) == _SAMPLE_ROWS or cells > _SAMPLE_CELLS:
                break
    return rows


def find_separator(text: bytes) -> str:
    """The one that gives the most rows of one length and the most cells that are numbers."""
    if declared := re.match(rb'"?sep=([\t;|,])', text):
        return declared[1].decode()
    scores = {}
    for separator in SEPARATORS:
        with suppress(DataError):
            scores[separator] = _score(sample(text, separator), separator)
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def _score(rows: list[Record], separator: str) -> float:
    rows = [row for row in rows if not row.cells[0].startswith(("#", "```"))] or rows
    lengths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not lengths:
        return 0
    [(length, count)] = lengths.most_common(1)
    cells = [cell for row in rows[-20:] if len(row.cells) == length for cell in row.filled]
    numbers = sum(as_number(cell) is not None for cell in cells) / max(len(cells), 1)
    if separator == " " and not numbers:
        return 0
    return count / len(rows) * (1 + numbers)
