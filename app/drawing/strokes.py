"""Smooth lines of any width, in one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..common.style import rgba
from .batch import Batch, quads

_SIDE_AND_END = np.array([[-1, 0], [1, 0], [-1, 1], [1, 1]])


@dataclass(frozen=True)
class Lines:
    segments: ArrayLike  # (n, 2, 3)
    colour: str
    width: float = 1.0
    alpha: float = 1.0
    dash: float = 0.0  # the period in pixels; 0 is solid


class Strokes(Batch):
    def __init__(self, kind: Literal["veiled", "hidden", "none", "pinned", "ticks"] = "veiled") -> None:
        """Behind a surface a line is veiled or hidden. One with no depth covers what is drawn before it.

        A tick is drawn across the start of its segment, as long as the line is wide.
        """
        variants = {"none": ("FLAT",), "pinned": ("FLAT", "PINNED"), "ticks": ("FLAT", "TICK")}.get(kind, ())
        super().__init__("stroke", variants, first_pass="THROUGH" if kind == "veiled" else None)

    def draw(self, lines: Sequence[Lines], size: float) -> None:
        parts = [np.reshape(line.segments, (-1, 2, 3)) for line in lines]
        counts = [len(part) for part in parts]
        if sum(counts) == 0:
            self.hide()
            return
        segments = np.concatenate(parts)
        styles = [
            (*rgba(line.colour, line.alpha), 0, 0, line.width * size, line.dash * size) for line in lines
        ]
        vertices = np.repeat(np.array(styles, dtype=np.float32), 4 * np.array(counts), axis=0).reshape(
            -1, 4, 8
        )
        vertices[:, :, 4:6] = _SIDE_AND_END
        here, other = segments[:, [0, 0, 1, 1]], segments[:, [1, 1, 0, 0]]
        self.show(here, quads(len(segments)), other=other, colour=vertices[..., :4], style=vertices[..., 4:])
