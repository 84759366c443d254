"""What one cell says: a number in any common spelling, a missing value, or words."""

import re
import unicodedata
from typing import NamedTuple

SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#NV"}
# These mean "missing" only among numbers: as categories, None and NA (North America) are real.
MISSING = SPREADSHEET_ERRORS | {
    spelling
    for mark in ("NA", "N/A", "N.A.", "<NA>", "NaN", "None", "Null", "Missing", r"\N")
    for spelling in (mark, mark.lower(), mark.upper())
}
MISSING |= {"", "?", ".", "..", "-", "--", "–", "—"}

AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = re.compile(
    r"[+-]?(?:(?:\d{1,300}(?:([.,])\d*)?|([.,])\d+)(?:e[+-]?\d+)?|inf(?:inity)?)", re.A | re.I
)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([., '])(?:\d{2,3}\1)*\d{3}(?:(?!\1)([.,])\d*)?", re.A)
_UNIT = re.compile(r"^([+-]?) ?((?:US|R)?[$€£¥₹₩]) ?| ?([$€£¥₹₩%])$")
# A bare 2- is more likely a school grade than minus two.
_ACCOUNTS = re.compile(r"^(?:\((.+)\)|(.*[.,]\d+)-)$")
_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\ufeff\u200b\u200e\u200f")
_TYPOGRAPHY = str.maketrans("−–’", "--'")


class Number(NamedTuple):
    digits: str  # as Python spells it; with its own mark still in it if `ambiguous`
    decimal: str = ""  # the decimal mark that this spelling proves, if any
    ambiguous: bool = False
    unit: str = ""

    def spelled(self, decimal: str) -> str:
        if not self.ambiguous:
            return self.digits
        thousands = "," if decimal == "." else "."
        return self.digits.replace(thousands, "").replace(",", ".")


def tidy(cell: str) -> str:
    """Without the differences that nobody can see."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    return cell.strip()


def as_number(cell: str) -> Number | None:
    """Reads 1,5 and 1.5, 1 234,5 and $1,234.50, 12% and the accountant's (2.50) and 2.50-."""
    unit = ""
    if not (plain := _PLAIN.fullmatch(cell)):
        # NFKC folds full-width digits and thin spaces, but would also make 10² into 102.
        if any(char.isdigit() and not char.isdecimal() for char in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY).removeprefix("'")
        cell = _ACCOUNTS.sub(r"-\1\2", cell)
        if found := _UNIT.search(cell):
            unit, cell = found[2] or found[3], _UNIT.sub(r"\1", cell, count=1)
        plain = _PLAIN.fullmatch(cell)
    if plain and AMBIGUOUS.fullmatch(cell):
        return Number(cell, "", True, unit)
    if plain:
        return Number(cell.replace(",", "."), plain[1] or plain[2] or "", False, unit)
    if grouped := _GROUPED.fullmatch(cell):
        decimal = grouped[2] or {",": ".", ".": ","}.get(grouped[1], "")
        return Number(cell.replace(grouped[1], "").replace(",", "."), decimal, False, unit)
    return None


def is_word(cell: str) -> bool:
    """Whether it could be a name or a category, unlike a number, a date or a slip such as 1.5."""
    return any(map(str.isalpha, cell)) and cell not in MISSING and not as_number(cell)


def mostly_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING]
    return 2 * sum(as_number(cell) is not None for cell in present) >= len(present) > 0
