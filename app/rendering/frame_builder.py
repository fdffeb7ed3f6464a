"""From a scene to all that one picture is drawn from. It needs no OpenGL."""

from mahalanobis_lab.core.geometry.axis_ticks import AxisTicks, axis_ticks
from mahalanobis_lab.core.geometry.densities import Curves
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.geometry.viewport import Viewport, flat_aspect
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.model.predictions import Predictions
from mahalanobis_lab.core.scene.scene import Scene

from ..common.memo import Memo
from ..common.mode import Mode
from ..common.style import Style
from ..drawing.frame import Frame, WorldClasses
from ..layers.error_areas import key_room
from ..layers.scales import scales_room

_TICK_GAP = 3.6  # in text heights


class FrameBuilder:
    """Each part stays the same object while it holds, so that layers need not draw it again."""

    def __init__(self) -> None:
        self._classes, self._viewport = Memo[WorldClasses](), Memo[Viewport]()
        self._space, self._predictions, self._curves = Memo[Space](), Memo[Predictions](), Memo[Curves]()
        self._ticks = Memo[tuple[AxisTicks, ...]]()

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
