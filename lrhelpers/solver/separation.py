"""Decides whether a boundary splits the classes, in which case ℓ has no maximum.

The classes are separated if some direction d has margins (2y − 1)·dᵀx that are all at least zero
and not all zero (Albert and Anderson, 1984). Rows may lie on the boundary: that is quasi-complete
separation, and it sends θ to infinity just the same.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import solve_triangular

from ..core.maths import Array
from .conditioning import (
    COLLINEAR,
    ROUNDING,
    Basis,
    blocks,
    row_balance,
    spread_rows,
    triangle,
    typical_size,
)

TOUCHING = 1e-10
"""A row this close to a boundary, as a share of the spread of the data, lies on it. So classes that
overlap by less may count as separated."""


class Undecided(Exception):
    """The linear program failed, which proves neither separation nor overlap."""


def proves(Z: Array, direction: Array, margins: Array) -> bool:
    """Whether `direction`, which gives these margins, separates the classes but for rounding."""
    worst, best = margins.min(), margins.max()
    if not (best > 1e-100 and worst >= -10 * ROUNDING * best):  # underflow can hide a minus sign
        return False
    # Beside the margin of one wild row, every other would pass for zero.
    j = np.abs(direction).argmax()
    return bool(worst >= -10 * ROUNDING * abs(direction[j]) * typical_size(Z[:, j]))


def cuts(basis: Basis, y: Array) -> Iterator[tuple[int, Array]]:
    """Each column in which one cut, which rows may touch, splits the classes; and its direction."""
    Z, is_one = basis.Z, y == 1
    # A few rows are enough to clear nearly every column.
    sample, sample_is_one = spread_rows(Z, 50), spread_rows(is_one, 50)
    ones, zeros = sample[sample_is_one], sample[~sample_is_one]
    rises = zeros.max(axis=0, initial=-np.inf) <= ones.min(axis=0, initial=np.inf)
    falls = ones.max(axis=0, initial=-np.inf) <= zeros.min(axis=0, initial=np.inf)
    for j in np.flatnonzero(rises | falls).tolist():
        if j == 0 and basis.has_intercept:
            continue
        ones, zeros = Z[:, j][is_one], Z[:, j][~is_one]
        for sign, low, high in (1, zeros.max(), ones.min()), (-1, ones.max(), zeros.min()):
            if low <= high and np.ptp(Z[:, j]) and (basis.has_intercept or low <= 0 <= high):
                direction = np.zeros(Z.shape[1])
                direction[0] = -sign * (low + high) / 2 * basis.has_intercept
                direction[j] = sign
                yield j, direction


def by_one_cut(basis: Basis, y: Array) -> Array | None:
    return next((direction for _, direction in cuts(basis, y)), None)


def ruled_out(basis: Basis, errors: Array) -> bool:
    """Whether a converged fit with these errors |y − h| proves that the classes overlap.

    Rounding can hide only the pull of rows that are fitted all but perfectly. If the columns are
    independent without those, a separating direction would move other rows, and their pull shows.
    """
    felt = Basis(basis.Z[errors > 1e-5], basis.centre, basis.scale, False)
    return len(felt.Z) >= len(felt.scale) and not felt.redundant_columns(COLLINEAR)


def decide(basis: Basis, y: Array, margins: Array) -> Array | None:
    """A direction that separates the classes, or None if they overlap; or it raises `Undecided`.

    A linear program seeks the direction with the greatest total margin and no negative one. It
    starts on the rows with the smallest `margins` under some fit, and takes in other rows only when
    its answer gets them wrong, so it stays small however many rows there are.
    """
    if (cut := by_one_cut(basis, y)) is not None:
        return cut
    Z = basis.Z
    weight = (2 * y - 1) * row_balance(Z)
    # The program's tolerances are absolute, so it works where the columns are orthonormal.
    root = triangle(Z[rows] * weight[rows, None] for rows in blocks(Z))
    whiten = solve_triangular(root / np.sqrt(len(Z)), np.eye(len(root)))
    total = weight @ Z @ whiten / len(Z)
    batch = min(len(Z), 10 * len(root) + 100)
    chosen = np.argpartition(margins, batch - 1)[:batch]
    while True:
        direction = whiten @ _best_direction(total, weight[chosen, None] * Z[chosen] @ whiten)
        margins = weight * (Z @ direction)
        if np.abs(margins).max() <= 1e-6:
            return None
        worst = np.argpartition(margins, batch - 1)[:batch]
        wrong = worst[margins[worst] < -TOUCHING]
        if not len(wrong):
            return direction
        if np.isin(wrong, chosen).all():
            raise Undecided
        chosen = np.union1d(chosen, wrong)


def _best_direction(total: Array, rows: Array) -> Array:
    """The d in the unit box that maximises total·d with rows·d ≥ 0."""
    from scipy.optimize import linprog  # slow to import, and most fits never need it

    result = linprog(
        -total / (np.abs(total).max() or 1),
        A_ub=-rows,
        b_ub=np.zeros(len(rows)),
        bounds=(-1, 1),
        method="highs-ds",
        options={
            "primal_feasibility_tolerance": TOUCHING,
            "presolve": False,
            "maxiter": 1000 + 20 * len(total),
        },
    )
    if not result.success:
        raise Undecided
    return result.x
