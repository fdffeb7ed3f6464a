"""Finding out whether anything can be drawn, before Qt or VTK would find out by crashing."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import tr

_PROBE = """
import vtkmodules.vtkRenderingOpenGL2, vtkmodules.vtkRenderingCore as core
window = core.vtkRenderWindow()
window.SetOffScreenRendering(True)
window.AddRenderer(core.vtkRenderer())
window.Render()
print(window.GetClassName() if window.SupportsOpenGL() else "")
"""


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def no_opengl_reason() -> str:
    return tr(
        "OpenGL 3.2 is not available. Install or update the graphics driver; on Linux, Mesa serves without one."
    )


@contextmanager
def offscreen_drawing() -> Iterator[None]:
    """While the body runs, another process tries VTK's ways to draw without a window. Draw afterwards."""
    command = [sys.executable, "-P", "-c", _PROBE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as probe:
        yield
        working = probe.communicate()[0].split()
    if not working:
        raise LabError(tr("Cannot draw pictures.") + " " + no_opengl_reason())
    os.environ["VTK_DEFAULT_OPENGL_WINDOW"] = working[-1]
