"""The camera from which the selected point's place among its best classes' outlines is exact."""

import numpy as np

from ..model.model import Model
from ..model.predictions import Predictions
from ..scene.scene import Camera, Scene
from .shells import unit_ellipsoid
from .sight_lines import true_direction
from .space import Space
from .unmeasured import nearest_to_class
from .viewport import looking_along, toward_eye


def true_view(scene: Scene, model: Model, space: Space) -> tuple[Camera, list[int]]:
    """The camera, and the one or two visible classes for which it is exact; with none it does not turn."""
    if scene.selected is None or space.dimension < 3:
        return scene.camera, []
    point = scene.coordinates[scene.selected]
    ranking = Predictions.of(model, point[None]).ranking(model.rule_or_fallback(scene.view.rule), 0)
    visible = (k for k in ranking if model.names[k] not in scene.view.hidden_classes)
    shells = {k: shell for k in visible if (shell := unit_ellipsoid(model, space, k))}
    best = list(shells)[:2]
    if not best:
        return scene.camera, []
    pair, world = (
        [shells[k] for k in best],
        np.array([nearest_to_class(model, space, point, k) for k in best]),
    )
    toward = true_direction(pair, world, toward_eye(scene.camera))
    subject = np.vstack(
        [s.scaled(int(s.distances(at)) + 1).vertices() for s, at in zip(pair, world, strict=True)]
    )
    # The opposite direction is as exact, and a view from below the floor is hard to read.
    return looking_along(-toward if toward[2] < 0 else toward, space, subject), best
