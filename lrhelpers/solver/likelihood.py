"""The penalised log-likelihood and its derivatives, in the forms that keep the most digits."""

from itertools import chain

import numpy as np

from ..core.maths import Array, log_sigmoid
from .conditioning import blocks, cholesky, triangle


class Likelihood:
    """ℓ(φ) − ½ Σ ridge·φ², in terms of the margins sign·φᵀz, where sign = 2y − 1.

    `errors` are the rows' |y − h|. Row i occurred `counts[i]` times, or once if there are none.
    """

    def __init__(self, Z: Array, sign: Array, ridge: Array, counts: Array | None) -> None:
        self.Z, self.sign, self.ridge, self.counts = Z, sign, ridge, counts
        self.penalised, self._blocks = bool(np.count_nonzero(ridge)), blocks(Z)

    def counted(self, values: Array) -> Array:
        return values if self.counts is None else values * self.counts

    def unpenalised(self, margins: Array) -> float:
        return float(self.counted(log_sigmoid(margins)).sum())

    def value(self, phi: Array, margins: Array) -> float:
        return self.unpenalised(margins) - float(self.ridge @ phi**2) / 2

    def gradient(self, phi: Array, errors: Array) -> Array:
        slope = self.counted(self.sign * errors).dot(self.Z)
        return slope - self.ridge * phi if self.penalised else slope

    def row_weights(self, errors: Array) -> Array:
        """Each row's weight h(1 − h) in the Hessian."""
        return self.counted(errors * (1.0 - errors))

    def curvature(self, errors: Array) -> tuple[Array, bool]:
        """The triangle R with RᵀR = −Hessian, and whether ℓ bends clearly every way."""
        spread = np.sqrt(self.row_weights(errors))
        gram = np.diag(self.ridge) if self.penalised else np.empty(0)
        for rows in self._blocks:
            block = self.Z[rows].T * spread[rows]
            gram = gram + block.dot(block.T) if len(gram) else block.dot(block.T)
            del block  # the next can then reuse its memory, which is still in the cache
        if (root := cholesky(gram)) is not None:
            return root, True
        # QR is slower, but it keeps the digits that forming the Hessian squares away.
        pieces = (self.Z[rows] * spread[rows, None] for rows in self._blocks)
        return triangle(chain(pieces, [np.diag(np.sqrt(self.ridge + 1e-300))])), False

    def every(self, stride: int) -> "Likelihood":
        """That of a sample of rows. A slight penalty gives it a maximum even if it is separated."""
        Z, sign = np.asfortranarray(self.Z[::stride]), self.sign[::stride].copy()
        counts = None if self.counts is None else self.counts[::stride]
        return Likelihood(Z, sign, self.ridge / stride + 0.01, counts)
