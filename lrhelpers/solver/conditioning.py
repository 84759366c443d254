"""A design matrix in coordinates that floats handle well, and its redundant columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack, solve_triangular

from ..core.maths import Array

ROUNDING = 1e-14
"""Values that differ by less than this share of their size may differ only by rounding."""

COLLINEAR = 1e-10
"""A column that others reproduce this closely would get a coefficient made of rounding errors."""

CLEAR_PIVOT = 1e-8
"""A Cholesky pivot below this share of its diagonal entry has lost over half its digits."""


@dataclass(frozen=True, eq=False)
class Basis:
    """Z = (X − centre) / scale, stored a column at a time. Weights φ on Z stand for θ on X."""

    Z: Array
    centre: Array
    scale: Array
    has_intercept: bool

    @classmethod
    def of(cls, X: Array, *, overwrite: bool = False) -> "Basis":
        """Centre on a median, which one wild value cannot move and which keeps zeros exact.

        Only a first column of ones can absorb the shift, so without one X is just scaled.
        """
        has_intercept = not np.count_nonzero(X[:, 0] != 1.0)
        sample = np.sort(spread_rows(X, 31), axis=0)
        centre = sample[len(sample) // 2] * float(has_intercept)
        centre[0] = 0
        size = np.maximum(sample[-1] - centre, centre - sample[0])
        for column in (size == 0.0).nonzero()[0]:
            size[column] = np.abs(X[:, column] - centre[column]).max() or 1
        scale = np.ldexp(0.5, np.frexp(size + 1e-300)[1])  # a power of two adds no rounding
        Z = X if overwrite else np.empty(X.shape, order="F")
        for rows in blocks(X):  # turning rows into columns is quickest within the cache
            Z[rows] = X[rows]
        Z -= centre
        Z *= 1.0 / scale
        return cls(Z, centre, scale, has_intercept)

    def theta(self, phi: Array) -> Array:
        """The θ on X that gives the same scores as φ does on Z. It takes a stack of φs too."""
        theta = phi / self.scale
        theta[..., 0] -= theta.dot(self.centre)
        return theta

    def column(self, j: int) -> Array:
        """Column j of X."""
        return self.Z[:, j] * self.scale[j] + self.centre[j]

    def keeping(self, columns: list[int]) -> "Basis":
        if len(columns) == len(self.scale):
            return self
        Z = np.asfortranarray(self.Z[:, columns])
        return Basis(Z, self.centre[columns], self.scale[columns], self.has_intercept)

    def redundant_columns(self, tolerance: float) -> dict[int, list[int]]:
        """Each column that earlier ones reproduce to within `tolerance`, and which those are."""
        noise = ROUNDING * np.abs(self.centre) / self.scale
        # Columns that are independent on some rows are independent on all, so try a few first.
        for count in 4 * len(noise), 20 * len(noise), len(self.Z):
            sample = spread_rows(self.Z, count)
            gram = sample.T.dot(sample)
            gram.flat[:: len(gram) + 1] *= 1 - CLEAR_PIVOT  # rounding cannot make up this much
            if noise[noise.argmax()] < 1e-7 and cholesky(gram) is not None:
                return {}
        weight = row_balance(self.Z)
        root = triangle(self.Z[rows] * weight[rows, None] for rows in blocks(self.Z))
        return _redundant(root, noise * np.linalg.norm(weight), tolerance)


def _redundant(root: Array, noise: Array, tolerance: float) -> dict[int, list[int]]:
    """Gram-Schmidt from left to right, so that of two twins it is the later that is named."""
    lengths = np.linalg.norm(root, axis=0)
    axes, heights = np.zeros_like(root), np.zeros_like(root)
    kept: list[int] = []
    redundant = {}
    for j, column in enumerate(root.T):
        k = len(kept)
        along = axes[:k] @ column
        rest = column - along @ axes[:k]
        rest -= (axes[:k] @ rest) @ axes[:k]  # a second pass removes the rounding of the first
        recipe = np.abs(solve_triangular(heights[:k, :k], along, check_finite=False))
        slack = tolerance * lengths[j] + noise[j] + recipe @ noise[kept]
        length = np.linalg.norm(rest)
        if length <= slack:
            redundant[j] = [kept[i] for i in np.flatnonzero(recipe * lengths[kept] > slack)]
        else:
            axes[k], heights[:k, k], heights[k, k] = rest / length, along, length
            kept.append(j)
    return redundant


def spread_rows(X: np.ndarray, count: int) -> np.ndarray:
    """About `count` evenly spaced rows. The stride is odd, as tables often alternate two kinds."""
    return X[:: len(X) // count | 1]


def blocks(X: Array) -> list[slice]:
    """The rows of X in runs that are short enough to stay in the cache."""
    size = max(1024, 2**16 // X.shape[1])
    return [slice(start, start + size) for start in range(0, len(X), size)]


def typical_size(column: Array) -> float:
    """The median size of the values that are not zero."""
    nonzero = column[column != 0]
    return float(np.median(np.abs(spread_rows(nonzero, 1000)))) if len(nonzero) else 1.0


def row_balance(Z: Array) -> Array:
    """A weight for each row that shrinks wild rows to the size of the others.

    Neither rank nor separation depends on the lengths of the rows, but tolerances do.
    """
    largest = np.ones(len(Z))
    for column in Z.T:
        np.maximum(largest, np.abs(column) / typical_size(column) / 100, out=largest)
    return 1 / largest


def cholesky(gram: Array) -> Array | None:
    """The upper triangle R with RᵀR = `gram`, or None if rounding would spoil it."""
    root, failed = lapack.dpotrf(gram)
    pairs = zip(root.diagonal().tolist(), gram.diagonal().tolist(), strict=True)
    spoilt = [pivot for pivot, entry in pairs if not pivot * pivot > CLEAR_PIVOT * entry]
    return None if failed or spoilt else root


def triangle(pieces: Iterable[Array]) -> Array:
    """The square R of the QR factorisation of `pieces` stacked, which is never built."""
    root = np.empty(0)
    for piece in pieces:
        stack = np.vstack([piece, root if len(root) else np.zeros((piece.shape[1],) * 2)])
        root = np.triu(lapack.dgeqrf(stack, overwrite_a=True)[0][: piece.shape[1]])
    return root
