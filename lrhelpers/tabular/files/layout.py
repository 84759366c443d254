"""Where the table is in the text: below titles, above totals, and with rows of one length."""

import csv
import io
import re
from dataclasses import dataclass
from statistics import median_high

from ...core.validation import DataError
from .limits import check_width
from .records import SEPARATORS, Record, find_separator, open_quote, records, sample
from .spelling import MISSING, as_number, is_word, mostly_numbers

_TOTAL = re.compile(r"(grand )?(totals?|totale|totaal|sum|summe|gesamt):?", re.I)
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass
class Layout:
    text: bytes
    separator: str
    names: list[str]  # "" for a column that has none
    rows: list[Record]  # the first rows of data
    body: bytes  # every row of data and nothing else

    def line_of(self, column: int, cell: str) -> int:
        rows = records(self.text, self.separator, self.rows[0].start, self.rows[0].line)
        return next((row.line for row in rows if cell in row.cell(column)), self.rows[0].line)


def find_layout(
    text: bytes, name: str, separator: str | None, header: int | None, notes: list[str]
) -> Layout:
    separator = separator or find_separator(text)
    rows = sample(text, separator)
    if not rows:
        raise DataError(f"{name!r} is empty. Save or export the table again.")
    length = median_high(len(row.cells) for row in rows[len(rows) // 2 :])
    check_width(length, name)
    end, footer = _find_end(text, separator, rows)
    rows = [_uncommented(row, length) for row in rows if row.start < end]
    shape = _Shape(rows)
    if header is None:
        heading = shape.find_header()
    else:
        heading = next((row for row in rows if row.line == header), None)
        if header and not heading:
            raise DataError(f"header={header}, but that line is blank or not near the top.")

    if heading:
        above = [row for row in rows if row.line < heading.line]
        below = rows[len(above) + 1 :]
        while below[1:] and shape.is_heading(below[0]):
            notes.append(f"Line {below.pop(0)} was skipped as units or descriptions.")
        names = [" ".join(cell.split()) for cell in heading.cells]
    else:
        first = next((at for at, row in enumerate(rows) if not shape.is_title(row)), len(rows))
        above, below, names = rows[:first], rows[first:], []
    if not below:
        raise DataError(f"{name!r} has no rows of data below line {rows[-1]}. Export it again.")
    if above:
        lines = f"{len(above)} lines" if above[1:] else "1 line"
        notes.append(f"Skipped {lines} above the table, starting at line {above[0]}.")
    notes += [f"Line {row!r} below the table was skipped as a total or a note." for row in footer]

    length = median_high(len(row.cells) for row in below)
    if not heading:
        names = [""] * length
    elif separator in " \t" and _has_row_names(below, len(names)):
        names.insert(0, "")
    while len(names) > length and not names[-1]:
        names.pop()
    check_width(len(names), name)
    body = text[below[0].start : end]
    if not _is_regular(body, separator, len(names)):
        body = _checked_rows(body, separator, below[0].line, len(names))
    return Layout(text, separator, names, below, body)


class _Shape:
    """What a row of data looks like, judged by the later rows, which titles do not reach."""

    def __init__(self, rows: list[Record]) -> None:
        later = rows[len(rows) // 2 :]
        self.rows = rows
        self.span = median_high(row.span for row in later)
        self.length = median_high(len(row.cells) for row in later)
        self.numeric = [
            at for at in range(self.length) if mostly_numbers([row.cell(at) for row in later])
        ]

    def is_title(self, row: Record) -> bool:
        remark = row.cells[0].startswith(("# ", "```")) and len(row.cells) > 1
        return remark or (len(row.filled) == 1 < self.span and not as_number(row.filled[0]))

    def is_heading(self, row: Record) -> bool:
        """No numbers where the data has them, but units or several words."""
        cells = [row.cell(at) for at in self.numeric if row.cell(at) not in MISSING]
        if any(cell[0].isdigit() or as_number(cell) for cell in cells):
            return False
        return len(cells) > 1 or any(map(_BRACKETED.fullmatch, cells))

    def is_data(self, row: Record) -> bool:
        if row.span < self.span or self.is_title(row):
            return False
        cells = [row.cell(at) for at in self.numeric]
        return any(map(as_number, cells)) and not any(map(is_word, cells))

    def find_header(self) -> Record | None:
        rows = self.rows
        first = next((at for at, row in enumerate(rows) if self.is_data(row)), None)
        if first is None:
            full = (row for row in rows if row.span >= self.span and not self.is_title(row))
            return next(full, rows[0])
        named = [
            row
            for row in rows[:first]
            if any(map(is_word, row.cells))
            and (not self.is_title(row) or row.span == self.length == 2)
        ]
        if not named:
            return self._header_of_numbers(first)
        best = max(map(self._merit, named))
        heading, *rivals = (row for row in named if self._merit(row) == best)
        for rival in rivals:
            gap = rival.line - heading.line > rows.index(rival) - rows.index(heading)
            if gap:
                heading = rival
            elif self.is_heading(rival):
                raise DataError(
                    f"Either line {heading} or line {rival} could hold the column names. Delete "
                    f"the other one, or pass header={heading.line} or header={rival.line}."
                )
        return heading

    def _merit(self, row: Record) -> tuple[bool, int, bool]:
        cells = {cell for cell in row.cells[: self.length] if cell}
        names = sum(not _BRACKETED.fullmatch(cell) and not as_number(cell) for cell in cells)
        labels_numbers = any(is_word(row.cell(at)) for at in self.numeric)
        return labels_numbers, names, len(row.cells) == self.length

    def _header_of_numbers(self, first: int) -> Record | None:
        """The first row has numbers like the rest: is it data, or names such as 2023 and 2024?"""
        row, rest = self.rows[first], self.rows[first + 1 :]
        words = [(at, cell) for at, cell in enumerate(row.cells) if is_word(cell)]
        if not words or any(other.cell(at) == cell for at, cell in words for other in rest):
            title = self.rows[first - 1]
            if first and title.end == row.start and re.fullmatch(r"\w+", title.cells[0]):
                raise DataError(
                    f"Line {title} has one name, but line {row} has {row.span} values. Name every "
                    "column. If it is a title, pass header=0; if the file is one column with "
                    "decimal commas, pass separator=';'."
                )
            return None
        if all(_YEAR.fullmatch(row.cell(at)) for at in self.numeric):
            return row
        raise DataError(
            f"Line {row} could be column names or data. Put a row of names in words at the top, "
            f"or pass header={row.line} if these are the names and header=0 if they are data."
        )


def _uncommented(row: Record, length: int) -> Record:
    """numpy.savetxt writes its header as a comment: `# x y`."""
    if row.cells[0] == "#" and len(row.cells) == length + 1:
        return row._replace(cells=row.cells[1:])
    if row.cells[0].startswith("# ") and len(row.cells) == length > 1:
        return row._replace(cells=[row.cells[0][2:], *row.cells[1:]])
    return row


def _has_row_names(rows: list[Record], names: int) -> bool:
    """R's write.table starts each row with a label that has no name in the header."""
    labels = {row.cells[0] for row in rows if row.span == len(row.cells) == names + 1}
    return len(labels) == len(rows) > 1 and (
        all(map(is_word, labels)) or labels == {str(at + 1) for at in range(len(rows))}
    )


def _find_end(text: bytes, separator: str, rows: list[Record]) -> tuple[int, list[str]]:
    """Where the data stops, and the totals and notes that follow it."""
    shape = _Shape(rows)
    end = len(text)
    footer: list[str] = []
    while (start := text.rfind(b"\n", 0, end - 1) + 1) > rows[0].start:
        line = text[start:end]
        if line.count(b'"') % 2:
            break
        for row in sample(line, separator):
            label = row.filled[0] if row.filled else ""
            column = row.cells.index(label)
            words = separator == " " and len(row.cells) != shape.length and is_word(label)
            alone = len(row.filled) == 1 < shape.span and (is_word(label) or label == "```")
            misplaced = len(row.cells) < shape.length or column in shape.numeric or ": " in label
            total = _TOTAL.fullmatch(label) and not any(
                other.cell(column) == label for other in rows if other.start < start
            )
            if not (total or ((alone or (words and column in shape.numeric)) and misplaced)):
                return end, footer
            footer.insert(0, label)
        end = start
    return end, footer


def _is_regular(body: bytes, separator: str, length: int) -> bool:
    """A quick proof that every line has `length` cells and none is blank."""
    if separator == " ":
        return b'"' not in body and set(map(len, map(bytes.split, io.BytesIO(body)))) == {length}
    mark = separator.encode()
    others = bytes(set(range(256)) - set(mark + b'"\n'))
    skeleton = body.translate(None, others).removesuffix(b"\n") + b"\n"
    skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton.replace(b'""', b""))
    blank = re.search(b'\n[ "%b]*\n' % re.escape(mark), body)
    return (
        not blank
        and not skeleton.replace(mark * (length - 1) + b"\n", b"", -1)[:1]
        and (len(skeleton) == length * skeleton.count(b"\n"))
    )


def _checked_rows(body: bytes, separator: str, line: int, length: int) -> bytes:
    """The rows that are not blank. pandas alone would pad a short row and cut a long one."""
    kept = io.BytesIO()
    for row in records(body, separator, line=line):
        span, raw = row.span, body[row.start : row.end]
        if not span:
            continue
        if b"\n" in raw[:-1] or raw.count(b'"') % 2:
            _check_quotes(raw, separator, row.line)
        if span > length or len(row.cells) < length:
            raise DataError(
                f"Line {row} has {max(span, min(len(row.cells), length))} values, but the table "
                f"has {length} columns, separated by {SEPARATORS[separator]}. "
                + (
                    f'Put "quotes" around any value that contains {SEPARATORS[separator]}, and '
                    "give every column a name."
                    if span > length
                    else "Complete the line, writing NA for a missing number, or delete it."
                )
            )
        kept.write(raw)
    return kept.getvalue()


def _check_quotes(raw: bytes, separator: str, line: int) -> None:
    """A stray quote would swallow every row up to the next one."""
    try:
        lines = io.StringIO(raw.decode())
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise open_quote(line) from None
