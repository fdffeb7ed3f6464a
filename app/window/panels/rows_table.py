"""A table of up to millions of rows. Its selection is a mask, since Qt's slows down with scattered or many rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PyQt6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QIcon, QKeyEvent, QKeySequence, QMouseEvent
from PyQt6.QtWidgets import QAbstractItemView

from mahalanobis_lab.core.base.arrays import Flags, Ints
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table, shown
from mahalanobis_lab.core.results.rows import Rows
from mahalanobis_lab.core.scene.dataset import Use

from ...common.style import Style, shortened
from ...rendering.icons import action_icon
from ..widgets.labels import tip
from ..widgets.prompts import tell
from ..widgets.table_view import LEFT, RIGHT, ROOT, PlainTable, Role, widest_of
from ..widgets.theme import translucent

_MAX_COPIED = 10_000
_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


class RowsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows | None = None
        self.order: Ints = np.empty(0, np.intp)
        self.selected: Flags = np.empty(0, dtype=bool)
        self.names: list[str] = []
        self._numeric: list[bool] = []
        self._icons: list[QIcon] = []
        self._style = Style()

    def show(self, rows: Rows, order: Ints, style: Style) -> None:
        self.beginResetModel()
        self.rows, self.order, self._style = rows, order, style
        self.names, self._numeric = list(rows.columns), [c.dtype.is_numeric() for c in rows.columns.values()]
        self._icons = [action_icon(rows.scene.data.classes, k, style) for k in range(len(rows.model.actions))]
        self.endResetModel()

    def rowCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self.names)

    def text(self, row: int, column: int) -> str:
        """Of a row by its number before sorting."""
        if self.rows is None or (cell := self.rows.cell(row, column)) is None:
            return ""
        if isinstance(cell, str):
            return shortened(cell, 60)
        return shown(cell, 3 if 0 < column - self.rows.class_column < 5 else 7)

    def data(self, index: QModelIndex, role: int = Role.DisplayRole) -> Any:
        rows, row, column = self.rows, int(self.order[index.row()]), index.column()
        if rows is None:
            return "…" if role == Role.DisplayRole else None
        if role == Role.DisplayRole:
            return self.text(row, column)
        if role == Role.ToolTipRole:
            return tip("" if (cell := rows.cell(row, column)) is None else shown(cell, 15))
        if role == Role.TextAlignmentRole:
            return RIGHT if self._numeric[column] else LEFT
        if role == Role.DecorationRole and column - rows.class_column in (0, 1):
            action = (rows.classes, rows.decisions)[column - rows.class_column][row]
            return self._icons[action] if action >= 0 else None
        if role == Role.ForegroundRole:
            if column == rows.class_column + 4 and rows.outliers[row]:
                return QColor(self._style.warning)
            return translucent(self._style.muted, 0.6) if rows.uses[row] == Use.EXCLUDED else None
        if role == Role.BackgroundRole and self.selected[row]:
            return translucent("#4080ff", 0.25)
        if (
            role == Role.BackgroundRole
            and column == rows.class_column + 1
            and rows.decisions[row] not in (-1, rows.classes[row])
        ):
            return translucent(self._style.accent, 0.2)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.names):
            return None
        if role == Role.TextAlignmentRole:
            return RIGHT if self._numeric[section] else LEFT
        return {
            Role.DisplayRole: shortened(self.names[section], 20),
            Role.ToolTipRole: tip(self.names[section]),
        }.get(Role(role))


class RowsTable(PlainTable):
    selected = pyqtSignal(object)  # flags over all the rows

    def __init__(self, sort: Callable[[], object]) -> None:
        self.source = RowsModel()
        super().__init__(tr("Rows"), self._copied)
        self.setModel(self.source)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.across.setSectionsClickable(True)
        self.across.setSortIndicatorShown(True)
        self.across.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.across.sortIndicatorChanged.connect(lambda: sort())
        self._anchor = 0

    @property
    def sorting(self) -> tuple[int, bool]:
        """The column, and whether it falls."""
        return (
            self.across.sortIndicatorSection(),
            self.across.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def fit_columns(self) -> None:
        metrics, source = self.fontMetrics(), self.source
        rows = [*source.order[:: len(source.order) // 30 + 1].tolist(), *source.order[-1:].tolist()]
        self.down.setDefaultSectionSize(metrics.height() + 8)
        self.setIconSize(QSize(metrics.height() - 2, metrics.height() - 2))
        digit = metrics.horizontalAdvance("0")
        for column, name in enumerate(source.names):
            icon = metrics.height() + 2 if source.index(0, column).data(Role.DecorationRole) else 0
            text = widest_of([source.text(row, column) for row in rows], metrics)
            heading = metrics.horizontalAdvance(shortened(name, 20)) + 22
            # Room for one more digit than the rows that were measured have.
            self.setColumnWidth(column, max(min(text, 16 * digit) + icon + digit + 10, heading))

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if event is not None and event.type() == QEvent.Type.FontChange:
            self.fit_columns()

    def show_selection(self, flags: Flags, scroll: bool) -> None:
        self.source.selected = flags
        if scroll and (shown_flags := flags[self.source.order]).any():
            self.scrollTo(self.source.index(int(shown_flags.argmax()), 0))
        if (viewport := self.viewport()) is not None:
            viewport.update()

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        super().mousePressEvent(event)
        if event is not None and event.button() == Qt.MouseButton.LeftButton:
            self._select(self.rowAt(round(event.position().y())), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        row = -1 if event is None else self.rowAt(round(event.position().y()))
        if (
            event is not None
            and event.buttons() & Qt.MouseButton.LeftButton
            and row not in (-1, self.currentIndex().row())
        ):
            self.setCurrentIndex(self.source.index(row, max(self.currentIndex().column(), 0)))
            self._select(row, _SHIFT)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        before = self.currentIndex().row()
        if event is not None and event.matches(QKeySequence.StandardKey.SelectAll):
            self._anchor = 0
            self._select(self.source.rowCount() - 1, _SHIFT)
        elif event is not None and event.key() == Qt.Key.Key_Escape:
            self._select(-1, event.modifiers())
        elif event is not None:
            super().keyPressEvent(event)
            if self.currentIndex().row() != before:
                self._select(self.currentIndex().row(), event.modifiers() & _SHIFT)

    def keyboardSearch(self, search: str | None) -> None:
        """Qt's would read every row."""

    def _select(self, row: int, keys: Qt.KeyboardModifier) -> None:
        source = self.source
        if source.rows is None:
            return
        flags = source.selected.copy() if keys & _CONTROL else np.zeros_like(source.selected)
        self._anchor = self._anchor if keys & _SHIFT else max(row, 0)
        if row >= 0:
            chosen = source.order[min(self._anchor, row) : max(self._anchor, row) + 1]
            flags[chosen] = True if keys & _SHIFT else ~flags[chosen]
        self.selected.emit(flags)

    def _copied(self) -> Table:
        """The selected rows, or else those on show."""
        rows, order = self.source.rows, self.source.order
        chosen = order[self.source.selected[order]] if rows and self.source.selected.any() else order
        if rows is not None and len(chosen) > _MAX_COPIED:
            tell(tr("Only the first {count:,} rows are taken. Save CSV… writes them all.", count=_MAX_COPIED))
        return Table("", (), []) if rows is None else rows.table(chosen[:_MAX_COPIED])
