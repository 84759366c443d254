"""The data that labs show, with the words that go on their axes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ... import datasets
from ...core.entries import add_intercept
from ...core.maths import Array
from ...core.objectives import LogLikelihood, Objective, SquaredError
from ...core.validation import as_data, as_finite, row_order
from ...errors import DataError
from ...solver.arrays import least_squares, newton
from ..records import Rows

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Example(Rows):
    l2: float = 0.0
    known_top: Array | None = None

    @cached_property
    def objective(self) -> Objective:
        kind = LogLikelihood if self.classes else SquaredError
        return kind(self.X, self.y, self.l2, known_top=self.known_top)

    @cached_property
    def best(self) -> Array | None:
        """The best θ, or None where there is no single finite one."""
        try:
            if self.classes:
                return newton(self.X, self.y, l2=self.l2).theta
            return least_squares(self.X, self.y)
        except DataError:
            return None

    @cached_property
    def goal(self) -> Array:
        """Where runs head: a best θ, or a sensible one in the right direction."""
        if self.best is not None:
            return self.best
        if self.objective.top is not None:
            return self.objective.top
        if np.ptp(self.y) == 0:
            return np.eye(self.X.shape[1])[0] * 5 * (2 * self.y[0] - 1)
        spread = np.r_[1, np.where(np.ptp(self.X[:, 1:], axis=0), self.X[:, 1:].std(axis=0), 1)]
        return newton(self.X / spread, self.y, l2=0.1).theta / spread

    def right(self, theta: Array) -> int:
        """How many rows θ puts in their own class."""
        with np.errstate(all="ignore"):
            return int(np.count_nonzero((self.X @ theta >= 0) == self.y))

    def score(self, theta: Array) -> str:
        return f"{self.right(theta):,} of {self.size:,} right"


def standardised(values: Array) -> Array:
    return (values - values.mean(axis=0)) / values.std(axis=0)


def houses(*, standardise: bool = False) -> Example:
    """Price against area, which is in thousands of square feet unless standardised."""
    table = datasets.houses()
    area = table["area_sqft"].to_numpy(float) / 1000
    X = add_intercept(standardised(area) if standardise else area)
    return Example(
        X,
        table["price_k"].to_numpy(),
        classes=(),
        features=("area (standardised)" if standardise else "area (1,000s of sq ft)",),
        target="price ($1,000s)",
    )


def ten_points() -> Example:
    table = datasets.ten_points()
    X = add_intercept(table[["x1", "x2"]])
    return Example(X, table["label"].to_numpy(float), features=("x₁", "x₂"))


def penguins(features: int = 2, *, real_units: bool = False) -> Example:
    """The sex of Adélie penguins, from their standardised mass and bill depth."""
    table = datasets.adelie()
    raw = table[["mass_kg", "bill_depth_mm"]].to_numpy()[:, :features]
    example = Example(
        add_intercept(standardised(raw)),
        table["male"].to_numpy(float),
        features=("x₁: mass (std.)", "x₂: bill depth (std.)")[:features],
        classes=("female (y = 0)", "male (y = 1)"),
    )
    if not real_units:
        return example
    return replace(
        example,
        features=("body mass (kg)", "bill depth (mm)")[:features],
        classes=("female", "male"),
        units=tuple(zip(raw.mean(axis=0), raw.std(axis=0), strict=True)),
    )


def from_arrays(X: ArrayLike | None, y: ArrayLike | None, labels: bool) -> Example | None:
    """A private copy of the user's data, with a column of ones if it had none; None for no data."""
    if X is None and y is None:
        return None
    if X is None or y is None:
        raise DataError("Give this lab both X and y, or neither.")
    matrix = as_finite(X, "X")
    has_ones = matrix.ndim == 2 and matrix.size > 0 and (matrix[:, 0] == 1).all()
    matrix, target = as_data(matrix if has_ones else add_intercept(matrix), y, labels=labels)
    count = matrix.shape[1] - 1
    if count == 0 or (count > 1 and not labels):
        raise DataError(
            f"This lab draws {'at least' if labels else 'exactly'} one feature beside the column "
            f"of ones, but X has {count}."
        )
    names = getattr(X, "columns", [f"x{j + 1}".translate(SUBSCRIPTS) for j in range(count)])
    features, classes = tuple(map(str, names))[-count:], Rows.classes if labels else ()
    return Example(matrix.copy(), target[row_order(X, y)].copy(), features, classes)
