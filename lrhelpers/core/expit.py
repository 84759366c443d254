"""1 / (1 + e⁻ᶻ) with no warning of overflow, by the quicker of two routes."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

MANY = 1000
"""scipy's function is quicker to call. numpy's exp is quicker per value, and wins from here."""


def expit(z: NDArray[np.float64]) -> NDArray[np.float64]:
    if getattr(z, "size", 1) < MANY:
        return special.expit(z)
    powers = np.negative(z, dtype=float)
    with np.errstate(over="ignore", under="ignore"):
        np.exp(powers, out=powers)
        powers += 1
        return np.reciprocal(powers, out=powers)
