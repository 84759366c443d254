"""Drives real JupyterLab in headless Chromium, for the browser tests, benchmarks and animation."""

import ast
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PANEL = "window.jupyterapp?.shell.currentWidget"


def find_browser(browser: str, commands: list[str]) -> str:
    """The one that LRHELPERS_<BROWSER> names, or else the first of these on the PATH."""
    variable = f"LRHELPERS_{browser.upper()}"
    setting = os.environ.get(variable)
    path = next(filter(None, map(shutil.which, [setting] if setting else commands)), None)
    if path is None:
        raise RuntimeError(f"Install {browser}, or set {variable} to its path.")
    return path


@contextmanager
def chromium() -> Iterator[Browser]:
    path = find_browser("Chromium", NAMES)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@dataclass
class Server:
    folder: Path
    port: int
    token: str
    pid: int

    def write(self, name: str, *cells: str) -> str:
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(
        self, browser: Browser, name: str, *, app: str = "lab", scale: int = 1
    ) -> Iterator[Page]:
        """A notebook with an idle kernel in a 1280x720 window. `app="notebook"` is Notebook 7."""
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=scale)
        page.set_default_timeout(60_000)
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
        try:
            page.goto(f"http://127.0.0.1:{self.port}/{route}/{name}?token={self.token}")
            page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            yield page
            page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        finally:
            page.close()


@contextmanager
def jupyter(*more: str, stock: str = "", subshells: bool = False) -> Iterator[Server]:
    """The `lrhelpers` command, or a `stock` one such as "jupyterlab", on a new folder.

    With `subshells`, widgets are handled on a second thread, as JupyterLab 4.4 to 4.6 have it.
    """
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], secrets.token_hex(16)
        probe.close()
        folder = Path(scratch, "my course")
        folder.mkdir()
        command = [stock, "--allow-root"] if stock else ["lrhelpers"]
        options = [
            "--no-browser",
            f"--port={port}",
            f"--{'NotebookApp' if stock == 'notebook' else 'IdentityProvider'}.token={token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        quiet = Path(scratch, homes[0], "lab/user-settings/@jupyterlab/apputils-extension")
        quiet.mkdir(parents=True)
        (quiet / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        if subshells:
            setting = '{"commsOverSubshells": "perCommTarget"}'
            (quiet / "kernels-settings.jupyterlab-settings").write_text(setting)
        log = Path(scratch, "log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, "-m", *command, str(folder), *options, *more],
                env=os.environ | {name: str(Path(scratch, name)) for name in homes},
                stdout=output,
                stderr=output,
            )
        try:
            deadline = time.monotonic() + 90
            while "is running at" not in log.read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.1)
            time.sleep(0.3)
            yield Server(folder, port, token, process.pid)
        finally:
            process.terminate()
            process.wait(30)


def command(page: Page, name: str, **arguments: Any) -> None:
    page.evaluate(
        "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def evaluate(page: Page, expression: str) -> Any:
    """The value of a Python literal, as the notebook's kernel works it out."""
    found = page.evaluate(
        f"""async value => (await {PANEL}.sessionContext.session.kernel.requestExecute(
            {{code: "", silent: true, user_expressions: {{value}}}}
        ).done).content.user_expressions.value""",
        f"repr({expression})",
    )
    return ast.literal_eval(ast.literal_eval(found["data"]["text/plain"]))


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")


def show(lab: Locator) -> Locator:
    """Scroll a lab to the top of the notebook, and wait for its picture."""
    lab.locator(".lr-readout").wait_for(state="attached")
    for _ in range(2):  # cells above it may take their real height on the way
        lab.evaluate("lab => lab.scrollIntoView({block: 'start'})")
        lab.page.wait_for_timeout(150)
    return lab


def slider(lab: Locator, label: str) -> Locator:
    return lab.locator(".widget-slider").filter(has_text=label).first
