"""Decides whether a boundary splits the classes, in which case ℓ has no top.

The classes are separated if some direction d has margins (2y − 1)·dᵀx that are all at least zero
and not all zero (Albert and Anderson, 1984). Rows may lie on the boundary: that is quasi-complete
separation, and it sends θ to infinity just the same.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import solve_triangular

from .basis import Basis, blocks, row_balance, triangle
from .maths import Array
from .validation import SeparationError

TOUCHING = 1e-10
"""A row this close to a boundary, as a share of the spread of the data, lies on it."""


def separating_columns(basis: Basis, y: Array) -> list[int]:
    """The columns in which a single cut, which rows may touch, splits the classes."""
    found = []
    is_one = y == 1
    for j, column in enumerate(basis.Z.T):
        ones, zeros = column[is_one], column[~is_one]
        for low, high in (zeros.max(), ones.min()), (ones.max(), zeros.min()):
            if low <= high and np.ptp(column) and (basis.has_intercept or low <= 0 <= high):
                found.append(j)
    return found


def is_separated(basis: Basis, y: Array, margins: Array) -> bool:
    """Whether the classes are separated, given independent columns.

    A linear program seeks the direction with the greatest total margin and no negative one. It
    starts on the rows with the smallest `margins` under some fit, and takes in other rows only when
    its answer gets them wrong, so it stays small however many rows there are.
    """
    if separating_columns(basis, y):
        return True
    Z = basis.Z
    weight = (2 * y - 1) * row_balance(Z)
    # The program's tolerances are absolute, so it works where the columns are orthonormal.
    root = triangle(Z[rows] * weight[rows, None] for rows in blocks(Z))
    whiten = solve_triangular(root / np.sqrt(len(Z)), np.eye(len(root)))
    total = weight @ Z @ whiten / len(Z)
    batch = min(len(Z), 10 * len(root) + 100)
    chosen = np.argpartition(margins, batch - 1)[:batch]
    while (direction := _best_direction(total, weight[chosen, None] * Z[chosen] @ whiten)).any():
        margins = weight * (Z @ (whiten @ direction))
        worst = np.argpartition(margins, batch - 1)[:batch]
        wrong = worst[margins[worst] < -TOUCHING]
        if not len(wrong):
            return bool(margins.max() > 1e-6)
        if np.isin(wrong, chosen).all():
            break
        chosen = np.union1d(chosen, wrong)
    return False


def _best_direction(total: Array, rows: Array) -> Array:
    """The d in the unit box that maximises total·d with rows·d ≥ 0; zeros if none is found."""
    from scipy.optimize import linprog  # slow to import, and most fits never need it

    result = linprog(
        -total / (np.abs(total).max() or 1),
        A_ub=-rows,
        b_ub=np.zeros(len(rows)),
        bounds=(-1, 1),
        method="highs-ds",
        options={"primal_feasibility_tolerance": TOUCHING, "presolve": False},
    )
    return result.x if result.success else np.zeros_like(total)


def separation_error(causes: Sequence[str]) -> SeparationError:
    """The refusal, with a sentence for each column that separates the classes by itself."""
    shown = list(causes[:3]) or ["A combination of the features splits them with no overlap."]
    if len(causes) > 3:
        shown.append(f"The same goes for {len(causes) - 3} more.")
    return SeparationError(
        f"The classes are separated, wholly or in part, so there is no finite best fit. "
        f"{' '.join(shown)} "
        "Larger coefficients would always fit better. Add a penalty, such as l2=1, "
        f"or leave out {'what splits them' if causes else 'some features'}."
    )
