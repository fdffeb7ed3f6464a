"""Scoring another file's rows with the present model."""

from pathlib import Path

from PyQt6.QtWidgets import QApplication, QDialog

from mahalanobis_lab.core.errors import Cancelled, LabError
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.progress import Progress
from mahalanobis_lab.core.reading.files import Source, read_file
from mahalanobis_lab.core.scene import Scene
from mahalanobis_lab.core.scoring import Scores
from mahalanobis_lab.core.table import Table

from ..jobs import wait_for
from ..theme import current_look
from ..widgets.controls import button, column, row
from ..widgets.labels import label, show_text
from ..widgets.table_view import TableView
from .asking import ask_save_path, reporting_refusals
from .layout_choices import LayoutChoices


def score_file(scene: Scene, path: Path) -> None:
    source = wait_for(
        tr("Reading {name}", name=path.name), lambda progress: read_file(path, progress, verbatim=True)
    )
    dialog = ScoreDialog(scene, source)
    dialog.exec()
    dialog.deleteLater()


class ScoreDialog(QDialog):
    def __init__(self, scene: Scene, source: Source) -> None:
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle(tr("Score {name}", name=source.name))
        self._scene, self._source = scene, source
        self._scores: Scores | None = None
        self.layout_choices = LayoutChoices(source.sheet_names)
        self.layout_choices.changed.connect(self._score)
        self.counts, self.rows = (
            TableView(tr("Rows in each class"), 5),
            TableView(tr("Decisions"), most_rows=None),
        )
        self.notes = label(wrap=True)
        self.save = button(
            tr("Save CSV…"),
            tr("Every row, with its own columns, the decisions and the distances."),
            self._save,
        )
        self.save.setDefault(True)
        top = row(self.layout_choices, column(label(tr("Rows in each class"), bold=True), self.counts, None))
        top.setStretch(1, 1)
        self.setLayout(
            column(
                top,
                self.notes,
                self.rows,
                row(None, self.save, button(tr("Close"), "", self.reject)),
                margin=12,
            )
        )
        self.resize(1000, 600)
        self._score()

    def _score(self) -> None:
        layout = self.layout_choices.chosen

        def work(progress: Progress) -> tuple[Scores, Table, Table]:
            scores = Scores(self._scene, self._source, layout)
            return scores, scores.counts(progress), scores.table()

        try:
            self._scores, counts, rows = wait_for(tr("Scoring…"), work)
            notes = [note.text for note in self._scores.notes] + self._scene.model.problems()
        except (LabError, Cancelled) as error:
            self._scores, counts, rows, notes = None, Table("", (), []), Table("", (), []), [str(error)]
        self.counts.show_table(counts)
        self.rows.show_table(rows)
        show_text(self.notes, "\n".join(notes), current_look().warning)
        self.save.setEnabled(self._scores is not None)

    def _save(self) -> None:
        scores, path = (
            self._scores,
            ask_save_path(tr("Save Table"), f"{Path(self._source.name).stem}-scored", {".csv": "CSV"}),
        )
        if scores is not None and path is not None:
            with reporting_refusals():
                wait_for(tr("Saving {name}…", name=path.name), lambda progress: scores.save(path, progress))
                self.accept()
