"""What leaves the window as a file or a picture: views, figures, the report and scored tables."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.atomic import write_atomically
from mahalanobis_lab.core.base.language import reworded, tr
from mahalanobis_lab.core.base.progress import Progress

from ...common.style import shortened
from ...common.version import product_version
from ...rendering.document import Cover
from ...rendering.figures import lab_figures
from ...rendering.icons import image_of
from ...rendering.offscreen import offscreen_renderer
from ...rendering.pictures import save_gif, save_png
from ...rendering.slides import SLIDE_PIXELS, slide
from ..dialogs.cover import ask_cover
from ..dialogs.figures import FiguresDialog
from ..view.comparison import Comparison
from ..view.scene_view import SceneView
from ..widgets.progress_dialog import collect, wait_for
from ..widgets.prompts import ask_export_path, reporting_refusals
from ..widgets.table_export import copy

_REPORT_FORMATS = {".pdf": "PDF", ".docx": "Word", ".html": "HTML"}
_TURNTABLE_SIZE, _TURNTABLE_FRAMES, _TURNTABLE_MS = (800, 600), 90, 70


class Exports:
    def __init__(self, window: QWidget, view: SceneView, say: Callable[[str], None]) -> None:
        self._window, self._view, self._store, self._say = window, view, view.store, say
        self._cover = Cover("")

    def can_turn(self) -> bool:
        return len(self._store.scene.columns) > 2

    def copy_view(self) -> None:
        copy(image_of(np.asarray(self._picture(transparent=False).convert("RGBA"))))
        self._say(tr("The view was copied."))

    def save_view(self, transparent: bool = False) -> None:
        if path := ask_export_path(tr("Save View"), "view", {".png": "PNG"}):
            with reporting_refusals():
                picture = self._picture(transparent)
                self._save(path, lambda _: save_png(picture, path))

    def save_turntable(self) -> None:
        if path := ask_export_path(tr("Save Turntable"), "turntable", {".gif": "GIF"}):
            with reporting_refusals():
                frames = collect(tr("Drawing…"), self._turntable(), _TURNTABLE_FRAMES)
                self._save(path, lambda _: save_gif(frames, path, _TURNTABLE_MS))

    def show_figures(self) -> None:
        from mahalanobis_lab.core.results.report import figure_titles

        scene = self._store.scene
        titles = list(map(shortened, figure_titles(scene)))
        FiguresDialog(
            self._window, titles, collect(tr("Drawing…"), lab_figures(scene, self._store.model), len(titles))
        ).show()

    def save_model(self) -> None:
        frame = self._view.frame

        def write(path: Path, progress: Progress) -> None:
            from ...rendering.glb import as_glb  # loads trimesh

            content = as_glb(frame)
            progress(1.0)
            with write_atomically(path) as file:
                file.write(content)

        if path := ask_export_path(tr("Save 3-D Model"), "scene", {".glb": "glTF"}):
            with reporting_refusals():
                self._save(path, partial(write, path))

    def save_report(self) -> None:
        from mahalanobis_lab.core.results.report import report_sections

        from ...rendering.report import report_pictures, report_title, write_report

        scene, model, document = self._store.scene, self._store.model, self._store.documents.scene
        cover = ask_cover(replace(self._cover, title=report_title(scene)))
        if cover and (path := ask_export_path(tr("Lab Report"), "report", _REPORT_FORMATS)):
            self._cover, saving = cover, tr("Saving {name}…", name=path.name)
            saved_as = document.path.name if document.path and document.holds(scene) else None
            with reporting_refusals():
                sections = wait_for(
                    saving,
                    lambda progress: report_sections(scene, model, product_version(), progress, saved_as),
                )
                pictures = collect(tr("Drawing…"), report_pictures(scene, model), len(scene.data.classes) + 2)
                self._save(path, partial(write_report, path, cover, sections, pictures))

    def save_handout(self) -> None:
        from mahalanobis_lab.core.lessons.handout import handout_sections

        from ...rendering.report import handout_pictures, write_report

        position = self._store.position
        if position and (path := ask_export_path(tr("Save Handout"), "handout", _REPORT_FORMATS)):
            lesson = position.lesson
            with reporting_refusals():
                sections = wait_for(tr("Saving {name}…", name=path.name), partial(handout_sections, lesson))
                pictures = collect(tr("Drawing…"), handout_pictures(lesson), len(lesson.steps))
                self._save(
                    path, partial(write_report, path, Cover(reworded(lesson.title)), sections, pictures)
                )

    def score(self, path: Path) -> None:
        from ..dialogs.score_file import score_file  # loads polars

        with reporting_refusals():
            score_file(self._store.scene, self._store.model, path)

    def _picture(self, transparent: bool) -> Image.Image:
        size = (self._view.width() + 100, self._view.height())  # with room for the legend
        with offscreen_renderer(
            size, replace(self._store.style, pixel_ratio=SLIDE_PIXELS / max(size))
        ) as renderer:
            store, maps = self._store, self._window.findChild(Comparison)
            plane = maps.plane if maps and store.scene.shows_maps else None
            return slide(renderer, store.scene, store.model, store.mode, transparent, plane)

    def _turntable(self) -> Generator[Image.Image, None, None]:
        scene, model, mode = self._store.scene, self._store.model, replace(self._store.mode, exported=True)
        # Framed for the corner-on view, which is the widest of the turn.
        camera = replace(scene.camera, framed=(45.0, scene.camera.elevation))
        with offscreen_renderer(_TURNTABLE_SIZE, self._store.style) as renderer:
            for step in range(_TURNTABLE_FRAMES):
                turned = replace(camera, azimuth=camera.azimuth + 360 * step / _TURNTABLE_FRAMES)
                yield renderer.picture(
                    replace(scene, camera=turned), model, space=self._store.space, mode=mode
                )

    def _save(self, path: Path, write: Callable[[Progress], None]) -> None:
        wait_for(tr("Saving {name}…", name=path.name), write)
        self._say(tr("Saved {name}", name=path))
