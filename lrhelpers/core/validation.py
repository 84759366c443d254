"""Array checks for the public entries."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..errors import DataError
from .maths import Array


def as_numbers(values: ArrayLike, name: str) -> Array:
    """`values` as floats of any shape. The result may share memory with them: never write to it."""
    if type(values) is np.ndarray and values.dtype.kind in "fiub":
        return np.asarray(values, dtype=float)
    try:
        if not np.iscomplexobj(values):
            return np.ma.filled(np.asanyarray(values, dtype=float), np.nan).view(np.ndarray)
    except (TypeError, ValueError):
        pass
    for index, value in np.ndenumerate(np.asarray(values, dtype=object)):
        if np.ndim(value):
            raise DataError(f"The rows of {name} differ in length. Give every row the same length.")
        if not isinstance(value, Real | np.bool_) and not _reads_as_number(value):
            raise DataError(
                f"{name} has {value!r}{_place(values, index)}, which is not a real number. "
                "For a table with words or blanks in it, use lr.fit."
            )
    raise DataError(f"{name} must be an array of real numbers.")


def as_finite(values: ArrayLike, name: str) -> Array:
    """Like `as_numbers`, and refuses NaN and infinity."""
    array = as_numbers(values, name)
    finite = np.isfinite(array)
    if np.count_nonzero(finite) < finite.size:  # on few rows, much quicker than all()
        index = np.unravel_index(finite.argmin(), array.shape)
        what = "a missing value (NaN)" if np.isnan(array[index]) else "an infinite value"
        raise DataError(f"{name} has {what}{_place(values, index)}. Remove or replace it.")
    return array


def as_matrix(X: ArrayLike) -> Array:
    """A finite 2-D array with at least one row and one column."""
    matrix = as_finite(X, "X")
    if matrix.ndim and not len(matrix):
        raise DataError("X has no rows, so there is nothing to learn from.")
    if matrix.ndim != 2 or not matrix.shape[1]:
        raise DataError(
            f"X must have one row for each sample and one column for each parameter, but its "
            f"shape is {matrix.shape}. lr.add_intercept(x) makes such a matrix from one feature."
        )
    return matrix


def as_vector(values: ArrayLike, name: str, length: int, of: str) -> Array:
    """A flat finite array with one value for each of the `length` `of` ("rows", "columns") of X."""
    vector = as_finite(values, name)
    if vector.ndim > 1 and sum(size != 1 for size in vector.shape) > 1:
        raise DataError(f"{name} must be one list of numbers, but its shape is {vector.shape}.")
    if vector.size != length:
        raise DataError(
            f"The lengths differ: X has {length} {of} but {name} has {vector.size} values."
            + (" Does X have its column of ones?" if of == "columns" else "")
        )
    return vector.ravel()


def as_data(X: ArrayLike, y: ArrayLike, *, labels: bool) -> tuple[Array, Array]:
    """X and y, checked against each other. With `labels`, y must be 0s and 1s."""
    matrix = as_matrix(X)
    target = as_vector(y, "y", len(matrix), "rows")
    if labels:
        _check_labels(target)
    return matrix, target[row_order(X, y)]


def as_classes(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """X and y, where y numbers two or more classes from 0 and leaves no number out."""
    how = "np.unique(y, return_inverse=True) gives the classes, and then the labels so numbered."
    if any(isinstance(label, str) for label in np.asarray(y, dtype=object).flat[:1]):
        raise DataError(f"y must number the classes from 0, but it holds words. {how}")
    matrix, labels = as_data(X, y, labels=False)
    found = np.unique(labels)
    if len(found) == 1:
        raise DataError(f"Every label in y is {found[0]:g}, so there is nothing to tell apart.")
    if (skipped := found != np.arange(len(found))).any():
        raise DataError(
            f"y has {len(found):,} classes, so they must be numbered 0 to {len(found) - 1:,}, "
            f"but it has {found[skipped][0]:g} in place of {skipped.argmax()}. {how}"
        )
    return matrix, labels


def as_predictions(y: ArrayLike, h: ArrayLike) -> tuple[Array, Array]:
    """Labels of both classes, and for each the probability of class 1."""
    labels, chances = as_finite(y, "y").squeeze(), as_finite(h, "h").squeeze()
    if labels.ndim != 1 or labels.shape != chances.shape:
        raise DataError(
            "y and h must be two lists of the same length, but their shapes are "
            f"{np.shape(y)} and {np.shape(h)}."
            + " Of predict_proba's two columns, pass [:, 1]."
            * (chances.shape[1:] == (2,))
        )
    _check_labels(labels)
    if not 0 < labels.sum() < len(labels):
        raise DataError("y must have some 0s and some 1s, or there is nothing to tell apart.")
    if (outside := (chances < 0) | (chances > 1)).any():
        raise DataError(
            f"h must hold probabilities, from 0 to 1, but it has {chances[outside][0]:g}"
            f"{_place(h, (outside.argmax(),))}. lr.sigmoid turns scores into probabilities."
        )
    return labels[row_order(h, y, "h")], chances


def _check_labels(y: Array) -> None:
    if np.count_nonzero(y) > np.count_nonzero(y == 1.0):
        row = int(((y != 0) & (y != 1)).argmax())
        found = np.unique(y)
        raise DataError(
            f"Labels must be 0 or 1, but y has {y[row]:g} in row {row} (counting from 0). "
            + (
                f"Its labels are {found[0]:g} and {found[1]:g}: pass y == {found[1]:g} instead."
                if len(found) == 2
                else "Pass y == label, for the label that you want to predict."
            )
        )


def row_order(X: Any, y: Any, name: str = "X") -> Any:
    """The subscript that puts y's values in the order of X's rows, once their lengths agree.

    Rows pair by position unless both have a pandas index. An index of 0, 1, 2, … may be the
    table's own, or one that pandas made up for an array, so it is no proof of which row is which.
    """
    rows: Any = getattr(X, "index", None)
    labels: Any = getattr(y, "index", None)
    if not (hasattr(rows, "get_indexer") and hasattr(labels, "get_indexer")):
        return slice(None)
    if len(rows) != len(labels) or rows.equals(labels):
        return slice(None)
    same = rows.is_unique and labels.is_unique and (labels.get_indexer(rows) >= 0).all()
    counting = any(np.array_equal(each, np.arange(len(each))) for each in (rows, labels))
    if same and not counting:
        return labels.get_indexer(rows)
    if counting and not same:
        return slice(None)
    by_label = f"To pair them by index, pass y.loc[{name}.index]."
    raise DataError(
        f"{name} and y have "
        f"{'the same index in different orders' if same else 'different indexes'}, "
        "so it is not clear which value of y goes with which row. "
        f"{by_label if same else 'Take both from the same rows of one table.'} "
        "If they are already in matching order, pass y.to_numpy()."
    )


def as_rate(value: Any) -> float:
    """A finite learning rate above zero."""
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise DataError(f"learning_rate must be a positive number, such as 0.01, not {value!r}.")
    return float(value)


def as_rates(rates: list[float], passes_done: int) -> list[float]:
    """A schedule's rates for one pass, checked together because that is far quicker."""
    if not (min(rates) > 0 and sum(rates) < math.inf):
        position = next(k for k, rate in enumerate(rates) if not 0 < rate < math.inf)
        raise DataError(
            f"learning_rate must stay positive, but the schedule gave {rates[position]!r} "
            f"for pass {passes_done}, position {position}."
        )
    return rates


def as_penalty(value: Any, X: Array | None = None) -> float:
    """A finite λ of zero or more. The penalty spares the first column, so X's must be ones."""
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        raise DataError(f"l2 must be zero or a positive number, not {value!r}.")
    if value and X is not None and (X[:, 0] != 1).any():
        raise DataError(
            "l2 leaves the intercept unpenalised, so the first column of X must be all ones. "
            "Pass lr.add_intercept(X)."
        )
    return float(value)


def as_count(value: Any, name: str, least: int) -> int:
    """A whole number of at least `least`."""
    whole = isinstance(value, Real) and float(value).is_integer()
    if not (whole and value >= least):
        raise DataError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def _reads_as_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True


def _place(values: Any, index: tuple[Any, ...]) -> str:
    if not index:
        return ""
    place = f" in row {index[0]}"
    if len(index) > 1:
        names = getattr(values, "columns", None)
        place += f", column {index[1] if names is None else repr(names[index[1]])}"
    return place + " (counting from 0)"
