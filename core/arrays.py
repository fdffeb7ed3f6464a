"""Array types, and the checks on arrays that come from outside."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import LabError
from .language import tr

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)
# A spread within this many rounding errors of zero counts as none.
NOISE_MARGIN = 8.0
# Squares and their sums stay finite below this.
LARGEST_VALUE = 1e100


def as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values.astype(float).filled(np.nan) if hasattr(values, "filled") else values)  # type: ignore[union-attr]
        if array.dtype.kind != "c":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise LabError(tr("{name} must hold numbers only, in rows of equal length.", name=name)) from error
    raise LabError(tr("{name} must be real, not complex.", name=name))


def as_rows(values: ArrayLike, name: str, width: int | None = None) -> Floats:
    """A (rows, features) array. A flat list is one row if a width above 1 is expected, else one column."""
    array = as_floats(values, name)
    if array.ndim < 2:
        array = array.reshape(1, -1) if width is not None and width > 1 else array.reshape(-1, 1)
    if array.ndim != 2 or array.shape[1] == 0:
        raise LabError(tr("{name} must be a table with a row for each point.", name=name))
    if width is not None and array.shape[1] != width:
        raise LabError(
            tr(
                "{name} has {got} columns, but the data has {want}.",
                name=name,
                got=array.shape[1],
                want=width,
            )
        )
    return array


def require_finite(rows: Floats, name: str) -> Floats:
    if rows.size and not -LARGEST_VALUE <= rows.min() <= rows.max() <= LARGEST_VALUE:
        row = int(np.argwhere(~(np.abs(rows) <= LARGEST_VALUE))[0][0])
        raise LabError(
            tr("{name}, row {row}: a value is missing, infinite or beyond ±1e100.", name=name, row=row + 1)
        )
    return rows


def signed(rows: Floats) -> Floats:
    """Each direction with its largest entry positive, so that it does not flip between runs."""
    largest = rows[np.arange(len(rows)), np.abs(rows).argmax(axis=1)]
    return np.asarray(rows * np.where(largest < 0, -1.0, 1.0)[:, None])
