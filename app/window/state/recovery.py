"""A copy of unsaved work on disk, which the next start offers back if this one is killed."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Lock

from PyQt6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, pyqtSignal

from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.base.progress import Progress, no_progress
from mahalanobis_lab.core.saving import LESSON_SUFFIX, SCENE_SUFFIX
from mahalanobis_lab.core.scene.lesson import Lesson
from mahalanobis_lab.core.scene.scene import Scene

from .jobs import Background

Unsaved = dict[str, Scene | Lesson]  # by suffix

SET_ASIDE_SUFFIX = ".aside"
SUFFIXES = (LESSON_SUFFIX, SET_ASIDE_SUFFIX, SCENE_SUFFIX)  # in the order of restoring

_DELAY_MS = 500
_CELLS_PER_MS = 2000  # large data is written less often


def recovery_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation), "recovery"
    )


class Recovery(QObject):
    """Each window writes under a name of its own, and holds that name's lock while it lives."""

    failed = pyqtSignal(str)

    def __init__(self, parent: QObject, unsaved: Callable[[], Unsaved]) -> None:
        super().__init__(parent)
        self._unsaved = unsaved
        self._stem = recovery_folder() / secrets.token_hex(8)
        self._lock, self._writing = _lock_of(self._stem), Lock()
        self._closed = False
        self.background = Background(self)
        self.background.refused.connect(self._report)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._write_in_background)

    def schedule(self, cells: int) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS + cells // _CELLS_PER_MS)

    def write_now(self) -> bool:
        """Whether all unsaved work is now on disk."""
        self.background.cancel()
        try:
            self._write(self._locked_work(), no_progress)
        except Exception as error:  # this also runs while an unexpected error is being reported
            self._report(str(error))
            return False
        return True

    def close(self) -> None:
        self._timer.stop()
        self.background.cancel()
        self._closed = True  # first, so that a write which is still waiting writes nothing
        self._write({}, no_progress)
        self._lock.unlock()

    def abandoned(self) -> Iterator[list[Path]]:
        """The files of each window that ended without closing, newest first. Each is locked while it is yielded."""
        by_stem: dict[Path, list[Path]] = {}
        with suppress(OSError):
            found = [path for path in recovery_folder().iterdir() if path.suffix in SUFFIXES]
            for path in sorted(found, key=lambda path: -path.stat().st_mtime):
                by_stem.setdefault(path.with_suffix(""), []).append(path)
        for stem, paths in by_stem.items():
            lock = _lock_of(stem)
            if stem != self._stem and lock.tryLock(0):
                try:
                    yield paths
                finally:
                    lock.unlock()

    def _report(self, reason: str) -> None:
        self.failed.emit(tr("No recovery copy could be written, so save your work. {reason}", reason=reason))

    def _locked_work(self) -> Unsaved:
        work = self._unsaved()
        if work and not self._lock.isLocked():
            with suppress(OSError):  # writing will say what is wrong
                self._stem.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock.tryLock(0)
        return work

    def _write_in_background(self) -> None:
        work = self._locked_work()
        if work or self._lock.isLocked():
            self.background.start(lambda progress: self._write(work, progress), lambda _: None)

    def _write(self, work: Unsaved, progress: Progress) -> None:
        from mahalanobis_lab.core.saving.archive import save

        with self._writing:
            progress(0.0)  # a write that was overtaken while it waited stops here
            work = {} if self._closed else work
            for suffix, content in work.items():
                save(self._stem.with_suffix(suffix), content, progress)
            # Only now, since work moves from one file to another when a page is turned.
            for suffix in set(SUFFIXES) - set(work):
                with suppress(OSError):
                    self._stem.with_suffix(suffix).unlink()


def _lock_of(stem: Path) -> QLockFile:
    lock = QLockFile(str(stem.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its process frees a lock
    return lock
