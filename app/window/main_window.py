"""The main window. It lays the parts out and joins them; each part does its own work."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from PyQt6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QResizeEvent
from PyQt6.QtWidgets import QSplitter, QWidget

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
from .view.frame_window import FrameWindow
from .view.framing import Framing
from .view.keys import Keys
from .view.mouse import Mouse
from .widgets.layouts import column
from .widgets.progress_dialog import ProgressDialog
from .widgets.prompts import set_inputs

_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 40)  # room for the title bar
_PANEL_WIDTH = 510
_PRESENTED_SHARE = 0.48


class MainWindow(FrameWindow):
    closed = pyqtSignal()
    theme_chosen = pyqtSignal(str)
    language_chosen = pyqtSignal(str)

    def __init__(self, store: Store, animator: Animator, player: Player, documents: Documents) -> None:
        super().__init__(store)
        self.animator, self._player, self.documents = animator, player, documents
        self._retired = self._presenting = False
        self._arranged = Memo[None]()
        Keys(self.view)
        self._mouse, self._framing = Mouse(self.view), Framing(self.view, animator)
        self._lay_out()
        self._add_worded_parts()
        self.setWindowIcon(QIcon(str(files("mahalanobis_lab.assets") / "icon.png")))
        self.setAcceptDrops(True)
        player.stepped.connect(self._show_step_panel)
        store.changed.connect(self._follow)
        store.fitter.started.connect(self._show_fitting)
        self._restore_layout()
        self.view.setFocus()
        store.changed.emit()

    def retranslate(self) -> None:
        """Build all but the view again. Its OpenGL context and compiled shaders would take far longer."""
        self.store.finish()  # some parts do not follow the store during a gesture, and would start out wrong
        panel, columns = replace(self.side.panel(), rings=()), self.splitter.saveState()
        self.view.setFocus()
        menus_and_dialogs = [
            part for part in self.children() if isinstance(part, QWidget) and part.isWindow()
        ]
        for part in (*self._worded, *menus_and_dialogs):
            part.setParent(None)
            part.deleteLater()
        self.commands.discard()
        self._add_worded_parts()
        self.splitter.restoreState(columns)
        self.side.show_panel(panel)
        self._show_menus()
        self._arranged = Memo[None]()
        self.store.changed.emit()

    def remember_layout(self) -> None:
        if not self._presenting:
            remember("geometry", self.saveGeometry())
            remember("columns", self.splitter.saveState())

    def retire(self) -> None:
        """Close without asking, and free the widgets."""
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

    def _lay_out(self) -> None:
        self._left, self.splitter, centre = QWidget(), QSplitter(Qt.Orientation.Horizontal), QWidget()
        self._stack, self._whole = column(self.view), column(self.splitter)
        for layout, widget in ((self._stack, self._left), (self._whole, centre)):
            layout.setSpacing(0)
            layout.setStretch(0, 1)
            widget.setLayout(layout)
        self.splitter.addWidget(self._left)
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setStretchFactor(0, 1)
        self.setCentralWidget(centre)

    def _add_worded_parts(self) -> None:
        store, view = self.store, self.view
        view.setAccessibleName(tr("3-D view"))
        self.side, self.status = SidePanel(store), StatusLine(store)
        self.lesson_bar = LessonBar(
            store, self._player, self.documents.end_lesson, ExhibitChoice(store, self.side)
        )
        above = (
            HintBar(store),
            ProjectionBar(store),
            RegionsBar(store, lambda: view.frame),
            surfaces := SurfacesBar(store, lambda: view.frame),
            WhiteningBar(store, self.animator),
            EditingBar(store),
            SingularBar(store),
        )
        below = (comparison := Comparison(store, lambda: view.frame), NoticeBar(store), Legend(store))
        for place, part in enumerate((*above, view, *below)):
            if part is not view:
                self._stack.insertWidget(place, part, stretch=part is comparison)
        self.splitter.addWidget(self.side)
        self._whole.addWidget(self.lesson_bar)
        self._whole.addWidget(self.status)
        self._add_commands()
        self._worded = (*above, *below, self.lesson_bar, self.side, self.status, self.toolbar)
        surfaces.equation_wanted.connect(self.side.show_equation)
        self._mouse.hovered.connect(self.status.read_out)
        self.side.points.added.connect(self._framing.include_last_point)
        self.side.points.paste_wanted.connect(self._paste)

    def _add_commands(self) -> None:
        store, documents, commands = self.store, self.documents, Actions(self, self.store)
        self.commands, self.exports = commands, Exports(self, self.view, self.status.say)
        add_file_menu(commands, self, documents, self.exports)
        add_edit_menu(commands, store, self.side.points, self._paste)
        view_menu = add_view_menu(commands, self.view, self.animator)
        add_preference_menus(commands, view_menu, self.theme_chosen.emit, self.language_chosen.emit)
        add_teach_menu(commands, self, store, self._player, documents, self.side, self.exports.save_handout)
        self.lesson_bar.offer_lessons(commands.named["lessons"].menu())
        add_help_menu(commands, self, self.view, self.side.tabs)
        self.toolbar = make_toolbar(commands)
        self.addToolBar(self.toolbar)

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
            whole = self.splitter.height() if below else self.width()
            room = min(self.side.height_for(self.width()), whole / 2) if below else _PRESENTED_SHARE * whole
            self.splitter.setSizes([round(whole - room), round(room)])

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._presenting:
            self._arrange()

    def _present(self, presenting: bool) -> None:
        self.remember_layout()
        self._presenting = presenting
        self._show_menus()
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if presenting else state & ~full)
        if not presenting and isinstance(saved := QSettings().value("columns"), QByteArray):
            self.splitter.restoreState(saved)
        self.view.setFocus()

    def _show_menus(self) -> None:
        for part in (self.menuBar(), self.toolbar, self.status):
            if part is not None:
                part.setVisible(not self._presenting)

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
