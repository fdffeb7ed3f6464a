"""Pictures of a scene at any size, drawn without a window."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pyvista
from PIL import Image

from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.scene import Scene

from ..common.mode import Mode
from ..common.style import Style
from ..drawing.frame import Frame
from ..layers.captions import caption_room
from .frame_builder import FrameBuilder
from .scene_renderer import SceneRenderer


class OffscreenRenderer:
    """One hidden plotter, for any number of pictures of the same size."""

    def __init__(self, plotter: Any, size: tuple[int, int], style: Style) -> None:
        self._plotter, self._size, self._style = plotter, size, style
        self.frames, self.scene_renderer = FrameBuilder(), SceneRenderer(plotter)

    def frame(self, scene: Scene, model: Model, mode: Mode) -> Frame:
        return self.frames.frame(scene, model, Space.of(scene, model), self._style, mode, self._size)

    def picture(
        self,
        scene: Scene,
        model: Model,
        *,
        space: Space | None = None,
        mode: Mode | None = None,
        title: str = "",
        legend: bool = True,
        transparent: bool = False,
    ) -> Image.Image:
        inset = caption_room(self._style, bool(title), legend)
        frame = self.frames.frame(
            scene, model, space or Space.of(scene, model), self._style, mode or Mode(), self._size, inset
        )
        self.scene_renderer.show(replace(frame, title=title, legend=legend))
        if not transparent:
            return Image.fromarray(self._pixels())
        # Over black each pixel is colour × opacity, and over white it is lighter by what shows through.
        black, white = (self._pixels(shade).astype(np.float32) for shade in (0.0, 1.0))
        opacity = np.clip(255 - (white - black).mean(axis=2, keepdims=True), 0, 255)
        colour = np.clip(black * 255 / np.maximum(opacity, 1), 0, 255)
        return Image.fromarray(np.concatenate([colour, opacity], axis=2).round().astype(np.uint8))

    def _pixels(self, shade: float | None = None) -> np.ndarray:
        renderer = self._plotter.renderer
        background = renderer.GetBackground()
        renderer.SetBackground(*(background if shade is None else (shade,) * 3))
        self._plotter.render_window.Render()  # a screenshot alone would return the frame before
        renderer.SetBackground(*background)
        return np.asarray(self._plotter.image)


@contextmanager
def offscreen_renderer(size: tuple[int, int], style: Style) -> Iterator[OffscreenRenderer]:
    """A renderer whose pictures have `size` × the style's pixel ratio."""
    plotter = pyvista.Plotter(
        off_screen=True, window_size=[int(side * style.pixel_ratio + 0.5) for side in size]
    )
    try:
        plotter.disable_anti_aliasing()
        made = OffscreenRenderer(plotter, size, style)
        plotter.show(auto_close=False)
        yield made
    finally:
        plotter.close()
