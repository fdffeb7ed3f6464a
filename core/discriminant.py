"""The one computation behind all three rules: a whitened squared distance plus a constant per class."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from .arrays import Flags, Floats, Ints, require_finite
from .errors import LabError
from .language import tr

# Costs this close, relative to their size, differ by rounding alone.
TIE = 1e-13
_BLOCK_CELLS = 1 << 17


@dataclass(frozen=True, eq=False)
class Discriminant:
    """cost of class k = ‖(x − means[k])·whiteners[k]‖² + constants[k]; the least cost wins.

    For Bayes, cost + baseline = D² + ln|Σ| − 2 ln P, and a class with prior 0 costs +∞.
    """

    means: Floats  # (classes, features)
    whiteners: Floats  # (classes, features, features)
    constants: Floats  # (classes,), none below zero
    baseline: float = 0.0

    def squared(self, points: Floats) -> Floats:
        """(points, classes) squared distances, without the constants."""
        return self._table(points, lambda squared, out: np.copyto(out, squared))

    def distances(self, points: Floats) -> Floats:
        return self._table(points, lambda squared, out: np.sqrt(squared, out=out))

    def costs(self, points: Floats) -> Floats:
        return self._table(points, lambda squared, out: np.add(squared, self.constants[:, None], out=out))

    def posteriors(self, points: Floats) -> Floats:
        def normalise(squared: Floats, out: Floats) -> None:
            squared += self.constants[:, None]
            squared -= squared.min(axis=0)
            squared *= -0.5
            np.exp(squared, out=squared)
            np.divide(squared, squared.sum(axis=0), out=out)

        return self._table(points, normalise)

    def decide(self, points: Floats) -> Ints:
        """The index of each point's class. A tie goes to the first class."""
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
        step = max(_BLOCK_CELLS // self.means.size, 64)
        means, whiteners = self.means[:, :, None], self.whiteners.transpose(0, 2, 1)

        def run(starts: range) -> None:
            for start in starts:
                rows = slice(start, start + step)
                with np.errstate(over="ignore", invalid="ignore"):
                    # Each class's own mean is subtracted first, so that offsets cost no digits.
                    whitened = whiteners @ (np.ascontiguousarray(points[rows].T) - means)
                    squared = np.einsum("kdn,kdn->kn", whitened, whitened)
                if not squared.max() < np.inf:
                    require_finite(points, tr("The points"))
                    raise LabError(tr("A point is too far from the data: its D² is beyond 1e308."))
                use(rows, squared)

        starts = range(0, len(points), step)
        workers = min(os.cpu_count() or 1, len(starts) // 4)
        if workers < 2:
            run(starts)
            return
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(run, [starts[worker::workers] for worker in range(workers)]))


def tied_for_best(costs: Floats) -> Flags:
    """Which of the (classes, ...) costs, none below zero, equal the least, to within rounding."""
    return np.asarray(costs <= costs.min(axis=0) * (1 + TIE))


def first_best(costs: Floats) -> Ints:
    """The winning class for (classes, points) costs."""
    best = tied_for_best(costs)
    if len(best) > 100 or best.size < 1000:
        return np.asarray(best.argmax(axis=0))
    # argmax is slow along a short axis; the largest of descending ranks finds the same class.
    ranks = np.arange(len(best), 0, -1, dtype=np.uint8)[:, None]
    return np.asarray(np.uint8(len(best)) - (best.view(np.uint8) * ranks).max(axis=0), dtype=np.intp)
