"""Play and Step for an iterations slider."""

from typing import Any

import ipywidgets as widgets
from traitlets import CInt

TICK_MS = 18
TICKS = 450
"""A play from one end of the slider to the other lasts this many ticks: about eight seconds."""


class _Clock(widgets.Play):
    value = CInt(0).tag(sync=True, echo_update=False)  # one message fewer for each frame


class Player:
    """The browser keeps the time, so a slow kernel skips frames and never falls behind."""

    def __init__(self, slider: widgets.IntSlider) -> None:
        self._slider = slider
        self._first_tick = 0.0
        self.play = widgets.ToggleButton(description="Play", icon="play")
        self.step = widgets.Button(description="Step", icon="step-forward")
        # The stock Play widget has icons and no labels, so it stays hidden behind a button.
        self.clock = _Clock(max=10**9, interval=TICK_MS, layout={"display": "none"})
        self.play.observe(self._toggle, "value")
        self.clock.observe(self._tick, "value")
        self.step.on_click(self._advance)

    def stop(self) -> None:
        self.play.value = False

    def _toggle(self, change: Any) -> None:
        slider = self._slider
        if change.new:
            if slider.value == slider.max:
                slider.value = slider.min
            self._first_tick = self.clock.value - TICKS * (slider.value / slider.max) ** 0.5
        self.play.description, self.play.icon = (
            ("Pause", "pause") if change.new else ("Play", "play")
        )
        self.clock.playing = change.new

    def _tick(self, change: Any) -> None:
        if self.play.value:
            # Squaring the time lingers on the first steps, where most happens.
            share = (change.new - self._first_tick) / TICKS
            self._slider.value = round(self._slider.max * share**2)
            if share >= 1:
                self.stop()

    def _advance(self, _: widgets.Button) -> None:
        self.stop()
        self._slider.value += 1
