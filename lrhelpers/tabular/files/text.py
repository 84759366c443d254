"""A text file as a grid of cells."""

import csv
import io
import os
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import pandas as pd
from pandas.api.types import infer_dtype

from ...errors import DataError
from ..cells import MISSING, as_number, is_word
from .grid import TOP_ROWS, Row, first_rows
from .separator import QUOTED, SEPARATORS, bare_lines, find_separator, single_spaces
from .survey import Survey, survey

_Bytes = bytes | memoryview
_HEAD = 2_000_000
# The first lines, not counting line breaks in quotes.
_TOP = re.compile(rb'(?:(?:[^"\n]+|%b|")*+\n?){%d}' % (QUOTED.pattern.encode(), TOP_ROWS))
_PIECE = 350_000
"""The bytes surveyed at a time, and those for each column that one thread parses at a time."""

# Old exports pad with NUL, where pandas would cut the cell short.
_ODDITIES = {b"\0": b"", "\ufeff".encode(): b"", b"\v": b" ", b"\f": b" "}


class Text:
    unit = "line"

    def __init__(self, text: bytes, separator: str | None, header: int | None) -> None:
        self.bytes = _cleaned(text)
        head = next(_TOP.finditer(self.bytes, 0, 4 * _HEAD))[0].decode(errors="ignore")
        if len(head) > _HEAD and head.find("\n", 0, _HEAD) < 0:
            raise DataError("The file starts with a very long line. Give each sample its own.")
        lines = bare_lines(head[:_HEAD])
        self.separator = separator or find_separator(lines, header)
        self.aligned = self.separator == " " and not single_spaces(lines)
        self.marks = frozenset("." if self.separator == "," else "")
        self.top = first_rows(self._rows(0, len(self.bytes), 1))
        if self.top[1:]:
            self._mend_header(quoted=lines[-1].startswith("\0"))

    @property
    def _padded(self) -> bool:
        return self.separator != " " or self.aligned

    def upwards(self) -> Iterator[Row]:
        end = len(self.bytes)
        while end:
            start = self.bytes.rfind(b"\n", 0, end - 1) + 1
            if self.bytes.count(b'"', start, end) % 2:  # part of a cell that has several lines
                yield Row(0, start, end, [])
            yield from first_rows(self._rows(start, end, 0))
            end = start

    def columns(
        self, first: Row, end: int, width: int, numeric: list[int], decimal: str | None
    ) -> tuple[list[pd.Series], Sequence[int]]:
        pieces, lines = self._body(first, end, width)
        blanks: dict[Any, Any] = dict.fromkeys(numeric, MISSING)
        if marked := self._quotes_every_label(first):
            blanks = {at: MISSING | {"NA "} if at in blanks else {"NA"} for at in range(width)}

        def parse(wanted: Collection[int], types: dict[int, str]) -> dict[int, pd.Series]:
            def read(piece: _Bytes) -> pd.DataFrame:
                # pandas forgets which cells had quotes. The space marks them until they are tidied.
                body = re.sub(b'"NA"(?!")', b'"NA "', bytes(piece)) if marked else bytes(piece)
                return pd.read_csv(
                    io.BytesIO(body),
                    sep=r"\s+" if self.aligned else self.separator,
                    names=range(width),
                    usecols=list(wanted),
                    index_col=False,
                    dtype=types or None,
                    na_values=blanks,
                    keep_default_na=False,
                    skipinitialspace=self._padded and b" " in body,  # a quarter slower with it
                    decimal=decimal or ".",
                )

            # pandas shares a path among threads, but not bytes.
            with (
                warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning),
                ThreadPoolExecutor(min(os.cpu_count() or 1, 6)) as pool,
            ):
                first, *rest = (pool.map if pieces[1:] else map)(read, pieces)
            if not rest:
                return {at: first[at] for at in wanted}
            return {
                at: pd.concat([frame[at] for frame in (first, *rest)], ignore_index=True)
                for at in wanted
            }

        # pandas reads words quickest if left to find that they are words. It would change TRUE.
        texts = set(range(width)) - set(numeric)
        words = {at for at, cell in first.filled.items() if cell.lower() not in ("true", "false")}
        types = dict.fromkeys(texts - words, "object")
        if pd.StringDtype().storage == "python":  # Without pyarrow, categories are quicker still.
            types |= dict.fromkeys(filter(self._has_few_labels, texts & words), "category")
        try:
            columns = parse(range(width), types)
        except pd.errors.ParserError:
            raise DataError('A quotation mark (") is never closed. Add its partner.') from None
        # Unless the mark is known, a column that pandas read as decimals may have meant thousands.
        trusted = "if" if decimal else "i"
        again = {at for at in numeric if columns[at].dtype.kind not in trusted}
        if self.bytes.find(b".", first.start, end) < 0:
            again = {at for at in again if not _is_whole(columns[at])}
        if again := again | {at for at in texts & words if not _is_text(columns[at])}:
            columns |= parse(again, dict.fromkeys(again, "object"))
        return list(columns.values()), lines

    def _has_few_labels(self, at: int) -> bool:
        cells = [row.cells[at] for row in self.top if at < len(row.cells)]
        return 4 * len(set(cells)) < len(cells)

    def _mend_header(self, quoted: bool) -> None:
        """numpy.savetxt writes the names as a comment. R gives none to its labels for the rows."""
        start = next((at for at, row in enumerate(self.top) if not row.is_comment), 0)
        names, *rows = (row.cells for row in self.top[max(start - 1, 0) :])
        bare = [cell for cell in (names[0].removeprefix("#").lstrip(), *names[1:]) if cell]
        commented = start and len(bare) == len(rows[0]) > 1
        if commented and ":" not in bare[0] and all(map(as_number, rows[0])):
            names[:] = bare
        labels = {row[0] for row in rows if len(row) == len(names) + 1}
        counted = labels == {str(at + 1) for at in range(len(rows))}
        # After a bare label and a comma, one more value is more often a decimal comma.
        plausible = quoted or (self.separator != "," and (counted or all(map(is_word, labels))))
        if plausible and len(labels) == len(rows) > 1 and any(row[-1] for row in rows):
            names.insert(0, "")

    def _rows(self, start: int, end: int, line: int, strict: bool = False) -> Iterator[Row]:
        stream = io.BytesIO(self.bytes)
        stream.seek(start)
        lines: Iterator[str] = map(bytes.decode, stream)
        if self.aligned:
            lines = (each.replace("\t", " ").strip(" \n") + "\n" for each in lines)
        rows = csv.reader(
            lines, delimiter=self.separator, skipinitialspace=self._padded, strict=strict
        )
        try:
            while start < end:
                cells = next(rows)
                yield Row(line, start, start := stream.tell(), cells)
                line += 1
        except csv.Error:
            raise DataError(
                f'Line {line} has a quotation mark (") that is never closed, or a cell too long '
                "to read. Remove the mark, or add its partner."
            ) from None

    def _body(self, first: Row, end: int, width: int) -> tuple[Sequence[_Bytes], Sequence[int]]:
        """The rows that are not blank, in pieces that no cell spans, and the line of each."""

        def look() -> list[Survey]:
            blocks = _pieces(self.bytes, first.start, end, _PIECE)
            return [survey(self.bytes, at, self.separator, width, self.aligned) for at in blocks]

        surveys = look()
        if all(counts := [each.even for each in surveys]):
            pieces = _pieces(self.bytes, first.start, end, _PIECE * width)
            lines = range(first.line, first.line + sum(counts))
            return [memoryview(self.bytes)[piece] for piece in pieces], lines
        # Spaces that were single in the first rows may line up columns further down.
        if self.separator == " " and not self.aligned and all(all(row.cells) for row in self.top):
            self.aligned = True
            surveys = look()
        runs = [run for each in surveys for run in each.doubtful.tolist()]
        return self._checked(first, runs, width)

    def _checked(
        self, first: Row, runs: list[list[int]], width: int
    ) -> tuple[list[bytes], list[int]]:
        """Parses the lines in `runs`. pandas alone would pad a short row and cut a long one."""
        kept, between = io.BytesIO(), SEPARATORS[self.separator]
        lines: list[int] = []
        at, line = first.start, first.line
        for start, end in runs:
            kept.write(plain := self.bytes[at:start])
            lines += range(line, line := line + plain.count(b"\n"))
            for row in self._rows(max(at, start), end, line):
                at, line = row.end, row.line + 1
                if not "".join(row.cells).strip():
                    continue
                raw = self.bytes[row.start : row.end]
                # A stray quote swallows every row up to the next quote, or to the end.
                if b"\n" in raw[:-1] or (row.end == len(self.bytes) and b'"' in raw):
                    list(self._rows(row.start, row.end, row.line, strict=True))
                if len(row.cells) < width or "".join(row.cells[width:]).strip():
                    raise DataError(
                        f"Line {row.line} ({str(row)!r}) has {len(row.cells)} values, but the "
                        f"table has {width} columns, separated by {between}. Give every column a "
                        'name and every blank its place, put "quotes" around any cell that '
                        f"contains {between}, or delete the line."
                    )
                kept.write(raw)
                lines.append(row.line)
        return [kept.getvalue()], lines

    def _quotes_every_label(self, first: Row) -> bool:
        """As R does, which makes a bare NA a missing value."""
        head = self.bytes[: self.top[-1].end].decode()
        specials = {'"', "\n", self.separator}
        needless = any(specials.isdisjoint(cell[1:-1]) for cell in QUOTED.findall(head))
        bare = QUOTED.sub("", self.bytes[first.start : self.top[-1].end].decode())
        words = set(re.findall(r"[^\W\d]+", bare))
        return needless and words <= {"NA", "NaN", "Inf", "TRUE", "FALSE", "e", "E"}


