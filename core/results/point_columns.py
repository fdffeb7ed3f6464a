"""What `classify` says of each point, as columns. Typed points and files of any size are written from these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags, Ints, distinct_rows
from ..base.language import tr
from ..base.listing import listed
from ..model.predictions import Predictions
from ..model.rules import RULES, rule_name


@dataclass(frozen=True, eq=False)
class Categorical:
    """A column of a few distinct texts, or lists of texts."""

    values: list[Any]
    codes: Ints

    @staticmethod
    def of(flags: Flags, value: Callable[[Flags], Any]) -> Categorical:
        """`value` is called once for each distinct row of (points, any) flags."""
        examples, codes = distinct_rows(flags)
        return Categorical([value(row) for row in flags[examples]], codes)

    def tolist(self) -> list[Any]:
        return [self.values[code] for code in self.codes.tolist()]


# A dict is a column of records, and None one of nulls.
Column = NDArray[Any] | Categorical | dict[str, "Column"] | None


def point_columns(predictions: Predictions, far: Flags) -> dict[str, Column]:
    """Each point's JSON record, after its coordinates."""
    names, features = [*predictions.model.names, None], predictions.model.features
    columns: dict[str, Column] = dict.fromkeys(predictions.model.all_rules)
    for rule, best in predictions.best.items():
        tied = Categorical.of(
            best, lambda flags: [predictions.model.actions[k] for k in np.flatnonzero(flags)[1:]]
        )
        decision = Categorical(names, best.argmax(axis=1))
        columns[rule] = {
            "decision": decision,
            **({"rejected": decision.codes == len(names) - 1} if RULES[rule].can_reject else {}),
            "tie": best.sum(axis=1) > 1,
            "tied_with": tied,
            **RULES[rule].figures(predictions),
        }
    missing = Categorical.of(predictions.missing, lambda flags: [features[i] for i in np.flatnonzero(flags)])
    return {**columns, "far_from_all": far, "missing": missing}


def as_records(column: Column, count: int) -> list[Any]:
    if isinstance(column, dict):
        rows = zip(*(as_records(part, count) for part in column.values()), strict=True)
        return [dict(zip(column, row, strict=True)) for row in rows]
    return [None] * count if column is None else column.tolist()


def remarks(predictions: Predictions, far: Flags) -> Categorical:
    """Each point's note: what it lacks, whether it is far from every class or the rules disagree, and any ties."""
    model = predictions.model
    winners = np.array([best.argmax(axis=1) for best in predictions.best.values()])
    ties = [best & (best.sum(axis=1) > 1)[:, None] for best in predictions.best.values()]
    lacking = np.flatnonzero(predictions.missing.any(axis=0))
    groups = [
        np.column_stack([far, (winners != winners[0]).any(axis=0)]),
        predictions.missing[:, lacking],
        *ties,
    ]
    ends = np.cumsum([group.shape[1] for group in groups])[:-1]

    def remark(flags: Flags) -> str:
        (is_far, disagree), missing, *tied = np.split(flags, ends)
        parts = [tr("far from every class")] * int(is_far) + [tr("rules disagree")] * int(disagree)
        if missing.any():
            parts.insert(
                0, tr("decided without {names}", names=listed([model.features[i] for i in lacking[missing]]))
            )
        for rule, actions in zip(predictions.best, tied, strict=True):
            if actions.any():
                names = ", ".join(model.actions[k] for k in np.flatnonzero(actions))
                parts.append(tr("{rule} tie: {names}", rule=rule_name(rule), names=names))
        return "; ".join(parts)

    return Categorical.of(np.hstack(groups), remark)
