"""The lab's figures: all samples, and then each class with one shell in each of three panels."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.limits import MAX_CLASSES
from mahalanobis_lab.core.base.progress import Progress, counted, no_progress
from mahalanobis_lab.core.geometry.space import Space
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.scene.scene import LAB_CAMERA, Scene, View

from ..common.style import MARKERS, Style, shortened
from .offscreen import offscreen_renderer
from .pictures import as_png

LEVELS = (1.0, 2.0, 3.0)
PRINT_RATIO = 3.0
_OVERVIEW_SIZE = (660, 600)
_PANEL_SIZE = (380, 470)


def lab_figures(scene: Scene, model: Model, pixel_ratio: float = PRINT_RATIO) -> Iterator[Image.Image]:
    shown = scene.view
    view = View(
        equal_axes=shown.equal_axes,
        regions=False,
        projection=shown.projection,
        shown_columns=shown.shown_columns,
    )
    scene = replace(scene, points=(), selected=None, view=view, camera=LAB_CAMERA)
    with offscreen_renderer(_OVERVIEW_SIZE, Style(size=1.2, pixel_ratio=pixel_ratio)) as renderer:
        # A tiny hidden level leaves the box to the samples alone.
        overview = renderer.picture(
            scene.with_view(levels=(0.01,), hidden_levels=(0.01,)), model, title=tr("All samples")
        )
    yield overview
    markers = tuple("ring" if shape == "cross" else shape for shape in MARKERS)  # as in the lab's figure 4
    with offscreen_renderer(
        _PANEL_SIZE, Style(size=1.1, pixel_ratio=pixel_ratio, markers=markers)
    ) as renderer:
        for index, name in enumerate(scene.data.names):
            alone = scene.with_view(
                hidden_classes=tuple(other for other in scene.data.names if other != name)
            )
            space = Space.of(scene, model, alone=index)
            suffix = f" ({tr('Σ has no inverse.')})" if model.gaussians[index].singularity else ""
            panels = [
                renderer.picture(
                    alone.with_view(hidden_levels=tuple(other for other in LEVELS if other != level)),
                    model,
                    space=space,
                    title=tr("Class {name}, D={level:g}", name=shortened(name, 16), level=level) + suffix,
                    legend=False,
                )
                for level in LEVELS
            ]
            figure = Image.new("RGB", (panels[0].width * len(panels), panels[0].height))
            for other_index, panel in enumerate(panels):
                figure.paste(panel, (other_index * panel.width, 0))
            yield figure


def figure_pngs(scene: Scene, model: Model, progress: Progress) -> list[bytes]:
    with ThreadPoolExecutor(2) as pool:  # each is compressed while the next is drawn
        return list(pool.map(as_png, counted(lab_figures(scene, model), len(model.names) + 1, progress)))


def figure_paths(folder: Path, count: int) -> list[Path]:
    return [folder / f"figure-{number}.png" for number in range(1, count + 1)]


def save_figures(pngs: Sequence[bytes], folder: Path, progress: Progress = no_progress) -> None:
    """Put this set in place of any earlier one. Nothing changes until every file is written."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as files:
        for number, (png, path) in enumerate(zip(pngs, figure_paths(folder, len(pngs)), strict=True), 1):
            file = files.enter_context(write_atomically(path))
            file.write(png)
            file.flush()
            progress(number / len(pngs))
    for path in figure_paths(folder, MAX_CLASSES + 1)[len(pngs) :]:
        if _is_class_figure(path):
            path.unlink()


def _is_class_figure(path: Path) -> bool:
    """Whether a file has the exact size of our figures, as against a user's own picture of that name."""
    width, height = (round(side * PRINT_RATIO) for side in _PANEL_SIZE)
    with suppress(OSError), Image.open(path, formats=["PNG"]) as picture:
        return picture.size == (len(LEVELS) * width, height)
    return False
