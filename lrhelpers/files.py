"""Writes files whole or not at all, so that an interruption leaves no half of one."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


def create(path: Path, content: bytes) -> None:
    """Write a new file. If the name is taken, raise FileExistsError and change nothing."""
    with _staged(path, content) as staged:
        try:
            # Unlike a rename, a link cannot replace a file that appeared a moment ago.
            os.link(staged, path)
        except OSError:
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            # Memory sticks and many network drives have no hard links.
            os.rename(staged, path)


def replace(path: Path, content: bytes) -> None:
    """Write a file, in place of any that has the name."""
    with _staged(path, content) as staged:
        os.replace(staged, path)


@contextmanager
def _staged(path: Path, content: bytes) -> Iterator[Path]:
    """A complete hidden file beside `path`, removed afterwards with any that a killed run left."""
    # The name is never reused: a leftover may be a second link to a lesson that is now edited.
    staged = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        with staged.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield staged
    finally:
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.{'?' * 32}.partial"):
            leftover.unlink(missing_ok=True)
