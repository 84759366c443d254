"""Shows the package's own code in a lesson, so that there is never a second copy of it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Source:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def show(*functions: Callable[..., object]) -> Source:
    """The source code of these functions, for display as a cell's result."""
    return Source("\n\n\n".join(inspect.getsource(function).strip() for function in functions))
