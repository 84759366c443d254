"""Runs a learner's code so that nothing it does outlasts the call, and says what went wrong."""

import dis
import inspect
import io
import linecache
import os
import re
import sys
import sysconfig
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

MAX_LINES = 50_000
"""Lines of the learner's code that one call may run. A count, unlike a clock, is repeatable."""

MAX_ITEMS = 1_000
"""Items taken from an answer that is a generator."""

_PREAMBLE = {"RESUME", "NOP", "PUSH_NULL", "PRECALL"}
_LOADS_CONSTANT = {"LOAD_CONST", "RETURN_CONST"}


class EndlessLoop(BaseException):
    """Stops a call that has run too long. A learner's `except Exception` cannot catch it."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """All that one call did."""

    value: object
    error: BaseException | None
    printed: str
    warnings: tuple[str, ...]


def is_stub(function: object) -> bool:
    """Whether the body is only `...`, `pass`, `return ...` or `raise NotImplementedError`.

    A docstring may come first. The function is not called.
    """
    code = getattr(inspect.unwrap(function) if callable(function) else None, "__code__", None)
    if code is None:
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in _PREAMBLE]
    first, rest = steps[0], {step.opname for step in steps[1:]}
    if first.opname == "LOAD_GLOBAL" and first.argval == "NotImplementedError":
        return rest <= {"LOAD_CONST", "CALL", "RAISE_VARARGS"}
    empty = first.opname in _LOADS_CONSTANT and first.argval in (None, ...)
    return empty and rest <= {"RETURN_VALUE"}


def describe_error(error: BaseException) -> str:
    """One line that names the exception and the line of the learner's code that raised it."""
    said = shorten(str(error), 200).rstrip(".")
    what = type(error).__name__ + (f": {said}" if said else "")
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        code = frame.f_code
        if _is_learners(code.co_filename):
            line = shorten(linecache.getline(code.co_filename, number), 120)
            # Python 3.11 gives a comprehension a frame of its own, which later versions do not.
            name = re.sub(r"(\.<locals>)?\.<\w+comp>", "", code.co_qualname).rpartition(".")[2]
            return f"{what} (line {number}, in {name}{f': {line}' if line else ''})"
    return what


def shorten(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def attempt(function: Callable[..., object], arguments: list[Any]) -> Outcome:
    """Call `function`, keeping its output, warnings and numpy settings from the notebook."""
    value, error, printed = None, None, io.StringIO()
    with (
        warnings.catch_warnings(record=True, action="always") as caught,
        np.errstate(all="warn", under="ignore"),
        np.printoptions(),
        redirect_stdout(printed),
        redirect_stderr(printed),
    ):
        try:
            with _line_limit():
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = list(islice(value, MAX_ITEMS))
        except (Exception, SystemExit, EndlessLoop) as raised:
            value, error = None, raised
    numerical = [str(each.message) for each in caught or () if each.category is RuntimeWarning]
    return Outcome(value, error, printed.getvalue(), tuple(numerical))


@contextmanager
def _line_limit() -> Iterator[None]:
    """Tracing works on every platform and in every thread, which signals do not."""
    lines = 0

    def on_line(frame: FrameType, event: str, arg: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > MAX_LINES:
            raise EndlessLoop
        return on_line

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        if not _is_learners(frame.f_code.co_filename):
            return None
        frame.f_trace = on_line
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return on_line

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


@lru_cache
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` is one instruction, which never starts a new line for a tracer to see."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


@lru_cache
def _is_learners(filename: str) -> bool:
    return not (filename.startswith(_LIBRARIES) or "-packages" + os.sep in filename)


_LIBRARIES = (
    "<frozen",
    sysconfig.get_path("stdlib") + os.sep,
    str(Path(__file__).parents[1]) + os.sep,
)
