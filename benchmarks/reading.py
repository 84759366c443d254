"""Time and peak memory of lr.read_table beside pandas."""

import csv
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from lrhelpers import read_table

from .tables import milliseconds, show, summarise

SIZES = (1_000, 100_000, 500_000)
# What pandas has to be told, and read_table works out.
FORMS: dict[str, dict] = {
    "commas": {},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
    "spaces": {"sep": " "},
    "quotes, Windows line ends": {},
}
BLANKS: dict = {"na_values": ["NA"], "keep_default_na": False}
WRITTEN_WITH = {
    "quotes, Windows line ends": {"quoting": csv.QUOTE_NONNUMERIC, "lineterminator": "\r\n"}
}


def make_table(rows: int) -> pd.DataFrame:
    """Ten columns: eight of numbers, one of them with gaps, a category and a label."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, 8)).round(4)).add_prefix("x")
    table.loc[::50, "x0"] = np.nan
    table["region"] = random.choice(["north", "south", "east", "west"], rows)
    table["passed"] = random.integers(0, 2, rows)
    return table


def megabytes(read: Callable[[], object]) -> float:
    """The most memory that one read adds."""
    process = psutil.Process()
    readings = [process.memory_info().rss]
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.001):
            readings.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        read()
    finally:
        done.set()
        watcher.join()
    return (max(readings) - readings[0]) / 1e6


def main() -> None:
    times = []
    # A new process for each memory figure, so that none reuses memory that another has freed.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for (form, options), rows in product(FORMS.items(), SIZES):
            make_table(rows).to_csv(
                path, index=False, na_rep="NA", **WRITTEN_WITH.get(form, options)
            )
            readers = partial(read_table, path), partial(pd.read_csv, path, **options, **BLANKS)
            pd.testing.assert_frame_equal(*(read() for read in readers))
            ours, theirs = milliseconds(*readers)
            times.append([form, rows, path.stat().st_size / 1e6, ours, theirs, ours / theirs])
        memory = list(pool.map(megabytes, readers))
    large = [row[-1] for row in times if row[1] >= 100_000]
    summarise(("`read_table` on 100,000 rows or more, against pandas", "at most 2", large))
    header = ["file, 10 columns", "rows", "MB", "read_table", "pandas", "ratio"]
    show("Reading a file, in ms", header, times)
    show("Peak memory for the last of those, in MB", header[3:5], [memory])
