"""One Gaussian, factorised once, with its rank judged independently of units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..base.arrays import EPSILON, NOISE_MARGIN, Flags, Floats, as_floats, require_finite, signed
from ..base.errors import LabError, SingularCovarianceError
from ..base.language import tr
from ..base.linalg import below_diagonal, cholesky_root, gram, joined_root, triangular_inverses
from .discriminant import Discriminant

_FLATTEST = 1e-13


@dataclass(frozen=True)
class Singularity:
    """Why a Σ has no inverse."""

    kind: Literal["few", "constant", "dependent"]
    rank: int
    columns: tuple[int, ...] = ()
    needed: int = 0
    count: int = 0


@dataclass(frozen=True, eq=False)
class Gaussian:
    mean: Floats
    root: Floats  # Σ = rootᵀ·root
    log_det: float = -math.inf
    singularity: Singularity | None = None
    _whitener: Floats | None = None

    @staticmethod
    def from_root(mean: Floats, root: Floats, noise: Floats | float = 0.0) -> Gaussian:
        """`noise` is the rounding error of the data behind each feature."""
        return Gaussian.from_roots([mean], [root], np.reshape(noise, (1, -1)))[0]

    @staticmethod
    def from_roots(means: Sequence[Floats], roots: Sequence[Floats], noises: Floats) -> list[Gaussian]:
        """Several at once, which is much quicker than one by one."""
        triangles, margins = _square_triangles(roots), NOISE_MARGIN * noises
        deviations = np.sqrt(np.add.reduce(triangles * triangles, 1))
        constant = deviations <= margins
        divisors = np.where(constant, np.inf, deviations)
        standard, errors = triangles / divisors[:, None], margins / divisors
        # For the usual few features, lists are quicker to reduce than arrays.
        pivots = np.abs(standard.diagonal(0, 1, 2)).tolist()
        flat = [min(own) <= _FLATTEST for own in pivots]
        if any(flat):
            identity = np.eye(len(means[0]))
            inverses = triangular_inverses(np.where(np.reshape(flat, (-1, 1, 1)), identity, standard))
        else:
            inverses = triangular_inverses(standard)
        sizes, whiteners = np.add.reduce(np.abs(inverses), (1, 2)).tolist(), inverses / divisors[:, :, None]
        found = []
        for k, (mean, spreads, own_errors) in enumerate(
            zip(means, deviations.tolist(), errors.tolist(), strict=True)
        ):
            # The inverse's size bounds the least singular value, which nearly always spares the SVD.
            doubtful = flat[k] or sizes[k] * (_FLATTEST + sum(own_errors)) > 0.5
            singularity = _singularity_of(standard[k], constant[k], errors[k]) if doubtful else None
            if singularity or flat[k]:
                last = len(mean) - 1
                cause = singularity or Singularity("dependent", last, (last,))
                found.append(Gaussian(mean, roots[k], singularity=cause))
            else:
                log_det = 2 * math.fsum(map(math.log, spreads + pivots[k]))
                found.append(Gaussian(mean, triangles[k], log_det, None, whiteners[k]))
        return found

    @staticmethod
    def from_covariance(mean: ArrayLike, covariance: ArrayLike) -> Gaussian:
        """A Gaussian that a user states. A Σ that is not positive definite is refused with the reason."""
        centre = require_finite(np.atleast_1d(as_floats(mean, "μ")), "μ")
        matrix = require_finite(np.atleast_2d(as_floats(covariance, "Σ")), "Σ")
        n_features = len(centre)
        if centre.ndim != 1 or n_features == 0 or matrix.shape != (n_features, n_features):
            raise LabError(tr("Σ must be {d} × {d}, to match μ.", d=n_features))
        deviations, correlations = correlations_of(matrix)
        return Gaussian.from_root(centre, _correlation_root(correlations) * deviations)

    @property
    def whitener(self) -> Floats:
        """W such that D = ‖(x − μ)·W‖."""
        if self._whitener is None:
            raise SingularCovarianceError(tr("Σ has no inverse."))
        return self._whitener

    def squared_distances(self, points: Floats) -> Floats:
        """D² of each of the (points, features)."""
        return Discriminant(self.mean[None], self.whitener[None], np.zeros(1)).squared(points)[:, 0]

    def marginal(self, kept: Flags) -> Gaussian:
        if kept.all():
            return self
        return Gaussian.from_root(self.mean[kept], self.root[:, kept])

    @cached_property
    def covariance(self) -> Floats:
        return gram(self.root.T)

    @property
    def deviations(self) -> Floats:
        return np.sqrt(np.diag(self.covariance))

    @property
    def log_volume(self) -> float:
        """The log of the volume inside the D = 1 shell."""
        half = len(self.mean) / 2
        return half * math.log(math.pi) - math.lgamma(half + 1) + self.log_det / 2

    def principal_axes(self) -> tuple[Floats, Floats]:
        """The D = 1 shell's semi-axes, longest first, and their directions as rows."""
        _, lengths, directions = np.linalg.svd(self.root, full_matrices=False)
        return lengths, signed(directions)

    def draw(self, count: int, generator: np.random.Generator) -> Floats:
        # The triangular root is unique, so a seed gives the same samples with any LAPACK.
        triangle = joined_root([self.root])
        triangle *= np.where(np.diag(triangle) < 0, -1.0, 1.0)[:, None]
        return np.asarray(self.mean + generator.standard_normal((count, len(triangle))) @ triangle)


