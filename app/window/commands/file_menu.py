"""The File menu."""

from functools import partial

from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QMainWindow, QMenu

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.reading.choices import DATA_SUFFIXES
from mahalanobis_lab.core.scene.examples import EXAMPLES, example_description, example_title

from ..panels.points import clipboard_text
from ..state.preferences import recent_files
from ..widgets.labels import literal
from ..widgets.prompts import ask_open_path, ask_open_paths
from .actions import Actions
from .documents import Documents
from .exports import Exports

DATA_PATTERNS = " ".join(f"*{suffix}" for suffix in DATA_SUFFIXES)

Standard = QKeySequence.StandardKey


def add_file_menu(actions: Actions, window: QMainWindow, documents: Documents, exports: Exports) -> None:
    def open_file() -> None:
        if paths := ask_open_paths(
            tr("Open"), f"{tr('Data, scenes and lessons')} ({DATA_PATTERNS} *.mlab *.mlesson)"
        ):
            documents.open_paths(paths)

    def score_file() -> None:
        if path := ask_open_path(tr("Score a File"), f"{tr('Data')} ({DATA_PATTERNS})"):
            exports.score(path)

    menu = actions.menu(tr("&File"))
    actions.add(
        menu,
        "new",
        tr("New Problem…"),
        documents.new_problem,
        Standard.New,
        tr("Two Gaussians to shape by hand, from a gallery of cases."),
    )
    actions.add(
        menu,
        "open",
        tr("Open…"),
        open_file,
        Standard.Open,
        tr("Open your own table, a scene or a lesson. Several files open as one class each."),
    )
    recent = actions.menu(tr("Open Recent"), menu)
    recent.aboutToShow.connect(partial(_list_recent, recent, documents))
    examples = actions.menu(
        tr("Examples"), menu, "examples", tr("The lab's data, the worked example, iris and wine.")
    )
    for name in EXAMPLES:
        actions.add(
            examples,
            name,
            example_title(name),
            partial(documents.open_example, name),
            hint=example_description(name),
        )
    actions.add(
        menu,
        "paste data",
        tr("Paste as Data…"),
        lambda: documents.open_text(clipboard_text()),
        "Ctrl+Shift+V",
    )
    menu.addSeparator()
    actions.add(menu, "save", tr("Save Scene"), documents.save, Standard.Save)
    actions.add(menu, "save as", tr("Save Scene As…"), partial(documents.save, choose=True), "Ctrl+Shift+S")
    menu.addSeparator()
    actions.add(
        menu,
        "score",
        tr("Score a File…"),
        score_file,
        hint=tr("Classify every row of another table, and save it as CSV."),
    )
    actions.add(
        menu,
        "figures",
        tr("Lab Figures…"),
        exports.show_figures,
        "Ctrl+G",
        tr("The lab's figures, to view and to save."),
    )
    actions.add(
        menu,
        "report",
        tr("Lab Report…"),
        exports.save_report,
        "Ctrl+R",
        tr("The whole scene as a PDF, Word or HTML report."),
    )
    slides = actions.menu(tr("For Slides"), menu)
    actions.add(slides, "copy view", tr("Copy View"), exports.copy_view, "Ctrl+Alt+C")
    actions.add(slides, "save view", tr("Save View as PNG…"), exports.save_view, "Ctrl+E")
    actions.add(
        slides,
        "save clear view",
        tr("Save View as Transparent PNG…"),
        partial(exports.save_view, transparent=True),
    )
    actions.add(
        slides, "turntable", tr("Save Turntable GIF…"), exports.save_turntable, enabled=exports.can_turn
    )
    actions.add(
        slides,
        "save model",
        tr("Save 3-D Model for PowerPoint…"),
        exports.save_model,
        enabled=exports.can_turn,
    )
    menu.addSeparator()
    actions.add(menu, "quit", tr("Quit"), window.close, "Ctrl+Q")


def _list_recent(menu: QMenu, documents: Documents) -> None:
    menu.clear()
    for path in recent_files():
        menu.addAction(literal(str(path)), partial(documents.open_paths, [path]))
    if menu.isEmpty() and (placeholder := menu.addAction(tr("No recent files"))):
        placeholder.setEnabled(False)
