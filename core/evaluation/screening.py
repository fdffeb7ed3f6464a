"""Outliers: each sample's and test point's D, with the chance of a larger one in clean data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import Flags, Floats, Ints
from ..base.progress import Progress, no_progress, part
from ..model.coverage import COVERAGE
from ..model.model import Model
from .cutoffs import class_distributions, cutoff, cutoffs_of, require_coverage
from .distributions import ClassDistributions
from .work import blocks


@dataclass(frozen=True, eq=False)
class QuantilePlot:
    """Points in rising order. A large class is thinned, except for its farthest samples."""

    indices: Ints  # places in `model.samples[k].values`
    expected: Floats  # D
    observed: Floats
    flagged: Flags


@dataclass(frozen=True, eq=False)
class ClassOutliers:
    distances: Floats  # D of each of `model.samples[k].values` from its own class
    distributions: ClassDistributions
    cutoff: float  # for those samples; infinite where they are too few to tell
    point_cutoff: float  # for a new point

    @property
    def flagged(self) -> Ints:
        return np.flatnonzero(self.distances > self.cutoff)

    def tails(self, indices: Ints | None = None) -> Floats:
        """The tail probabilities of some or all samples."""
        return self.distributions.own.sf(
            np.square(self.distances if indices is None else self.distances[indices])
        )

    def farthest(self, limit: int) -> Ints:
        """The indices of the samples with the largest D, largest first."""
        rest = len(self.distances) - limit
        indices = np.argpartition(self.distances, rest)[rest:] if rest > 0 else np.arange(len(self.distances))
        return indices[np.lexsort((indices, -self.distances[indices]))]

    def quantile_plot(self, limit: int) -> QuantilePlot:
        count = len(self.distances)
        ranks = np.arange(count)
        if count > limit:
            top = limit // 4
            # Evenly through the bulk, ever denser in the tail, and then every sample.
            bulk = np.linspace(0, count - top, limit // 2, endpoint=False)
            tail = count - np.geomspace(top + 1, count, limit // 4)
            ranks = np.unique(np.concatenate([bulk, tail.clip(0), ranks[count - top :]]).astype(np.intp))
        indices = np.argsort(self.distances)[ranks]
        observed = self.distances[indices]
        distribution = self.distributions.own
        expected = (
            observed if distribution.kind == "fixed" else np.sqrt(distribution.isf(1 - (ranks + 0.5) / count))
        )
        return QuantilePlot(indices, expected, observed, observed > self.cutoff)


@dataclass(frozen=True, eq=False)
class PointOutliers:
    distances: Floats  # (points, classes); NaN for a singular class
    tails: Floats
    far: Flags  # (points,): beyond every class's cutoff


@dataclass(frozen=True, eq=False)
class Outliers:
    model: Model
    coverage: float
    classes: tuple[ClassOutliers | None, ...]  # None for a singular class

    def quantile_plots(self) -> dict[int, QuantilePlot]:
        """By class index, for the classes that have samples and an inverse."""
        groups = {index: group for index, group in enumerate(self.classes) if group and len(group.distances)}
        return {index: group.quantile_plot(max(3000 // len(groups), 200)) for index, group in groups.items()}

    def of_points(self, points: ArrayLike) -> PointOutliers:
        """New points, in the data's own units."""
        scaled = self.model.scaled(points)
        squared, n_missing = self.model.terms(scaled).squared.T, np.isnan(scaled).sum(axis=1)
        tails, whole = (
            np.full(squared.shape, np.nan),
            [found and found.distributions for found in self.classes],
        )
        for count in np.unique(n_missing).tolist():
            rows = n_missing == count
            for index, laws in enumerate(
                class_distributions(self.model, n_missing=count) if count else whole
            ):
                if laws:
                    tails[rows, index] = laws.new.sf(squared[rows, index])
        cutoffs = np.array([found.point_cutoff if found else np.nan for found in self.classes])
        far = np.sqrt(squared) > cutoffs_of(self.model, scaled, cutoffs, self.coverage)
        return PointOutliers(np.sqrt(squared), tails, np.asarray(far.all(axis=1)))


def outliers(model: Model, coverage: float = COVERAGE, progress: Progress = no_progress) -> Outliers:
    """Each class's samples against its cutoff, which 1 − coverage of clean samples exceed.

    Parameters
    ----------
    model
        A model from `fit` or `from_gaussians`.
    coverage
        The share of clean samples that lie within the cutoff.
    progress
        Called with the fraction done.
    """
    require_coverage(coverage)
    distributions = class_distributions(model, part(progress, 0, 0.7))
    counts = [
        count if distribution else 0 for count, distribution in zip(model.counts, distributions, strict=True)
    ]
    distances = [np.empty(count) for count in counts]
    for index, rows in blocks(counts, max((1 << 17) // len(model.features), 1024), part(progress, 0.7, 1)):
        scaled = model.scaling.apply(model.samples[index].values[rows])
        distances[index][rows] = np.sqrt(model.gaussians[index].squared_distances(scaled))
    classes = (
        ClassOutliers(
            found, distribution, cutoff(distribution.own, coverage), cutoff(distribution.new, coverage)
        )
        if distribution
        else None
        for found, distribution in zip(distances, distributions, strict=True)
    )
    return Outliers(model, coverage, tuple(classes))
