"""Says truthfully how a run of gradient steps ended, and what to try next."""

import numpy as np

from .maths import Array, sigmoid
from .run import Run, Status
from .training import Plan, Problem

TOLERANCE = 1e-4
"""Converged means that going on to the optimum would change no score θᵀx by more than this.

For linear regression the unit is the standard deviation of y.
"""

WINDOW = 10
"""At most this many of the latest passes decide whether a run is oscillating."""


def diagnose(plan: Plan, path: Array, iterations: int) -> Run:
    """Judge a path of `iterations` passes. It is shorter than that if θ overflowed."""
    with np.errstate(all="ignore"):
        return Run(path, *_verdict(plan, path, iterations))


def _verdict(plan: Plan, path: Array, iterations: int) -> tuple[Status, str]:
    problem = plan.problem
    recent = path[-1 - min(WINDOW, max(2, iterations // 2)) :]
    heights = problem.height(np.vstack([path[0], recent]))
    first, heights = heights[0], heights[1:]
    fell = np.diff(heights) < -1e-12 * np.abs(heights[1:])

    if len(path) <= iterations or _runs_away(plan, first, heights[-1], fell[-1:].any()):
        return "diverged", (
            "Each step overshoots by more than the last. "
            "Use a smaller learning rate, or scale (standardise) the features."
        )
    topless = not problem.linear and not problem.l2 and _separates(problem, path[-1])
    if not topless and at_optimum(problem, path[-1]):
        return "converged", "More iterations would change almost nothing."
    if iterations == 0:
        return "still moving", "No step has been taken yet. Add iterations."
    if fell.any() or _doubles_back(recent):
        if plan.updates_per_pass > 1:
            return "oscillating", (
                "Each batch pulls its own way, so θ jitters. "
                "To calm it, let the rate fall further or use larger batches."
            )
        if fell.any():
            return "oscillating", (
                "Steps overshoot so far that some make the fit worse. Use a smaller learning rate."
            )
        return "oscillating", (
            "θ zigzags across the best route, though no recent step made the fit worse. "
            "A somewhat smaller learning rate would go straighter."
        )
    if topless:
        return "still moving", (
            "Every row is on its right side, so ℓ has no top: "
            "a longer θ would always fit better. Stop here, or add a penalty."
        )
    if heights[-1] < first:
        return "still moving", (
            "An early step overshot, and the fit is still worse than at the start. "
            "Use a smaller learning rate."
        )
    return "still moving", "The fit is still improving. Add iterations, or try a larger rate."


def _runs_away(plan: Plan, first: float, last: float, fell: bool) -> bool:
    """Whether θ is on its way to infinity.

    The logistic pull is bounded, so only a squared term can do that: the cost, or the penalty.
    """
    problem, rate = plan.problem, plan.learning_rate
    if not np.isfinite(last):
        return True
    if problem.linear:
        # On a bowl, a steady step that once raises the cost goes on raising it. Shuffled rows can
        # raise it by chance, so there it must pass far beyond any sensible value.
        return fell if plan.steady else -last > 1e3 * max(-first, problem.y @ problem.y / 2)
    return fell and not callable(rate) and rate * problem.l2 / plan.updates_per_pass > 2


def _separates(problem: Problem, theta: Array) -> bool:
    return bool(((2 * problem.y - 1) * (problem.X @ theta) > 0).all())


def _doubles_back(recent: Array) -> bool:
    travelled = np.linalg.norm(np.diff(recent, axis=0), axis=1).sum()
    return bool(np.linalg.norm(recent[-1] - recent[0]) < travelled / 2)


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
