"""Drives a stock Firefox over WebDriver BiDi. Playwright can drive only its own build."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from driver import find_browser
from websocket import WebSocket, create_connection

NAMES = ["firefox-esr", "firefox"]
# With no proxy and no names to look up, it opens files and can reach none of its own servers.
NO_NETWORK = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Tab:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def open(self, url: str, width: int = 1280) -> None:
        size = {"width": width, "height": 800}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, function: str, argument: Any = None) -> Any:
        """Call a JavaScript function, as Playwright's `evaluate` does."""
        call = f"Promise.resolve(({function})({json.dumps(argument)}))"
        answer = self._call(
            "script.evaluate",
            expression=f"{call}.then(value => JSON.stringify(value ?? null))",
            target={"context": self._context},
            awaitPromise=True,
        )
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def press(self, key: str) -> None:
        """`key` is a character, or WebDriver's code for a key."""
        strokes = [{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._call("input.performActions", context=self._context, actions=[keyboard])

    def _call(self, method: str, **params: Any) -> dict[str, Any]:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]


@contextmanager
def firefox() -> Iterator[Tab]:
    path = find_browser("Firefox", NAMES)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(NO_NETWORK)
        words = [path, "--headless", "--profile", profile, "--remote-debugging-port=0"]
        with Popen(words, stdout=DEVNULL, stderr=PIPE, text=True) as process:
            try:
                found = (re.search(r"ws://\S+", line) for line in process.stderr)
                address = f"{next(filter(None, found))[0]}/session"
                with closing(create_connection(address, 120, suppress_origin=True)) as socket:
                    yield Tab(socket)
            finally:
                process.terminate()
