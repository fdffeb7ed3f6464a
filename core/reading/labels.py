"""A column's cells as class names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..base.ordering import natural_key
from ..base.typed_numbers import clean_text
from .missing import missing_labels
from .sheet import Column, number_texts

MAX_LABELS = 5000


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]  # in natural order
    codes: NDArray[np.int16]  # each row's index in `names`, or −1
    merged: tuple[list[str], ...] = ()  # the different spellings that were taken for one name

    def filled_down(self) -> Labels | None:
        """Where each name stands once, at the top of its rows, as merged cells leave it."""
        named = np.flatnonzero(self.codes >= 0)
        gaps = np.diff(named, append=len(self.codes))
        if len(named) != len(self.names) or len(named) < 2 or named[0] != 0 or gaps.min() < 2:
            return None
        return replace(self, codes=np.repeat(self.codes[named], gaps))


def labels_of(
    cells: Column, values: Floats | None, value_names: Mapping[float, str], guess_missing: bool
) -> Labels | None:
    """None where the column has far too many different values. 1, 1.0 and １ are one label; 1.1 and 1.10 are two."""
    numbers = (cells.numbers if values is None else values) + 0.0
    bare = ~np.isnan(numbers)  # the numbers whose spelling was not kept
    bare[cells.text_rows] = False
    distinct = pl.Series(numbers[bare]).unique().sort().to_numpy()
    firsts = cells.texts.arg_unique().to_numpy()
    if len(distinct) + len(firsts) > MAX_LABELS:
        return None
    texts = cells.texts.gather(firsts)
    spellings = [*number_texts(distinct), *map(tidy, texts)]
    named = _names(spellings, np.concatenate([distinct, numbers[cells.text_rows[firsts]]]), value_names)
    missing = missing_labels(named) if guess_missing else set()
    names = sorted(set(named) - missing - {""}, key=natural_key)
    indices = {name: index for index, name in enumerate(names)}
    code_of = np.array([indices.get(name, -1) for name in named], dtype=np.int16)
    codes = np.full(len(numbers), -1, dtype=np.int16)
    codes[bare] = code_of[np.searchsorted(distinct, numbers[bare])]
    codes[cells.text_rows] = code_of[len(distinct) :][
        cells.texts.cast(pl.Enum(texts)).to_physical().to_numpy()
    ]
    written = defaultdict(set)
    for name, spelling in zip(named[len(distinct) :], spellings[len(distinct) :], strict=True):
        written[name].add(spelling)
    merged = tuple(sorted(written[name]) for name in names if len(written[name]) > 1)
    return Labels(tuple(names), codes, merged)


def _names(spellings: list[str], numbers: Floats, value_names: Mapping[float, str]) -> list[str]:
    """The class that each spelling names. Whole numbers lose their decimals, but 007 keeps its zeros."""
    codes = {float(text): text for text in spellings if re.fullmatch(r"0[0-9]{1,14}", text)}
    plain = {text: text for text in spellings if clean_text(text) == text}
    names = []
    for text, number in zip(spellings, numbers.tolist(), strict=True):
        if number in value_names:
            names.append(tidy(value_names[number]))
        elif number % 1 == 0 and abs(number) < 1e15:
            names.append(codes.get(number, str(int(number))))
        elif np.isnan(number):
            names.append(plain.setdefault(clean_text(text), text))
        else:
            names.append(clean_text(text).replace(",", "."))
    return names


def tidy(text: str) -> str:
    """A name on one line, with composed accents and without colour codes or invisible marks."""
    visible = re.sub(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def lookalikes(names: Sequence[str]) -> list[list[str]]:
    """Groups of names that differ only by case, spacing, a final full stop or final zeros."""
    groups = defaultdict(list)
    for name in names:
        groups[re.sub(r"(\.[0-9]+?)0+$", r"\1", name.casefold().replace(" ", "").rstrip(".。"))].append(name)
    return [group for group in groups.values() if len(group) > 1]
