"""Numbers as files spell them: decimal commas, grouped thousands, typographic and accountants' minus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from ..base.arrays import Flags, Floats, Ints
from ..base.typed_numbers import clean_text
from .choices import DecimalMark
from .missing import is_missing
from .sheet import Column, usable

_EITHER_MARK = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_DECORATED = r"^[($€£¥]|[-%$€£¥]$"
_SAMPLE = 1000


@dataclass(frozen=True, eq=False)
class Reading:
    """One column's numbers."""

    values: Floats | None  # None for a column of text
    unclear: int | None = None  # a row such as 1,234, where nothing tells which mark is the decimal one
    guessed: int | None = None  # a row such as 1,234 or (2), whose reading the user should see


def is_number(texts: pl.Series) -> Flags:
    with_point, with_comma = _both_ways(texts.str.strip_suffix("%"))
    return np.asarray(~(np.isnan(with_point) & np.isnan(with_comma)))


def read_numbers(
    columns: Sequence[Column], chosen: DecimalMark | None, likely: DecimalMark | None
) -> list[Reading]:
    """The numbers of a table's columns. Cells that are clear settle those that could be read two ways."""
    parsed = [_Parsed.of(column) if _holds_numbers(column) else None for column in columns]
    numeric = [column for column in parsed if column]
    commas = sum(column.commas for column in numeric)
    # Stored numbers that are not whole were written with a point, unless all could be 1.234 for 1234.
    points = (
        sum(column.points() for column in numeric) if any(c.is_doubtful or commas for c in numeric) else 0
    )
    usual = _majority(points, commas) or likely
    readings = []
    for column in parsed:
        if column is None:
            readings.append(Reading(None))
            continue
        mark = chosen or (_majority(column.points(), column.commas) if column.is_doubtful else None) or usual
        dotted = column.dotted() if chosen == "comma" or (commas and not points and not chosen) else None
        # A stray decimal comma must not multiply a column of three-decimal numbers by 1000.
        if dotted is not None and not chosen and len(dotted) > 2 * commas:
            dotted = None
        readings.append(column.reading(mark, dotted))
    return readings


@dataclass(frozen=True, eq=False)
class _Parsed:
    column: Column
    rows: Ints  # of the cells that are not plain numbers
    with_point: Floats
    with_comma: Floats

    @staticmethod
    def of(column: Column) -> _Parsed:
        rows, texts = column.words()
        if len(rows) and np.isnan(column.numbers).all():  # beside plain numbers, 5% could be 5 or 0.05
            texts = texts.str.strip_suffix("%")
        return _Parsed(column, rows, *_both_ways(texts))

    @property
    def doubtful(self) -> Flags:
        return np.abs(self.with_point) > np.abs(self.with_comma)

    @property
    def is_doubtful(self) -> bool:
        return bool(self.doubtful.any())

    @property
    def commas(self) -> int:
        return int((np.isnan(self.with_point) & ~np.isnan(self.with_comma)).sum())

    def points(self) -> int:
        fractions = self.column.numbers > np.floor(self.column.numbers)
        fractions[self.dotted()] = False
        return int(fractions.sum() + (np.isnan(self.with_comma) & ~np.isnan(self.with_point)).sum())

    def dotted(self) -> Ints:
        """The rows written like 1.234."""
        rows = self.column.text_rows[self.column.texts.str.contains(_EITHER_MARK).to_numpy()]
        return np.asarray(rows[~np.isnan(self.column.numbers[rows])])

    def reading(self, mark: DecimalMark | None, dotted: Ints | None) -> Reading:
        values, grouped = self.column.numbers, None
        if not len(self.rows) and dotted is None:
            return Reading(values)
        # Of the two readings of 1,234 or −1.234, the one with the other mark is the thousands.
        first, second = (
            (self.with_comma, self.with_point) if mark == "comma" else (self.with_point, self.with_comma)
        )
        found = np.where(np.isnan(first), second, first)
        if not np.isnan(found).all():
            values = values.copy()
            values[self.rows] = found
        if dotted is not None and len(dotted):
            values, grouped = values.copy(), int(dotted[0])
            values[dotted] = np.round(values[dotted] * 1000)
        doubt = int(self.rows[self.doubtful][0]) if self.is_doubtful else None
        if mark is None and doubt is not None:
            return Reading(values, unclear=doubt)
        decorated = self.rows[self.column.words()[1].str.contains(_DECORATED).to_numpy() & ~np.isnan(found)]
        guesses = [None if mark == "comma" and self.commas else doubt, grouped, *decorated[:1].tolist()]
        return Reading(values, guessed=next((row for row in guesses if row is not None), None))


def _majority(points: int, commas: int) -> DecimalMark | None:
    return None if points == commas else "point" if points > commas else "comma"


def _holds_numbers(column: Column) -> bool:
    """Whether at least half of the cells that say anything are numbers."""
    _, texts = column.words()
    plain = len(column) - int(np.count_nonzero(np.isnan(column.numbers)))
    if plain >= len(texts):
        return plain > 0
    sample = texts if len(texts) <= _SAMPLE else texts.sample(_SAMPLE, seed=0)
    numbers = is_number(sample)
    words = ~numbers & ~is_missing(sample)
    count = plain + numbers.mean() * len(texts)
    return bool(count > 0 and count >= words.mean() * len(texts))


def _both_ways(texts: pl.Series) -> tuple[Floats, Floats]:
    """Each text's value if the decimal mark is a point, and if it is a comma; NaN where it cannot be."""
    if texts.is_empty():
        return np.empty(0), np.empty(0)
    with_point, with_comma = _floats(texts), _floats(texts.str.replace(",", ".", literal=True))
    with_comma[~np.isnan(with_point) & (with_point != np.floor(with_point))] = np.nan
    harder = (
        np.isnan(with_point) & np.isnan(with_comma) & texts.str.contains(r"\d").fill_null(False).to_numpy()
    )
    harder |= np.isnan(with_point) & texts.str.contains(_EITHER_MARK).fill_null(False).to_numpy()
    if harder.any():
        plain = _plain(texts.filter(harder))
        with_point[harder] = _with_marks(plain, ".", ",")
        with_comma[harder] = _with_marks(plain, ",", ".")
    return with_point, with_comma


def _plain(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all("−", "-", literal=True)
    unusual = texts.filter(texts.str.contains(r"[^ -~]")).unique()
    if len(unusual):
        texts = texts.replace(unusual, pl.Series([clean_text(text) for text in unusual], dtype=pl.String))
    return (
        texts.str.replace(r"^'|\s*[$€£¥]\s*", "")
        .str.replace(r"^\(([0-9.,][^()]*)\)$|^([0-9.,].*)-$|^- +([0-9.,].*)$", "-${1}${2}${3}")
        .str.replace(r"^([+-]?[0-9]*\.[0-9]+)[dD]([+-][0-9]+)$", "${1}e${2}")
    )


def _with_marks(texts: pl.Series, decimal: str, group: str) -> Floats:
    whole = rf"[1-9][0-9]{{0,2}}([{group} '’][0-9]{{3}})+|[0-9]*"
    fits = texts.str.contains(rf"^[+-]?({whole})([{decimal}][0-9]*)?([eE][+-]?[0-9]+)?$").to_numpy()
    digits = texts.str.replace_all(f"[{group} '’]", "").str.replace(decimal, ".", literal=True)
    return np.where(fits, _floats(digits), np.nan)


def _floats(texts: pl.Series) -> Floats:
    return usable(texts.cast(pl.Float64, strict=False).to_numpy())
