"""Starting Qt, with a message in place of each way in which that can fail."""

import ctypes
import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PyQt6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PyQt6.QtGui import QOffscreenSurface, QOpenGLContext, QSurfaceFormat
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.core.base.atomic import user_path
from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.examples import EXAMPLES, example, no_such_source
from mahalanobis_lab.core.scene.names import localised_if_built_in
from mahalanobis_lab.core.scene.scene import Scene

from ..common.opengl import no_opengl_reason
from .state.jobs import Job
from .state.preferences import apply_language
from .widgets.prompts import tell


def launch(
    source: str, build: Callable[[], Scene] | None, language: str | None, instead: Callable[[str], int]
) -> int:
    """Run the window on `source`, or on what `build` makes of it. `instead` is called if none can open."""
    use_desktop_opengl()
    application = _application(instead)
    if application.platformName() in ("offscreen", "minimal"):
        return instead(tr("QT_QPA_PLATFORM is {name}, which has no screen.", name=application.platformName()))
    if not can_draw():
        return instead(no_opengl_reason())
    prepare(application)
    apply_language(language)
    # A plain file is opened by the window, whose preview can settle what is ambiguous.
    later = build is None and source not in EXAMPLES and user_path(source).exists()
    if build is None and not later and source not in EXAMPLES:
        raise no_such_source(source)
    scene = build() if build else example("lab" if later else source)
    scene = localised_if_built_in(scene, source)
    from .session import Session  # loads VTK

    gc.freeze()  # or each full collection would walk all that has been loaded, for a fifth of a second
    session = Session(scene)
    sys.excepthook = partial(report_error, session.documents.recovery.write_now)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    session.window.show()
    if shown := os.environ.pop("MAHALANOBIS_LAB_SHOWN", None):  # a launcher waits for this file
        Path(shown).touch()
    QTimer.singleShot(0, partial(session.documents.greet, user_path(source) if later else None))
    QTimer.singleShot(300, lambda: Job(lambda _: preload()))  # just after the first frame
    return application.exec()


def preload() -> None:
    """What the first drag, formula and error rates would otherwise wait for."""
    from ..common.formulas import formula_picture

    import_module("mahalanobis_lab.core.evaluation.cutoffs")
    formula_picture("x", 12, "black")
    import_module(".panels.errors", __package__)


def use_desktop_opengl() -> None:
    """Call before the first window."""
    surface = QSurfaceFormat()
    surface.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    surface.setVersion(3, 2)
    QSurfaceFormat.setDefaultFormat(surface)


def prepare(application: QApplication) -> None:
    application.setOrganizationName("mahalanobis-lab")
    application.setApplicationName("mahalanobis-lab")
    application.setStyle("Fusion")
    # Beside a busy job, each of a repaint's hundreds of calls into Python waits this long for the lock.
    sys.setswitchinterval(1e-4)
    if sys.platform == "win32":  # or the task bar would show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("mahalanobis-lab")


def report_error(
    keep_work: Callable[[], bool],
    kind: type[BaseException],
    error: BaseException,
    trace: TracebackType | None,
) -> None:
    """An unexpected error leaves the window open and, if it can be written, the user's work on disk."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    if details not in _reported:  # an error in painting would otherwise come back with every frame
        _reported.add(details)
        message = (
            tr("Something went wrong, and the last action may be incomplete. Your work is kept.")
            if keep_work()
            else tr("Something went wrong, and no recovery copy could be written. Save your work now.")
        )
        QTimer.singleShot(0, partial(tell, message, details))


_reported: set[str] = set()


def _application(instead: Callable[[str], int]) -> QApplication:
    complaints: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str | None) -> None:
        if kind != QtMsgType.QtFatalMsg:
            complaints.append((message or "").strip())
            return
        status = 2  # Qt aborts when this returns, so the process has to end here
        try:
            status = instead(
                tr(
                    "Qt cannot reach the display, or lacks a library (docs/install.md lists them). It says: {reason}",
                    reason=next(iter(complaints), message),
                )
            )
        except LabError as error:
            print(error, file=sys.stderr)
        finally:
            sys.stdout.flush()
            os._exit(status)

    qInstallMessageHandler(listen)
    application = QApplication(["mahalanobis-lab"])
    qInstallMessageHandler(None)
    return application


def can_draw() -> bool:
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    usable = context.create() and context.format().version() >= (3, 2) and context.makeCurrent(surface)
    if usable:
        context.doneCurrent()
    return usable
