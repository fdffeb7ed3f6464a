"""Whole processes, from the start to the last byte or the first frame."""

import json
import os
import tempfile
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from timing import OURS, Row, processes_in_turns, timed_process
from virtual_display import start_virtual_display

from mahalanobis_lab.core.lessons.built_in import built_in_lesson
from mahalanobis_lab.core.saving.archive import save

_SCRIPT = "a scikit-learn script"
_LOAD = """
import sys, numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
X, y = table[:, :3], table[:, 3]
"""
_CLASSIFY = _LOAD + "print(QDA().fit(X, y).predict_proba([[1, 2, 1]])[0].tolist())"
_EVALUATE = (
    _LOAD
    + """
from sklearn.model_selection import LeaveOneOut, cross_val_predict
print((cross_val_predict(QDA(priors=[1 / 3] * 3), X, y, cv=LeaveOneOut()) != y).sum())
"""
)
_OUTLIERS = (
    _LOAD
    + """
from sklearn.covariance import EmpiricalCovariance
print(max(EmpiricalCovariance().fit(X[y == k]).mahalanobis(X[y == k]).max() for k in (1, 2, 3)) ** 0.5)
"""
)
# Both end at the moment when the first frame has reached the screen.
_UNTIL_FIRST_FRAME = """
import os
os.environ["QT_API"] = "pyqt6"
from PyQt6.QtOpenGLWidgets import QOpenGLWidget
from PyQt6.QtWidgets import QApplication, QMainWindow
def watch(window):
    window.findChild(QOpenGLWidget).frameSwapped.connect(lambda: os._exit(0))
    show(window)
show, QMainWindow.show = QMainWindow.show, watch
"""
_EMPTY_WINDOW = """
from pyvistaqt import QtInteractor
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(QtInteractor(window))
window.resize(1280, 720)
window.show()
application.exec()
"""


def measure() -> list[Row]:
    start_virtual_display("1280x720")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        return [*_lab_commands(), *_pictures(Path(folder)), _start()]


def _lab_commands() -> list[Row]:
    table, options = (
        files("mahalanobis_lab.assets") / "data" / "lab.csv",
        ("--estimator", "mle", "--format", "json"),
    )
    cases: list[tuple[str, tuple[str, ...], str, float, Callable[[Any], Any]]] = [
        (
            "`classify` of one point",
            ("classify", "--point", "1,2,1"),
            _CLASSIFY,
            3,
            lambda r: r["points"][0]["bayes"]["posteriors"],
        ),
        (
            "`evaluate` of the lab",
            ("evaluate",),
            _EVALUATE,
            2,
            lambda r: r["rules"]["bayes"]["leave_one_out"]["errors"],
        ),
        (
            "`outliers` of the lab",
            ("outliers",),
            _OUTLIERS,
            2,
            lambda r: max(s["distance"] for s in r["samples"]),
        ),
        (
            "`evaluate --test` of the lab",
            ("evaluate", "--test", str(table)),
            _LOAD + "print((QDA().fit(X, y).predict(X) != y).sum())",
            2,
            lambda r: r["rules"]["bayes"]["test"]["errors"],
        ),
    ]
    rows = []
    for work, arguments, script, target, answer in cases:
        (ours, found), (theirs, wanted) = processes_in_turns((OURS, *arguments, *options), (script, table))
        np.testing.assert_allclose(answer(json.loads(found)), json.loads(wanted))
        rows.append(Row(work, ours, _SCRIPT, theirs, target))
    return rows


def _pictures(folder: Path) -> list[Row]:
    ours, _ = timed_process(OURS, "figures", "--out", folder, repeats=2)
    overview, (width, height) = (Image.open(folder / f"figure-{number}.png").size for number in (1, 2))
    theirs = _port(f"write_figures({str(folder)!r}, {(width // 3, height)}, {overview})")
    assert Image.open(folder / "figure-2.png").size == (width, height)
    port, lesson = "the direct port's figures", folder / "lab.mlesson"
    rows = [Row("`figures`", ours, port, theirs, 2)]
    for suffix in ("pdf", "docx", "html"):
        seconds, _ = timed_process(OURS, "report", "--out", folder / f"report.{suffix}", repeats=2)
        rows.append(Row(f"`report` as .{suffix}, figures included", seconds, port, theirs, 1))
    save(lesson, built_in_lesson("3-the-lab"))
    seconds, _ = timed_process(OURS, "report", lesson, "--out", folder / "handout.pdf", repeats=2)
    rows.append(Row("`report` of lesson 3, as a handout", seconds, port, theirs, 1))
    for own, other in (("png", "png"), ("glb", "gltf")):
        seconds, _ = timed_process(OURS, "picture", "--out", folder / f"view.{own}", repeats=2)
        call = f"write_picture({str(folder / f'port.{other}')!r}, {Image.open(folder / 'view.png').size})"
        rows.append(Row(f"`picture` as .{own}", seconds, f"the direct port's .{other}", _port(call), 2))
    return rows


def _port(call: str) -> float:
    script = f"import sys; sys.path.append({str(Path(__file__).parent)!r}); import port; port.{call}"
    return timed_process(script, repeats=2)[0]


def _start() -> Row:
    scripts = (_UNTIL_FIRST_FRAME + OURS, _UNTIL_FIRST_FRAME + _EMPTY_WINDOW)
    ours, theirs = np.min(
        [[timed_process(script, repeats=1)[0] for script in scripts] for _ in range(6)], axis=0
    )
    return Row("Start to the first full frame", ours, "an empty pyvistaqt window", theirs, 1 / 1.3)
