"""The reweighted minimum covariance determinant (MCD) estimate, by concentration steps.

The search runs on a stack of data sets at once, since calibrating a cutoff takes a thousand fits.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from ..base.arrays import Flags, Floats, Ints
from .gaussian import Gaussian
from .moments import Moments

_KEPT_COVERAGE = 0.975
_FINALISTS = 3
_MAX_STEPS = 30


@dataclass(frozen=True)
class _Candidates:
    """Fits to subsets. Each array starts with the axes (data sets, candidates)."""

    means: Floats
    whiteners: Floats  # of the scatter
    log_dets: Floats  # −∞ for a subset that lies in a hyperplane

    @staticmethod
    def of(sets: Floats, members: Ints) -> _Candidates:
        subsets = sets[np.arange(len(sets))[:, None, None], members]
        means = np.einsum("schd->scd", subsets)[:, :, None] / members.shape[-1]
        roots = np.asarray(np.linalg.qr(subsets - means, mode="r"))
        pivots = np.abs(np.diagonal(roots, axis1=-2, axis2=-1))
        spreads = np.sqrt(np.einsum("scij,scij->scj", roots, roots))
        flat = (pivots <= 1e-12 * (spreads + np.abs(means[:, :, 0]))).any(axis=-1)
        log_dets = 2 * np.log(np.where(flat[..., None], 1.0, pivots)).sum(axis=-1)
        # One wild value also makes a subset look flat, and that is the worst subset, not the best.
        log_dets[flat] = np.where(spreads[flat].max(axis=-1) < 1e6, -np.inf, np.inf)
        means[flat], roots[flat] = 0.0, np.eye(sets.shape[-1])
        return _Candidates(means, np.linalg.inv(roots), log_dets)

    @property
    def any_flat(self) -> Flags:
        return np.asarray(np.isneginf(self.log_dets).any(axis=1))

    def squared(self, sets: Floats) -> Floats:
        whitened = (sets[:, None] - self.means) @ self.whiteners
        return np.asarray(np.einsum("scnd,scnd->scn", whitened, whitened))

    def concentrated(self, sets: Floats, size: int) -> _Candidates:
        """Refit each candidate to its `size` nearest samples, which never raises the determinant."""
        return _Candidates.of(sets, np.argpartition(self.squared(sets), size - 1)[..., :size])

    def best(self, count: int) -> _Candidates:
        indices = np.arange(len(self.means))[:, None], np.argsort(self.log_dets, kind="stable")[:, :count]
        return _Candidates(self.means[indices], self.whiteners[indices], self.log_dets[indices])


def robust_moments(samples: Floats, plain: Moments) -> Moments:
    """Moments whose scatter over n − 1 is the robust Σ. A singular or tiny class keeps its plain moments."""
    count, n_features = samples.shape
    if not can_trim(count, n_features):
        return plain
    # Where the core has so many ties that it is flat, a larger core is tried.
    for trimming in (1.0, 0.5, 0.2, 0.05):
        kept = kept_samples(samples[None], trimming)[0]
        if kept.sum() > n_features and not _is_singular(core := Moments.of(samples.compress(kept, axis=0))):
            factor = _consistency(_KEPT_COVERAGE, n_features) * (count - 1) / (core.count - 1)
            return replace(plain, mean=core.mean, root=core.root * np.sqrt(factor), noise=core.noise)
    return plain


def can_trim(count: int, n_features: int) -> bool:
    return _core_size(count, n_features, 1.0) < count


def robust_squared(sets: Floats, points: Floats) -> Floats:
    """D² of (sets, points, features) from the robust estimates of (sets, samples, features) clean data."""
    kept = kept_samples(sets)[..., None]
    counts = kept.sum(axis=1, keepdims=True)
    means = (sets * kept).sum(axis=1, keepdims=True) / counts
    whitened = (points - means) @ np.linalg.inv(np.linalg.qr((sets - means) * kept, mode="r"))
    factors = (counts[:, 0] - 1) / _consistency(_KEPT_COVERAGE, sets.shape[-1])
    return np.asarray(np.square(whitened).sum(axis=-1) * factors)


def kept_samples(sets: Floats, trimming: float = 1.0) -> Flags:
    """Which of (sets, samples, features) lie near their set's tightest core; none if that core is flat."""
    _, count, n_features = sets.shape
    generator = np.random.default_rng(0)
    limit = max(20_000, 50 * n_features)
    rows = generator.choice(count, min(count, limit), replace=False)
    centre = np.median(sets[:, rows], axis=1, keepdims=True)
    gaps = np.abs(sets[:, rows] - centre)
    spread = np.median(gaps, axis=1, keepdims=True)
    spread = np.where(spread > 0, spread, gaps.mean(axis=1, keepdims=True))
    standard = np.clip((sets - centre) / np.where(spread > 0, spread, 1.0), -1e50, 1e50)

    # Many starts are compared on a few samples; the best go on with more.
    few, many = standard[:, rows[: max(600, 5 * n_features)]], standard[:, rows]
    candidates = _starts(few, generator)
    for _ in range(2):
        candidates = candidates.concentrated(few, _core_size(few.shape[1], n_features, trimming))
    flat = candidates.any_flat
    size = _core_size(len(rows), n_features, trimming)
    candidates = candidates.best(_FINALISTS if count <= 2000 else 1).concentrated(many, size)
    for _ in range(_MAX_STEPS):
        flat |= candidates.any_flat
        before, candidates = candidates.log_dets, candidates.concentrated(many, size)
        if flat.all() or (candidates.log_dets >= before - 1e-4 * n_features).all():
            break
    squared = candidates.best(1).squared(standard)[:, 0] * size / _consistency(size / len(rows), n_features)
    return np.asarray((squared <= special.chdtri(n_features, 1 - _KEPT_COVERAGE)) & ~flat[:, None])


def _starts(sets: Floats, generator: np.random.Generator) -> _Candidates:
    """Fits to random d + 1 samples, and one start at the median."""
    _, count, n_features = sets.shape
    # With many features hardly any random subset is free of outliers, so few are worth trying.
    starts = 30 if n_features <= 15 else 5
    members = generator.random((starts, count)).argsort()[None, :, : n_features + 1]
    candidates = _Candidates.of(sets, members)
    candidates.means[:, 0], candidates.whiteners[:, 0] = 0.0, np.eye(n_features)
    return candidates


def _core_size(count: int, n_features: int, trimming: float) -> int:
    return count - int(trimming * max((count - n_features - 1) // 2, 0))


def _consistency(fraction: float, n_features: int) -> float:
    """What restores a Gaussian's Σ from the Σ of its innermost share."""
    return fraction / float(special.chdtr(n_features + 2, special.chdtri(n_features, 1 - fraction)))


def _is_singular(moments: Moments) -> bool:
    root = moments.root / np.sqrt(moments.count - 1)
    return Gaussian.from_root(moments.mean, root, moments.noise).singularity is not None
