"""Run All for each lesson beside importing its libraries, the kernel's memory, and start-up."""

import compileall
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from jupyter_client import KernelManager

import lrhelpers
from lrhelpers.course.kernel import ThisPython

from .tables import show, summarise

LESSONS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
EVERY_LESSON = (
    "import numpy, pandas, scipy.linalg, scipy.special, ipywidgets, matplotlib.figure\n"
    "import matplotlib.backends.backend_agg, matplotlib.backends.backend_svg"
)
"""What the package computes and draws with. Anything else that it imports counts against it."""

AS_INSTALLED = """
from importlib.machinery import PathFinder
PathFinder.find_spec = lambda name, *rest, find=PathFinder.find_spec: (
    None if name in ("pyarrow", "numexpr") else find(name, *rest)
)
"""
"""glum brings these two, and pandas then loads them. A learner's installation has neither."""


def run_all(*cells: str, setup: str = AS_INSTALLED) -> tuple[float, float]:
    """The seconds from sending the cells to a new kernel until its last output; then its MB."""
    manager = KernelManager(kernel_spec_manager=ThisPython())
    with tempfile.TemporaryDirectory() as folder:
        manager.start_kernel(cwd=folder, stderr=subprocess.DEVNULL)
        client = manager.blocking_client()
        try:
            client.start_channels()
            client.wait_for_ready(60)
            client.execute(setup, silent=True, reply=True, timeout=60)
            start = time.perf_counter()
            *_, last = (client.execute(cell) for cell in cells)
            while True:
                message = client.get_iopub_msg(timeout=120)
                content = message["content"]
                if message["msg_type"] == "error":
                    raise RuntimeError(f"{content['ename']}: {content['evalue']}")
                is_last = message["parent_header"].get("msg_id") == last
                if is_last and content.get("execution_state") == "idle":
                    took = time.perf_counter() - start
                    return took, psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def lesson_row(lesson: Path) -> list:
    notebook = nbformat.read(lesson, as_version=4)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    lines = re.findall(r"(?m)^(?:import|from) (?:scipy|sklearn|statsmodels)\b.*", "\n".join(cells))
    floor, floor_memory = run_all("\n".join([EVERY_LESSON, *lines]))
    took, memory = run_all(*cells)
    with_pyarrow = run_all(*cells, setup="pass")[1] if lesson.stem < "07" else ""
    return [lesson.stem, took, floor, took / floor, memory, floor_memory, with_pyarrow]


def seconds(*command: str, folder: str) -> float:
    """One run of a new Python with these arguments."""
    start = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, capture_output=True, cwd=folder)
    return time.perf_counter() - start


def start_up_rows() -> list[list]:
    snippets = [
        "import lrhelpers",
        "from lrhelpers import newton",
        "from lrhelpers import fit",
        "from lrhelpers.labs import batch_ascent",
        "import lrhelpers as lr; lr.progress()",
    ]
    with tempfile.TemporaryDirectory() as folder:
        copying = seconds("-m", "lrhelpers", "copy", ".", folder=folder)
        rows = [[f"`{code}`", seconds("-c", code, folder=folder)] for code in snippets]
    return [*rows, ["`lrhelpers copy DIR`", copying]]


def main() -> None:
    compileall.compile_dir(Path(lrhelpers.__file__).parent, quiet=1)  # as pip did the libraries
    start_up = start_up_rows()  # first, so that no lesson is timed on a cold disk
    rows = [lesson_row(lesson) for lesson in LESSONS]
    core = [row for row in rows if row[-1]]
    summarise(
        ("Run All, against importing the libraries", "at most 2", [row[3] for row in rows]),
        ("kernel MB, lessons 00 to 06", "at most 250", [row[4] for row in core]),
        ("the same, with pyarrow installed", "at most 250", [row[-1] for row in core]),
    )
    header = ["lesson", "Run All, s", "imports, s", "ratio", "MB", "imports, MB", "MB with pyarrow"]
    show("Each lesson on a new kernel, with no browser", header, rows)
    show("In a new Python", ["", "s"], start_up)
