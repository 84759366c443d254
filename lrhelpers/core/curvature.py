"""How a hill over θ bends: Σ weight · x xᵀ over the rows of X, plus a spring on each column."""

from functools import cached_property

import numpy as np

from .maths import Array, penalty_gradient


class Columns:
    """What is known of X and λ before any weights are. Each fact is worked out when first asked."""

    def __init__(self, X: Array, l2: float) -> None:
        self.X, self.l2, self.is_wide = X, l2, X.shape[1] > len(X)

    @cached_property
    def spring(self) -> Array:
        """The penalty's curvature for each column."""
        return penalty_gradient(np.ones(self.X.shape[1]), self.l2)

    @cached_property
    def squares(self) -> Array:
        return np.einsum("ij,ij->j", self.X, self.X)

    @cached_property
    def mismatch(self) -> float:
        """The greatest mean square over the least variance. A constant counts as varying."""
        X, size = self.X, self.squares / len(self.X)
        spread = size - (np.ones(len(X)).dot(X) / len(X)) ** 2
        spread = np.where((X[0] == X[-1]) & (spread < 1e-9 * size), size, spread)
        return size.max() / max(spread[size > 0].min(initial=np.inf), 0.0)

    @cached_property
    def narrowed(self) -> tuple[Array, Array, Array | None]:
        """X, its springs, and the directions of θ for all columns but the first, if they changed.

        With over twice as many columns as rows, most directions of θ change no score. Those are
        left out, so that memory grows no faster than X does.
        """
        X = self.X
        if X.shape[1] <= 2 * len(X):
            return X, self.spring, None
        span, triangle = np.linalg.qr(X[:, 1:].T)
        return np.column_stack([X[:, 0], triangle.T]), self.spring[: len(X) + 1], span

    @cached_property
    def orthonormal(self) -> tuple[Array, Array]:
        """Columns that have no units and repeat no others, and the way back to θ."""
        X, spring, span = self.narrowed
        rows = np.asfortranarray(np.vstack([X, np.diag(np.sqrt(spring))]))
        size = np.abs(rows).max(axis=0)
        size[size < np.finfo(float).tiny] = 1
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
        return basis, back if span is None else np.vstack([back[0], span @ back[1:]])

    def solve(self, weights: Array, slope: Array) -> Array | None:
        """Newton's step for this slope, or None where the hill has gone flat."""
        # X as it stands will do, until a step finds that it leaves too few digits.
        if "orthonormal" not in vars(self) and not self.is_wide:
            matrix = _gram(self.X, weights) + np.diag(self.spring)
            size = self.squares + matrix.diagonal()
            if size.min() > 1e-200 and size.max() < 1e200 and _exceeds(matrix, 1e-8 * size):
                return np.asarray(np.linalg.solve(matrix, slope), float)
        basis, to_theta = self.orthonormal
        matrix = _gram(basis, np.concatenate([weights, np.ones(len(basis) - len(weights))]))
        if not _exceeds(matrix, np.full(len(matrix), 1e-13)):
            return None
        return to_theta @ np.linalg.solve(matrix, slope @ to_theta)


class Curvature:
    """The bend for one set of weights. Its sharpest direction, an eigenvalue, is dear to find."""

    def __init__(self, columns: Columns, weights: Array | float) -> None:
        self._columns, self._weights = columns, weights
        self.heaviest = weights.max() if isinstance(weights, np.ndarray) else weights
        self.ceiling = float(self.heaviest * columns.squares.sum() + columns.l2)
        """No eigenvalue exceeds this: without the springs, none exceeds their sum, the trace."""

    def allows(self, rate: float) -> bool:
        """Whether `rate` is within `rate_limit`. Bounds decide, unless it is close."""
        if rate * self.ceiling < 2:
            return True
        if rate * self._floor > 2.000001:
            return False
        return rate * self._lower_ceiling < 2 or rate <= self.rate_limit

    @cached_property
    def rate_limit(self) -> float:
        """2 / the sharpest curvature. Steps at any greater rate swing ever wider."""
        columns = self._columns
        if columns.l2 and columns.is_wide:
            X, spring, _ = columns.narrowed
            matrix = _gram(X, self._weights) + np.diag(spring)
        else:
            matrix = self._bare + np.diag(columns.spring) if columns.l2 else self._bare
        if not self.ceiling < np.inf:
            matrix = np.nan_to_num(matrix)
        return 2 / max(float(np.linalg.eigvalsh(matrix)[-1]), 1e-300)

    @cached_property
    def _floor(self) -> float:
        """The bend along any one direction is a floor. Power iteration, on a few rows and then on
        all, finds a direction that bends sharply. Dividing by the ceiling keeps it from overflow.
        """
        X, few = self._columns.X, self._columns.X[:32]
        scores = X.dot((few.dot(X[0]) / self.ceiling).dot(few)) / self.ceiling
        pulls = self._weights * scores
        slope = pulls.dot(X)
        return float(slope.dot(slope) / (pulls.dot(scores) + 1e-100))

    @cached_property
    def _lower_ceiling(self) -> float:
        """The norm is nearer to the greatest eigenvalue than the trace is, but dearer."""
        return float(np.linalg.norm(self._bare)) + self._columns.l2

    @cached_property
    def _bare(self) -> Array:
        """With no springs, rows × rows has the same eigenvalues, so it serves if it is smaller."""
        X, weights = self._columns.X, self._weights
        if not self._columns.is_wide:
            return _gram(X, weights)
        return X @ X.T * np.outer(np.sqrt(weights), np.sqrt(weights))


def _gram(rows: Array, weights: Array | float) -> Array:
    """Σ weight · x xᵀ. numpy halves the work when it sees one matrix on both sides."""
    if not isinstance(weights, np.ndarray):
        return rows.T @ rows * weights
    columns = rows.T * np.sqrt(weights)
    return columns @ columns.T


def _exceeds(matrix: Array, diagonal: Array) -> bool:
    """Whether `matrix` bends more than a diagonal one does, in every direction."""
    try:
        np.linalg.cholesky(matrix - np.diag(diagonal))
    except np.linalg.LinAlgError:
        return False
    return True
