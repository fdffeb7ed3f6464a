"""What `classify` says of each point, as columns. Typed points and files of any size are written from these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags, Ints
from ..base.language import tr
from ..model.predictions import Predictions
from ..model.rules import RULES, rule_name


@dataclass(frozen=True, eq=False)
class Categorical:
    """A column of a few distinct texts, or lists of texts."""

    values: list[Any]
    codes: Ints

    @staticmethod
    def of(flags: Flags, value: Callable[[Flags], Any]) -> "Categorical":
        """`value` is called once for each distinct row of (points, any) flags."""
        keys = np.ascontiguousarray(np.packbits(flags, axis=1))
        rows = keys.view(f"V{keys.shape[1]}" if keys.shape[1] > 2 else f"u{keys.shape[1]}")[:, 0]
        _, examples, codes = np.unique(rows, return_index=True, return_inverse=True)
        return Categorical([value(row) for row in flags[examples]], codes)

    def tolist(self) -> list[Any]:
        return [self.values[code] for code in self.codes.tolist()]


# A dict is a column of records, and None one of nulls.
Column = NDArray[Any] | Categorical | dict[str, "Column"] | None


def point_columns(predictions: Predictions, far: Flags) -> dict[str, Column]:
    """Each point's JSON record, after its coordinates."""
    names = list(predictions.model.names)
    columns: dict[str, Column] = dict.fromkeys(predictions.model.all_rules)
    for rule, best in predictions.best.items():
        tied = Categorical.of(best, lambda flags: [names[k] for k in np.flatnonzero(flags)[1:]])
        decision = Categorical(names, best.argmax(axis=1))
        columns[rule] = {
            "decision": decision,
            "tie": best.sum(axis=1) > 1,
            "tied_with": tied,
            **RULES[rule].figures(predictions),
        }
    return {**columns, "far_from_all": far}


def as_records(column: Column, count: int) -> list[Any]:
    if isinstance(column, dict):
        rows = zip(*(as_records(part, count) for part in column.values()), strict=True)
        return [dict(zip(column, row, strict=True)) for row in rows]
    return [None] * count if column is None else column.tolist()


def remarks(predictions: Predictions, far: Flags) -> Categorical:
    """Each point's note: whether it is far from every class, whether the rules disagree, and any ties."""
    names, rules = predictions.model.names, list(predictions.best)
    winners = np.array([best.argmax(axis=1) for best in predictions.best.values()])
    ties = [best & (best.sum(axis=1) > 1)[:, None] for best in predictions.best.values()]

    def remark(flags: Flags) -> str:
        parts = [tr("far from every class")] * int(flags[0]) + [tr("rules disagree")] * int(flags[1])
        for rule, tied in zip(rules, flags[2:].reshape(len(rules), -1), strict=True):
            if tied.any():
                classes = ", ".join(names[k] for k in np.flatnonzero(tied))
                parts.append(tr("{rule} tie: {names}", rule=rule_name(rule), names=classes))
        return "; ".join(parts)

    return Categorical.of(np.column_stack([far, (winners != winners[0]).any(axis=0), *ties]), remark)
