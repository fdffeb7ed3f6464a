"""Brings a class forward in the view while the cursor rests on it in the legend or in a table."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PyQt6.QtGui import QIcon, QMouseEvent
from PyQt6.QtWidgets import QTableView, QWidget

from ...rendering.icons import class_icon
from ..state.store import Store

_REST_MS = 180  # so that a cursor on its way elsewhere does not make the view flicker


class ClassHover(QObject):
    def __init__(self, store: Store, widget: QWidget, class_at: Callable[[QPoint], int | None]) -> None:
        super().__init__(widget)
        self._store, self._class_at = store, class_at
        self._index: int | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._show)
        widget.setMouseTracking(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if isinstance(event, QMouseEvent):
            # A press ends it, so that what the press does is seen plainly.
            resting = event.type() == QEvent.Type.MouseMove and not event.buttons()
            self._point_at(self._class_at(event.position().toPoint()) if resting else None)
        elif event is not None and event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._point_at(None)
        return False

    def _point_at(self, index: int | None) -> None:
        if index != self._index:
            self._index = index
            self._timer.start(_REST_MS if index is not None and self._store.mode.hovered_class is None else 0)

    def _show(self) -> None:
        if self._index != self._store.mode.hovered_class:
            self._store.set_mode(hovered_class=self._index)


def hover_classes_in(table: QTableView, store: Store) -> None:
    """A cell stands for the class whose marker it has, or its row has."""

    def class_at(position: QPoint) -> int | None:
        cell = table.indexAt(position)
        icons = (index.data(Qt.ItemDataRole.DecorationRole) for index in (cell, cell.siblingAtColumn(0)))
        key = next((icon.cacheKey() for icon in icons if isinstance(icon, QIcon)), None)
        keys = [class_icon(data, store.style).cacheKey() for data in store.scene.data.classes]
        return keys.index(key) if key in keys else None

    if (viewport := table.viewport()) is not None:
        ClassHover(store, viewport, class_at)
