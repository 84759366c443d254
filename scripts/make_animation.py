"""Records the main lab in JupyterLab as the README's animation. Needs the `dev` extra."""

import io
from pathlib import Path

import numpy as np
from driver import chromium, jupyter, run_all, show, slider
from PIL import Image

TARGET = Path(__file__).resolve().parent.parent / "docs" / "lab.gif"
CELL = """import lrhelpers as lr
lr.labs.batch_ascent(data="penguins", learning_rate=0.001, iterations=0)"""
MOVES = [
    ("iterations", np.unique(np.geomspace(1, 100, 24).round())),
    ("learning rate", np.r_[np.linspace(-3, -1.4, 16), np.linspace(-1.4, -1.1, 5)]),
]


def main() -> None:
    frames, pauses = [], []
    with (
        chromium() as browser,
        jupyter() as server,
        server.open(browser, server.write("lab.ipynb", CELL)) as page,
    ):
        run_all(page)
        lab = show(page.locator(".lr-lab"))
        for label, values in MOVES:
            track = slider(lab, label).locator(".noUi-target")
            for value in values:
                track.evaluate("(track, value) => track.noUiSlider.set(value)", value)
                page.wait_for_timeout(200)
                frames.append(Image.open(io.BytesIO(lab.screenshot())).convert("RGB"))
                pauses.append(130)
            pauses[-1] = 1000
    # One palette for all the frames, so that only what moves is stored again.
    palette = frames[-1].quantize(method=Image.Quantize.MEDIANCUT)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=pauses, loop=0)


if __name__ == "__main__":
    main()
