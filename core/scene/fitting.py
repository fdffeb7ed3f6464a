"""From a scene to its model."""

from dataclasses import replace

import numpy as np

from ..base.errors import LabError
from ..base.language import tr
from ..base.listing import listed
from ..model.class_sample import ClassSample
from ..model.model import Model
from .scene import Scene

# Fits of more cells than this can take longer than a few frames.
_QUICK_CELLS, _QUICK_ROBUST_CELLS = 1_000_000, 2_000


def fit_scene(scene: Scene, previous: Model | None = None) -> Model:
    """Whatever still holds of the `previous` model is kept, so a change of priors, losses or view refits nothing."""
    if previous is not None and _has_same_gaussians(scene, previous):
        model = (
            previous
            if previous.names == scene.data.names
            else replace(previous, labels=np.array(scene.data.names))
        )
        return model if model.settings == scene.settings else model.deciding_by(scene.settings)
    samples: list[ClassSample] = []
    for data in scene.data.classes:
        key = data.sample_key(scene.columns)
        sample = next((old for old in (previous.samples if previous else ()) if old.key == key), None)
        samples.append(sample := sample or data.sample(scene.columns))
        if len(sample.values) == 0 and sample.defined is None:
            raise LabError(
                tr(
                    "Class {name} has no row that is complete in {features}.",
                    name=data.name,
                    features=listed(scene.features),
                )
            )
    return Model.of(scene.data.names, scene.features, samples, scene.settings)


def is_slow_to_fit(scene: Scene, previous: Model) -> bool:
    limit = _QUICK_ROBUST_CELLS if scene.settings.estimator == "robust" else _QUICK_CELLS
    factorising = len(scene.data.classes) * len(scene.columns) ** 3 // 20  # takes as long as so many cells
    return scene.data.cells + factorising > limit and not _has_same_gaussians(scene, previous)


def _has_same_gaussians(scene: Scene, model: Model) -> bool:
    keys = [data.sample_key(scene.columns) for data in scene.data.classes]
    return model.settings.of_fit == scene.settings.of_fit and keys == [sample.key for sample in model.samples]
