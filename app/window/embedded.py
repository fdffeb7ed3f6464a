"""Opening the window from someone else's Python process, which has to outlive it."""

import sys

from PyQt6.QtCore import QCoreApplication, QEvent, QEventLoop
from PyQt6.QtWidgets import QApplication

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr
from mahalanobis_lab.core.scene.scene import Scene

from ..common.opengl import has_display, no_opengl_reason
from .launch import can_draw, prepare, use_desktop_opengl
from .session import Session
from .state.preferences import apply_language

# Python would otherwise collect them while they are in use.
_applications: list[QApplication] = []
_sessions: list[Session] = []


def open_window(scene: Scene, block: bool | None) -> None:
    if QApplication.instance() is None:
        if not has_display():
            raise LabError(tr("There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set."))
        use_desktop_opengl()
        _applications.append(QApplication(["mahalanobis-lab"]))
        prepare(_applications[0])
    if not can_draw():
        raise LabError(no_opengl_reason())
    apply_language()
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    session, loop = Session(scene), QEventLoop()

    def closed() -> None:
        _sessions.remove(session)
        session.window.retire()
        loop.quit()

    _sessions.append(session)
    session.closed = closed
    session.window.show()
    if shell is None if block is None else block:
        loop.exec()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    elif shell is not None and not getattr(shell, "active_eventloop", None):
        shell.enable_gui("qt6")
