"""A table of samples in classes, as a scene holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.ordering import natural_key
from ..model.class_sample import ClassSample
from ..model.gaussian import Gaussian

Columns = tuple[int, ...]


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

    array: Floats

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

    def rows(self, columns: Columns) -> Ints:
        """The indices of the rows that are complete in these columns."""
        return np.flatnonzero(~np.isnan(self.values).take(columns, axis=1).any(axis=1))

    def sample(self, columns: Columns) -> ClassSample:
        """Those rows, in these columns."""
        every = columns == tuple(range(self.values.shape[1]))
        values = self.values if every else self.values.take(columns, axis=1)
        values = values[self.rows(columns)] if np.isnan(values).any() else values
        return ClassSample(values, self._stated(columns), self.sample_key(columns))

    def sample_key(self, columns: Columns) -> tuple[object, ...]:
        """Equal where `sample` would be."""
        return _Identity(self.values), self.definition, columns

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
class Dataset:
    name: str
    columns: tuple[str, ...]  # every numeric column; a scene picks its features among them
    classes: tuple[ClassData, ...]  # in natural order
    description: str = ""
    notes: tuple[str, ...] = ()  # what the reader skipped or noticed
    origin: Origin | None = None
    edited: bool = False  # whether samples or classes have changed since they were read
    # These two are not saved, since a scene may be passed on to others.
    files: tuple[Path, ...] = ()  # that it was read from
    reopening: Reopening | None = None

    @staticmethod
    def of(
        name: str, columns: tuple[str, ...], classes: Iterable[ClassData], description: str = ""
    ) -> "Dataset":
        """A dataset whose classes are sorted and styled in that order."""
        ordered = enumerate(in_natural_order(classes))
        return Dataset(name, columns, tuple(replace(c, style=style) for style, c in ordered), description)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(c.name for c in self.classes)

    @property
    def cells(self) -> int:
        return sum(c.values.size for c in self.classes)


def in_natural_order(classes: Iterable[ClassData]) -> tuple[ClassData, ...]:
    return tuple(sorted(classes, key=lambda c: natural_key(c.name)))
