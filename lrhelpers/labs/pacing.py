"""Lets a frame give up on a long run part of the way, so that the sliders stay alive."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import perf_counter

FIRST, LATER = 0.015, 0.12
"""The seconds of training in the frame that answers a move, and in each one that carries on."""
GRACE = 0.06
"""A frame gets this much longer if that will finish the run, since one more would take longer."""

_deadline = ContextVar("deadline", default=inf)


class OutOfTime(Exception):
    def __init__(self, done: int) -> None:
        self.done = done


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For all the `portions` that are taken inside it, together."""
    token = _deadline.set(perf_counter() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def portions(done: int, wanted: int) -> Iterator[int]:
    """How many more iterations to do next, until there are `wanted` or this raises `OutOfTime`."""
    first, began = done, perf_counter()
    deadline = max(_deadline.get(), began + FIRST / 2)  # a frame that is late still has to get on
    more = 1 if deadline < inf else wanted - done
    while done < wanted:
        if not more:
            raise OutOfTime(done)
        yield more
        now, done = perf_counter(), done + more
        each, left, rest = (now - began) / (done - first), max(deadline - now, 0), wanted - done
        affordable = rest if rest * each < left + GRACE else int(left / each)
        more = min(affordable, 10 * (done - first))  # a few iterations are a poor guide to many
