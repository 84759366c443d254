"""Scores a model on rows that neither its fit nor its scaler has seen."""

from dataclasses import dataclass

import numpy as np

from ..core.maths import Array, log_likelihood, sigmoid
from ..core.validation import DataError, SeparationError, as_count
from .columns import as_share
from .design import Design
from .model import Model

FALLBACK_L2 = 1.0


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A `model` fitted to the training rows, and how it did on the test rows."""

    model: Model
    y: Array
    probabilities: Array
    log_likelihood: float
    notes: list[str]

    def correct(self, threshold: float = 0.5) -> int:
        return int(((self.probabilities >= threshold) == self.y).sum())


class Split:
    """A design's rows, dealt at random into training and test rows with both classes in each.

    `rows` holds the position in the table of each test row.
    """

    def __init__(self, design: Design, test_share: float = 0.25, seed: int = 0) -> None:
        test_share = as_share(test_share, "test_share")
        rng = np.random.default_rng(as_count(seed, "seed", 0))
        test = np.zeros(len(design.y), dtype=bool)
        for label in 0, 1:
            rows = rng.permutation(np.flatnonzero(design.y == label))
            # A class with a single row is needed for training.
            test[rows[: min(max(1, round(test_share * len(rows))), len(rows) - 1)]] = True
        if not test.any():
            raise DataError("With one row of each class, no row can be held out for testing.")
        self.train = design.on_rows(~test)
        self.rows, self.y = design.rows[test], design.y[test]
        self._values = design.values(test)
        self._column = {name: j for j, name in enumerate(design.terms)}

    def evaluate(self, l2: float = 0) -> HeldOut:
        """Fit to the training rows and predict the test rows.

        A category that no training row has gets no coefficient of its own.
        """
        notes = []
        try:
            model = Model(self.train, l2)
        except SeparationError:
            if l2 >= FALLBACK_L2:
                raise
            model = Model(self.train, FALLBACK_L2)
            notes.append(
                "The training rows alone are separated, "
                f"so the held-out result uses l2={FALLBACK_L2:g}."
            )
        used = model.design
        values = self._values[:, [self._column[name] for name in used.terms]]
        X = used.standardise((values - used.basis.centre) / used.basis.scale)
        fit = float(log_likelihood(model.theta, X, self.y))
        return HeldOut(model, self.y, sigmoid(X @ model.theta), fit, notes)
