"""Long work off the UI thread. Workers compute values; they never touch Qt or VTK."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic, sleep
from typing import Any

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from mahalanobis_lab.core.base.errors import Cancelled, LabError
from mahalanobis_lab.core.base.progress import Progress

# Work that ends within this time shows no progress.
QUIET_SECONDS = 0.08
# How long a frame waits for its numbers before it shows dots instead.
LIVE_SECONDS = 0.04
POLL_MS = 15
_TURN_SECONDS, _MAX_PAUSE_SECONDS = 0.003, 0.3

_may_work = Event()
_may_work.set()
_waits: list[float] = []  # in this turn of the event loop


@contextmanager
def jobs_paused() -> Iterator[None]:
    """Each waits at its next step, so that a frame has the cores and Python's lock to itself."""
    _may_work.clear()
    try:
        yield
    finally:
        _may_work.set()


class Job[T]:
    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.fraction, self.started = 0.0, monotonic()
        self.cancelled, self._paused = False, self.started
        self.future: Future[T] = Future()
        # A daemon, so that work which cannot be interrupted never keeps a closed window's process alive.
        Thread(target=self._run, args=(work,), daemon=True, name="job").start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.future.set_result(work(self._progress))
        except Exception as error:
            self.future.set_exception(error)
        except BaseException as error:  # a Rust panic or SystemExit, which would pass every handler
            failure = RuntimeError(f"{type(error).__name__}: {error}")
            failure.__cause__ = error
            self.future.set_exception(failure)

    def _progress(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction
        # Small NumPy calls free Python's lock too briefly for the UI thread to take it, yet restart its wait.
        # The UI thread needs the lock after each call to Qt, so a longer step gives it a longer turn.
        if (worked := monotonic() - self._paused) > _TURN_SECONDS:
            sleep(min(worked / 10, _TURN_SECONDS))
            _may_work.wait(_MAX_PAUSE_SECONDS)
            self._paused = monotonic()


def _wait_for(job: Job[Any], patience: float) -> None:
    """All the jobs that one change starts share the wait, or each would add its own to the frame."""
    began = monotonic()
    wait([job.future], max(patience - sum(_waits), 0))
    _waits.append(monotonic() - began)
    QTimer.singleShot(0, _waits.clear)


class Background(QObject):
    """One job at a time, of which only the latest asked for is ever delivered."""

    progressed = pyqtSignal(float)
    refused = pyqtSignal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job[Any] | None = None
        self._wanted: tuple[Callable[[Progress], Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start[T](
        self, work: Callable[[Progress], T], deliver: Callable[[T], None], patience: float = 0
    ) -> None:
        """With `patience`, wait up to that many seconds for the result, to show it in this frame."""
        self.cancel()
        self._wanted = (work, deliver)
        self._timer.start()
        self._poll()
        if patience and self._job is not None and not self._job.cancelled:
            _wait_for(self._job, patience)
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
        elif not job.cancelled and monotonic() - job.started > 4 * QUIET_SECONDS:
            self.progressed.emit(job.fraction)
