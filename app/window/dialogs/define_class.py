"""Stating a class by its μ and Σ, and drawing samples from it."""

import numpy as np
from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from mahalanobis_lab.core.base.arrays import Floats
from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import shown
from mahalanobis_lab.core.base.typed_numbers import parse_number
from mahalanobis_lab.core.model.gaussian import correlations_of, covariance_from
from mahalanobis_lab.core.scene import data_edits
from mahalanobis_lab.core.scene.dataset import Definition

from ...common.style import shortened
from ..state.store import Store
from ..widgets.controls import Choice
from ..widgets.labels import label, show_text
from ..widgets.layouts import column, row

_MEAN, _DEVIATIONS, _MATRIX = 0, 1, 2  # rows of the grid
_EXACT = Qt.ItemDataRole.UserRole


class DefineClassDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store, index: int | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Add Class") if index is None else tr("Define Class"))
        self._store, self._index, scene = store, index, store.scene
        stated = data_edits.suggested_definition(scene, self._store.model, index)
        self.name = QLineEdit(data_edits.unused_name(scene) if index is None else scene.data.names[index])
        self.form = Choice("Σ", tr("Two ways to state the same Σ."), self._change_form)
        self.form.offer([(False, tr("As a matrix")), (True, tr("As deviations and correlations"))], False)
        self.count, self.seed = QSpinBox(), QSpinBox()
        self.count.setRange(0, 10**7)
        self.count.setValue(10 if index is None else len(scene.data.classes[index].values))
        self.seed.setRange(0, 2**31 - 1)
        self.seed.setValue(stated.seed)
        self._features = [shortened(name, 14) for name in scene.features]
        self.grid = QTableWidget(len(self._features) + _MATRIX, len(self._features))
        self.grid.setAccessibleName("μ, Σ")
        self.grid.setHorizontalHeaderLabels(self._features)
        self.grid.itemChanged.connect(self._mirror)
        self._as_correlations = False
        self._fill(stated.mean, stated.covariance)
        self.message = label(wrap=True)
        self.message.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._define)
        buttons.rejected.connect(self.reject)
        form = QFormLayout()
        form.addRow(tr("Name"), self.name)
        form.addRow("Σ", self.form)
        draws = row(label(tr("Samples to draw")), self.count, label(tr("Seed")), self.seed, None)
        note = tr("Values are in the data's own units. The drawn samples replace any that the class has.")
        self.setLayout(
            column(
                form, self.grid, draws, label(note, wrap=True, soft=True), self.message, buttons, margin=12
            )
        )
        self.resize(min(220 + 100 * len(self._features), 900), min(330 + 30 * len(self._features), 640))

    def _fill(self, mean: Floats, covariance: Floats) -> None:
        deviations, correlations = correlations_of(covariance)
        symbol, matrix = ("ρ", correlations) if self._as_correlations else ("Σ", covariance)
        self.grid.setVerticalHeaderLabels(["μ", "σ", *(f"{symbol} {name}" for name in self._features)])
        self.grid.setRowHidden(_DEVIATIONS, not self._as_correlations)
        blocker = QSignalBlocker(self.grid)
        for (index, feature), value in np.ndenumerate(np.vstack([mean, deviations, (matrix + matrix.T) / 2])):
            item = QTableWidgetItem(shown(float(value)))
            item.setData(_EXACT, (item.text(), float(value)))
            if self._as_correlations and index == feature + _MATRIX:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.grid.setItem(index, feature, item)
        blocker.unblock()

    def _mirror(self, item: QTableWidgetItem) -> None:
        """Σ is symmetric, so one entry sets both."""
        if item.row() >= _MATRIX and (twin := self.grid.item(item.column() + _MATRIX, item.row() - _MATRIX)):
            twin.setText(item.text())

    def _read(self) -> tuple[Floats, Floats]:
        def numbers(index: int) -> Floats:
            items = (self.grid.item(index, feature) for feature in range(len(self._features)))
            return np.array([_number_in(item) for item in items])

        matrix = np.array([numbers(index) for index in range(_MATRIX, self.grid.rowCount())])
        return numbers(_MEAN), covariance_from(
            numbers(_DEVIATIONS), matrix
        ) if self._as_correlations else matrix

    def _change_form(self, as_correlations: bool) -> None:
        try:
            mean, covariance = self._read()
            correlations_of(covariance)
        except LabError as error:
            self.form.setCurrentIndex(self._as_correlations)
            show_text(self.message, str(error), self._store.style.warning)
        else:
            self._as_correlations = as_correlations
            self._fill(mean, covariance)

    def _define(self) -> None:
        try:
            stated, name = Definition(*self._read(), self.seed.value()), self.name.text()
            self._store.apply(
                self.windowTitle(),
                lambda scene: data_edits.define_class(scene, self._index, name, stated, self.count.value()),
            )
        except (LabError, Cancelled) as error:
            show_text(self.message, str(error), self._store.style.warning)
        else:
            self._store.set_mode(active_class=self._store.scene.data.names.index(" ".join(name.split())))
            self.accept()


def _number_in(item: QTableWidgetItem | None) -> float:
    """A cell shows six digits, and keeps all of them until it is edited."""
    assert item is not None
    text, value = item.data(_EXACT)
    return float(value) if item.text() == text else parse_number(item.text())
