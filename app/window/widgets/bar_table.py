"""A table with a row for each class and a bar under each number."""

from collections.abc import Collection

import numpy as np
from PyQt6.QtCore import QModelIndex, QRectF
from PyQt6.QtGui import QColor, QFont, QIcon, QPainter
from PyQt6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from mahalanobis_lab.core.arrays import Floats
from mahalanobis_lab.core.dataset import ClassData
from mahalanobis_lab.core.table import Table, shown

from ...look import Look
from ...memo import Memo
from ..store import Store
from ..theme import wash
from .icons import class_icon
from .table_view import RIGHT, TableView


class BarTable(TableView):
    def __init__(self, name: str) -> None:
        super().__init__(name, most_rows=8)
        self.lengths: list[list[float]] = []
        self.winners: Collection[tuple[int, int]] = ()
        self.colours: list[tuple[QColor, QColor]] = []
        self.ink = self.track = QColor()
        self._style = Memo[list[QIcon]]()
        self._bars = _Bars(self)
        self.setItemDelegate(self._bars)
        self._names = QStyledItemDelegate(self)
        self.setItemDelegateForColumn(0, self._names)
        self.down.setDefaultSectionSize(self.fontMetrics().height() + 17)

    def show_bars(
        self, store: Store, table: Table, lengths: Floats, winners: Collection[tuple[int, int]]
    ) -> None:
        """`lengths` run from 0 to 1, for the columns after the first; `winners` are (row, column) cells."""
        classes, look = store.scene.data.classes, store.look
        self.lengths, self.winners = np.where(np.isfinite(lengths), lengths, 0).tolist(), winners
        icons = self._style.get((classes, look), lambda: self._restyle(classes, look))
        self.show_table(table, icons, measure=not store.mode.moving)

    def _restyle(self, classes: tuple[ClassData, ...], look: Look) -> list[QIcon]:
        self.colours = [(wash(colour, 0.45), QColor(colour)) for colour in map(look.colour_of, classes)]
        self.ink, self.track = QColor(look.ink), wash(look.grid, 0.5)
        return [class_icon(data, look) for data in classes]

    def natural_widths(self) -> list[int]:
        first, *others = super().natural_widths()
        return [min(first, 110), *(max(round(1.1 * width) - 6, 68) for width in others)]  # room for bold


class _Bars(QStyledItemDelegate):
    def __init__(self, table: BarTable) -> None:
        super().__init__(table)
        self._table = table
        self._fonts = (table.font(), QFont(table.font()))
        self._fonts[True].setBold(True)

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        assert painter is not None
        table, row, column = self._table, index.row(), index.column()
        wins = (row, column) in table.winners
        cell = QRectF(option.rect).adjusted(0, 2, -4, -10)
        painter.setFont(self._fonts[wins])
        painter.setPen(table.ink)
        painter.drawText(cell, RIGHT, shown(table.source.table.rows[row][column], table.source.digits))
        track = QRectF(cell.left() + 6, cell.bottom() + 1, cell.width() - 6, 5)
        painter.fillRect(track, table.track)
        track.setWidth(track.width() * table.lengths[row][column - 1])
        painter.fillRect(track, table.colours[row][wins])
