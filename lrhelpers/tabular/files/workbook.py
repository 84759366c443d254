"""One sheet of an xlsx workbook as CSV, so that both formats follow one set of rules."""

import csv
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...core.validation import DataError
from .limits import MAX_SHEET_CELLS, check_size, check_width
from .spelling import AMBIGUOUS

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>')


def is_workbook(content: bytes) -> bool:
    """Whether it starts as a zip archive (xlsx) or an older Office file does."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_as_csv(content: bytes, name: str, wanted: str | None, notes: list[str]) -> bytes:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            archive.getinfo("xl/workbook.xml")
            _check_unpacked(archive, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            sheet = _choose(book, name, wanted)
    except DataError:
        raise
    except (BadZipFile, CalamineError, KeyError, RuntimeError, ValueError, EOFError, zlib.error):
        raise DataError(
            f"{name!r} cannot be read as an xlsx workbook: it is damaged, has a password, or is "
            "another kind of file (xls, ods, zip). Open it, and save the table as xlsx or CSV."
        ) from None
    check_width(sheet.width, name)
    notes.append(f"The sheet {sheet.name!r} was read.")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_rows(sheet))
    return text.getvalue().encode()


def _check_unpacked(archive: ZipFile, name: str) -> None:
    check_size(sum(part.file_size for part in archive.infolist()), f"Unpacked, {name!r}")
    # Calamine allocates the whole rectangle around the filled cells, so one stray cell far from
    # the table would take all memory and end the kernel.
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            letters, height = {b"A"}, 0
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                letters.add(cell[1])
                height = max(height, int(cell[2]))
            last = max(letters, key=lambda column: (len(column), column)).decode()
            width = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(last[::-1]))
            if width * height > MAX_SHEET_CELLS:
                raise DataError(
                    f"A sheet of {name!r} reaches column {last} and row {height}, past the limit "
                    f"of {MAX_SHEET_CELLS:,} cells. Copy the table alone into a new workbook."
                )


def _choose(book: CalamineWorkbook, name: str, wanted: str | None) -> CalamineSheet:
    def load(title: str) -> CalamineSheet:
        return book.get_sheet_by_name(title, load_merged_cells=True)

    if wanted is not None:
        if wanted not in book.sheet_names:
            raise DataError(f"{name!r} has no sheet {wanted!r}. Its sheets: {book.sheet_names}.")
        return load(wanted)
    sizes = {
        about.name: _substance(load(about.name))
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    }
    if not any(sizes.values()):
        raise DataError(f"{name!r} is empty: no visible sheet has anything in it.")
    best = [title for title, size in sizes.items() if size == max(sizes.values())]
    if len(best) > 1:
        raise DataError(
            f"Several sheets of {name!r} could be the table: {best}. Choose one, as in "
            f"lr.read_table(path, sheet={best[0]!r}), or save that sheet alone as CSV."
        )
    return load(best[0])


def _substance(sheet: CalamineSheet) -> int:
    """0 for an empty sheet, 1 for a cover page or a single column, 2 for a table."""
    if not sheet.height:
        return 0
    wide = (row for row in sheet.iter_rows() if len(row) - row.count("") > 1)
    return 2 if len(list(islice(wide, 2))) == 2 else 1


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start is None:
        return
    # A cell merged down a column shows one value for all its rows, but stores it in the first.
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            for row in range(top + 1, min(bottom, sheet.total_height) + 1):
                merged.setdefault(row, []).append(left - sheet.start[1])
    above = [""] * sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(rows):
        cells = [_spell(value) for value in values]
        for column in merged.get(row, ()):
            cells[column] = above[column]
        yield (above := cells)


def _spell(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored 1.234 is certain, and 1.2340 cannot be taken for thousands.
        return text + "0" if AMBIGUOUS.fullmatch(text) else text
    return value.value if isinstance(value, CellError) else str(value).replace("\r", "")
