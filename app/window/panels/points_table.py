"""The view of the test points' table."""

import numpy as np
from PyQt6.QtCore import QItemSelectionModel, QModelIndex, QSize, Qt
from PyQt6.QtGui import QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import QAbstractItemView

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.results.decisions import decision_table
from mahalanobis_lab.core.scene.point_edits import delete_points

from ..state.store import Store
from ..widgets.table_view import PlainTable, Role
from .points_model import HIDDEN, PointsModel


def results_table(store: Store) -> Table:
    """The test points' table for copying. A quiz hides its answers here too."""
    far = np.isin(np.arange(len(store.scene.points)), store.mode.far_points)
    table = decision_table(store.scene, store.predictions, far)
    if not store.mode.concealed:
        return table
    given, hidden = 1 + len(store.scene.columns), [HIDDEN] * len(store.model.all_rules)
    return Table(table.title, table.header, [[*row[:given], *hidden, ""] for row in table.rows])


class PointsTable(PlainTable):
    def __init__(self, store: Store) -> None:
        super().__init__(tr("Test points"), lambda: results_table(store))
        self._store = store
        self.source = PointsModel(store)
        self.setModel(self.source)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._following = False
        self._laid_out_for: tuple[object, ...] = ()
        self.selection = QItemSelectionModel(self.source)
        self.setSelectionModel(self.selection)
        self.selection.currentRowChanged.connect(self._row_chosen)

    def refresh(self) -> None:
        store, selected = self._store, self._store.scene.selected
        self._following = True
        reshaped = self.source.refresh()
        if selected is not None and (reshaped or selected != self.currentIndex().row()):
            column = self.currentIndex().column() if self.currentIndex().isValid() else 0
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
            self.selection.setCurrentIndex(self.source.index(selected, column), flags)
        self._following = False
        wanted = (store.model, store.scene.points, store.style, self.font(), store.mode.concealed)
        if wanted != self._laid_out_for and not store.mode.moving:
            self._laid_out_for = wanted
            self._restyle()
            self._lay_out()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        key = None if event is None else event.key()
        rows = {index.row() for index in self.selection.selectedRows()}
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and rows:
            self._store.edit(tr("Delete Point"), lambda scene: delete_points(scene, rows))
        elif (
            key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.state() != QAbstractItemView.State.EditingState
        ):
            if self.source.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable and rows:
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _row_chosen(self, current: QModelIndex) -> None:
        if not self._following and current.isValid():
            self._store.finish()
            self._store.select(current.row())

    def _restyle(self) -> None:
        height = self.fontMetrics().height()
        self.setIconSize(QSize(height, height))
        self.down.setDefaultSectionSize(round(1.6 * height))

    def _lay_out(self) -> None:
        source, metrics, count = self.source, self.fontMetrics(), len(self.source.features)
        rows = range(min(source.rowCount(), 20))
        unit = metrics.height()

        def width(column: int, texts: list[str], extra: float, limit: int) -> int:
            heading = metrics.horizontalAdvance(source.headerData(column, Qt.Orientation.Horizontal))
            return round(
                max(heading, min(max(map(metrics.horizontalAdvance, texts)), limit * unit) + extra)
                + 0.7 * unit
            )

        def cells(column: int) -> list[str]:
            return [source.data(source.index(row, column), Role.DisplayRole) for row in rows]

        presenting, names = self._store.mode.presenting, list(self._store.model.names)
        widths = [width(0, ["P10", *(point.name for point in self._store.scene.points)], 0, 6)]
        widths += [0 if presenting else width(c, ["-10.55", *cells(c)], 0, 9) for c in range(1, count + 1)]
        answers_of = range(count + 1, count + 1 + len(source.rules))
        alone = len(names) == 1  # the cells then hold distances, which must not be cut
        widths += [
            width(c, cells(c) or [""], 0, 12) if alone else width(c, names + cells(c), 1.5 * unit, 6)
            for c in answers_of
        ]
        widths.append(round(2.1 * unit))
        # Where the table has to scroll, the decisions come first.
        coordinates, answers = range(1, count + 1), range(count + 1, len(widths))
        order = [0, *coordinates, *answers] if self.share_width(widths) else [0, *answers, *coordinates]
        for index, column in enumerate(order):
            self.across.moveSection(self.across.visualIndex(column), index)
