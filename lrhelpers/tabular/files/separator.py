"""Which character divides the lines of a text into cells."""

import re
from itertools import dropwhile
from statistics import mode

from ..cells import as_number
from ..questions import Question
from .grid import TOP_ROWS

# In order of preference: a comma or a space is often part of a value, and a tab seldom is.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
QUOTED = re.compile(r'"(?<![^\n\t;|, ]")[^"]*(?:""[^"]*)*"')


def bare_lines(head: str) -> list[str]:
    """The first lines below any comments, with a NUL in place of each quoted cell."""
    lines = list(filter(str.strip, QUOTED.sub("\0", head).split("\n", TOP_ROWS)[:TOP_ROWS]))
    return list(dropwhile(lambda line: line.startswith(("# ", "```")), lines)) or lines or [""]


def single_spaces(lines: list[str]) -> bool:
    """Whether each space ends a cell, as pandas writes them, so that two mean a blank."""
    counts = {line.count(" ") + 1 for line in lines}
    return counts == {len(lines[0].split())} and "\t" not in "".join(lines)


def find_separator(lines: list[str], header: int | None) -> str:
    """The one that divides the most lines evenly, unless another could be meant."""
    if declared := re.match(r"sep=([\t;|,])", lines[0]):
        return declared[1]
    later = lines[len(lines) // 2 :]
    even: dict[str, list[list[str]]] = {}
    for mark in SEPARATORS:
        at = None if mark == " " and not single_spaces(lines) else mark
        widths = [width for line in later if (width := len(line.split(at))) > 1]
        if 2 * len(widths) >= len(later):
            usual = mode(widths)
            even[mark] = [cells for line in lines if len(cells := line.split(at)) == usual]
    spaced = even.get(" ", [[]])
    prose = not any(cell == "\0" or as_number(cell) for cells in spaced for cell in cells)
    # Site 1 and Site 2 have a word and a number, but no line of names to match.
    unnamed = "\0" not in spaced[0] and len({not as_number(cell) for cell in spaced[0]}) > 1
    if len(spaced) < len(lines) and (prose or unnamed):
        even.pop(" ", None)
    best = max(even, key=lambda mark: _merit(even[mark]), default=None)
    absent = next((mark for mark in ",;|\t" if mark not in "".join(lines)), ",")
    if best is None or (best not in lines[0] and _is_one_column(lines, header)):
        return absent
    choices = {SEPARATORS[m]: m for m in even if m == best or _is_rival(m, best, even[best])}
    if best == " " and prose:
        choices["nothing, as there is one column"] = absent
    if len(choices) > 1:
        cures = (f"separator={mark!r} for {label}" for label, mark in choices.items())
        message = f"What separates the columns? Pass {', or '.join(cures)}."
        raise Question(message, "separator", choices)
    return best


def _merit(rows: list[list[str]]) -> tuple[int, bool, bool]:
    quotes_fit = all(cell.strip() == "\0" for row in rows for cell in row if "\0" in cell)
    return len(rows), quotes_fit, all(map(as_number, rows[-1]))


def _is_rival(mark: str, best: str, rows: list[list[str]]) -> bool:
    """Whether `mark` is in every row too, and nothing explains it as part of a value."""
    if mark in (best, " ") or best == "\t":
        return False
    if (mark, best) == ("\t", " "):
        # Tabs that line up columns agree with spaces, unless a label such as Ward 1 is split.
        return not all(map(as_number, rows[-1][:-1]))
    holders = [[cell for cell in row if mark in cell] for row in rows[best == " " :]]
    inside = (_is_decimal(cell) or f"{mark} " in cell for row in holders[1:] for cell in row)
    return all(holders) and not all(inside)


def _is_one_column(lines: list[str], header: int | None) -> bool:
    """Under an undivided line, 1,5 and 2,5 may be a name's values, or a title's two columns."""
    if header is not None:
        return header == 1
    endings = {line.partition(",")[2] for line in lines[1:]}
    numbers = all(line in ("NA", "\0") or _is_decimal(line) for line in lines[1:])
    return numbers and (len(endings) > 2 or "" in endings or lines[0] == "\0")


def _is_decimal(cell: str) -> bool:
    return cell[-1].isdigit() and " " not in cell and as_number(cell) is not None
