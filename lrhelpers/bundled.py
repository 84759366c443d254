"""Finds the folders that ship with the package."""

from pathlib import Path


def folder(name: str) -> Path:
    """`data` or `notebooks`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name
