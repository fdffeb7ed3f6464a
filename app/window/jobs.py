"""Long work off the UI thread. Workers compute values; they never touch Qt or VTK."""

from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread
from time import monotonic
from typing import Any, Generic, TypeVar

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QApplication, QProgressDialog

from mahalanobis_lab.core.errors import Cancelled, LabError
from mahalanobis_lab.core.language import tr
from mahalanobis_lab.core.progress import Progress

from .widgets.labels import label

T = TypeVar("T")

_PATIENCE_SECONDS = 0.15
_POLL_MS = 15


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.fraction, self.started = 0.0, monotonic()
        self.cancelled = False
        self.future: Future[T] = Future()
        # A daemon, so that work which cannot be interrupted never keeps a closed window's process alive.
        Thread(target=self._run, args=(work,), daemon=True, name="job").start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.future.set_result(work(self._progress))
        except Exception as error:
            self.future.set_exception(error)

    def _progress(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction


def wait_for(title: str, work: Callable[[Progress], T]) -> T:
    """The work's result. If it takes more than a moment, a dialog shows its progress and can cancel it."""
    job = Job(work)
    if wait([job.future], _PATIENCE_SECONDS).done:
        return job.future.result()
    dialog = _dialog(title)

    def poll() -> None:
        if job.future.done():
            dialog.accept()
        else:
            dialog.setMaximum(100 if job.fraction else 0)
            dialog.setValue(round(100 * job.fraction))

    timer = QTimer(dialog)
    timer.timeout.connect(poll)
    timer.start(2 * _POLL_MS)
    finished = dialog.exec()
    timer.stop()
    dialog.deleteLater()
    if not finished:
        job.cancelled = True
        raise Cancelled
    return job.future.result()


def collect(title: str, items: Generator[T, None, None], count: int) -> list[T]:
    """The items of work that must stay on this thread, such as drawing, with progress and cancel between them."""
    dialog = _dialog(title)
    dialog.setRange(0, count)
    dialog.setMinimumDuration(round(1000 * _PATIENCE_SECONDS))
    found = []
    try:
        for item in items:
            found.append(item)
            dialog.setValue(len(found))  # a modal dialog handles events here
            if dialog.wasCanceled():
                raise Cancelled
    finally:
        items.close()
        dialog.close()
        dialog.deleteLater()
    return found


def _dialog(title: str) -> QProgressDialog:
    dialog = QProgressDialog(QApplication.activeWindow())
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setWindowTitle("Mahalanobis Lab")
    dialog.setLabel(label(title))
    dialog.setCancelButtonText(tr("Cancel"))
    dialog.setMinimumWidth(360)
    dialog.setAutoReset(False)
    return dialog


class Background(QObject):
    """One job at a time, of which only the latest asked for is ever delivered."""

    progressed = pyqtSignal(float)
    refused = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job[Any] | None = None
        self._wanted: tuple[Callable[[Progress], Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start(self, work: Callable[[Progress], T], deliver: Callable[[T], None], patience: float = 0) -> None:
        """With `patience`, wait that many seconds for the result, so that it can be shown in this frame."""
        self.cancel()
        self._wanted = (work, deliver)
        self._timer.start()
        self._poll()
        if patience and self._job is not None and not self._job.cancelled:
            wait([self._job.future], patience)
            self._poll()

    def cancel(self) -> None:
        self._wanted = None
        if self._job is not None:
            self._job.cancelled = True

    def _poll(self) -> None:
        job = self._job
        if self._wanted is None:
            self._timer.stop()
        elif job is None or (job.cancelled and job.future.done()):
            self._job = Job(self._wanted[0])
        elif job.future.done():
            deliver, self._wanted, self._job = self._wanted[1], None, None
            try:
                with suppress(Cancelled):
                    deliver(job.future.result())
            except LabError as error:
                self.refused.emit(str(error))
        elif not job.cancelled and monotonic() - job.started > 2 * _PATIENCE_SECONDS:
            self.progressed.emit(job.fraction)
