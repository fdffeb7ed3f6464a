"""Choosing features and classes in a scene that already exists: a built-in or a saved one."""

from dataclasses import replace

import numpy as np

from ..base.errors import LabError
from ..base.language import tr
from ..base.typed_numbers import join_names
from ..model.api import UNLABELLED
from ..scene.data_edits import use_columns, with_classes
from ..scene.dataset import ClassData
from ..scene.scene import Scene
from .choices import NO_LABEL, ChoiceNeeded, Choices, Layout, find_all, name_key


def narrowed(scene: Scene, choices: Choices) -> Scene:
    """The scene with only the chosen features and classes. Its test points stay."""
    if choices.layout != Layout():
        raise not_a_table(scene)
    if choices.features is not None:
        scene = _with_features(scene, choices)
    if choices.classes is not None:
        kept = sorted(find_all(choices.classes, scene.data.names, "classes"))
        scene = with_classes(scene, tuple(scene.data.classes[index] for index in kept))
    label = name_key(str(choices.label))
    if choices.label is None or label == "class":
        return scene
    if label != NO_LABEL:
        message = tr("{name} has its classes already. Its label can only be “none”.", name=scene.data.name)
        raise ChoiceNeeded(message, "label")
    return _as_one_group(scene)


def not_a_table(scene: Scene) -> LabError:
    return LabError(
        tr("{name} is not a data file: only its features and classes can be chosen.", name=scene.data.name)
    )


def _with_features(scene: Scene, choices: Choices) -> Scene:
    names = scene.data.columns
    columns = find_all(choices.features or (), names, "features", range(1, len(names) + 1))
    scene = use_columns(scene, columns)
    units = tuple(unit for unit in scene.settings.units if unit[0] in scene.features)
    return scene.with_settings(units=units).with_view(shown_columns=())


def _as_one_group(scene: Scene) -> Scene:
    options = (("classes", join_names(scene.data.names)), ("label", NO_LABEL))
    group = ClassData(UNLABELLED, np.empty((0, len(scene.data.columns))), np.empty(0, np.intp))
    scene = (
        scene.with_settings(priors="counts")
        .with_losses(None, None)
        .with_view(hidden_classes=(), boundary_classes=None, whitened_class=None)
    )
    scene = with_classes(scene, (group.joined(*scene.data.classes),))
    reopening = scene.data.reopening and replace(scene.data.reopening, options=options)
    return replace(scene, data=replace(scene.data, reopening=reopening))
