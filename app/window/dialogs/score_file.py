"""Scoring another file's rows with the present model."""

from pathlib import Path

from PyQt6.QtWidgets import QDialog

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.base.table import Table
from mahalanobis_lab.core.model.model import Model
from mahalanobis_lab.core.reading.files import Source, TextOptions
from mahalanobis_lab.core.scene.scene import Scene
from mahalanobis_lab.core.scoring import Scores

from ..widgets.labels import label, show_text
from ..widgets.layouts import button, column, row
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask_export_path, front_window, reporting_refusals, set_inputs
from ..widgets.table_view import TableView
from ..widgets.theme import current_style
from .reading_choices import ReadingChoices, read_source


def score_file(scene: Scene, model: Model, path: Path) -> None:
    dialog = ScoreDialog(scene, model, read_source([path], TextOptions(verbatim=True)))
    dialog.exec()
    dialog.deleteLater()


class ScoreDialog(QDialog):
    def __init__(self, scene: Scene, model: Model, source: Source) -> None:
        super().__init__(front_window())
        self.setWindowTitle(tr("Score {name}", name=source.name))
        self._scene, self.model = scene, model
        self._scores: Scores | None = None
        self.reading = ReadingChoices(source)
        self.reading.changed.connect(self._score)
        self.counts, self.rows = (
            TableView(tr("Rows in each class"), 5),
            TableView(tr("Decisions"), max_rows=None),
        )
        self.notes = label(wrap=True)
        self.save = button(
            tr("Save CSV…"),
            tr("Every row, with its own columns, the decisions and the distances."),
            self._save,
        )
        self.save.setDefault(True)
        heading = label(tr("Rows in each class"), bold=True)
        ending = row(None, self.save, button(tr("Close"), "", self.reject))
        self.setLayout(column(heading, self.counts, self.notes, self.rows, self.reading, ending, margin=12))
        set_inputs(self, source.files)
        self.resize(1040, 640)
        self._score()

    def _score(self) -> None:
        source, layout, problem = self.reading.source, self.reading.chosen, self.reading.problem

        def work(progress: Progress) -> tuple[Scores, Table, Table]:
            if problem:
                raise LabError(problem)
            scores = Scores(self._scene, source, layout, self.model)
            return scores, scores.counts(progress), scores.table()

        try:
            self._scores, counts, rows = wait_for(tr("Scoring…"), work)
            notes = [note.text for note in self._scores.notes] + self.model.problems()
        except (LabError, Cancelled) as error:
            self._scores, counts, rows, notes = None, Table("", (), []), Table("", (), []), [str(error)]
        self.counts.show_table(counts)
        self.rows.show_table(rows)
        show_text(self.notes, "\n".join(filter(None, [*notes, counts.note])), current_style().warning)
        self.save.setEnabled(self._scores is not None)

    def _save(self) -> None:
        scores, path = (
            self._scores,
            ask_export_path(
                tr("Save Table"), f"{Path(self.reading.source.name).stem}-scored", {".csv": "CSV"}
            ),
        )
        if scores is not None and path is not None:
            with reporting_refusals():
                wait_for(tr("Saving {name}…", name=path.name), lambda progress: scores.save(path, progress))
                self.accept()
