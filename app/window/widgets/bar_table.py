"""A table with a row for each class or action, and a bar under each number."""

from collections.abc import Collection

import numpy as np
from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QColor, QFontMetrics, QIcon, QPainter, QPaintEvent

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.table import Cell, Table, shown
from mahalanobis_lab.core.scene.dataset import ClassData

from ...common.memo import Memo
from ...common.style import Style
from ...rendering.icons import action_icon
from ..state.store import Store
from .table_view import LEFT, RIGHT, TableView
from .theme import translucent


class BarTable(TableView):
    def __init__(self, name: str, digits: int = 6) -> None:
        super().__init__(name, max_rows=8)
        self._lengths: list[list[float]] = []
        self._winners: Collection[tuple[int, int]] = ()
        self._colours: list[tuple[QColor, QColor]] = []
        self._track, self.source.digits = QColor(), digits
        self._style = Memo[list[QIcon]]()

    def row_height(self) -> int:
        return 2 * self.line_height() + 2

    def show_bars(
        self, store: Store, table: Table, lengths: Floats, winners: Collection[tuple[int, int]]
    ) -> None:
        """`lengths` run from 0 to 1, for the columns after the first; `winners` are (row, column) cells."""
        classes, style = store.scene.data.classes, store.style
        self._lengths, self._winners = np.where(np.isfinite(lengths), lengths, 0).tolist(), winners
        icons = self._style.get((classes, style), lambda: self._restyle(classes, style))
        self.show_table(table, icons, measure=not store.mode.moving)
        if (viewport := self.viewport()) is not None:
            viewport.update()  # a bar can change while its number stays

    def natural_widths(self) -> list[int]:
        """The widest columns give way until the table fits, since their numbers can give up digits."""
        line = self.fontMetrics().height() + 1
        first, *others = super().natural_widths()
        widths = [
            min(first, 8 * line),
            *(width and max(round(1.1 * width) - 6, 4 * line) for width in others),
        ]  # room for bold
        if self.source.presenting:  # there the font gives way instead
            return widths
        room = max(self.width(), 470) - 20 * (self.source.rowCount() > 8) - 2
        widest = max(widths)
        while sum(min(width, widest) for width in widths) > room:
            widest -= 1
        return [min(width, widest) for width in widths]

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self.viewport()) as painter:
            self._paint(painter, event.rect().left() if event else 0)

    def _paint(self, painter: QPainter, first_x: int) -> None:
        """One pass over the cells; a delegate for each would take a tenth of a frame."""
        source, height = self.source, self.down.defaultSectionSize()
        columns = [
            (self.columnViewportPosition(c), self.columnWidth(c)) for c in range(len(source.table.header))
        ]
        first, icon, fonts = (
            max(self.rowAt(0), 0),
            self.fontMetrics().height() + 1,
            (self.font(), self.font()),
        )
        fonts[True].setBold(True)
        bar = icon // 3
        for row, (name, *cells) in enumerate(source.table.rows[first : first + 9], first):
            top, (left, width) = self.rowViewportPosition(row), columns[0]
            if first_x < left + width:
                painter.setFont(fonts[False])
                source.icons[row].paint(painter, left + 4, top + (height - icon) // 2, icon, icon)
                text = self.fontMetrics().elidedText(
                    str(name), Qt.TextElideMode.ElideMiddle, width - icon - 10
                )
                painter.drawText(QRect(left + icon + 9, top, width, height), LEFT, text)
            for column, (cell, (left, width)) in enumerate(zip(cells, columns[1:], strict=True), 1):
                if width == 0:
                    continue
                wins, room = (row, column) in self._winners, width - 10
                painter.setFont(fonts[wins])
                painter.drawText(
                    QRect(left, top + 2, width - 4, height - 2 * bar - 2),
                    RIGHT,
                    self._fitted(cell, width - 6, painter.fontMetrics()),
                )
                painter.fillRect(left + 6, top + height - bar - 4, room, bar, self._track)
                length = round(room * self._lengths[row][column - 1])
                painter.fillRect(left + 6, top + height - bar - 4, length, bar, self._colours[row][wins])

    def _fitted(self, cell: Cell, room: int, metrics: QFontMetrics) -> str:
        """Columns keep their widths in a drag, so a number that has grown gives up digits rather than be cut."""
        texts = (shown(cell, digits) for digits in range(self.source.shown_digits, 0, -1))
        return next((text for text in texts if metrics.horizontalAdvance(text) <= room), "…")

    def _restyle(self, classes: tuple[ClassData, ...], style: Style) -> list[QIcon]:
        self._colours = [
            (translucent(colour, 0.45), QColor(colour))
            for colour in (*map(style.colour_of, classes), style.neutral)
        ]
        self._track = translucent(style.grid, 0.5)
        return [action_icon(classes, action, style) for action in range(len(classes) + 1)]
