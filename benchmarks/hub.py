"""A class of 20 on a real JupyterHub: memory, the wait for a live lab, and a slider's delay.

LRHELPERS_HUB names an environment built as docs/serving.md says. The hub listens on loopback only,
takes a password made for this run, and starts every server as the present user.
"""

import json
import os
import random
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Queue
from threading import Event, Thread

import numpy as np
import psutil
import requests
import websocket
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection import base as wire

from scripts.driver import PANEL, chromium, run_all

ENVIRONMENT = Path(os.environ.get("LRHELPERS_HUB", "/opt/lrhelpers"))
LEARNERS, BROWSERS = 20, 3
LESSON = "course/04_batch_ascent.ipynb"
PATIENCE = 600
FLOOR = """import ipywidgets as widgets
bare, label = widgets.FloatLogSlider(0.01, min=-4, max=0, step=0.01), widgets.Label("0")
bare.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([bare, label]).add_class("floor")"""
WIDGETS = "lab", "floor"
EXPONENTS = [k / 100 for k in range(-300, -150, 5)]


@dataclass
class Hub:
    url: str
    password: str
    process: psutil.Process


def settings(folder: Path, password: str) -> dict:
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        public, private, proxy = (f"http://127.0.0.1:{p.getsockname()[1]}" for p in probes)
    start = 'lrhelpers copy course; exec jupyterhub-singleuser "$@"'
    return {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": private,
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "DummyAuthenticator": {"password": password, "allow_all": True},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{folder}/{{username}}"},
        "Spawner": {
            "cmd": ["sh", "-c", start, "sh"],
            "default_url": "/lab/tree/course/00_start_here.ipynb",
            "environment": {"PATH": f"{ENVIRONMENT}/bin:/usr/bin:/bin", "OMP_NUM_THREADS": "1"},
            "http_timeout": 300,
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                "--LabApp.extension_manager=readonly",
            ],
        },
    }


