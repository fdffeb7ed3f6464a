"""A table of samples in classes, as a scene holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .arrays import Floats, Ints
from .class_sample import ClassSample
from .errors import LabError
from .gaussian import Gaussian
from .language import tr
from .model import Model
from .ordering import natural_key
from .settings import Settings

Columns = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Definition:
    """A class's stated μ and Σ over all of the dataset's columns."""

    mean: Floats
    covariance: Floats
    seed: int = 0  # of the class's drawn samples
    exact: bool = True  # False once the user chooses to fit the samples


@dataclass(frozen=True, eq=False)
class ClassData:
    name: str
    values: Floats  # (rows, all columns); NaN marks a missing cell
    lines: Ints  # each row's number in its source, or 0 for a sample made in the window
    style: int = 0  # picks the marker and the default colour; it stays when classes are renamed or removed
    colour: str | None = None
    definition: Definition | None = None
    _usable: dict[Columns, tuple[ClassSample, Ints | None]] = field(
        default_factory=dict, init=False, repr=False
    )

    def sample(self, columns: Columns) -> ClassSample:
        """The rows that are complete in these columns."""
        return self._complete(columns)[0]

    def rows(self, columns: Columns) -> Ints:
        """The place in `values` of each row of `sample(columns)`."""
        kept = self._complete(columns)[1]
        return np.arange(len(self.values)) if kept is None else kept

    def restyled(self, name: str, colour: str | None) -> "ClassData":
        """The same samples, with what has been computed from them, under another name or colour."""
        changed = replace(self, name=name, colour=colour)
        changed._usable.update(self._usable)
        return changed

    def _complete(self, columns: Columns) -> tuple[ClassSample, Ints | None]:
        found = self._usable.get(columns)
        if found is None:
            every = columns == tuple(range(self.values.shape[1]))
            values = self.values if every else self.values.take(columns, axis=1)
            kept = np.flatnonzero(~np.isnan(values).any(axis=1)) if np.isnan(values).any() else None
            found = ClassSample(values if kept is None else values[kept], self._stated(columns)), kept
            _remember(self._usable, columns, found)
        return found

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
    _models: dict[tuple[object, ...], Model] = field(default_factory=dict, init=False, repr=False)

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

    def model(self, columns: Columns, settings: Settings) -> Model:
        """The fitted model. The last two are kept, and a change of priors alone refits nothing."""
        key = _fit_key(columns, settings)
        model = self._models.get(key) or self._fit(columns, settings)
        if model.settings.priors != settings.priors:
            model = model.with_priors(settings.priors)
        _remember(self._models, key, model)
        return model

    def is_fitted(self, columns: Columns, settings: Settings) -> bool:
        return _fit_key(columns, settings) in self._models

    def _fit(self, columns: Columns, settings: Settings) -> Model:
        features = tuple(self.columns[column] for column in columns)
        samples = [c.sample(columns) for c in self.classes]
        for name, sample in zip(self.names, samples, strict=True):
            if len(sample.values) == 0 and sample.defined is None:
                raise LabError(
                    tr(
                        "Class {name} has no row that is complete in {features}.",
                        name=name,
                        features=", ".join(features),
                    )
                )
        return Model.of(self.names, features, samples, settings)


def in_natural_order(classes: Iterable[ClassData]) -> tuple[ClassData, ...]:
    return tuple(sorted(classes, key=lambda c: natural_key(c.name)))


def _fit_key(columns: Columns, settings: Settings) -> tuple[object, ...]:
    return columns, settings.covariance, settings.estimator, settings.scale, settings.units


def _remember(cache: dict[Any, Any], key: object, value: object) -> None:
    """Keep two entries: the one on show, and the one that a worker thread may be preparing."""
    if cache.get(key) is value:
        return
    cache[key] = value
    for old in [other for other in list(cache) if other != key][:-1]:
        cache.pop(old, None)
