"""Rows within a table that are not samples: comments, totals and rows of the wrong length."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Flags
from ..language import tr
from . import vocabulary
from .header import COMMENT
from .sheet import Column
from .spelling import is_missing


def stray_rows(
    columns: Sequence[Column], beyond: Sequence[Column], separator: str, count: int
) -> tuple[tuple[str, Flags], ...]:
    """(reason, rows) for each kind that occurs. `beyond` are the cells to the right of the table."""
    if not columns or not count:
        return ()
    comments, summaries, long, short = (np.zeros(count, dtype=bool) for _ in range(4))
    rows, texts = columns[0].words()
    marked = texts.str.contains(COMMENT).to_numpy()
    # Classes and samples may be called #1 and #2.
    if 0 < 2 * marked.sum() < count and not texts.filter(marked).str.contains(r"^#\d+$").all():
        comments[rows[marked][~is_missing(texts.filter(marked))]] = True
    tail = max(count - 6, 1)
    for column in columns:
        rows, texts = column.part(tail).words()
        for row, text in zip(rows, texts, strict=True):
            # A class may be called “average”; a summary row is alone.
            if vocabulary.is_summary(text) and (column.texts == text).sum() == 1:
                summaries[tail + row] = True
    for column in beyond:
        long |= column.filled()
    if separator == " ":  # no cell can be empty here, so the others have moved left
        short = ~columns[-1].filled()
        short &= 2 * short.sum() < count
    found = (
        (tr("It is a comment."), comments),
        (tr("It sums up the rows above."), summaries),
        (tr("It has more cells than the table has columns."), long & ~comments),
        (tr("It has fewer cells than the table has columns."), short & ~comments),
    )
    return tuple((reason, flags) for reason, flags in found if flags.any())
