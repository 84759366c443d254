"""Every exercise: its inputs, its formula and the mistakes known for it."""

from ..exercise import Exercise
from .classifying import BOUNDARY, PREDICT, RECALL
from .gradient import GRADIENT
from .hessian import HESSIAN
from .objectives import COST, LOG_LIKELIHOOD
from .penalty import PENALISED_GRADIENT
from .probabilities import APPLY_ODDS_RATIO, SIGMOID
from .scaling import ORIGINAL_UNITS, STANDARDISE
from .steps import ASCENT_STEP, LMS_STEP
from .visit_order import VISIT_ORDER

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for exercise in (
        COST,
        LMS_STEP,
        SIGMOID,
        BOUNDARY,
        PREDICT,
        LOG_LIKELIHOOD,
        GRADIENT,
        ASCENT_STEP,
        VISIT_ORDER,
        STANDARDISE,
        RECALL,
        HESSIAN,
        APPLY_ODDS_RATIO,
        PENALISED_GRADIENT,
        ORIGINAL_UNITS,
    )
}
