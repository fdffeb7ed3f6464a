"""The one computation behind the quadratic rules: a whitened squared distance plus a constant per class."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Flags, Floats, Ints, require_finite
from ..base.errors import LabError
from ..base.language import tr
from ..base.parallel import map_blocks, serial_product
from .single_precision import SinglePrecision

# Costs this close, relative to their size, differ by rounding alone.
TIE = 1e-13
_BLOCK_CELLS = 1 << 17
_MIN_ROWS = 256
_MIN_SINGLE_PRECISION_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Discriminant:
    """cost of class k = ‖(x − means[k])·whiteners[k]‖² + constants[k]; the least cost wins.

    For Bayes, cost + baseline = D² + ln|Σ| − 2 ln P, and a class with prior 0 costs +∞.
    """

    means: Floats  # (classes, features)
    whiteners: Floats  # (classes, features, features)
    constants: Floats  # (classes,), none below zero
    baseline: float = 0.0
    plain: bool = False  # every whitener is I, so the product can be skipped
    features: tuple[str, ...] = ()  # for messages

    @staticmethod
    def above_one(
        means: Floats, whiteners: Floats, constants: Floats, features: tuple[str, ...]
    ) -> "Discriminant":
        """Costs count from 1 upwards, so that one relative tolerance finds ties in any units."""
        baseline = constants.min() - 1
        return Discriminant(means, whiteners, constants - baseline, baseline, features=features)

    @staticmethod
    def euclidean(means: Floats, features: tuple[str, ...] = ()) -> "Discriminant":
        count, n_features = means.shape
        identities = np.broadcast_to(np.eye(n_features), (count, n_features, n_features))
        return Discriminant(means, identities, np.zeros(count), plain=True, features=features)

    def squared(self, points: Floats) -> Floats:
        """(points, classes) squared distances, without the constants."""
        return self._table(points, lambda squared, out: np.copyto(out, squared))

    def distances(self, points: Floats) -> Floats:
        return self._table(points, lambda squared, out: np.sqrt(squared, out=out))

    def costs(self, points: Floats) -> Floats:
        return self._table(points, lambda squared, out: np.add(squared, self.constants[:, None], out=out))

    def posteriors(self, points: Floats) -> Floats:
        return self._table(
            points,
            lambda squared, out: posteriors_of(np.add(squared, self.constants[:, None], out=squared), out),
        )

    def decide(self, points: Floats, labels: NDArray[Any] | None = None) -> NDArray[Any]:
        """Each point's label, by default its class's index. A tie goes to the first class."""
        names = np.arange(len(self.means)) if labels is None else labels
        if (
            len(self.means) == 1
            or len(points) * self.means.size < _MIN_SINGLE_PRECISION_CELLS
            or self._single_precision is None
        ):
            return names.take(self._decide_exactly(points))
        decisions = np.empty(len(points), dtype=names.dtype)
        doubtful = self._single_precision.decide(points, names, decisions)
        if len(doubtful):
            try:
                decisions[doubtful] = names.take(self._decide_exactly(points[doubtful]))
            except LabError:
                require_finite(
                    points, tr("The points"), self.features
                )  # to name the row by its index among all
                raise
        return decisions

    @cached_property
    def _single_precision(self) -> SinglePrecision | None:
        return SinglePrecision.of(self.means, self.whiteners, self.constants)

    def _decide_exactly(self, points: Floats) -> Ints:
        decisions = np.empty(len(points), dtype=np.intp)

        def choose(rows: slice, squared: Floats) -> None:
            squared += self.constants[:, None]
            decisions[rows] = first_best(squared)

        self._blocks(points, choose)
        return decisions

    def _table(self, points: Floats, fill: Callable[[Floats, Floats], object]) -> Floats:
        table = np.empty((len(self.means), len(points)))
        self._blocks(points, lambda rows, squared: fill(squared, table[:, rows]))
        return table.T

    def _blocks(self, points: Floats, use: Callable[[slice, Floats], object]) -> None:
        """Hand `use` the (classes, rows) squared distances of each cache-sized block of points."""
        classes, n_features = self.means.shape
        means, whiteners = self.means[:, :, None], self.whiteners.transpose(0, 2, 1)
        step = max(_BLOCK_CELLS // n_features, _MIN_ROWS)
        # Few points go through all classes in one product; many go a class at a time, to stay in the cache.
        group = max(min(step // max(len(points), 1), classes), 1)

        def run(rows: slice) -> None:
            block = np.ascontiguousarray(points[rows].T)
            squared = np.empty((classes, block.shape[1]))
            with np.errstate(over="ignore", invalid="ignore"):
                for first in range(0, classes, group):
                    some = slice(first, first + group)
                    # Each class's own mean comes off first, so that offsets cost no digits.
                    offsets = block - means[some]
                    whitened = offsets if self.plain else serial_product(whiteners[some], offsets)
                    np.einsum("kdn,kdn->kn", whitened, whitened, out=squared[some])
            if not np.maximum.reduce(squared, None) < np.inf:
                require_finite(points, tr("The points"), self.features)
                raise too_far()
            use(rows, squared)

        map_blocks(run, len(points), step)


def too_far() -> LabError:
    return LabError(tr("A point is too far from the data: its D² is beyond 1e308."))


def posteriors_of(costs: Floats, out: Floats) -> Floats:
    """Fill `out` with the posteriors for Bayes's (classes, points) costs, which are used up."""
    weights = relative_weights(costs)
    np.divide(weights, weights.sum(axis=0), out=out)
    return out


def relative_weights(costs: Floats) -> Floats:
    """In place of Bayes's (classes, ...) costs, each class's p(x|ω)P(ω) over the greatest."""
    costs -= costs.min(axis=0)
    costs *= -0.5
    return np.exp(costs, out=costs)


def tied_for_best(costs: Floats) -> Flags:
    """Which of the (classes, ...) costs, none below zero, equal the least, to within rounding."""
    return np.asarray(costs <= np.minimum.reduce(costs) * (1 + TIE))


def first_best(costs: Floats) -> Ints:
    """The winning class for (classes, points) costs."""
    best = tied_for_best(costs)
    if len(best) > 100 or best.size < 1000:
        return np.asarray(best.argmax(axis=0))
    # argmax is slow along a short axis; the largest of descending ranks finds the same class.
    ranks = np.arange(len(best), 0, -1, dtype=np.uint8)[:, None]
    return np.asarray(np.uint8(len(best)) - (best.view(np.uint8) * ranks).max(axis=0), dtype=np.intp)
