"""Leave-one-out of the shrunk Σ. A sample changes every class's shrinkage, so their Σ are factorised in batches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import NOISE_MARGIN, Floats
from ..base.linalg import gram
from ..model.estimation import shrinkage
from ..model.model import Model

_BUDGET = 3e9  # samples × classes × (features + 10)³, or about two seconds
_BLOCK_CELLS = 1 << 17


@dataclass(frozen=True, eq=False)
class ShrunkDowndates:
    model: Model

    def applies(self) -> bool:
        model = self.model
        affordable = sum(model.counts) * len(model.counts) * (len(model.features) + 10) ** 3 <= _BUDGET
        if not affordable or min(model.counts) < 3 or any(sample.defined for sample in model.samples):
            return False
        moments = [sample.moments for sample in model.samples]
        varies = np.array([np.sqrt(m.scatter_diagonal / m.count) > NOISE_MARGIN * m.noise for m in moments])
        return model.settings.covariance == "class" and bool(
            varies.any(axis=0).all() and varies.any(axis=1).all()
        )

    def whitened(self, index: int, gaps: Floats) -> tuple[Floats, Floats, Floats]:
        """As `Downdates._whitened`, with a change of ln|Σ| for every class."""
        step = _BLOCK_CELLS // gaps.shape[1] ** 2 + 1
        parts = [
            self._block(index, gaps[..., start : start + step]) for start in range(0, gaps.shape[2], step)
        ]
        squared, changes, left = (np.concatenate(column, axis=-1) for column in zip(*parts, strict=True))
        return squared, changes, left

    def _block(self, index: int, gaps: Floats) -> tuple[Floats, Floats, Floats]:
        model, (_, d, n) = self.model, gaps.shape
        counts = np.array(model.counts) - (np.arange(len(gaps)) == index)
        divisors = counts - (model.settings.estimator != "mle")
        taken = gaps[index].T * np.sqrt(
            counts[index] / (counts[index] + 1)
        )  # the scatter loses its outer product
        pooled, own = self._scatters.sum(axis=0).diagonal(), self._scatters[index].diagonal()
        left = np.minimum(
            (1 - taken**2 / pooled).min(axis=1), 1 - (taken**2 / pooled).sum(axis=1) / (own / pooled).sum()
        )
        usable = (left > 1e-7)[:, None]
        taken = taken * usable  # the caller refits the others
        units = np.sqrt((pooled - taken**2) / divisors.sum())
        squared, changes = np.empty((2, len(gaps), n))
        # With the offset as one more row, the Cholesky factor's last row is the whitened offset.
        bordered = np.empty((n, d + 1, d + 1))
        inner, diagonal = bordered[:, :d, :d], np.einsum("nii->ni", bordered)
        for k, scatter in enumerate(self._scatters):
            inner[:] = scatter - taken[:, :, None] * taken[:, None] if k == index else scatter
            inner /= (divisors[k] * units)[:, :, None] * units[:, None]
            level, power = diagonal[:, :d].mean(axis=1), np.einsum("nij,nij->n", inner, inner) / d**2
            fraction = shrinkage(level, power, int(counts[k]), d)
            inner *= 1 - fraction[:, None, None]
            diagonal[:, :d] += (fraction * level)[:, None]
            bordered[:, d, :d] = bordered[:, :d, d] = gaps[k].T / units
            bordered[:, d, d] = 1e300
            factors = np.linalg.cholesky(bordered)
            squared[k] = np.square(factors[:, d, :d]).sum(axis=1)
            pivots = np.einsum("nii->ni", factors)[:, :d] * units
            changes[k] = 2 * np.log(pivots).sum(axis=1) - model.gaussians[k].log_det
        return squared, changes, left

    @cached_property
    def _scatters(self) -> Floats:
        return np.array(
            [gram((sample.moments.root * self.model.scaling.gain).T) for sample in self.model.samples]
        )
