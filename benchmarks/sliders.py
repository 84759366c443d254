"""A slider's delay and frame rate in real JupyterLab: the peers, then every slider of every lab."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page
from scipy.stats import trim_mean

from scripts.driver import PANEL, Server, chromium, jupyter, run_all

HERE = Path(__file__).resolve().parent
SETUP = f"import sys; sys.path.append({str(HERE.parent)!r}); import lrhelpers as lr"
BIG = "from benchmarks.tables import sample_table; big = sample_table(100_000, 10)"
CLOSE, DISTANT = ["floor", "ours", "bqplot"], ["plotly", "ipympl", "interact"]
"""The contestants whose differences take many moves to measure, and those that take few."""
RATES = -3, -1.5
COSTLIEST = [
    "first_look(iterations=1000)",
    "line_by_hand()",
    "lms(iterations=1000)",
    "sigmoid_curve()",
    "boundary()",
    "underflow(rows=3000)",
    "likelihood_by_hand()",
    "batch_ascent(data='penguins', iterations=2000, learning_rate=0.3)",
    "stochastic_ascent(iterations=150, learning_rate=2)",
    "resplit()",
    "cancer_training(iterations=2000, learning_rate=0.1)",
    "threshold()",
    "newton(iterations=5000)",
    "bootstrap(rows=20)",
    "separation(iterations=3000, position=0.5)",
    "polynomial(degree=8, l2=0.0001)",
    "own_data(iterations=5000)",
    "own_data(big, target='y')",
    "own_data(big, target='y', iterations=5000)",
    "prevalence()",
    "confounding()",
    "softmax(iterations=1000, learning_rate=0.3)",
]
Sliders = dict[tuple[str, str], np.ndarray]
rng = np.random.default_rng(0)


class Watched:
    """One widget, alone in its notebook, with a stopwatch on it."""

    def __init__(self, page: Page, code: str) -> None:
        cell = f"{PANEL}.content.widgets[0].model"
        page.evaluate(f"code => {cell}.sharedModel.setSource(code)", f"{SETUP}\n{code}")
        run_all(page)
        self.root = page.locator(".jp-OutputArea-output .widget-vbox").first
        self.root.locator(".noUi-target").first.wait_for()
        self._watch = self.root.evaluate_handle((HERE / "stopwatch.js").read_text())
        self.call("quiet", 400)

    def call(self, method: str, *given):
        return self._watch.evaluate(f"(watch, given) => watch.{method}(...given)", list(given))

    def notches(self, k: int, between: tuple[float, float] | None = None) -> list[float]:
        """A slider's other values, shuffled. A lab keeps only its latest run."""
        limits = self.call("range", k)
        low, high = between or (limits["min"], limits["max"])
        notches = np.arange(low, high + limits["step"] / 2, limits["step"])
        return rng.permutation(notches[~np.isclose(notches, limits["at"])]).tolist()

    def moves(self, k: int, values: list[float], patience: int, seconds: int = 60) -> np.ndarray:
        """Milliseconds to the first and last frames, for the moves that start within `seconds`."""
        return np.array(self.call("moves", k, values, patience, 1000 * seconds)).reshape(-1, 2)

    def delays(self, k: int, values: list[float], patience: int) -> list[float]:
        return self.moves(k, values, patience)[:, 1].tolist()

    def labels(self) -> list[str]:
        return self.root.locator(".widget-slider .widget-label").all_inner_texts()

    def play(self) -> float:
        """Frames a second in Play. The iterations slider goes back to where it was."""
        k = self.labels().index("iterations")
        opening = self.call("range", k)["at"]
        rate = self.call("play", self.root.get_by_role("button", name="Play").element_handle())
        self.delays(k, [opening], 50)
        return rate


class Race(NamedTuple):
    """By contestant: milliseconds for each move, and frames a second in each drag and Play."""

    delays: dict[str, list[float]]
    drags: dict[str, list[float]]
    plays: dict[str, list[float]]

    @property
    def floor(self) -> float:
        return typical(self.delays["floor"])

    def above(self, name: str) -> float:
        return typical(self.delays[name]) - self.floor


def typical(delays) -> float:
    """The mean of the middle 80%. Delays spread evenly over a frame, so a median is unsteady."""
    return float(trim_mean(delays, 0.1))


def notebook(browser: Browser, server: Server):
    return server.open(browser, server.write(f"{rng.integers(10**9)}.ipynb", ""), scale=2)


