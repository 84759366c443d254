"""A lab's widgets and their arrangement on the page."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from time import perf_counter
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ...type_size import LARGE_PAGE, preferences
from .lifetime import family
from .player import Player

PATIENCE = 0.06
"""After an update that took longer than this many seconds, the next says that it is under way."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WAKE = "This is a still picture. To wake the lab, run the lesson's cells from the top to this one."

_SEND_RECEIPT = (
    "const box = this.closest('.lr-lab').querySelector('.lr-receipt input');"
    "box.value = this.dataset.frame; box.dispatchEvent(new Event('input', { bubbles: true }))"
)
_CSS, _SCRIPT = (files(__package__).joinpath(n).read_text("utf-8") for n in ("lab.css", "lab.js"))
# The output before a still picture holds the widget. If that is gone, it holds only a complaint.
_HIDE_DEAD_WIDGET = (
    ".jp-OutputArea-child:has(+ * .lr-still) > .jp-OutputArea-output.lm-Panel:not(:has(*))"
    "{display:none}"
)


def _styled(widget: widgets.DOMWidget, *names: str) -> widgets.DOMWidget:
    for name in names:
        widget.add_class(name)
    return widget


class Page:
    """Controls on top, so that they stay put; then the two layers of the picture; then words."""

    def __init__(self, controls: Iterable[widgets.Widget], player: Player | None) -> None:
        self.pin = widgets.ToggleButton(description="Pin", tooltip="Keep this run for comparison")
        self.reset = widgets.Button(description="Reset")
        self.code = widgets.ToggleButton(description="Code", tooltip="Code that recreates this")
        self.stage = _styled(widgets.HTML(), "lr-stage")
        # One widget holds the moving layer and the readout, so a frame is one whole message.
        self.moving = _styled(widgets.HTML(), "lr-moving")
        self.details = _styled(widgets.HTML(), "lr-details")
        self.busy = _styled(widgets.HTML(), "lr-busy")
        # lab.js types the pointer's place here. A text box sends only its latest value to a kernel
        # that is busy, so slow frames build no backlog.
        self.pointer = _styled(widgets.Text(layout={"display": "none"}), "lr-place")
        # An unfinished frame types its number here once it is on the page. The kernel cannot go on
        # by itself: it would shut out the sliders, or send frames that Colab does not deliver.
        self._receipt = _styled(widgets.Text(layout={"display": "none"}), "lr-receipt")
        self._frames = 0
        self._slow = self.is_displayed = self.is_unfinished = False
        self.presets: dict[str, widgets.Button] = {}
        self._style = widgets.HTML(layout={"display": "none"})
        transport = [player.play, player.step, player.clock] if player else []
        self._buttons = widgets.HBox([*transport, self.pin, self.reset, self.code])
        parts = [
            self._style,
            self._receipt,
            _styled(widgets.Box(list(controls)), "lr-controls"),
            _styled(self._buttons, "lr-buttons"),
            _styled(widgets.Box([self.stage, self.moving, self.busy]), "lr-layers"),
            self.details,
            self.pointer,
        ]
        self.root = _styled(widgets.VBox(parts), "lr-lab", "tex2jax_ignore", "mathjax_ignore")

    def display(self) -> None:
        """Show the widgets. What follows them must be `stand_in`, which they hide while alive."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.root.model_id}
        display({WIDGET_VIEW: view}, raw=True)
        self.is_displayed = True

    def stand_in(self, picture: str, readout: str) -> str:
        words = "<br>".join(map(escape, readout.splitlines()))
        return (
            f'<div class="lr-still lr-for-{self.root.model_id} tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(WAKE, quote=False)}</b></p>{picture}<p>{words}</p></div>"
            f"<style>{_HIDE_DEAD_WIDGET}</style>"
        )

    def offer_presets(self, names: Iterable[str], choose: Callable[[str], None]) -> None:
        names = list(names)
        for name in names:
            if name not in self.presets:
                button = self.presets[name] = _styled(widgets.Button(description=name), "lr-preset")
                button.on_click(lambda pressed: choose(pressed.description))
                self._buttons.children += (button,)
        for name, button in self.presets.items():
            button.disabled = name not in names

    def show_stage(self, picture: str, alt: str) -> None:
        large = preferences.large_type
        self._style.value = (
            f'<style onload="{escape(_SCRIPT)}">{_CSS}{LARGE_PAGE * large}'
            f".lr-for-{self.root.model_id}{{display:none}}</style>"
        )
        set_class(self.root, "lr-large", large)
        self.stage.value = (
            f'<img src="data:image/png;base64,{picture}" alt="{escape(alt)}">' if picture else ""
        )

    def show_frame(self, svg: str, words: str, code: str, *, unfinished: bool) -> None:
        self._frames, self.is_unfinished = self._frames + 1, unfinished
        line = f"<br><code>{escape(code)}</code>" if code else ""
        ask = f'<style data-frame="{self._frames}" onload="{_SEND_RECEIPT}"></style>' * unfinished
        self.moving.value = f'{svg}<div class="lr-readout" role="status">{words}{line}</div>{ask}'

    def on_ready_for_more(self, go_on: Callable[[], None]) -> None:
        """Only the latest frame's receipt counts, so a drag leaves no backlog of them."""

        def received(change: Any) -> None:
            if change.new == str(self._frames):
                go_on()

        self._receipt.observe(received, "value")

    def show_pin(self, pinned: bool) -> None:
        self.pin.value, self.pin.description = pinned, "Unpin" if pinned else "Pin"

    def say_working(self) -> None:
        self.busy.value = "<span>Working…</span>"

    @contextmanager
    def working(self) -> Iterator[None]:
        if self._slow and not self.is_unfinished:  # which says so itself
            self.say_working()
        began = perf_counter()
        try:
            yield
        finally:
            self._slow, self.busy.value = perf_counter() - began > PATIENCE, ""

    def close(self) -> None:
        self.stage.value = self.moving.value = ""
        for widget in list(family(self.root)):
            widget.close()


def set_class(widget: widgets.DOMWidget, name: str, present: bool) -> None:
    (widget.add_class if present else widget.remove_class)(name)
