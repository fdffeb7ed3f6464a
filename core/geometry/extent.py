"""How much of the data's space the view's box holds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..model.model import Model
from .drawn import drawn_rows
from .projection import Basis

_PADDING = 1.04
# The bulk is the middle four fifths of every class. A sample this many of its widths away is left outside.
_FENCE = 6.0
_MIN_TRIMMED = 8  # samples in a class


@dataclass(frozen=True, eq=False)
class Extent:
    """Along the shown axes."""

    centre: Floats
    half: Floats
    shells: list[tuple[Floats, Floats]]  # the mean and the root of Σ of each shell that is framed
    n_outside: int  # of the drawn samples


def extent_of(model: Model, basis: Basis, reach: float, classes: Sequence[int]) -> Extent:
    """A box round the bulk of the drawn samples, and round the shells at D = `reach`.

    It also holds the shells of the samples' own Σ, so that it stays put when the settings change.
    """
    shells, samples, bulk = [], [], []
    rows = drawn_rows(model.counts)
    for k in classes:
        sample, gaussian = model.samples[k], model.gaussians[k]
        own = [(model.scaling.undo(gaussian.mean), gaussian.root / model.scaling.gain)]
        if sample.defined is None:
            own.append((sample.moments.mean, sample.moments.root / np.sqrt(max(len(sample.values) - 1, 1))))
        shells += [((mean - basis.origin) @ basis.forward, root @ basis.forward) for mean, root in own]
        samples.append((sample.values[rows[k]] - basis.origin) @ basis.forward)
        bulk.append(_middle(samples[-1]) if sample.defined is None else _corners(*shells[-1], 1.3))
    drawn, middle = np.concatenate(samples), np.concatenate(bulk)
    low, high = middle.min(axis=0), middle.max(axis=0)
    fence = np.where(high > low, (_FENCE + 0.5) * (high - low), np.inf)
    strays = np.abs(drawn - (low + high) / 2) > fence
    # A stray sample swells its class's shells, which are then left out along that axis too.
    fence = np.where(strays.any(axis=0), fence, np.inf)
    corners = np.array([_corners(mean, root, reach) for mean, root in shells])
    swollen = (np.abs(corners - (low + high) / 2) > fence).any(axis=1, keepdims=True)
    every = np.concatenate([np.where(strays, low, drawn), *np.where(swollen, low, corners)])
    low, high = every.min(axis=0), every.max(axis=0)
    half = (high - low) / 2 * _PADDING
    flat = half <= 1e-14 * np.maximum(np.abs(high), np.abs(basis.origin) @ np.abs(basis.forward))
    filler = np.maximum(half[~flat].max() / 2 if not flat.all() else 1.0, 1e-6 * np.abs(high))
    framed = [shell for shell, left_out in zip(shells, swollen.any(axis=(1, 2)), strict=True) if not left_out]
    return Extent((low + high) / 2, np.where(flat, filler, half), framed, int(strays.any(axis=1).sum()))


def _corners(mean: Floats, root: Floats, level: float) -> Floats:
    return np.asarray(mean + np.outer((-level, level), np.linalg.norm(root, axis=0)))


def _middle(values: Floats) -> Floats:
    trimmed = max(len(values) // 10, 1) if len(values) >= _MIN_TRIMMED else 0
    return np.sort(values, axis=0)[[trimmed, -1 - trimmed]]
