"""The test points as a Qt table: name, coordinates, each rule's decision and a mark."""

from typing import Any

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt, pyqtSignal
from PyQt6.QtGui import QColor

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_coordinate
from mahalanobis_lab.core.model.rules import rule_hint, rule_name
from mahalanobis_lab.core.scene.point_edits import rename_point, set_point

from ...common.style import shortened
from ...rendering.icons import action_icon
from ..state.store import Store
from ..widgets.labels import far_point_notice, tip
from ..widgets.table_view import LEFT, RIGHT, ROOT, Role
from ..widgets.theme import translucent

HIDDEN = "?"
_PADDING = "\u2002"  # keeps a coordinate clear of the next column's marker
_CENTRE = Qt.AlignmentFlag.AlignCenter
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable

Cell = dict[int, Any]


class PointsModel(QAbstractTableModel):
    refused = pyqtSignal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.features: tuple[str, ...] = ()
        self.rules: tuple[str, ...] = ()
        self._scene, self._predictions = store.scene, store.predictions
        self._context: tuple[object, ...] = ()
        self._rows: dict[int, list[Cell]] = {}

    def refresh(self) -> bool:
        """Follow the store, repainting only rows that changed. Whether the table has a new shape."""
        store, old = self._store, self._scene
        header = (store.scene.features, store.model.all_rules)
        reshaped = header != (self.features, self.rules) or len(store.scene.points) != len(old.points)
        context = (store.model, store.mode.concealed, store.style, store.mode.far_points)
        if reshaped:
            self.beginResetModel()
        self._scene, self._predictions, (self.features, self.rules) = store.scene, store.predictions, header
        before, self._rows = self._rows, {}
        if reshaped:
            self.endResetModel()
        for row, cells in ({} if reshaped else before).items():
            same = context == self._context and old.points[row] == self._scene.points[row]
            self._rows[row] = cells if same else self._cells(row)
            changed = [
                column for column, cell in enumerate(self._rows[row]) if not same and cell != cells[column]
            ]
            if changed:
                self.dataChanged.emit(self.index(row, changed[0]), self.index(row, changed[-1]))
        self._context = context
        return reshaped

    def rowCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self._scene.points)

    def columnCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self.features) + len(self.rules) + 2

    def data(self, index: QModelIndex, role: int = Role.DisplayRole) -> Any:
        row = index.row()
        if row not in self._rows:
            self._rows[row] = self._cells(row)
        return self._rows[row][index.column()].get(role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        is_feature, rule = 0 < section <= len(self.features), section - len(self.features) - 1
        if role == Role.TextAlignmentRole:
            return RIGHT if is_feature else _CENTRE
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if is_feature:
            name = self.features[section - 1]
            return shortened(name, 18) + _PADDING if role == Role.DisplayRole else tip(name)
        if 0 <= rule < len(self.rules):
            return (
                rule_name(self.rules[rule]) if role == Role.DisplayRole else tip(rule_hint(self.rules[rule]))
            )
        return ""

    def flags(self, index: QModelIndex) -> Qt.ItemFlag:
        return _EDITABLE if index.column() <= len(self.features) else _FIXED

    def setData(self, index: QModelIndex, value: Any, role: int = Role.EditRole) -> bool:
        row, column, text = index.row(), index.column(), str(value)
        try:
            if column == 0:
                self._store.apply(tr("Rename Point"), lambda scene: rename_point(scene, row, text))
            else:
                position = self._scene.coordinates[row].copy()
                position[column - 1] = parse_coordinate(text)
                self._store.apply(tr("Move Point"), lambda scene: set_point(scene, row, position))
        except LabError as error:
            self._store.count_refusal()
            self.refused.emit(str(error))
            return False
        return True

    def _cells(self, row: int) -> list[Cell]:
        scene, predictions, style = self._scene, self._predictions, self._store.style
        name = scene.points[row].name
        cells: list[Cell] = [{Role.DisplayRole: name, Role.EditRole: name, Role.TextAlignmentRole: LEFT}]
        for value in predictions.model.positions(scene.coordinates[row]):
            exact = repr(float(value)).removesuffix(".0").replace("nan", "?")
            text = exact if len(exact) <= 12 else shown(value)
            cells.append(
                {Role.DisplayRole: text + _PADDING, Role.EditRole: exact, Role.TextAlignmentRole: RIGHT}
            )
            if exact == "?":
                hint = tip(tr("Not measured: the point is decided from its other features."))
                cells[-1] |= {Role.ForegroundRole: QColor(style.warning), Role.ToolTipRole: hint}
        if self._store.mode.concealed:
            unknown: Cell = {Role.DisplayRole: HIDDEN, Role.TextAlignmentRole: _CENTRE}
            return [*cells, *(unknown for _ in self.rules), {}]
        disagree = predictions.disagree(row)
        marked: Cell = {Role.BackgroundRole: translucent(style.accent, 0.16)} if disagree else {}
        # With one class there is nothing to decide, so the distances are the answer.
        digits = 4 if self._store.mode.presenting else 5
        distances = {
            "euclidean": shown(float(predictions.euclidean[row, 0]), digits),
            "mahalanobis": "D = " + shown(float(predictions.distances[row, 0]), digits),
        }
        for rule in self.rules:
            winners = predictions.winners(rule, row)
            cell = {**marked, Role.DisplayRole: predictions.decision_text(rule, row)}
            if winners:
                cell[Role.DecorationRole] = action_icon(scene.data.classes, winners[0], style)
            if winners[:1] == [len(scene.data.classes)]:
                cell[Role.DisplayRole] = tr("reject")
            cell[Role.ToolTipRole] = tip(
                " = ".join(predictions.model.actions[k] for k in winners) or predictions.model.problems()[0]
            )
            alone = len(scene.data.classes) == 1 and rule in distances
            cells.append(
                {Role.DisplayRole: distances[rule], Role.TextAlignmentRole: _CENTRE} if alone else cell
            )
        marks = {"≠": tr("The rules disagree.")} if disagree else {}
        if row in self._store.mode.far_points:
            marks["⚠"] = far_point_notice(len(scene.data.classes))
        last = {Role.DisplayRole: "".join(marks), Role.ToolTipRole: tip(" ".join(marks.values()))}
        return [*cells, {**marked, **last, Role.ForegroundRole: QColor(style.warning)}]
