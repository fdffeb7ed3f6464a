"""Delimited text to a sheet in which every row knows its line."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
import polars as pl

from ..base.arrays import Ints
from ..base.limits import MAX_CELLS, MAX_CLASSES, MAX_ROWS, require_cells, require_sheet_size
from ..base.progress import Progress, no_progress
from .dialect import Dialect, commonest, sniffed, split_line
from .sheet import HEAD_ROWS, Column, Sheet

_HEAD_BYTES = 1 << 18
_BLOCK_BYTES = 1 << 22
_MAX_LINES_IN_A_CELL = 50
_LINE_START = re.compile(rb"\n[^\r\n]")
_FEW_ROWS = 2000  # for fewer, a call to polars costs more than its work, so all columns go in one


def read_delimited(
    name: str, data: bytes, progress: Progress, verbatim: bool = False, dialect: Dialect | None = None
) -> Sheet:
    """`data` is UTF-8 whose lines end in LF or CRLF."""
    head = [line for line in _head_lines(data) if line.strip()][:HEAD_ROWS]
    dialect = dialect or sniffed(head)
    rows = [split_line(line, dialect) for line in head]
    usual = commonest([len(row) for row in rows])
    filled = commonest([sum(map(bool, row)) for row in rows])
    line_count = _line_ends(data, progress)
    if line_count > MAX_ROWS or line_count * usual > MAX_CELLS:
        blank = sum(piece.count(b"\n\n") + piece.count(b"\n\r\n") for piece in _pieces(data, progress))
        require_sheet_size(line_count - blank, usual)
        require_cells(line_count * usual // 2)  # blank lines take room too, until they are dropped
    require_sheet_size(0, usual)
    # One spare column shows which rows have too many cells.
    width = min(max(map(len, rows), default=1), 2 * usual + 20) + 1
    # Beside decimal commas, only its spelling tells whether 1.234 is a thousand.
    verbatim = verbatim or any(re.fullmatch(r"\S*[0-9],[0-9]+", cell) for row in rows[-50:] for cell in row)

    parts: list[list[Column]] = [[] for _ in range(width)]
    varied = [False] * width  # whether a column has shown too many numbers to be labels
    lines, first_line, done = [], 1, 0
    for block in _blocks(data, dialect, width):
        progress(done / len(data))
        # A column that has held only plain numbers is tried as numbers, which is quicker than through text.
        plain = [bool(part) and not verbatim and part[-1].is_plain for part in parts]
        text = block.replace(b"\r\n", b"\n") if b"\r" in block else block
        cells, offsets = _cells(text, dialect, plain, filled)
        spelled = [
            verbatim or not done or (not many and _needs_spelling(series))
            for series, many in zip(cells, varied, strict=True)
        ]
        if any(compress(spelled, plain)):
            cells, offsets = _cells(
                text, dialect, [a and not b for a, b in zip(plain, spelled, strict=True)], filled
            )
        for index, column in enumerate(_columns(cells, spelled)):
            parts[index].append(column)
            varied[index] = varied[index] or _is_varied(column)
        lines.append(offsets + first_line)
        first_line, done = first_line + _line_ends(block), done + len(block)
    columns = [Column.joined(parts.pop(0)) for _ in range(width)]
    sheet = Sheet.of(name, columns, np.concatenate(lines) if lines else None)
    return replace(sheet, separator=dialect.separator)


def _columns(cells: pl.DataFrame, spelled: list[bool]) -> list[Column]:
    if all(spelled) and len(cells) < _FEW_ROWS:
        whole, size = Column.of_texts(pl.concat(cells.get_columns())), len(cells)
        return [whole.part(index * size, (index + 1) * size) for index in range(cells.width)]
    return [
        Column.of_texts(series, keep) if series.dtype == pl.String else Column.of_numbers(series.to_numpy())
        for series, keep in zip(cells, spelled, strict=True)
    ]


def _is_varied(column: Column) -> bool:
    numbers = column.numbers[: 4 * MAX_CLASSES]
    return len(set(numbers[~np.isnan(numbers)].tolist())) > MAX_CLASSES + 1


def _needs_spelling(cells: pl.Series) -> bool:
    """Whether a column's few values may be labels that a float would merge, as it does 1.10 and 1.1."""
    numbers = cells.cast(pl.Float64, strict=False)
    return (
        bool(((numbers != numbers.floor()) | (numbers.abs() >= 1e15)).any())
        and cells.n_unique() <= MAX_CLASSES + 1
    )


def has_lone_return(data: bytes, progress: Progress = no_progress) -> bool:
    return b"\r" in data and any(re.search(rb"\r(?!\n)", piece) for piece in _pieces(data, progress))


def _line_ends(data: bytes, progress: Progress = no_progress) -> int:
    codes = (np.frombuffer(piece, np.uint8) for piece in _pieces(data, progress))
    return sum(int(np.count_nonzero(own == ord("\n"))) for own in codes)


