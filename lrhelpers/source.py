"""Shows the package's own code in a lesson, so that there is never a second copy of it."""

import ast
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
    """The source of these functions, for display. Type annotations are left out for beginners."""
    tree = ast.parse("\n".join(map(inspect.getsource, functions)))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return Source(ast.unparse(tree))
