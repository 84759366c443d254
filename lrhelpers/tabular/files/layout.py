"""Where the table is in the text: below titles, above totals, and with rows of one length."""

import io
import re
from dataclasses import dataclass
from statistics import median_high

from ...core.validation import DataError
from .limits import MAX_LINE_BYTES, check_width
from .records import SEPARATORS, Record, find_separator, records, sample
from .shape import Shape
from .spelling import is_word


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
    filler = "".join(SEPARATORS).encode() + b"\n"
    if not text[-1000:].strip(filler):
        text = text[: text.find(b"\n", len(text.rstrip(filler))) + 1 or len(text)]
    separator = separator or find_separator(text)
    rows = sample(text, separator)
    if not rows:
        raise DataError(f"{name!r} is empty. Save or export the table again.")
    length = median_high(len(row.cells) for row in rows[len(rows) // 2 :])
    check_width(length, name)
    end, footer = _find_end(text, separator, Shape(rows))
    rows = [_uncommented(row, length) for row in rows if row.start < end]
    shape = Shape(rows)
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


def _find_end(text: bytes, separator: str, shape: Shape) -> tuple[int, list[str]]:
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
    if b'"' in skeleton:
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
