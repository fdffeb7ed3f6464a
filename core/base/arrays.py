"""Array types, and the checks on arrays that come from outside."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import LabError
from .language import tr
from .listing import listed

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)
# A spread within this many rounding errors of zero counts as none.
NOISE_MARGIN = 8.0
# Squares and their sums stay finite below this.
LARGEST_VALUE = 1e100


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Missing values, such as None and pandas' NA, become NaN."""
    try:
        array = np.asarray(values.astype(float).filled(np.nan) if hasattr(values, "filled") else values)  # type: ignore[union-attr]
    except (TypeError, ValueError) as error:
        raise LabError(tr("{name} must hold numbers only, in rows of equal length.", name=name)) from error
    if array.dtype.kind == "c":
        raise LabError(tr("{name} must be real, not complex.", name=name))
    try:
        return array.astype(np.float64, copy=False)
    except TypeError, ValueError:
        numbers = np.empty(array.shape)
    for index, cell in np.ndenumerate(array):
        try:
            numbers[index] = np.nan if is_missing(cell) else float(cell)
        except (TypeError, ValueError) as error:
            where = _cell_name(name, index, column_names(values))
            raise LabError(
                tr("{cell}: “{text}” is not a number.", cell=where, text=str(cell)[:40])
            ) from error
    return numbers


def is_missing(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")


def column_names(table: object) -> tuple[str, ...]:
    """Of a data frame, or of one labelled row such as a dict or a pandas Series. Empty for plain arrays."""
    names = table.columns if hasattr(table, "columns") else table.keys() if hasattr(table, "keys") else ()
    return tuple(map(str, names))


def by_name(table: Any, wanted: Sequence[str], name: str) -> Any:
    """The wanted columns of a data frame, a labelled row, or a dict of numbers or of columns."""
    keys = {str(key): key for key in (table.columns if hasattr(table, "columns") else table.keys())}
    if missing := [column for column in wanted if column not in keys]:
        raise LabError(
            tr(
                "The points lack these columns: {missing}. They have: {found}.",
                missing=listed(missing),
                found=listed(list(keys), 20),
            )
        )
    if isinstance(table, Mapping):
        columns = [as_floats(table[keys[column]], f"{name}, {column}") for column in wanted]
        return np.atleast_2d(as_floats(columns, name).T)
    return table[[keys[column] for column in wanted]]


def as_rows(values: ArrayLike, name: str, n_features: int | None = None) -> Floats:
    """A (rows, features) array. A flat list is one row if several features are expected, else one column."""
    array = as_floats(values, name)
    if array.ndim < 2:
        array = array.reshape(1, -1) if n_features is not None and n_features > 1 else array.reshape(-1, 1)
    if array.ndim != 2 or array.shape[1] == 0:
        raise LabError(tr("{name} must be a table with a row for each point.", name=name))
    if n_features is not None and array.shape[1] != n_features:
        raise LabError(
            tr(
                "{name} has {got} columns, but the data has {want}.",
                name=name,
                got=array.shape[1],
                want=n_features,
            )
        )
    return array


def require_finite(rows: Floats, name: str, columns: Sequence[str] = ()) -> Floats:
    if rows.size and not -LARGEST_VALUE <= rows.min() <= rows.max() <= LARGEST_VALUE:
        index = tuple(map(int, np.unravel_index((np.abs(rows) <= LARGEST_VALUE).argmin(), rows.shape)))
        raise LabError(
            tr(
                "{cell}: the value is missing, infinite or beyond ±1e100.",
                cell=_cell_name(name, index, columns),
            )
        )
    return rows


def _cell_name(name: str, index: tuple[int, ...], columns: Sequence[str]) -> str:
    if not index:
        return name
    column = columns[index[-1]] if index[-1] < len(columns) else index[-1] + 1
    if len(index) == 1:
        return tr("{name}, entry {entry}", name=name, entry=column)
    return tr("{name}, row {row}, column {column}", name=name, row=index[0] + 1, column=column)


def signed(rows: Floats) -> Floats:
    """Each direction with its largest entry positive, so that it does not flip between runs."""
    largest = rows[np.arange(len(rows)), np.abs(rows).argmax(axis=1)]
    return np.asarray(rows * np.where(largest < 0, -1.0, 1.0)[:, None])


def distinct_rows(flags: Flags) -> tuple[Ints, Ints]:
    """The index of one row of each kind, and each row's kind."""
    size = -(-flags.shape[1] // 8)
    padded = np.zeros((len(flags), 8 * size), dtype=bool)  # packing row by row is many times slower
    padded[:, : flags.shape[1]] = flags
    rows = np.packbits(padded).view(f"V{size}" if size > 2 else f"u{size}")
    return np.unique(rows, return_index=True, return_inverse=True)[1:]
