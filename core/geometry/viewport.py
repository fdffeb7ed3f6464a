"""The orthographic camera as arithmetic: between the world and a viewport's pixels, with y down."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..base.arrays import Floats
from ..scene.scene import ZOOM_RANGE, Camera
from .space import Space

CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))

# Left, right, above and below, in text heights.
_MARGINS, _SQUARE_MARGINS = (4, 4, 1, 2.6), (5, 1.5, 2.4, 3.8)
_DEGREES_PER_PIXEL = 0.4
_SUBJECT_SHARE, _MAX_SUBJECT_ZOOM = 0.75, 2.5


@dataclass(frozen=True, eq=False)
class Viewport:
    size: tuple[int, int]
    right: Floats
    up: Floats
    toward: Floats  # from the scene to the eye
    centre: Floats  # the world point at the middle of the viewport
    pixels_per_unit: float
    box: Floats  # the low and high corners of the axes, which close in on what is in view

    @staticmethod
    def of(
        camera: Camera,
        space: Space,
        size: tuple[int, int],
        text_height: float,
        inset: tuple[float, float] = (0, 0),
    ) -> Viewport:
        """At zoom 1 the box, its labels and the shells fill the viewport, less `inset` pixels on the left and at the top."""
        flat = not space.is_solid
        home = _directions(0, 90) if flat else _directions(*camera.framed)
        right, up, toward = home if flat else _directions(camera.azimuth, camera.elevation)
        square_on = flat or abs(home).max(axis=1).min() > 0.999
        left, beside, above, below = text_height * np.array(_SQUARE_MARGINS if square_on else _MARGINS)
        left, above = left + inset[0], above + inset[1]
        room = np.array([size[0] - left - beside, size[1] - above - below])
        room = np.maximum(room, np.array(size) / 3)
        # Turning never enlarges the picture, and shrinks it only as far as it must to stay in view.
        screens = (home[:2], np.array([right, up]))
        scale = camera.zoom * min(_scale_to_fit(space, screen, room, text_height) for screen in screens)
        shift = np.array([beside - left, above - below]) / (2 * scale) + camera.pan
        middle = camera.pan[0] * right + camera.pan[1] * up
        if flat:
            half = np.minimum(space.half / min(camera.zoom, 1), (*room / (2 * scale), 0))
        else:
            half = space.half / max(camera.zoom, 1)
            middle = np.clip(middle, half - space.half, space.half - half)
        box = np.array([middle - half, middle + half]).round(12) + 0.0
        return Viewport(size, right, up, toward, shift[0] * right + shift[1] * up, scale, box)

    @cached_property
    def to_pixels(self) -> Floats:
        """(3, 2): a step in the world as a step on the screen."""
        return np.array([self.right, -self.up]).T * self.pixels_per_unit

    def to_screen(self, world: Floats) -> Floats:
        return np.asarray(world @ self.to_pixels + self._origin_pixel)

    @cached_property
    def _origin_pixel(self) -> Floats:
        return np.asarray(np.array(self.size) / 2 - self.centre @ self.to_pixels)

    def to_world(self, pixel: Floats, through: Floats, normal: Floats | None = None) -> Floats:
        """The point under `pixel` on a plane, which faces the camera unless it has a `normal`."""
        x, y = (pixel - np.array(self.size) / 2) / self.pixels_per_unit
        start = self.centre + x * self.right - y * self.up
        normal = self.toward if normal is None else normal
        return np.asarray(start + self.toward * ((through - start) @ normal) / (self.toward @ normal))

    def sees_face_of(self, normal: Floats) -> bool:
        """Whether a plane is far enough from edge-on to be pointed at."""
        return bool(abs(self.toward @ normal) > 0.05)

    def nearest(self, world: Floats, pixel: Floats, radius: float) -> int | None:
        """The index of the point closest to `pixel`, if any lies within the radius."""
        gaps = np.linalg.norm(self.to_screen(world) - pixel, axis=1)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= radius else None


def flat_aspect(size: tuple[int, int], text_height: float, inset: tuple[float, float]) -> float:
    """The height over the width of the room that a flat view has."""
    margins = text_height * np.reshape(_SQUARE_MARGINS, (2, 2)).sum(axis=1)
    width, height = np.maximum(np.array(size) - margins - inset, 1).tolist()
    return float(height / width)


def orbited(camera: Camera, step: Floats) -> Camera:
    azimuth = (camera.azimuth - _DEGREES_PER_PIXEL * float(step[0]) + 180) % 360 - 180
    elevation = min(max(camera.elevation + _DEGREES_PER_PIXEL * float(step[1]), -90.0), 90.0)
    return replace(camera, azimuth=azimuth, elevation=elevation)


def panned(camera: Camera, viewport: Viewport, step: Floats) -> Camera:
    x, y = (step / viewport.pixels_per_unit).tolist()
    return replace(camera, pan=(camera.pan[0] - x, camera.pan[1] + y))


def zoomed(camera: Camera, viewport: Viewport, factor: float, pixel: Floats) -> Camera:
    """Zoom, keeping what is under `pixel` in place."""
    zoom = min(max(camera.zoom * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1])
    step = (pixel - viewport.to_screen(camera.pan[0] * viewport.right + camera.pan[1] * viewport.up)) * (
        camera.zoom / zoom - 1
    )
    return replace(panned(camera, viewport, step), zoom=zoom)


def including(camera: Camera, viewport: Viewport, world: Floats) -> Camera:
    """The camera, zoomed out if it must be to show these points."""
    overshoot = float((np.abs(viewport.to_screen(world) / viewport.size - 0.5) * 2).max(initial=0))
    return (
        camera
        if overshoot <= 0.98
        else replace(camera, zoom=max(camera.zoom * 0.85 / overshoot, ZOOM_RANGE[0]))
    )


def looking_along(toward: Floats, space: Space, subject: Floats) -> Camera:
    """With the eye in this unit direction, and zoomed in on the subject's points."""
    x, y, z = toward.tolist()
    camera = Camera.at(math.degrees(math.atan2(x, -y)), math.degrees(math.atan2(z, math.hypot(x, y))))
    screen = _directions(*camera.framed)[:2]
    low, high = (subject @ screen.T).min(axis=0), (subject @ screen.T).max(axis=0)
    zoom = float(_SUBJECT_SHARE * (2 * np.abs(screen) @ space.half).min() / max((high - low).max(), 1e-9))
    if zoom <= 1:
        return camera
    return replace(camera, zoom=min(zoom, _MAX_SUBJECT_ZOOM), pan=tuple(((low + high) / 2).tolist()))


