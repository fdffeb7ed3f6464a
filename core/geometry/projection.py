"""The directions along which more than three features are shown."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, signed
from ..base.language import tr
from ..evaluation.discriminants import Discriminants, overall_deviations
from ..model.model import Model
from ..scene.scene import Projection, Scene

_LEAST_SHOWN_SPREAD = 1e-4


@dataclass(frozen=True)
class Basis:
    """shown = (data − origin)·forward, and a step along the shown axes is step·backward in the data."""

    origin: Floats
    forward: Floats  # (features, shown)
    backward: Floats  # (shown, features)
    names: tuple[str, ...]


def basis_of(scene: Scene, model: Model) -> Basis:
    if projection_of(scene) == "columns":
        indices = [scene.columns.index(column) for column in shown_columns(scene)]
        picks, gain = np.eye(len(scene.columns))[indices], model.scaling.gain
        names = tuple(model.scaling.names[index] for index in indices)
        # The hidden columns sit at their means.
        origin = (
            model.scaling.offset
            if len(indices) == len(gain)
            else np.where(picks.any(axis=0), model.scaling.offset, model.overall.mean)
        )
        return Basis(origin, (picks * gain).T, picks / gain, names)
    whole, spread = model.overall, overall_deviations(model.overall)
    total = whole.root / spread
    if projection_of(scene) == "principal":
        _, sizes, directions = np.linalg.svd(total)
        shares = np.pad(sizes**2, (0, 3)) / max((sizes**2).sum(), 1e-300)
        backward = signed(directions[:3])
        forward, names = backward.T, tuple(f"PC{i + 1} ({shares[i]:.0%})" for i in range(3))
    else:
        forward, backward, names = _fisher(Discriminants.of(model, _LEAST_SHOWN_SPREAD), total)
    return Basis(
        whole.mean, forward / spread[:, None], backward * np.where(spread < np.inf, spread, 0), names
    )


def possible_projections(scene: Scene) -> tuple[Projection, ...]:
    """The best is last. Both kinds of axes are found from samples, and Fisher's from several classes."""
    if len(scene.columns) <= 3 or any(c.definition and len(c.values) < 2 for c in scene.data.classes):
        return ("columns",)
    return ("columns", "principal", "fisher") if len(scene.data.classes) > 1 else ("columns", "principal")


def projection_of(scene: Scene) -> Projection:
    possible = possible_projections(scene)
    return scene.view.projection if scene.view.projection in possible else possible[-1]


def shown_columns(scene: Scene) -> tuple[int, ...]:
    """The data's columns on the axes: the chosen three, filled up with the first in use."""
    if len(scene.columns) <= 3:
        return scene.columns
    chosen = [column for column in scene.view.shown_columns if column in scene.columns]
    return tuple(dict.fromkeys([*chosen, *scene.columns]))[:3]


def feature_arrows(model: Model, forward: Floats) -> Floats:
    """(features, 3): each feature's correlation with each axis of the world, over all samples."""
    root = model.overall.root
    features, scores = (
        part / np.maximum(np.linalg.norm(part, axis=0), 1e-300) for part in (root, root @ forward)
    )
    return np.asarray(features.T @ scores * (overall_deviations(model.overall) < np.inf)[:, None])


def _fisher(found: Discriminants, total: Floats) -> tuple[Floats, Floats, tuple[str, ...]]:
    """Fisher's discriminants, then the principal components of what they leave out."""
    whiten, colour, axes, count = found.whiten, found.colour, found.axes, min(3, len(found.strengths))
    rest = axes[count:]
    # The residual's spread is judged on the standardised features; whitened, it is the same every way.
    residual = np.linalg.svd(total @ whiten @ rest.T @ rest @ colour)[2][: 3 - count]
    filled = np.linalg.qr(np.concatenate([axes[:count], residual @ whiten @ rest.T @ rest]).T)[0].T
    filled = signed(filled @ colour) @ whiten
    names = [tr("Fisher {number}", number=i + 1) for i in range(count)]
    names += [tr("Residual {number}", number=i + 1) for i in range(3 - count)]
    return whiten @ filled.T, filled @ colour, tuple(names)
