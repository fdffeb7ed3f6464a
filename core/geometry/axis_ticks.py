"""Where each axis has its ticks in the world."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from .densities import Curves
from .space import Axis, Space
from .ticks import round_step, ticks

_MAX_TICKS = 10


@dataclass(frozen=True)
class AxisTicks:
    name: str
    positions: tuple[float, ...]  # along the axis, in the world
    labels: tuple[str, ...]


def axis_ticks(space: Space, curves: Curves, box: Floats, gap: float) -> tuple[AxisTicks, ...]:
    """Each axis's ticks within the box, at least about `gap` apart. Axes on one scale share their step."""
    axes, spans, box = list(space.axes), [(-half, half) for half in space.half.tolist()], box.copy()
    if space.dimension == 1 or space.has_hills:
        up, base = space.dimension, space.baseline
        axes.append(curves.axis)
        spans[up] = (base, spans[up][1])
        box[:, up] = np.maximum(box[:, up], (base, base + 1e-3))
    gap = max(gap, float(np.ptp(box, axis=0).max()) / _MAX_TICKS)
    found = []
    for axis, (start, end), shown in zip(axes, spans, box.T, strict=False):
        low, high = (axis.low + (shown - start) / (end - start) * (axis.high - axis.low)).tolist()
        found.append(
            _ticks_of(
                replace(axis, low=low, high=max(high, math.nextafter(low, math.inf))), shown[0], shown[1], gap
            )
        )
    return tuple(found)


def _ticks_of(axis: Axis, start: float, end: float, gap: float) -> AxisTicks:
    span = axis.high - axis.low
    parts = max((end - start) / gap, 1.0)
    marks = ticks(axis.low, axis.high, round_step(span, parts))
    if len(marks) < 2 and end - start > gap / 2:
        marks = ticks(axis.low, axis.high, round_step(span, 5))
    values: Floats = np.array([value for value, _ in marks])
    positions = start + (values - axis.low) / span * (end - start)
    return AxisTicks(
        axis.name, tuple(positions.tolist()), tuple(label if axis.numbered else "" for _, label in marks)
    )
