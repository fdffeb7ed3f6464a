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
from ..base.parallel import joined_blocks, map_blocks, serial_product
from .single_precision import SinglePrecision

# Costs this close, relative to their size, differ by rounding alone.
TIE = 1e-13
_BLOCK_CELLS = 1 << 17
_MIN_ROWS = 256
_MAX_DOTS = 100  # einsum is slower to call than vecdot, and quicker for each sum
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
    ) -> Discriminant:
        """Costs count from 1 upwards, so that one relative tolerance finds ties in any units."""
        baseline = constants.min() - 1
        return Discriminant(means, whiteners, constants - baseline, baseline, features=features)

    @staticmethod
    def euclidean(means: Floats, features: tuple[str, ...] = ()) -> Discriminant:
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
            len(points) * self.means.size < _MIN_SINGLE_PRECISION_CELLS
            or len(self.means) == 1
            or self._single_precision is None
        ):
            return names.take(self._decide_exactly(points))
        decisions = np.empty(len(points), dtype=names.dtype)
        doubtful = self._single_precision.decide(points, names, decisions)
        if len(doubtful):
            try:
                decisions[doubtful] = names.take(self._decide_exactly(points[doubtful]))
            except LabError:
                require_finite(points, tr("The points"), self.features)  # names the row among all
                raise
        return decisions

    @cached_property
    def _single_precision(self) -> SinglePrecision | None:
        return SinglePrecision.of(self.means, self.whiteners, self.constants)

    def _decide_exactly(self, points: Floats) -> Ints:
        def choose(rows: slice) -> Ints:
            squared = self._squared_of(points, rows)
            squared += self._stacked[2]
            return first_best(squared)

        return joined_blocks(choose, len(points), self._step)

    def _table(self, points: Floats, fill: Callable[[Floats, Floats], object]) -> Floats:
        table = np.empty((len(self.means), len(points)))
        map_blocks(lambda rows: fill(self._squared_of(points, rows), table[:, rows]), len(points), self._step)
        return table.T

    @cached_property
    def _step(self) -> int:
        """The points in a block that stays in the cache."""
        return max(_BLOCK_CELLS // len(self.means[0]), _MIN_ROWS)

    @cached_property
    def _stacked(self) -> tuple[Floats, Floats, Floats]:
        """The means, whiteners and constants, for points that are columns."""
        return self.means[:, :, None], self.whiteners.transpose(0, 2, 1), self.constants[:, None]

    @np.errstate(over="ignore", invalid="ignore")
    def _squared_of(self, points: Floats, rows: slice) -> Floats:
        """(classes, rows)."""
        block, (means, whiteners, _) = np.ascontiguousarray(points[rows].T), self._stacked
        # Few points go through all classes in one product; many go a class at a time, to stay in the cache.
        group = self._step // len(points) or 1
        if group >= len(means):
            squared = self._whitened_squares(block, means, whiteners)
        else:
            squared = np.empty((len(means), block.shape[1]))
            for some in (slice(first, first + group) for first in range(0, len(means), group)):
                self._whitened_squares(block, means[some], whiteners[some], squared[some])
        if not np.maximum.reduce(squared, None) < np.inf:
            require_finite(points, tr("The points"), self.features)
            raise too_far()
        return squared

    def _whitened_squares(
        self, block: Floats, means: Floats, whiteners: Floats, out: Floats | None = None
    ) -> Floats:
        offsets = block - means  # each class's own mean comes off first, so that offsets cost no digits
        whitened = offsets if self.plain else serial_product(whiteners, offsets)
        squared: Floats = (
            np.vecdot(whitened, whitened, axis=1, out=out)
            if len(means) * block.shape[1] <= _MAX_DOTS
            else np.einsum("kdn,kdn->kn", whitened, whitened, out=out)
        )
        return squared


def too_far() -> LabError:
    return LabError(tr("A point is too far from the data: its D² is beyond 1e308."))


def posteriors_of(costs: Floats, out: Floats) -> Floats:
    """Fill `out` with the posteriors for Bayes's (classes, points) costs, which are used up."""
    weights = relative_weights(costs)
    np.divide(weights, weights.sum(axis=0), out=out)
    return out


def relative_weights(costs: Floats) -> Floats:
    """In place of Bayes's (classes, ...) costs, each class's p(x|ω)P(ω), up to a factor for each point."""
    costs -= costs.min(axis=0) - 1  # exp has a branch for 0, and scattered zeros make it much slower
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
