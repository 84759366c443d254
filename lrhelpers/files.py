"""Writes files whole or not at all, so that an interruption leaves no half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

STAGED = ".lrhelpers-{}.partial"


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


def sweep(folder: Path) -> None:
    """Remove the hidden files that a killed run left behind."""
    for leftover in folder.glob(STAGED.format("*")):
        leftover.unlink(missing_ok=True)


@contextmanager
def _staged(path: Path, content: bytes) -> Iterator[Path]:
    """A complete hidden file beside `path`, removed afterwards."""
    # The name is never reused: a leftover may be a second link to a lesson that is now edited.
    staged = path.with_name(STAGED.format(uuid4().hex))
    try:
        with staged.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield staged
    finally:
        staged.unlink(missing_ok=True)