@contextmanager
def running_hub() -> Iterator[Hub]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, password = Path(scratch), secrets.token_hex(16)
        config, log = settings(folder, password), folder / "log"
        (folder / "hub.json").write_text(json.dumps(config))
        with log.open("w") as output:
            process = psutil.Popen(
                [ENVIRONMENT / "bin/jupyterhub", "-f", "hub.json"],
                cwd=folder,
                env={"PATH": config["Spawner"]["environment"]["PATH"], "LANG": "C.UTF-8"},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while "is now running" not in log.read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The hub did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield Hub(config["JupyterHub"]["bind_url"], password, process)
        finally:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                process.terminate()
                for survivor in psutil.wait_procs(family, timeout=30)[1]:
                    survivor.kill()


def rates() -> Iterator[float]:
    """Exponents of the learning rate. Each differs from the last, so each is a real move."""
    last = -2.0
    while True:
        last = random.choice([exponent for exponent in EXPONENTS if exponent != last])
        yield last


class Simulated:
    """A learner who makes a browser's requests and kernel messages, and draws nothing."""

    def __init__(self, hub: Hub, name: str) -> None:
        began = time.perf_counter()
        self.rates = {widget: rates() for widget in WIDGETS}
        self.http, self.home = requests.Session(), f"{hub.url}/user/{name}"
        self.http.trust_env = False
        self._sign_in(hub, name)
        ready = time.perf_counter()
        cells = self.api("GET", f"contents/{LESSON}")["content"]["cells"]
        self._connect()
        opened = self.run(*(cell["source"] for cell in cells if cell["cell_type"] == "code"))
        self.waits = ready - began, time.perf_counter() - began
        self.widgets = {
            "lab": (
                next(
                    key for key, state in opened if "learning rate" in state.get("description", "")
                ),
                next(key for key, state in opened if "lr-moving" in state.get("_dom_classes", [])),
            )
        }
        models = {state["_model_name"]: key for key, state in self.run(FLOOR)}
        self.widgets["floor"] = models["FloatLogSliderModel"], models["LabelModel"]

    def _sign_in(self, hub: Hub, name: str) -> None:
        self.http.get(f"{hub.url}/hub/login", timeout=PATIENCE)
        form = {"username": name, "password": hub.password, "_xsrf": self.http.cookies["_xsrf"]}
        self.http.post(f"{hub.url}/hub/login", form, timeout=PATIENCE).raise_for_status()
        for _ in range(2 * PATIENCE):
            page = self.http.get(f"{hub.url}/hub/spawn-pending/{name}", timeout=PATIENCE)
            page.raise_for_status()
            if page.url.startswith(self.home):
                token = self.http.cookies.get("_xsrf", path=f"/user/{name}/")
                self.http.headers["X-XSRFToken"] = token
                return
            time.sleep(0.5)
        raise TimeoutError(f"The server of {name} did not start.")

    def api(self, method: str, route: str, **body):
        url = f"{self.home}/api/{route}"
        reply = self.http.request(method, url, json=body or None, timeout=PATIENCE)
        reply.raise_for_status()
        return reply.json()

    def _connect(self) -> None:
        kernel = self.api("POST", "sessions", path=LESSON, type="notebook")["kernel"]["id"]
        self.session = Session()
        url = f"{self.home}/api/kernels/{kernel}/channels?session_id={self.session.session}"
        self.socket = websocket.create_connection(
            url.replace("http", "ws", 1),
            header=dict(self.http.prepare_request(requests.Request("GET", url)).headers),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            http_no_proxy=["127.0.0.1"],
            timeout=PATIENCE,
        )
        self.inbox: Queue[bytes] = Queue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """Reading also answers the server's pings, without which it hangs up on an idle learner."""
        with suppress(websocket.WebSocketException, OSError):
            while message := self.socket.recv():
                self.inbox.put(message)

    def ask(self, kind: str, content: dict) -> Iterator[tuple[str, dict]]:
        """Send a message, and give what the kernel publishes until it has dealt with it."""
        message = self.session.msg(kind, content)
        self.socket.send_binary(wire.serialize_msg_to_ws_v1(message, "shell", self.session.pack))
        while True:
            _, parts = wire.deserialize_msg_from_ws_v1(self.inbox.get(timeout=PATIENCE))
            header, parent, _, reply = map(json.loads, parts[:4])
            if header["msg_type"] == "error":
                raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
            if parent.get("msg_id") == message["msg_id"] and reply.get("execution_state") == "idle":
                return
            yield header["msg_type"], reply

    def run(self, *cells: str) -> list[tuple[str, dict]]:
        """The key and last state of each widget that the cells make."""
        states: dict[str, dict] = {}
        for cell in cells:
            for kind, reply in self.ask("execute_request", {"code": cell, "silent": False}):
                if kind in ("comm_open", "comm_msg"):
                    states.setdefault(reply["comm_id"], {}).update(reply["data"].get("state", {}))
        return list(states.items())

    def move(self, widget: str) -> float:
        """Milliseconds until the new frame arrives. A move that brings none is an error."""
        slider, picture = self.widgets[widget]
        change = {"method": "update", "state": {"value": 10 ** next(self.rates[widget])}}
        began = time.perf_counter()
        (arrived,) = [
            time.perf_counter()
            for _, reply in self.ask("comm_msg", {"comm_id": slider, "data": change})
            if reply.get("comm_id") == picture
        ]
        return 1000 * (arrived - began)


class InChromium:
    """A learner at a real page."""

    def __init__(self, hub: Hub, name: str, browser) -> None:
        self.rates = {widget: rates() for widget in WIDGETS}
        self.page = page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"{hub.url}/hub/login?next=/hub/user-redirect/lab/tree/{LESSON}")
        page.fill("[name=username]", name)
        page.fill("[name=password]", hub.password)
        began = time.perf_counter()
        page.click("#login_submit")
        page.wait_for_url(f"{hub.url}/user/{name}/lab/**", wait_until="commit")
        ready = time.perf_counter()
        page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")
        page.evaluate(
            f"source => void {PANEL}.model.sharedModel.addCell({{cell_type: 'code', source}})",
            FLOOR,
        )
        run_all(page)
        self.roots = {"lab": page.locator(".lr-lab").first, "floor": page.locator(".floor")}
        for root in self.roots.values():
            root.locator(".noUi-target").first.wait_for(state="attached")
        self.waits = ready - began, time.perf_counter() - began
        script = Path(__file__).with_name("stopwatch.js").read_text()
        self.watches = {widget: root.evaluate_handle(script) for widget, root in self.roots.items()}

    def move(self, widget: str) -> float:
        """Milliseconds until the new frame is painted."""
        self.roots[widget].evaluate("root => root.scrollIntoView({block: 'start'})")
        time.sleep(0.3)
        delays = self.watches[widget].evaluate(
            "(watch, value) => watch.moves(0, [value], 100, 60000)", next(self.rates[widget])
        )
        if not delays:
            raise TimeoutError(f"The {widget} did not answer.")
        return delays[0][-1]


