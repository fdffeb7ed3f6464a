"""The main window. It lays the parts out and joins them; each part does its own work."""

from importlib.resources import files
from pathlib import Path

from PyQt6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QResizeEvent
from PyQt6.QtWidgets import QMainWindow, QSplitter, QWidget

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import reworded, tr
from mahalanobis_lab.core.base.typed_numbers import looks_like_data
from mahalanobis_lab.core.scene.examples import data_title

from ..common.memo import Memo
from .bars.editing import EditingBar
from .bars.hint import HintBar
from .bars.legend import Legend
from .bars.lesson import LessonBar
from .bars.notices import NoticeBar, SingularBar
from .bars.projection import ProjectionBar
from .bars.regions import RegionsBar
from .bars.status import StatusLine
from .bars.surfaces import SurfacesBar
from .bars.whitening import WhiteningBar
from .commands.actions import Actions
from .commands.documents import Documents
from .commands.edit_menu import add_edit_menu
from .commands.exports import Exports
from .commands.file_menu import add_file_menu
from .commands.help_menu import add_help_menu
from .commands.teach_menu import add_teach_menu
from .commands.toolbar import make_toolbar
from .commands.view_menu import add_preference_menus, add_view_menu
from .panels.exhibits import ExhibitChoice
from .panels.points import clipboard_text
from .panels.side import SidePanel
from .state.animator import Animator
from .state.player import Player
from .state.preferences import remember
from .state.store import Store
from .view.comparison import Comparison
from .view.framing import Framing
from .view.keys import Keys
from .view.mouse import Mouse
from .view.scene_view import SceneView
from .widgets.layouts import column
from .widgets.progress_dialog import ProgressDialog
from .widgets.prompts import set_inputs

_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 40)  # room for the title bar
_PANEL_WIDTH = 510
_PRESENTED_SHARE = 0.48


