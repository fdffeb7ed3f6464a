"""Waiting for long work behind a dialog that shows its progress and can cancel it."""

from collections.abc import Callable
from concurrent.futures import wait

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QDialog, QProgressBar

from mahalanobis_lab.core.base.errors import Cancelled
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress

from ..state.jobs import POLL_MS, QUIET_SECONDS, Job
from .labels import label
from .layouts import button, column, row
from .prompts import front_window


class ProgressDialog(QDialog):
    """Unlike QProgressDialog, it has no timer that could show it again after the work has ended."""

    def __init__(self, title: str, cancellable: bool = True) -> None:
        super().__init__(front_window())
        self.setModal(True)
        self.setWindowTitle("Mahalanobis Lab")
        self.setMinimumWidth(360)
        self._bar = QProgressBar()
        self._cancel = button(tr("Cancel"), "", self.reject)
        self._cancel.setEnabled(cancellable)
        self.setLayout(column(label(title), self._bar, row(None, self._cancel), margin=12))
        self.show_fraction(0.0)

    def reject(self) -> None:
        if self._cancel.isEnabled():
            super().reject()

    def show_fraction(self, fraction: float) -> None:
        self._bar.setMaximum(100 if fraction else 0)
        self._bar.setValue(round(100 * fraction))


def wait_for[T](title: str, work: Callable[[Progress], T]) -> T:
    """The result of work on another thread."""
    job = Job(work)
    if wait([job.future], QUIET_SECONDS).done:
        return job.future.result()
    dialog = ProgressDialog(title)
    timer = QTimer(dialog)
    timer.timeout.connect(
        lambda: dialog.accept() if job.future.done() else dialog.show_fraction(job.fraction)
    )
    timer.start(POLL_MS)
    finished = dialog.exec()
    timer.stop()
    dialog.deleteLater()
    if not finished:
        job.cancelled = True
        raise Cancelled
    return job.future.result()
