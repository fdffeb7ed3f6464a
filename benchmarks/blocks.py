"""The longest time for which each action keeps the window from answering, on the lab and at the limits."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast, get_args

import numpy as np
import polars as pl
from frames import Bench
from geometry import scene_of
from private_desktop import private_desktop
from PyQt6.QtCore import QEventLoop, Qt, QTimer
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QDialog, QFileDialog
from timing import Row

from mahalanobis_lab.app.window.state.jobs import Background
from mahalanobis_lab.app.window.widgets.progress_dialog import ProgressDialog
from mahalanobis_lab.core.base.language import language
from mahalanobis_lab.core.scene.examples import example
from mahalanobis_lab.core.scene.lesson import Panel, Tab, exhibit_names, tab_of
from mahalanobis_lab.core.scene.point_edits import add_points
from mahalanobis_lab.core.scene.scene import Scene

_FRAMES = 15
_PATIENCE = 3.0  # seconds for which a panel's work is watched
_SUFFIXES = {"report": (".pdf", ".docx", ".html")}


def scenes() -> dict[str, Scene]:
    def with_points(scene: Scene, count: int = 1) -> Scene:
        return add_points(scene, np.random.default_rng(0).normal(size=(count, len(scene.columns))))

    return {
        "the lab": example("lab"),
        "1,000 points": with_points(example("lab"), 996),
        "50 classes": with_points(scene_of(2500, 3, 50)),
        "200 features": with_points(scene_of(3000, 200, 3)),
        "5,000,000 rows": with_points(scene_of(4_999_998, 3, 3)),
    }


def measure() -> list[Row]:
    with private_desktop() as folder:
        bench, rows = Bench(), []
        for name, scene in scenes().items():
            before, found = _plain_frame(bench), dict(blocks(bench, scene, folder))
            limit = _FRAMES * min(before, _plain_frame(bench))
            print(name, {action: round(1000 * seconds) for action, seconds in found.items()}, file=sys.stderr)
            worst, over = max(found, key=found.__getitem__), sum(block > limit for block in found.values())
            work = f"{name}: {worst}; {over} of {len(found)} actions are over"
            rows.append(Row(work, found[worst], f"{_FRAMES} plain frames", limit, 1))
        bench.window.retire()
        return rows


def _plain_frame(bench: Bench) -> float:
    bench.open(example("lab"))
    return min(bench.orbit() for _ in range(4))


def blocks(bench: Bench, scene: Scene, folder: Path, only: str = "") -> Iterator[tuple[str, float]]:
    # The dialogs that ask for a path are the system's own.
    table = str(_as_csv(scene, folder / "table.csv"))
    QFileDialog.getOpenFileName = lambda *_, **__: (table, "")  # type: ignore[method-assign]
    QFileDialog.getOpenFileNames = lambda *_, **__: ([table], "")  # type: ignore[method-assign]
    for name, run in _actions(bench, scene).items():
        if only and name not in only.split(","):
            continue
        if name != "opening":
            _watch(bench, partial(_reset, bench, scene))
        path = folder / f"{time.time_ns()}{Path(name).suffix}"
        QFileDialog.getSaveFileName = lambda *_, path=path, **__: (str(path), "")  # type: ignore[method-assign]
        yield name, _watch(bench, run)
    _watch(bench, partial(_reset, bench, example("lab")))


def _actions(bench: Bench, scene: Scene) -> dict[str, Callable[[], object]]:
    store, mouse = bench.store, cast(Any, QTest)
    panels = {f"page {tab}": Panel(tab) for tab in get_args(Tab)}
    panels |= {f"section {e}": Panel(tab_of(e), e) for e in exhibit_names() if tab_of(e) == "errors"}
    settings = {
        "estimator": "shrunk",
        "covariance": "pooled",
        "scale": "zscore",
        "priors": "equal",
        "reject": 0.3,
    }

    def show(panel: Panel) -> None:
        bench.window.side.show_panel(panel)

    def change(**setting: Any) -> None:
        store.edit("", lambda now: replace(now, settings=replace(now.settings, **setting)))

    actions: dict[str, Callable[[], object]] = {
        "opening": partial(store.open, scene),
        **{name: partial(show, panel) for name, panel in panels.items()},
        **{name: partial(change, **{name: value}) for name, value in settings.items()},
        "a click": lambda: mouse.mouseClick(bench.window.view, Qt.MouseButton.LeftButton),
        "all surfaces": partial(store.edit_view, "", boundaries=True, boundary_classes=()),
        "compared rules": partial(store.edit_view, "", slice="z", compare=True),
    }
    for name, action in bench.window.commands.named.items():
        if action.menu() is None and name not in ("quit", "open folder"):
            actions |= {name + suffix: partial(_do, bench, name) for suffix in _SUFFIXES.get(name, ("",))}
    return actions


def _as_csv(scene: Scene, path: Path) -> Path:
    """As Excel saves it on Windows, with Chinese labels, which is the most work to read."""
    parts = (
        pl.DataFrame(part.values, schema=scene.data.columns, orient="row").with_columns(
            label=pl.lit(f"类别 {part.name}")
        )
        for part in scene.data.classes
    )
    pl.concat(parts).write_csv(path, float_precision=6, include_bom=True, line_terminator="\r\n")
    os.sync()  # or the first action that saves a setting would wait for this file to reach the disk
    return path


def _do(bench: Bench, name: str) -> None:
    bench.window.commands.named[name].trigger()


def _reset(bench: Bench, scene: Scene) -> None:
    bench.session.animator.complete()
    bench.store.set_mode(presenting=False, editing=False, quiz=False, concealed=False)
    if bench.store.mode.dark:
        _do(bench, "theme light")
    if language() != "en":
        _do(bench, "language en")
    if bench.store.scene is not scene:
        bench.store.open(scene)
    bench.window.side.show_tab("distances")


def _watch(bench: Bench, run: Callable[[], object]) -> float:
    """The longest gap between the ticks of a quick timer, until the action and its work have ended."""
    loop, ticks = QEventLoop(), [time.perf_counter()]
    ended: list[int] = []

    def answer() -> None:
        dialogs = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
        for dialog in dialogs:
            if not isinstance(dialog, ProgressDialog):
                dialog.accept() if dialog.isModal() else dialog.close()
        busy = any(
            work.busy for owner in (bench.window, bench.store) for work in owner.findChildren(Background)
        )
        if (
            ended
            and not dialogs
            and len(ticks) > ended[0] + 8
            and not (busy and ticks[-1] - ticks[0] < _PATIENCE)
        ):
            loop.quit()

    def act() -> None:
        run()
        ended.append(len(ticks))

    # Two, since a timer does not fire again while its own slot runs a dialog's event loop.
    timers = QTimer(), QTimer()
    for timer, slot in zip(timers, (lambda: ticks.append(time.perf_counter()), answer), strict=True):
        timer.timeout.connect(slot)
        timer.start(5)
    QTimer.singleShot(0, act)
    loop.exec()
    for timer in timers:
        timer.stop()
    return float(np.diff(ticks).max())
