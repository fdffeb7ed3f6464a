"""The controls that say where a file's table is and how it is written."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QGridLayout, QInputDialog, QLineEdit, QSpinBox, QWidget

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.typed_numbers import split_names
from mahalanobis_lab.core.reading.choices import ChoiceNeeded, Layout
from mahalanobis_lab.core.reading.files import Source, TextOptions, read_paths

from ..widgets.controls import Choice
from ..widgets.labels import label, tip
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import front_window

_AUTOMATIC = -1
_PER_ROW = 4
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK · 简体中文",
    "big5": "Big5 · 繁體中文",
    "cp932": "Shift JIS · 日本語",
    "cp949": "EUC-KR · 한국어",
    **{f"cp{page}": f"Windows-{page}" for page in range(1250, 1259)},
    "mac-roman": "Mac Roman",
}


def read_source(paths: Sequence[Path], options: TextOptions) -> Source:
    """Read behind a progress dialog, and ask for another encoding while the text does not decode."""
    while True:
        try:
            return _read(paths, options)
        except ChoiceNeeded as problem:
            if problem.setting != "encoding":
                raise
            names = list(_ENCODINGS.values())
            name, chosen = QInputDialog.getItem(
                front_window(), tr("Encoding"), tip(str(problem)), names, 0, False
            )
            if not chosen:
                raise Cancelled from problem
            options = replace(options, encoding=list(_ENCODINGS)[names.index(name)])


def _read(paths: Sequence[Path], options: TextOptions) -> Source:
    return wait_for(tr("Reading {name}", name=paths[0].name), partial(read_paths, paths, options))


class ReadingChoices(QWidget):
    changed = pyqtSignal()

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source, self.chosen = source, Layout()
        self.problem = ""  # why the file cannot be read with the chosen encoding or separator
        self._options = TextOptions(verbatim=source.options.verbatim)
        automatic = (None, tr("Automatic"))
        self.header = QSpinBox()
        self.header.setRange(_AUTOMATIC, 500)
        self.header.setValue(_AUTOMATIC)
        self.header.setSpecialValueText(automatic[1])
        self.header.setKeyboardTracking(False)
        self.header.valueChanged.connect(
            lambda line: self._set("header", None if line == _AUTOMATIC else line)
        )
        self.missing = QLineEdit()
        self.missing.setPlaceholderText(automatic[1])
        self.missing.setToolTip(
            tip(tr("The cells that mean no value, comma-separated, in place of the usual ones."))
        )
        self.missing.editingFinished.connect(self._missing_typed)
        separators = [
            (",", tr("Comma")),
            (";", tr("Semicolon")),
            ("\t", tr("Tab")),
            (" ", tr("Spaces")),
            ("|", "|"),
        ]
        options: dict[str, tuple[str, Sequence[tuple[object, str]]]] = {
            "sheet": (tr("Sheet"), list(enumerate(source.sheet_names))),
            "samples": (tr("Samples in"), [("rows", tr("Rows")), ("columns", tr("Columns"))]),
            "side_by_side": (
                tr("Classes side by side"),
                [(1, tr("No")), *((n, str(n)) for n in range(2, 11))],
            ),
            "decimal": (tr("Decimal mark"), [("point", "1.5"), ("comma", "1,5")]),
            "separator": (tr("Separator"), separators),
            "encoding": (tr("Encoding"), list(_ENCODINGS.items())),
        }
        if len(source.sheets) == 1:
            del options["sheet"]
        if not (source.files and source.separator):
            del options["separator"], options["encoding"]
        self.choices: dict[str, Choice] = {}
        controls: dict[str, QWidget] = {
            tr("Header line (0: none)"): self.header,
            tr("No value"): self.missing,
        }
        for field, (name, values) in options.items():
            controls[name] = self.choices[field] = Choice(name, "", partial(self._set, field))
            self.choices[field].offer([automatic, *values], None)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, (name, control) in enumerate(controls.items()):
            row, column = divmod(index, _PER_ROW)
            control.setAccessibleName(name)
            grid.addWidget(label(name), row, 2 * column, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(control, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 1)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        # Enter in a field applies it, and must not also press the dialog's default button.
        typing = self.missing.hasFocus() or self.header.hasFocus()
        if not (event and typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _missing_typed(self) -> None:
        marks = tuple(split_names(self.missing.text())) or None
        if marks != self.chosen.missing:
            self._set("missing", marks)

    def _set(self, field: str, value: Any) -> None:
        if hasattr(self.chosen, field):
            self.chosen = replace(self.chosen, **{field: value})
        else:
            self._options, self.problem = replace(self._options, **{field: value}), ""
            try:
                self.source = _read(self.source.paths, self._options)
            except (LabError, Cancelled) as error:
                self.problem = str(error) or tr("The reading was cancelled.")
        self.changed.emit()
