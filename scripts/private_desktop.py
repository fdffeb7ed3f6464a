"""The application on a screen and with settings of its own, for the benchmarks and the pictures."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PyQt6.QtWidgets import QApplication
from virtual_display import start_virtual_display

from mahalanobis_lab.app.window import launch


@contextmanager
def private_desktop() -> Iterator[Path]:
    """Gives the folder of those settings, which is removed afterwards."""
    start_virtual_display("1280x720")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        launch.use_desktop_opengl()
        application = QApplication([])
        launch.prepare(application)
        yield Path(folder)
