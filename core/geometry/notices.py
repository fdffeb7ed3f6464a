"""What a viewer must be told to read the picture rightly."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..base.language import tr
from ..base.listing import listed
from ..model.model import Model
from ..scene.scene import Scene
from .drawn import MAX_DRAWN
from .space import Space, whitening_of


@dataclass(frozen=True)
class Notice:
    short: str
    long: str


def view_notices(scene: Scene, model: Model, space: Space) -> dict[str, Notice]:
    view = scene.view
    notices = {}
    if space.stretched:
        notices["stretched"] = Notice(
            tr("Axes are stretched"),
            tr(
                "The ranges differ more than 5×, so each axis has its own scale. Lengths and angles are distorted."
            ),
        )
    if space.is_projection:
        notices["projection"] = Notice(
            tr("A projection of {count} features: shells are shadows", count=len(scene.columns)),
            tr(
                "The model uses every feature. A point outside a shadow is outside that shell, but inside proves "
                "nothing. The shares in the legend are those of the shadows."
            ),
        )
        if view.boundaries or view.slice != "off":
            notices["cut"] = Notice(
                tr("Regions hold for the selected point alone"),
                tr(
                    "They are cut through the selected point, with its hidden coordinates, so other points fade."
                ),
            )
    if whitening := whitening_of(scene, model):
        notices["whitened"] = Notice(
            tr(
                "Whitened for class {name}: {amount:.0%}", name=model.names[whitening[0]], amount=whitening[1]
            ),
            tr("When whitening is complete, the class's shells are spheres and its D is plain distance."),
        )
    if scene.selected is not None and (missing := np.isnan(scene.coordinates[scene.selected])).any():
        names = listed(list(compress(scene.features, missing)), 3)
        notices["unmeasured"] = Notice(
            tr(
                "{point} lacks {names}: ◇ is where the mean would put it",
                point=scene.points[scene.selected].name,
                names=names,
            ),
            tr("The point is the whole line or plane. The regions hold for complete points, and not for it."),
        )
    if space.n_outside:
        notices["outside"] = Notice(
            tr("Far samples outside the box: {count}", count=space.n_outside),
            tr("They are fitted like the rest. The Checks tab lists them, and Fit Everything shows them."),
        )
    if sum(model.counts) > MAX_DRAWN:
        notices["subsample"] = Notice(
            tr(
                "Up to {drawn:,} of {total:,} samples drawn; all are fitted",
                drawn=MAX_DRAWN,
                total=sum(model.counts),
            ),
            tr("The drawn samples are a seeded random choice, with equal room for each class."),
        )
    return notices
