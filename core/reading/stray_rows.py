"""Rows within a table that are not samples: comments, totals and rows of the wrong length."""

from collections.abc import Sequence

import numpy as np

from ..base.arrays import Flags, Floats
from ..base.language import phrase
from . import vocabulary
from .missing import is_missing
from .sheet import Column, rows_as_text
from .spelling import is_number

_COMMENT = r"^(#|%|//|```)"
_MAX_FOOT_ROWS = 10


def stray_rows(
    columns: Sequence[Column], values: Sequence[Floats | None], beyond: Sequence[Column], separator: str
) -> tuple[tuple[str, Flags], ...]:
    """(reason, rows) for each kind that occurs. `beyond` are the cells to the right of the table."""
    if not columns or not (count := len(columns[0])):
        return ()
    comments, long, short = comment_rows(columns), np.zeros(count, dtype=bool), np.zeros(count, dtype=bool)
    for column in beyond:
        long |= column.filled()
    if separator == " ":  # no cell can be empty here, so the others have moved left
        short = ~columns[-1].filled()
        short &= 2 * short.sum() < count
    found = (
        (phrase("It is a comment."), comments),
        (phrase("It sums up the rows above."), _summary_rows(columns, values)),
        (phrase("It has more cells than the table has columns."), long & ~comments),
        (phrase("It has fewer cells than the table has columns."), short & ~comments),
    )
    return tuple((reason, flags) for reason, flags in found if flags.any())


def comment_rows(columns: Sequence[Column]) -> Flags:
    """The rows that begin with a comment mark, unless that is part of a name such as #1 in a column of names."""
    first, comments = columns[0], np.zeros(len(columns[0]), dtype=bool)
    rows, texts = first.words()
    marked = texts.str.contains(_COMMENT).to_numpy()
    if not marked.any():
        return comments
    marked = marked & ~is_missing(texts)
    rows, others, texts = rows[marked], texts.filter(~marked), texts.filter(marked)
    comments[rows] = True
    numbers = (~np.isnan(first.numbers)).sum() + is_number(others.head(1000)).sum() * max(
        len(others) / 1000, 1
    )
    if 2 * numbers > len(first) - len(rows):
        return comments
    rest = texts.str.replace(_COMMENT, "").str.strip_chars()
    disabled = (rest == "") | rest.is_in(others.implode())  # a row that was commented out
    named = texts.is_duplicated() | texts.str.contains(r"^#[0-9]+$") | (2 * len(rows) > len(first))
    measured = np.any([is_number(column.take(rows).as_text()) for column in columns[1:]], axis=0)
    comments[rows[(named & ~disabled).to_numpy() & measured]] = False
    return comments


def _summary_rows(columns: Sequence[Column], values: Sequence[Floats | None]) -> Flags:
    """Totals and means at the foot. A word such as “Average” can be a rating, so the row must bear it out."""
    count = len(columns[0])
    summaries, numeric = np.zeros(count, dtype=bool), [column for column in values if column is not None]
    words: dict[int, list[tuple[int, str]]] = {}
    for row in range(count - 1, max(count - _MAX_FOOT_ROWS, 1) - 1, -1):
        cells = rows_as_text(columns, row, row + 1)[0]
        found = [
            (index, cell)
            for index, cell in enumerate(cells)
            if vocabulary.is_summary(cell) and (columns[index].texts == cell).sum() == 1
        ]
        if found:
            words[row] = found
        elif any(not np.isnan(column[row]) for column in numeric):
            break
    for row, found in words.items():
        summaries[row] = (
            any(vocabulary.is_total(cell) or values[index] is not None for index, cell in found)
            or any(
                column.part(row, row + 1).is_empty and column.filled()[: min(words)].all()
                for column in columns
            )
            or 2 * sum(_sums_up(column[row], column[: min(words)]) for column in numeric) > len(numeric)
        )
    return summaries


def _sums_up(value: float, above: Floats) -> bool:
    """Whether a value is a statistic of those above it, rounded to the digits that it has."""
    above = above[~np.isnan(above)]
    if len(above) < 2 or np.isnan(value):
        return False
    statistics = np.array([above.sum(), above.mean(), np.median(above), above.std(), above.std(ddof=1)])
    decimals = len(np.format_float_positional(value).partition(".")[2])
    rounding = min(0.5001 * 10.0**-decimals, 0.1 * above.std())
    return bool((np.abs(statistics - value) <= rounding + 1e-9 * abs(value)).any())
