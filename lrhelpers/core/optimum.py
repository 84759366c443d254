"""Decides whether θ has arrived."""

import numpy as np

from .maths import Array, sigmoid
from .training import Problem

TOLERANCE = 1e-4
"""Converged means that going on to the optimum would change no score θᵀx by more than this.

For linear regression the unit is the standard deviation of y.
"""


def at_optimum(problem: Problem, theta: Array) -> bool:
    """Whether a full Newton step would barely change the scores.

    A short gradient step proves nothing: a tiny rate takes one anywhere, and so does any rate
    along the floor of a flat valley.
    """
    X, y = problem.X, problem.y
    z = X @ theta
    if problem.linear:
        weight, tolerance = np.ones(len(y)), TOLERANCE * y.std() + 1e-9 * np.abs(y).max()
    else:
        weight, tolerance = sigmoid(z) * sigmoid(-z), TOLERANCE
    ridge = np.r_[0, np.full(len(theta) - 1, problem.l2)]
    slope = problem.direction(theta, X, y)

    # The gain along the slope alone is cheap, and rules out most runs before any matrix is built.
    bend = weight @ (X @ slope) ** 2 + ridge @ slope**2
    if not (slope @ slope) ** 2 <= bend * tolerance**2 * (weight.sum() + ridge.sum()):
        return False

    # A well-scaled basis for the directions that matter, whatever the units of the columns.
    rows = np.vstack([X, np.diag(np.sqrt(ridge))]) if problem.l2 else X
    size = np.abs(rows).max(axis=0) + np.finfo(float).tiny
    basis, stretch, turn = np.linalg.svd(rows / size, full_matrices=False)
    used = stretch > 1e-13 * stretch[0]
    basis, slope = basis[:, used], (turn[used] @ (slope / size)) / stretch[used]
    weight = np.r_[weight, np.ones(len(rows) - len(X))]
    bends, axes = np.linalg.eigh((basis.T * weight) @ basis)
    if (bends < 1e-13).any():  # flat only because the probabilities have rounded to 0 and 1
        return False
    step = axes @ ((slope @ axes) / bends)
    return bool(np.abs(basis @ step).max() <= tolerance)
