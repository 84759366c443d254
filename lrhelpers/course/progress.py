"""The public entry: `lr.progress()`."""

from pathlib import Path

import pandas as pd

from ..exercises.catalogue import EXERCISES
from .marking.marks import mark
from .marking.submissions import read_submission
from .syllabus import places


def progress() -> pd.DataFrame:
    """The exercises tried in the lessons saved in this folder, whether each passed, and the next.

    The saved answers are checked afresh, so save a lesson first.
    """
    files = sorted(Path().glob("[0-9][0-9]*.ipynb"))
    saved = read_submission("", files, EXERCISES, {}, with_prose=False)
    marks = mark(saved, EXERCISES, sandboxed=False).marks
    where = places()
    passed = {name for name, given in marks.items() if given.points}
    waiting = [name for name in where if name not in passed]
    next_one = min(waiting, key=lambda name: not where[name].on_main_road, default=None)
    rows = []
    for name, place in where.items():
        tried = name in marks and marks[name].attempted
        if tried or name == next_one:
            notes = ["next"] * (name == next_one) + list(marks[name].mistakes if tried else ())
            rows.append((name, place.lesson, name in passed, "; ".join(notes)))
    table = pd.DataFrame(rows, columns=["exercise", "lesson", "passed", "note"])
    return table.set_axis(range(1, len(table) + 1))
