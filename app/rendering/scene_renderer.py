"""Puts a scene on a PyVista plotter: the window's, or one for an exported picture."""

from typing import Any

from mahalanobis_lab.core.geometry.axis_ticks import AxisTicks, axis_ticks
from mahalanobis_lab.core.geometry.densities import Curves
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.viewport import Viewport, flat_aspect
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.scene.scene import Scene

from ..common.memo import Memo
from ..common.mode import Mode
from ..common.style import Style, rgb
from ..drawing.frame import Frame, WorldClasses
from ..drawing.uniforms import FrameUniforms
from ..layers import LAYERS
from ..layers.error_areas import key_room
from ..layers.scales import scales_room
from ..layers.waiting import WaitingLayer

# The shaders work out depth themselves, so the camera only has to stand outside the box.
_CAMERA_DISTANCE = 10.0
_TICK_GAP = 3.6  # in text heights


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
        self._classes, self._viewport, self._ticks = (
            Memo[WorldClasses](),
            Memo[Viewport](),
            Memo[tuple[AxisTicks, ...]](),
        )
        self._space, self._predictions, self._curves = Memo[Space](), Memo[Predictions](), Memo[Curves]()
        self._uniforms, self._aim = FrameUniforms(), Memo[None]()

    def frame(
        self,
        scene: Scene,
        model: Model,
        space: Space,
        style: Style,
        mode: Mode,
        size: tuple[int, int],
        inset: tuple[float, float] = (0, 0),
    ) -> Frame:
        """The frame for a viewport of `size` logical pixels, with room for captions on the left and at the top."""
        inset = (max(inset[0], scales_room(scene, space, style, size[0])), inset[1] + key_room(scene, style))
        given = space
        space = self._space.get(
            (given, given.dimension == 1 and (size, style, inset)),
            lambda: given.with_aspect(flat_aspect(size, style.text_height, inset)),
        )
        inputs = (scene.data, model.gaussians, space, scene.view.hidden_classes, style.dark)
        classes = self._classes.get(inputs, lambda: WorldClasses.of(scene, model, space, style))
        viewport = self._viewport.get(
            (scene.camera, space, size, style, inset),
            lambda: Viewport.of(scene.camera, space, size, style.text_height, inset),
        )
        gap = float(f"{_TICK_GAP * style.text_height / viewport.pixels_per_unit:.2g}")  # holds while turning
        curves = self._curves.get(
            (model, classes, scene.view.curves),
            lambda: Curves.of(model, space, scene.view.curves, classes.visible),
        )
        ticks = self._ticks.get(
            (space, gap, viewport.box.tobytes(), (space.dimension == 1 or space.has_hills) and curves.axis),
            lambda: axis_ticks(space, curves, viewport.box, gap),
        )
        point = space.origin if scene.selected is None else scene.coordinates[scene.selected]
        predictions = self._predictions.get(
            (model, point.tobytes()), lambda: Predictions.of(model, point[None])
        )
        return Frame(scene, model, classes, viewport, style, mode, ticks, curves, predictions)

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
