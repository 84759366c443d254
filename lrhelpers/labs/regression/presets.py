"""Learning rates that show each thing a rate can do."""

from collections.abc import Mapping, Sequence
from math import floor, log10
from typing import Any, NamedTuple

from ...core.maths import Array
from ...core.objectives import Objective
from ...core.run import Plan
from ...core.status import Limits
from .examples import Example
from .runs import LazyRun

PRESETS = ("too small", "about right", "zigzag", "too large")


class Rates(NamedTuple):
    too_small: float
    about_right: float
    zigzag: float
    too_large: float


def preset_rates(example: Example, goal: Array | None = None) -> Rates:
    """Rates placed about the limit past which batch steps cannot settle at the goal."""
    safe = example.objective.safe_rate
    if not example.classes:
        return Rates(*(share * safe for share in (0.002, 0.5, 0.92, 1.02)))
    limit = example.objective.rate_limit(example.goal if goal is None else goal)
    # The hill curves more sharply at θ = 0 than at its top, so a smooth run needs less.
    return Rates(0.002 * safe, min(0.75 * safe, 0.6 * limit), 1.08 * limit, 1.8 * limit)


def arriving(hill: Objective, top: Array, gentle: float, most: int) -> dict[str, Any]:
    """The least rate from `gentle` up that reaches the top from zeros, and iterations enough.

    If none does in `most` iterations, this is the largest that ends steadily. The curvature at the
    top does not say what long steps do on the way there, so each rate is tried.
    """
    rates, ceiling = [gentle], 0.9 * hill.rate_limit(top)
    while rates[-1] < ceiling:
        rates.append(min(2 * rates[-1], ceiling))
    steady = gentle
    for rate in rates:
        notch = 10 ** round(log10(rate), 2)  # where a slider would put it
        lazy = LazyRun(Plan(hill, 0 * top, notch), tracked=False)
        for iterations in most // 50, most // 10, most // 5, most:
            run = lazy.run(iterations, Limits())
            if run.status == "converged":
                return {"learning_rate": rate, "iterations": iterations}
        if "smaller rate" in run.remedies:
            break
        steady = rate
    return {"learning_rate": steady, "iterations": most}


def rate_presets(rates: Sequence[float], iterations: Sequence[int]) -> dict[str, Mapping[str, Any]]:
    return {
        name: {"learning_rate": rate, "iterations": count}
        for name, rate, count in zip(PRESETS, rates, iterations, strict=False)
    }


def rate_range(rates: Rates) -> tuple[float, float]:
    """Whole powers of ten that hold the presets, with room on both sides."""
    low, high = floor(log10(rates.too_small)), floor(log10(rates.too_large)) + 2
    return 10.0**low, 10.0**high
