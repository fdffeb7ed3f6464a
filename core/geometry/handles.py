"""Handles at the ends of a shell's axes, which stretch and turn it."""

import numpy as np

from ..base.arrays import Floats
from .shells import Ellipsoid
from .space import Space

HANDLE_LEVEL = 2.0
_MIN_LENGTH = 0.02  # in the world


def handles_of(shell: Ellipsoid, dimension: int) -> Floats:
    """Both ends of each axis at HANDLE_LEVEL."""
    axes = HANDLE_LEVEL * shell.axes[:dimension]
    return np.asarray(shell.centre + np.concatenate([axes, -axes]))


def reshaping(space: Space, start: Floats, end: Floats) -> Floats:
    """The map of the data's offsets that takes one semi-axis in the world to another, by the least turn."""
    length = float(np.linalg.norm(end))
    old = start / np.linalg.norm(start)
    new = end / length if length > 1e-12 else old
    new = new if old @ new >= 0 else -new  # an axis has no direction
    stretch = np.eye(3) + (max(length, _MIN_LENGTH) / np.linalg.norm(start) - 1) * np.outer(old, old)
    turn = np.eye(3) - np.outer(old + new, old + new) / (1 + old @ new) + 2 * np.outer(old, new)
    return np.asarray(
        np.eye(len(space.origin)) + space.forward @ (stretch @ turn - np.eye(3)) @ space.backward
    )
