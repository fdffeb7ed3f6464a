"""Leave-one-out in closed form: what removing one sample does to the scaling, the means and Σ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import NOISE_MARGIN, Flags, Floats
from ..model.model import Model
from ..model.rules import RULES, ClosedFormRule, RuleKey, Terms
from .shrunk_downdates import ShrunkDowndates

# A sample that holds all but this share of some spread leaves too few digits, so it is refitted.
_MIN_REMAINDER = 1e-6


def has_closed_form(model: Model) -> bool:
    if not all(isinstance(RULES[key], ClosedFormRule) for key in model.rules):
        return False
    covariance, estimator = model.settings.covariance, model.settings.estimator
    stated = [sample.defined is not None for sample in model.samples]
    if covariance in ("pooled", "spherical") and any(stated):
        return False
    if estimator == "shrunk" and ShrunkDowndates(model).applies():
        return True
    return all(stated) or not (
        estimator == "robust" or (estimator == "shrunk" and covariance in ("class", "pooled"))
    )


@dataclass(frozen=True, eq=False)
class Downdates:
    """Arrays have the samples on their last axis, and are in the model's scaled units."""

    model: Model

    def leaves_too_few(self, index: int) -> bool:
        """Whether Σ is singular without any one of this class's samples, by their count alone."""
        model, n_features = self.model, len(self.model.features)
        if model.samples[index].defined is not None or self._shrunk:
            return False
        if model.settings.covariance == "pooled":
            return sum(model.counts) - len(model.counts) <= n_features
        needed = {"class": n_features + 1, "diagonal": 2}.get(model.settings.covariance, 0)
        return model.counts[index] - 1 < needed

    def costs(self, index: int, rows: slice) -> tuple[dict[RuleKey, Floats], Flags]:
        """Each rule's (classes, rows) costs without each row, and the rows that need a real refit."""
        model, sample = self.model, self.model.samples[index]
        count, values = len(sample.values), np.ascontiguousarray(sample.values[rows].T)
        gaps = model.scaling.apply(values.T).T - model.means[:, :, None]
        # Without a sample, its class's mean moves away from it by this factor.
        stretch = 1.0 if sample.defined is not None else count / (count - 1)
        gaps[index] *= stretch
        weights, remainder = self._feature_weights(values)
        weighted = gaps if weights is None else gaps * weights
        euclidean = np.einsum("kdn,kdn->kn", weighted, gaps)
        invertible = not (model.is_singular or self.leaves_too_few(index))
        squared = bayes = np.broadcast_to(np.nan, euclidean.shape)
        if invertible:
            squared, log_change, left = self._whitened(index, gaps, stretch, weights, euclidean)
            constants = np.tile(model.discriminant("bayes").constants[:, None], len(left))
            constants[slice(None) if self._shrunk else index] += log_change
            bayes, remainder = squared + (constants - constants.min(axis=0) + 1), np.minimum(remainder, left)
        costs = {
            key: rule.costs_from(model, Terms(euclidean, squared, bayes))
            for key in model.rules
            if isinstance(rule := RULES[key], ClosedFormRule) and (invertible or not rule.needs_inverse)
        }
        return costs, remainder <= _MIN_REMAINDER

    def _whitened(
        self, index: int, gaps: Floats, stretch: float, weights: Floats | None, euclidean: Floats
    ) -> tuple[Floats, Floats | float, Floats]:
        """D² from each class, the change in the own class's ln|Σ|, and the share of spread left."""
        model, covariance = self.model, self.model.settings.covariance
        _, n_features, rows = gaps.shape
        if self._shrunk:
            return self._shrunk.whitened(index, gaps)
        if covariance == "identity":
            return euclidean, 0.0, np.ones(rows)
        counts = model.counts if model.shares_covariance else [model.counts[index]]
        divisor = sum(counts) - (0 if model.settings.estimator == "mle" else len(counts))
        if covariance == "spherical":
            scatter = self._pooled_scatter.sum() if weights is None else self._pooled_scatter @ weights
            left = _floored(1 - euclidean[index] / stretch / np.maximum(scatter, 1e-300))
            return euclidean * (n_features * (divisor - 1) / np.maximum(scatter * left, 1e-150)), 0.0, left
        if covariance == "diagonal":
            whitened = gaps / self._deviations[:, :, None]
        else:
            whitened = model.whiteners.transpose(0, 2, 1) @ gaps
        squared = np.einsum("kdn,kdn->kn", whitened, whitened)
        if model.samples[index].defined is not None:
            return squared, 0.0, np.ones(rows)
        shrink, pull = (divisor - 1) / divisor, 1 / (stretch * divisor)
        if covariance == "pooled":  # Sherman and Morrison's formula, for every class at once
            left = _floored(1 - pull * squared[index])
            along = np.einsum("kdn,dn->kn", whitened, whitened[index])
            return shrink * (squared + pull * along**2 / left), 0.0, left
        own = whitened[index] ** 2 if covariance == "diagonal" else squared[index][None]
        left = _floored(1 - pull * own)
        squared[index] = shrink * (own / left).sum(axis=0)
        return squared, np.log(left).sum(axis=0) - n_features * np.log(shrink), left.min(axis=0)

    def _feature_weights(self, values: Floats) -> tuple[Floats | None, Floats]:
        """Each feature's squared change of gain when the scaling is refitted, and the least share left."""
        if self.model.settings.scale == "none":
            return None, np.ones(values.shape[1])
        whole = self.model.overall
        gain = self.model.scaling.gain[:, None]
        if self.model.settings.scale == "zscore":
            varies = np.sqrt(whole.scatter_diagonal / (whole.count - 1)) > NOISE_MARGIN * whole.noise
            scores = (values - whole.mean[:, None]) * gain
            left = (whole.count - 1 - scores**2 * whole.count / (whole.count - 1)) / max(whole.count - 2, 1)
        else:
            varies = (whole.high - whole.low) / 2 > NOISE_MARGIN * whole.noise
            lowest, low, high, highest = self._extremes[:, :, None]
            spans = np.where(values == highest, high, highest) - np.where(values == lowest, low, lowest)
            left = (spans * gain / 2) ** 2
        left = np.where(varies[:, None], _floored(left), 1.0)
        return 1 / left, left.min(axis=0)

    @cached_property
    def _shrunk(self) -> ShrunkDowndates | None:
        batches = ShrunkDowndates(self.model)
        return batches if self.model.settings.estimator == "shrunk" and batches.applies() else None

    @cached_property
    def _extremes(self) -> Floats:
        """Each feature's two lowest and two highest values, in rising order."""

        def outermost(values: Floats) -> Floats:
            indices = [0, 1, -2, -1]
            return values if len(values) < 4 else np.partition(values, indices, axis=0)[indices]

        ends = [
            outermost(s.values) if len(s.values) else np.array([s.moments.low, s.moments.high])
            for s in self.model.samples
        ]
        return np.sort(np.concatenate(ends), axis=0)[[0, 1, -2, -1]]

    @cached_property
    def _deviations(self) -> Floats:
        return np.array([gaussian.deviations for gaussian in self.model.gaussians])

    @cached_property
    def _pooled_scatter(self) -> Floats:
        scatters = [sample.moments.scatter_diagonal for sample in self.model.samples]
        return np.asarray(np.sum(scatters, axis=0) * self.model.scaling.gain**2)


def _floored(remainder: Floats) -> Floats:
    return np.maximum(remainder, _MIN_REMAINDER)
