"""What leaves the window as a file or a picture: views, figures, the report and scored tables."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QWidget

from mahalanobis_lab.core.base.atomic import save_bytes
from mahalanobis_lab.core.base.language import reworded, tr
from mahalanobis_lab.core.base.progress import Progress, part

from ...common.style import shortened
from ...common.version import product_version
from ...rendering.document import Cover
from ...rendering.figures import figure_pngs
from ...rendering.slides import slide_png
from ...rendering.turntable import turntable
from ...rendering.worker import WORKER
from ..dialogs.cover import ask_cover
from ..dialogs.figures import FiguresDialog
from ..view.comparison import Comparison
from ..view.scene_view import SceneView
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask_export_path, reporting_refusals
from ..widgets.table_export import copy

_REPORT_FORMATS = {".pdf": "PDF", ".docx": "Word", ".html": "HTML"}


class Exports:
    def __init__(self, window: QWidget, view: SceneView, say: Callable[[str], None]) -> None:
        self._window, self._view, self._store, self._say = window, view, view.store, say
        self._cover = Cover("")

    def can_turn(self) -> bool:
        return len(self._store.scene.columns) > 2

    def copy_view(self) -> None:
        draw = self._picture(transparent=False)
        with reporting_refusals():
            copy(wait_for(tr("Drawing…"), lambda progress: QImage.fromData(WORKER.run(draw, progress))))
            self._say(tr("The view was copied."))

    def save_view(self, transparent: bool = False) -> None:
        if path := _ask_drawing_path(tr("Save View"), "view", {".png": "PNG"}):
            self._save(path, partial(WORKER.run, self._picture(transparent)))

    def save_turntable(self) -> None:
        if path := _ask_drawing_path(tr("Save Turntable"), "turntable", {".gif": "GIF"}):
            store = self._store
            draw = partial(turntable, store.scene, store.model, store.space, store.mode, store.style)
            self._save(path, partial(WORKER.run, draw))

    def show_figures(self) -> None:
        from mahalanobis_lab.core.results.report import figure_titles

        scene, model = self._store.scene, self._store.model
        with reporting_refusals():
            pngs = wait_for(tr("Drawing…"), partial(WORKER.run, partial(figure_pngs, scene, model)))
            FiguresDialog(self._window, list(map(shortened, figure_titles(scene))), pngs).show()

    def save_model(self) -> None:
        frame = self._view.frame

        def make(_: Progress) -> bytes:
            from ...rendering.glb import as_glb  # loads trimesh

            return as_glb(frame)

        if path := ask_export_path(tr("Save 3-D Model"), "scene", {".glb": "glTF"}):
            self._save(path, make)

    def save_report(self) -> None:
        from mahalanobis_lab.core.results.report import report_sections

        from ...rendering.report import lab_report, report_title

        scene, model, document = self._store.scene, self._store.model, self._store.documents.scene
        cover = ask_cover(replace(self._cover, title=report_title(scene)))
        if cover and (path := _ask_drawing_path(tr("Lab Report"), "report", _REPORT_FORMATS)):
            self._cover = cover
            saved_as = document.path.name if document.path and document.holds(scene) else None

            def make(progress: Progress) -> bytes:
                sections = report_sections(scene, model, product_version(), part(progress, 0, 0.4), saved_as)
                draw = partial(lab_report, path.suffix, cover, sections, scene, model)
                return WORKER.run(draw, part(progress, 0.4, 1))

            self._save(path, make)

    def save_handout(self) -> None:
        from mahalanobis_lab.core.lessons.handout import handout_sections

        from ...rendering.report import handout

        position = self._store.position
        if position and (path := _ask_drawing_path(tr("Save Handout"), "handout", _REPORT_FORMATS)):
            lesson = position.lesson

            def make(progress: Progress) -> bytes:
                sections = handout_sections(lesson, part(progress, 0, 0.4))
                draw = partial(handout, path.suffix, Cover(reworded(lesson.title)), sections, lesson)
                return WORKER.run(draw, part(progress, 0.4, 1))

            self._save(path, make)

    def score(self, path: Path) -> None:
        from ..dialogs.score_file import score_file  # loads polars

        with reporting_refusals():
            score_file(self._store.scene, self._store.model, path)

    def _picture(self, transparent: bool) -> Callable[[Progress], bytes]:
        size = (self._view.width() + 100, self._view.height())  # with room for the legend
        store, maps = self._store, self._window.findChild(Comparison)
        plane = maps.plane if maps and store.scene.shows_maps else None
        return partial(slide_png, store.scene, store.model, store.mode, size, store.style, transparent, plane)

    def _save(self, path: Path, make: Callable[[Progress], bytes]) -> None:
        def write(progress: Progress) -> None:
            content = make(progress)
            progress(1.0)  # the last chance to cancel
            save_bytes(path, content)

        with reporting_refusals():
            wait_for(tr("Saving {name}…", name=path.name), write)
            self._say(tr("Saved {name}", name=path))


def _ask_drawing_path(title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    WORKER.start()
    return ask_export_path(title, stem, kinds)
