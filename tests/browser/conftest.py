import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium: the one that LRHELPERS_CHROMIUM names, or else the one on the PATH."""
    setting = os.environ.get("LRHELPERS_CHROMIUM")
    path = next(filter(None, map(shutil.which, [setting] if setting else NAMES)), None)
    if path is None:
        pytest.fail("Install Chromium, or set LRHELPERS_CHROMIUM to its path.", pytrace=False)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()
