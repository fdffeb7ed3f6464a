"""Each class's samples and mean, with a ring round any that are picked out."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.drawn import MAX_DRAWN

from ..common.memo import Memo
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from .shells import emphasis

# In a flat view crowded classes are drawn in turns, so that none lies wholly on top of another.
_TURNS = 8
_SORTS_PER_RADIAN = 6


class SampleLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.sprites = Sprites(has_depth=True)
        self._order, self._n_sorted = Memo[None](), 0

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        mode = frame.mode
        shown = (mode.highlight, mode.editing, mode.concealed, frame.cuts_projection, frame.focus)
        return frame.classes, *shown, *frame.territory_inputs

    def draw(self, frame: Frame) -> None:
        classes, style, mode, size = frame.classes, frame.style, frame.mode, marker_size(frame)
        count, solid = len(classes.marks), frame.space.dimension == 3
        picked = _picked(frame)
        alpha = 0.38 if frame.cuts_projection or (picked and not mode.editing) else 1.0
        # One call for all, since each costs more than its points do.
        ends = np.cumsum([len(world) for world in classes.samples.values()], dtype=np.intp)
        *of_samples, of_means = np.split(np.broadcast_to(frame.enclosed(classes.marks), count), ends)
        held = dict(zip(classes.samples, of_samples, strict=True))
        turns = _TURNS if count > 200 and not solid else 1
        groups = [
            SpriteGroup(
                Marker(classes.markers[k], size), part, classes.colours[k], alpha * _weight(frame, k)
            )._replace(has_depth=True, enclosed=held[k][turn::turns])
            for turn in range(turns)
            for k, world in classes.samples.items()
            for part in [world[turn::turns]]
        ]
        mean = Marker("mean", style.size * (17 if mode.editing else 13))
        means = [
            SpriteGroup(mean, world, classes.colours[k], emphasis(frame, k))._replace(
                has_depth=not mode.editing, enclosed=inside
            )
            for (k, world), inside in zip(classes.means.items(), of_means, strict=True)
        ]
        # A mean would be lost under many samples, but must not hide one of a few.
        few = count <= 60 and not mode.editing
        groups = means + groups if few else groups + means
        for k in picked.keys() & set(classes.visible):
            world = frame.space.samples_in_world(picked[k], k, len(classes.names))
            groups.append(SpriteGroup(Marker("ring", 2.2 * size), world, style.foreground))
            groups.append(SpriteGroup(Marker(classes.markers[k], size), world, classes.colours[k]))
        self.sprites.draw(groups, style.pixel_ratio)
        self._order, self._n_sorted = Memo[None](), solid * (count if few else count - len(means))

    def update(self, frame: Frame) -> None:
        super().update(frame)
        if self._n_sorted:
            toward = frame.viewport.toward
            # While the view turns, an order that is a few degrees old does not show.
            direction = (toward * _SORTS_PER_RADIAN).round() if frame.mode.moving else toward
            self._order.get((direction.tobytes(),), lambda: self.sprites.sort(toward, self._n_sorted))


def _picked(frame: Frame) -> dict[int, Floats]:
    """Each class's ringed rows. Those that are not fitted are drawn only here."""
    highlight, model, scene, none = frame.mode.highlight, frame.model, frame.scene, np.empty(0, np.intp)
    if highlight is None or frame.mode.concealed:
        return {}
    rows, others = highlight.rows_in(model), highlight.unfitted_in(model)
    limit = MAX_DRAWN // max(len({*rows, *others}), 1)
    return {
        k: np.vstack(
            [
                model.samples[k].values[rows.get(k, none)[:limit]],
                frame.space.placed(
                    scene.data.classes[k].values[others.get(k, none)[:limit]][:, scene.columns]
                ),
            ]
        )
        for k in {*rows, *others}
    }


def _weight(frame: Frame, index: int) -> float:
    """A crowd of other classes' samples would bury a territory."""
    buries = (
        frame.territory_of is not None and frame.territory_of[0] != index and len(frame.classes.marks) > 200
    )
    return 0.35 if buries and frame.focus is None else emphasis(frame, index)


def marker_size(frame: Frame) -> float:
    count = len(frame.classes.marks)
    return float(frame.style.size * (9.0 if count <= 60 else max(9.0 * (60 / count) ** 0.22, 4.2)))
