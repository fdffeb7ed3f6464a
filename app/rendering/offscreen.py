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
from ..common.style import Look
from ..layers.captions import caption_room
from .scene_renderer import Stage


class Studio:
    """One hidden plotter, for any number of pictures of the same size."""

    def __init__(self, plotter: Any, size: tuple[int, int], look: Look) -> None:
        self._plotter, self._size, self._look = plotter, size, look
        self.stage = Stage(plotter)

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
        inset = caption_room(self._look, bool(title), legend)
        frame = self.stage.frame(
            scene, model, space or Space.of(scene, model), self._look, mode or Mode(), self._size, inset
        )
        self.stage.show(replace(frame, title=title, legend=legend))
        if not transparent:
            return Image.fromarray(self._pixels())
        # Over black each pixel is colour × opacity, and over white it is lighter by what shows through.
        black, white = (self._pixels(shade).astype(np.float32) for shade in (0.0, 1.0))
        opacity = np.clip(255 - (white - black).mean(axis=2, keepdims=True), 0, 255)
        colour = np.clip(black * 255 / np.maximum(opacity, 1), 0, 255)
        return Image.fromarray(np.concatenate([colour, opacity], axis=2).round().astype(np.uint8))

    def _pixels(self, shade: float | None = None) -> np.ndarray:
        renderer = self._plotter.renderer
        paper = renderer.GetBackground()
        renderer.SetBackground(*(paper if shade is None else (shade,) * 3))
        self._plotter.render_window.Render()  # a screenshot alone would return the frame before
        renderer.SetBackground(*paper)
        return np.asarray(self._plotter.image)


@contextmanager
def studio(size: tuple[int, int], look: Look) -> Iterator[Studio]:
    """A studio whose pictures have `size` × the look's pixel ratio."""
    plotter = pyvista.Plotter(
        off_screen=True, window_size=[int(side * look.pixel_ratio + 0.5) for side in size]
    )
    try:
        plotter.disable_anti_aliasing()
        made = Studio(plotter, size, look)
        plotter.show(auto_close=False)
        yield made
    finally:
        plotter.close()
