"""Qt's text and painting, for commands that have no window."""

import sys
from functools import cache

from PyQt6.QtCore import QCoreApplication
from PyQt6.QtGui import QGuiApplication

# Qt's offscreen platform needs no display, but on Windows it has no fonts.
_PLATFORM = "windows" if sys.platform == "win32" else "offscreen"


@cache
def gui_application() -> QCoreApplication:
    return QGuiApplication.instance() or QGuiApplication(["mahalanobis-lab", "-platform", _PLATFORM])
