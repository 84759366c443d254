"""Run All on a new kernel for each lesson, the kernel's memory afterwards, and start-up times."""

import subprocess
import sys
import tempfile
import time

import psutil

from scripts.driver import chromium, jupyter, run_all


def seconds(*command: str) -> float:
    """The least of three runs of Python with these arguments."""
    times = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as empty:
            start = time.perf_counter()
            subprocess.run([sys.executable, *command], check=True, capture_output=True, cwd=empty)
            times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    print("| lesson | Run All, s | kernel memory, MB |\n|---|--:|--:|")
    with chromium() as browser, jupyter() as server:
        for lesson in sorted(server.folder.glob("*.ipynb")):
            with server.open(browser, lesson.name) as page:
                start = time.perf_counter()
                run_all(page)
                page.locator(".lr-readout").last.wait_for(state="attached")
                took = time.perf_counter() - start
                children = psutil.Process(server.pid).children()
                (kernel,) = (
                    child for child in children if "ipykernel" in " ".join(child.cmdline())
                )
                print(
                    f"| {lesson.stem} | {took:.1f} | {kernel.memory_info().rss / 1e6:.0f} |",
                    flush=True,
                )
    print("\n| in a new Python | s |\n|---|--:|")
    for code in (
        "pass",
        "import lrhelpers",
        "from lrhelpers import newton",
        "from lrhelpers import fit",
        "from lrhelpers.labs import batch_ascent",
    ):
        print(f"| `{code}` | {seconds('-c', code):.2f} |")
    for command in ("copy", "export"):
        print(f"| `lrhelpers {command} DIR` | {seconds('-m', 'lrhelpers', command, 'DIR'):.2f} |")
