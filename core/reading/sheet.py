"""A raw grid of cells, before anything is known about headers or labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from ..base.arrays import LARGEST_VALUE, Flags, Floats, Ints
from ..base.limits import require_sheet_size
from .choices import Note

HEAD_ROWS = 500

_NO_TEXTS = pl.Series(dtype=pl.String)

_PADDING = " \t\r\n\0\x1a\xa0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


@dataclass(frozen=True, eq=False)
class Column:
    """Plain numbers are held as floats and only other cells as text, which keeps large files small."""

    numbers: Floats  # NaN where a cell is not a plain, usable number
    text_rows: Ints  # the rows, ascending, whose text is kept
    texts: pl.Series

    @staticmethod
    def of_texts(cells: pl.Series, verbatim: bool = True) -> Column:
        """With `verbatim`, numbers keep their spelling too."""
        if cells.null_count() == len(cells):
            return Column.empty(len(cells))
        parsed = cells.cast(pl.Float64, strict=False)
        if parsed.null_count() > cells.null_count():
            cells = cells.str.strip_chars(_PADDING).replace("", None)
            parsed = cells.cast(pl.Float64, strict=False)
        numbers = usable(parsed.to_numpy())
        indices = np.flatnonzero(cells.is_not_null().to_numpy() & (np.isnan(numbers) | verbatim))
        # Adding "" copies the few texts, so that the buffer that held them all is freed.
        return Column(numbers, indices, cells if len(indices) == len(cells) else cells.gather(indices) + "")

    @staticmethod
    def of_numbers(values: Floats) -> Column:
        indices = np.flatnonzero(np.abs(values) > LARGEST_VALUE)
        if not len(indices):
            return Column(values, indices, _NO_TEXTS)
        return Column(usable(values), indices, pl.Series(values[indices]).cast(pl.String))

    @staticmethod
    def of_series(series: pl.Series) -> Column:
        """Of a format that has typed columns."""
        if series.dtype.is_float():
            return Column.of_numbers(series.cast(pl.Float64).to_numpy())
        if series.dtype == pl.Duration:
            series = series.dt.to_string()
        # Through text, a 64-bit ID keeps every digit.
        return Column.of_texts(series.cast(pl.String))

    @staticmethod
    def of_words(words: Sequence[str | None]) -> Column:
        return Column.of_texts(pl.Series(words, dtype=pl.String))

    @staticmethod
    def empty(rows: int) -> Column:
        return Column(np.broadcast_to(np.nan, rows), np.empty(0, np.intp), _NO_TEXTS)

    @staticmethod
    def joined(parts: Sequence[Column]) -> Column:
        starts = np.cumsum([0, *map(len, parts)])
        if all(part.is_empty for part in parts):
            return Column.empty(int(starts[-1]))
        return Column(
            np.concatenate([part.numbers for part in parts]),
            np.concatenate([part.text_rows + start for part, start in zip(parts, starts, strict=False)]),
            pl.concat([part.texts for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def is_empty(self) -> bool:
        return not len(self.text_rows) and all(
            np.isnan(part).all() for part in (self.numbers[:1], self.numbers)
        )

    @property
    def is_plain(self) -> bool:
        """Whether the column ends in plain numbers and has at most a header's worth of other cells."""
        return bool(
            len(self) and not np.isnan(self.numbers[-1]) and np.isnan(self.numbers[self.text_rows]).sum() < 3
        )

    def filled(self) -> Flags:
        flags = ~np.isnan(self.numbers)
        flags[self.text_rows] = True
        return flags

    def words(self) -> tuple[Ints, pl.Series]:
        """The rows and texts of the cells that are not plain numbers."""
        odd = np.isnan(self.numbers[self.text_rows])
        if not odd.any():
            return self.text_rows[:0], _NO_TEXTS
        return (self.text_rows, self.texts) if odd.all() else (self.text_rows[odd], self.texts.filter(odd))

    def part(self, start: int, stop: int | None = None) -> Column:
        first, last = np.searchsorted(self.text_rows, [start, len(self) if stop is None else stop]).tolist()
        return Column(self.numbers[start:stop], self.text_rows[first:last] - start, self.texts[first:last])

    def take(self, rows: Ints) -> Column:
        if not len(self.text_rows):
            return replace(self, numbers=self.numbers[rows])
        nearest = np.minimum(np.searchsorted(self.text_rows, rows), len(self.text_rows) - 1)
        kept = self.text_rows[nearest] == rows
        return Column(self.numbers[rows], np.flatnonzero(kept), self.texts.gather(nearest[kept]))

    def without(self, rows: Flags) -> Column:
        """With these cells emptied."""
        kept = ~rows[self.text_rows]
        return Column(np.where(rows, np.nan, self.numbers), self.text_rows[kept], self.texts.filter(kept))

    def spread(self, rows: Ints, count: int) -> Column:
        """A column of `count` cells that has these at `rows`, and is empty elsewhere."""
        numbers = np.full(count, np.nan)
        numbers[rows] = self.numbers
        return Column(numbers, rows[self.text_rows], self.texts)

    def as_text(self) -> pl.Series:
        """Every cell as text; null where it is empty."""
        if len(self.text_rows) == len(self):
            return self.texts
        spelled = number_texts(self.numbers)
        return spelled.scatter(self.text_rows, self.texts) if len(self.text_rows) else spelled

    def as_list(self) -> list[str]:
        return self.as_text().fill_null("").to_list()


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    columns: tuple[Column, ...]
    positions: tuple[int, ...]  # each column's 1-based number in the source
    lines: Ints  # each row's 1-based number in the source
    names: tuple[str, ...] | None = None  # where the format itself names the columns; "" if it has no name
    label: int | None = None  # the position of the label, where the format marks one
    separator: str = ""  # of delimited text
    blank_lines: Ints = field(
        default_factory=lambda: np.empty(0, np.intp)
    )  # of the empty rows that were dropped
    value_names: dict[int, dict[float, str]] = field(
        default_factory=dict
    )  # by position: what codes stand for
    notes: tuple[Note, ...] = ()

    @staticmethod
    def of(
        name: str, columns: Sequence[Column], lines: Ints | None = None, names: Sequence[str] | None = None
    ) -> Sheet:
        """A sheet without its empty rows, or its empty columns that have no name."""
        rows = len(columns[0]) if columns else 0
        lines = np.arange(1, rows + 1) if lines is None else lines
        kept = [
            index for index, column in enumerate(columns) if (names and names[index]) or not column.is_empty
        ]
        require_sheet_size(rows, len(kept))
        columns = [columns[index] for index in kept]
        filled = filled_rows(columns, rows)
        blank_lines = np.delete(lines, filled)
        if len(filled) < rows:
            columns, lines = [column.take(filled) for column in columns], lines[filled]
        kept_names = None if names is None else tuple(names[index] for index in kept)
        return Sheet(
            name,
            tuple(columns),
            tuple(index + 1 for index in kept),
            lines,
            kept_names,
            blank_lines=blank_lines,
        )

    @cached_property
    def head(self) -> list[tuple[str, ...]]:
        """The first rows as text."""
        return rows_as_text(self.columns, 0, HEAD_ROWS)

    def transposed(self) -> Sheet:
        require_sheet_size(len(self.columns), len(self.lines))
        cells = [column.as_list() for column in self.columns]
        lines = np.array(self.positions)
        columns = [Column.of_words(row) for row in zip(*cells, strict=True)]
        return Sheet.of(self.name, columns, lines)


