"""The product as its own process, driven from outside through the X server."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest

from mahalanobis_lab.core.saving.archive import load

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It drives the window with xdotool.")

COMMAND = [sys.executable, "-c", "import sys; from mahalanobis_lab.app.cli import main; sys.exit(main())"]


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], capture_output=True, text=True, timeout=60
    ).stdout.split()


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def focused(process, title):
    window = until(
        lambda: xdotool("search", "--all", "--onlyvisible", "--pid", process.pid, "--name", title)
    )[0]
    xdotool("windowraise", window, "windowfocus", "--sync", window)
    time.sleep(0.5)
    return window


def test_work_survives_a_kill_and_is_offered_back(display, tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    first = subprocess.Popen(COMMAND, env=environment)
    try:
        xdotool("mousemove", "--window", focused(first, "The Lab"), 250, 250, "click", 1)
        (kept,) = until(lambda: list(tmp_path.rglob("*.mlab")))
    finally:
        first.kill()
        first.wait()
    points = load(kept).points
    assert len(points) == 5
    second = subprocess.Popen(COMMAND, env=environment, stderr=subprocess.PIPE, text=True)
    try:
        focused(second, "^Mahalanobis Lab$")
        xdotool("key", "Return")
        focused(second, r"The Lab \*")
        until(lambda: not kept.exists())
        assert [load(path).points for path in tmp_path.rglob("*.mlab")] == [points]
        xdotool("key", "ctrl+q")
        focused(second, "^Mahalanobis Lab$")
        xdotool("key", "Tab", "space")  # Don't Save
        assert (second.communicate(timeout=60)[1], second.returncode) == ("", 0)
    finally:
        second.kill()
    assert list(tmp_path.rglob("*.mlab")) == []


def test_nothing_is_left_on_top_of_the_preview(display, tmp_path):
    rows = np.random.default_rng(0).normal(size=(400_000, 4))  # enough for a progress dialog
    np.savetxt(tmp_path / "large.csv", rows, "%.4f", ",")
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    process = subprocess.Popen([*COMMAND, tmp_path / "large.csv"], env=environment)

    def titles():
        windows = xdotool("search", "--onlyvisible", "--pid", process.pid)
        return sorted(" ".join(xdotool("getwindowname", window)) for window in windows)

    try:
        focused(process, "Import large.csv")
        time.sleep(5)  # Qt's own progress dialog would show itself after four seconds
        assert len(titles()) == 2
        xdotool("key", "Return")
        focused(process, "^large.csv")
        time.sleep(5)
        assert len(titles()) == 1
    finally:
        process.kill()
        process.wait()
