"""The mass that a class loses to its rivals, summed along lines through its mean.

Along a line, each rival wins between or outside the roots of a quadratic, and the Gaussian's mass
between two roots is a χ probability. Only the average over directions is numerical.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import special

from ..base.arrays import Floats
from ..model.discriminant import TIE, Discriminant
from ..model.gaussian import Gaussian

# Independent sets of directions; their spread gives the standard error.
REPLICATES = 8
_BLOCK_CELLS = 1 << 13
_TABLE_STEPS = 1 << 15


@dataclass(frozen=True, eq=False)
class Rivals:
    """Rival j wins at the class's whitened point z where zᵀ·squares[j]·z + 2·slopes[j]·z + levels[j] < 0."""

    squares: Floats
    slopes: Floats
    levels: Floats

    @staticmethod
    def of(gaussian: Gaussian, index: int, rule: Discriminant) -> Rivals:
        n_features = len(gaussian.mean)
        if rule.constants[index] == np.inf:  # a class with prior 0 loses everywhere
            return Rivals(np.zeros((1, n_features, n_features)), np.zeros((1, n_features)), np.array([-1.0]))
        root = np.zeros((n_features, n_features))
        root[: len(gaussian.root)] = gaussian.root
        others = np.flatnonzero(np.isfinite(rule.constants) & (np.arange(len(rule.means)) != index))
        whiteners = rule.whiteners[others]
        own, maps = root @ rule.whiteners[index], root @ whiteners
        offsets = np.einsum("jd,jde->je", gaussian.mean - rule.means[others], whiteners)
        # Dividing each quadratic by its size changes no root, and keeps every product finite.
        sizes = np.maximum(np.abs(maps).max(axis=(1, 2)), np.abs(offsets).max(axis=1))
        largest = max(float(np.abs(own).max()), 1e-150)
        sizes = np.maximum(sizes, largest)
        maps /= sizes[:, None, None]
        offsets /= sizes[:, None]
        own, own_shares = own / largest, (largest / sizes) ** 2
        squares = maps @ maps.transpose(0, 2, 1) - own_shares[:, None, None] * (own @ own.T)
        gaps = rule.constants[others] - rule.constants[index]
        gaps[np.abs(gaps) <= TIE * rule.constants[index]] = 0.0
        squares[np.abs(squares).max(axis=(1, 2)) <= TIE * own_shares * np.square(own).sum()] = 0.0
        slopes = np.einsum("jde,je->jd", maps, offsets)
        levels = np.square(offsets).sum(axis=1) + np.clip(gaps / sizes / sizes, -1e100, 1e100)
        twins = ~squares.any(axis=(1, 2)) & (np.abs(offsets).max(axis=1) <= TIE) & (gaps == 0)
        slopes[twins], levels[twins] = 0.0, np.where(others[twins] < index, -1.0, 1.0)
        return Rivals(squares, slopes, levels)

    def exact_loss(self) -> float | None:
        """The lost mass where it needs no average: no rival, one flat boundary, or one feature."""
        count, n_features = self.slopes.shape
        if count == 0:
            return 0.0
        if count == 1 and not self.squares.any():
            slope, level = 2 * float(np.linalg.norm(self.slopes)), float(self.levels[0])
            return float(special.ndtr(-level / slope)) if slope else float(level < 0)
        return self.loss(np.ones((1, 1))) if n_features == 1 else None

    def loss(self, directions: Floats) -> float:
        """The mean lost mass of the lines with these (features, lines) directions."""
        count = directions.shape[1]
        step = max(_BLOCK_CELLS // len(self.levels), 256)
        total = sum(self._losses(directions[:, s : s + step]).sum() for s in range(0, count, step))
        return min(max(float(total) / count, 0.0), 1.0)

    def _losses(self, directions: Floats) -> Floats:
        n_features = len(directions)
        b, c = self.slopes @ directions, self.levels[:, None]
        a = np.einsum("jdn,dn->jn", self.squares @ directions, directions) if self.squares.any() else 0 * b
        a[a == 0] = 1e-290  # a flat boundary is a quadratic with one root far away
        reach = np.maximum(b * b - a * c, 0.0)
        with np.errstate(all="ignore"):
            pivot = -(b + np.copysign(np.sqrt(reach), b))  # the form of the roots that loses no digits
            one = pivot / a
            other = np.where(reach > 0, c / pivot, one)
        starts, stops = (
            _mass_to(np.minimum(one, other), n_features),
            _mass_to(np.maximum(one, other), n_features),
        )
        # The class keeps what lies inside every outer rival's roots and outside every inner rival's.
        outer = a < 0
        low = np.where(outer, starts, -0.5).max(axis=0)
        high = np.maximum(np.where(outer, stops, 0.5).min(axis=0), low)
        stops = _sorted(np.minimum(np.maximum(np.where(outer, starts, stops), low), high))
        starts = _sorted(np.minimum(np.maximum(starts, low), high))
        # With both ends sorted apart, each interval of a union overlaps only the one before it.
        np.maximum(starts[1:], stops[:-1], out=starts[1:])
        return np.asarray(1 - (high - low) + (stops - starts).sum(axis=0))


def _sorted(ends: Floats) -> Floats:
    """Sorted along the first axis, which NumPy does slowly when it is short."""
    if len(ends) > 4:
        return np.sort(ends, axis=0)
    for last in range(1, len(ends)):
        for row in range(last, 0, -1):
            ends[row - 1], ends[row] = (
                np.minimum(ends[row - 1], ends[row]),
                np.maximum(ends[row - 1], ends[row]),
            )
    return ends


def _mass_to(radii: Floats, n_features: int) -> Floats:
    """The signed mass of a line from the mean to each radius; the whole line runs from −½ to ½."""
    if n_features == 1:
        return np.asarray(special.ndtr(radii) - 0.5)
    far, bases, rises = _mass_table(n_features)
    indices = (np.clip(radii, -far, far) + far) * (_TABLE_STEPS / (2 * far))
    steps = indices.astype(np.intp)
    return np.asarray(bases.take(steps) + rises.take(steps) * (indices - steps))


@lru_cache(maxsize=8)
def _mass_table(n_features: int) -> tuple[float, Floats, Floats]:
    """Interpolating in this is right to 1e-7, and several times quicker than the χ distribution itself."""
    far = math.sqrt(n_features) + 9
    radii = np.linspace(-far, far, _TABLE_STEPS + 1)
    masses = np.copysign(special.chdtr(n_features, radii**2), radii) / 2
    return far, masses, np.diff(masses, append=masses[-1])


def directions(n_features: int, count: int, seed: int) -> Floats:
    """(features, count) evenly spread unit vectors, each of them uniformly distributed."""
    if n_features == 2:
        angles = (np.arange(count) + np.random.default_rng(seed).random()) * (np.pi / count)
        return np.array([np.cos(angles), np.sin(angles)])
    if n_features == 3:
        return np.asarray(_rotation(seed) @ _spiral(count))
    normals = even_normals(n_features, count, seed)
    return np.asarray(normals / np.linalg.norm(normals, axis=0))


def even_normals(n_features: int, count: int, seed: int) -> Floats:
    """(features, count) standard normal points from a scrambled Sobol sequence; count is a power of 2."""
    from scipy.stats import qmc  # slow to load

    sobol, step = qmc.Sobol(n_features, rng=seed), min(count, 4096)  # each call holds Python's lock
    uniform = np.concatenate([sobol.random(step) for _ in range(count // step)]) + 2.0**-31
    return np.ascontiguousarray(special.ndtri(uniform).T)


@lru_cache(maxsize=8)
def _spiral(count: int) -> Floats:
    """A Fibonacci spiral over half of the sphere, since a line runs both ways."""
    heights = (np.arange(count) + 0.5) / count
    angles, radii = np.arange(count) * (np.pi * (3 - math.sqrt(5))), np.sqrt(1 - heights**2)
    return np.array([radii * np.cos(angles), radii * np.sin(angles), heights])


@lru_cache(maxsize=512)
def _rotation(seed: int) -> Floats:
    rotation, triangle = np.linalg.qr(np.random.default_rng(seed).standard_normal((3, 3)))
    return np.asarray(rotation * np.sign(np.diag(triangle)))
