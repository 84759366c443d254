"""Gradient ascent on an encoded table, beside its exact fit."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ....core.maths import Array
from ....core.run import Plan
from ....errors import DataError, SeparationError
from ....plots import style
from ....tabular.design import Design
from ....tabular.holdout import HeldOut, Split
from ....tabular.model import Model
from ...panels.data import data_panel
from ...panels.parameters import Weights
from ...regression.counted import CountedExample
from ...regression.examples import Example
from ...regression.presets import arriving, preset_rates, rate_presets, rate_range
from ...regression.runs import LazyRun
from ...shell.controls import Controls, Span
from ...shell.scene import Readout, Scene, Settings
from ...training import fit_over_time, limits, report
from . import folds
from .picker import Picker


@dataclass(frozen=True)
class Exact:
    """The exact fit at one penalty, with θ over all of the design's terms, or why there is none."""

    example: Example
    summary: str
    model: Model | None = None
    theta: Array | None = None
    held: HeldOut | None = None

    @cached_property
    def height(self) -> float:
        return np.nan if self.theta is None else self.example.objective.height_at(self.theta)


class TableScene:
    """`model` is the exact fit of the latest frame."""

    def __init__(self, picker: Picker, design: Design, controls: Controls) -> None:
        self._picker, self._design, self._controls = picker, design, controls
        self._split = lru_cache(maxsize=1)(lambda: Split(design))
        self._exact = lru_cache(maxsize=3)(self._solve)
        self.model: Model | None = None

    def draw(self, figure: Figure) -> Scene:
        controls, picker = self._controls, self._picker
        most, penalty = controls["iterations"].max, controls["l2"]
        # The least penalty that has a fit gives the longest θ, which the axes must hold.
        guide = next((e for e in map(self._exact, (0, penalty.step, 1)) if e.model), None)
        if guide is None or (goal := guide.theta) is None:
            raise DataError(self._exact(1).summary)
        rows, start = guide.example, 0 * goal

        left, middle, right = figure.subplots(1, 3)
        show_model = data_panel(left, rows).model(style.MAIN)
        weights = Weights(middle, self._design.terms[1:], goal, named=True)
        show_weights = weights.trail(style.MAIN)
        progress = fit_over_time(right, rows, start, most, "iteration")
        right.set_ylabel("ℓ, less any penalty")
        show_progress, level = progress.trail(style.MAIN), progress.mark_best(0)
        level.set_animated(True)

        train = lru_cache(maxsize=1)(lambda hill, rate: LazyRun(Plan(hill, start, rate)))
        read = folds.what_was_read(picker)
        results = lru_cache(maxsize=2)(lambda *fit: folds.results(picker, *fit))

        def frame(l2: float, learning_rate: float, iterations: int) -> Readout:
            exact = self._exact(l2)
            example, best, self.model = exact.example, exact.theta, exact.model
            lazy = train(example.objective, learning_rate)
            run = lazy.run(iterations, limits(controls, iterations))
            track = lazy.track(iterations)
            show_model(track.path[-1])
            show_weights(track)
            show_progress(track)
            weights.aim(best)
            level.set_ydata([exact.height] * 2)
            readout = report(example, run, f"α = {learning_rate:.3g}", iterations).plus(picker.aim)
            if not exact.model:
                return replace(
                    readout, verdict="No best fit.", explanation=exact.summary, details=read
                )
            if held := exact.held:
                readout = readout.plus(held_out=held.accuracy, guessing=held.baseline_accuracy)
            return replace(readout.plus(exact.summary), details=read + results(exact.model, held))

        def preset(name: str) -> Settings:
            if name == "add a penalty":
                return {"l2": 1}
            exact = self._exact(round(penalty.value, 6))
            top = goal if exact.theta is None else exact.theta
            rates = preset_rates(exact.example, top)
            if name == "about right" and exact.model:
                return arriving(exact.example.objective, top, rates.about_right, most)
            return rate_presets(rates, (100, 1000, 300, 300))[name]

        rates = preset_rates(rows, goal)
        names = [*rate_presets(rates, range(4)), *["add a penalty"] * bool(rows.l2)]
        span = Span(*rate_range(rates), rates.about_right)
        return Scene(frame, _OnDemand(names, preset), spans={"learning_rate": span})

    def _solve(self, l2: float) -> Exact:
        design = self._design
        names = tuple(f"{term} (std.)" for term in design.terms[1:])
        classes = str(design.target.negative), design.target.positive.text
        kind = Example if design.counts is None else CountedExample
        example = kind(design.X, design.y, names, classes, l2=l2, counts=design.counts)
        try:
            model = Model(design, l2)
        except DataError as error:
            cure = " Here, raise the penalty slider." * isinstance(error, SeparationError)
            return Exact(example, f"{error}{cure}")
        if model.design is not design:  # ascent must not use the terms that the fit left out
            example = replace(example, X=design.X * np.isin(design.terms, model.design.terms))
        found = dict(zip(model.design.terms, model.theta, strict=True))
        theta = np.array([found.get(term, 0.0) for term in design.terms])
        example = replace(example, known_top=theta)
        try:
            held = self._split().evaluate(l2)
        except DataError as error:
            return Exact(example, f"No held-out test: {error}", model, theta)
        score = (
            f"The exact fit, on rows held out: {held.correct():,} of {held.rows_scored:,} right "
            f"({held.accuracy:.1%}); guessing gets {held.baseline_accuracy:.1%}."
        )
        caveats = ["They are all of one class, so this says little."] * (not np.ptp(held.y))
        return Exact(example, " ".join([score, *caveats, *held.notes]), model, theta, held)


class _OnDemand(Mapping[str, Settings]):
    """Presets that are worked out when pressed, since they follow the penalty and take trials."""

    def __init__(self, names: list[str], settings: Callable[[str], Settings]) -> None:
        self._names, self._settings = names, settings

    def __getitem__(self, name: str) -> Any:
        return self._settings(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
