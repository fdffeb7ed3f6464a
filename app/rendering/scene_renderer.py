"""Puts a scene on a PyVista plotter: the window's, or one for an exported picture."""

from typing import Any

from mahalanobis_lab.core.geometry.viewport import Viewport

from ..common.memo import Memo
from ..common.style import rgb
from ..drawing.frame import Frame
from ..drawing.uniforms import FrameUniforms
from ..layers import LAYERS
from ..layers.waiting import WaitingLayer

# The shaders work out depth themselves, so the camera only has to stand outside the box.
_CAMERA_DISTANCE = 10.0


class SceneRenderer:
    def __init__(self, plotter: Any) -> None:
        self._renderer = plotter.renderer
        self._renderer.UseOITOff()  # layers are blended in their order instead
        self._renderer.RemoveAllLights()
        self._renderer.AutomaticLightCreationOff()
        self._renderer.GetCullers().RemoveAllItems()  # the culler would reorder the layers by distance
        self._camera = self._renderer.GetActiveCamera()
        self._camera.ParallelProjectionOn()
        self._renderer.camera_set = True  # or PyVista would reset it before the first frame
        self.layers = [layer() for layer in LAYERS]
        self.regions_memos = [memo for layer in self.layers for memo in layer.regions_memos]
        self.layers.append(WaitingLayer(self.regions_memos))
        batches = sorted((batch for layer in self.layers for batch in layer.batches), key=lambda b: b.on_top)
        for actor in (actor for batch in batches for actor in batch.actors):
            self._renderer.AddActor(actor)
        self._uniforms, self._aim = FrameUniforms(), Memo[None]()

    def show(self, frame: Frame) -> None:
        self._renderer.SetBackground(*rgb(frame.style.background))
        self._aim.get((frame.viewport,), lambda: self._aim_camera(frame.viewport))
        uniforms = self._uniforms.of(frame)
        for layer in self.layers:
            layer.update(frame)
            for batch in layer.batches:
                batch.prepare(uniforms, frame.shows_boundaries or frame.space.has_hills)

    def _aim_camera(self, viewport: Viewport) -> None:
        self._camera.SetFocalPoint(*viewport.centre)
        self._camera.SetPosition(*(viewport.centre + _CAMERA_DISTANCE * viewport.toward))
        self._camera.SetViewUp(*viewport.up)
        self._camera.SetParallelScale(viewport.size[1] / 2 / viewport.pixels_per_unit)
        self._camera.SetClippingRange(1.0, 2 * _CAMERA_DISTANCE)
