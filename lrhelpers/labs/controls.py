"""The kinds of control that labs are made of, and reading and setting their values."""

from collections.abc import Sequence
from math import floor, log10
from typing import Any

import ipywidgets as widgets
from traitlets import CFloat, CInt, TraitError

from ..core.validation import DataError

Controls = dict[str, widgets.ValueWidget]


# The kernel normally echoes each value back, so that a second browser tab can follow. Leaving that
# out saves one of the five messages that a move costs.
class _Slider(widgets.FloatSlider):
    value = CFloat(0).tag(sync=True, echo_update=False)


class _WholeSlider(widgets.IntSlider):
    value = CInt(0).tag(sync=True, echo_update=False)


class _LogSlider(widgets.FloatLogSlider):
    value = CFloat(1).tag(sync=True, echo_update=False)


def slider(label: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    control = _Slider(value, min=low, max=high, description=label)
    set_step(control, step)
    return control


def whole_slider(label: str, value: int, low: int, high: int) -> widgets.IntSlider:
    return _WholeSlider(value, min=low, max=high, description=label)


def log_slider(label: str, value: float, low: float, high: float) -> widgets.FloatLogSlider:
    control = _LogSlider(min=log10(low), max=log10(high), step=0.01, description=label)
    place(control, value)
    return control


def choice(label: str, options: Sequence[Any]) -> widgets.Dropdown:
    return widgets.Dropdown(options=list(options), description=label)


def training(rate: float, rates: tuple[float, float], iterations: int, most: int) -> Controls:
    """The two controls that every training lab has."""
    return {
        "learning_rate": log_slider("learning rate α", rate, *rates),
        "iterations": whole_slider("iterations", iterations, 0, most),
    }


def set_step(control: widgets.FloatSlider, step: float) -> None:
    control.step = step
    control.readout_format = f".{max(0, -floor(log10(step)))}f"


def set_range(
    control: widgets.FloatSlider | widgets.FloatLogSlider, low: float, high: float
) -> None:
    """Move both ends. Widening first keeps min below max throughout."""
    control.min, control.max = min(low, control.min), max(high, control.max)
    control.min, control.max = low, high


def place(control: widgets.ValueWidget, value: Any) -> None:
    """Set a control, at the nearest notch if it is a slider. A browser would move it there."""
    if isinstance(control, widgets.FloatLogSlider):
        value = 10 ** (round(log10(value) / control.step) * control.step)
    elif isinstance(control, widgets.FloatSlider):
        value = round(value / control.step) * control.step
    control.value = value


def read(control: widgets.ValueWidget) -> Any:
    """A control's value. Floats keep six digits, so that a line of code can repeat them exactly."""
    value = control.value
    return float(f"{value:z.6g}") if isinstance(value, float) else value


def write(name: str, control: widgets.ValueWidget, value: Any) -> None:
    """Set a control to a value that the user typed. A slider would clip a bad one in silence."""
    try:
        control.value = value
        if not hasattr(control, "max") or abs(control.value - value) <= 1e-5 * abs(value):
            return
    except (TraitError, TypeError, ValueError):
        pass
    if hasattr(control, "options"):
        allowed = "one of " + ", ".join(map(repr, control.options))
    elif isinstance(control, widgets.FloatLogSlider):
        allowed = f"from {10**control.min:g} to {10**control.max:g}"
    else:
        kind = "a whole number " * isinstance(control, widgets.IntSlider)
        allowed = f"{kind}from {control.min:g} to {control.max:g}"
    raise DataError(f"In this lab {name} must be {allowed}, not {value!r}.")
