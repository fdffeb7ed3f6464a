"""With one feature: the curves of the chosen kind, the shells as chords, and the rule's thresholds."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.slices import as_segments
from mahalanobis_lab.core.results.risks import action_name

from ..common.style import shortened
from ..drawing.frame import Frame
from ..drawing.glyphs import Text, size_of
from ..drawing.label_layout import Box, overlaps
from ..drawing.layer import Layer
from ..drawing.sprites import SpriteGroup, Sprites
from ..drawing.strokes import Lines, Strokes


class CurveLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = Strokes()
        self.sprites = Sprites()

    def inputs(self, frame: Frame) -> tuple[object, ...]:
        if frame.space.dimension > 1:
            return ()
        return (
            frame.classes,
            frame.curves,
            frame.rule,
            frame.levels,
            frame.shows_regions,
            frame.mode.concealed,
            frame.viewport.pixels_per_unit,
        )

    def draw(self, frame: Frame) -> None:
        lines, names = _curves(frame) if frame.space.dimension == 1 else ([], [])
        self.strokes.draw(lines, frame.style.size)
        self.sprites.draw([*names, *_apart(frame, _threshold_labels(frame))], frame.style.pixel_ratio)


def _curves(frame: Frame) -> tuple[list[Lines], list[SpriteGroup]]:
    classes, style, curves = frame.classes, frame.style, frame.curves
    nodes = curves.nodes(frame.thresholds)
    values = curves.values(nodes)
    lines, names = [Lines(curves.in_world(np.array([-1.0, 1.0]), 0), style.muted)], []
    if curves.kind == "ratio":
        first, second = (shortened(classes.names[k], 10) for k in curves.pair)
        name = Text(f"p(x|{second}) / p(x|{first})", style.text_height, tag=True)
        shift = size_of(name, style.pixel_ratio)[0] / 2 + 4
        title = SpriteGroup(
            name, (-1, frame.space.half[1], 0), style.foreground, offset=(shift, style.text_height)
        )
        ratio_lines, labels = _ratio(frame, nodes, values[0])
        return [*lines, *ratio_lines], [title, *labels]
    shown = [*classes.shells, *range(len(classes.names), len(values))]
    for k in shown:
        colour = classes.action_colours[k]
        lines.append(Lines(as_segments(curves.in_world(nodes, values[k])), colour, 2.4))
        # A name goes on its curve: above the class's mean or, for a risk, where the curves lie apart.
        x = float(
            np.clip(nodes[values[k].argmax()], -0.55, 0.55) if curves.kind == "risks" else classes.means[k][0]
        )
        text = action_name(frame.model, k) if curves.kind == "risks" else classes.names[k]
        name = Text(shortened(text, 18), style.text_height, bold=True, tag=True)
        anchor = curves.in_world(x, float(np.interp(x, nodes, values[k])))
        names.append(SpriteGroup(name, anchor, colour, offset=(0, -0.9 * style.text_height)))
        if curves.of_densities:
            levels = np.array(frame.levels)[:, None]
            ends = (x + levels * (-1, 1) * np.linalg.norm(classes.shells[k].axes[:, 0])).clip(-1, 1)
            heights = curves.values(x + levels[:, 0] * np.linalg.norm(classes.shells[k].axes[:, 0]))[k]
            lines.append(Lines(curves.in_world(ends, heights[:, None]), colour, 1.2, 0.8, dash=6))
    return lines, _apart(frame, sorted(names, key=lambda name: -np.asarray(name.anchors)[1]))


def _ratio(frame: Frame, nodes: Floats, values: Floats) -> tuple[list[Lines], list[SpriteGroup]]:
    """The curve, as far as the box goes, and the level at which it meets each of the pair's thresholds."""
    curves, style = frame.curves, frame.style
    segments = as_segments(curves.in_world(nodes, values.clip(curves.axis.low, curves.axis.high)))
    inside = np.abs(values) <= curves.axis.high
    levels = np.interp(frame.thresholds[np.abs(frame.thresholds) < 1], nodes, values)
    levels = (
        np.unique(levels[np.abs(levels) < curves.axis.high].round(3))
        if len(frame.classes.names) == 2
        else levels[:0]
    )
    labels = []
    for level in levels.tolist():
        name = Text(tr("threshold {value}", value=f"{level + 0:.3g}".replace("-", "−")), style.text_height)
        offset = (size_of(name, style.pixel_ratio)[0] / 2 + 4, -0.66 * style.text_height)
        labels.append(SpriteGroup(name, curves.in_world(-1, level), style.warning, offset=offset))
    lines = [
        Lines(segments[inside[1:] | inside[:-1]], style.foreground, 2.4),
        Lines(curves.in_world(np.array([-1.0, 1.0]), levels[:, None]), style.warning, 1.6, dash=7),
    ]
    return lines, labels


def _threshold_labels(frame: Frame) -> list[SpriteGroup]:
    if frame.intervals is None:
        return []
    (axis,), style = frame.space.axes, frame.style
    digits = 3 + max(int(np.log10(max(-axis.low, axis.high) / (axis.high - axis.low))) + 1, 0)
    cuts = np.where(np.abs(frame.intervals.cuts) < 1e-9 * (axis.high - axis.low), 0, frame.intervals.cuts)
    shown = np.abs(frame.thresholds) < 1
    return [
        SpriteGroup(
            Text(f"{value:.{digits}g}".replace("-", "−"), style.text_height),
            (position, frame.space.half[1], 0),
            style.foreground,
            offset=(0, -0.66 * style.text_height),
        )
        for value, position in zip(cuts[shown], frame.thresholds[shown], strict=True)
    ]


def _apart(frame: Frame, labels: list[SpriteGroup]) -> list[SpriteGroup]:
    """A label that would cover an earlier one goes a line higher or, failing that, is left out."""
    placed: dict[Box, SpriteGroup] = {}
    for label in labels:
        x, y = frame.viewport.to_screen(np.asarray(label.anchors, dtype=float)).tolist()
        width, height = size_of(label.glyph, frame.style.pixel_ratio)
        for rise in (label.offset[1], label.offset[1] - height + 2):
            box = Box(x, y + rise, width + 4, height)
            if not any(overlaps(box, other) for other in placed):
                placed[box] = label._replace(offset=(0, rise))
                break
    return list(placed.values())
