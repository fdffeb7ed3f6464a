"""The top of the side panel: the entry field and a row for each test point."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, pyqtSignal
from PyQt6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QLineEdit

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.typed_numbers import parse_points
from mahalanobis_lab.core.scene.point_edits import add_points

from ...common.style import shortened
from ..state.store import Store
from ..widgets.labels import label, show_text, tip
from ..widgets.layouts import button, column, row
from ..widgets.store_widget import StoreWidget
from .points_table import PointsTable
from .priors import OnePrior


def clipboard_text() -> str:
    clipboard = QGuiApplication.clipboard()
    return "" if clipboard is None else clipboard.text()


class _Entry(QLineEdit):
    def __init__(self, paste_rows: Callable[[], object]) -> None:
        super().__init__()
        self._paste_rows = paste_rows

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        pasting = event is not None and event.matches(QKeySequence.StandardKey.Paste)
        if pasting and not self.text() and "\n" in clipboard_text().strip():
            self._paste_rows()  # one line cannot show several rows
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent | None) -> bool:
        # With nothing typed, Undo and Redo mean the scene's, and X11's Ctrl+E has no line's end to go to.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            keys = QKeySequence.StandardKey
            if any(map(event.matches, (keys.Undo, keys.Redo, keys.MoveToEndOfLine))):
                return False
        return super().event(event)


class PointsPanel(StoreWidget):
    added = pyqtSignal()
    paste_wanted = pyqtSignal()

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.entry = _Entry(self.paste_wanted.emit)
        self.entry.setMaxLength(2**24)
        self.entry.setAccessibleName(tr("New test point"))
        self.entry.setToolTip(
            tip(
                tr(
                    "Type 1,2,1 or [1 2 1; 5 3 2], or paste cells from a spreadsheet. ? is a feature that was not measured."
                )
            )
        )
        self.entry.returnPressed.connect(self._add_typed)
        self.entry.textEdited.connect(lambda: self.explain(""))
        self.add = button(tr("Add"), tr("Add the typed point."), self._add_typed)
        self.heading = label(tr("Test points"), bold=True)
        self.message = label(wrap=True)
        self.message.hide()
        self.table, self.prior = PointsTable(store), OnePrior(store, only_presenting=True)
        self.table.source.refused.connect(self.explain)
        self.setLayout(column(row(self.heading, self.entry, self.add), self.message, self.table, self.prior))
        self._points = store.scene.points

    def inputs(self) -> tuple[object, ...]:
        scene = self.store.scene
        return (
            self.store.model,
            scene.points,
            scene.selected,
            self.store.mode.moving,
            self.store.mode.far_points,
        )

    def refresh(self) -> None:
        scene, presenting = self.store.scene, self.store.mode.presenting
        if not self.store.mode.moving:
            hint = tr("Type {features}", features=shortened(", ".join(scene.features), 200))
            self.entry.setPlaceholderText(hint)
            for part in (self.heading, self.entry, self.add):
                part.setVisible(not presenting)
            if scene.points != self._points:
                self._points = scene.points
                self.explain("")
        self.table.refresh()

    def add_text(self, text: str) -> None:
        """Add the points in some text, or raise a LabError and add none."""
        rows = parse_points(text, self.store.scene.features)
        self.store.apply(tr("Add Point"), lambda scene: add_points(scene, rows))
        self.added.emit()

    def desk_height(self, rows: int) -> int:
        return self.entry.sizeHint().height() + self.table.down.defaultSectionSize() * (rows + 2)

    def presenting_height(self) -> int:
        self.follow()
        rows = self.table.down.defaultSectionSize() * (len(self.store.scene.points) + 1)
        return rows + self.prior.sizeHint().height() + 16

    def explain(self, problem: str) -> None:
        show_text(self.message, problem, self.store.style.warning)

    def _add_typed(self) -> None:
        try:
            self.add_text(self.entry.text())
        except LabError as error:
            self.explain(str(error))
        else:
            self.entry.clear()
