"""A quick look at many lines at once, for the few that the csv module has to read one by one."""

import csv
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NEWLINE, QUOTE = ord("\n"), ord('"')


class Survey(NamedTuple):
    even: int
    """The number of lines if each is plainly a row of the table's width, or else 0."""
    doubtful: NDArray[np.intp]
    """The start and end of each run of other lines. The last line always ends a run."""


def survey(text: bytes, block: slice, separator: str, width: int, aligned: bool) -> Survey:
    """`block` holds whole lines. In `aligned` text, any run of spaces parts two cells."""
    body, mark = text[block].removesuffix(b"\n") + b"\n", ord(separator)
    data = np.frombuffer(body, np.int8)
    # The skeleton is all that a blank row can hold: separators, quotes, spaces and non-ASCII.
    places = np.flatnonzero((data <= QUOTE) | (data == mark))
    skeleton = data.take(places)
    ends = np.flatnonzero(breaks := skeleton == NEWLINE)
    starts, bounds = np.append(0, ends[:-1] + 1), np.append(0, places[ends] + 1)
    plain = np.diff(bounds) > ends + 1 - starts  # longer than its skeleton, so not blank

    cell_ends = breaks | (skeleton == mark)
    if aligned:
        gaps = (data == ord(" ")) | (data == ord("\t")) | (data == NEWLINE)
        cell_ends = (gaps & ~np.roll(gaps, 1)).take(places)
    if QUOTE in body:
        quotes = skeleton == QUOTE
        quoted = np.logical_xor.accumulate(quotes) | aligned
        cell_ends &= ~quoted
        plain &= ~(quoted[ends] | quoted[starts - 1])
        # Within a cell, as in 5" pipe, the mark opens no quotation.
        opening = places[quotes & quoted]
        before = data.take(opening - 1)
        stray = opening[(before != mark) & (before != NEWLINE) & (before != QUOTE)]
        plain[bounds.searchsorted(stray, "right") - 1] = False

    extra = np.add.reduceat(cell_ends, starts, dtype=np.int32) - width
    trailing = (extra == 1) & (data[bounds[1:] - 2] == mark) & (not aligned)
    plain &= (extra == 0) | trailing
    even = len(ends) * bool(plain.all())
    plain &= np.diff(bounds) < csv.field_size_limit()
    edges = np.flatnonzero(np.diff(plain[:-1], prepend=True, append=[False, True]))
    return Survey(even, (bounds[edges] + block.start).clip(max=block.stop).reshape(-1, 2))
