"""Where the table is in the text: below titles, above totals, and with rows of one length."""

import io
import re
from dataclasses import dataclass
from statistics import median_high

from ...core.validation import DataError
from .limits import MAX_LINE_BYTES, check_width
from .records import SEPARATORS, Record, find_separator, records, sample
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
    if len(text) > MAX_LINE_BYTES and b"\n" not in text[:MAX_LINE_BYTES]:
        raise DataError(f"{name!r} starts with a very long line. Put each sample on its own line.")
    # A spreadsheet can export a million rows of bare separators below the data.
    filled = len(text.rstrip("".join(SEPARATORS).encode() + b"\n"))
    text = text[: text.find(b"\n", filled) + 1 or len(text)]
    separator = separator or find_separator(text)
    rows = sample(text, separator)
    if not rows:
        raise DataError(f"{name!r} is empty. Save or export the table again.")
    length = median_high(len(row.cells) for row in rows[len(rows) // 2 :])
    check_width(length, name)
    end, footer = _find_end(text, separator, _Shape(rows))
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
        names = [re.sub(r"^'(.*)'$", r"\1", " ".join(cell.split())) for cell in heading.cells]
    else:
        first = next((at for at, row in enumerate(rows) if not shape.is_title(row)), len(rows))
        above, below, names = rows[:first], rows[first:], []
    if not below:
        raise DataError(f"{name!r} has no rows of data below line {rows[-1]}. Export it again.")
    if above:
        lines = f"{len(above)} lines" if above[1:] else "1 line"
        notes.append(f"Skipped {lines} above the table, starting at line {above[0]}.")
    if footer:
        notes.append(f"Skipped totals or notes below the table: {listed(footer)}.")

    length = median_high(len(row.cells) for row in below)
    if not heading:
        names = [""] * length
    elif _has_row_names(text, separator, below, len(names)):
        names.insert(0, "")
    while len(names) > length and not names[-1]:
        names.pop()
    check_width(len(names), name)
    body = text[below[0].start : end]
    if not _is_regular(body, separator, len(names)):
        body = _checked_rows(body, separator, below[0].line, len(names))
    return Layout(text, separator, names, below, body)


def listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:8])) + (f" and {len(names) - 8} more" if names[8:] else "")


