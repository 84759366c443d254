"""Lets a frame give up on a long run part of the way, so that the sliders stay alive."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

FIRST, LATER = 0.015, 0.12
"""The seconds of training in the frame that answers a move, and in each one that carries on."""
GRACE = 0.06
"""A frame gets this much longer if that will finish the run, since one more would take longer."""
QUICK = 1_000_000
"""Steps that read this many numbers in all take a few milliseconds, so they need no timing."""

_deadline = ContextVar("deadline", default=inf)
is_interim = ContextVar("is_interim", default=False)
"""Whether the frame under way shows a run that is still training, and so needs no verdict."""


class OutOfTime(Exception):
    """`done` counts the iterations that are whole."""

    def __init__(self, done: int) -> None:
        self.done = done


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """For all the `portions` that are taken inside it, together."""
    return _set_for_now(_deadline, perf_counter() + seconds)


def interim() -> AbstractContextManager[None]:
    return _set_for_now(is_interim, True)


@contextmanager
def _set_for_now(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def portions(done: int, wanted: int, per_iteration: int = 1, work: float = inf) -> Iterator[int]:
    """How many more steps to take next, until there are `wanted` or this raises `OutOfTime`.

    `work` is the size of one step, in the unit of `QUICK`, if that is known.
    """
    first, began, deadline = done, perf_counter(), _deadline.get()
    stop = max(deadline, began + FIRST / 2)  # a frame that is late still has to get on
    more = wanted - done if deadline == inf else min(wanted - done, max(1, int(QUICK / work)))
    while done < wanted:
        if not more:
            raise OutOfTime(done // per_iteration)
        yield more
        now, done = perf_counter(), done + more
        each, rest = (now - began) / (done - first), wanted - done
        can_finish = now + rest * each <= max(stop, deadline + GRACE)
        affordable = rest if can_finish else int(max(stop - now, 0) / each)
        more = min(affordable, 10 * (done - first))  # a few steps are a poor guide to many
