"""A column's cells as class names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Floats
from ..ordering import natural_key
from ..typed_numbers import clean_text
from .sheet import Column, number_texts

MOST_LABELS = 5000

# “None” and “-” are left out: they are common as real labels.
_NO_LABEL = {"", "NA", "N/A", "n/a", "NaN", "nan", "?", "#N/A", "<NA>", "NULL"}


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]  # in natural order
    codes: NDArray[np.int16]  # each row's place in `names`, or −1

    def filled_down(self) -> "Labels | None":
        """Where each name stands once, at the top of its rows, as merged cells leave it."""
        named = np.flatnonzero(self.codes >= 0)
        gaps = np.diff(named, append=len(self.codes))
        if len(named) != len(self.names) or len(named) < 2 or named[0] != 0 or gaps.min() < 2:
            return None
        return Labels(self.names, np.repeat(self.codes[named], gaps))


def labels_of(cells: Column, values: Floats | None) -> Labels | None:
    """None where the column has far too many different values. 1, 1.0 and １ are one label."""
    numbers = (cells.numbers if values is None else values) + 0.0
    numeric = ~np.isnan(numbers)
    distinct = pl.Series(numbers[numeric]).unique().sort().to_numpy()
    worded = ~numeric[cells.places]
    texts = cells.texts.filter(worded)
    words = texts.unique(maintain_order=True)
    if len(distinct) + len(words) > MOST_LABELS:
        return None
    spellings = [*_number_names(distinct, cells), *map(tidy, words)]
    first = {spelling: spelling for spelling in spellings if clean_text(spelling) == spelling}
    merged = [first.setdefault(clean_text(spelling), spelling) for spelling in spellings]
    names = sorted(set(merged) - _NO_LABEL, key=natural_key)
    places = {name: place for place, name in enumerate(names)}
    code_of = np.array([places.get(name, -1) for name in merged], dtype=np.int16)
    codes = np.full(len(numbers), -1, dtype=np.int16)
    codes[numeric] = code_of[np.searchsorted(distinct, numbers[numeric])]
    codes[cells.places[worded]] = code_of[len(distinct) :][
        texts.cast(pl.Enum(words)).to_physical().to_numpy()
    ]
    return Labels(tuple(names), codes)


def tidy(text: str) -> str:
    """A name on one line, with composed accents and without colour codes or invisible marks."""
    visible = re.sub(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def lookalikes(names: Sequence[str]) -> list[list[str]]:
    """Groups of names that differ only by case, spacing or a final full stop."""
    groups = defaultdict(list)
    for name in names:
        groups[name.casefold().replace(" ", "").rstrip(".。")].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _number_names(distinct: Floats, cells: Column) -> list[str]:
    """Whole numbers lose their decimals, but a code such as 007 keeps its zeros."""
    codes = cells.texts.filter(cells.texts.str.contains(r"^0[0-9]{1,15}$")).unique(maintain_order=True)
    padded = {float(code): code for code in codes}
    return [
        padded.get(value, name) for value, name in zip(distinct.tolist(), number_texts(distinct), strict=True)
    ]