class _Shape:
    """What a row of data looks like, judged by the later rows, which titles do not reach."""

    def __init__(self, rows: list[Record]) -> None:
        later = rows[len(rows) // 2 :]
        self.rows = rows
        self.followed = {row.line - 1 for row in rows} | {rows[-1].line}
        self.span = median_high(row.span for row in later)
        self.length = median_high(len(row.cells) for row in later)
        self.numeric = [
            at for at in range(self.length) if mostly_numbers([row.cell(at) for row in later])
        ]

    def is_title(self, row: Record) -> bool:
        odd = len(row.cells) != self.length
        if row.cells[0].startswith(("# ", "```")) or (odd and row.cells[0] in ("#", "%")):
            return self.length > 1
        alone = len(row.filled) == 1 < self.span
        apart = row.line not in self.followed and odd and row.span != self.length
        return (alone or apart) and not as_number(row.filled[0])

    def is_heading(self, row: Record) -> bool:
        """No numbers where the data has them, but units, several words or only dashes."""
        if not "".join(row.cells).strip("-–—=:"):
            return True
        cells = [row.cell(at) for at in self.numeric if row.cell(at) not in MISSING]
        if any(re.match(r"[^\w(\[]*\d", cell) or as_number(cell) for cell in cells):
            return False
        among_dashes = "-" in row.cells and {*row.filled} == {"-", *cells}
        return len(cells) > 1 or among_dashes or any(map(_BRACKETED.fullmatch, cells))

    def is_data(self, row: Record) -> bool:
        return row.span >= self.span and self._has_numbers(row) and not self.is_title(row)

    def is_footer(self, row: Record, separator: str) -> bool:
        label = row.filled[0]
        column = row.cells.index(label)
        if _TOTAL.fullmatch(label):
            # A label that earlier rows have too is a category.
            return all(each.cell(column) != label for each in self.rows if each.start < row.start)
        if label == "```" or (label.startswith("# ") and row.span != self.span):
            return True
        if not is_word(label):
            return False
        if len(row.filled) == 1 < self.span:
            return len(row.cells) < self.length or column in self.numeric or ": " in label
        return separator == " " and row.span != self.length and column in self.numeric

    def find_header(self) -> Record | None:
        rows = self.rows
        first = next((at for at, row in enumerate(rows) if self.is_data(row)), None)
        if first is None:
            full = (row for row in rows if row.span >= self.span and not self.is_title(row))
            return next(full, rows[0])
        named = [row for row in rows[:first] if self._may_name(row)]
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

    def _has_numbers(self, row: Record) -> bool:
        cells = [row.cell(at) for at in self.numeric]
        return any(map(as_number, cells)) and not any(map(is_word, cells))

    def _may_name(self, row: Record) -> bool:
        if self._has_numbers(row):
            return False
        # Above row numbers and one column, a header has a single name.
        lone_name = row.span == len(row.cells) == self.length == 2
        return any(map(is_word, row.cells)) and (lone_name or not self.is_title(row))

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
            if first and (title := self.rows[first - 1]).end == row.start:
                names = re.split(r"[\s,;|]+", " ".join(title.filled))
                if names[0][:1].isalpha() and len(names) in (1, row.span):
                    raise DataError(
                        f"Line {title} is not divided into {row.span} names, as line {row} is "
                        "into values. Separate both in the same way. If it is a title, pass "
                        "header=0; if this is one column with decimal commas, pass separator=';'."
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
    if ":" in "".join(row.cells[:2]):
        return row
    if row.cells[0] == "#" and len(row.cells) == length + 1:
        return row._replace(cells=row.cells[1:])
    if row.cells[0].startswith("# ") and len(row.cells) == length > 1:
        return row._replace(cells=[row.cells[0][2:], *row.cells[1:]])
    return row


def _has_row_names(text: bytes, separator: str, rows: list[Record], names: int) -> bool:
    """R's write.table starts each row with a label that has no name in the header."""
    # After a comma, one more value is more often a decimal comma, unless R's quotes are there.
    if separator == "," and not text.startswith(b'"', rows[0].start):
        return False
    labels = {row.cells[0] for row in rows if row.span == len(row.cells) == names + 1}
    return len(labels) == len(rows) > 1 and (
        all(map(is_word, labels)) or labels == {str(at + 1) for at in range(len(rows))}
    )


def _find_end(text: bytes, separator: str, shape: _Shape) -> tuple[int, list[str]]:
    """Where the data stops, and how the totals and notes that follow it begin."""
    end = len(text)
    footer: list[str] = []
    while (start := text.rfind(b"\n", 0, end - 1) + 1) > shape.rows[0].start:
        if text.count(b'"', start, end) % 2:
            break
        for row in sample(text[start:end], separator):
            if not shape.is_footer(row._replace(start=start), separator):
                return end, footer[::-1]
            footer.append(row.filled[0])
        end = start
    return end, footer[::-1]


def _is_regular(body: bytes, separator: str, length: int) -> bool:
    """A quick proof that every line has `length` cells and none is blank."""
    if separator == " ":
        return b'"' not in body and set(map(len, map(bytes.split, io.BytesIO(body)))) == {length}
    mark = separator.encode()
    others = bytes(set(range(256)) - set(mark + b'"\n'))
    skeleton = body.translate(None, others).removesuffix(b"\n") + b"\n"
    skeleton = re.sub(rb'"[^"\n]*"', b"", skeleton.replace(b'""', b""))
    blank = re.search(b'\n[ "%b]*\n' % re.escape(mark), body)
    return not blank and skeleton == (mark * (length - 1) + b"\n") * (len(skeleton) // length)


def _checked_rows(body: bytes, separator: str, line: int, length: int) -> bytes:
    """The rows that are not blank. pandas alone would pad a short row and cut a long one."""
    kept = io.BytesIO()
    for row in records(body, separator, line=line):
        span, raw = row.span, body[row.start : row.end]
        if not span:
            continue
        # A stray quote swallows every row up to the next quote, or to the end.
        if b"\n" in raw[:-1] or (row.end == len(body) and _runs_on(raw, separator)):
            list(records(raw, separator, line=row.line, strict=True))
        if span > length or len(row.cells) < length:
            raise _ragged(row, separator, length)
        kept.write(raw)
    return kept.getvalue()


def _runs_on(raw: bytes, separator: str) -> bool:
    """Whether a line added after this last row would fall inside a quotation."""
    return len(list(records(raw + b"\n.", separator))) == 1


def _ragged(row: Record, separator: str, length: int) -> DataError:
    found, between = min(len(row.cells), max(row.span, length)), SEPARATORS[separator]
    fix = "Give every column a name" if found > length else "Write NA for each missing number"
    return DataError(
        f"Line {row} has {found} value{'s' * (found > 1)}, but the table has {length} columns, "
        f'separated by {between}. {fix}, put "quotes" around any name or value that contains '
        f"{between}, or delete the line."
    )
