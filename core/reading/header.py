"""Where a sheet's data begins, and which row above it names the columns."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..base.arrays import Flags
from ..base.language import tr
from . import vocabulary
from .choices import NO_HEADER, ChoiceNeeded
from .missing import is_missing
from .sheet import HEAD_ROWS, Column, Sheet
from .spelling import is_number
from .stray_rows import comment_rows

Row = tuple[str, ...]


@dataclass(frozen=True)
class Header:
    start: int  # the first row of data
    row: int | None  # the row of names
    names: Row  # "" where a column has none
    above: Row = ()  # the row above the names, which may name groups of columns
    label: int | None = None  # the column that a row of flags calls the class, as in Orange's files


def find_header(sheet: Sheet, line: int | None) -> Header:
    """`line` is the user's choice of the header's line, if any."""
    rows = sheet.head
    if sheet.names is not None or not rows:
        return Header(0, None, sheet.names or ("",) * len(sheet.columns))
    cells = _Cells(sheet)
    if line is None:
        start = cells.first_data_row(sheet)
        row = cells.names_row(start)
    elif line == NO_HEADER:
        start, row = cells.first_data_row(sheet, named=False), None
    elif line in sheet.lines[: len(rows)]:
        row = int(np.searchsorted(sheet.lines, line))
        start = row + 1
        while start < min(len(rows) - 1, row + 4) and cells.is_about_columns(start):
            start += 1
    else:
        raise ChoiceNeeded(tr("Line {line} is empty or too far down to be the header.", line=line), "header")
    if row is None:
        return Header(start, None, ("",) * len(sheet.columns), rows[start - 1] if start else ())
    above = rows[row - 1] if row else ()
    names = _uncommented(rows[row], cells.used)
    if above and sum(map(bool, above)) > 1 and sheet.separator != " ":  # a name merged over both rows
        names = tuple(
            name or upper * bool(used) for name, upper, used in zip(names, above, cells.used, strict=True)
        )
    flagged = [
        index for flags in rows[row + 1 : start] for index, cell in enumerate(flags) if cell == "class"
    ]
    return Header(start, row, names, above, flagged[0] if len(flagged) == 1 else None)


class _Cells:
    """What kind of thing each of the first rows holds in each column."""

    def __init__(self, sheet: Sheet) -> None:
        self.rows = rows = sheet.head
        self.spaced = sheet.separator == " "  # where spaces separate, a name too many shifts the others
        head = [column.part(0, HEAD_ROWS) for column in sheet.columns]
        cells = Column.joined(head)
        others, texts = cells.words()
        numbers, words = ~np.isnan(cells.numbers), np.zeros(len(cells), dtype=bool)
        numbers[others] = is_number(texts)
        words[others] = ~numbers[others] & ~is_missing(texts)
        self.filled, self.numbers, self.words = (
            flags.reshape(-1, len(rows)).T for flags in (cells.filled(), numbers, words)
        )
        self.comments = comment_rows(head)
        counts = np.where(self.comments, 0, self.numbers.sum(axis=1))
        if not counts.any():  # the rows themselves begin with #
            counts, self.comments = self.numbers.sum(axis=1), np.zeros(len(rows), dtype=bool)
        with_numbers = np.flatnonzero(counts)
        body = with_numbers[len(with_numbers) // 3 :] if len(with_numbers) else np.arange(len(rows))
        self.used: Flags = 3 * self.filled[body].sum(axis=0) > len(body)
        totals = self.numbers[body].sum(axis=0)
        self.numeric: Flags = self.used & (totals > 0) & (totals >= self.words[body].sum(axis=0))

    def first_data_row(self, sheet: Sheet, named: bool = True) -> int:
        numbers, words = (kind[:, self.numeric].sum(axis=1) for kind in (self.numbers, self.words))
        wide = 3 * self.filled[:, self.used].sum(axis=1) > 2 * self.used.sum()
        data = (numbers > 0) & (numbers >= words) & ~self.comments
        if not (data & wide).any():
            return int(data.argmax()) if data.any() else 1
        start = int((data & wide).argmax())
        if self.names_row(start) is None:
            # `Samples, 150` above a narrow table looks like data, but a gap and the names follow it.
            for row in range(start + 1, min(start + 12, len(self.rows) - 1)):
                apart = sheet.lines[row] > sheet.lines[row - 1] + 1 or self.rows[row - 1][0].endswith(":")
                apart = apart or any(map(vocabulary.label_strength, self.rows[row]))
                if words[row] == self.numeric.sum() and wide[row] and data[row + 1] and apart:
                    return row + 1
            if named and self._has_numbers_for_names(start):
                return start + 1
        # Rows with gaps just above the first full one are data too.
        while start and not words[start - 1] and self._is_gappy_data(start - 1, bool(data[start - 1])):
            start -= 1
        return start

    def names_row(self, start: int) -> int | None:
        """The best of the rows above the data that are wide enough to name its columns."""
        width = int(self.used.sum())

        def merit(row: int) -> tuple[bool, bool, int, bool, int]:
            cells = _uncommented(self.rows[row], self.used)
            distinct = len({cell for cell, used in zip(cells, self.used, strict=True) if cell and used})
            repeats = _repeats_in_blocks(list(compress(cells, self.numeric)))
            return (
                not self.is_units(row),
                not self.comments[row],
                width if repeats else distinct,
                any(map(vocabulary.label_strength, cells)),
                row,
            )

        def could_name(row: int) -> bool:
            cells = np.array([bool(cell) for cell in _uncommented(self.rows[row], self.used)])
            inside, outside = int(cells[self.used].sum()), int(cells[~self.used].sum())
            if self.comments[row]:
                return inside == width and not outside and row == start - 1
            prose = outside > 0 and (self.spaced or (row < start - 1 and inside < width))
            return not prose and 2 * inside >= width and (inside > 1 or width == 1 or not cells[self.used][0])

        rows = range(max(start - 4, 0), min(start, len(self.rows)))
        above_comments = [row for row in range(min(start, len(self.rows))) if not self.comments[row]][-1:]
        ranked = sorted(filter(could_name, {*rows, *above_comments}), key=merit, reverse=True)
        # Survey exports put the questions, and more, below the names.
        described = (
            row for row in ranked if 0 < ranked[0] - row <= 2 and merit(row)[:3] == merit(ranked[0])[:3]
        )
        return min(
            (row for row in described if self._describes(ranked[0], row)), default=next(iter(ranked), None)
        )

    def is_about_columns(self, row: int) -> bool:
        """Whether a row below the names gives units, types, flags or descriptions instead of values."""
        words, flags = self.words[row, self.numeric], set(self.rows[row]) - {""}
        return (
            self.is_units(row) or bool(len(words) > 1 and words.all()) or flags <= {"class", "meta", "ignore"}
        )

    def _describes(self, row: int, names: int) -> bool:
        """Whether a row's cells are phrases, much longer than the names above them."""
        lengths = [[len(cell.encode()) for cell in compress(self.rows[r], self.used)] for r in (row, names)]
        long, short = np.median(lengths, axis=1)
        return bool(long >= max(2 * short, 10))

    def is_units(self, row: int) -> bool:
        cells = [cell for cell in self.rows[row] if cell]
        letters = all(len(cell) == 1 and cell.isalpha() for cell in cells) and len(set(cells)) == len(cells)
        named = any(vocabulary.label_strength(cell) == vocabulary.CERTAIN for cell in cells)
        return not letters and not named and 2 * sum(map(vocabulary.is_unit, cells)) > len(cells)

    def _is_gappy_data(self, row: int, has_numbers: bool) -> bool:
        if has_numbers:
            return not self.rows[row][0].endswith(":") and bool(
                self.numeric[0]
                or not self.rows[row][0]
                or self.names_row(row) is not None
                or self._recurs(row, 0)
            )
        missing = self.filled[row] & self.numeric
        labelled = any(self._recurs(row, column) for column in np.flatnonzero(self.words[row]))
        return labelled or (bool(missing.any()) and not self.is_units(row) and not self.words[row].any())

    def _recurs(self, row: int, column: int | np.intp) -> bool:
        return any(later[column] == self.rows[row][column] for later in self.rows[row + 1 :])

    def _has_numbers_for_names(self, row: int) -> bool:
        """Wavelengths beside `class`, or the 0, 1, 2 that pandas writes."""
        cells = self.rows[row]
        for column in np.flatnonzero(self.words[row]):
            # `class A` is a label, not a column's name.
            minimum = vocabulary.CERTAIN if " " in cells[column] else vocabulary.LIKELY
            known = vocabulary.label_strength(cells[column]) >= minimum or vocabulary.is_id(cells[column])
            if known and not re.search(r"\d", cells[column]) and not self._recurs(row, column):
                return len(self.rows) > row + 1
        filled = [cell for cell in cells if cell]
        counted = [cell for cell, number in zip(cells, self.numbers[row], strict=True) if number]
        if (
            len(counted) < 2
            or counted != [str(number) for number in range(len(counted))]
            or len(self.rows) < row + 4
        ):
            return False
        below = [
            later[column] for later in self.rows[row + 1 :] for column in np.flatnonzero(self.numbers[row])
        ]
        if len(filled) > len(counted) and any(
            self._recurs(row, column) for column in np.flatnonzero(self.words[row])
        ):
            return False
        return 3 * sum(bool(re.search(r"[.,]", cell)) for cell in below) > len(below)


def _repeats_in_blocks(names: list[str]) -> bool:
    """Whether names end as x1 x2 x1 x2 does, rather than as a row of types or of group names."""
    return any(
        len(set(names[-size:])) == size and names[-size:] == names[-2 * size : -size]
        for size in range(2, len(names) // 2 + 1)
    )


def _uncommented(row: Row, used: Flags) -> Row:
    """The names in `# x y z`, as NumPy writes them."""
    if row[0] in ("#", "%", "//") and sum(map(bool, row)) > used.sum():
        return (*row[1:], "")
    return (re.sub(r"^#\s*(?=\w)", "", row[0]), *row[1:])