def _pieces(data: bytes, progress: Progress) -> Iterator[bytes]:
    """Cut where a line with text begins. One search of a whole large file would keep Python's lock too long."""
    start = 0
    while start < len(data):
        progress(0.0)
        found = _LINE_START.search(data, start + _HEAD_BYTES)
        end = found.start() + 1 if found else len(data)
        yield data[start:end]
        start = end


def _head_lines(data: bytes) -> list[str]:
    end = data.find(b"\n", _HEAD_BYTES)
    return re.split(r"\r?\n", data[: end if end > 0 else 1 << 24].decode(errors="replace"))


def _blocks(data: bytes, dialect: Dialect, width: int) -> Iterator[bytes]:
    """Runs of whole lines that do not end within a quoted cell. The first is short."""
    quote, separator = dialect.quote, re.escape(dialect.separator)
    open_cell = re.compile(f"[\n{separator}] *{quote}(?:[^{quote}]|{quote}{quote})*\\Z".encode())
    start, size = 0, _HEAD_BYTES
    while start < len(data):
        end = data.find(b"\n", start + size) + 1 or len(data)
        for _ in range(_MAX_LINES_IN_A_CELL):
            if not open_cell.search(data, max(start - 1, end - 8000, 0), end):
                break
            end = data.find(b"\n", end) + 1 or len(data)
        yield data[start:end]
        start, size = end, _BLOCK_BYTES * (1 + min(width // 50, 7))


def _cells(block: bytes, dialect: Dialect, plain: list[bool], filled: int) -> tuple[pl.DataFrame, Ints]:
    """A block's cells, and each row's line within the block."""
    width = len(plain)
    quoted = dialect.quote.encode() in block
    doubled = dialect.separator == "\t" and b"\t\t" in block
    schema: dict[str, pl.DataType] = {str(index): pl.String() for index in range(width)}
    if quoted or doubled or dialect.may_have_gaps(block):
        lines = _regular(pl.read_lines(block).to_series(), dialect)
        lines = _without_doubled_tabs(lines, filled) if doubled else lines
        if quoted and not _is_tidily_quoted(lines, dialect):
            offsets, rows = zip(*_untidy_rows(lines.to_list(), dialect), strict=True)
            padded = [(row + [""] * width)[:width] for row in rows]
            return pl.DataFrame(padded, schema=schema, orient="row"), np.array(offsets)
        block = (lines.str.join("\n").item() + "\n").encode()
    read = partial(
        pl.read_csv,
        (dialect.separator * (width - 1) + "\n").encode()
        + block,  # polars takes the width from the first line
        has_header=False,
        separator=dialect.separator,
        quote_char=dialect.quote if quoted else None,
        truncate_ragged_lines=True,
    )
    try:
        cells = read(schema=schema | {name: pl.Float64() for name in compress(schema, plain)})[1:]
    except pl.exceptions.ComputeError:
        cells = read(schema=schema)[1:]
    return cells.rechunk(), np.arange(len(cells))


def _regular(lines: pl.Series, dialect: Dialect) -> pl.Series:
    if not dialect.gap:
        return lines
    return lines.str.strip_chars().str.replace_all(dialect.gap, dialect.separator)


def _without_doubled_tabs(lines: pl.Series, filled: int) -> pl.Series:
    """Where complete rows differ in their count of tabs, the tabs align cells and do not mark empty ones."""
    complete = lines.str.count_matches(r"[^\t]+") == filled
    if lines.filter(complete).str.count_matches("\t", literal=True).n_unique() < 2:
        return lines
    return lines.str.strip_chars("\t").str.replace_all(r"\t+", "\t").zip_with(complete, lines)


def _is_tidily_quoted(lines: pl.Series, dialect: Dialect) -> bool:
    """Whether each line is one row whose quotes enclose whole cells, which is what polars needs."""
    quote, separator = dialect.quote, f"\\x{ord(dialect.separator):02x}"
    cell = f"(?:{quote}(?:[^{quote}]|{quote}{quote})*{quote}|[^{quote}{separator}]*)"
    return bool(lines.str.contains(f"^{cell}(?:{separator}{cell})*$").all())


def _untidy_rows(lines: list[str], dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    offset = 0
    while offset < len(lines):
        following = (f"{line}\n" for line in lines[offset : offset + _MAX_LINES_IN_A_CELL])
        reader = csv.reader(
            following,
            delimiter=dialect.separator,
            quotechar=dialect.quote,
            skipinitialspace=True,
            strict=True,
        )
        try:
            row, used = next(reader), reader.line_num
        except csv.Error:  # a stray quote spoils its own line at most
            row, used = split_line(lines[offset], dialect), 1
        yield offset, row
        offset += used