def toward_eye(camera: Camera) -> Floats:
    return np.asarray(_directions(camera.azimuth, camera.elevation)[2])


def between(start: Camera, end: Camera, amount: float) -> Camera:
    """Part of the way from one camera to another, by the shorter turn."""
    if amount >= 1:
        return end
    turn = (end.azimuth - start.azimuth + 180) % 360 - 180
    first, last = ((camera.elevation, *camera.pan, *camera.framed) for camera in (start, end))
    elevation, x, y, *framed = (a + amount * (b - a) for a, b in zip(first, last, strict=True))
    zoom = start.zoom * (end.zoom / start.zoom) ** amount
    return Camera(start.azimuth + amount * turn, elevation, zoom, (x, y), (framed[0], framed[1]))


def _scale_to_fit(space: Space, screen: Floats, room: Floats, margin: float) -> float:
    """Shells may use some of the margin that is kept for the labels."""
    for_box = room / np.maximum(2 * np.abs(screen) @ space.half, 1e-3)
    return float(np.minimum(for_box, (room + margin) / (2 * space.reach_of_shells(screen))).min())


def _directions(azimuth: float, elevation: float) -> Floats:
    """Right, up and toward the eye, for MATLAB's angles."""
    sin_a, cos_a = math.sin(math.radians(azimuth)), math.cos(math.radians(azimuth))
    sin_e, cos_e = math.sin(math.radians(elevation)), math.cos(math.radians(elevation))
    rows = [[cos_a, sin_a, 0], [-sin_a * sin_e, cos_a * sin_e, cos_e], [sin_a * cos_e, -cos_a * cos_e, sin_e]]
    return np.array(rows).round(15)
