"""A lab's widgets and their arrangement on the page."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from threading import Timer

import ipywidgets as widgets

from .lifetime import family
from .player import Player

PATIENCE = 0.06
"""Work that takes longer than this many seconds says that it is under way."""

_CSS = files(__package__).joinpath("lab.css").read_text(encoding="utf-8")


def _styled(widget: widgets.DOMWidget, *names: str) -> widgets.DOMWidget:
    for name in names:
        widget.add_class(name)
    return widget


class View:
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
        self.presets: dict[str, widgets.Button] = {}
        transport = [player.play, player.step, player.clock] if player else []
        self._buttons = widgets.HBox([*transport, self.pin, self.reset, self.code])
        parts = [
            widgets.HTML(f"<style>{_CSS}</style>", layout={"display": "none"}),
            _styled(widgets.Box(list(controls)), "lr-controls"),
            _styled(self._buttons, "lr-buttons"),
            _styled(widgets.Box([self.stage, self.moving, self.busy]), "lr-layers"),
            self.details,
        ]
        self.root = _styled(widgets.VBox(parts), "lr-lab", "tex2jax_ignore", "mathjax_ignore")

    def offer_presets(self, names: Iterable[str], choose: Callable[[str], None]) -> None:
        names = list(names)
        for name in names:
            if name not in self.presets:
                button = self.presets[name] = _styled(widgets.Button(description=name), "lr-preset")
                button.on_click(lambda pressed: choose(pressed.description))
                self._buttons.children += (button,)
        for name, button in self.presets.items():
            button.disabled = name not in names

    def show_stage(self, picture: str | None, alt: str) -> None:
        self.stage.value = (
            f'<img src="data:image/png;base64,{picture}" alt="{escape(alt)}">' if picture else ""
        )

    def show_frame(self, svg: str, words: str, code: str) -> None:
        line = f"<br><code>{escape(code)}</code>" if code else ""
        self.moving.value = f'{svg}<div class="lr-readout" role="status">{words}{line}</div>'

    @contextmanager
    def working(self) -> Iterator[None]:
        timer = Timer(PATIENCE, setattr, (self.busy, "value", "<span>Working…</span>"))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self.busy.value = ""

    def close(self) -> None:
        self.stage.value = self.moving.value = ""
        for widget in list(family(self.root)):
            widget.close()


def set_class(widget: widgets.DOMWidget, name: str, present: bool) -> None:
    (widget.add_class if present else widget.remove_class)(name)
