"""The rows that a result leaves out, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
import polars as pl

from ..base.arrays import Flags, Ints
from ..base.language import joined, phrase
from ..base.listing import shortened
from .missing import is_missing
from .records import Field, Records

_PAGE = 5000


class SkippedRow(NamedTuple):
    line: int
    reason: str


@dataclass(frozen=True, eq=False)
class Skipped:
    """Reasons are worded only when they are asked for, since there may be millions."""

    records: Records
    rows: Ints
    features: Sequence[tuple[str, Field]]
    unlabelled: Flags | None = None

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[SkippedRow]:
        for start in range(0, len(self), _PAGE):
            yield from self.page(start, start + _PAGE)

    def page(self, start: int, stop: int) -> list[SkippedRow]:
        rows = self.rows[start:stop]
        reasons = self.reasons(rows)
        if self.records.of_files:
            files = self.records.fields[-1].cells.take(rows).as_list()
            reasons = [joined([reason, f"({file})"]) for reason, file in zip(reasons, files, strict=True)]
        return list(map(SkippedRow, self.records.lines[rows].tolist(), reasons, strict=True))

    def reasons(self, rows: Ints) -> list[str]:
        """Each row's first fault. An empty cell is the least of them."""
        reasons = np.full(len(rows), "", dtype=object)
        for reason, flags in self.records.set_aside:
            reasons[flags[rows] & (reasons == "")] = np.array(reason, dtype=object)
        open_ = reasons == ""
        for empty_too, (name, field) in product((False, True), self.features):
            bad = open_.copy() if field.values is None else open_ & np.isnan(field.values[rows])
            if bad.any() and not empty_too:
                bad[bad] = ~is_missing(field.cells.take(rows[bad]).as_text())
            if bad.any():
                reasons[bad] = np.array(
                    _cell_faults(name, field.cells.take(rows[bad]).as_text()), dtype=object
                )
                open_ = open_ & ~bad
        if self.unlabelled is not None:
            reasons[open_ & self.unlabelled[rows]] = np.array(phrase("It has no label."), dtype=object)
        return list(reasons)

    def summary(self) -> str:
        shown = [
            phrase("Line {line}: {reason}", line=line, reason=reason) for line, reason in self.page(0, 5)
        ]
        rest = self.records.lines[self.rows[5:25]].tolist()
        if rest:
            lines = ", ".join(map(str, rest)) + (", …" if len(self) > 25 else "")
            shown.append(phrase("Also lines {lines}.", lines=lines))
        return phrase("Rows skipped: {count}. {details}", count=len(self), details=joined(shown))


def _cell_faults(name: str, texts: pl.Series) -> list[str]:
    missing = phrase("{column} is missing.", column=name)
    huge = texts.cast(pl.Float64, strict=False).is_not_null()
    return [
        missing
        if absent
        else phrase("{column} is “{text}”, beyond ±1e100.", column=name, text=shortened(text))
        if beyond
        else phrase(
            "{column} is “{text}”, not a number.", column=name, text=shortened(" ".join(text.split()))
        )
        for text, absent, beyond in zip(texts, is_missing(texts), huge, strict=True)
    ]
