"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile, is_zipfile

import fastexcel
import numpy as np
import polars as pl

from ..base import limits
from ..base.progress import Progress, part
from .sheet import Column, Sheet, usable

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>""")


def read_workbook(path: Path, progress: Progress) -> list[Sheet]:
    """Every worksheet, the visible ones first."""
    if is_zipfile(path):
        _require_modest(path, part(progress, 0, 0.3))
    book = fastexcel.read_excel(path.read_bytes())
    visible: list[Sheet] = []
    hidden: list[Sheet] = []
    for index, name in enumerate(book.sheet_names):
        progress(0.3 + 0.7 * index / len(book.sheet_names))
        # Read as text, numbers are rounded to nine decimals; so each sheet is read both ways.
        texts = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="string")
        progress(0.3 + 0.7 * (index + 0.5) / len(book.sheet_names))
        numbers = book.load_sheet(index, header_row=None, skip_rows=0, dtypes="float")
        columns = [_column(*pair) for pair in zip(texts.to_polars(), numbers.to_polars(), strict=True)]
        margin = texts.available_columns()[0].absolute_index if columns else 0
        columns = [Column.empty(len(column)) for column in columns[:1] * margin] + columns
        (visible if texts.visible == "visible" else hidden).append(Sheet.of(name, columns))
    return visible + hidden


def _column(texts: pl.Series, numbers: pl.Series) -> Column:
    column = Column.of_texts(texts)
    exact = usable(numbers.to_numpy())
    stored = ~np.isnan(column.numbers) & ~np.isnan(exact)
    # Text cells such as 007, 1.10 and long IDs keep their spelling, as does 1.234 beside 1.234,5.
    spelled = r"^(\+|0[0-9]|[0-9]{16,}$)|\.[0-9]+0$"
    if column.texts.str.contains(r"[0-9]\.[0-9]{3},[0-9]").any():
        spelled += r"|\.[0-9]{3}$"
    kept = ~stored[column.text_rows] | column.texts.str.contains(spelled).to_numpy()
    return Column(np.where(stored, exact, column.numbers), column.text_rows[kept], column.texts.filter(kept))


def _require_modest(path: Path, progress: Progress) -> None:
    """The library fills the whole rectangle around a sheet's cells, so one far cell can exhaust memory."""
    with ZipFile(path) as archive:
        total = sum(member.file_size for member in archive.infolist())
        limits.require_unpacked_size(total)
        done = cells = 0

        def pieces(stream: IO[bytes]) -> Iterator[bytes]:
            nonlocal done
            while piece := stream.read(1 << 20):
                progress(done / total)
                done += len(piece)
                yield piece

        for member in archive.infolist():
            with archive.open(member) as stream:
                measure = _OdsExtent().measure if member.filename == "content.xml" else _xlsx_extent
                cells += measure(pieces(stream))
            limits.require_cells(cells, limits.MAX_WORKBOOK_CELLS)


def _xlsx_extent(pieces: Iterator[bytes]) -> int:
    rows = columns = 0
    tail = b""
    for piece in pieces:
        if found := _FILLED_CELL.findall(tail + piece):
            rows = max(rows, *(int(digits[:12]) for digits in {digits for _, digits in found}))
            columns = max(columns, *map(_column_number, {letters for letters, _ in found}))
            limits.require_cells(rows * columns, limits.MAX_WORKBOOK_CELLS)
        tail = piece[-500:]
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()[:8])))


class _OdsExtent:
    """ODS writes a run of equal rows, cells or spaces once, with a count."""

    def __init__(self) -> None:
        self.earlier = self.row = self.column = self.rows = self.columns = self.spaces = 0

    def measure(self, pieces: Iterator[bytes]) -> int:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        for piece in pieces:
            parser.Parse(piece)
            limits.require_cells(self.earlier + self.rows * self.columns, limits.MAX_WORKBOOK_CELLS)
            limits.require_unpacked_size(self.spaces)
        return self.earlier + self.rows * self.columns

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.earlier += self.rows * self.columns
            self.row = self.rows = self.columns = 0
        elif name == "table:table-row":
            self.row += abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self.column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if any(key.startswith("office:") for key in attributes):
                self.rows, self.columns = self.row, max(self.columns, self.column)
        elif name == "text:s":
            self.spaces += abs(int(attributes.get("text:c", 1)))
