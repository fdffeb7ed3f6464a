"""The import preview: the table as understood, with the choices that change the reading."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QAbstractListModel, QModelIndex
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QApplication, QDialog, QTableView, QWidget

from mahalanobis_lab.core.errors import Cancelled
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.reading.choices import NO_LABEL, Choices
from mahalanobis_lab.core.reading.files import Source, read_file, read_text
from mahalanobis_lab.core.reading.preview import Preview
from mahalanobis_lab.core.reading.skipped import Skipped
from mahalanobis_lab.core.scene import Scene
from mahalanobis_lab.core.table import Table

from ..jobs import wait_for
from ..theme import current_look, wash
from ..widgets.check_list import CheckList
from ..widgets.controls import Choice, button, column, row
from ..widgets.labels import label, show_text
from ..widgets.table_view import ROOT, Role, TableView
from .layout_choices import LayoutChoices

_MOST_CLASSES_LISTED = 200


def import_file(path: Path) -> Scene:
    return _previewed(
        wait_for(tr("Reading {name}", name=path.name), lambda progress: read_file(path, progress))
    )


def import_text(text: str) -> Scene:
    return _previewed(
        wait_for(tr("Reading the pasted text"), lambda progress: read_text(text, progress=progress))
    )


def _previewed(source: Source) -> Scene:
    dialog = ImportDialog(source)
    try:
        if not dialog.exec():
            raise Cancelled
        return wait_for(tr("Opening {name}…", name=source.name), dialog.preview.scene)
    finally:
        dialog.deleteLater()


class ImportDialog(QDialog):
    def __init__(self, source: Source) -> None:
        self.preview = _interpreted(source, Choices())
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle(tr("Import {name}", name=source.name))
        self.label = Choice(tr("Label"), tr("The column that names each row's class."), self._choose_label)
        self.features, self.classes = CheckList(tr("Features")), CheckList(tr("Classes"))
        self.features.chosen.connect(
            lambda ticked: self._choose(features=tuple(self._numeric[i] for i in ticked))
        )
        self.classes.chosen.connect(
            lambda ticked: self._choose(classes=tuple(self._names[i] for i in ticked))
        )
        self.layout_choices = LayoutChoices(source.sheet_names)
        self.layout_choices.changed.connect(
            lambda: self._choose(layout=self.layout_choices.chosen, label=None, features=None, classes=None)
        )
        self.table, self.skipped = TableView(tr("The table as understood"), most_rows=None), QTableView()
        _as_list(self.skipped)
        self.skipped.setMaximumHeight(96)
        self.skipped_heading, self.summary = label(bold=True), label(wrap=True, bold=True)
        self.notes, self.problem = label(wrap=True, soft=True), label(wrap=True)
        self.open_button = button(tr("Open"), "", self.accept)
        self.open_button.setDefault(True)
        side = QWidget()
        side.setFixedWidth(280)
        headings = [label(text, bold=True) for text in (tr("Label"), tr("Features"), tr("Classes"))]
        side.setLayout(
            column(
                headings[0],
                self.label,
                headings[1],
                self.features,
                headings[2],
                self.classes,
                self.layout_choices,
            )
        )
        main = column(self.summary, self.problem, self.table, self.notes, self.skipped_heading, self.skipped)
        ending = row(None, self.open_button, button(tr("Cancel"), "", self.reject))
        self.setLayout(column(row(side, main), ending, margin=12))
        self.resize(1040, 600)
        self._numeric: list[int] = []
        self._names: list[str] = []
        self._show()

    def _choose_label(self, place: int | None) -> None:
        self._choose(label=NO_LABEL if place is None else place, features=None, classes=None)

    def _choose(self, **changes: Any) -> None:
        with suppress(Cancelled):
            self.preview = _interpreted(self.preview.source, replace(self.preview.choices, **changes))
        self._show()

    def _show(self) -> None:
        preview, look = self.preview, current_look()
        unsettled = (
            preview.problem is not None and preview.problem.setting == "label" and preview.label is None
        )
        options = [(None, tr("None: one group")), *enumerate(preview.names)]
        self.label.offer(options, preview.label)
        if unsettled and preview.choices.label is None:
            self.label.setCurrentIndex(-1)
        self._numeric = [i for i, c in enumerate(preview.columns) if c.kind != "text" and i != preview.label]
        used = {place for place, index in enumerate(self._numeric) if index in preview.features}
        self.features.offer([preview.names[index] for index in self._numeric], used)
        classes = preview.classes[:_MOST_CLASSES_LISTED]
        self._names = [info.name for info in classes]
        self.classes.offer(
            [f"{c.name} ({c.count:,})" for c in classes], {i for i, c in enumerate(classes) if c.chosen}
        )
        self._show_rows()
        chosen = [info.count for info in preview.classes if info.chosen]
        counts = {"rows": sum(chosen), "features": len(preview.features), "classes": len(chosen)}
        show_text(
            self.summary,
            ""
            if preview.problem
            else tr("Samples: {rows:,} · Features: {features} · Classes: {classes}", **counts),
        )
        show_text(self.problem, str(preview.problem or ""), look.warning)
        summary = preview.skipped.summary() if len(preview.skipped) else ""
        show_text(self.notes, "\n".join(note.text for note in preview.notes if note.text != summary))
        show_text(
            self.skipped_heading, tr("Skipped rows: {count:,}", count=len(preview.skipped)) if summary else ""
        )
        self._skipped_rows = _SkippedRows(preview.skipped)
        self.skipped.setModel(self._skipped_rows)
        self.skipped.setVisible(bool(summary))
        self.open_button.setEnabled(preview.problem is None)

    def _show_rows(self) -> None:
        preview, look, rows = self.preview, current_look(), self.preview.rows()
        faint = self.palette().color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)

        def style(place: int, column: int, role: int) -> QColor | None:
            if (
                role == Role.ForegroundRole
                and column - 1 != preview.label
                and column - 1 not in preview.features
            ):
                return faint
            if role == Role.BackgroundRole and rows[place].skipped:
                return wash(look.accent, 0.25)
            return (
                wash("#3d68c7", 0.14) if role == Role.BackgroundRole and column - 1 == preview.label else None
            )

        self.table.source.style = style
        self.table.show_table(Table("", (tr("Line"), *preview.names), [(r.line, *r.cells) for r in rows]))


class _SkippedRows(QAbstractListModel):
    """Each reason is worded when it scrolls into sight."""

    def __init__(self, skipped: Skipped) -> None:
        super().__init__()
        self._skipped = skipped

    def rowCount(self, parent: QModelIndex = ROOT) -> int:
        return len(self._skipped)

    def data(self, index: QModelIndex, role: int = Role.DisplayRole) -> str | None:
        if role != Role.DisplayRole:
            return None
        ((line, reason),) = self._skipped.page(index.row(), index.row() + 1)
        return tr("Line {line}: {reason}", line=line, reason=reason)


def _interpreted(source: Source, choices: Choices) -> Preview:
    return wait_for(tr("Reading {name}", name=source.name), lambda _: Preview(source, choices))


def _as_list(view: QTableView) -> None:
    """A list view visits every row when it is laid out; a one-column table does not."""
    across, down = view.horizontalHeader(), view.verticalHeader()
    assert across is not None and down is not None
    across.setStretchLastSection(True)
    down.setDefaultSectionSize(view.fontMetrics().height() + 4)
    across.hide()
    down.hide()
    view.setShowGrid(False)
