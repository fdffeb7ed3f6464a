"""Qt's text and painting, for commands that have no window."""

import sys

from PyQt6.QtCore import QCoreApplication
from PyQt6.QtGui import QGuiApplication

# Qt's offscreen platform needs no display, but on Windows it has no fonts.
_PLATFORM = "windows" if sys.platform == "win32" else "offscreen"


def gui_application() -> QCoreApplication:
    """Keep it while it is needed. One that is made here ends with its last reference."""
    return QGuiApplication.instance() or QGuiApplication(["mahalanobis-lab", "-platform", _PLATFORM])
