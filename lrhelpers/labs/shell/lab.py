"""The one lab shell: it wires controls to a scene, and knows nothing of regression."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from inspect import signature
from math import inf
from threading import RLock
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from ...errors import DataError
from ...plots import raster
from ...type_size import preferences
from ..pacing import FIRST, LATER, OutOfTime, interim, time_limit
from . import lifetime
from .backstage import Backstage
from .controls import Controls, fit, place, read, write
from .layers import Layers
from .page import Page, set_class
from .player import Player
from .scene import Readout, Scene, Settings
from .svg import WIDTH

PINNED_WORDS = "Pinned (broad grey): "


class Lab:
    """A picture that follows its controls.

    The state of a lab is its controls' values and its pin. Every change goes through `_updating`,
    which then brings the picture, the readout and the line of code up to date.

    `stage(figure, ...)` draws what stays still and returns a `Scene`. Its further parameters name
    the controls that it reads, and it runs again only when one of those changes, or what `watch`
    returns. A `DataError` from it, or from a frame, shows in the lab.

    After a move of a control, a run that would take long is drawn as far as it has got, and goes on
    when the page asks for more. `set` waits for its end, and so does reading the lab.

    `arguments` gives the texts of any arguments that the lab's line of code needs besides its
    controls. Reset leaves the controls in `kept` alone, and the code leaves out the `private`.
    """

    def __init__(
        self,
        name: str,
        controls: Controls,
        stage: Callable[..., Scene],
        settings: Settings,
        *,
        arguments: Callable[[], list[str]] = list,
        watch: Callable[[], Hashable] = tuple,
        kept: Collection[str] = (),
        private: Collection[str] = (),
    ) -> None:
        self.name, self.controls = name, controls
        self._stage, self._arguments, self._watch, self._private = stage, arguments, watch, private
        self._stage_names, self._frame_names = self._read_by(stage), list[str]()
        self._chosen: Settings | None = None
        self._watched: Hashable = None
        self._scene: Scene | None = None
        self._readout = Readout("", "")
        self._pin: Settings | None = None
        self._pin_drawn: Settings | None = None
        self._pin_lines: list[str] = []
        self._holding = self._closed = False
        self._lock = RLock()  # a kernel may handle widgets on a thread beside its cells
        self._layers = Layers()
        self._player = Player(controls["iterations"]) if "iterations" in controls else None
        self._page = page = Page(controls.values(), self._player)
        self.widget = page.root
        try:
            self.set(**settings)
        except Exception:
            self.close()
            raise
        self._opening = self._values(key for key in controls if key not in kept), self._pin
        self._plain_code = None if settings else self.code
        for control in [*controls.values(), page.code]:
            control.observe(self._changed, "value")
        page.pin.observe(self._toggle_pin, "value")
        page.pointer.observe(self._point, "value")
        page.on_ready_for_more(lambda: self._changed(seconds=LATER))
        page.reset.on_click(lambda _: self.reset())
        lifetime.register(self)

    @property
    def figure(self) -> Figure:
        """The present picture, as an ordinary matplotlib figure."""
        self._finish()
        return self._layers.figure

    @property
    def readout(self) -> str:
        """The words and numbers under the picture."""
        self._finish()
        return self._readout.text(*self._pin_lines)

    @property
    def values(self) -> dict[str, Any]:
        """What the readout says, as data."""
        self._finish()
        return {"verdict": self._readout.verdict.rstrip("."), **self._readout.values}

    @property
    def code(self) -> str:
        """A line of code that opens this lab as it is now."""
        settings = self._values(key for key in self.controls if key not in self._private)
        if self._pin is not None:
            settings["pin"] = {k: v for k, v in self._pin.items() if v != settings[k]}
        shown = [f"{key}={value!r}" for key, value in settings.items()]
        return f"lr.labs.{self.name}({', '.join([*self._arguments(), *shown])})"

    @property
    def presets(self) -> list[str]:
        return list(self._scene.presets) if self._scene else []

    @property
    def backstage(self) -> Backstage:
        """What it takes to record the lab as it is now. For the web site, and not for learners."""
        if not self._scene:
            raise DataError(self.readout)
        settings = self._values(self.controls)
        names = self._stage_names, self._frame_names
        return Backstage(self._scene, self._layers, settings, self._pin, *names)

    def set(self, **settings: Any) -> None:
        """Move several controls, and draw once. `pin` gives the settings of a run to pin."""
        repin, pin = "pin" in settings, settings.pop("pin", None)
        if not isinstance(pin, Mapping | None):
            raise DataError(f"pin must be a dict of the pinned run's settings, not {pin!r}.")
        if unknown := {*settings, *(pin or ())} - self.controls.keys():
            raise DataError(
                f"This lab has no control called {min(unknown)!r}. "
                f"Its controls are {', '.join(self.controls)}."
            )
        with self._updating():
            self._write(settings)
            if pin is not None:
                now = self._values(pin)
                self._write(pin)
                self._pin = self._values(self._frame_names)
                self._write(now)
            elif repin:
                self._pin = None

    def choose(self, preset: str) -> None:
        """Press a preset's button."""
        if not self._scene or preset not in self.presets:
            raise DataError(f"This lab's presets are {self.presets}, not {preset!r}.")
        self._stop()
        with self._page.working():
            self._page.say_working()  # on a large table, a preset may take trial runs
            settings = self._scene.presets[preset]
        self._place(settings)

    def reset(self) -> None:
        """Go back to how the lab opened."""
        self._stop()
        values, pin = self._opening
        with self._updating(FIRST):
            self._write(values)
            if self._scene:
                for key in self._scene.spans.keys() - values.keys():
                    fit(self.controls[key], self._scene.spans[key])
            self._pin = pin

    def catch_up(self) -> None:
        """Draw again if the size of type has changed, or what the lab watches."""
        if self._circumstances() != self._watched:
            self._changed()

    def close(self) -> None:
        """Take the lab off the page, and free its widgets and its picture."""
        lifetime.open_labs.pop(self, None)
        self._closed, self._scene = True, None
        self._stage = lambda figure: Scene(lambda: self._readout)  # lets go of the lab's data
        self._watch = tuple
        self._layers.clear()
        self._layers = Layers()
        self._page.close()

    def _ipython_display_(self) -> None:
        self._page.display()
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The still picture, which stands in for the lab wherever no kernel is running it."""
        self._finish()
        with self._updating():
            readout, layers = self._readout, self._layers
            if self._scene and self._scene.still and self.code == self._plain_code:
                readout = self._scene.frame(
                    **{**self._values(self._frame_names), **self._scene.still}
                )
            text = readout.text(*self._pin_lines)
            data, metadata = raster.still(layers.picture(), WIDTH, layers.describe(), text)
            data["text/html"] = self._page.stand_in(data["text/html"], text)
            return data, metadata

    def __repr__(self) -> str:
        return self.readout

    def _read_by(self, function: Callable[..., Any]) -> list[str]:
        return [name for name in signature(function).parameters if name in self.controls]

    def _values(self, names: Iterable[str]) -> dict[str, Any]:
        return {key: read(self.controls[key]) for key in names}

    def _circumstances(self) -> Hashable:
        return preferences.large_type, self._watch()

    def _changed(self, _: object = None, seconds: float = FIRST) -> None:
        with self._lock:
            if not (self._holding or self._closed):
                with self._updating(seconds):
                    pass

    def _finish(self) -> None:
        with self._lock:
            if self._page.is_unfinished:
                self._changed(seconds=inf)

    def _stop(self) -> None:
        if self._player:
            self._player.stop()

    def _write(self, settings: Settings) -> None:
        """The stage goes first, since it may change what the other controls allow."""
        for key in self._stage_names:
            if key in settings:
                write(key, self.controls[key], settings[key])
        self._restage()
        for key, value in settings.items():
            if key not in self._stage_names:
                write(key, self.controls[key], value)

    def _place(self, settings: Settings) -> None:
        with self._updating(FIRST):
            for key, value in settings.items():
                place(self.controls[key], value)

    @contextmanager
    def _updating(self, seconds: float = inf) -> Iterator[None]:
        """Hold back messages and drawing while controls move, then send and draw once."""
        if self._closed:
            raise DataError("This lab has been closed, or replaced by a newer one. Open it again.")
        with self._lock, self._page.working(), ExitStack() as afterwards:
            self._holding = True
            afterwards.callback(setattr, self, "_holding", False)
            afterwards.callback(self._draw, seconds if self._page.is_displayed else inf)
            for control in self.controls.values():
                afterwards.enter_context(control.hold_sync())
            afterwards.callback(self._restage)
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Put errors in the readout: a notebook shows none that a widget's callback raises."""
        try:
            yield
        except DataError as error:
            self._readout = Readout("This cannot be done yet.", str(error))
        except Exception as error:
            self._readout = Readout("The lab failed.", f"{type(error).__name__}: {error}")
            self._send("")
            raise

    def _restage(self) -> None:
        page, layers = self._page, self._layers
        chosen = self._values(self._stage_names)
        watched = self._circumstances()
        if (chosen, watched) == (self._chosen, self._watched):
            return
        page.say_working()
        is_new, self._scene, self._pin_drawn = chosen != self._chosen, None, None
        if is_new:
            self._pin = None
        try:
            with self._reporting():
                self._scene = scene = layers.build(lambda: self._stage(layers.figure, **chosen))
                self._frame_names = self._read_by(scene.frame)
                for key in scene.spans if is_new else ():
                    fit(self.controls[key], scene.spans[key])
        finally:
            self._chosen, self._watched = self._values(self._stage_names), watched
        if not self._scene:
            layers.clear()
        page.show_stage(layers.stage, layers.describe())
        page.offer_presets(self.presets, self.choose)
        page.pin.layout.display = None if layers.can_pin else "none"
        set_class(page.stage, "lr-pointer", bool(self._scene and self._scene.pointer))

    def _draw(self, seconds: float) -> None:
        svg, unfinished = "", False
        if self._pin is None:
            self._layers.unpin()
            self._pin_drawn, self._pin_lines = None, []
        if self._scene:
            with self._reporting():
                if self._pin is not None and self._pin != self._pin_drawn:
                    first = next(iter(self._scene.frame(**self._pin).lines), "")
                    self._layers.pin()
                    self._pin_drawn, self._pin_lines = self._pin, [PINNED_WORDS + first]
                self._readout, unfinished = self._frame(self._scene, seconds)
                svg = self._layers.moving()
        self._send(svg, unfinished)

    def _frame(self, scene: Scene, seconds: float) -> tuple[Readout, bool]:
        """The readout, and whether time ran out before the iterations that are wanted."""
        values = self._values(self._frame_names)
        try:
            with time_limit(seconds):
                return scene.frame(**values), False
        except OutOfTime as stop:
            with interim():
                readout = scene.frame(**values | {"iterations": stop.done})
            so_far = f"{stop.done:,} of {values['iterations']:,} iterations so far."
            return replace(readout, verdict="Training…", explanation=so_far), True

    def _send(self, svg: str, unfinished: bool = False) -> None:
        code = self.code if self._page.code.value else ""
        words = self._readout.html(*self._pin_lines)
        self._page.show_frame(svg, words, code, unfinished=unfinished)
        self._page.show_pin(self._pin is not None)
        self._page.details.value = self._readout.details

    def _toggle_pin(self, change: Any) -> None:
        if change.new != (self._pin is not None):
            self.set(pin={} if change.new else None)

    def _point(self, change: Any) -> None:
        right, down, _ = map(float, change.new.split())
        pointer = self._scene.pointer if self._scene else None
        if pointer and (spot := self._layers.locate(pointer.axes, right, down)):
            self._place(
                {key: at for key, at in zip((pointer.x, pointer.y), spot, strict=True) if key}
            )


def large_type(on: bool = True) -> None:
    """Use type that the back row can read, in the labs that are open and in all that follows."""
    preferences.large_type = on
    for lab in list(lifetime.open_labs):
        lab.catch_up()
