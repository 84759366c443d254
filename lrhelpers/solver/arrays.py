"""The two solvers that need no learning rate: least squares, and Newton's method."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular

from ..core.maths import Array
from ..core.run import Run
from ..core.validation import as_data, as_penalty
from ..errors import DataError
from .conditioning import COLLINEAR, Basis, blocks, triangle
from .explanation import Variable, separation_error
from .newton import maximise


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The θ with the least cost J. It is found by QR, since forming XᵀX loses half the digits."""
    matrix, target = as_data(X, y, labels=False)
    basis = Basis.of(matrix)
    _require_independent(basis, X, "Leave it out.", "Use fewer features or more rows.")
    root = triangle(np.column_stack([basis.Z[rows], target[rows]]) for rows in blocks(matrix))
    return basis.theta(solve_triangular(root[:-1, :-1], root[:-1, -1]))


def newton(X: ArrayLike, y: ArrayLike, *, l2: float = 0) -> Run:
    """Maximise ℓ − λ/2·‖θ‖² by Newton's method, from zeros. The intercept is not penalised.

    A step that would lead downhill is halved until it does not. With no penalty, classes that a
    boundary can split raise `SeparationError`, and a redundant column raises `DataError`.
    """
    matrix, labels = as_data(X, y, labels=True)
    l2 = as_penalty(l2, matrix)
    if np.count_nonzero(labels) in (0, len(labels)):
        raise DataError(
            f"Every label in y is {labels[0]:g}. A classifier needs rows of both classes, 0 and 1."
        )
    basis = Basis.of(matrix)
    ridge = np.zeros(len(basis.scale))
    if l2:
        with np.errstate(over="ignore"):
            ridge[1:] = np.minimum(l2 / basis.scale[1:] / basis.scale[1:], 1e300)
    else:
        cure = "or add a penalty, such as l2=1."
        _require_independent(basis, X, f"Leave it out, {cure}", f"Use fewer features, {cure}")

    solution = maximise(basis, labels, ridge)
    if solution.status == "separated":
        variables = [Variable(_name(X, j), [j]) for j in range(basis.has_intercept, len(ridge))]
        raise separation_error(basis, labels, variables, solution.direction)
    if solution.status == "converged":
        return Run(solution.path, "converged", "More iterations would change almost nothing.")
    finding = "ℓ is so flat here that rounding hides its top. Use a penalty of l2=1 or more."
    return Run(solution.path, "still moving", finding)


def _require_independent(basis: Basis, X: ArrayLike, cure: str, cure_if_wide: str) -> None:
    rows, columns = basis.Z.shape
    if columns > rows:
        raise DataError(
            f"X has more columns ({columns}) than rows ({rows}), so many different θs fit "
            f"equally well. {cure_if_wide}"
        )
    for column, sources in basis.redundant_columns(COLLINEAR).items():
        others = [_name(X, j) for j in sources if j or not basis.has_intercept]
        fault = f"can be worked out from {' and '.join(others)}" if others else "is constant"
        raise DataError(
            f"In X, {_name(X, column)} {fault} (counting from 0), so the columns are collinear and "
            f"many different θs fit equally well. {cure}"
        )


def _name(X: ArrayLike, column: int) -> str:
    names = getattr(X, "columns", None)
    return f"column {column}" + ("" if names is None else f" ({names[column]!r})")
