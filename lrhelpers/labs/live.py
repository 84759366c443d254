"""The one lab shell: it wires controls to a scene, and knows nothing of regression."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from inspect import signature
from typing import Any

from matplotlib.figure import Figure

from .. import look
from ..core.validation import DataError
from . import lifetime
from .controls import Controls, place, read, write
from .layers import Layers
from .mouse import Mouse
from .player import Player
from .scene import Readout, Scene, Settings
from .view import View, set_class


class Lab:
    """A picture that follows its controls.

    `stage(figure, ...)` draws what stays still and returns a `Scene`. Its further parameters name
    the controls that it reads, and it runs again only when one of those changes. It may also
    adjust other controls' ranges. A `DataError` from it, or from a frame, shows in the lab.

    `arguments` are the texts of any arguments that the lab's line of code needs besides its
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
        kept: Collection[str] = (),
        private: Collection[str] = (),
    ) -> None:
        self.name, self.controls = name, controls
        self._stage, self._arguments, self._private = stage, arguments, private
        self._stage_names = list(signature(stage).parameters)[1:]
        self._staged: Settings | None = None
        self._scene: Scene | None = None
        self._readout = Readout("", "")
        self._pinned: list[str] = []
        self._holding = self._closed = False
        self._layers = Layers()
        self._player = Player(controls["iterations"]) if "iterations" in controls else None
        self._view = view = View(controls.values(), self._player)
        self._mouse: Mouse | None = None
        self.widget = view.root
        try:
            self.set(**settings)
        except Exception:
            self.close()
            raise
        self._initial = {key: value for key, value in self._values().items() if key not in kept}
        for control in [*controls.values(), view.code]:
            control.observe(self._changed, "value")
        view.pin.observe(self._pin, "value")
        view.reset.on_click(lambda _: self.reset())
        lifetime.register(self)

    @property
    def figure(self) -> Figure:
        """The present picture, as an ordinary matplotlib figure."""
        return self._layers.figure

    @property
    def readout(self) -> str:
        """The words and numbers under the picture."""
        return self._readout.text(*self._pinned)

    @property
    def code(self) -> str:
        """A line of code that opens this lab as it is now."""
        shown = [f"{k}={v!r}" for k, v in self._values().items() if k not in self._private]
        return f"lr.labs.{self.name}({', '.join([*self._arguments(), *shown])})"

    @property
    def presets(self) -> list[str]:
        return list(self._scene.presets) if self._scene else []

    def set(self, **settings: Any) -> None:
        """Move several controls, and draw once."""
        if unknown := settings.keys() - self.controls.keys():
            raise DataError(
                f"This lab has no control called {min(unknown)!r}. "
                f"Its controls are {', '.join(self.controls)}."
            )
        with self._updating():
            # The stage goes first, since it may change what the other controls allow.
            for key in self._stage_names:
                if key in settings:
                    write(key, self.controls[key], settings.pop(key))
            self._restage()
            for key, value in settings.items():
                write(key, self.controls[key], value)

    def choose(self, preset: str) -> None:
        """Press a preset's button."""
        if not self._scene or preset not in self.presets:
            raise DataError(f"This lab's presets are {self.presets}, not {preset!r}.")
        self._stop()
        with self._updating():
            for key, value in self._scene.presets[preset].items():
                place(self.controls[key], value)

    def reset(self) -> None:
        """Go back to how the lab opened."""
        self._stop()
        self._view.pin.value = False
        self._restore({**self._initial, **(self._scene.defaults if self._scene else {})})

    def restyle(self) -> None:
        """Draw everything again, in the present size of type."""
        self._staged = None
        self._restore(self._values(self.controls.keys() - self._private))

    def _restore(self, values: Settings) -> None:
        with self._updating():
            for key in sorted(values, key=lambda key: key not in self._stage_names):
                if key not in self._stage_names:
                    self._restage()
                self.controls[key].value = values[key]

    def close(self) -> None:
        """Take the lab off the page, and free its widgets and its picture."""
        lifetime.open_labs.pop(self, None)
        self._closed, self._scene = True, None
        self._stage = lambda figure: Scene(lambda: self._readout)  # lets go of the lab's data
        self._layers.clear()
        self._layers = Layers()
        if self._mouse:
            self._mouse.events.close()
        self._view.close()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = look.still(self.figure, self.readout, self._layers.describe())
        return {**(self.widget._repr_mimebundle_() or {}), **data}, metadata

    def __repr__(self) -> str:
        return self.readout

    def _values(self, names: Collection[str] | None = None) -> dict[str, Any]:
        return {
            key: read(self.controls[key]) for key in (self.controls if names is None else names)
        }

    def _stop(self) -> None:
        if self._player:
            self._player.stop()

    def _changed(self, _: object = None) -> None:
        if not (self._holding or self._closed):
            with self._updating():
                pass

    @contextmanager
    def _updating(self) -> Iterator[None]:
        """Hold back drawing while controls move, then draw once."""
        if self._closed:
            raise DataError("This lab has been closed, or replaced by a newer one. Open it again.")
        self._holding = True
        with self._view.working():
            try:
                yield
            finally:
                try:
                    self._restage()
                    self._draw()
                finally:
                    self._holding = False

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
        if self._values(self._stage_names) == self._staged:
            return
        view, layers = self._view, self._layers
        view.pin.value, self._scene = False, None
        try:
            with self._reporting():
                values = self._values(self._stage_names)
                self._scene = layers.build(lambda: self._stage(layers.figure, **values))
                self._frame_names = list(signature(self._scene.frame).parameters)
        finally:
            self._staged = self._values(self._stage_names)
        if not self._scene:
            layers.clear()
        view.show_stage(layers.stage() if self._scene else None, layers.describe())
        view.offer_presets(self.presets, self.choose)
        view.pin.layout.display = None if layers.can_pin else "none"
        set_class(view.root, "lr-large", look.preferences.large_type)
        pointer = self._scene and self._scene.pointer
        set_class(view.stage, "lr-pointer", bool(pointer))
        if pointer and not self._mouse:
            self._mouse = Mouse(view.stage, self._point)

    def _draw(self) -> None:
        svg = ""
        if self._scene:
            with self._reporting():
                self._readout = self._scene.frame(**self._values(self._frame_names))
                svg = self._layers.moving()
        self._send(svg)

    def _send(self, svg: str) -> None:
        code = self.code if self._view.code.value else ""
        self._view.show_frame(svg, self._readout.html(*self._pinned), code)
        self._view.details.value = self._readout.details

    def _pin(self, change: Any) -> None:
        self._layers.unpin()
        self._pinned = []
        if change.new:
            self._layers.pin()
            first = next(iter(self._readout.lines), "")
            self._pinned = [f"Pinned (broad grey): {first}"]
        self._view.pin.description = "Unpin" if change.new else "Pin"
        self._changed()

    def _point(self, right: float, down: float) -> None:
        pointer = self._scene.pointer if self._scene else None
        if pointer and (spot := self._layers.locate(pointer.axes, right, down)):
            with self._updating():
                for key, value in zip((pointer.x, pointer.y), spot, strict=True):
                    if key:
                        place(self.controls[key], value)


def large_type(on: bool = True) -> None:
    """Use type that the back row can read, in the labs that are open and in all that follows."""
    look.preferences.large_type = on
    for lab in list(lifetime.open_labs):
        lab.restyle()
