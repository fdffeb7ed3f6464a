"""The import preview: the table as understood, with the choices that change the reading."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QAbstractListModel, QModelIndex
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QDialog, QTableView, QTabWidget, QWidget

from mahalanobis_lab.core.base.errors import Cancelled
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.reading.choices import NO_LABEL, Choices
from mahalanobis_lab.core.reading.files import Source, TextOptions, read_text
from mahalanobis_lab.core.reading.preview import Preview, PreviewRow
from mahalanobis_lab.core.reading.skipped import Skipped
from mahalanobis_lab.core.results.description import role_table
from mahalanobis_lab.core.scene.scene import Scene

from ..widgets.check_list import CheckList
from ..widgets.controls import Choice
from ..widgets.labels import label, show_text
from ..widgets.layouts import button, column, row
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import front_window, set_inputs
from ..widgets.table_view import ROOT, Role, TableView
from ..widgets.theme import current_style, translucent
from .reading_choices import ReadingChoices, read_source

_MAX_CLASSES_LISTED = 200


def import_files(paths: Sequence[Path]) -> Scene:
    return _previewed(read_source(paths, TextOptions()))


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
        self.preview, self._rows = _interpreted(source, Choices())
        super().__init__(front_window())
        self.setWindowTitle(tr("Import {name}", name=source.name))
        self.label = Choice(tr("Label"), tr("The column that names each row's class."), self._choose_label)
        self.features, self.classes = CheckList(tr("Features")), CheckList(tr("Classes"))
        self.features.chosen.connect(
            lambda ticked: self._choose(features=tuple(self._numeric[i] for i in ticked))
        )
        self.classes.chosen.connect(
            lambda ticked: self._choose(classes=tuple(self._names[i] for i in ticked))
        )
        self.reading = ReadingChoices(source)
        self.reading.changed.connect(
            lambda: self._choose(layout=self.reading.chosen, label=None, features=None, classes=None)
        )
        set_inputs(self, source.files)
        self.table, self.skipped = TableView(tr("The table as understood"), max_rows=None), QTableView()
        _as_list(self.skipped)
        self.roles, self.details = TableView(tr("Columns"), max_rows=None), QTabWidget()
        self.roles.widest = 2000
        self.details.setDocumentMode(True)
        self.details.addTab(self.roles, tr("Columns"))
        self.details.addTab(self.skipped, "")
        self.summary = label(wrap=True, bold=True)
        self.notes, self.problem = label(wrap=True), label(wrap=True)
        self.open_button = button(tr("Open"), "", self.accept)
        self.open_button.setDefault(True)
        side = QWidget()
        side.setFixedWidth(230)
        headings = [label(text, bold=True) for text in (tr("Label"), tr("Features"), tr("Classes"))]
        side.setLayout(
            column(
                headings[0],
                self.label,
                headings[1],
                self.features,
                headings[2],
                self.classes,
            )
        )
        main = column(self.summary, self.problem, self.notes, self.table, self.details)
        main.setStretchFactor(self.table, 1)
        main.setStretchFactor(self.details, 1)
        ending = row(None, self.open_button, button(tr("Cancel"), "", self.reject))
        self.setLayout(column(row(side, main), self.reading, ending, margin=12))
        self.resize(1040, 640)
        self._numeric: list[int] = []
        self._names: list[str] = []
        self._show()

    def _choose_label(self, index: int | None) -> None:
        self._choose(label=NO_LABEL if index is None else index, features=None, classes=None)

    def _choose(self, **changes: Any) -> None:
        with suppress(Cancelled):
            self.preview, self._rows = _interpreted(
                self.reading.source, replace(self.preview.choices, **changes)
            )
        self._show()

    def _show(self) -> None:
        preview, style = self.preview, current_style()
        unsettled = (
            preview.problem is not None and preview.problem.setting == "label" and preview.label is None
        )
        options = [(None, tr("None: one group")), *enumerate(preview.names)]
        self.label.offer(options, preview.label)
        if unsettled and preview.choices.label is None:
            self.label.setCurrentIndex(-1)
        self._numeric = [
            other_index for other_index in preview.records.numeric if other_index != preview.label
        ]
        used = {other_index for other_index, index in enumerate(self._numeric) if index in preview.features}
        self.features.offer([preview.names[index] for index in self._numeric], used)
        classes = preview.classes[:_MAX_CLASSES_LISTED]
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
        show_text(self.problem, self.reading.problem or str(preview.problem or ""), style.warning)
        summary = preview.skipped.summary() if len(preview.skipped) else ""
        notes = (note.text for note in preview.notes if note.text != summary and not note.about_roles)
        show_text(self.notes, "\n".join(notes), style.warning)
        self.roles.show_table(role_table(preview.columns))
        self._skipped_rows = _SkippedRows(preview.skipped)
        self.skipped.setModel(self._skipped_rows)
        self.details.setTabText(1, tr("Skipped rows: {count:,}", count=len(preview.skipped)))
        self.details.setTabVisible(1, bool(summary))
        self.open_button.setEnabled(not (preview.problem or self.reading.problem))

    def _show_rows(self) -> None:
        preview, style, rows = self.preview, current_style(), self._rows
        faint = self.palette().color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)

        def cell_style(index: int, column: int, role: int) -> QColor | None:
            if (
                role == Role.ForegroundRole
                and column - 1 != preview.label
                and column - 1 not in preview.features
            ):
                return faint
            if role == Role.BackgroundRole and rows[index].skipped:
                return translucent(style.accent, 0.25)
            return (
                translucent("#3d68c7", 0.14)
                if role == Role.BackgroundRole and column - 1 == preview.label
                else None
            )

        self.table.source.style = cell_style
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


def _interpreted(source: Source, choices: Choices) -> tuple[Preview, list[PreviewRow]]:
    title = tr("Reading {name}", name=source.name)
    return wait_for(title, lambda _: (preview := Preview(source, choices), preview.rows()))


def _as_list(view: QTableView) -> None:
    """A list view visits every row when it is laid out; a one-column table does not."""
    across, down = view.horizontalHeader(), view.verticalHeader()
    assert across is not None and down is not None
    across.setStretchLastSection(True)
    down.setDefaultSectionSize(view.fontMetrics().height() + 4)
    across.hide()
    down.hide()
    view.setShowGrid(False)
