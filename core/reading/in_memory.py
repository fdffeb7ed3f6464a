"""Arrays and data frames as a scene, read like a file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from ..base.arrays import as_rows, is_missing
from ..base.errors import LabError
from ..base.language import tr
from ..base.limits import require_table_size
from ..model.api import numbered_features
from ..scene.scene import Scene
from .choices import NO_LABEL, Choices, distinct_names
from .files import Source
from .preview import Preview
from .sheet import Column, Sheet


def scene_from_memory(X: Any, y: Any = None, label: str | None = None) -> Scene:
    """An array's columns are all features. A table's get their roles as a file's do."""
    if y is not None and label is not None:
        raise LabError(tr("Give y or label, not both."))
    is_table = isinstance(X, Mapping) or hasattr(X, "columns")
    if is_table:
        keys = list(X if isinstance(X, Mapping) else X.columns)
        columns = [X.iloc[:, i] if hasattr(X, "iloc") else X[key] for i, key in enumerate(keys)]
        names = list(map(str, keys))
        if hasattr(X, "iloc") and (X.index.name or X.index.dtype.kind not in "iu"):
            columns, names = [X.index, *columns], [str(X.index.name or "id"), *names]
    else:
        columns = list(as_rows(X, "X").T)
        names = list(numbered_features(len(columns)))
    features = None if is_table else tuple(range(len(columns)))
    chosen: str | int | None = label if label is not None or is_table else NO_LABEL
    if y is not None:
        columns, names, chosen = (
            [*columns, np.ravel(np.asarray(y, dtype=object))],
            [*names, "class"],
            len(columns),
        )
    if not columns or len({len(column) for column in columns}) > 1 or not len(columns[0]):
        raise LabError(
            tr("The columns and the labels must all have the same number of rows, and at least one.")
        )
    require_table_size(len(columns[0]), len(columns))
    sheet = Sheet.of("data", list(map(_column, columns)), names=distinct_names(names))
    return Preview(Source("data", (sheet,)), Choices(label=chosen, features=features)).scene()


def _column(cells: Any) -> Column:
    array = np.asarray(cells)
    if array.dtype.kind in "iuf":
        return Column.of_series(pl.Series(np.ascontiguousarray(array)))
    return Column.of_words(
        [None if is_missing(cell) else str(cell) for cell in array.astype(object).tolist()]
    )
