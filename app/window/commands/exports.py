"""What leaves the window as a file or a picture: views, figures, the report and scored tables."""

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.language import tr

from ...common.version import product_version
from ...rendering.figures import figure_titles, lab_figures
from ...rendering.offscreen import offscreen_renderer
from ...rendering.pictures import save_gif, save_png
from ..dialogs.figures import FiguresDialog
from ..view.scene_view import SceneView
from ..widgets.icons import image_of
from ..widgets.progress_dialog import collect, wait_for
from ..widgets.prompts import ask_export_path, reporting_refusals
from ..widgets.table_export import copy

_SLIDE_PIXELS = 2800  # along the longer side
_TURNTABLE_SIZE, _TURNTABLE_FRAMES, _TURNTABLE_MS = (800, 600), 90, 70


class Exports:
    def __init__(self, window: QWidget, view: SceneView, say: Callable[[str], None]) -> None:
        self._window, self._view, self._store, self._say = window, view, view.store, say

    def can_turn(self) -> bool:
        return len(self._store.scene.columns) > 2

    def copy_view(self) -> None:
        copy(image_of(np.asarray(self._picture(transparent=False).convert("RGBA"))))
        self._say(tr("The view was copied."))

    def save_view(self, transparent: bool = False) -> None:
        if path := ask_export_path(tr("Save View"), "view", {".png": "PNG"}):
            with reporting_refusals():
                save_png(self._picture(transparent), path)
                self._saved(path)

    def save_turntable(self) -> None:
        if path := ask_export_path(tr("Save Turntable"), "turntable", {".gif": "GIF"}):
            with reporting_refusals():
                frames = collect(tr("Drawing…"), self._turntable(), _TURNTABLE_FRAMES)
                wait_for(
                    tr("Saving {name}…", name=path.name), lambda _: save_gif(frames, path, _TURNTABLE_MS)
                )
                self._saved(path)

    def show_figures(self) -> None:
        scene = self._store.scene
        titles = figure_titles(scene)
        FiguresDialog(
            self._window, titles, collect(tr("Drawing…"), lab_figures(scene, self._store.model), len(titles))
        ).show()

    def save_report(self) -> None:
        from mahalanobis_lab.core.results.report import report_sections

        from ...rendering.report import report_pictures, write_report

        if path := ask_export_path(tr("Lab Report"), "report", {".pdf": "PDF", ".html": "HTML"}):
            scene, saving = self._store.scene, tr("Saving {name}…", name=path.name)
            model, document = self._store.model, self._store.documents.scene
            saved_as = document.path.name if document.path and document.holds(scene) else None
            with reporting_refusals():
                sections = wait_for(
                    saving,
                    lambda progress: report_sections(scene, model, product_version(), progress, saved_as),
                )
                pictures = collect(tr("Drawing…"), report_pictures(scene, model), len(scene.data.classes) + 2)
                write_report(path, scene, sections, pictures)
                self._saved(path)

    def score(self, path: Path) -> None:
        from ..dialogs.score_file import score_file  # loads polars

        with reporting_refusals():
            score_file(self._store.scene, self._store.model, path)

    def _picture(self, transparent: bool) -> Image.Image:
        size = (self._view.width() + 100, self._view.height())  # with room for the legend
        with offscreen_renderer(
            size, replace(self._store.style, pixel_ratio=_SLIDE_PIXELS / max(size))
        ) as renderer:
            return renderer.picture(
                self._store.scene, self._store.model, mode=self._store.mode, transparent=transparent
            )

    def _turntable(self) -> Generator[Image.Image, None, None]:
        scene, model, mode = self._store.scene, self._store.model, self._store.mode
        # Framed for the corner-on view, which is the widest of the turn.
        camera = replace(scene.camera, framed=(45.0, scene.camera.elevation))
        with offscreen_renderer(_TURNTABLE_SIZE, self._store.style) as renderer:
            for step in range(_TURNTABLE_FRAMES):
                turned = replace(camera, azimuth=camera.azimuth + 360 * step / _TURNTABLE_FRAMES)
                yield renderer.picture(
                    replace(scene, camera=turned), model, space=self._store.space, mode=mode
                )

    def _saved(self, path: Path) -> None:
        self._say(tr("Saved {name}", name=path))
