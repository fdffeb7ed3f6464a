"""The controls that say where a file's table is and how it is written."""

from dataclasses import replace
from functools import partial
from typing import Any

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFormLayout, QSpinBox, QWidget

from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.reading.choices import Layout

from ..widgets.controls import Choice

_AUTOMATIC = -1


class LayoutChoices(QWidget):
    changed = pyqtSignal()

    def __init__(self, sheets: tuple[str, ...]) -> None:
        super().__init__()
        self.chosen = Layout()
        form, automatic = QFormLayout(self), (None, tr("Automatic"))
        form.setContentsMargins(0, 0, 0, 0)
        self.sheet = Choice(tr("Sheet"), "", partial(self._set, "sheet"))
        self.sheet.offer([automatic, *enumerate(sheets)], None)
        form.addRow(tr("Sheet"), self.sheet)
        form.setRowVisible(self.sheet, len(sheets) > 1)
        self.header = QSpinBox()
        self.header.setRange(_AUTOMATIC, 500)
        self.header.setValue(_AUTOMATIC)
        self.header.setSpecialValueText(automatic[1])
        self.header.setKeyboardTracking(False)
        self.header.valueChanged.connect(
            lambda line: self._set("header", None if line == _AUTOMATIC else line)
        )
        form.addRow(tr("Header line (0: none)"), self.header)
        options: dict[str, tuple[str, list[tuple[object, str]]]] = {
            "samples": (tr("Samples in"), [("rows", tr("Rows")), ("columns", tr("Columns"))]),
            "side_by_side": (
                tr("Classes side by side"),
                [(1, tr("No")), *((n, str(n)) for n in range(2, 11))],
            ),
            "decimal": (tr("Decimal mark"), [("point", "1.5"), ("comma", "1,5")]),
        }
        self.choices = {
            field: Choice(name, "", partial(self._set, field)) for field, (name, _) in options.items()
        }
        for field, (name, values) in options.items():
            self.choices[field].offer([automatic, *values], None)
            form.addRow(name, self.choices[field])

    def _set(self, field: str, value: Any) -> None:
        self.chosen = replace(self.chosen, **{field: value})
        self.changed.emit()
