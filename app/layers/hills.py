"""With two features: each class's p(x|ω)P(ω) as a hill above the regions."""

import numpy as np

from mahalanobis_lab.core.geometry.boundaries import Boundaries
from mahalanobis_lab.core.geometry.hills import hill_heights, hills

from ..common.memo import Memo
from ..common.style import rgba, shortened
from ..drawing.batch import Batch
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.label_layout import clearest
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes

_MAX_NAMED = 12


class HillLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.surface, self.outlines = Batch("surface", writes_depth=True), Strokes("hidden")
        self.stem, self.labels = Strokes(), Sprites()
        self._found: Boundaries | None = None
        self._outlined, self._labelled = Memo[None](), Memo[None]()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (frame.classes, frame.curves) if frame.space.has_hills else ()

    def draw(self, frame: Frame) -> None:
        shown = frame.space.has_hills and frame.classes.shells
        found = self._found = hills(frame.curves, frame.classes.shells) if shown else None
        if found is None:
            for batch in self.batches:
                batch.hide()
            return
        colours = np.array([rgba(colour) for colour in frame.classes.colours])[found.classes[:, 0]]
        self.surface.show(
            found.vertices, found.triangles, normal=found.normals, ahead=colours, behind=colours
        )

    def update(self, frame: Frame) -> None:
        super().update(frame)
        if (found := self._found) is not None:
            self._outlined.get((found, frame.viewport), lambda: self._outline(frame, found))
            point = (frame.selected_predictions, frame.scene.selected, frame.mode.concealed)
            self._labelled.get((found, frame.viewport, *point), lambda: self._label(frame))

    def _outline(self, frame: Frame, found: Boundaries) -> None:
        segments, vertices = found.silhouette(frame.viewport.toward)
        rims = found.edges.reshape(len(frame.classes.shells), -1, 2, 3)
        lines = [
            Lines(
                np.concatenate([segments[found.classes[vertices, 0] == k], rim]),
                frame.classes.colours[k],
                1.6,
            )
            for k, rim in zip(frame.classes.shells, rims, strict=True)
        ]
        self.outlines.draw(lines, frame.style.size)

    def _label(self, frame: Frame) -> None:
        """Each summit's name, and a stem from the selected point through every hill's height there."""
        classes, style, unit = frame.classes, frame.style, frame.style.text_height
        summits, lines = hill_heights(frame.curves, np.zeros(len(classes.names))), []
        named = list(classes.shells)[:_MAX_NAMED]
        texts = [Text(shortened(classes.names[k], 18), unit, bold=True, tag=True) for k in named]
        anchors = np.array([(*classes.means[k][:2], summits[k]) for k in named])
        pixels, sizes = (
            frame.viewport.to_screen(anchors),
            np.array([size_of(t, style.pixel_ratio) for t in texts]),
        )
        placed = clearest(pixels, sizes, np.empty((0, 4)), 0.5 * unit)
        groups = [
            SpriteGroup(text, anchor, classes.colours[k], offset=box.offset_from(pixel))
            for k, text, anchor, pixel, (box, _) in zip(
                named, texts, anchors, pixels.tolist(), placed, strict=True
            )
        ]
        predictions = frame.selected_predictions
        if frame.scene.selected is not None and not (frame.mode.concealed or predictions.missing.any()):
            foot, heights = (
                frame.points[frame.scene.selected],
                hill_heights(frame.curves, predictions.distances[0]),
            )
            tops = {k: (*foot[:2], heights[k]) for k in sorted(classes.shells, key=heights.__getitem__)}
            lines.append(Lines([foot, list(tops.values())[-1]], style.accent, 1.8))
            groups += [
                SpriteGroup(Marker("dot", 10 * style.size), top, classes.colours[k])
                for k, top in tops.items()
            ]
        self.stem.draw(lines, style.size)
        self.labels.draw(groups, style.pixel_ratio)
