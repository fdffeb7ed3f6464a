"""The cells that mean no value."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from ..base.arrays import Flags, Floats
from ..base.typed_numbers import clean_text
from .sheet import Column

# These are never real labels. The others, such as “None” and “-”, often are.
_NO_LABEL = r"(?i)^(n\.?/?a\.?|[+-]?nan|null|[?.]+|#[a-z/0]+[!?]|#n/a|<na>|缺失)$"
_NO_NUMBER = rf"{_NO_LABEL}|^(n\.?d\.?|none|missing|[-–—?.*/]+|无)$"

_CODE = re.compile(r"-?99+(\.9+)?|-9(\.9+)?|-1")
# A code lies at least this many times the other values' range away from them.
_CODE_GAP = 3.0


def is_missing(texts: pl.Series) -> Flags:
    return texts.str.contains(_NO_NUMBER).fill_null(True).to_numpy()


def missing_labels(names: Sequence[str]) -> set[str]:
    """Among two-letter codes such as EU and AS, NA is one more."""
    found = {name for name in names if re.match(_NO_LABEL, name)}
    others = set(names) - found
    if len(others) > 1 and all(re.fullmatch("[A-Z]{2}", name) for name in others):
        found.discard("NA")
    return found


def stated_missing(column: Column, marks: Sequence[str]) -> Flags:
    """The cells that have the text or the value of one of the user's marks."""
    texts = pl.Series([*marks, *map(clean_text, marks)], dtype=pl.String)
    rows = np.isin(column.numbers, texts.cast(pl.Float64, strict=False).to_numpy())
    rows[column.text_rows[column.texts.is_in(texts.implode()).to_numpy()]] = True
    return rows


def missing_codes(columns: Sequence[Floats]) -> tuple[list[float | None], list[float | None]]:
    """For each column, a number such as −999 that surely stands for no value, and one that perhaps does."""
    found = [_isolated_code(values) for values in columns]
    repeats = {code: sum(count for other, count in found if other == code) for code, _ in found}
    # One 999 may be an outlier, and −1, −9 or 99 may be measured.
    sure = {code for code, count in repeats.items() if code and (code <= -99 or (code >= 999 and count > 1))}
    return (
        [code if code in sure else None for code, _ in found],
        [None if code in sure else code for code, _ in found],
    )


def _isolated_code(values: Floats) -> tuple[float | None, int]:
    """A column's lowest or highest value, with its count, if it is all nines and far from the rest."""
    for end in (np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)):
        if not _CODE.fullmatch(f"{end:.12g}"):
            continue
        others, count = values[~np.isnan(values) & (values != end)], int((values == end).sum())
        if len(others) < 3 or (spread := np.ptp(others)) == 0:
            continue
        far = np.abs(others - end).min() > _CODE_GAP * spread
        if far or (end <= -9 and others.min() >= 0 and count > 1):
            return float(end), count
    return None, 0
