"""Puts a scene on a PyVista plotter: the window's, or one for an exported picture."""

from typing import Any

from mahalanobis_lab.core.geometry.axis_ticks import Ruler, rulers
from mahalanobis_lab.core.geometry.densities import Curves
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.viewport import Lens
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.scene import Scene

from ..common.memo import Memo
from ..common.mode import Mode
from ..common.style import Look, rgb
from ..drawing.frame import Cast, Frame
from ..layers import LAYERS

# The shaders ignore depth, so the camera only has to stand outside the box.
_CAMERA_DISTANCE = 10.0
_TICK_GAP = 3.6  # in text heights


class Stage:
    def __init__(self, plotter: Any) -> None:
        self._renderer = plotter.renderer
        self._renderer.UseOITOff()  # layers are blended in their order instead
        self._renderer.RemoveAllLights()
        self._renderer.AutomaticLightCreationOff()
        self._renderer.GetCullers().RemoveAllItems()  # the culler would reorder the layers by distance
        self._camera = self._renderer.GetActiveCamera()
        self._camera.ParallelProjectionOn()
        self._renderer.camera_set = True  # or PyVista would reset it before the first frame
        self.layers = [layer(self._renderer) for layer in LAYERS]
        self._cast, self._lens, self._rulers = Memo[Cast](), Memo[Lens](), Memo[tuple[Ruler, ...]]()
        self._viewport, self._aim = Memo[None](), Memo[None]()

    def frame(
        self,
        scene: Scene,
        model: Model,
        space: Space,
        look: Look,
        mode: Mode,
        size: tuple[int, int],
        inset: tuple[float, float] = (0, 0),
    ) -> Frame:
        """The frame for a viewport of `size` logical pixels, with room for captions on the left and at the top."""
        inputs = (scene.data, model.gaussians, space, scene.view.hidden_classes, look.dark)
        cast = self._cast.get(inputs, lambda: Cast.of(scene, model, space, look))
        lens = self._lens.get(
            (scene.camera, space, size, look, inset),
            lambda: Lens.of(scene.camera, space, size, look.text_height, inset),
        )
        gap = _TICK_GAP * look.text_height / lens.pixels_per_unit
        curves = Curves(model, space)
        ticks = self._rulers.get(
            (space, gap, space.dimension == 1 and curves), lambda: rulers(space, curves, gap)
        )
        return Frame(scene, model, cast, lens, look, mode, ticks)

    def show(self, frame: Frame) -> None:
        width, height = (int(side * frame.look.pixel_ratio + 0.5) for side in frame.lens.size)
        device_size = (width, height)
        self._viewport.get((device_size, frame.look), lambda: self._set_viewport(device_size, frame.look))
        self._aim.get((frame.lens,), lambda: self._aim_camera(frame.lens))
        for layer in self.layers:
            layer.update(frame)

    def _set_viewport(self, device_size: tuple[int, int], look: Look) -> None:
        self._renderer.SetBackground(*rgb(look.paper))
        for layer in self.layers:
            for batch in layer.batches:
                batch.set_viewport(device_size, look.pixel_ratio, rgb(look.paper))

    def _aim_camera(self, lens: Lens) -> None:
        self._camera.SetFocalPoint(*lens.centre)
        self._camera.SetPosition(*(lens.centre + _CAMERA_DISTANCE * lens.toward))
        self._camera.SetViewUp(*lens.up)
        self._camera.SetParallelScale(lens.size[1] / 2 / lens.pixels_per_unit)
        self._camera.SetClippingRange(1.0, 2 * _CAMERA_DISTANCE)
