"""Shows a result table, and copies or saves it in any format."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QModelIndex,
    QSignalBlocker,
    QSize,
    Qt,
    pyqtSignal,
)
from PyQt6.QtGui import QContextMenuEvent, QFont, QFontMetrics, QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView, QApplication, QFrame, QHeaderView, QTableView

from mahalanobis_lab.core.base.table import Table, numeric_columns, shown

from ...common.style import shortened
from .labels import popup_menu, scaled_font, tip
from .table_export import add_picture_actions, add_table_actions, copy_table

Role = Qt.ItemDataRole
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
ROOT = QModelIndex()
_PRESENTED_DIGITS, _SHORT_HEADING = 4, 10
_LEAST_SIZE = 0.85  # of the desk's font
_ZEROS = str.maketrans("123456789", "0" * 9)
_SPARE_PADDING = 4  # the pixels that each column can give up before the table has to scroll


def widest_of(texts: Sequence[str], metrics: QFontMetrics) -> int:
    """In pixels. Digits are equally wide, so numbers of one shape are measured once."""
    return max(map(metrics.horizontalAdvance, {text.translate(_ZEROS) for text in texts}), default=0)


class TableModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table = Table("", (), [])
        self.icons: Sequence[QIcon] = ()
        self.hints: Sequence[str] = ()
        self.numeric: list[bool] = []
        self.digits = 6
        self.presenting = self.wraps_header = False
        self.style: Callable[[int, int, int], Any] = lambda row, column, role: None
        self.edit: Callable[[int, int, str], object] | None = None  # of any cell after the first column

    @property
    def shown_digits(self) -> int:
        return min(self.digits, _PRESENTED_DIGITS) if self.presenting else self.digits

    def show(self, table: Table, icons: Sequence[QIcon]) -> bool:
        """Whether the table has a new shape or header."""
        reshaped = table.header != self.table.header or len(table.rows) != len(self.table.rows)
        same_names = icons == self.icons and [row[0] for row in table.rows] == [
            row[0] for row in self.table.rows
        ]
        before = self.table.rows
        if reshaped:
            self.beginResetModel()
        self.table, self.icons = table, icons
        if reshaped or not same_names:
            self.numeric = numeric_columns(table)
        if reshaped:
            self.endResetModel()
        elif rows := [i for i, row in enumerate(table.rows) if not same_names or row != before[i]]:
            self.dataChanged.emit(
                self.index(rows[0], int(same_names)), self.index(rows[-1], len(table.header) - 1)
            )
        return reshaped

    def rowCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self.table.header)

    def data(self, index: QModelIndex, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.indent(index.column()) + shown(
                self.table.rows[index.row()][index.column()], self.shown_digits
            )
        if role == Role.EditRole:
            return shown(self.table.rows[index.row()][index.column()], 15)
        if role == Role.TextAlignmentRole:
            return RIGHT if self.numeric[index.column()] else LEFT
        if role == Role.DecorationRole and index.column() == 0 and self.icons:
            return self.icons[index.row()]
        if role == Role.ToolTipRole:
            return tip(shown(self.table.rows[index.row()][index.column()], 15))
        return self.style(index.row(), index.column(), role)

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        editable = self.edit is not None and index.column() > 0
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def setData(self, index: QModelIndex, value: Any, role: int = Role.EditRole) -> bool:
        if self.edit is not None and value != self.data(index, Role.EditRole):
            self.edit(index.row(), index.column(), str(value))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.table.header):
            return None
        if role == Role.DisplayRole:
            return "\n".join(self.indent(section) + line for line in self.heading_lines(section))
        if role == Role.TextAlignmentRole:
            return RIGHT if self.numeric[section] else LEFT
        return tip((self.hints or self.table.header)[section]) if role == Role.ToolTipRole else None

    def heading_lines(self, column: int) -> list[str]:
        text = shortened(self.table.header[column], 22)
        if not self.wraps_header or len(text) <= _SHORT_HEADING or " " not in text:
            return [text]
        spaces = (index for index, mark in enumerate(text) if mark == " ")
        middle = min(spaces, key=lambda index: abs(2 * index - len(text)))
        return [text[:middle], text[middle + 1 :]]

    def wrap_header(self, wraps: bool) -> None:
        if wraps != self.wraps_header:
            self.wraps_header = wraps
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.table.header) - 1)

    def indent(self, column: int) -> str:
        """Text keeps clear of the number to its left."""
        return "\u2003" if column and self.numeric[column - 1] and not self.numeric[column] else ""


class PlainTable(QTableView):
    """The look and the copying that every table in the window shares."""

    def __init__(self, name: str, export: Callable[[], Table]) -> None:
        super().__init__()
        self.export = export
        self.across, self.down = QHeaderView(Qt.Orientation.Horizontal), QHeaderView(Qt.Orientation.Vertical)
        self.setHorizontalHeader(self.across)
        self.setVerticalHeader(self.down)
        self.down.hide()
        self.down.setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.across.setMinimumSectionSize(16)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)

    def share_width(self, widths: Sequence[int]) -> bool:
        """Give the columns these widths and equal shares of what is left. Whether they fit."""
        spare = self.maximumViewportSize().width() - sum(widths)
        bar = self.verticalScrollBar()
        spare -= bar.sizeHint().width() if bar is not None and bar.maximum() else 0
        each = spare // max(sum(map(bool, widths)), 1)
        fits = each >= -_SPARE_PADDING
        for column, width in enumerate(widths):
            self.setColumnHidden(column, width == 0)
            self.setColumnWidth(column, width and width + each * fits)
        return fits

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event is not None and event.matches(QKeySequence.StandardKey.Copy):
            copy_table(self.export())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent | None) -> None:
        if event is not None:
            menu = popup_menu(self)
            add_table_actions(menu, self.export)
            add_picture_actions(menu, self)
            menu.popup(event.globalPos())


class TableView(PlainTable):
    """As tall as its rows, up to `max_rows`; with None it takes the room that it is given."""

    cell_chosen = pyqtSignal(int, int)
    widest = 260  # pixels of one column

    def __init__(self, name: str, max_rows: int | None = 12) -> None:
        self.source = TableModel()
        super().__init__(name, lambda: self.source.table)
        self.setModel(self.source)
        self._max_rows = max_rows
        self._widths: list[int] = []
        self.desk_columns: Collection[int] = ()  # left out while presenting
        self.down.setDefaultSectionSize(self.row_height())
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)

    def show_table(self, table: Table, icons: Sequence[QIcon] = (), measure: bool = True) -> None:
        """Without `measure` the columns keep their widths, as they should during a drag."""
        if self.source.show(table, icons) or measure:
            self._measure()

    def present(self, presenting: bool) -> None:
        """Lay the table out for its present font, with few digits for a room."""
        if presenting or self.source.presenting:
            self.source.presenting = presenting
            self.setFont(QFont())
            self._measure()

    def _measure(self) -> None:
        """While presenting, a table that is too wide wraps its header and then takes a smaller font."""
        if self.source.presenting:
            self.setFont(QFont())
        self.source.wrap_header(False)
        self._widths = self.natural_widths() if self.source.table.header else []
        if self.source.presenting and sum(self._widths) > self.width():
            self.source.wrap_header(True)
            self._widths = self.natural_widths()
        if self.source.presenting and sum(self._widths) > self.width():
            least = _LEAST_SIZE * QApplication.font().pointSizeF() / self.font().pointSizeF()
            self.setFont(scaled_font(self, max(self.width() / (sum(self._widths) * 1.06), least)))
            self._widths = self.natural_widths()
        line = self.fontMetrics().height()
        self.down.setDefaultSectionSize(self.row_height())
        self.setIconSize(QSize(line, line))
        self._lay_out()

    def row_height(self) -> int:
        return round(self.line_height() * (1.8 if self.source.presenting else 1.5))

    def line_height(self) -> int:
        """Rows keep their height when the font has to shrink to fit the width."""
        return (self.parentWidget() or self).fontMetrics().height()

    def show_dots(self) -> None:
        """Keep the table's shape while its numbers are being worked out again."""
        table = self.source.table
        dots = [["…"] * len(table.header)] * len(table.rows)
        self.source.table = replace(table, rows=dots)
        self.source.icons = ()
        if (viewport := self.viewport()) is not None:
            viewport.update()

    def choose_cells(self, whole_rows: bool = False) -> None:
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        if whole_rows:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)

    def choose_row(self, row: int) -> None:
        with QSignalBlocker(self):
            self.selectRow(row)

    def choose_cell(self, row: int, column: int) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.source.index(row, column))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        for index in selected.indexes()[:1]:
            self.cell_chosen.emit(index.row(), index.column())

    def natural_widths(self) -> list[int]:
        metrics, table, digits = self.fontMetrics(), self.source.table, self.source.shown_digits
        columns = (
            [*self.source.heading_lines(column), *(shown(row[column], digits) for row in table.rows[:30])]
            for column in range(len(table.header))
        )
        limit = self.widest * (1 + self.source.presenting)
        widths = [min(widest_of(texts, metrics), limit) + 14 for texts in columns]
        widths = [
            width + metrics.horizontalAdvance(self.source.indent(column))
            for column, width in enumerate(widths)
        ]
        widths = [0 if self.source.presenting and c in self.desk_columns else w for c, w in enumerate(widths)]
        return [widths[0] + metrics.height() + 7, *widths[1:]] if self.source.icons else widths

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.source.presenting and event is not None and event.size().width() != event.oldSize().width():
            self._measure()
        else:
            self._lay_out()

    def _lay_out(self) -> None:
        bar = self.horizontalScrollBar()
        below = 0 if self.share_width(self._widths) or bar is None else bar.sizeHint().height()
        if self._max_rows is not None:
            rows = min(self.source.rowCount(), self._max_rows) * self.down.defaultSectionSize()
            self.setFixedHeight(self.across.sizeHint().height() + rows + below + 2 * self.frameWidth())
