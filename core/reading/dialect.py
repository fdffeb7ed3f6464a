"""Which separator and quote a text uses."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, filterfalse

from ..base.errors import LabError
from ..base.language import tr

_WIDE_GAP = r"[ \t]{2,}|\t"
_GAP = "[ \t\xa0\u3000]+"
_FULL_WIDTH = {"，": ",", "；": ";"}
# Commas and spaces also occur within cells, so they need better evidence.
_PREFERENCES = {"\t": 0.3, ";": 0.3, "|": 0.25, "；": 0.2, "，": 0.01, ",": 0.0, " ": -0.05}
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"[-+−]?(\d{1,3}([ ,.]\d{3})+|\d*)([.,]\d+)?([eE][-+]?\d+)?%?")
_RUN_TOGETHER = re.compile(r"\d *[,;|\t，；]|[,;|\t，；] *[-+−]?\d|\d\s+[-+−]?\.?\d")
_WITH_A_WORD = re.compile(r"^\S*\d \D|\D \S*\d\.\d")


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    gap: str = ""  # a pattern that stands for the separator

    def may_have_gaps(self, text: bytes) -> bool:
        return not text.isascii() if self.gap in _FULL_WIDTH else bool(self.gap)


def dialect_for(separator: str) -> Dialect:
    if separator == " ":
        return Dialect(" ", gap=_GAP)
    if separator in _FULL_WIDTH:
        return Dialect(_FULL_WIDTH[separator], gap=separator)
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise LabError(tr("“{text}” cannot be a separator.", text=separator))
    return Dialect(separator)


def sniffed(head: list[str]) -> Dialect:
    """The dialect that splits the first lines most evenly and leaves the fewest numbers run together."""
    if head and (stated := re.fullmatch(r'"?sep=([,;|\t])"?\W*', head[0])):
        return Dialect(stated[1])
    lines = [line for line in head if not re.match(r"\s*(#|%|//|```)", line)] or head
    # Titles are prose, so the sample is taken from further down.
    sample = [line[:2000].strip(" ") for line in lines[len(lines) // 3 :][-30:]]
    quoted = 2 * sum(bool(re.search(r"(^|[,;\s])'[^']+'([,;\s]|$)", line)) for line in sample) > len(sample)
    dialects = {mark: replace(dialect_for(mark), quote="'" if quoted else '"') for mark in _PREFERENCES}
    # Under a single name, decimal commas are not separators.
    minimum = 1 if head and re.fullmatch(r"[^\W\d]\w*", head[0]) else 2
    merits = {
        mark: _merit(sample, dialect, minimum) + _PREFERENCES[mark] for mark, dialect in dialects.items()
    }
    best = max(merits, key=merits.__getitem__)
    if best == " " and _has_aligned_phrases(head[-len(sample) * 2 :]):
        return Dialect("\t", gap=_WIDE_GAP)
    return dialects[best]


def split_line(line: str, dialect: Dialect) -> list[str]:
    if dialect.gap:
        line = re.sub(dialect.gap, dialect.separator, line.strip())
    if line.count(dialect.quote) % 2 == 0 and len(line) < csv.field_size_limit():
        reader = csv.reader(
            [line], delimiter=dialect.separator, quotechar=dialect.quote, skipinitialspace=True
        )
        return next(reader, [])
    return [cell.strip(f" {dialect.quote}") for cell in line.split(dialect.separator)]


def _merit(lines: list[str], dialect: Dialect, minimum: int) -> float:
    """The share of lines that have the usual number of cells, less the share of numbers that are not cells."""
    rows = [[cell.strip() for cell in split_line(line, dialect)] for line in lines]
    widths = [len(row) for row in rows]
    cells = list(filter(_DIGIT.search, chain.from_iterable(rows)))
    odd = list(filterfalse(_NUMBER.fullmatch, cells))
    if commonest(widths) < (2 if odd else minimum):
        return -2.0
    counts = (widths, [sum(map(bool, row)) for row in rows])  # tabs may be doubled to align the cells
    even = max(sizes.count(commonest(sizes)) for sizes in counts) / max(len(rows), 1)
    joined = sum(
        1.0 if _RUN_TOGETHER.search(cell) else 0.25 * bool(_WITH_A_WORD.search(cell)) for cell in odd
    )
    return even - joined / max(len(cells), 1)


def _has_aligned_phrases(lines: list[str]) -> bool:
    """Whether wide gaps separate the columns, while single spaces stand within names."""
    rows = [re.split(_WIDE_GAP, line.strip()) for line in lines]
    usual = commonest([len(row) for row in rows])
    cells = [cell for row in rows if len(row) == usual for cell in row if " " in cell]
    return (
        usual > 1
        and bool(cells)
        and not any(re.search(r"(^| )[-+]?[0-9.,]+ |[0-9]\.[0-9]", cell) for cell in cells)
    )


def commonest(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=1)
