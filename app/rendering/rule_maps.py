"""The comparison's maps: each rule's regions on a plane, and where the rules differ."""

import math
from dataclasses import dataclass

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPen

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.geometry.rule_fields import field_in_world
from mahalanobis_lab.core.geometry.slices import Plane, borders, compared_regions
from mahalanobis_lab.core.model.rules import RuleKey, rule_name

from ..common.style import shortened
from ..drawing.frame import Frame
from ..layers.slice import tints
from .icons import image_of, marker_image

_COARSE_PIXELS, _FINE_PIXELS = 100, 400
_BORDER_GRID = 48
_MAX_POINTS = 40
_GAP = 8


@dataclass(frozen=True, eq=False)
class RuleMap:
    rule: RuleKey | None  # None for the map of disagreement
    image: QImage | None  # None where the rule is undefined
    borders: Floats  # (n, 2, 2) segments on the plane
    share: float = 0.0  # of the map on which the rules differ

    def title(self, frame: Frame) -> str:
        if self.rule is None:
            return tr("Differ on {share:.0%} of this map", share=self.share)
        if frame.scene.selected is None or self.image is None:
            return rule_name(self.rule)
        return f"{rule_name(self.rule)} → {shortened(frame.selected_predictions.decision_text(self.rule, 0), 10)}"

    def paint(self, painter: QPainter, frame: Frame, plane: Plane, rect: QRectF) -> None:
        painter.setPen(QPen(QColor(frame.style.foreground), 1.1))
        if self.image is None:
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, tr("undefined"))
        else:
            painter.drawImage(rect, self.image)
            for segment in _to_pixels(self.borders, rect).reshape(-1, 4).tolist():
                painter.drawLine(QLineF(*segment))
            _draw_points(painter, frame, plane, rect)
        painter.setPen(QColor(frame.style.muted))
        painter.drawRect(rect)


def rule_maps(frame: Frame, plane: Plane) -> list[RuleMap]:
    style, pixels, none = (
        frame.style,
        _COARSE_PIXELS if frame.mode.moving else _FINE_PIXELS,
        np.empty((0, 2, 2)),
    )
    decided, differing = compared_regions(frame.model, frame.space, frame.anchor, plane, pixels)
    palette, maps = tints(frame.classes.action_colours, style, 0.45), []
    for rule in frame.model.all_rules:
        if rule in decided:
            costs = field_in_world(frame.model, rule, frame.space, frame.anchor)
            lines = none if frame.mode.moving else borders(costs, plane, _BORDER_GRID)
            maps.append(RuleMap(rule, image_of(palette.take(decided[rule][::-1], axis=0)), lines))
        else:
            maps.append(RuleMap(rule, None, none))
    marked = tints([style.background, style.accent], style, 0.75).take(differing[::-1], axis=0)
    return [*maps, RuleMap(None, image_of(marked), none, float(differing.mean()))]


def map_rects(size: QSizeF, line: float, count: int, plane: Plane) -> list[QRectF]:
    """Where each map is drawn: in as many rows as make them largest, each under a line of text."""
    across, up = np.linalg.norm(plane.steps, axis=1).tolist()

    def cell(n_columns: int) -> tuple[float, float]:
        return size.width() / n_columns, (size.height() - line - 2) / math.ceil(count / n_columns)

    def scale(n_columns: int) -> float:
        return float(min((cell(n_columns)[0] - _GAP) / across, (cell(n_columns)[1] - line - 2) / up))

    n_columns = max(range(1, count + 1), key=scale)
    first = QRectF(0, 0, max(scale(n_columns) * across, 40), max(scale(n_columns) * up, 40))
    width, height = min(cell(n_columns)[0], first.width() + 3 * line), cell(n_columns)[1]
    first.moveCenter(QPointF((size.width() - (n_columns - 1) * width) / 2, (height + line) / 2))
    return [first.translated(i % n_columns * width, i // n_columns * height) for i in range(count)]


def paint_maps(painter: QPainter, size: QSizeF, frame: Frame, plane: Plane, maps: list[RuleMap]) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    line, centred = painter.fontMetrics().height() + 4, Qt.AlignmentFlag.AlignCenter
    for rule_map, rect in zip(maps, map_rects(size, line, len(maps), plane), strict=True):
        rule_map.paint(painter, frame, plane, rect)
        painter.setPen(QColor(frame.style.foreground))
        heading = QRectF(rect.left() - 60, rect.top() - line, rect.width() + 120, line)
        painter.drawText(heading, centred, rule_map.title(frame))
    painter.setPen(QColor(frame.style.muted))
    painter.drawText(QRectF(0, size.height() - line - 2, size.width(), line), centred, _caption(frame, plane))


def _caption(frame: Frame, plane: Plane) -> str:
    if frame.scene.view.slice == "camera" and frame.space.dimension == 3:
        return tr("The plane that faces the camera, through the selected point")
    space, ranges = frame.space, []
    for step, arrow in zip(plane.steps[: space.dimension], "→↑", strict=False):
        along = int(np.abs(step).argmax())
        axis, ends = (
            space.axes[along],
            (plane.centre[along] + step[along] * np.array([-1, 1])) / space.half[along],
        )
        low, high = axis.low + (ends + 1) / 2 * (axis.high - axis.low)
        digits = 2 + int(np.log10(max(-low, high) / max(high - low, 1e-300)) + 1)
        text = f"{shortened(axis.name, 20)} {low:.{digits}g} … {high:.{digits}g} {arrow}"
        ranges.append(text if axis.numbered else "")
    return "     ".join(ranges).replace(" -", " −")


def _to_pixels(positions: Floats, rect: QRectF) -> Floats:
    return np.asarray(
        positions * (rect.width() / 2, -rect.height() / 2) + (rect.center().x(), rect.center().y())
    )


def _draw_points(painter: QPainter, frame: Frame, plane: Plane, rect: QRectF) -> None:
    """Only the means and test points that lie on the plane, since the colours hold nowhere else."""
    classes, foreground = frame.classes, frame.style.foreground
    marks = [("mean", classes.colours[k], mean, 11) for k, mean in classes.means.items()]
    marks += [("diamond", foreground, point, 9) for point in frame.points[:_MAX_POINTS]]
    marks = [] if frame.space.is_projection else marks
    if frame.scene.selected is not None:
        chosen = frame.points[frame.scene.selected]
        marks += [("ring", foreground, chosen, 15), ("diamond", foreground, chosen, 8)]
    normal = plane.normal
    for shape, colour, world, size in marks:
        position = plane.to_plane(world)
        if np.abs(position).max() <= 1 and abs((world - plane.centre) @ normal) < 1e-9:
            side = size * max(rect.width() / 200, 1)
            x, y = (_to_pixels(position, rect) - side / 2).tolist()
            painter.drawImage(QRectF(x, y, side, side), marker_image(shape, colour))