def _square_triangles(roots: Sequence[Floats]) -> Floats:
    """The same Σs' upper triangular roots, stacked, with rows of zeros where a root has too few."""
    n_features = roots[0].shape[1]
    stack = np.zeros((len(roots), n_features, n_features))
    for k, root in enumerate(roots):
        stack[k, : len(root)] = root if len(root) <= n_features else joined_root([root])
    if np.count_nonzero(stack[:, below_diagonal(stack.shape[1:])]):
        return np.array([joined_root([root]) for root in stack])
    return stack


def _singularity_of(standard: Floats, constant: Flags, errors: Floats) -> Singularity | None:
    """From the root of the standardised features, and each one's rounding error."""
    _, spreads, directions = np.linalg.svd(standard)
    flat = np.pad(spreads, (0, len(errors) - len(spreads))) <= _FLATTEST + np.abs(directions) @ errors
    rank = len(errors) - int(flat.sum())
    if constant.any():
        return Singularity("constant", rank, _indices(constant))
    if flat.any():
        return Singularity("dependent", rank, _indices(np.linalg.norm(directions[flat], axis=0) > 1e-6))
    return None


def covariance_from(deviations: Floats, correlations: Floats) -> Floats:
    if (deviations <= 0).any():
        raise LabError(tr("Every standard deviation must be above zero."))
    return correlations * np.outer(deviations, deviations)


def correlations_of(covariance: Floats) -> tuple[Floats, Floats]:
    """The standard deviations and the correlation matrix."""
    variances = np.diag(covariance)
    if (variances <= 0).any():
        index = int(np.argmax(variances <= 0)) + 1
        raise LabError(tr("Σ is not positive definite: variance {i} is not above zero.", i=index))
    deviations = np.sqrt(variances)
    return deviations, covariance / np.outer(deviations, deviations)


def _correlation_root(correlations: Floats) -> Floats:
    for row, column in np.argwhere(np.abs(correlations - correlations.T) > 1e-9)[:1] + 1:
        raise LabError(tr("Σ is not symmetric: entries ({i}, {j}) and ({j}, {i}) differ.", i=row, j=column))
    for row, column in np.argwhere(np.abs(np.triu(correlations, 1)) >= 1)[:1]:
        raise LabError(
            tr(
                "Σ is not positive definite: features {i} and {j} would have correlation {r:.4g}, "
                "which must lie strictly between −1 and 1.",
                i=row + 1,
                j=column + 1,
                r=correlations[row, column],
            )
        )
    values = np.linalg.eigvalsh(correlations)
    if values[0] <= NOISE_MARGIN * EPSILON * len(values):
        raise LabError(
            tr(
                "Σ is not positive definite: its correlations cannot all hold at once "
                "(their matrix has the eigenvalue {value:.3g}).",
                value=values[0],
            )
        )
    return cholesky_root(correlations)


def _indices(flags: ArrayLike) -> tuple[int, ...]:
    return tuple(np.flatnonzero(flags).tolist())
