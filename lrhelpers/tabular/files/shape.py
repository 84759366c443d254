"""Telling rows of data from titles, headers, units and totals."""

import re
from statistics import median_high

from ...core.validation import DataError
from .records import Record
from .spelling import MISSING, as_number, is_word, mostly_numbers

_TOTAL = re.compile(r"(grand )?(totals?|totale|totaal|sum|summe|gesamt):?", re.I)
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_YEAR = re.compile(r"(19|20)\d\d")


class Shape:
    """What a row of data looks like, judged by the later rows, which titles do not reach."""

    def __init__(self, rows: list[Record]) -> None:
        later = rows[len(rows) // 2 :]
        self.rows = rows
        # The lines that have no blank line below them.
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
            # A blank line sets export details apart from the table below them.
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
