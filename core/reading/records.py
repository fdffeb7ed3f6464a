"""A sheet as a table: named columns of numbers or text, and the rows that are not samples."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..base.arrays import Flags, Floats, Ints
from ..base.language import phrase, tr
from ..base.listing import listed
from .choices import ChoiceNeeded, Layout, Note
from .labels import Labels, labels_of
from .sheet import Column
from .spelling import Reading

# Guesses look at this many rows first.
SAMPLE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Field:
    name: str  # "" if the file gives none
    position: int  # 1-based, in the source
    written: Column
    cells: Column  # the same, with those emptied that stand for no value
    reading: Reading
    value_names: Mapping[float, str]
    guess_missing: bool
    code: float | None = None  # a number that was taken to stand for no value
    doubtful_code: float | None = None

    @property
    def values(self) -> Floats | None:
        """NaN for missing and bad cells; None for a column of text."""
        return self.reading.values

    @cached_property
    def labels(self) -> Labels | None:
        return labels_of(self.cells, self.values, self.value_names, self.guess_missing)

    def without_code(self, code: float) -> Field:
        assert self.values is not None
        rows = self.values == code
        reading = replace(self.reading, values=np.where(rows, np.nan, self.values))
        return replace(self, cells=self.cells.without(rows), reading=reading, code=code)


@dataclass(frozen=True, eq=False)
class Records:
    fields: tuple[Field, ...]
    lines: Ints
    layout: Layout  # as it was applied
    set_aside: tuple[tuple[str, Flags], ...]  # (reason, rows) of those that are not samples
    label: int | None = None  # the field that the format marks as the label
    notes: tuple[Note, ...] = ()
    problem: ChoiceNeeded | None = None
    blank_lines: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # below the header
    of_files: bool = False  # whether the last field names each row's file

    @cached_property
    def is_sample(self) -> Flags:
        flags = np.ones(len(self.lines), dtype=bool)
        for _, rows in self.set_aside:
            flags &= ~rows
        return flags

    @property
    def numeric(self) -> list[int]:
        return [index for index, own in enumerate(self.fields) if own.values is not None]

    def sample(self, own: Field) -> Floats:
        """A column's first numbers."""
        values = (own.cells.numbers if own.values is None else own.values)[:SAMPLE_ROWS]
        return values[~np.isnan(values) & self.is_sample[:SAMPLE_ROWS]]

    def has_fractions(self, own: Field) -> bool:
        """Among its first numbers."""
        values = self.sample(own)
        return bool((values != np.floor(values)).any())

    def value_notes(self, indices: Sequence[int], names: Sequence[str]) -> list[Note]:
        """What was guessed about the numbers in these columns. Raises where nothing tells what 1,234 means."""
        notes = []
        for index in indices:
            own = self.fields[index]
            row = own.reading.guessed if own.reading.unclear is None else own.reading.unclear
            if row is None or own.values is None:
                continue
            text = own.written.part(row, row + 1).as_list()[0]
            facts = {"line": self.lines[row], "name": names[index], "text": text}
            if own.reading.unclear is not None:
                small, large = text.replace(",", "."), re.sub("[.,]", "", text)
                message = tr(
                    "Line {line}, {name}: “{text}” could mean {small} or {large}.",
                    small=small,
                    large=large,
                    **facts,
                )
                raise ChoiceNeeded(message, "decimal")
            marked = bool(re.fullmatch(r"[-+]?[0-9]+[.,][0-9]{3}", text))
            if not (marked and self.layout.decimal):
                note = phrase(
                    "Line {line}, {name}: “{text}” was read as {value:.15g}.", value=own.values[row], **facts
                )
                notes.append(Note(note, "decimal" if marked else None))
        taken, doubted = defaultdict(list), defaultdict(list)
        for index in indices:
            taken[self.fields[index].code].append(names[index])
            doubted[self.fields[index].doubtful_code].append(names[index])
        codes = [
            phrase("{code:g} was taken to mean no value in: {names}.", code=code, names=listed(columns))
            for code, columns in taken.items()
            if code
        ] + [
            phrase(
                "{code:g} was read as a number, but may mean no value in: {names}.",
                code=code,
                names=listed(columns),
            )
            for code, columns in doubted.items()
            if code
        ]
        return [*notes[:3], *(Note(text, "missing") for text in codes)]