def take_turns(learners, rounds: int) -> list[list[float]]:
    """Rows of the lab's delay and the floor's."""
    return [[one.move(widget) for widget in WIDGETS] for _ in range(rounds) for one in learners]


def now_and_then(learner: Simulated, stop: Event) -> list[list[float]]:
    """Moves the lab's slider, and then the bare one, every 3 seconds on average."""
    rows = []
    while not stop.wait(random.uniform(0, 3)):
        lab = learner.move("lab")
        time.sleep(random.uniform(0, 3))
        rows.append([lab, learner.move("floor")])
    return rows


def megabytes(*processes: psutil.Process) -> float:
    """Proportional set size, which divides a shared page among the processes that use it."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def print_memory(hub: Hub) -> None:
    children = hub.process.children()
    servers = [child for child in children if "singleuser" in " ".join(child.cmdline())]
    own = [megabytes(server) for server in servers]
    kernels = [megabytes(*server.children(recursive=True)) for server in servers]
    rest = megabytes(hub.process, *set(children) - set(servers))
    print(
        f"| {len(servers)} | {np.mean(own):.0f} | {np.mean(kernels):.0f} "
        f"| {max(np.add(own, kernels)):.0f} | {rest:.0f} | {sum(own + kernels) + rest:.0f} |"
    )


def main() -> None:
    if not (ENVIRONMENT / "bin/jupyterhub").exists():
        raise SystemExit("Set LRHELPERS_HUB to an environment built as docs/serving.md says.")
    random.seed(0)
    names = (f"learner{number}" for number in range(LEARNERS))
    load = os.getloadavg()[0]
    with running_hub() as hub, chromium() as browser, ThreadPoolExecutor(LEARNERS) as pool:
        print("| learners | server, MB | kernel | largest learner | hub and proxy | in all |")
        print("|--:|--:|--:|--:|--:|--:|")
        simulated = [Simulated(hub, next(names))]
        delays = {"simulated, alone": take_turns(simulated, 100)}
        print_memory(hub)
        pages = [InChromium(hub, next(names), browser)]
        delays["Chromium, alone"] = take_turns(pages, 30)

        later = [next(names) for _ in range(BROWSERS - 1)]
        arriving = [pool.submit(Simulated, hub, name) for name in names]
        pages += [InChromium(hub, name, browser) for name in later]
        simulated += [learner.result() for learner in arriving]

        stop = Event()
        moving = [pool.submit(now_and_then, learner, stop) for learner in simulated]
        try:
            delays[f"Chromium, among {LEARNERS}"] = take_turns(pages, 15)
        finally:
            stop.set()
        delays[f"simulated, among {LEARNERS}"] = [row for rows in moving for row in rows.result()]
        print_memory(hub)

    print("\n| from sign-in, s | server ready | lesson run, labs live |\n|---|--:|--:|")
    for who, learners in {
        "simulated, alone": simulated[:1],
        "Chromium, alone": pages[:1],
        f"simulated, the slowest of {len(simulated) - 1} at once": simulated[1:],
        "Chromium, in that rush": pages[1:2],
    }.items():
        ready, live = np.max([learner.waits for learner in learners], axis=0)
        print(f"| {who} | {ready:.1f} | {live:.1f} |")
    print("\n| delay, ms | moves | lab: median | p95 | worst | floor: median | p95 |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for who, rows in delays.items():
        lab, floor = np.percentile(rows, [50, 95, 100], axis=0).T
        print(f"| {who} | {len(rows)} | {' | '.join(f'{ms:.1f}' for ms in [*lab, *floor[:2]])} |")
    print(f"\nThe load average beforehand was {load:.1f}.")
