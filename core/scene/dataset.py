"""A table of samples in classes, as a scene holds it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from ..base.ordering import natural_key
from ..model.class_sample import ClassSample
from ..model.gaussian import Gaussian

if TYPE_CHECKING:
    import polars as pl

Columns = tuple[int, ...]


class Use(IntEnum):
    FITTED = 0
    EXCLUDED = 1
    HELD_OUT = 2  # by a split
    TEST_FILE = 3


@dataclass(frozen=True, eq=False)
class Definition:
    """A class's stated μ and Σ over all of the dataset's columns."""

    mean: Floats
    covariance: Floats
    seed: int = 0  # of the class's drawn samples
    exact: bool = True  # False once the user chooses to fit the samples


@dataclass(frozen=True, eq=False)
class _Identity:
    """Compares an array by identity rather than cell by cell."""

    array: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.array is self.array


@dataclass(frozen=True, eq=False)
class ClassData:
    name: str
    values: Floats  # (rows, all columns); NaN marks a missing cell
    lines: Ints  # each row's number in its source, or 0 for a sample made in the window
    style: int = 0  # picks the marker and the default colour; it stays when classes are renamed or removed
    colour: str | None = None
    definition: Definition | None = None
    uses: NDArray[np.uint8] | None = None  # each row's `Use`; None while all are fitted
    entries: Ints | None = None  # each row's place in the dataset's text columns, or −1

    @property
    def row_uses(self) -> NDArray[np.uint8]:
        return np.zeros(len(self.values), np.uint8) if self.uses is None else self.uses

    @property
    def row_entries(self) -> Ints:
        return np.full(len(self.values), -1) if self.entries is None else self.entries

    def rows(self, columns: Columns) -> Ints:
        """The indices of the rows that are fitted: complete in these columns, and not set aside."""
        complete = ~np.isnan(self.values).take(columns, axis=1).any(axis=1)
        return np.flatnonzero(complete if self.uses is None else complete & (self.uses == Use.FITTED))

    def with_uses(self, uses: NDArray[np.uint8]) -> ClassData:
        return replace(self, uses=uses if uses.any() else None)

    def take(self, rows: Ints) -> ClassData:
        taken = replace(
            self, values=self.values[rows], lines=self.lines[rows], entries=self.row_entries[rows]
        )
        return taken.with_uses(self.row_uses[rows])

    def joined(self, *others: ClassData) -> ClassData:
        """With their rows after its own."""
        parts = [(c.values, c.lines, c.row_entries, c.row_uses) for c in (self, *others)]
        values, lines, entries, uses = map(np.concatenate, zip(*parts, strict=True))
        return replace(self, values=values, lines=lines, entries=entries).with_uses(uses)

    def sample(self, columns: Columns) -> ClassSample:
        """Those rows, in these columns."""
        every = columns == tuple(range(self.values.shape[1]))
        values = self.values if every else self.values.take(columns, axis=1)
        values = values[self.rows(columns)] if self.uses is not None or np.isnan(values).any() else values
        return ClassSample(values, self._stated(columns), self.sample_key(columns))

    def sample_key(self, columns: Columns) -> tuple[object, ...]:
        """Equal where `sample` would be."""
        return _Identity(self.values), _Identity(self.uses), self.definition, columns

    def _stated(self, columns: Columns) -> Gaussian | None:
        if self.definition is None or not self.definition.exact:
            return None
        covariance = self.definition.covariance[np.ix_(columns, columns)]
        return Gaussian.from_covariance(self.definition.mean[list(columns)], covariance)


Role = Literal["label", "feature", "identifier", "left out"]


@dataclass(frozen=True)
class ColumnRole:
    name: str
    role: Role
    reason: str


@dataclass(frozen=True)
class Origin:
    """How a file was read."""

    label: str | None  # its label column, if it has one
    columns: Columns  # the features that were chosen then, which its notes speak of
    roles: tuple[ColumnRole, ...] = ()  # of every column in the file


@dataclass(frozen=True)
class Reopening:
    """What a command needs to get the same samples again."""

    source: str
    options: tuple[tuple[str, str], ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()  # of the columns whose names depend on the language


@dataclass(frozen=True, eq=False)
class TextColumn:
    """An identifier, or other text that came with the rows. Few results need it, so it is spelt out when asked for."""

    name: str
    length: int
    load: Callable[[], pl.Series]

    @cached_property
    def cells(self) -> pl.Series:
        return self.load()

    def __reduce__(self) -> tuple[type[TextColumn], tuple[object, ...]]:
        """A pickled one is spelt out, since `load` is a closure."""
        return TextColumn, (self.name, self.length, self.cells.clone)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    columns: tuple[str, ...]  # every numeric column; a scene picks its features among them
    classes: tuple[ClassData, ...]  # in natural order
    description: str = ""
    notes: tuple[str, ...] = ()  # what the reader skipped or noticed
    origin: Origin | None = None
    edited: bool = False  # whether samples or classes have changed since they were read
    texts: tuple[TextColumn, ...] = ()
    # These two are not saved, since a scene may be passed on to others.
    files: tuple[Path, ...] = ()  # that it was read from
    reopening: Reopening | None = None

    @staticmethod
    def of(
        name: str, columns: tuple[str, ...], classes: Iterable[ClassData], description: str = ""
    ) -> Dataset:
        """A dataset whose classes are sorted and styled in that order."""
        ordered = enumerate(in_natural_order(classes))
        return Dataset(name, columns, tuple(replace(c, style=style) for style, c in ordered), description)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(c.name for c in self.classes)

    def count(self, *uses: Use) -> int:
        """The rows that are set aside in these ways."""
        return sum(int(np.isin(c.uses, uses).sum()) for c in self.classes if c.uses is not None)

    @property
    def cells(self) -> int:
        return sum(c.values.size for c in self.classes)


def in_natural_order(classes: Iterable[ClassData]) -> tuple[ClassData, ...]:
    return tuple(sorted(classes, key=lambda c: natural_key(c.name)))
