"""Loss matrices: reading and checking them. Rows are true classes, and columns are decisions."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import LARGEST_VALUE, Floats, as_floats
from ..base.errors import LabError
from ..base.language import tr
from ..base.typed_numbers import clean_text, parse_number, split_list
from .settings import Loss, Settings


def read_loss(given: str | ArrayLike, names: Sequence[str]) -> Loss:
    """Text such as `0,1;4,0`, a table in class order, or a data frame that is labelled by class."""
    rows: Any = _typed_rows(given) if isinstance(given, str) else _in_class_order(given, names)
    if isinstance(rows, list | tuple) and len({np.size(row) for row in rows}) > 1:
        number = next(i for i, row in enumerate(rows) if np.size(row) != len(names))
        raise LabError(
            tr(
                "Row {row} of the loss matrix needs {want} numbers, and has {got}.",
                row=number + 1,
                want=len(names),
                got=np.size(rows[number]),
            )
        )
    return as_loss(_checked(np.atleast_2d(as_floats(rows, tr("The loss matrix"))), len(names)))


def as_loss(matrix: Floats) -> Loss:
    return tuple(map(tuple, (matrix + 0.0).tolist()))


def with_cell(losses: Floats, cell: tuple[int, int], value: float) -> Loss:
    matrix = losses[:, : len(losses)].copy()
    matrix[cell] = value
    return as_loss(_checked(matrix, len(matrix)))


def loss_text(loss: Loss) -> str:
    """As `read_loss` takes it."""
    return ";".join(",".join(repr(value).removesuffix(".0") for value in row) for row in loss)


def loss_matrix(loss: Loss | None, n_classes: int) -> Floats:
    """Zero-one loss stands in for none."""
    return 1 - np.eye(n_classes) if loss is None else _checked(np.array(loss), n_classes)


def action_losses(settings: Settings, n_classes: int) -> Floats:
    """(classes, actions): the loss matrix, with one more column if rejecting has a cost."""
    matrix = loss_matrix(settings.loss, n_classes)
    return matrix if settings.reject is None else np.column_stack([matrix, [settings.reject] * n_classes])


def loss_among(loss: Loss | None, classes: Sequence[int | None]) -> Loss | None:
    """For some of the classes, in any order. None is a new class, which gets zero-one loss."""
    if loss is None:
        return None
    return tuple(
        tuple(
            float(row != column) if i is None or j is None else loss[i][j] for column, j in enumerate(classes)
        )
        for row, i in enumerate(classes)
    )


def mistake_weights(losses: Floats) -> Floats | None:
    """What a mistake adds to each class's loss, if that does not depend on which mistake it is."""
    extra = losses - losses.diagonal()[:, None]
    weights = extra.max(axis=1)
    even = losses.shape[0] == losses.shape[1] and (extra == weights[:, None] * (1 - np.eye(len(extra)))).all()
    return np.asarray(weights) if even else None


def highest_useful_reject(losses: Floats) -> float:
    """No point is rejected at a higher cost, since always choosing one class, or any by lot, risks no more."""
    matrix = losses[:, : len(losses)]
    return float(min(matrix.max(axis=0).min(), matrix.mean(axis=1).max())) or 1.0


def _checked(matrix: Floats, n_classes: int) -> Floats:
    if matrix.shape != (n_classes, n_classes):
        raise LabError(
            tr(
                "The loss matrix must be {n} × {n}, with a row for each true class and a column for each "
                "decision, not {shape}.",
                n=n_classes,
                shape=" × ".join(map(str, matrix.shape)),
            )
        )
    for row, column in np.argwhere(~((matrix >= 0) & (matrix <= LARGEST_VALUE)))[:1]:
        raise LabError(
            tr(
                "The loss in row {row}, column {column} is {value:g}, but must be from 0 to 1e100.",
                row=row + 1,
                column=column + 1,
                value=matrix[row, column],
            )
        )
    return matrix


def _typed_rows(text: str) -> list[list[float]]:
    lines = re.split(r"[;\r\n\[\]()]", re.sub(r"^\w+\s*=", "", clean_text(text)))
    rows = [line.strip().split("\t") if "\t" in line.strip() else split_list(line) for line in lines]
    try:
        return [[parse_number(cell) for cell in row] for row in rows if row]
    except LabError as error:
        raise LabError(f"{error} " + tr("A loss matrix is written by rows, as in 0,1;4,0.")) from error


def _in_class_order(table: Any, names: Sequence[str]) -> Any:
    if not hasattr(table, "loc") or not hasattr(table, "columns"):
        return table
    sides = [list(map(str, labels)) for labels in (table.index, table.columns)]
    positions = [str(k) for k in range(len(names))]
    if any(sorted(labels) != sorted(names) and labels != positions for labels in sides):
        raise LabError(
            tr("The loss matrix must name each class once. The classes are: {names}.", names=", ".join(names))
        )
    rows, columns = (
        [labels.index(name) for name in names] if set(labels) == set(names) else slice(None)
        for labels in sides
    )
    return table.iloc[rows, columns]
