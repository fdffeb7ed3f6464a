"""The values that assets/shaders/common.glsl declares."""

import numpy as np

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.geometry.sight_lines import sight_frames

from ..common.memo import Memo
from ..common.style import rgb
from .batch import UNROLLED_CORES, Uniforms
from .frame import Frame

_FAINT_VEIL = 0.88
_LEVEL_LINES = 7  # on a typical dense shell
_RULED_LINES = 26  # over the height of the box, at most


class FrameUniforms:
    """An array stays the same object while it holds, so that batches need not be told it again."""

    def __init__(self) -> None:
        self._screen, self._slice, self._levels, self._sight = (Memo[Uniforms]() for _ in range(4))

    def of(self, frame: Frame) -> Uniforms:
        viewport, sliced = frame.viewport, frame.shows_slice and frame.plane.key
        return {
            **self._screen.get((viewport.size, frame.style), lambda: _screen(frame)),
            **self._slice.get((sliced, viewport.box.tobytes(), frame.space), lambda: _slice(frame)),
            **self._levels.get((frame.classes, frame.cores, frame.levels), lambda: _levels(frame)),
            **self._sight.get((frame.classes, frame.cores, viewport.toward.tobytes()), lambda: _sight(frame)),
        }


def _screen(frame: Frame) -> Uniforms:
    style = frame.style
    return {
        "halfViewport": np.floor(np.array(frame.viewport.size) * style.pixel_ratio + 0.5) / 2,
        "pixelRatio": np.array([style.pixel_ratio]),
        "background": np.array(rgb(style.background)),
    }


def _slice(frame: Frame) -> Uniforms:
    plane = np.zeros(4)
    if frame.shows_slice and frame.space.dimension == 3:
        plane = np.append(frame.plane.normal, -frame.plane.normal @ frame.plane.centre)
    return {"slice": plane, "box": _padded(frame.slice_box)}


def _levels(frame: Frame) -> Uniforms:
    level = frame.levels[0] if frame.levels else 1.0
    heights = [2 * level * np.linalg.norm(shell.axes[:, 2]) for shell in frame.classes.shells.values()]
    step = max(float(np.median(heights or 0.0)) / _LEVEL_LINES, 2 * frame.space.half[2] / _RULED_LINES, 1e-3)
    faint = np.full(6, -1.0)
    faint[: len(frame.levels[1:])] = np.square(np.array(frame.levels[1:]) / level)
    step = frame.space.half[2] / _LEVEL_LINES if frame.space.has_hills else step
    return {
        "levelStep": np.array([step]),
        "nCores": np.array([float(len(frame.cores))]),
        "faintLevels": _padded(faint.reshape(2, 3)),
        # The more shells overlap, the fainter each is.
        "faintVeil": np.array([_FAINT_VEIL ** (1 / np.sqrt(max(len(frame.cores), 1)))]),
    }


def _sight(frame: Frame) -> Uniforms:
    viewport = frame.viewport
    cores = [frame.classes.shells[k].scaled(level).near_box() for k, level in frame.cores]
    frames = np.zeros((max(len(cores), UNROLLED_CORES), 4, 4))
    frames[:, 0, 3], frames[:, 3, 0] = 1e5, -1  # a spare one is far from everything
    if cores:
        # Most pixels are covered by one of the nearest, at which the dense shells' loop stops.
        order = np.argsort([-shell.centre @ viewport.toward for shell in cores], kind="stable")
        frames[: len(cores), :3], frames[: len(cores), 3, 0] = (
            sight_frames(cores, viewport.toward)[order],
            order,
        )
    return {
        "view": _padded(np.array([viewport.right, viewport.up, viewport.toward])),
        "cores": frames,
    }


def _padded(rows: Floats) -> Floats:
    matrices = np.zeros((*rows.shape[:-2], 4, 4))
    matrices[..., : rows.shape[-2], : rows.shape[-1]] = rows
    return matrices
