"""Simulated data for the benchmarks, and the one way in which they time a function."""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import lrhelpers as lr


def sample(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Features with correlation 0.5, off centre, on scales from 0.01 to 1,000; and their labels."""
    rng = np.random.default_rng(0)
    weights, offsets = rng.normal(size=(2, columns))
    common = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    y = rng.random(rows) < lr.sigmoid(common @ weights * 1.5 / np.sqrt(columns))
    return (common + 3 * offsets) * np.logspace(-2, 3, columns), y.astype(float)


def sample_table(rows: int, columns: int) -> pd.DataFrame:
    """The same as a table whose last feature is a category of two labels."""
    features, y = sample(rows, columns)
    table = pd.DataFrame(features[:, :-1]).add_prefix("x")
    table["group"] = np.where(features[:, -1] > features[:, -1].mean(), "high", "low")
    table["y"] = y.astype(int)
    return table


def milliseconds(work: Callable[[], object]) -> float:
    """The median time, on one thread or on the default number, whichever suits `work` better."""
    medians = []
    for threads in 1, None:
        with threadpool_limits(threads):
            work()
            times: list[float] = []
            while len(times) < 3 or sum(times) < 0.3:
                start = time.perf_counter()
                work()
                times.append(time.perf_counter() - start)
        medians.append(float(np.median(times)))
    return 1000 * min(medians)