def _cleaned(text: bytes) -> bytes:
    if b"\r" in text:
        if re.search(rb"\r(?!\n)", text):  # A line can also end in \r or \r\r\n.
            text = text.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text = text.replace(b"\r", b"")  # three times as quick as replacing \r\n
    for odd, usual in _ODDITIES.items():
        if odd[0] in text:  # far quicker than a replacement that finds nothing
            text = text.replace(odd, usual)
    text = text.removesuffix(b"\x1a")  # Ctrl-Z, which ends old exports
    # A spreadsheet can export a million rows of bare separators below the data.
    if not text[-1000:].strip(filler := "".join(SEPARATORS).encode() + b"\n"):
        text = text[: text.find(b"\n", len(text.rstrip(filler))) + 1 or None]
    return text


def _is_whole(column: pd.Series) -> bool:
    """Whether only gaps made it a column of floats."""
    return column.dtype.kind == "f" and column.round().clip(-1e15, 1e15).equals(column)


def _is_text(column: pd.Series) -> bool:
    return infer_dtype(getattr(column.dtype, "categories", column)) == "string"


def _pieces(text: bytes, start: int, end: int, size: int) -> list[slice]:
    """Runs of whole lines, of about `size` bytes each."""
    cuts = {text.find(b"\n", at, end) + 1 or end for at in range(start + size, end, size)}
    return [slice(*ends) for ends in pairwise(sorted({start, *cuts, end}))]
