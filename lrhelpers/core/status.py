"""Says truthfully how a run of gradient steps ended, and what would help."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .maths import Array
from .objectives import LogLikelihood, Objective, SquaredError
from .run import Plan, Remedy, Run, Status
from .top import is_top
from .training import Schedule

WINDOW = 10
"""At most this many of the latest passes decide whether a run is oscillating."""


@dataclass(frozen=True)
class Limits:
    """What a lab's controls allow, so that no advice asks for more."""

    rates: tuple[float, float] = (0, np.inf)
    barred: Collection[Remedy] = ()


def diagnose(plan: Plan, path: Array, iterations: int, limits: Limits = Limits()) -> Run:
    """Judge a path of `iterations` passes. It is shorter than that if θ overflowed."""
    with np.errstate(all="ignore"):
        return _Diagnosis(plan, path, iterations, limits).run()


class _Diagnosis:
    def __init__(self, plan: Plan, path: Array, iterations: int, limits: Limits) -> None:
        self.plan, self.path, self.iterations, self.limits = plan, path, iterations, limits
        self.hill, self.theta = plan.objective, path[-1]
        self.rate = None if callable(plan.learning_rate) else plan.learning_rate
        self.recent = path[-1 - min(WINDOW, max(2, iterations // 2)) :]
        self.slope = self.hill.gradient(self.theta)

    @cached_property
    def steps(self) -> Array:
        return self.path[1:] - self.path[:-1]

    @cached_property
    def glides(self) -> bool:
        """Whether no batch step turns against the one before, which proves that none went down."""
        if self.plan.steps_per_pass > 1:
            return False
        steps = self.steps
        return not len(steps) or bool(
            steps[-1].dot(self.slope) >= 0 and _agreements(steps).min(initial=0) >= 0
        )

    @cached_property
    def heights(self) -> Array:
        """At the start, and after each recent pass. Each costs more than a step does."""
        return self.hill.height(np.concatenate([self.path[:1], self.recent]))

    @cached_property
    def latest(self) -> Array:
        """The last few heights, which are often enough. On few rows, the rest come almost free."""
        return self.heights[1:] if self.hill.at_once > 1 else self.hill.height(self.recent[-3:])

    @property
    def just_fell(self) -> bool:
        return not self.glides and _falls(self.latest[-2:])

    @property
    def fell(self) -> bool:
        return not self.glides and (_falls(self.latest) or _falls(self.heights[1:]))

    def run(self) -> Run:
        hill, steady = self.hill, self.plan.steady
        if self.runs_away():
            if steady and np.isfinite(self.latest[-1]) and not self.just_fell:
                limit = f"The rate is past the stable limit of {hill.runaway_rate():.3g}"
                return self.calm("diverged", f"{limit}, so the steps will grow without end.")
            return self.calm("diverged", "Each step overshoots by more than the last.")
        if self.stays_at_top():
            return self.say("converged", "More iterations would change almost nothing.")

        scores = hill.scores(self.theta)
        topless = hill.splits(scores)
        swings = self.swings(steady and not topless)
        if self.plan.steps_per_pass > 1:
            if self.fell or swings or (not topless and self.overshot()):
                return self.calm("oscillating", "Each batch pulls its own way, so θ jitters.")
        elif self.fell:
            return self.calm("oscillating", "Steps overshoot so far that some make the fit worse.")
        elif self.cannot_settle and (swings or self.at_top):
            finding = "θ hops from side to side, and steps this long will never settle."
            return self.calm("oscillating", finding)
        elif swings:
            finding = "θ zigzags across the best route, though its last steps improved the fit."
            return self.calm("oscillating", finding)

        so_far = "The fit is still improving" if self.iterations else "No step has been taken yet"
        if topless:
            finding = (
                "Every row is on the correct side, so ℓ has no top: a longer θ always fits better."
            )
            return self.say("still moving", finding, "stop", "penalty")
        if not self.glides and self.heights[-1] < self.heights[0]:
            finding = "An early step overshot, and the fit is still worse than at the start."
            return self.calm("still moving", finding)
        if self.cannot_settle:
            return self.calm("still moving", f"{so_far}, but steps this long will never settle.")
        if steady and self.will_fall():
            return self.calm("still moving", f"{so_far}, but its steps will soon overshoot.")
        if self.iterations and _seems_partly_separated(hill, scores, self.steps[-1]):
            finding = "θ is growing in a direction that harms no row, so ℓ may have no top."
            return self.say("still moving", finding, "stop", "penalty")
        if not self.iterations:
            return self.say("still moving", f"{so_far}.", "more iterations")
        return self.hasten(f"{so_far}.")

    def say(self, status: Status, finding: str, *wanted: Remedy, rate: float | None = None) -> Run:
        """The verdict, with those of the wanted remedies that are possible."""
        possible = [remedy for remedy in wanted if remedy not in self.limits.barred]
        if wanted and not possible:
            finding += " The sliders go no further."
        named = any("rate" in remedy for remedy in possible)
        return Run(self.path, status, finding, tuple(possible), rate if named else None)

    def calm(self, status: Status, finding: str) -> Run:
        """A verdict that asks for a smaller rate."""
        others = self.rescaling(200)
        if self.rate is None:
            return self.say(status, finding, "smaller rate", *others)
        hill, rate = self.hill, self.rate
        if status == "diverged":
            rate = min(rate, hill.safe_rate)
        elif self.cannot_settle:
            rate = min(rate, hill.settling_rate)
        rate = max(_rounded(rate / 2), self.limits.rates[0])
        wanted: list[Remedy] = ["smaller rate"] if rate < self.rate else []
        return self.say(status, finding, *wanted, *others, rate=rate)

    def hasten(self, finding: str) -> Run:
        """A verdict that asks for more progress."""
        bolder = self.bolder()
        wanted: list[Remedy] = ["more iterations", "larger rate"] if bolder else ["more iterations"]
        # Once the rate can rise no further, a smaller mismatch of scales is worth mending.
        wanted += self.rescaling(200 if bolder else 50)
        return self.say("still moving", finding, *wanted, rate=None if callable(bolder) else bolder)

    def rescaling(self, ratio: float) -> tuple[Remedy, ...]:
        """Needed if a column is far larger than another's variation."""
        return ("standardise",) if self.hill.columns.mismatch > ratio else ()

    def bolder(self) -> float | Schedule | None:
        """A larger rate that gets further in the same number of iterations, if one is sure to."""
        hill, plan, now = self.hill, self.plan, self.plan.learning_rate
        rate: float | Schedule
        if callable(now):
            rate = lambda passes_done, position: 2 * now(passes_done, position)  # noqa: E731
        else:
            rate = min(_rounded(2 * now), self.limits.rates[1])
            if hill.is_safe(2 * rate) and self.follows_gradient(now):  # it cannot overshoot
                return rate if rate > now else None
        # Any other takes a trial, which is only worth its time when there is no other way on.
        if "more iterations" not in self.limits.barred:
            return None
        if plan.steady and not (callable(rate) or callable(now)):
            rate = min(rate, _rounded(0.9 * hill.settling_rate))
            if rate < 1.1 * now:
                return None
        plan = replace(plan, learning_rate=rate)
        trial = diagnose(plan, plan.path(self.iterations), self.iterations)
        steadily = not (plan.steady and "smaller rate" in trial.remedies)
        return rate if steadily and hill.height_at(trial.theta) > self.latest[-1] else None

    def runs_away(self) -> bool:
        """Whether θ is on its way to infinity."""
        plan, hill = self.plan, self.hill
        if len(self.path) <= self.iterations or not (self.glides or np.isfinite(self.latest[-1])):
            return True
        if isinstance(hill, SquaredError) and not plan.steady:
            # Shuffled rows can raise the cost by chance, so it must pass far beyond any sane value.
            first, last = self.heights[[0, -1]]
            return last < 1e3 * min(first, hill.height_at(0 * self.theta))
        if self.rate is None or self.rate / plan.steps_per_pass <= hill.runaway_rate():
            return False
        return (plan.steady or self.just_fell) and bool((self.theta != self.path[0]).any())

    def swings(self, or_lurches: bool) -> bool:
        """Whether the recent passes double back. A run can also glide a while between lurches.

        On a concave hill, steady steps only ever get longer if the rate is too large for it.
        """
        lengths = np.sqrt(np.einsum("ij,ij->i", self.steps, self.steps))
        way = self.theta - self.recent[0]
        if np.sqrt(way.dot(way)) < lengths[1 - len(self.recent) :].sum() / 2:
            return True
        half = len(self.path) // 2
        growth = lengths[half + 1 :] - lengths[half:-1]
        if not (or_lurches and np.count_nonzero(growth > 0)):
            return False
        return bool((growth > 1e-12 * np.abs(self.path[half:]).max()).any())

    @cached_property
    def cannot_settle(self) -> bool:
        """Whether steady steps, however near they come to the top, must swing away from it."""
        rate = self.rate
        return bool(self.plan.steady and rate and not self.hill.can_settle(rate, self.theta))

    @cached_property
    def at_top(self) -> bool:
        return is_top(self.hill, self.theta, self.slope)

    def stays_at_top(self) -> bool:
        if not self.at_top or (top := self.hill.top) is None:
            return False
        if self.plan.steady:
            return not (self.cannot_settle and self.slope.any())
        # Shuffled rows can land on the top by chance, so they must have stayed well inside it.
        wander = max(map(self.hill.reach, self.path[-WINDOW:] - top))
        return len(self.path) > WINDOW and wander <= self.hill.tolerance / 3

    def follows_gradient(self, rate: float) -> bool:
        """Whether the last pass went where a batch step would have, so that jitter is far off."""
        if self.plan.steady:
            return True
        step = rate * self.hill.gradient(self.path[-2])
        return bool(np.linalg.norm(self.theta - self.path[-2] - step) < 0.1 * np.linalg.norm(step))

    def overshot(self) -> bool:
        """Whether the hill now slopes back along the way that the latest passes came."""
        way = self.theta - self.recent[0]
        return bool(self.slope @ way < 0)

    def will_fall(self) -> bool:
        """Whether one of the next few steady steps makes the fit worse."""
        if self.rate is None or self.hill.is_safe(self.rate):
            return False
        ahead = replace(self.plan, start=self.theta).path(WINDOW)
        return _falls(self.hill.height(ahead))


def _falls(heights: Array) -> bool:
    return bool((heights[1:] - heights[:-1] < -1e-12 * np.abs(heights[1:])).any())


def _rounded(rate: float) -> float:
    return float(f"{rate:.2g}")


def _seems_partly_separated(hill: Objective, scores: Array, step: Array) -> bool:
    """Whether the last step helped only rows that were already fitted almost perfectly."""
    if not isinstance(hill, LogLikelihood) or (hill.l2 and np.ptp(hill.y)):
        return False
    gains, margins = hill.margins(hill.scores(step)), hill.margins(scores)
    best = gains.argmax()
    if not (gains[best] > 0 and margins[best] > 4):  # the row helped most usually settles it
        return False
    affected = np.abs(gains) > 0.05 * gains[best]
    return bool(affected.any() and (np.minimum(gains, margins - 4) > 0)[affected].all())


def _agreements(steps: Array) -> Array:
    """For each step but the last, its product with the next: negative where the path turns back."""
    return np.einsum("ij,ij->i", steps[1:], steps[:-1])


def turning_back(path: Array) -> NDArray[np.bool_]:
    """For each step but the last, whether the next turns against it by more than rounding."""
    with np.errstate(all="ignore"):
        return _agreements(path[1:] - path[:-1]) < -1e-24 * min(1, path[-1] @ path[-1])
