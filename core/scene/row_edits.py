"""Setting rows aside: excluding them by hand, or holding them out to test on. Each returns a new scene."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints
from ..base.errors import LabError
from ..base.language import tr
from .dataset import ClassData, Use
from .scene import Scene

TEST_USES = (Use.HELD_OUT, Use.TEST_FILE)


def exclude_rows(scene: Scene, rows: Mapping[int, Ints]) -> Scene:
    """`rows` are indices in each class's values. A test file's rows stay as they are."""
    return _changed(scene, rows, (Use.FITTED, Use.HELD_OUT), Use.EXCLUDED)


def restore_rows(scene: Scene, rows: Mapping[int, Ints] | None = None) -> Scene:
    """By default, all that were excluded."""
    every = {k: np.arange(len(data.values)) for k, data in enumerate(scene.data.classes)}
    return _changed(scene, every if rows is None else rows, (Use.EXCLUDED,), Use.FITTED)


def split_rows(scene: Scene, share: float, seed: int) -> Scene:
    """Hold out this share of every class, in place of any other test rows."""
    if not 0 < share < 1:
        raise LabError(tr("The share to hold out lies between 0 and 1, such as 0.3 or 30%."))
    if seed < 0:
        raise LabError(tr("The seed must be 0 or more."))
    scene, generator, held = without_test_rows(scene), np.random.default_rng(seed), {}
    for k, data in enumerate(scene.data.classes):
        rows = data.rows(scene.columns)
        held[k] = generator.permutation(rows)[: max(min(int(share * len(rows) + 0.5), len(rows) - 1), 0)]
    if not any(map(len, held.values())):
        raise LabError(tr("There are too few samples to hold any out."))
    return _changed(scene, held, (Use.FITTED,), Use.HELD_OUT)


def without_test_rows(scene: Scene) -> Scene:
    """A split's rows are fitted again, and a test file's are dropped."""

    def without(data: ClassData) -> ClassData:
        if (data.row_uses == Use.TEST_FILE).any():
            data = data.take(np.flatnonzero(data.row_uses != Use.TEST_FILE))
        return data.with_uses(
            np.where(data.row_uses == Use.HELD_OUT, Use.FITTED, data.row_uses).astype(np.uint8)
        )

    if not scene.data.count(*TEST_USES):
        return scene
    return replace(scene, data=replace(scene.data, classes=tuple(map(without, scene.data.classes))))


def held_out_rows(scene: Scene) -> list[Ints]:
    """For each class, the indices of the test rows that have a value in some feature."""
    chosen = (np.flatnonzero(np.isin(data.row_uses, TEST_USES)) for data in scene.data.classes)
    return [
        rows[~np.isnan(data.values[rows][:, scene.columns]).all(axis=1)]
        for data, rows in zip(scene.data.classes, chosen, strict=True)
    ]


def held_out_points(scene: Scene) -> list[Floats] | None:
    """Those rows in the features, or None if there are none."""
    if not scene.data.count(*TEST_USES):
        return None
    pairs = zip(scene.data.classes, held_out_rows(scene), strict=True)
    return [data.values[rows][:, scene.columns] for data, rows in pairs]


def _changed(scene: Scene, rows: Mapping[int, Ints], before: tuple[Use, ...], after: Use) -> Scene:
    classes = list(scene.data.classes)
    for k, indices in rows.items():
        uses: NDArray[np.uint8] = classes[k].row_uses.copy()
        if len(changed := indices[np.isin(uses[indices], before)]):
            uses[changed] = after
            classes[k] = data = classes[k].with_uses(uses)
            if not len(data.rows(scene.columns)) and not (data.definition and data.definition.exact):
                raise LabError(
                    tr(
                        "That would leave class {name} without a sample. Remove the class instead.",
                        name=data.name,
                    )
                )
    return (
        scene
        if tuple(classes) == scene.data.classes
        else replace(scene, data=replace(scene.data, classes=tuple(classes)))
    )
