"""Runs the store's slow fits on another thread."""

from collections.abc import Callable
from concurrent.futures import wait

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.model.model import Model

from .jobs import POLL_MS, QUIET_SECONDS, Job


class Fitter(QObject):
    started = pyqtSignal(bool)  # a fit is taking long; whether it may be cancelled
    ended = pyqtSignal()
    failed = pyqtSignal(str)  # with the reason, which is empty if the user cancelled

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pending: tuple[Job[Model], Callable[[Model], None]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def start(self, fit: Callable[[], Model], commit: Callable[[Model], None], cancellable: bool) -> None:
        """A fit that ends quickly is committed before this returns."""
        job = Job(lambda _: fit())
        if wait([job.future], QUIET_SECONDS).done:
            commit(job.future.result())
            return
        self._pending = (job, commit)
        self._timer.start(POLL_MS)
        self.started.emit(cancellable)

    def wait(self) -> None:
        """Block until any pending fit has been committed."""
        if self._pending is not None:
            job, commit = self._pending
            self._end()
            try:
                commit(job.future.result())
            except LabError as error:
                self.failed.emit(str(error))

    def cancel(self) -> None:
        if self._pending is not None:
            self._end()
            self.failed.emit("")

    def _poll(self) -> None:
        if self._pending is not None and self._pending[0].future.done():
            self.wait()

    def _end(self) -> None:
        self._pending = None
        self._timer.stop()
        self.ended.emit()