def race(browser: Browser, server: Server, close: list[str], distant: list[str], rounds: int):
    """The close contestants are open together and take turns, so that drift hits them alike."""
    result = Race(defaultdict(list), defaultdict(list), defaultdict(list))
    with ExitStack() as stack:
        pages = [stack.enter_context(notebook(browser, server)) for _ in close]
        widgets = {name: peer(page, name) for name, page in zip(close, pages, strict=True)}
        rates = widgets["floor"].notches(0, RATES)
        for turn in np.resize(rates, (12 * rounds, 10)).tolist():
            for name, widget in widgets.items():
                result.delays[name] += widget.delays(0, turn, 50)
        # The peers' frames come in several messages, which cannot be counted as whole frames.
        for _ in range(rounds):
            for name in "floor", "ours":
                result.drags[name].append(widgets[name].call("drag", 0, *RATES))
            result.plays["ours"].append(widgets["ours"].play())
        for name in distant:
            result.delays[name] = peer(pages[-1], name).delays(0, rates[:10], 200)[1:]
    return result


def peer(page: Page, name: str) -> Watched:
    return Watched(page, f"from benchmarks import peers; peers.{name}()")


def every_slider(browser: Browser, server: Server) -> Sliders:
    """By lab and slider, the delays over the slider's range while the others stay costly."""
    delays = {}
    with notebook(browser, server) as page:
        for call in COSTLIEST:
            lab = Watched(page, f"{BIG}\n" * ("big" in call) + f"lr.labs.{call}")
            for k, label in enumerate(lab.labels()):
                opening = lab.call("range", k)["at"]
                delays[call, label] = lab.moves(k, lab.notches(k)[:10], 30, seconds=8)
                lab.delays(k, [opening], 30)
    return delays


def print_summary(ours: Race, sliders: Sliders) -> None:
    fastest = min(ours.delays.keys() - {"floor", "ours"}, key=ours.above)
    most = np.median(ours.drags["floor"])
    drag, play = (np.median(frames["ours"]) / most for frames in (ours.drags, ours.plays))
    print("| what | measured | target |\n|---|---|---|")
    print(
        f"| main lab's delay above the floor, against {fastest}'s "
        f"| {ours.above('ours') / ours.above(fastest):.2f} "
        f"({ours.above('ours'):.1f} ms against {ours.above(fastest):.1f}) | at most 1/3 |\n"
        "| frames a second in a drag and in Play, against the floor's drag "
        f"| {drag:.0%} and {play:.0%} | 90% |"
    )
    ratios = {key: np.percentile(times, 95, axis=0) / ours.floor for key, times in sliders.items()}
    kinds = ("any slider at its costliest", False), ("with 100,000 rows", True)
    for (title, big), (k, frame) in product(kinds, enumerate(["first", "last"])):
        these = {key: ratio[k] for key, ratio in ratios.items() if ("big" in key[0]) == big}
        call, label = worst = max(these, key=these.__getitem__)
        within = f"{sum(ratio <= 6 for ratio in these.values())} of {len(these)} within"
        print(
            f"| {title}, {frame} frame, p95 against the floor "
            f"| up to {these[worst]:.1f} times ({label} in `{call}`); {within} | 6 times |"
        )


def print_race(title: str, result: Race) -> None:
    print(f"\n| {title} | moves | typical ms | p95 ms | above the floor | drag, /s | Play, /s |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, times in result.delays.items():
        usual, p95 = typical(times), np.percentile(times, 95)
        drag, play = (f"{np.median(f[name]):.0f}" if name in f else "" for f in result[1:])
        print(
            f"| {name} | {len(times)} | {usual:.1f} | {p95:.0f} | {result.above(name):.1f} "
            f"| {drag} | {play} |"
        )


def print_sliders(sliders: Sliders, floor: float) -> None:
    print("\n| lab | slider | moves | median / floor | p95 / floor | first frame, p95 / floor |")
    print("|---|---|--:|--:|--:|--:|")
    for (call, label), times in sliders.items():
        (_, median), (first, p95) = np.percentile(times, [50, 95], axis=0) / floor
        print(f"| `{call}` | {label} | {len(times)} | {median:.1f} | {p95:.1f} | {first:.1f} |")


def main() -> None:
    with chromium() as browser:
        with jupyter() as server:
            ours = race(browser, server, CLOSE, DISTANT, rounds=3)
            sliders = every_slider(browser, server)
        with jupyter(stock="jupyterlab") as server:
            stock = race(browser, server, CLOSE[:2], [], rounds=1)
    print_summary(ours, sliders)
    print_race("under `lrhelpers`", ours)
    print_race("on a stock server", stock)
    print_sliders(sliders, ours.floor)
