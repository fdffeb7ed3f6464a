"""Opening the window for a launcher, whose console can then close."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .console import SetupError, say
from .environment import PYTHON, VENV

_LOG = VENV / "window.log"


def open_window(arguments: list[str]) -> None:
    """Returns once it shows. If it ends first, what it printed is the error."""
    say("Opening the window.")
    with tempfile.TemporaryDirectory() as folder, _LOG.open("wb") as log:
        shown = Path(folder, "shown")
        window = subprocess.Popen(
            [PYTHON.with_stem("mahalanobis-lab-window"), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=log,
            env=os.environ | {"MAHALANOBIS_LAB_SHOWN": str(shown)},
            start_new_session=sys.platform != "win32",
        )
        while window.poll() is None and not shown.exists():
            time.sleep(0.05)
        if not shown.exists():
            raise SetupError(_LOG.read_text(encoding="utf-8", errors="replace") or "No window opened.")
