"""The lab's figures: all samples, and then each class with one shell in each of three panels."""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from PIL import Image

from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.scene import LAB_CAMERA, Scene, View

from .drawing.offscreen import studio
from .look import MARKERS, Look, shortened
from .pictures import save_png

LEVELS = (1.0, 2.0, 3.0)
PRINT_RATIO = 3.0
_OVERVIEW_SIZE = (660, 600)
_PANEL_SIZE = (380, 470)


def figure_titles(scene: Scene) -> list[str]:
    return [tr("All samples"), *(tr("Class {name}", name=shortened(name)) for name in scene.data.names)]


def lab_figures(scene: Scene, pixel_ratio: float = PRINT_RATIO) -> Generator[Image.Image, None, None]:
    shown = scene.view
    view = View(
        equal_axes=shown.equal_axes,
        regions=False,
        projection=shown.projection,
        shown_columns=shown.shown_columns,
    )
    scene = replace(scene, points=(), selected=None, view=view, camera=LAB_CAMERA)
    with studio(_OVERVIEW_SIZE, Look(size=1.2, pixel_ratio=pixel_ratio)) as drawer:
        # A tiny hidden level leaves the box to the samples alone.
        overview = drawer.picture(
            scene.with_view(levels=(0.01,), hidden_levels=(0.01,)), title=figure_titles(scene)[0]
        )
    yield overview
    markers = tuple("ring" if shape == "cross" else shape for shape in MARKERS)  # as in the lab's figure 4
    space = Space.of(scene)
    with studio(_PANEL_SIZE, Look(size=1.1, pixel_ratio=pixel_ratio, markers=markers)) as drawer:
        for index, name in enumerate(scene.data.names):
            alone = scene.with_view(
                hidden_classes=tuple(other for other in scene.data.names if other != name)
            )
            suffix = f" ({tr('Σ has no inverse.')})" if scene.model.gaussians[index].defect else ""
            panels = [
                drawer.picture(
                    alone.with_view(hidden_levels=tuple(other for other in LEVELS if other != level)),
                    space=space,
                    title=tr("Class {name}, D={level:g}", name=shortened(name, 16), level=level) + suffix,
                    legend=False,
                )
                for level in LEVELS
            ]
            figure = Image.new("RGB", (panels[0].width * len(panels), panels[0].height))
            for place, panel in enumerate(panels):
                figure.paste(panel, (place * panel.width, 0))
            yield figure


def figure_path(folder: Path, number: int) -> Path:
    return folder / f"figure-{number}.png"


def save_figure(figure: Image.Image, folder: Path, number: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_png(figure, figure_path(folder, number))
