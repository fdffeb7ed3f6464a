"""Opening a file of labelled rows to test on. It asks only if there is something to settle or to know."""

from PyQt6.QtWidgets import QDialog, QDialogButtonBox

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress
from mahalanobis_lab.core.reading.choices import DATA_SUFFIXES, Note
from mahalanobis_lab.core.reading.files import Source, TextOptions
from mahalanobis_lab.core.reading.labelled_rows import with_test_file
from mahalanobis_lab.core.scene.dataset import Use
from mahalanobis_lab.core.scene.scene import Scene

from ..widgets.controls import Choice
from ..widgets.labels import label, show_text
from ..widgets.layouts import column, ok_and_cancel, row
from ..widgets.progress_dialog import wait_for
from ..widgets.prompts import ask_open_path, front_window, reporting_refusals
from ..widgets.theme import current_style
from .reading_choices import ReadingChoices, read_source


def choose_test_file(scene: Scene) -> Scene | None:
    patterns = " ".join(f"*{suffix}" for suffix in DATA_SUFFIXES)
    with reporting_refusals():
        if path := ask_open_path(tr("Add a Test File"), f"{tr('Data')} ({patterns})"):
            dialog = LabelledFileDialog(scene, read_source([path], TextOptions()))
            accepted = not dialog.notes.text() or dialog.exec()
            dialog.deleteLater()
            return dialog.scene if accepted else None
    return None


class LabelledFileDialog(QDialog):
    def __init__(self, scene: Scene, source: Source) -> None:
        super().__init__(front_window())
        self.setWindowTitle(tr("Add a Test File"))
        self._before, self.scene = scene, scene
        self.reading, self.count, self.notes = ReadingChoices(source), label(bold=True), label(wrap=True)
        self.label = Choice(tr("Label"), "", lambda _: self._read())
        self.reading.changed.connect(self._read)
        self.buttons = ok_and_cancel(self)
        choices = row(label(tr("Label")), self.label, None)
        self.setLayout(column(self.count, self.notes, None, choices, self.reading, self.buttons, margin=12))
        self.resize(900, 260)
        self._read()

    def _read(self) -> None:
        source, layout, problem, chosen = (
            self.reading.source,
            self.reading.chosen,
            self.reading.problem,
            self.label.value,
        )
        columns: list[tuple[str | None, str]] = [(None, tr("Guess"))]

        def work(_: Progress) -> tuple[Scene, list[Note]]:
            if problem:
                raise LabError(problem)
            columns.extend((name := f.name or str(f.position), name) for f in source.records(layout).fields)
            return with_test_file(self._before, source, layout, chosen)

        try:
            self.scene, notes = wait_for(tr("Reading {name}", name=source.name), work)
            texts = [note.text for note in notes]
        except (LabError, Cancelled) as error:
            self.scene, texts = self._before, [str(error) or "…"]
        usable = self.scene is not self._before
        self.label.offer(columns, chosen)
        self.count.setText(tr("Test rows: {count:,}", count=self.scene.data.count(Use.TEST_FILE) * usable))
        show_text(self.notes, "\n".join(texts), current_style().warning)
        if (ok := self.buttons.button(QDialogButtonBox.StandardButton.Ok)) is not None:
            ok.setEnabled(usable)
