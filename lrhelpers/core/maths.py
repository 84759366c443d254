"""The course's formulas, written to be read beside their equations. Nothing here checks its input.

`cost`, `log_likelihood` and `penalty` also take a stack of θs, one to a row, and give one value for
each. That is why they write the scores `X @ theta` the other way round.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .expit import expit

Array = NDArray[np.float64]


def identity(z: Array) -> Array:
    """Linear regression's h: the score is the prediction."""
    return z


def sigmoid(z: Array) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), which expit works out with no overflow."""
    return expit(z)


def log_sigmoid(z: Array) -> Array:
    """log σ(z) = −log(1 + e⁻ᶻ), rearranged so that no power can overflow."""
    return np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))


def cost(theta: Array, X: Array, y: Array) -> Array:
    """J(θ) = ½ Σ (θᵀx − y)²."""
    residuals = theta @ X.T - y
    return np.sum(residuals**2, axis=-1) / 2


def log_likelihood(theta: Array, X: Array, y: Array) -> Array:
    """ℓ(θ) = Σ y log h + (1 − y) log(1 − h), where h = σ(z) and so 1 − h = σ(−z)."""
    z = theta @ X.T
    sign = 2.0 * y - 1  # +1 where y is 1, and −1 where it is 0
    return np.sum(log_sigmoid(sign * z), axis=-1)


def gradient(theta: Array, X: Array, y: Array) -> Array:
    """∇ℓ(θ) = Σ (y − h) x: error times feature, added up over the rows."""
    error = y - sigmoid(X.dot(theta))
    return X.T.dot(error)


def pull(theta: Array, X: Array, y: Array, h: Callable[[Array], Array] = sigmoid) -> Array:
    """Σ (y − h(θᵀx)) x, for any h: the rule that linear and logistic regression share."""
    error = y - h(X.dot(theta))
    return X.T.dot(error)


def penalty(theta: Array, l2: float) -> Array:
    """λ/2 · ‖θ‖², with the intercept left out."""
    return l2 / 2 * np.sum(theta[..., 1:] ** 2, axis=-1)


def penalty_gradient(theta: Array, l2: float) -> Array:
    """λθ, with the intercept left out."""
    slope = l2 * theta
    slope[0] = 0
    return slope


def hessian(theta: Array, X: Array) -> Array:
    """The second derivatives of ℓ: H = −Σ h(1 − h) x xᵀ."""
    z = X @ theta
    weight = sigmoid(z) * sigmoid(-z)
    return -(X.T * weight) @ X


def newton_step(theta: Array, X: Array, y: Array) -> Array:
    """θ − H⁻¹∇ℓ: the top of the parabola that has the slope and curvature of ℓ at θ."""
    return theta - np.linalg.solve(hessian(theta, X), gradient(theta, X, y))


def standard_errors(theta: Array, X: Array) -> Array:
    """The square roots of the diagonal of (−H)⁻¹, for a θ at the top of ℓ."""
    covariance = np.linalg.inv(-hessian(theta, X))
    return np.sqrt(np.diag(covariance))
