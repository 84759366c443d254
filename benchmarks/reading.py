"""Time and peak memory of lr.read_table beside pandas."""

import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from lrhelpers import read_table

SIZES = (10_000, 100_000, 1_000_000)
# What pandas has to be told, and read_table works out.
FORMS: dict[str, dict] = {
    "commas": {},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
    "spaces": {"sep": " "},
}


def make_table(rows: int) -> pd.DataFrame:
    """Ten columns: eight of numbers, one of them with gaps, a category and a label."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(rows, 8)).round(4)).add_prefix("x")
    table.loc[::50, "x0"] = np.nan
    table["region"] = random.choice(["north", "south", "east", "west"], rows)
    table["passed"] = random.integers(0, 2, rows)
    return table


def measure(path: Path, pandas_options: dict | None) -> tuple[float, float]:
    """The best of three times in seconds, and the most memory that one read adds, in MB."""
    read = read_table if pandas_options is None else partial(pd.read_csv, **pandas_options)
    process = psutil.Process()
    readings = [process.memory_info().rss]
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.001):
            readings.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        read(path)
    finally:
        done.set()
        watcher.join()
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        read(path)
        seconds.append(time.perf_counter() - start)
    return min(seconds), (max(readings) - readings[0]) / 1e6


def main(sizes: tuple[int, ...] = SIZES) -> None:
    print("| file, 10 columns | rows | MB | read_table s | pandas s | read_table MB | pandas MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    # A new process for each figure, so that none reuses memory that another has freed.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for form, options in FORMS.items():
            for rows in sizes:
                make_table(rows).to_csv(path, index=False, na_rep="NA", **options)
                ours, bare = pool.map(measure, [path, path], [None, options])
                print(
                    f"| {form} | {rows:,} | {path.stat().st_size / 1e6:.1f} "
                    f"| {ours[0]:.3f} | {bare[0]:.3f} | {ours[1]:.0f} | {bare[1]:.0f} |"
                )
