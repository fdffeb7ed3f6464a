"""Where each axis has its ticks in the world."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from .densities import Curves
from .space import BASELINE, Axis, Space
from .ticks import round_step, ticks

_MOST_TICKS = 10


@dataclass(frozen=True)
class Ruler:
    name: str
    places: tuple[float, ...]  # along the axis, in the world
    labels: tuple[str, ...]


def rulers(space: Space, curves: Curves, gap: float) -> tuple[Ruler, ...]:
    """A ruler for each axis, with ticks at least about `gap` apart. Axes on one scale share their step."""
    axes, spans = list(space.axes), [(-half, half) for half in space.half.tolist()]
    if space.dimension == 1:
        axes.append(Axis("P·N", 0.0, curves.top))
        spans[1] = (BASELINE, spans[1][1])
    gap = max(gap, 2 / _MOST_TICKS)
    return tuple(_ruler(axis, start, end, gap) for axis, (start, end) in zip(axes, spans, strict=False))


def _ruler(axis: Axis, start: float, end: float, gap: float) -> Ruler:
    span = axis.high - axis.low
    parts = max((end - start) / gap, 1.0)
    marks = ticks(axis.low, axis.high, round_step(span, parts))
    if len(marks) < 2 and end - start > gap / 2:
        marks = ticks(axis.low, axis.high, round_step(span, 5))
    values: Floats = np.array([value for value, _ in marks])
    places = start + (values - axis.low) / span * (end - start)
    return Ruler(
        axis.name, tuple(places.tolist()), tuple(label if axis.numbered else "" for _, label in marks)
    )
