"""A private X server, for the tests, the benchmarks and the pictures."""

import os
import subprocess
from functools import cache


@cache
def start_virtual_display(size: str = "2600x1500") -> None:
    """Point this process and its children at a new Xvfb, which lasts as long as this process."""
    reader, writer = os.pipe()
    # -terminate ends the server with its last client; the delay bridges the gaps between child processes.
    command = [
        "Xvfb",
        "-displayfd",
        str(writer),
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-terminate",
        "60",
    ]
    server = subprocess.Popen(
        command, pass_fds=[writer], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    os.close(writer)
    with os.fdopen(reader) as answer:
        number = answer.readline().strip()
    if not number:
        raise RuntimeError(f"Xvfb did not start: status {server.wait()}")
    os.environ.update(DISPLAY=f":{number}", QT_QPA_PLATFORM="xcb")
    os.environ.pop("WAYLAND_DISPLAY", None)
