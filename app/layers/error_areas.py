"""Under one feature's weighted densities: the areas that are errors, and the part that Bayes would save."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Flags, Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.intervals import Intervals, error_areas
from mahalanobis_lab.core.scene.scene import Scene

from ..common.style import Style, shortened
from ..drawing.fills import Area, Fills
from ..drawing.frame import Frame
from ..drawing.glyphs import Marker, Text, size_of
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites

_MAX_ITEMISED = 2


def key_room(scene: Scene, style: Style) -> float:
    """The pixels to keep free at the top."""
    keyed = len(scene.columns) == 1 and len(scene.data.classes) > 1 and scene.view.regions
    return 2.8 * style.text_height * keyed


class ErrorAreaLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.fills, self.key = Fills(), Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return (
            (frame.classes, frame.curves, frame.rule, frame.viewport.box.tobytes()) if _wanted(frame) else ()
        )

    def draw(self, frame: Frame) -> None:
        decided = frame.intervals if _wanted(frame) else None
        self.fills.draw(_areas(frame, decided) if decided else [])
        self.key.draw(_key(frame, decided) if decided else [], frame.style.pixel_ratio)


def _wanted(frame: Frame) -> bool:
    plotted = frame.space.dimension == 1 and frame.curves.kind == "weighted"
    return plotted and frame.shows_regions and not frame.model.is_singular


def _areas(frame: Frame, decided: Intervals) -> list[Area]:
    curves, space = frame.curves, frame.space
    nodes = curves.nodes(frame.thresholds)
    ends = np.stack([nodes[:-1], nodes[1:]], axis=1)
    values = curves.values(nodes)
    heights = np.stack([values[:, :-1], values[:, 1:]], axis=2)
    actions = decided.action_at(space.origin[0] + ends.mean(axis=1) * space.backward[0, 0])
    kept = actions < len(heights)
    chosen = heights[np.where(kept, actions, 0), np.arange(len(ends))]

    def strip(low: Floats, high: Floats, where: Flags) -> Floats:
        corners = np.concatenate([curves.in_world(ends, side) for side in (low, high)], axis=1)[where]
        return corners[:, [0, 1, 2, 2, 1, 3]].reshape(-1, 3, 3)

    areas = [
        Area(strip(0 * chosen, heights[k], kept & (actions != k)), frame.classes.colours[k], 0.5)
        for k in frame.classes.visible
    ]
    highest = heights.max(axis=0)
    return [
        *areas,
        Area(strip(chosen, highest, kept & (highest > chosen).any(axis=1)), frame.style.accent, 0.85),
    ]


def _key(frame: Frame, decided: Intervals) -> list[SpriteGroup]:
    """In two lines above the thresholds' labels."""
    found, style, classes = error_areas(frame.model, decided), frame.style, frame.classes
    names = [
        shortened(name, 8) for name in classes.names[: _MAX_ITEMISED * (len(classes.names) <= _MAX_ITEMISED)]
    ]
    lines = (
        [("", tr("Error"), found.by_class.sum()), *zip(classes.colours, names, found.by_class, strict=False)],
        [
            (style.accent, tr("of which reducible"), found.reducible),
            (style.neutral, tr("rejected"), found.rejected),
        ],
    )
    unit, corner, groups = 0.9 * style.text_height, frame.viewport.box[1], []
    for number, entries in enumerate(lines):
        x, y = 0.0, style.text_height * (1.2 * number - 4.3)
        for colour, name, share in reversed([entry for entry in entries if not number or entry[2] > 1e-9]):
            text = Text(f"{name}: {100 * share:.1f} %", unit, bold=not colour)
            width = size_of(text, style.pixel_ratio)[0]
            groups.append(SpriteGroup(text, corner, style.foreground, offset=(x - width / 2, y)))
            if colour:
                groups.append(
                    SpriteGroup(Marker("square", unit), corner, colour, 0.8, (x - width - 0.4 * unit, y))
                )
            x -= width + 1.3 * unit
    return groups
