"""Writes a fitted model out as scikit-learn code that needs nothing from this package.

Names and labels reach the code only through `repr`, so whatever they hold stays text.
"""

import math
from collections.abc import Hashable, Iterable
from typing import Any

from ..core.maths import Array
from .columns import Level
from .design import Design, Term
from .features import Feature

_SOURCE = """\
import numpy as np
import pandas as pd
{imports}

# One column for each term. A category's baseline has no column of its own.
X = pd.DataFrame({{
{terms}
}}, index=table.index, dtype=float)
y = {positive}

# Rows with a blank are left out.
complete = X.notna().all(axis=1){known}
used = complete & {labelled}{unweighed}

{model}
model.fit(X[used], y[used])

probabilities = np.full(len(table), np.nan)
probabilities[complete] = model.predict_proba(X[complete])[:, 1]
"""

_IMPORTS = """\
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler"""

_MODEL = """\
# {remark}From scikit-learn 1.10 the penalty is alpha; before, it was C = 1 / alpha.
has_alpha = "alpha" in LogisticRegression().get_params()
penalty = {{"alpha": {alpha!r}}} if has_alpha else {{"C": {inverse}}}
model = make_pipeline(
    StandardScaler(),
    LogisticRegression(**penalty, {solver}),
)"""


def sklearn_code(design: Design, l2: float, margins: Array) -> str:
    target, features = design.target, design.features
    known = [_filled(feature) for feature in features if feature.levels]
    unweighed = [_filled(feature) for feature in design.inputs if feature not in features]
    if design.encoded:
        imports, model = _IMPORTS, _model(l2, margins)
    else:
        imports, model = "from sklearn.dummy import DummyClassifier", "model = DummyClassifier()"
    return _SOURCE.format(
        imports=imports,
        terms="\n".join(f"    {term.name!r}: {_values(term)}," for term in design.encoded),
        positive=_among(target.name, [target.positive]),
        known="".join(f"\ncomplete &= {test}" for test in known),
        labelled=_among(target.name, [*target.rest, target.positive]),
        unweighed="".join(f"\nused &= {test}" for test in unweighed),
        model=model,
    )


def _model(l2: float, margins: Array) -> str:
    # newton-cholesky gives up once many probabilities have rounded to 0 or 1.
    saturated = (margins > 30).mean() > 0.1
    solver = 'solver="newton-cg", tol=1e-12' if saturated else 'solver="newton-cholesky", tol=1e-10'
    # scikit-learn 1.8 warns about C=inf, so a C that is merely enormous stands for no penalty.
    remark, inverse = ("", f"1 / {l2!r}") if l2 else ("No penalty. ", "1e30")
    return _MODEL.format(remark=remark, alpha=l2, inverse=inverse, solver=solver)


def _values(term: Term) -> str:
    feature = term.feature
    if feature.levels is None or term.level is None:
        return _numbers(feature.name)
    return _among(feature.name, [feature.levels[term.level]])


def _filled(feature: Feature) -> str:
    if feature.levels is None:
        return f"{_numbers(feature.name)}.notna()"
    return _among(feature.name, feature.levels)


def _numbers(name: Hashable) -> str:
    return f'pd.to_numeric({_column(name)}, errors="coerce")'


def _among(name: Hashable, levels: Iterable[Level]) -> str:
    spellings = [spelling for level in levels for spelling in level.spellings]
    if all(map(_is_literal, spellings)):
        return f"{_column(name)}.isin({spellings!r})"
    return f"{_column(name)}.map(str).isin({[str(spelling) for spelling in spellings]!r})"


def _column(name: Hashable) -> str:
    if _is_literal(name):
        return f"table[{name!r}]"
    return f"table.iloc[:, [str(name) for name in table].index({str(name)!r})]"


def _is_literal(value: Any) -> bool:
    """Whether `repr` gives plain Python. For a date or an interval it does not."""
    return type(value) in (str, int, bool) or (type(value) is float and math.isfinite(value))
