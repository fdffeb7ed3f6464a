"""The scene turning once round, as an animation."""

from dataclasses import replace

from mahalanobis_lab.core.base.progress import Progress, counted, part
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.scene import Scene

from ..common.mode import Mode
from ..common.style import Style
from .offscreen import offscreen_renderer
from .pictures import as_gif

_SIZE, _FRAMES, _MILLISECONDS = (800, 600), 90, 70


def turntable(
    scene: Scene, model: Model, space: Space, mode: Mode, style: Style, progress: Progress
) -> bytes:
    # Framed for the corner-on view, which is the widest of the turn.
    camera, mode = replace(scene.camera, framed=(45.0, scene.camera.elevation)), replace(mode, exported=True)
    turned = (replace(camera, azimuth=camera.azimuth + 360 * step / _FRAMES) for step in range(_FRAMES))
    with offscreen_renderer(_SIZE, style) as renderer:
        frames = [
            renderer.picture(replace(scene, camera=own), model, space=space, mode=mode)
            for own in counted(turned, _FRAMES, part(progress, 0, 0.8))
        ]
    return as_gif(frames, _MILLISECONDS)