def stacked(
    name: str,
    classes: Sequence[tuple[str, Sequence[Column], Ints]],
    names: Sequence[str] | None = None,
    label: str = "class",
) -> Sheet:
    """One table of (class name, columns, lines) blocks, with the class in a last column."""
    blocks, lines = [], []
    for own, columns, numbers in classes:
        rows = filled_rows(columns, len(numbers))
        labels = Column.of_texts(pl.repeat(own, len(rows), dtype=pl.String, eager=True))
        blocks.append([*(column.take(rows) for column in columns), labels])
        lines.append(numbers[rows])
    joined = [Column.joined(parts) for parts in zip(*blocks, strict=True)]
    sheet = Sheet.of(name, joined, np.concatenate(lines), [*(names or [""] * (len(joined) - 1)), label])
    return replace(sheet, label=len(joined))


def rows_as_text(columns: Sequence[Column], start: int, stop: int) -> list[tuple[str, ...]]:
    """The columns are spelt as one, since each call to polars takes a tenth of a millisecond."""
    parts = [column.part(start, stop) for column in columns]
    cells, count = Column.joined(parts).as_list(), len(parts[0]) if parts else 0
    return [tuple(cells[row::count]) for row in range(count)]


def filled_rows(columns: Sequence[Column], rows: int) -> Ints:
    filled = np.zeros(rows, dtype=bool)
    for column in columns:
        filled |= column.filled()
    return np.flatnonzero(filled)


def usable(values: Floats) -> Floats:
    return np.where(np.abs(values) <= LARGEST_VALUE, values, np.nan)


def number_texts(values: Floats) -> pl.Series:
    """The shortest exact spelling of each number; null for NaN."""
    return pl.Series(values, nan_to_null=True).cast(pl.String).str.strip_suffix(".0")
