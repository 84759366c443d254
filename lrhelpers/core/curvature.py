"""How a hill over θ bends: Σ weight · x xᵀ over the rows of X, plus a spring on each column."""

from functools import cached_property

import numpy as np

from .maths import Array


class Curvature:
    """Every column but the first must have the same spring.

    With over twice as many columns as rows, most directions of θ change no score. Those are left
    out, so that memory grows no faster than X does.
    """

    def __init__(self, X: Array, spring: Array) -> None:
        self._span: Array | None = None
        if X.shape[1] > 2 * len(X):
            self._span, triangle = np.linalg.qr(X[:, 1:].T)
            X = np.column_stack([X[:, 0], triangle.T])
        self._X, self._spring = X, spring[: X.shape[1]]

    def matrix(self, weights: Array | float) -> Array:
        """Its greatest eigenvalue is the sharpest curvature."""
        return _gram(self._X, weights) + np.diag(self._spring)

    def solve(self, weights: Array, slope: Array) -> Array | None:
        """Newton's step for this slope, or None where the hill has gone flat."""
        basis, to_theta = self.orthonormal
        matrix = _gram(basis, np.concatenate([weights, np.ones(len(self._spring))]))
        try:
            np.linalg.cholesky(matrix - 1e-13 * np.eye(len(matrix)))
        except np.linalg.LinAlgError:
            return None
        return to_theta @ np.linalg.solve(matrix, slope @ to_theta)

    @cached_property
    def orthonormal(self) -> tuple[Array, Array]:
        """Columns that have no units and repeat no others, and the way back to θ."""
        rows = np.asfortranarray(np.vstack([self._X, np.diag(np.sqrt(self._spring))]))
        size = np.abs(rows).max(axis=0) + np.finfo(float).tiny
        rows /= size
        squares, axes = np.linalg.eigh(rows.T @ rows)
        if squares[0] > 1e-8 * squares[-1]:  # squaring has left digits enough, and is far quicker
            axes /= np.sqrt(squares)
            basis = (axes.T @ rows.T).T
        else:
            basis, stretch, turn = np.linalg.svd(rows, full_matrices=False)
            used = stretch > 1e-13 * stretch[0]
            basis, axes = basis[:, used], turn[used].T / stretch[used]
        back = axes / size[:, None]
        return basis, back if self._span is None else np.vstack([back[0], self._span @ back[1:]])


def greatest_rate(matrix: Array) -> float:
    """2 / the sharpest curvature. Steps at any greater rate swing ever wider."""
    return 2 / max(float(np.linalg.eigvalsh(np.nan_to_num(matrix))[-1]), 1e-300)


def _gram(rows: Array, weights: Array | float) -> Array:
    """Σ weight · x xᵀ. numpy halves the work when it sees one matrix on both sides."""
    if not np.ndim(weights):
        return rows.T @ rows * weights
    columns = rows.T * np.sqrt(weights)
    return columns @ columns.T
