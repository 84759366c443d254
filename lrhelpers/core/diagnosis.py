"""Says truthfully how a run of gradient steps ended, and what to try next."""

import numpy as np
from numpy.typing import NDArray

from .maths import Array, rate_limit
from .optimum import at_optimum
from .run import Run, Status
from .training import Plan, Problem

WINDOW = 10
"""At most this many of the latest passes decide whether a run is oscillating."""


def diagnose(plan: Plan, path: Array, iterations: int) -> Run:
    """Judge a path of `iterations` passes. It is shorter than that if θ overflowed."""
    with np.errstate(all="ignore"):
        return Run(path, *_verdict(plan, path, iterations))


def _verdict(plan: Plan, path: Array, iterations: int) -> tuple[Status, str]:
    problem, theta = plan.problem, path[-1]
    recent = path[-1 - min(WINDOW, max(2, iterations // 2)) :]
    heights = problem.height(np.vstack([path[0], recent]))
    first, heights = heights[0], heights[1:]
    fell = np.diff(heights) < -1e-12 * np.abs(heights[1:])

    if len(path) <= iterations or _runs_away(plan, first, heights[-1], bool(fell[-1:].any())):
        return "diverged", (
            "Each step overshoots by more than the last. "
            "Use a smaller learning rate, or scale (standardise) the features."
        )
    topless = _has_no_top(problem, theta)
    if not topless and at_optimum(problem, theta):
        return "converged", "More iterations would change almost nothing."
    if iterations == 0:
        return "still moving", "No step has been taken yet. Add iterations."

    # A run can glide smoothly for a while between one lurch and the next.
    lurches = plan.steady and not topless and _lurches(path[len(path) // 2 :])
    if fell.any() or lurches or _doubles_back(recent):
        return "oscillating", _calming(plan, worse=bool(fell.any()) or lurches)
    if topless:
        return "still moving", (
            "Every row is on the correct side, so ℓ has no top: "
            "a longer θ would always fit better. Stop here, or add a penalty."
        )
    if heights[-1] < first:
        return "still moving", (
            "An early step overshot, and the fit is still worse than at the start. "
            "Use a smaller learning rate."
        )
    return "still moving", _hastening(plan, path)


def _calming(plan: Plan, *, worse: bool) -> str:
    if plan.updates_per_pass > 1:
        advice = (
            "Each batch pulls its own way, so θ jitters. Lower the rate, or use larger batches."
        )
    elif worse:
        advice = "Steps overshoot so far that some make the fit worse. Use a smaller learning rate."
    else:
        advice = "θ zigzags across the best route. A somewhat smaller rate would go straighter."
    return advice + " Standardising would help too." * _badly_scaled(plan.problem.X)


def _hastening(plan: Plan, path: Array) -> str:
    problem = plan.problem
    if _seems_partly_separated(problem, path[-1], path[-1] - path[-2]):
        return (
            "θ is growing in a direction that harms no row, so ℓ may have no top. "
            "lr.newton can tell, and a penalty would give it one."
        )
    if _badly_scaled(problem.X):
        return "The features' scales make progress slow. Standardise them, or add iterations."
    if callable(plan.learning_rate):
        return "The fit is still improving, at the pace that the schedule sets. Add iterations."
    if plan.steady and turning_back(path).any():
        return "The fit is improving after an overshoot. Add iterations, not a larger rate."
    return "The fit is still improving. Add iterations, or try a larger rate."


def _runs_away(plan: Plan, first: float, last: float, fell: bool) -> bool:
    """Whether θ is on its way to infinity.

    The logistic pull is bounded, so only a squared term can do that: the cost, or the penalty.
    """
    problem, rate = plan.problem, plan.learning_rate
    if not np.isfinite(last):
        return True
    if problem.linear and not plan.steady:
        # Shuffled rows can raise the cost by chance, so it must pass far beyond any sensible value.
        return -last > 1e3 * max(-first, float(problem.y @ problem.y) / 2)
    if not fell or callable(rate):
        return False
    if problem.linear:
        return rate > rate_limit(problem.X)
    return rate * problem.l2 / plan.updates_per_pass > 2


def _margins(problem: Problem, theta: Array) -> Array:
    """Each row's score, positive when it is on the side of its own label."""
    return (2 * problem.y - 1) * (problem.X @ theta)


def _has_no_top(problem: Problem, theta: Array) -> bool:
    return not problem.linear and not problem.l2 and bool((_margins(problem, theta) > 0).all())


def _seems_partly_separated(problem: Problem, theta: Array, step: Array) -> bool:
    """Whether the last step helped only rows that were already fitted almost perfectly."""
    if problem.linear or (problem.l2 and np.ptp(problem.y)):
        return False
    gains = _margins(problem, step)
    affected = np.abs(gains) > 0.05 * gains.max()
    return bool(
        affected.any() and (np.minimum(gains, _margins(problem, theta) - 4) > 0)[affected].all()
    )


def _badly_scaled(X: Array) -> bool:
    """Whether some column is far larger than another's variation. A constant counts as varying."""
    size = np.einsum("ij,ij->j", X, X) / len(X)
    spread = size - (X.sum(axis=0) / len(X)) ** 2
    spread = np.where((X[0] == X[-1]) & (spread < 1e-9 * size), size, spread)
    return bool(size.max() > 200 * spread[size > 0].min(initial=np.inf))


def _doubles_back(recent: Array) -> bool:
    travelled = np.linalg.norm(np.diff(recent, axis=0), axis=1).sum()
    return bool(np.linalg.norm(recent[-1] - recent[0]) < travelled / 2)


def turning_back(path: Array) -> NDArray[np.bool_]:
    """For each step but the last, whether the next turns against it by more than rounding."""
    with np.errstate(all="ignore"):
        steps = path[1:] - path[:-1]
        return np.einsum("ij,ij->i", steps[1:], steps[:-1]) < -1e-24 * min(1, path[-1] @ path[-1])


def _lurches(path: Array) -> bool:
    """On a concave hill, steady steps only ever get longer if the rate is too large for it."""
    lengths = np.linalg.norm(np.diff(path, axis=0), axis=1)
    return bool((np.diff(lengths) > 1e-12 * np.abs(path).max()).any())
