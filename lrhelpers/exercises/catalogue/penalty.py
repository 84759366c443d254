"""The gradient of ℓ less an L2 penalty."""

from collections.abc import Callable
from typing import Any

from ...core.maths import Array, penalty, penalty_gradient
from ..exercise import Mistake
from ..formula import THETA_IN_PLACE, Formula
from ..slips import Slip
from .common_slips import MEAN, scores_without_intercept
from .gradient import AVERAGED, DOWNHILL, LOGISTIC_SLIPS, PULL_SLIPS, gradient
from .inputs import LOGISTIC, followed_by


def penalised_gradient(
    theta: Array,
    X: Array,
    y: Array,
    l2: float,
    *,
    shrink: Callable[[Array, float], Array] = penalty_gradient,
    strength: Callable[[float, int], float] = lambda l2, m: l2,
    towards_zero: int = 1,
    **switches: Any,
) -> Array:
    pull_back = shrink(theta, strength(l2, len(y)))
    return gradient(theta, X, y, **switches) - towards_zero * pull_back


_L2_UNUSED = Mistake(
    "l2 unused",
    "Your result is the same whatever l2 is. It sets the strength of the penalty: 0 switches it "
    "off, and a larger value pulls θ harder towards 0.",
)
_NOT_DIFFERENTIATED = Mistake(
    "penalty not differentiated",
    "You subtract the penalty itself. A gradient needs the penalty's slope with respect to each "
    "parameter.",
)
_SUMMED = Mistake(
    "penalty's slopes added up",
    "Every parameter is pulled back by the sum of them all. Only one term of the penalty depends "
    "on θⱼ, so its slope along θⱼ involves θⱼ alone.",
)

PENALISED_GRADIENT = Formula(
    name="penalised_gradient",
    parameters=("theta", "X", "y", "l2"),
    returns="the gradient of ℓ less the penalty, one number for each parameter",
    reference=penalised_gradient,
    inputs=followed_by(LOGISTIC, (3, 0.5, 2, 0, 1.5)),
    may_raise_overflow=True,
    slips=[
        # Setting the caller's θ₀ to 0, to spare it the penalty, also takes it out of the scores.
        Slip(THETA_IN_PLACE, score=scores_without_intercept),
        Slip.named(
            "intercept penalised",
            "The penalty pulls on θ₀ too. The intercept only sets how common class 1 is, so "
            "shrinking it does not simplify the model: it just drags predictions towards 0.5.",
            shrink=lambda theta, l2: l2 * theta,
        ),
        Slip.named(
            "penalty's sign",
            "Your penalty pushes θ away from 0, which rewards large weights. We climb ℓ less the "
            "penalty, so it must pull them back.",
            towards_zero=-1,
        ),
        Slip(DOWNHILL, sign=-1, towards_zero=-1),
        Slip(DOWNHILL, sign=-1),
        Slip.named(
            "penalty doubled",
            "The penalty pulls twice too hard. Differentiating the square brings down a 2, but the "
            "½ in λ/2 cancels it.",
            strength=lambda l2, m: 2 * l2,
        ),
        Slip.named(
            "penalty halved",
            "The penalty pulls half as hard as it should. The ½ in λ/2 is cancelled by the 2 that "
            "differentiating the square brings down.",
            strength=lambda l2, m: l2 / 2,
        ),
        Slip(_L2_UNUSED, strength=lambda l2, m: 0),
        Slip(_L2_UNUSED, strength=lambda l2, m: 1),
        AVERAGED,
        Slip(MEAN, mean=True, strength=lambda l2, m: l2 / m),
        Slip.named(
            "penalty divided by m",
            "λ/m belongs with a log-likelihood that is averaged over the rows. Ours is a sum, and "
            "the penalty is subtracted from it once, whole.",
            strength=lambda l2, m: l2 / m,
        ),
        Slip.named(
            "penalty for every row",
            "The penalty is subtracted once for each row. It depends on θ alone, so it belongs "
            "outside the sum.",
            strength=lambda l2, m: l2 * m,
        ),
        Slip(_NOT_DIFFERENTIATED, shrink=penalty),
        Slip(_NOT_DIFFERENTIATED, shrink=lambda theta, l2: penalty_gradient(theta**2, l2 / 2)),
        Slip(_SUMMED, shrink=lambda theta, l2: l2 * theta[1:].sum()),
        Slip(_SUMMED, shrink=lambda theta, l2: penalty_gradient(0 * theta + theta[1:].sum(), l2)),
        *LOGISTIC_SLIPS,
        *PULL_SLIPS,
        Slip(_L2_UNUSED, strength=lambda l2, m: 0.1),
    ],
)