class MainWindow(QMainWindow):
    closed = pyqtSignal()
    theme_chosen = pyqtSignal(str)
    language_chosen = pyqtSignal(str)

    def __init__(self, store: Store, animator: Animator, player: Player, documents: Documents) -> None:
        super().__init__()
        self.store, self.animator, self.documents = store, animator, documents
        self._retired = self._presenting = False
        self._arranged = Memo[None]()
        self.view, self.side, self.status = SceneView(store), SidePanel(store), StatusLine(store)
        Keys(self.view)
        Mouse(self.view).hovered.connect(self.status.read_out)
        self._lay_out(player)
        self.exports = Exports(self, self.view, self.status.say)
        self.commands = Actions(self, store)
        add_file_menu(self.commands, self, documents, self.exports)
        add_edit_menu(self.commands, store, self.side.points, self._paste)
        view_menu = add_view_menu(self.commands, self.view, animator)
        add_preference_menus(self.commands, view_menu, self.theme_chosen.emit, self.language_chosen.emit)
        add_teach_menu(self.commands, self, store, player, documents, self.side, self.exports.save_handout)
        self.lesson_bar.offer_lessons(self.commands.named["lessons"].menu())
        add_help_menu(self.commands, self, self.view, self.side.tabs)
        self.toolbar = make_toolbar(self.commands)
        self.addToolBar(self.toolbar)
        self.setWindowIcon(QIcon(str(files("mahalanobis_lab.assets") / "icon.png")))
        self.setAcceptDrops(True)
        self.side.points.added.connect(Framing(self.view, animator).include_last_point)
        self.side.points.paste_wanted.connect(self._paste)
        player.stepped.connect(self._show_step_panel)
        store.changed.connect(self._follow)
        store.fitter.started.connect(self._show_fitting)
        self._restore_layout()
        self.view.setFocus()
        store.changed.emit()

    def remember_layout(self) -> None:
        if not self._presenting:
            remember("geometry", self.saveGeometry())
            remember("columns", self.splitter.saveState())

    def retire(self) -> None:
        """Close without asking: the work lives on in another window."""
        self._retired = True
        self.close()
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        assert event is not None
        self.animator.complete()
        if not self._retired and not self.documents.may_leave():
            event.ignore()
            return
        if not self._retired:
            self.remember_layout()
            self.documents.recovery.close()
            self.closed.emit()
        self.view.release()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event is not None and (data := event.mimeData()) and (data.hasUrls() or data.hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event is None or (data := event.mimeData()) is None:
            return
        paths, text = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()], data.text()
        # Later, so that the program that was dragged from does not wait for our dialogs.
        QTimer.singleShot(0, lambda: self.documents.open_paths(paths) if paths else self._take_text(text))

    def _lay_out(self, player: Player) -> None:
        store, view, left, centre = self.store, self.view, QWidget(), QWidget()
        above = (
            HintBar(store),
            ProjectionBar(store),
            RegionsBar(store, lambda: view.frame),
            surfaces := SurfacesBar(store, lambda: view.frame),
            WhiteningBar(store, self.animator),
            EditingBar(store),
            SingularBar(store),
        )
        surfaces.equation_wanted.connect(self.side.show_equation)
        comparison = Comparison(store, lambda: view.frame)
        stack = column(*above, view, comparison, NoticeBar(store), Legend(store))
        stack.setSpacing(0)
        stack.setStretchFactor(view, 1)
        stack.setStretchFactor(comparison, 1)
        left.setLayout(stack)
        self.splitter = QSplitter(Qt.Orientation.Horizontal)
        self.splitter.addWidget(left)
        self.splitter.addWidget(self.side)
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setStretchFactor(0, 1)
        self.lesson_bar = LessonBar(store, player, self.documents.end_lesson, ExhibitChoice(store, self.side))
        self._left = left
        whole = column(self.splitter, self.lesson_bar, self.status)
        whole.setSpacing(0)
        whole.setStretchFactor(self.splitter, 1)
        centre.setLayout(whole)
        self.setCentralWidget(centre)

    def _restore_layout(self) -> None:
        settings = QSettings()
        screen = QGuiApplication.primaryScreen()
        self.resize(_SIZE if screen is None else _SIZE.boundedTo(screen.availableSize() - _FRAME))
        self.splitter.setSizes([self.width() - _PANEL_WIDTH, _PANEL_WIDTH])
        for name, restore in (
            ("geometry", self.restoreGeometry),
            ("columns", self.splitter.restoreState),
        ):
            if isinstance(saved := settings.value(name), QByteArray):
                restore(saved)

    def _follow(self) -> None:
        if self.store.mode.moving:
            return
        documents = self.documents
        position = self.store.position
        name = (
            documents.path.name
            if documents.path
            else reworded(position.lesson.title)
            if position
            else data_title(self.store.scene.data)
        )
        unsaved = " *" if documents.has_unsaved_work else ""
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}{unsaved} — Mahalanobis Lab")
        set_inputs(self, self.store.scene.data.files)
        if self.store.mode.presenting != self._presenting:
            self._present(self.store.mode.presenting)
        side = self.side
        self._arranged.get(
            (
                self._presenting,
                self._presenting and (side.exhibit, side.fills_window, len(self.store.scene.points)),
            ),
            self._arrange,
        )

    def _arrange(self) -> None:
        self._left.setVisible(not self.side.fills_window)
        self.side.arrange()
        # An equation is a few long lines, which beside the view would leave a column empty.
        below = self._presenting and self.side.exhibit == "equation"
        self.splitter.setOrientation(Qt.Orientation.Vertical if below else Qt.Orientation.Horizontal)
        if self._presenting:
            whole, share = (self.splitter.height(), 0.27) if below else (self.width(), _PRESENTED_SHARE)
            self.splitter.setSizes([round((1 - share) * whole), round(share * whole)])

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._presenting:
            self._arrange()

    def _present(self, presenting: bool) -> None:
        self.remember_layout()
        self._presenting = presenting
        for part in (self.menuBar(), self.toolbar, self.status):
            if part is not None:
                part.setVisible(not presenting)
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if presenting else state & ~full)
        if not presenting and isinstance(saved := QSettings().value("columns"), QByteArray):
            self.splitter.restoreState(saved)
        self.view.setFocus()

    def _show_fitting(self, cancellable: bool) -> None:
        dialog = ProgressDialog(tr("Fitting the model…"), cancellable)
        dialog.rejected.connect(self.store.fitter.cancel)
        self.store.fitter.ended.connect(dialog.hide)
        self.store.fitter.ended.connect(dialog.deleteLater)
        dialog.show()

    def _paste(self) -> None:
        self._take_text(clipboard_text())

    def _take_text(self, text: str) -> None:
        """Text is test points if it can be, and otherwise data if it looks like a table."""
        try:
            self.side.points.add_text(text)
        except LabError as error:
            self.side.points.explain(str(error))
            if looks_like_data(text, len(self.store.scene.columns)):
                self.documents.open_text(text)

    def _show_step_panel(self) -> None:
        if self.store.position is not None:
            self.side.show_panel(self.store.position.step.panel)
