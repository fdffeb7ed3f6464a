"""A ruler from each mean to the selected point, with a tick at each shell that it crosses, and its D."""

import math
from typing import NamedTuple

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.unmeasured import nearest_to_class

from ..common.memo import Memo
from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import Box, Placed, beside, overlaps
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes
from .shell_names import shell_names
from .shells import emphasis

_MAX_RULERS, _MAX_AVOIDED = 5, 20
# In text heights. A label would cover a shorter ruler; the scales in the corner give every D.
_MIN_LABELLED = 7.0


class _Ruler(NamedTuple):
    owner: int
    mean: Floats
    run: Floats
    ticks: Floats
    text: str
    distance: float  # the first that the text gives


_measured, _placed = Memo[list[_Ruler]](), Memo[list[Placed]]()  # the points' names ask too, to keep clear


class RulerLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes, self.ticks = Strokes(), Strokes("ticks")
        self.labels = Sprites()
        self._labelled: list[Placed] | None = None

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        return _inputs(frame)

    def draw(self, frame: Frame) -> None:
        lines, ticks = [], []
        for k, mean, run, positions, *_ in _measured.get(_inputs(frame), lambda: _rulers(frame)):
            colour, alpha = frame.classes.colours[k], emphasis(frame, k)
            lines.append(Lines([mean, mean + run], colour, 2.6, alpha))
            ticks.append(Lines(np.stack([positions, positions + run], axis=1), colour, 10, alpha))
        self.strokes.draw(lines, frame.style.size)
        self.ticks.draw(ticks, frame.style.size)

    def update(self, frame: Frame) -> None:
        super().update(frame)
        if (labels := ruler_labels(frame)) is not self._labelled:
            self.labels.draw([placed.label for placed in labels], frame.style.pixel_ratio)
            self._labelled = labels


def ruler_labels(frame: Frame) -> list[Placed]:
    inputs = _inputs(frame)
    around = (frame.style, frame.viewport, frame.scene.points, frame.shows_slice, frame.territory_of)
    return _placed.get(
        (*inputs, *around), lambda: _labels(frame, _measured.get(inputs, lambda: _rulers(frame)))
    )


def _inputs(frame: Frame) -> tuple[object, ...]:
    view = frame.scene.view
    shown = (measured_classes(frame, _MAX_RULERS), view.mean_lines, frame.mode.concealed, frame.focus)
    point = frame.scene.selected is not None and frame.selected_predictions.points.tobytes()
    return frame.classes, frame.levels, point, *shown


def measured_classes(frame: Frame, limit: int) -> list[int]:
    """Those with a ruler, in their order: of many, the one brought forward, the winner and the nearest by D."""
    wanted = frame.scene.view.rulers and frame.levels and frame.space.dimension > 1
    if not wanted or frame.scene.selected is None or frame.mode.concealed:
        return []
    distances = frame.selected_predictions.distances[0].tolist()
    defined = [k for k in frame.classes.shells if math.isfinite(distances[k])]
    winner = frame.selected_predictions.winners(frame.rule, 0)[0]
    return sorted(sorted(defined, key=lambda k: (k != frame.focus, k != winner, distances[k]))[:limit])


def distance_text(distance: float, levels: tuple[float, ...]) -> str:
    """Three digits, or as many as tell it from a shell's level."""
    texts = (f"{distance:#.{digits}g}".rstrip(".") for digits in range(3, 8))
    return next((text for text in texts if float(text) not in levels), f"{distance:.3g}")


def _rulers(frame: Frame) -> list[_Ruler]:
    """Lines to the means are rulers too, which give the Euclidean length."""
    predictions, measured, rulers = frame.selected_predictions, measured_classes(frame, _MAX_RULERS), []
    euclidean = frame.scene.view.mean_lines and frame.scene.selected is not None
    lengths = euclidean and not (
        frame.mode.concealed or frame.scene.view.whitening or predictions.missing.any()
    )
    for k in frame.classes.means if euclidean else measured:
        mean, shares = frame.classes.means[k], []
        run = nearest_to_class(frame.model, frame.space, predictions.points[0], k, k not in measured) - mean
        texts = [f"‖x − μ‖ = {predictions.euclidean[0, k]:.3g}"] if lengths else []
        if k in measured:
            distance = float(predictions.distances[0, k])
            texts.append(f"D = {distance_text(distance, frame.levels)}")
            shares = [level / distance for level in frame.levels if level <= distance]
        first = (predictions.euclidean if lengths else predictions.distances)[0, k]
        rulers.append(_Ruler(k, mean, run, mean + np.outer(shares, run), " · ".join(texts), first))
    return rulers


def _labels(frame: Frame, rulers: list[_Ruler]) -> list[Placed]:
    """The nearest class's label has first choice, and is not left out while another is shown."""
    style, labels = frame.style, []
    taken = [name.box for name in shell_names(frame).values()]
    points = frame.viewport.to_screen(frame.points[:_MAX_AVOIDED]).tolist()
    taken += [Box(x, y, 1.5 * style.text_height, 1.5 * style.text_height) for x, y in points]
    rulers = sorted((ruler for ruler in rulers if ruler.text), key=lambda ruler: ruler.distance)
    runs = [(ruler.run @ frame.viewport.to_pixels).tolist() for ruler in rulers]
    long = [math.hypot(*run) >= _MIN_LABELLED * style.text_height for run in runs]
    for index, (ruler, (x, y)) in enumerate(zip(rulers, runs, strict=True)):
        needed = frame.scene.view.mean_lines or (index == 0 and any(long))
        if not (long[index] or needed):
            continue
        glyph = Text(ruler.text, 0.88 * style.text_height, True, True)
        x = x if x or y else 1.0  # a ruler that is seen as a point still needs a side for its label
        size, length = size_of(glyph, style.pixel_ratio), math.hypot(x, y)
        # Just outside its own class's shells, and clear of the point's name.
        ticks = ruler.ticks
        passed = (
            float(np.linalg.norm(ticks[-1] - ruler.mean) / np.linalg.norm(ruler.run)) if len(ticks) else 1
        )
        along = ruler.mean + ruler.run * min(passed + 0.75 * size[0] / length, 0.38)
        side = math.copysign(1 / length, x)
        above, below, beyond = (y * side, -x * side), (-y * side, x * side), (-x / length, -y / length)
        places = [(along, above, 5), (along, below, 5), (ruler.mean, beyond, 12)]
        for anchor, direction, gap in places[: 2 + needed] if long[index] else places[::-1]:
            pixel = frame.viewport.to_screen(anchor).tolist()
            box = beside(pixel, size, direction, gap * style.size)
            if not any(overlaps(box, other) for other in taken):
                taken.append(box)
                colour, alpha = frame.classes.colours[ruler.owner], emphasis(frame, ruler.owner)
                labels.append(Placed(SpriteGroup(glyph, anchor, colour, alpha, box.offset_from(pixel)), box))
                break
    return labels
